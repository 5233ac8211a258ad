"""Write the GitHub Actions workflow for pull requests."""

import json
import os
import re
from importlib import metadata
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mindsave_git.errors import BadInput
from mindsave_git.git.command import GitRunner
from mindsave_git.setup.project_manifest import ProjectManifest
from mindsave_git.setup.resources import read_template
from mindsave_git.storage.config import get_configured_trunk, get_remote_ref
from mindsave_git.util.redact import redact_credentials

WORKFLOW_PATH = ".github/workflows/mindsave.yml"

_DISTRIBUTION_NAME = "mindsave-git"
_SOURCE_SETTING = re.compile(r"""(?m)^  MINDSAVE_SOURCE: +(["']?)(?!\$\{\{)(\S.*?)\1\s*$""")
_GITHUB_SSH_URL = re.compile(r"^(ssh://)?git@github\.com[:/]")


def resolve_install_source(manifest: ProjectManifest, source: str | None) -> str:
    """Return the pip requirement from which the workflow installs this package.

    Use `source`, else the previous source, else the URL from which this copy was installed.
    """
    source = source or _read_workflow_source(manifest) or manifest.install_source or _find_installed_source()
    if not source:
        raise BadInput(
            "the workflow needs a URL from which pip can install this package, and this copy was not installed from "
            "one. Add --source git+https://HOST/OWNER/REPOSITORY.git. Nothing was changed."
        )
    _, credential_kinds = redact_credentials(source)
    if credential_kinds or "${{" in source:
        raise BadInput("the source would be committed, so it cannot contain a credential or an expression. Remove it.")
    return source


def write_workflow(manifest: ProjectManifest, source: str) -> None:
    """Write `source` into the file itself, because GitHub passes no repository variables to a fork's pull request."""
    workflow = read_template("github-workflow.yml")
    workflow = workflow.replace("@SETUP@\n", read_template("github-setup.yml"))
    workflow = workflow.replace("@REF@", json.dumps(get_remote_ref(manifest.repository)))
    workflow = workflow.replace("@TRUNK@", _format_trunk_value(get_configured_trunk(manifest.repository)))
    workflow = workflow.replace("@SOURCE@", json.dumps(source, ensure_ascii=False))
    may_replace = _is_replaceable(manifest, workflow)
    manifest.write_whole_file(WORKFLOW_PATH, workflow, exclude_from_git=False, may_replace=may_replace)
    manifest.install_source = source


def _format_trunk_value(configured_trunk: str) -> str:
    """A runner's clone has no `mindsave.trunk`, so a configured trunk is written into the file."""
    if not configured_trunk:
        return "${{ github.event.repository.default_branch }}"
    # GitHub evaluates an expression even inside a YAML string, so the name is written as a string expression.
    escaped_trunk = configured_trunk.replace("'", "''")
    return json.dumps("${{ '" + escaped_trunk + "' }}", ensure_ascii=False)


def _is_replaceable(manifest: ProjectManifest, workflow: str) -> bool:
    """Return whether the existing workflow differs only in its source, or comes from another clone's `init`."""
    old_workflow = manifest.read_text(WORKFLOW_PATH)
    if _SOURCE_SETTING.sub("", old_workflow) == _SOURCE_SETTING.sub("", workflow):
        return True
    return "MINDSAVE_SOURCE" in old_workflow and not manifest.has_written(WORKFLOW_PATH)


def _read_workflow_source(manifest: ProjectManifest) -> str | None:
    match = _SOURCE_SETTING.search(manifest.read_text(WORKFLOW_PATH))
    if not match:
        return None
    return match[2]


def _find_installed_source() -> str | None:
    """Read the origin that the installer recorded in `direct_url.json` (PEP 610)."""
    origin = metadata.distribution(_DISTRIBUTION_NAME).origin
    if not origin:
        return None
    if origin.url.startswith("file:"):
        return _find_clone_source(url2pathname(origin.url, require_scheme=True))
    url = _convert_to_public_url(origin.url)
    if url and hasattr(origin, "vcs_info"):
        return f"{origin.vcs_info.vcs}+{url}@{origin.vcs_info.commit_id}"
    return url


def _find_clone_source(directory: str) -> str | None:
    """Return the `origin` URL of the clone in `directory`, pinned to the latest commit of HEAD that `origin` has."""
    git_directory = os.path.join(directory, ".git")
    if not os.path.exists(git_directory):
        return None
    git = GitRunner(directory, {"GIT_DIR": git_directory})
    url = _convert_to_public_url(git.query("config", "remote.origin.url"))
    if not url:
        return None
    commit = git.query("merge-base", "HEAD", "refs/remotes/origin/HEAD")
    if not commit:
        return f"git+{url}"
    return f"git+{url}@{commit}"


def _convert_to_public_url(url: str) -> str | None:
    """Return `url` as HTTPS without its credentials, or None if a runner could not fetch it."""
    parts = urlsplit(_GITHUB_SSH_URL.sub("https://github.com/", url))
    if parts.scheme != "https" or parts.query:
        return None
    host = parts.netloc.rpartition("@")[2]
    return parts._replace(netloc=host).geturl()
