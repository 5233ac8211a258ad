"""List the dependencies that a command installs or a manifest declares, with their stated versions."""

import re

from mindsave_git.analysis.arguments import find_option_value, list_non_options
from mindsave_git.analysis.ecosystems import PACKAGE_MANAGERS
from mindsave_git.analysis.package_managers import parse_package_manager_command
from mindsave_git.analysis.package_names import parse_package_specifier
lazy from mindsave_git.analysis.invocations import Invocation
lazy from mindsave_git.analysis.manifests import find_specifiers
lazy from mindsave_git.analysis.model import AnalyzedCommand, SourceLocation
lazy from mindsave_git.analysis.source_file import SourceFile

_NAME_PATTERN = r"@?[\w./+-]*+(?::[A-Za-z][\w.-]*+)?"
# What follows a name: extras, the punctuation of the manifest or of the specifier, and then the version.
_VERSION_PATTERN = (
    r"""(?:\[[^\]]*+\])?["']?[ \t]*+"""
    r"""(?:[:@]|=(?= *["'{])|,(?= *["'][\W\d])|Version=|</artifactId>\s*+<version>(?P<maven>[^<]*+))?[ \t]*+"""
    r"""(?:\{[^}\n]*?version *= *)?(?:["'](?=[^,\]\s]))?(?P<version>[^"';#\n]*+)"""
)
_LOCAL_SOURCE_PATTERN = r"""workspace:|file:|link:|\bpath *[=:]|workspace *= *true"""
_MAX_DECLARATION_LENGTH = 300

_TOOL_INSTALLERS = set("brew apt apt-get apk dnf yum choco pipx npx bunx pnpx uvx".split())
_TOOL_SUBCOMMANDS = set(
    """go:install go:run cargo:install cargo:binstall uv:tool yarn:global composer:global poetry:install pdm:install
    pixi:install""".split()
)
_TOOLCHAIN_NAMES = set("python pip setuptools wheel node npm php go toolchain all version".split())
_LOCAL_FILE_SUFFIXES = (".whl", ".tar.gz", ".tgz", ".zip", ".txt", ".toml")


class Dependency:
    """`name` is as written, and `packages` are the names that it may refer to. `version` is "" if none is stated.

    `is_third_party` is False for a tool, a runtime, a container image and a part of the project.
    """

    def __init__(self, specifier: str, declaration: str, location: SourceLocation) -> None:
        """`declaration` is the text from the name on."""
        self.name = specifier if "://" in specifier else _split_declaration(specifier)[0]
        self.version = _split_declaration(declaration)[1]
        self.packages = parse_package_specifier(specifier)
        if self.name.startswith("@types/"):
            self.packages = [self.name]
        self.location = location
        is_local_file = self.name.endswith(_LOCAL_FILE_SUFFIXES) and "://" not in specifier
        is_local = is_local_file or re.search(_LOCAL_SOURCE_PATTERN, declaration.partition("\n")[0]) is not None
        is_toolchain = self.name.lower() in _TOOLCHAIN_NAMES
        self.is_third_party = bool(self.packages) and not is_local and not is_toolchain


def list_installed_dependencies(command: AnalyzedCommand) -> list[Dependency]:
    dependencies = []
    for invocation in command.invocations:
        if invocation.program not in PACKAGE_MANAGERS or invocation.is_informational():
            continue
        manager_command = parse_package_manager_command(invocation.program, invocation.arguments)
        is_runner = bool(manager_command.wrapped_words) and "--with" not in invocation.arguments
        installs_tool = is_runner or _installs_tool(invocation)
        for specifier in manager_command.specifiers:
            if invocation.runs_subcommand("npm", "pkg") and "ependencies." not in specifier:
                continue
            dependency = Dependency(specifier, specifier, command.location)
            if not dependency.version and "--version" in PACKAGE_MANAGERS[invocation.program].value_options:
                dependency.version = find_option_value(invocation.arguments, ("-v", "--version"))
            if installs_tool:
                dependency.is_third_party = False
            dependencies.append(dependency)
    return dependencies


def list_manifest_dependencies(path: str, text: str) -> list[Dependency]:
    file = SourceFile(path, text)
    masked_text = file.masked_source.without_comments
    dependencies = []
    for specifier, offset in find_specifiers(path, masked_text):
        declaration = masked_text[offset : offset + _MAX_DECLARATION_LENGTH]
        dependency = Dependency(specifier, declaration, file.locate_offset(offset))
        if dependency.location.excerpt.startswith("image:"):
            dependency.is_third_party = False
        dependencies.append(dependency)
    return dependencies


def _installs_tool(invocation: Invocation) -> bool:
    subcommand = "".join(list_non_options(invocation.arguments)[:1])
    if invocation.program in _TOOL_INSTALLERS or f"{invocation.program}:{subcommand}" in _TOOL_SUBCOMMANDS:
        return True
    is_global = "-g" in invocation.arguments or "--global" in invocation.arguments
    return is_global and invocation.program in ("npm", "pnpm", "bun")


def _split_declaration(declaration: str) -> tuple[str, str]:
    """Return the name and the version in text such as `vue@3`, `vue": "^3"` or `serde = { version = "1" }`."""
    declaration = re.sub(r"^(?:[\w-]++@)?npm:|^\w*ependencies\.", "", declaration)
    match = re.match(f"(?P<name>{_NAME_PATTERN}){_VERSION_PATTERN}", declaration)
    if match is None:
        return declaration, ""
    return match["name"], (match["maven"] or match["version"]).strip().rstrip(",]")
