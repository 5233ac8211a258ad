"""Parse an instruction into what it forbids and what it prefers."""

import re
from itertools import pairwise
lazy from collections.abc import Callable

from mindsave_git.capture.compiler.antecedents import resolve_antecedent
from mindsave_git.capture.compiler.clauses import Clause, split_clauses
from mindsave_git.capture.compiler.conditions import is_conditional
from mindsave_git.capture.compiler.constructs.identifiers import find_code_spans
from mindsave_git.capture.compiler.masking import MaskedText, has_chinese
from mindsave_git.capture.compiler.model import Prohibition
from mindsave_git.capture.compiler.negations import normalize_negations
from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.plain_forms import reduce_to_plain_form
from mindsave_git.capture.compiler.references import is_scope_declaration, resolve_references
from mindsave_git.capture.compiler.rewrites import rewrite_restrictions
from mindsave_git.capture.compiler.scopes import list_leading_globs, list_location_globs, negate_globs, split_scope
lazy from mindsave_git.capture.compiler.chinese import classify_chinese_clause
lazy from mindsave_git.capture.compiler.english import classify_english_clause

_MAX_PROHIBITION_COUNT = 12
_MAX_SUBJECT_CHARACTERS = 400
_ALLOWING_ROLES = ("preference", "permission", "exception")
_GENERATED_PATTERN = r" (?:is|are) (?:auto-?|machine-)?generated|都?是[^,]{0,20}生成的"
_PARENTHESIS_TRANSLATION = str.maketrans("\uff08\uff09", "()")
# A directory that is described as a wrapper is the exception to a prohibition, and not its scope.
_DESCRIPTION_PATTERN = (
    r"(`?[\w/-]*/[\w-]*`?) ?(?:is |must |stays |should |has to |remains |knows nothing |"
    r"only (?:has|holds|contains|does|handles) |是|只放|只负责|只做|只管|只能有|要保持|保持|必须|应该|得是)"
    r"(?!.*(?:wrap|only place|where|for |generated|封装|唯一|生成))"
)
_REFERENCE_PATTERN = (
    r"(?i)^(?:(?:do|use|write|add|put|try|pull|"
    r"bring|want|see|keep|let) )?(?:that|this|those|these|such|it|them|again)\b"
    r"|^(?:再|用|写|搞|加|出现|引入?|调用?)*(?:这|那|它|此)|^$"
)


class ParsedInstruction:
    """`allowed_texts` has all `preferences` and `exceptions`. An exclusive preference is also an exception."""

    def __init__(self, instruction: str, rewrite: Callable[[str], str] = str) -> None:
        """`rewrite` is applied to the masked text before it is split into clauses."""
        self._instruction = instruction
        self._clauses = _parse_clauses(instruction, rewrite)
        self.preferences = self._list_subjects("preference")
        self.exceptions = self._list_subjects("exception", "permission")
        self.exceptions += [text for text in self.preferences if re.search(r"(?i)\bonly\b|只", text)]
        self.allowed_texts = self._list_subjects(*_ALLOWING_ROLES)
        self.prohibitions: list[Prohibition] = []
        for index, clause in enumerate(self._clauses):
            if clause.role != "prohibition" or len(clause.subject) > _MAX_SUBJECT_CHARACTERS:
                continue
            if len(self.prohibitions) == _MAX_PROHIBITION_COUNT:
                break
            previous_clause = self._clauses[index - 1] if index else None
            if not is_conditional(clause, previous_clause, self._list_subjects("exception")):
                self.prohibitions.append(self._build_prohibition(index))

    def resolve_code_references(self) -> bool:
        """Set `prohibitions` to the code that "don't do that" refers to, and return whether there is any."""
        names: list[str] = []
        for index, clause in enumerate(self._clauses):
            if clause.role in ("statement", "fragment"):
                names = _list_coordinated_code(clause.text) or names
            elif clause.role == "prohibition" and names and re.search(_REFERENCE_PATTERN, clause.subject):
                if is_conditional(clause, self._clauses[index - 1], self._list_subjects("exception")):
                    return False
                prohibition = self._build_prohibition(index)
                prohibition.subject = "use " + " or ".join(f"`{name}`" for name in names)
                self.prohibitions = [prohibition]
                return True
        return False

    def _list_subjects(self, *roles: str) -> list[str]:
        return [clause.subject for clause in self._clauses if clause.role in roles]

    def _build_prohibition(self, index: int) -> Prohibition:
        clause = self._clauses[index]
        subject, globs = split_scope(clause.subject)
        resolved_subject = subject
        # As a whole subject, "print" names the function, and is not a verb without an object.
        if subject != "print":
            resolved_subject = resolve_antecedent(subject, clause, self._clauses[:index], has_location=bool(globs))
        if resolved_subject == subject:
            globs += list_location_globs(clause.topic) or self._list_leading_globs(index)
            globs = globs or self._list_described_globs(index) or self._list_declared_globs()
        elif not globs and index and self._clauses[index - 1].role in ("statement", "fragment"):
            # The antecedent has the location, as in "X in tests is flaky. Never."
            resolved_subject, globs = split_scope(resolved_subject)
            antecedent, antecedent_globs = split_scope(self._clauses[index - 1].text)
            if not globs and any(name in resolved_subject for name in find_code_spans(antecedent).values()):
                globs = antecedent_globs
        prohibition = Prohibition(resolved_subject, self._instruction)
        prohibition.topic = clause.topic
        prohibition.allowed_texts = self.allowed_texts.copy()
        prohibition.paths = globs
        for other_clause in self._clauses:
            if other_clause.role in ("permission", "exception"):
                exempt_globs = list_location_globs(other_clause.subject)
                globs += [glob for glob in negate_globs(exempt_globs) if glob.startswith("!") and glob[1:] not in globs]
        return prohibition

    def _list_declared_globs(self) -> list[str]:
        """Return the location in a clause such as "that only applies to src/server"."""
        for clause in self._clauses:
            if clause.role == "scope":
                return list_location_globs(clause.subject)
        return []

    def _list_described_globs(self, index: int) -> list[str]:
        """Return the directory that the clause before `index` describes, as in "core/ is pure, never call X"."""
        while index > 0 and self._clauses[index - 1].role == "prohibition":
            index -= 1
        clause = self._clauses[index]
        if index == 0 or (clause.separator == "sentence" and clause.topic.lower() != "it"):
            return []
        description = re.match(_DESCRIPTION_PATTERN, self._clauses[index - 1].text)
        return list_location_globs(description[1]) if description else []

    def _list_leading_globs(self, index: int) -> list[str]:
        """Return the location, such as "In `src/`", that starts an earlier clause of the sentence at `index`."""
        while index > 0 and self._clauses[index].separator != "sentence":
            index -= 1
            clause = self._clauses[index]
            if clause.role in ("exception", "permission"):
                break
            if globs := list_leading_globs(clause.text):
                return globs
            last_item = clause.text.rpartition(", ")[2]
            if f"({last_item})" in self._instruction.translate(_PARENTHESIS_TRANSLATION) and is_path_name(last_item):
                return list_location_globs(last_item)
        return []


def _list_coordinated_code(text: str) -> list[str]:
    """Return the code in `text` if all of it is one list. Otherwise a reference to it is ambiguous."""
    code_by_span = find_code_spans(text)
    for (_, end_index), (start_index, _) in pairwise(code_by_span):
        if not re.fullmatch(r"(?:[ ,/、和或]|and|or)+", text[end_index:start_index]):
            return []
    return list(code_by_span.values())


def _parse_clauses(instruction: str, rewrite: Callable[[str], str]) -> list[Clause]:
    masked_text = MaskedText(instruction)
    plain_text = reduce_to_plain_form(normalize_negations(masked_text.text))
    clauses = split_clauses(rewrite(rewrite_restrictions(plain_text)))
    for clause in clauses:
        if is_scope_declaration(clause.text):
            clause.assign_role("scope", clause.text)
        elif has_chinese(clause.text):
            classify_chinese_clause(clause)
        else:
            classify_english_clause(clause)
    clauses = _join_lists(clauses)
    if not any(clause.role == "prohibition" for clause in clauses):
        _prohibit_edits_of_generated_files(clauses)
    for clause in clauses:
        clause.text = masked_text.restore_literals(clause.text)
        clause.topic = masked_text.restore_literals(clause.topic)
        clause.subject = masked_text.restore_literals(f"{clause.verb} {clause.subject}")
    resolve_references(clauses)
    return clauses


def _prohibit_edits_of_generated_files(clauses: list[Clause]) -> None:
    for clause in clauses:
        if match := re.search(_GENERATED_PATTERN, clause.text):
            clause.assign_trailing_role("prohibition", clause.text[: match.start()], "edit")


def _join_lists(clauses: list[Clause]) -> list[Clause]:
    """Return `clauses` with each list item joined to the clause whose subject it is part of."""
    joined_clauses: list[Clause] = []
    for clause in clauses:
        previous_clause = joined_clauses[-1] if joined_clauses else None
        if previous_clause and clause.separator != "sentence":
            if clause.role == "fragment" and previous_clause.role != "statement":
                previous_clause.subject += f", {clause.subject}"
                previous_clause.text += f", {clause.text}"
                continue
            is_list_end = clause.is_subject_first or clause.role == "statement"
            is_list_end = is_list_end and not _is_chinese_clause(previous_clause, clause)
            is_list_end = is_list_end and not list_leading_globs(previous_clause.text)
            if is_list_end and clause.separator in ("comma", "close") and previous_clause.role == "fragment":
                joined_clauses.pop()
                clause.subject = f"{previous_clause.subject}, {clause.subject}"
                clause.text = f"{previous_clause.text}, {clause.text}"
        joined_clauses.append(clause)
    return joined_clauses


def _is_chinese_clause(fragment: Clause, next_clause: Clause) -> bool:
    """Return whether `fragment` is a clause, as in "构建靠 gradle, maven 不准用", and not an item of a list."""
    if not has_chinese(fragment.text):
        return False
    return "、" in next_clause.text or bool(
        re.search(r"[^\W -~]{2}(?<!或者)(?<!以及)(?<!还有) ?[A-Za-z]", fragment.text)
    )
