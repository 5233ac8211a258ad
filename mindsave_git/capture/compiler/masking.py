"""Normalize an instruction, and hide its literals from the sentence grammar."""

import re
import unicodedata

MAX_INSTRUCTION_CHARACTERS = 1000
# Each literal is replaced by one private-use character of this range.
_PLACEHOLDER_RANGE = "\ue000-\ue3ff"

_FIRST_PLACEHOLDER_CODE_POINT = 0xE000
_LITERAL_PATTERN = (
    r"""`[^`\n]+`|"[^"\n]{1,80}"|(?<![A-Za-z0-9_(])'[^'\n]{1,60}'(?![A-Za-z0-9_])"""
    r"|(?<=[A-Za-z0-9_])\((?:[ -'*-~]|\([^()\n]*\)){0,60}\)|(?<=[.*/])\{[\w,]+\}"
    r"|(?<![A-Za-z])(?:try|as|panic|todo|unreachable|unimplemented|e?print(?:ln)?|dbg|assert)!|(?<![A-Za-z!`/])!!(?!!)"
    r"|(?<![A-Za-z])[a-z_]++!(?= ?(?:macro|这[类种个]宏|宏|[/、]))|\b[a-z]++_[a-z_]++!"
    r"|(?<![A-Za-z])except:|\b[a-z-]+:(?= (?:prefix|variant|modifier|protocol|前缀))"
    r"|#!?\[[^\]\n]{1,60}\]"
)
# A comparison with a constant, or a comment of one word.
_BARE_SYNTAX_PATTERN = (
    r"(?<![!-~])(?:[=!]==? ?(?:null|nil|None|undefined|[Tt]rue|[Ff]alse)\b|// [A-Z][a-z]++(?=,| comments| or | and ))"
)
_QUOTE_TRANSLATION = str.maketrans("\u2018\u2019\u201c\u201d\u300c\u300d", '\'\'""""', "\ufeff\u200b\r\ufe0f")


def has_chinese(text: str) -> bool:
    return any("\u4e00" <= character <= "\u9fff" for character in text)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _quote_syntax(match: re.Match[str]) -> str:
    return f"`{match[1]}`" if match[1] else match[0]


class MaskedText:
    """`text` has a placeholder for each code span, quotation and argument list, and no Markdown emphasis."""

    def __init__(self, instruction: str) -> None:
        self._literals: list[str] = []
        # Unlike its ASCII form, a full-width parenthesis never starts an argument list, unless it is empty.
        text = instruction.replace("\uff08\uff09", "()").replace("\uff08", " (").replace("\uff0c", ", ")
        text = text.replace("\uff1a", ": ").replace("\uff01", "; ").replace("\uff1f", "? ")
        text = unicodedata.normalize("NFKC", text).translate(_QUOTE_TRANSLATION)
        text = re.sub(f"[{_PLACEHOLDER_RANGE}]", "", text).replace("``", "`")
        text = re.sub(r"\[([^\]\n]+)\]\([^)\s]+\)", r"\1", text)
        if "`" not in text:
            text = re.sub(r"\b[A-Za-z_]\w*: (?:true|false|null|any)\b(?! \w)", r"`\g<0>`", text)
        text = re.sub(f"`[^`]*`|({_BARE_SYNTAX_PATTERN})", _quote_syntax, text)
        text = re.sub(_LITERAL_PATTERN, self._store_literal, text)
        text = re.sub(r"(?<![/*])\*\*(?![/*])", "", text)
        text = re.sub(r"(?m)^[ \t>#]*(?:[-*+\u2022] |\d+[.)] )?(?:\[[ x]\] )?", "", text)
        text = re.sub("[\u274c\U0001f6ab\u26d4]", "; never ", text).replace("\u2705", "; use ")
        self.text = re.sub(r"[ \t]+", " ", text).strip()

    def restore_literals(self, text: str) -> str:
        """Return `text`, which is a part of `self.text`, with the literal for each placeholder."""
        return re.sub(f"[{_PLACEHOLDER_RANGE}]", self._get_literal, text).strip()

    def _store_literal(self, match: re.Match[str]) -> str:
        self._literals.append(match[0])
        return chr(_FIRST_PLACEHOLDER_CODE_POINT + len(self._literals) - 1)

    def _get_literal(self, match: re.Match[str]) -> str:
        return self._literals[ord(match[0]) - _FIRST_PLACEHOLDER_CODE_POINT]
