"""Find the dependencies that a manifest declares. To support another manifest, add an item to `_MANIFEST_FORMATS`.

Regular expressions replace parsers here because an edit is often a fragment or an invalid file, and because a finding
needs a line number.
"""

import re
lazy from collections.abc import Iterator

lazy from mindsave_git.analysis.model import PackageOffset
lazy from mindsave_git.analysis.package_names import parse_package_specifier

_WHOLE_FILE = r"(?s)(.+)"
_TOML_TABLE_BODY = r".*((?:\n(?![ \t]*\[).*)*+)"
_ARRAY_BODY = r"""\[((?:"[^"\n]*"|'[^'\n]*'|[^\]"'])*+)"""
_ARRAY_STRING = r"""(?:^|[\[,])\s*+["']([A-Za-z][^"'\n]*)"""
_TOML_DEPENDENCY = r"""(?m)^[ \t]*+["']?([\w-]+)["']?(?:\.\w+)? *=|package *= *"([\w-]+)"""
_JSON_DEPENDENCY = r'"([^"\s]+)"\s*:|"(npm:[^"]+)"'
_LIST_ITEM = r"(?m)^[ \t]*+(?:- +)?([A-Za-z][\w.+-]*(?:://\S+)?)"
_MAVEN_COORDINATES = r"""["']([\w.-]+:[\w.-]+)"""


class _Section:
    """A part of a manifest that lists dependencies.

    Group 1 of `body` captures the section's text. In that text, `item` matches one dependency, and its groups joined
    by `:` form the package specifier.
    """

    def __init__(self, *, body: str, item: str) -> None:
        self.body_pattern = body
        self.item_pattern = item


class _ManifestFormat:
    """The `sections` of the files that match one of `file_patterns`: lowercase names that may start with `*`."""

    def __init__(self, *, file_patterns: list[str], sections: list[_Section]) -> None:
        self.file_patterns = file_patterns
        self.sections = sections


_MANIFEST_FORMATS = (
    _ManifestFormat(
        file_patterns=["package.json"],
        sections=[
            _Section(body=r'"(?:dev|peer|optional)?[dD]ependencies"\s*:\s*\{([^}]*)', item=_JSON_DEPENDENCY),
            # A fragment that does not include the name of its section.
            _Section(body=r'(?s)\A\s*(".*)', item=r'"([^"\s]+)"\s*:\s*"[~^]?\d'),
        ],
    ),
    _ManifestFormat(
        file_patterns=["composer.json"],
        sections=[_Section(body=r'"require(?:-dev)?"\s*:\s*\{([^}]*)', item=_JSON_DEPENDENCY)],
    ),
    _ManifestFormat(
        file_patterns=["*requirements*.txt", "*requirements*.in"],
        sections=[_Section(body=_WHOLE_FILE, item=_LIST_ITEM)],
    ),
    _ManifestFormat(
        file_patterns=["pyproject.toml"],
        sections=[
            _Section(body=r"(?m)^(?:(?:dev-)?dependencies|requires) *= *" + _ARRAY_BODY, item=_ARRAY_STRING),
            _Section(
                body=r"(?m)^\[(?:[\w.]+\.(?:optional|dev)-dependencies|dependency-groups)\]" + _TOML_TABLE_BODY,
                item=_ARRAY_STRING,
            ),
            _Section(
                body=r"(?m)^\[tool\.poetry\.(?:[\w.-]+[.-])?dependencies\]" + _TOML_TABLE_BODY,
                item=_TOML_DEPENDENCY,
            ),
        ],
    ),
    _ManifestFormat(
        file_patterns=["pipfile"],
        sections=[_Section(body=r"(?m)^\[(?:dev-)?packages\]" + _TOML_TABLE_BODY, item=_TOML_DEPENDENCY)],
    ),
    _ManifestFormat(
        file_patterns=["setup.py"],
        sections=[_Section(body=r"(?:install_requires|tests_require) *= *" + _ARRAY_BODY, item=_ARRAY_STRING)],
    ),
    _ManifestFormat(
        file_patterns=["setup.cfg"],
        sections=[_Section(body=r"(?m)^install_requires *=(.*(?:\n[ \t].*)*+)", item=_LIST_ITEM)],
    ),
    _ManifestFormat(
        file_patterns=["environment.yml", "environment.yaml"],
        sections=[_Section(body=r"(?m)^dependencies:((?:\n[ \t-].*)*+)", item=_LIST_ITEM)],
    ),
    _ManifestFormat(
        file_patterns=["cargo.toml"],
        sections=[
            _Section(body=r"(?m)^\[[^\]\n]*dependencies\]" + _TOML_TABLE_BODY, item=_TOML_DEPENDENCY),
            _Section(body=r"(?m)^\[[^\]\n]*dependencies\.([\w-]+)\]", item="(.+)"),
        ],
    ),
    _ManifestFormat(
        file_patterns=["go.mod"],
        # A line with an `// indirect` comment does not match, because spaces remain after its version.
        sections=[_Section(body=_WHOLE_FILE, item=r"(?m)^(?:require +|[ \t]*+)([\w.-]+/\S+) +v\S+$")],
    ),
    _ManifestFormat(
        file_patterns=["pom.xml"],
        sections=[
            _Section(
                body=r"(?s)<(?:dependency|plugin|parent)>(.*?)(?:<exclusions|</dependency|</plugin|</parent|\Z)",
                item=r"<groupId>\s*([\w.-]+)\s*</groupId>\s*<artifactId>\s*([\w.-]+)|<artifactId>\s*([\w.-]+)",
            )
        ],
    ),
    _ManifestFormat(
        file_patterns=["*.gradle", "*.gradle.kts"],
        sections=[
            _Section(
                body=(
                    r"(?m)(?:^|\{)[ \t]*+"
                    r"(?:\w*(?:[iI]mplementation|[aA]pi|Only|Processor|[cC]ompile)|kapt|ksp|classpath)\b(.*)"
                ),
                item=_MAVEN_COORDINATES + r"""|name *[:=] *["']([\w.-]+)""",
            )
        ],
    ),
    _ManifestFormat(
        file_patterns=["*.versions.toml"],
        sections=[_Section(body=_WHOLE_FILE, item=_MAVEN_COORDINATES + r"""|name *= *"([\w.-]+)""")],
    ),
    _ManifestFormat(
        file_patterns=["gemfile", "*.gemspec"],
        sections=[_Section(body=_WHOLE_FILE, item=r"""(?m)(?:^[ \t]*+gem|\.add_\w*dependency)[ (]+["']([\w-]+)""")],
    ),
    _ManifestFormat(
        file_patterns=["*compose*.yml", "*compose*.yaml"],
        sections=[_Section(body=_WHOLE_FILE, item=r"""(?m)^[ \t]++image: *["']?(?:[\w.-]++/)*+([\w.-]+)""")],
    ),
    _ManifestFormat(
        file_patterns=["*.csproj"],
        sections=[_Section(body=_WHOLE_FILE, item=r'<PackageReference +Include="([\w.-]+)')],
    ),
)


def _build_pathspecs() -> list[str]:
    pathspecs = []
    for manifest_format in _MANIFEST_FORMATS:
        for pattern in manifest_format.file_patterns:
            pathspecs.append(f":(icase)*{pattern.removeprefix('*')}")
    return pathspecs


# Git pathspecs that select the manifests in any directory.
PATHSPECS = _build_pathspecs()


def is_manifest(path: str) -> bool:
    return bool(_get_sections(path))


def find_dependencies(path: str, text: str) -> Iterator[PackageOffset]:
    """Yield each package that the file at `path` declares, with its offset. Comments in `text` must be masked."""
    for specifier, offset in find_specifiers(path, text):
        for package in parse_package_specifier(specifier):
            yield package, offset


def find_specifiers(path: str, text: str) -> Iterator[PackageOffset]:
    """Yield each dependency as the manifest writes it, with its offset. Comments in `text` must be masked."""
    for section in _get_sections(path):
        for body in re.finditer(section.body_pattern, text):
            for item in re.finditer(section.item_pattern, body[1]):
                offset = body.start(1) + item.start(item.lastindex or 0)
                yield ":".join(filter(None, item.groups())), offset


def _get_sections(path: str) -> list[_Section]:
    """Return the dependency sections of the file at `path`, or an empty list if it is not a manifest."""
    directory, _, file_name = path.lower().rpartition("/")
    if directory.endswith("requirements"):
        # `requirements/dev.txt` is equivalent to `requirements-dev.txt`.
        file_name = "requirements" + file_name
    for manifest_format in _MANIFEST_FORMATS:
        for pattern in manifest_format.file_patterns:
            if _matches_file_pattern(file_name, pattern):
                return manifest_format.sections
    return []


def _matches_file_pattern(file_name: str, pattern: str) -> bool:
    """Match `name`, `*suffix` or `*infix*suffix`. `fnmatch` would compile a regular expression for each pattern."""
    if "*" not in pattern:
        return file_name == pattern
    infix, _, suffix = pattern[1:].rpartition("*")
    return file_name.endswith(suffix) and infix in file_name
