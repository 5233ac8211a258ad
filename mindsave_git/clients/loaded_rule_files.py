"""Which rule files of a project each client loads into its context by itself."""

import os

lazy from mindsave_git.matchers.project_files import read_text_file

_AGENTS_FILE = "AGENTS.md"
_CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_COPILOT_PATHS = (".github/copilot-instructions.md", ".github/instructions/", "CLAUDE.md", ".claude/rules/")
# A name that ends with `/` stands for every file in that directory.
_NATIVE_PATHS = frozendict(
    claude=(*_CLAUDE_FILES, ".claude/rules/"),
    cline=(".clinerules", ".clinerules/"),
    codebuddy=("CODEBUDDY.md", "CODEBUDDY.local.md", ".codebuddy/rules/"),
    codex=("AGENTS.override.md",),
    copilot=_COPILOT_PATHS,
    cursor=(".cursorrules", ".cursor/rules/"),
    gemini=("GEMINI.md",),
    trae=(".trae/rules/",),
    vscode=_COPILOT_PATHS,
    windsurf=(".windsurfrules", ".windsurf/rules/", ".devin/rules/"),
)
# The clients that load AGENTS.md, each with the files whose presence stops it from doing so.
_AGENTS_FILE_REPLACEMENTS = frozendict(
    claude=_CLAUDE_FILES,
    cline=(),
    codebuddy=("CODEBUDDY.md",),
    codex=("AGENTS.override.md",),
    copilot=(),
    cursor=(),
    opencode=(),
    vscode=(),
    windsurf=(),
)


def is_loaded_by_client(client_name: str, path: str, root: str = "") -> bool:
    """Return whether the client loads the rule file `path`, which is relative to the working tree `root`.

    Whether a client loads AGENTS.md can depend on other files. Without `root`, the result is then False.
    It is also False for a file in a subdirectory of the project, which not every session loads.
    """
    if path == _AGENTS_FILE:
        return _is_agents_file_loaded(client_name, root)
    native_paths = _NATIVE_PATHS.get(client_name, ())
    directories = tuple(native_path for native_path in native_paths if native_path.endswith("/"))
    return path in native_paths or path.startswith(directories)


def _is_agents_file_loaded(client_name: str, root: str) -> bool:
    replacements = _AGENTS_FILE_REPLACEMENTS.get(client_name)
    if replacements is None:
        return False
    if not root:
        return client_name == "codex" or not replacements
    paths = [os.path.join(root, replacement) for replacement in replacements]
    existing_paths = list(filter(os.path.isfile, paths))
    return not existing_paths or any(_includes_agents_file(root, path) for path in existing_paths)


def _includes_agents_file(root: str, path: str) -> bool:
    """Return whether `path` is a symbolic link to AGENTS.md, or imports it with `@`."""
    if os.path.realpath(path) == os.path.realpath(os.path.join(root, _AGENTS_FILE)):
        return True
    words = read_text_file(path).split()
    return f"@{_AGENTS_FILE}" in words or f"@./{_AGENTS_FILE}" in words
