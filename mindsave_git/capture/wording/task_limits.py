"""Recognize a directive that limits the current task or specifies a feature, and so is no lasting rule."""

from mindsave_git.capture.wording.strength import LASTING, REQUIREMENT
from mindsave_git.capture.wording.topics import PRODUCT_WEIGHT, has_code_name, score_engineering, score_product

SITUATIONAL_WORDS = frozenset("it that this those these the so such me my yourself one".split())
CHINESE_SITUATIONAL_WORDS = tuple("这那我你它了吧啊")


def is_situational(text: str) -> bool:
    """Return whether `text` refers to the conversation and names nothing technical, as "don't do that part" does."""
    has_reference = not SITUATIONAL_WORDS.isdisjoint(text.lower().replace(",", " ").rstrip(".!").split())
    if not has_reference and not any(word in text for word in CHINESE_SITUATIONAL_WORDS):
        return False
    return not score_engineering(text)


def is_task_limit(directive: str, strength: int, *, has_task: bool, has_feature_request: bool) -> bool:
    """Return whether `directive`, which has no lasting marker, belongs to the current task.

    `has_task` and `has_feature_request` describe the other clauses of its sentence.
    """
    engineering_score = score_engineering(directive)
    product_score = score_product(directive)
    # One product term does not outweigh "never".
    tolerance = PRODUCT_WEIGHT if strength == LASTING else 0
    if product_score > engineering_score + tolerance:
        return True
    if strength == REQUIREMENT:
        # "The job must not X" describes one part of a product, and "jobs must not X" a class of code.
        is_definite = directive.lower().startswith(("the ", "a ", "an "))
        minimum_margin = PRODUCT_WEIGHT if is_definite or product_score else 0
        return has_task or has_feature_request or engineering_score - product_score < minimum_margin
    if has_feature_request:
        return strength != LASTING or not engineering_score or product_score > 0
    return has_task and strength != LASTING and not has_code_name(directive)
