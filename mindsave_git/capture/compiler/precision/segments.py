"""Split an instruction at punctuation and contrasts, and classify each segment by its own words."""

import re

from mindsave_git.capture.compiler.masking import MaskedText

_SEPARATOR = (
    r"[,;。\n—–()]|[.:!?](?: |$)| - | (?:but|so|though|because|since) |但是?|所以|因为"
    r"| (?=(?:except|unless|instead of|rather than|not just)\b)|(?=除了|而不是)"
)
_NEGATION = (
    r"\b(?:no|not|never|nothing|none|avoid|stop|cannot|dont|banned|forbidden|deprecated|instead of|rather than|out of"
    r"|off.limits|alone|without)\b|n't\b|[不别勿禁]|避免"
)
_PERMISSION = (
    r"\b(?:(?:is|are|'s) (?:all |still |totally |also )?(?:fine|ok|okay|allowed|exempt|fair game)|exceptions?|except)\b"
    r"|\b(?:can|may)$|'s (?:the )?\S+ job\b|\bwhat \S+ is for\b|可以|没问题|无所谓|随便|除外|例外|除了"
)
_PREFERENCE = (
    r"^(?:(?:just|always|only|please|and|then) )*(?:use|prefer|reuse|run|call|import|read|see|check|edit|go)\b"
    r"|\b(?:instead$|(?:go(?:es)?|comes?) (?:through|via|from)|(?:lives?|belongs?) (?:only )?in)\b"
    r"|统一|一律|改用|请用|只能|只在|封装[到在]|走|^用|看 "
)
FLAGS = re.IGNORECASE | re.ASCII


class Segment:
    """`is_allowing` is true if `text` states an alternative, or a permission, for which `is_permission` is true too."""

    def __init__(self, text: str) -> None:
        self.text = text
        prose = re.sub("`[^`]*`", "X", text)
        self.is_negated = bool(re.search(_NEGATION, prose, FLAGS))
        self.is_permission = not self.is_negated and bool(re.search(_PERMISSION, prose, FLAGS))
        self.is_allowing = self.is_permission or (not self.is_negated and bool(re.search(_PREFERENCE, prose, FLAGS)))


def split_segments(instruction: str) -> list[Segment]:
    """Return the segments of `instruction`. A code span or a quotation is never split."""
    masked_text = MaskedText(instruction)
    text = re.sub(r"(?<=anywhere )but\b|\b(?:besides|apart from|other than)\b", "except", masked_text.text)
    parts = re.split(_SEPARATOR, text, flags=FLAGS)
    return [Segment(masked_text.restore_literals(part)) for part in parts if part.strip()]
