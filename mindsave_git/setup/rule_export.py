"""`export --platform`: write the instructions and the current memory as a rule file, for use without hooks or MCP."""

import re

from mindsave_git.clients.registry import get_client
from mindsave_git.entries.results import Exported
from mindsave_git.git.worktree import is_trackable
from mindsave_git.restore.render import DEFAULT_TOKEN_BUDGET, load_restore
from mindsave_git.setup.client_install import resolve_client_name, write_rule_file
from mindsave_git.setup.generated_files import EXPORT_HEADING
from mindsave_git.setup.project_manifest import ProjectManifest
from mindsave_git.setup.resources import read_template
from mindsave_git.storage.reader import EntryReader
from mindsave_git.util.user_files import STANDARD_STREAM, is_stdout_shared, write_output_text

# The platform that stands for any model's system prompt. It has no header and no default path.
_PROMPT_PLATFORM = "prompt"
_MIN_FENCE_LENGTH = 3


def export_rule_file(reader: EntryReader, platform: str, output_path: str | None) -> Exported:
    """Write to `output_path`, or else to the client's rule file. Trackable output has only project memory."""
    platform = resolve_client_name(platform, _PROMPT_PLATFORM)
    if platform == _PROMPT_PLATFORM:
        return _export_to_output(reader, "", output_path or STANDARD_STREAM)
    client = get_client(platform)
    if output_path:
        return _export_to_output(reader, client.rule_header, output_path)
    manifest = ProjectManifest(reader.context.require_repository())
    # Rule files are meant to be committed, even if git ignores this one now.
    text = _render_rule_text(reader, is_shared=True)
    write_rule_file(manifest, client, text)
    return {"path": client.rule_path, "text": client.rule_header + text}


def _export_to_output(reader: EntryReader, header: str, output_path: str) -> Exported:
    if output_path == STANDARD_STREAM:
        return {"path": None, "text": header + _render_rule_text(reader, is_shared=is_stdout_shared())}
    text = header + _render_rule_text(reader, is_shared=is_trackable(output_path))
    write_output_text(output_path, text)
    return {"path": output_path, "text": text}


def _render_rule_text(reader: EntryReader, is_shared: bool) -> str:
    if is_shared:
        reader = reader.restrict_to_scopes("project")
    restore_text = load_restore(reader, None, DEFAULT_TOKEN_BUDGET, verify=False)["text"]
    # Inside a code fence, no client treats `@path` as a file to include.
    fence = _build_fence(restore_text)
    instructions = read_template("rule.md")
    return f"{instructions}\n{EXPORT_HEADING}\n\n{fence}text\n{restore_text}\n{fence}\n"


def _build_fence(text: str) -> str:
    """Return a code fence that is longer than every run of backticks in `text`."""
    max_run_length = max((len(run) for run in re.findall("`+", text)), default=0)
    return "`" * max(_MIN_FENCE_LENGTH, max_run_length + 1)
