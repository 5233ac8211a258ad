"""Normalize the `checks`, `expires` and `examples` of a request, so that they can be compared with stored values."""

from mindsave_git.entries.check_schema import CheckList, ExampleGroups, ExpiryDate
from mindsave_git.entries.schema import Model, Rejecter, validate_model
from mindsave_git.entries.types import Fields, Kind

CHECK_FIELDS = ("checks", "expires", "examples")


class CheckFieldsModel(Model):
    checks: CheckList | None = None
    expires: ExpiryDate | None = None
    examples: ExampleGroups | None = None


class OwnedCheckFieldsModel(CheckFieldsModel):
    by: Rejecter | None = None


def normalize_check_fields(fields: Fields, kind: Kind) -> Fields:
    """Return the validated `fields` that are not None. `by` becomes `required_by`."""
    return rename_owner_key(validate_model(OwnedCheckFieldsModel, fields, kind).model_dump(exclude_none=True))


def parse_rule_arguments(kind: Kind, **arguments: object) -> Fields:
    """Like `normalize_check_fields`, but omit the empty `arguments`."""
    fields = {name: value for name, value in arguments.items() if value}
    return normalize_check_fields(fields, kind) if fields else {}


def rename_owner_key(fields: Fields) -> Fields:
    return {("required_by" if key == "by" else key): value for key, value in fields.items()}
