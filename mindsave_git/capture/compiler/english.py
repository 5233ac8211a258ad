"""Find the role of an English clause."""

import re

lazy from mindsave_git.capture.compiler.clauses import Clause

_FILLER_PATTERN = (
    r"^(?:\W(?<![-./@*_~$#!<&|%\ue000-\ue3ff])|(?:and|but|so|also|then|please|pls|plz|ok|okay|again|just|absolutely"
    r"|definitely|seriously|strictly|btw|from now on|going forward|remember|i said|i told you"
    r"|for the last time)\b(?![-/.]))+"
)
_REASON_PATTERN = r"(?:because|cause|since|otherwise|or else|which|as (?:it|they|we|that|this)|why|who)\b"
_EXCEPTION_PATTERN = (
    r"(?:except(?: for)?|unless|other than|apart from|besides|(?:the )?(?:only |one )?exceptions?(?: is| are)?)\b"
)
_FALSE_NEGATION_PATTERN = (
    r"\b(?:(?:\w+n'?t|not|never) (?:forget|hesitate|worry|mind|care|know|think|assume|need to|have to|be afraid)"
    r"|no (?:need|problem|matter|idea|exceptions?)|not (?:only|just|sure|even))\b"
)
_LEADING_NEGATION_PATTERN = (
    r"(?:(?:i want|we want|we allow|there (?:should|must|will) be|use|add|write|make|with) )?"
    r"(?:no more|no(?! one| longer)|zero|not|nor|neither|instead of|rather than|enough with|ban|forbid"
    r"|disallow|skip(?= the)"
    r"|hands off|ditch|get rid of|under no circumstances?(?: should you)?|(?:banned|forbidden"
    r"|prohibited)(?: \w+)?$)(?: |$)"
)
_NEGATION_PATTERN = (
    r"\b(?:(?:do|must|should|shall|may|will|can|are|am|'re)(?: ?not|n'?t)|can'?t|won'?t|never|no longer|nobody|no one"
    r"|does(?: not|n'?t)(?= use| allow| get \w+ed)|(?<=rather you )didn'?t"
    r"|not to|not allowed to|(?:forbidden"
    r"|prohibited) (?:to|from)|avoid(?:ing)?|stop|quit|refrain from"
    r"|(?:steer|stay|keep) (?:clear of|away from|out of|off)|(?:mov|migrat|switch)\w+ (?:away from|off(?: of)?)"
    r"|(?<=we )(?:dropped|banned|removed|ditched|got rid of))(?: ever)?(?: |$)"
)
_TRAILING_NEGATION_PATTERN = (
    r"(?:'s| is| are| stays?| remains?| has been| have been| was| were)?(?: (?:all|both|now|also|\w+ly))* "
    r"(?:(?P<edit>off[- ]limits|read[- ]?only|frozen|immutable|untouchable|append[- ]only)|banned"
    r"|forbidden|prohibited|disallowed"
    r"|deprecated|a hard no|a no$|a no[- ]go|a no-no|not an option|out$|(?:not|never|no longer|isn'?t|aren'?t) "
    r"(?:allowed|permitted|ok|okay|acceptable|welcome|wanted|used|supported))(?!\w)"
)
_CONSENT_PATTERN = (
    r"\b(?:ask|check with|confirm|get (?:my )?(?:approval|permission))(?: with)?(?: me| the user"
    r"| first)* before(?: you)? "
    r"| (?:needs?|requires?) (?:my |explicit |user |prior )*(?:approval|permission|confirmation|sign-?off)$"
)
_KEEP_PATTERN = r"(?:keep|leave) (.+?) (alone|untouched|unchanged|as is|out of .+|off .+|out)\b"
_EXCLUSION_PATTERN = r" (?:(?:do(?:es)?(?: not|n'?t)|never) belongs?|stays? out of|ha(?:s|ve) no place)(?: in)?"
_AUXILIARY_PATTERN = r"(?i)^(?:(?:want|wanna|like)(?: you)?(?: to)?(?: see)?|should|get to|to|ever) "
_PERMISSION_PATTERN = (
    r"(?:'s| is| are)?(?: (?:all|both|still|totally|perfectly))? (?:fine|ok|okay|allowed|permitted|enough"
    r"|acceptable|exempt)\b"
)
_PREFERENCE_PATTERN = (
    r"(?:(?:we|you|i|this \w+|the (?:project|repo|team))(?:'re| are| is)? )?(?:(?:must|should|always|only|can|may) )*"
    r"(?:always|only|uses?|using|prefer|favou?r|stick (?:to|with)|go (?:through|thru|with|via)|switch to|in favou?r of"
    r"|run|call|write|keep|put|import|install|edit|add|create|make|let|stay on|pin|throw|return|log|pass"
    r"|change|regenerate|pick|handle|try|see|take|do|define|move|rely|ask|tell|read|build|manage|fix"
    r"|delete|remove|stage|open|update)\b(?![-/])"
)
_CHOICE_PATTERN = (
    r"\b(?:(?:project|repo|repository|monorepo|codebase|we) (?:uses|is on|are on)|package manager"
    r"|managed (?:with|by|via)"
    r"|(?:must|should|always) (?:always )?(?:use|go|be|run)|zero[- ]dep|dependency[- ]free)|.\b(?:instead"
    r"|everywhere|for everything|all the way)$"
)
_STATEMENT_PATTERN = (
    r"^(?:it|they|we|you|i|that|this|there|he|she|everything|if|when|the \w+ \w+s \w+|\w+ed it)\b(?![-.])"
    r"|\b(?:is|are|was|were|has|have|does|will|would|can|must|should|gets?|goes|breaks|handles|owns|uses|works|needs"
    r"|go (?:in|to|through)|lives?|runs|takes|comes?|belongs?|already|instead|\w+n't)\b(?![-./])"
)
_PERSON_PATTERN = (
    r"(?i)(?:^|\s)(?:you|we|i|agents?|claude|the (?:agent|assistant|ai)|this (?:project|repo\w*|codebase)"
    r"|let's)(?: \w+ly| should| must| will| are| want you| to)*$"
)
_PASSIVE_PATTERN = r"(?:to )?(?:be|get|end up|appear|go|land|exist|show up)\b|\w+ed\b(?! \w+s\b)"
_PARTICIPLE_LIST_PATTERN = r"\w+ed(?: (?:or|and|nor) (?:\w+ed|\w*written))+\b"
_LIST_MARKER_PATTERN = r"\b(?:or|and|like|such as|including|especially|even|e\.g|etc|in)\b| / "
_MAX_ITEM_WORD_COUNT = 3
_MAX_MARKED_ITEM_WORD_COUNT = 8


def classify_english_clause(clause: Clause) -> None:
    """Set the role and the subject of `clause`."""
    text = re.sub(_FILLER_PATTERN, "", clause.text, flags=re.IGNORECASE)
    lowercase_text = text.lower() if len(text.lower()) == len(text) else text
    if re.match(_REASON_PATTERN, lowercase_text) or re.search(_FALSE_NEGATION_PATTERN, lowercase_text):
        clause.assign_role("statement", text)
    elif match := re.match(_EXCEPTION_PATTERN, lowercase_text):
        clause.assign_role("exception", text[match.end() :])
    elif not _classify_prohibition(clause, text, lowercase_text):
        _classify_affirmation(clause, text, lowercase_text)


def _classify_prohibition(clause: Clause, text: str, lowercase_text: str) -> bool:
    """Return whether the clause is a prohibition."""
    if match := re.match(_LEADING_NEGATION_PATTERN, lowercase_text):
        clause.assign_role("prohibition", _get_implied_verb(match[0]) + text[match.end() :])
        return True
    match = re.search(_TRAILING_NEGATION_PATTERN, lowercase_text)
    negation = re.search(_NEGATION_PATTERN, lowercase_text)
    if match:
        follows_negation = negation and negation.end() < match.start()
        has_infinitive = lowercase_text.startswith(" to ", match.end())
        if not follows_negation and not has_infinitive:
            subject = text[: match.start()] + text[match.end() :]
            clause.assign_trailing_role("prohibition", subject, _get_implied_verb(match["edit"] or ""))
            return True
    if negation:
        return _classify_negated_verb(clause, text[: negation.start()].strip(), negation[0], text[negation.end() :])
    return _classify_implied_prohibition(clause, text, lowercase_text)


def _classify_implied_prohibition(clause: Clause, text: str, lowercase_text: str) -> bool:
    """Return whether the clause is a prohibition such as "leave X alone" or "ask before X"."""
    if match := re.match(_KEEP_PATTERN, lowercase_text):
        subject = text[match.start(1) : match.end(1)]
        if match[2].startswith(("out", "off")):
            location = re.sub(r"^\w+(?: of)?", "in", text[match.start(2) :])
            clause.assign_role("prohibition", f"{subject} {location}")
        else:
            clause.assign_role("prohibition", f"touch {subject}")
    elif match := re.search(_CONSENT_PATTERN, lowercase_text):
        clause.assign_role("prohibition", text[match.end() :] or text[: match.start()])
    elif match := re.search(_EXCLUSION_PATTERN, lowercase_text):
        clause.assign_trailing_role("prohibition", f"{text[: match.start()]} in{text[match.end() :]}")
    return clause.role == "prohibition"


def _classify_negated_verb(clause: Clause, topic: str, negation: str, predicate: str) -> bool:
    """Return whether the words before and after `negation` form a prohibition."""
    is_personal = not topic or bool(re.search(_PERSON_PATTERN, topic))
    topic = re.sub(_PERSON_PATTERN, "", topic)
    topic = re.sub(r"(?i)(?:^| )(?:should|must|shall|may|can|will|is|are|and)$", "", topic)
    is_passive = bool(re.match(_PASSIVE_PATTERN, predicate))
    if not is_personal:
        if negation.startswith(("stop", "quit", "won", "will", "are")) and not predicate.startswith("to "):
            return False
        if negation.startswith("avoid") and topic.endswith(" to"):
            return False
        if negation.startswith("can") and not is_passive and not re.match("import|use|call|depend|contain", predicate):
            return False
    if is_passive and not is_personal:
        predicate = re.sub(r"^(?:to )?(?:be|get) ", "", predicate)
        participles = re.match(_PARTICIPLE_LIST_PATTERN, predicate)
        verb = participles[0] if participles else predicate.partition(" ")[0]
        complement = predicate[len(verb) :].strip()
        if verb in ("in", "inside", "under"):
            complement = f"{verb} {complement}"
            verb = "use"
        if verb in ("end", "show"):
            complement = complement.removeprefix("up ")
        clause.assign_trailing_role("prohibition", f"{topic} {complement}", verb)
        return True
    subject = re.sub(_AUXILIARY_PATTERN, "", predicate)
    clause.assign_role("prohibition", _get_implied_verb(negation) + subject)
    clause.topic = topic
    return True


def _get_implied_verb(negation: str) -> str:
    """Return the verbs that a negation such as "hands off" or "read-only" implies, with a trailing space."""
    if negation.startswith(("hands off", "stay out", "keep out", "keep off")):
        return "touch "
    if negation.startswith("off"):
        return "use or touch "
    if negation.startswith(("read", "frozen", "immutable", "untouchable", "append")):
        return "edit or delete "
    return ""


def _is_imperative(clause: Clause, lowercase_text: str) -> bool:
    """A word such as "make" is not a verb if it is an item of a list."""
    is_continuation = clause.text.lower().startswith(("or ", "and "))
    if is_continuation and not lowercase_text.startswith(("use ", "always ", "only ")):
        return False
    if re.match(r"\w+(?:$| or | and )|you (?:keep|always)|i (?:always|keep)", lowercase_text):
        return False
    return bool(re.match(_PREFERENCE_PATTERN, lowercase_text))


def _is_list_item(lowercase_text: str) -> bool:
    if re.search(_STATEMENT_PATTERN, lowercase_text):
        return False
    plain_words = [word for word in lowercase_text.split() if word.isalpha()]
    if re.search(_LIST_MARKER_PATTERN, lowercase_text):
        return len(plain_words) <= _MAX_MARKED_ITEM_WORD_COUNT
    return len(plain_words) <= _MAX_ITEM_WORD_COUNT


def _classify_affirmation(clause: Clause, text: str, lowercase_text: str) -> None:
    if match := re.search(r" (?:can|may) (?:keep|still)\b", lowercase_text):
        clause.assign_trailing_role("permission", text[: match.start()])
    elif match := re.search(_PERMISSION_PATTERN, lowercase_text):
        clause.assign_trailing_role("permission", text[: match.start()] + text[match.end() :])
    elif re.search(_CHOICE_PATTERN, lowercase_text):
        clause.assign_role("preference", text)
    elif re.search(r"[ -](?:only|exclusively)\b", lowercase_text):
        clause.assign_trailing_role("preference", text)
    elif _is_imperative(clause, lowercase_text):
        clause.assign_role("preference", text)
    elif not _is_list_item(clause.text.lower()):
        clause.assign_role("statement", text)
