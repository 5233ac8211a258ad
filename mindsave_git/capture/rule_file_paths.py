"""Recognize and find the agent clients' rule files."""

import os

lazy from mindsave_git.git.repository import Repository
lazy from mindsave_git.git.worktree import list_files

# Every name and path in this module is lowercase.
_FILE_NAMES = frozenset(
    [
        *("agents.md", "agents.override.md", "claude.md", "claude.local.md", "gemini.md"),
        *("codebuddy.md", "codebuddy.local.md", ".cursorrules", ".clinerules", ".windsurfrules"),
    ]
)
_CLIENT_FILE_PATHS = (".claude/claude.md", ".github/copilot-instructions.md")
_SUFFIXES_BY_DIRECTORY = frozendict(
    {
        ".claude/rules/": (".md",),
        ".clinerules/": (".md", ".txt"),
        ".codebuddy/rules/": (".md", ".mdc"),
        ".cursor/rules/": (".mdc", ".md"),
        ".devin/rules/": (".md",),
        ".github/instructions/": (".instructions.md",),
        ".trae/rules/": (".md",),
        ".windsurf/rules/": (".md",),
    }
)
_NON_RULE_DIRECTORIES = (".clinerules/workflows/", ".clinerules/hooks/")
_CLIENT_DIRECTORY_NAMES = frozenset(directory.partition("/")[0] for directory in _SUFFIXES_BY_DIRECTORY)
# A rule file below one of these directories belongs to another project.
_FOREIGN_DIRECTORY_NAMES = frozenset(
    [
        *("vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty", "node_modules"),
        *("site-packages", ".venv", "venv", ".git", "worktrees", "fixture", "fixtures", "__fixtures__", "testdata"),
        *("test-fixtures", "test_fixtures", "test_data", "__snapshots__", "template", "templates", "_templates"),
    ]
)
_DOCUMENTATION_DIRECTORY_NAMES = _CLIENT_DIRECTORY_NAMES.union(
    ["doc", "docs", "documentation", "blog", "content", "guide", "guides", "pages", "posts", "references", "wiki"]
)
_GENERATED_NAME_PREFIX = "mindsave."


def find_scope_directory(path: str) -> str | None:
    """Return the directory to which the rule file `path` applies: "" for the root, and None for any other file."""
    components = path.split("/")
    names = path.lower().split("/")
    if names[-1].startswith(_GENERATED_NAME_PREFIX):
        return None
    for index, name in enumerate(names[:-1]):
        if name in _FOREIGN_DIRECTORY_NAMES:
            return None
        if name in _CLIENT_DIRECTORY_NAMES and _is_client_rule_path("/".join(names[index:])):
            return "/".join(components[:index])
    if names[-1] not in _FILE_NAMES or _is_documentation_page(components[-1], names[:-1]):
        return None
    return "/".join(components[:-1])


def _is_documentation_page(file_name: str, directory_names: list[str]) -> bool:
    """`docs/agents.md` is a page about agents, but `docs/AGENTS.md` is a rule file."""
    stem = file_name.partition(".")[0]
    return stem != stem.upper() and not _DOCUMENTATION_DIRECTORY_NAMES.isdisjoint(directory_names)


def is_rule_file(path: str) -> bool:
    return find_scope_directory(path) is not None


def _is_client_rule_path(lowercase_path: str) -> bool:
    if lowercase_path.startswith(_NON_RULE_DIRECTORIES):
        return False
    for directory, suffixes in _SUFFIXES_BY_DIRECTORY.items():
        if lowercase_path.startswith(directory):
            return lowercase_path.endswith(suffixes)
    return lowercase_path in _CLIENT_FILE_PATHS


def list_standard_rule_files(root: str, directory: str = "") -> list[str]:
    """Return the rule files in `root` and its client directories, including those that git ignores.

    `directory` is empty or ends with `/`.
    """
    paths = []
    for entry in _list_directory(os.path.join(root, directory)):
        path = directory + entry.name
        if _may_contain_rule_files(entry, path.lower()):
            paths += list_standard_rule_files(root, f"{path}/")
        elif is_rule_file(path):
            paths.append(path)
    return paths


def _may_contain_rule_files(entry: os.DirEntry[str], lowercase_path: str) -> bool:
    """Follow a symbolic link only at a standard location, so that a cycle cannot occur."""
    if lowercase_path in _CLIENT_DIRECTORY_NAMES or f"{lowercase_path}/" in _SUFFIXES_BY_DIRECTORY:
        return os.path.isdir(entry.path)
    return lowercase_path.startswith(tuple(_SUFFIXES_BY_DIRECTORY)) and entry.is_dir(follow_symlinks=False)


def _list_directory(directory: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(directory))
    except OSError:
        return []


def list_project_rule_files(repository: Repository) -> list[str]:
    """Return the rule files at any depth that git does not ignore."""
    pathspecs = [f":(icase)*{name}" for name in sorted(_FILE_NAMES)]
    pathspecs += [f":(icase)*{name}/*" for name in sorted(_CLIENT_DIRECTORY_NAMES)]
    return list(filter(is_rule_file, list_files(repository, *pathspecs, include_untracked=True)))
