"""The grammar of instructions in English and Chinese, and the selection of the text that it applies to."""
