"""Entry ids and file paths. Ids are derived from content, so clones that record the same fact write the same file."""

import re
import unicodedata
lazy import hashlib

from mindsave_git.entries.kinds import IDENTITY_FIELDS, KINDS
from mindsave_git.util.text import normalize_for_comparison
lazy from mindsave_git.entries.types import FieldMapping, Kind

MANIFEST_PATH = "mindsave.yaml"
ID_DIGEST_LENGTH = 10
ENTRY_PATH_PATTERN = re.compile(r"(?P<kind>[a-z]+)s/[0-9a-f]{2}/(?P<id>\w[\w.-]{0,79})\.yaml")

_WINDOWS_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_ID_WITH_DIGEST = re.compile(r".*-[0-9a-f]{10}")
_TRAILING_PUNCTUATION = ".。!;, "
_MAX_PLAIN_ID_BYTES = 64
_MAX_SLUG_BYTES = 32


def compute_digest(text: str, length: int = ID_DIGEST_LENGTH) -> str:
    """Return the first `length` hex digits of the SHA-256 of `text`."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def derive_entry_id(kind: Kind, fields: FieldMapping) -> str:
    identity_values = []
    for field in IDENTITY_FIELDS[kind]:
        value = normalize_for_comparison(fields.get(field, ""))
        identity_values.append(value.rstrip(_TRAILING_PUNCTUATION))
    name = identity_values[0]
    if kind == "failure":
        return _derive_failure_id(name)
    digest = compute_digest("\0".join([kind, *identity_values]))
    return f"{_create_slug(name) or kind}-{digest}"


def _derive_failure_id(name: str) -> str:
    """Use `name` itself if it is a safe file name. Otherwise add a digest, because slugs can collide."""
    spelled_name = re.sub(r"^\.", "dot ", name).replace("+", " plus ").replace("#", " sharp ")
    plain_id = re.sub(r"[\s_-]+", "-", spelled_name).strip("-")
    if _is_safe_file_name(plain_id) and not has_digest_suffix(plain_id):
        return plain_id
    return f"{_create_slug(plain_id) or 'failure'}-{compute_digest(plain_id)}"


def has_digest_suffix(entry_id: str) -> bool:
    return bool(_ID_WITH_DIGEST.fullmatch(entry_id))


def _is_safe_file_name(name: str) -> bool:
    if len(name.encode(errors="replace")) > _MAX_PLAIN_ID_BYTES or _WINDOWS_DEVICE_NAME.match(name):
        return False
    return bool(re.fullmatch(r"\w+([.-]\w+)*", name))


def _create_slug(text: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text[:80]))
    slug = "-".join(words)
    truncated_slug = slug.encode()[:_MAX_SLUG_BYTES].decode(errors="ignore")
    if truncated_slug == slug:
        return slug
    return truncated_slug.rsplit("-", 1)[0]


def build_entry_path(kind: Kind, entry_id: str) -> str:
    return f"{kind}s/{compute_digest(entry_id, 2)}/{entry_id}.yaml"


def is_unknown_kind_path(path: str) -> bool:
    """Return whether `path` has the form of an entry's path, for a kind that this release does not define."""
    match = ENTRY_PATH_PATTERN.fullmatch(path)
    return bool(match and match["kind"] not in KINDS)


def parse_entry_path(path: str) -> tuple[Kind, str] | None:
    """Return the kind and id of the entry that is stored at `path`, or None if `path` is not an entry's path."""
    match = ENTRY_PATH_PATTERN.fullmatch(path)
    if not match:
        return None
    kind = match["kind"]
    if kind not in KINDS or path != build_entry_path(kind, match["id"]):
        return None
    return kind, match["id"]
