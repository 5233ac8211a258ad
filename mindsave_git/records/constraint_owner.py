"""Decide a constraint's `required_by`. Without checks it keeps its default, so that the entry needs only format 1."""

from mindsave_git.entries.types import FieldMapping, Fields
from mindsave_git.storage.context import Context


def get_default_owner(context: Context) -> str:
    return "agent" if context.is_agent_request else "user"


def resolve_constraint_owner(context: Context, existing: FieldMapping | None, updates: Fields) -> Fields:
    """Return `updates` with the `required_by` to store. The `required_by` in `updates`, if any, is the requested one.

    Whoever adds the first checks owns the constraint. After that, only the user takes it over.
    """
    other_updates = {field: value for field, value in updates.items() if field != "required_by"}
    requested_owner = updates.get("required_by")
    if existing and existing["checks"] and not existing["retired"]:
        is_user_takeover = requested_owner == "user" and existing["required_by"] != "user"
        return updates if is_user_takeover else other_updates
    if not updates.get("checks") and not (existing and existing["checks"]):
        return other_updates
    owner = requested_owner or get_default_owner(context)
    if owner != "user" and not updates.get("captured"):
        context.notices.add(
            "a constraint that is not the user's only warns. If the user set it, record it again with `by: user` "
            "(--by user) to make it block."
        )
    return {**other_updates, "required_by": owner}
