"""Compile a preference into checks for the alternatives that it excludes."""

import re

from mindsave_git.capture.compiler.commands import find_commands
from mindsave_git.capture.compiler.known_packages import CATEGORIES
from mindsave_git.capture.compiler.packages import read_known_packages
from mindsave_git.capture.compiler.tokens import Token, split_tokens
lazy from mindsave_git.entries.types import Check

_NPM = "npm install|ci|run|update|remove"
_BUN = "bun install|add|remove"
_PIP = "pip install|uninstall"
# The comma-separated commands that a project which has chosen each tool does not run.
_COMMANDS_BY_TOOL = {
    "pnpm": f"{_NPM},yarn,{_BUN}",
    "yarn": f"{_NPM},pnpm,{_BUN}",
    "bun": f"{_NPM},yarn,pnpm",
    "npm": f"yarn,pnpm,{_BUN}",
    "uv": f"{_PIP},poetry,pipenv,conda install",
    "poetry": f"{_PIP},pipenv,uv add|sync",
    "pdm": f"{_PIP},poetry,pipenv",
    "pixi": f"{_PIP},conda install",
    "podman": "docker",
    "tofu": "terraform",
    "opentofu": "terraform",
    "nextest": "cargo test",
    "ruff": "black,flake8,isort",
    "biome": "prettier,eslint",
    "vitest": "jest,mocha",
    "jest": "vitest,mocha",
    "pytest": "python -m unittest",
    "gradle": "mvn",
    "maven": "gradle",
}
_PYTHON_PROGRAMS = "python|pytest|ruff|mypy"
_PROGRAMS_BY_WRAPPER = {
    "uv run": _PYTHON_PROGRAMS,
    "poetry run": _PYTHON_PROGRAMS,
    "pixi run": _PYTHON_PROGRAMS,
    "bundle exec": "rspec|rake|rubocop",
    "fvm": "flutter|dart",
    "./gradlew": "gradle",
    "./mvnw": "mvn",
}
_EXCLUSIVE_PATTERN = (
    r"(?i)\b(?:only|always|exclusively|all|every\w*|must|stick|standardi[sz]e\w*)\b|统一|一律|只|必须|全部|都"
)
_STANDARD_LIBRARY_PATTERN = r"(?i)standard library|\bstd ?lib\b|built-?in modules|标准库|内置模块"
_NO_DEPENDENCY_PATTERN = r"(?i)(?:zero|no)[- ]dep|dependency[- ]free|零依赖"
_REQUIRED_OPTION_PATTERN = r"(?i)\b(?:always|must)\b|必须|一定|都要|一律"


def compile_preference(preference: str, decided_names: set[str]) -> list[Check]:
    """Return the checks that `preference` implies. The tools and packages in `decided_names` get no check."""
    tokens = split_tokens(preference)
    is_exclusive = bool(re.search(_EXCLUSIVE_PATTERN, preference))
    checks = _compile_tool_choice(tokens, decided_names, is_exclusive)
    if re.search(_NO_DEPENDENCY_PATTERN, preference) or (
        is_exclusive and re.search(_STANDARD_LIBRARY_PATTERN, preference)
    ):
        checks.append({"package": "*"})
    if is_exclusive:
        checks += _compile_wrappers(preference)
        checks += _compile_package_choice(tokens, decided_names)
    if re.search(_REQUIRED_OPTION_PATTERN, preference):
        checks += _compile_required_options(tokens)
    return checks


def _compile_tool_choice(tokens: list[Token], decided_names: set[str], is_exclusive: bool) -> list[Check]:
    checks: list[Check] = []
    for token in tokens:
        words = token.text.lower().split()
        # `pnpm lint` shows a script, and not the choice of a package manager.
        is_choice = len(words) == 1 or words[1:2] in (["add"], ["install"], ["sync"], ["nextest"])
        if not is_choice and not (is_exclusive and words[1:] == ["run"]):
            continue
        tool = "nextest" if "nextest" in words else words[0]
        for command in filter(None, _COMMANDS_BY_TOOL.get(tool, "").split(",")):
            program = command.split()[0]
            # `cargo` and `python` also run the preferred tool.
            if program not in decided_names or program in ("cargo", "python"):
                checks.append({"command": command, "unless": ["uv pip"]} if command == _PIP else {"command": command})
    return checks


def _compile_wrappers(preference: str) -> list[Check]:
    checks: list[Check] = []
    for wrapper, programs in _PROGRAMS_BY_WRAPPER.items():
        if wrapper in preference:
            checks.append({"command": programs, "unless": [wrapper, "uvx"]})
    return checks


def _compile_package_choice(tokens: list[Token], decided_names: set[str]) -> list[Check]:
    checks: list[Check] = []
    for index in range(len(tokens)):
        packages = set(read_known_packages(tokens, index)[0])
        for category in CATEGORIES:
            is_substitutable = category.labels[0] not in (
                "frontend",
                "web",
                "css",
                "bundler",
                "test",
                "ml",
                "analytics",
            )
            if is_substitutable and not packages.isdisjoint(category.packages):
                alternatives = [package for package in category.packages if package.lower() not in decided_names]
                # A `package` check also matches the program of that name, and `less` is usually the pager.
                checks += [{"package": package} for package in alternatives if package != "less"]
    return checks


def _compile_required_options(tokens: list[Token]) -> list[Check]:
    """Return the check for "always run `cargo test` with `--locked`"."""
    texts = [command for _, _, command in find_commands(tokens)]
    options = [text for text in texts if text.startswith("-")]
    commands = [text for text in texts if not text.startswith("-")]
    if len(options) == len(commands) == 1:
        return [{"command": commands[0], "unless": options}]
    return []
