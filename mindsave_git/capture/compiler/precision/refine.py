"""Apply the precision mechanisms in order."""

from mindsave_git.capture.compiler.precision.allowed_probes import exempt_allowed_actions
from mindsave_git.capture.compiler.precision.location_roles import assign_location_roles
from mindsave_git.capture.compiler.precision.qualified_subjects import narrow_qualified_checks
from mindsave_git.capture.compiler.precision.segments import split_segments
lazy from mindsave_git.entries.types import Check


def refine_checks(checks: list[Check], text: str) -> list[Check]:
    """Return `checks` narrowed by the qualifiers, locations and allowed actions in the instruction `text`."""
    if not checks:
        return []
    segments = split_segments(text)
    checks = narrow_qualified_checks(checks, segments)
    checks = assign_location_roles(checks, segments)
    return exempt_allowed_actions(checks, segments)
