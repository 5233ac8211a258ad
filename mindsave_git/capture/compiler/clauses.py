"""Split masked text into clauses."""

import re

# `[^\W -~]` is a letter outside ASCII. A range of all Chinese characters takes milliseconds to compile.
_SEPARATOR_PATTERN = (
    r"(?P<sentence>(?<!e\.g)(?<!i\.e)(?<! )[.!?]+(?: |$)|[;\n\u3002])"
    r"|(?P<comma>,)|(?P<colon>:(?: |$)| [-=]?> |(?<! -[a-z]) -{1,2} (?!-)|[\u2013\u2014\u2192]+)"
    r"|(?P<open>\()|(?P<close>\))"
    r"|(?P<word> (?=(?:because|cause|since|so(?! on)|but|otherwise|or else|which|as (?:it|they|we|that|this)|unless"
    r"|(?<!bare )(?<!broad )(?<!naked )(?<!empty )(?<!use )(?<!no )(?<!a )except(?! (?:exception|pass|clause|block))"
    r"|other than|apart from|besides|instead of|rather than|in favou?r of|not(?<=[^\w -~] not)"
    r"|(?:and|or) (?:then )?(?:never|not|no|don'?t|do not|avoid|stop|always|only|just|it|they|we|you|i)"
    r"|and (?:use|prefer|keep|let|stick|go|must|should)) )"
    r"|(?=因为|否则|不然|除非|除了|而不是|而非|而是|但是|所以|改用|请用|请使用)"
    r"|(?<=[^\W -~]) (?=[^\W -~]))"
)


class Clause:
    def __init__(self, text: str, separator: str) -> None:
        self.text = text
        # What precedes the clause: "sentence", "comma", "colon", "open", "close" or "word".
        self.separator = separator
        # "prohibition", "preference", "exception", "permission", "scope", "statement" or "fragment".
        self.role = "fragment"
        # What the clause forbids, prefers or exempts.
        self.subject = text
        # The words before the negation, such as "controllers" in "controllers must not run SQL".
        self.topic = ""
        # Whether the subject precedes the words that give the role, so that a list can end in it.
        self.is_subject_first = False
        # The verb that belongs before a subject that came first, such as "commit" in "X is never committed".
        self.verb = ""

    def assign_role(self, role: str, subject: str) -> None:
        self.role = role
        self.subject = subject.strip()

    def assign_trailing_role(self, role: str, subject: str, verb: str = "") -> None:
        """Assign a role that the words after `subject` give."""
        self.assign_role(role, subject)
        self.is_subject_first = True
        self.verb = verb.strip()


def split_clauses(text: str) -> list[Clause]:
    clauses = []
    start_index = 0
    separator = "sentence"
    for match in re.finditer(_SEPARATOR_PATTERN, text + "\n", re.IGNORECASE):
        clause_text = text[start_index : match.start()].strip()
        start_index = match.end()
        if clause_text:
            clauses.append(Clause(clause_text, separator))
        if clause_text or separator != "sentence":
            separator = match.lastgroup or "sentence"
    return clauses
