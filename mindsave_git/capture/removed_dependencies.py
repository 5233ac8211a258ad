"""Find the dependencies that a commit removed from a manifest and that no manifest declares now."""

import posixpath
import re
from typing import NamedTuple
lazy from collections.abc import Collection, Iterable, Sequence

from mindsave_git.analysis.dependencies import list_manifest_dependencies
from mindsave_git.analysis.manifests import PATHSPECS, is_manifest
from mindsave_git.capture.evidence import RuleEvidence
from mindsave_git.git.objects import list_changed_files, list_changed_files_by_commit, read_object_sizes, read_objects
from mindsave_git.util.redact import redact_and_truncate
lazy from mindsave_git.git.log import CommitMessage
lazy from mindsave_git.git.objects import Blob
lazy from mindsave_git.git.repository import Repository

MAX_MANIFEST_BYTES = 2**18
MAX_MANIFEST_EDIT_COUNT = 400

# A commit that removes more is a cleanup or a restructuring, and not a decision about each package.
_MAX_REMOVALS_PER_EDIT = 8
_MAX_NAMED_ADDITION_COUNT = 3
_MAX_SUBJECT_LENGTH = 100
_SAMPLE_DIRECTORY = r"(?:^|/)(?:node_modules|vendor|third_party|_*fixtures_*|testdata|examples?|samples?|templates?)/"
_TYPE_PACKAGE = r"@types/.*|types-.*|.*-stubs"
# A compiled requirements file also lists transitive dependencies.
_COMPILED_FILE_MARKER = "# via"


class _Manifest(NamedTuple):
    text: str
    keys: set[str]
    third_party_names_by_key: dict[str, str]


class _ManifestEdit(NamedTuple):
    commit: CommitMessage
    old: Blob
    new: Blob


def find_removed_dependencies(repository: Repository, commits: Sequence[CommitMessage]) -> list[RuleEvidence]:
    """Return a suggestion for the latest removal of each dependency. Both lists are newest first."""
    edits = _list_manifest_edits(repository, commits)
    if not edits:
        return []
    current_blobs = _list_current_manifests(repository, commits[0].oid)
    project_directories = {posixpath.dirname(blob.path) for blob in current_blobs}
    edits = [edit for edit in edits if posixpath.dirname(edit.new.path) in project_directories]
    edits = edits[:MAX_MANIFEST_EDIT_COUNT]
    edited_blobs = [edit.old for edit in edits] + [edit.new for edit in edits]
    manifests = _read_manifests(repository, current_blobs + edited_blobs)
    current_keys: set[str] = set()
    for blob in manifests.keys() & current_blobs:
        current_keys |= manifests[blob].keys
    suggestions_by_name: dict[str, RuleEvidence] = {}
    for edit in edits:
        if edit.old not in manifests or edit.new not in manifests:
            continue
        removed_names = _list_removed_names(manifests[edit.old], manifests[edit.new], current_keys)
        added_names = _list_added_names(manifests[edit.old], manifests[edit.new], current_keys)
        for name in removed_names:
            suggestion = _build_suggestion(edit, name, added_names, is_only_removal=len(removed_names) == 1)
            suggestions_by_name.setdefault(_build_package_key(name), suggestion)
    return list(suggestions_by_name.values())


def _list_manifest_edits(repository: Repository, commits: Sequence[CommitMessage]) -> list[_ManifestEdit]:
    """Return the modifications of manifests. Deleting a manifest says nothing about its dependencies."""
    commits_by_oid = {commit.oid: commit for commit in commits if commit.parent_count == 1}
    if not commits_by_oid:
        return []
    edits = []
    for oid, changes in list_changed_files_by_commit(repository, list(commits_by_oid), PATHSPECS).items():
        for path, old_blob, new_blob in changes:
            if old_blob and new_blob and _is_project_manifest(path):
                edits.append(_ManifestEdit(commits_by_oid[oid], old_blob, new_blob))
    return edits


def _list_current_manifests(repository: Repository, head_oid: str) -> list[Blob]:
    changes = list_changed_files(repository, None, head_oid, PATHSPECS)
    return [change.new for change in changes if change.new and _is_project_manifest(change.path)]


def _is_project_manifest(path: str) -> bool:
    return is_manifest(path) and not re.search(_SAMPLE_DIRECTORY, path)


def _read_manifests(repository: Repository, blobs: Iterable[Blob]) -> dict[Blob, _Manifest]:
    """Parse each of `blobs` that exists and has at most `MAX_MANIFEST_BYTES`."""
    distinct_blobs = list(dict.fromkeys(blobs))
    sizes = read_object_sizes(repository, [blob.oid for blob in distinct_blobs])
    readable_blobs = []
    for blob, size in zip(distinct_blobs, sizes, strict=True):
        if size is not None and size <= MAX_MANIFEST_BYTES:
            readable_blobs.append(blob)
    contents = read_objects(repository, [blob.oid for blob in readable_blobs])
    manifests = {}
    for blob, content in zip(readable_blobs, contents, strict=True):
        # Every package would seem to be removed from a file in another encoding, such as UTF-16.
        if b"\0" not in content:
            manifests[blob] = _parse_manifest(blob.path, content.decode("utf-8-sig", "replace").replace("\r\n", "\n"))
    return manifests


def _parse_manifest(path: str, text: str) -> _Manifest:
    manifest = _Manifest(text, set(), {})
    for dependency in list_manifest_dependencies(path, text):
        key = _build_package_key(dependency.name)
        manifest.keys.add(key)
        if dependency.is_third_party and "://" not in key and not re.fullmatch(_TYPE_PACKAGE, key):
            manifest.third_party_names_by_key[key] = dependency.name
    return manifest


def _build_package_key(name: str) -> str:
    """Remove differences in letter case, separators, Maven group and Go major version."""
    if "://" in name:
        return name
    unversioned_name = re.sub(r"[/.]v\d+$", "", name.rpartition(":")[2])
    return re.sub(r"[_.]", "-", unversioned_name.lower())


def _list_removed_names(old: _Manifest, new: _Manifest, current_keys: Collection[str]) -> list[str]:
    if _COMPILED_FILE_MARKER in old.text:
        return []
    removed_keys = [key for key in old.third_party_names_by_key if key not in new.keys and key not in current_keys]
    names = [old.third_party_names_by_key[key] for key in _exclude_companions(removed_keys)]
    if len(names) > _MAX_REMOVALS_PER_EDIT:
        return []
    # A quoted name may have moved to a section that the manifest parser does not read.
    return [name for name in names if not re.search(rf"""["']{re.escape(name)}["'<>=~!\[]""", new.text)]


def _list_added_names(old: _Manifest, new: _Manifest, current_keys: Collection[str]) -> list[str]:
    added_keys = [key for key in new.third_party_names_by_key if key not in old.keys and key in current_keys]
    return [new.third_party_names_by_key[key] for key in _exclude_companions(added_keys)]


def _exclude_companions(keys: Sequence[str]) -> list[str]:
    """Remove each key that has another of `keys` as a word, as `ts-jest` has `jest`."""
    key_set = set(keys)
    return [key for key in keys if key_set.isdisjoint(set(re.split(r"[@/-]", key)) - {key})]


def _build_suggestion(edit: _ManifestEdit, name: str, added_names: list[str], *, is_only_removal: bool) -> RuleEvidence:
    subject = redact_and_truncate(edit.commit.subject, _MAX_SUBJECT_LENGTH)
    mentioned_names = [added_name for added_name in added_names if added_name.lower() in subject.lower()]
    replacement_names = mentioned_names or added_names
    replacements = ", ".join(f"`{replacement_name}`" for replacement_name in replacement_names)
    if is_only_removal and len(replacement_names) == 1:
        text = f'The dependency `{name}` was replaced with {replacements} ("{subject}").'
    elif 0 < len(replacement_names) <= _MAX_NAMED_ADDITION_COUNT:
        text = f'The dependency `{name}` was removed by a commit that added {replacements} ("{subject}").'
    else:
        text = f'The dependency `{name}` was removed ("{subject}").'
    return RuleEvidence(text, {"source": "dependency", "commit": edit.commit.oid, "path": edit.new.path})
