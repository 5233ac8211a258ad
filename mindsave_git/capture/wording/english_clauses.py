"""Split an English sentence into clauses of normalized words."""

from mindsave_git.capture.wording.english_words import CONTRACTIONS, FILLERS, LEAD_INS

CLAUSE_SEPARATORS = (", ", "; ", ": ", "—", " – ", " - ", " -- ", "... ", " -> ", " => ")
CONJUNCTIONS = frozenset("so but because since please".split())
# After "and", these start a clause.
DIRECTIVE_WORDS = frozenset("never always do stop no avoid only".split())


def split_clauses(masked: str) -> list[list[str]]:
    """Return the lowercase words of each clause of `masked`, with contractions expanded."""
    text = masked.lower().replace("’", "'").replace("**", "")
    if " (" in text:
        text = text.replace("() ", " ").replace(" (", "\n").replace(") ", "\n")
    for separator in CLAUSE_SEPARATORS:
        text = text.replace(separator, "\n")
    clauses = []
    for segment in text.split("\n"):
        clause: list[str] = []
        for word in _split_words(segment):
            is_coordinated = clause[-1:] == ["and"] and word in DIRECTIVE_WORDS
            if is_coordinated or (word in CONJUNCTIONS and clause[-1:] != ["you"]):
                clauses.append(clause)
                clause = []
            clause.append(word)
        clauses.append(clause)
    return [clause for clause in clauses if clause]


def join_words(words: list[str]) -> str:
    """Return `words` with a space around each, for phrase matching."""
    return f" {' '.join(words)} "


def remove_lead_in(words: list[str]) -> list[str]:
    """Return `words` without the fillers and the phrases such as "from now on" that precede an instruction."""
    while words:
        if words[0] in FILLERS:
            words = words[1:]
            continue
        text = join_words(words[:12])
        phrase_lengths = [phrase.count(" ") - 1 for phrase in LEAD_INS if text.startswith(phrase)]
        if not phrase_lengths:
            break
        words = words[max(phrase_lengths) :]
    return words


def _split_words(segment: str) -> list[str]:
    words = []
    for token in segment.split():
        word = token.rstrip(".,;:!?)*_").lstrip("(*_#")
        words.extend(CONTRACTIONS.get(word, word).split())
    return words
