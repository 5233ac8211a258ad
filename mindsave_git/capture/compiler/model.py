"""The compiler's intermediate form."""


class Prohibition:
    """One forbidden thing in an instruction. The texts keep their backticks and letter case."""

    def __init__(self, subject: str, sentence: str) -> None:
        # What is forbidden, with its verb and without the negation: "use `any` or `unknown`", "引入 lodash".
        self.subject = subject
        # The whole instruction, for hints such as the language.
        self.sentence = sentence
        # The words before the negation: "controllers" in "controllers must not run SQL", or "Controller 里".
        self.topic = ""
        # What the instruction prefers or exempts, as in "use X" and "except X". No check may match it.
        self.allowed_texts: list[str] = []
        # The globs to which the instruction restricts the prohibition. An exempt glob starts with `!`.
        self.paths: list[str] = []
