"""Convert entries and the store manifest to and from the bytes of their files."""

from mindsave_git.entries.formats import INITIAL_FORMAT, LATEST_FORMAT
from mindsave_git.entries.ids import MANIFEST_PATH, parse_entry_path
from mindsave_git.entries.models import FIELD_DEFAULTS, rename_conflicting_fields, validate_entry
from mindsave_git.entries.schema import Count, Line, Model, validate_model
from mindsave_git.entries.types import Entry, FieldMapping, Fields
from mindsave_git.errors import BadInput
from mindsave_git.util.text import decode_text
from mindsave_git.util.yaml_text import dump_yaml, parse_yaml

MAX_ENTRY_BYTES = 4 * 2**20

_ALWAYS_WRITTEN_FIELDS = ("rejected_by", "confidence", "status")


class ManifestModel(Model):
    format: Count
    purged: list[Line] = []  # Each record is "<hash of the id> <timestamp>".


def serialize_entry(entry: Entry) -> bytes:
    """Return the YAML of `entry`, without the fields that have their default value."""
    defaults = FIELD_DEFAULTS[entry["kind"]]
    fields = {}
    for field, value in entry.items():
        is_default = field in defaults and value == defaults[field]
        if field in _ALWAYS_WRITTEN_FIELDS or not is_default:
            fields[field] = value
    if entry["pending"]:
        fields["pending"] = [_omit_empty_values(review) for review in entry["pending"]]
    content = dump_yaml(fields).encode()
    if len(content) > MAX_ENTRY_BYTES:
        raise BadInput(f"'{entry['id']}' would be over the limit of 4 MiB for one entry. Split it up.")
    return content


def _omit_empty_values(fields: FieldMapping) -> Fields:
    return {field: value for field, value in fields.items() if value}


def deserialize_entry(path: str, content: bytes) -> Entry:
    kind_and_id = parse_entry_path(path)
    if not kind_and_id:
        raise BadInput(f"{path!r}: not a valid entry path.")
    fields = parse_yaml(decode_text(content, path), path)
    if not isinstance(fields, dict) or (fields.get("kind"), fields.get("id")) != kind_and_id:
        raise BadInput(f"{path}: should be a mapping whose kind and id match its path.")
    if "scope" in fields or "scopes" in fields:
        raise BadInput(f"{path}: a stored entry cannot set its own scope.")
    try:
        return validate_entry(fields, path)
    except BadInput:
        return validate_entry(rename_conflicting_fields(fields), path)


def serialize_manifest(manifest: Fields) -> bytes:
    fields = {"format": INITIAL_FORMAT, **manifest}
    return dump_yaml({key: value for key, value in fields.items() if value != []}).encode()


def deserialize_manifest(content: bytes) -> Fields:
    """Raise `BadInput` if the manifest is invalid or has a newer format. Unknown keys are kept."""
    fields = parse_yaml(decode_text(content, MANIFEST_PATH), MANIFEST_PATH)
    if not isinstance(fields, dict):
        fields = {}
    # Check the version first, because a newer format may define the other keys differently.
    version = validate_model(ManifestModel, {"format": fields.get("format")}, MANIFEST_PATH).format
    if version > LATEST_FORMAT:
        raise BadInput(
            f"this memory has format {version}, newer than format {LATEST_FORMAT}. Upgrade git mindsave to change it."
        )
    manifest = validate_model(ManifestModel, fields, MANIFEST_PATH)
    return {**fields, "format": version, "purged": manifest.purged}
