"""Convert a package specifier or an import path to the package names that it may refer to."""

import re

_DIGITS = "0123456789"
# A specifier that starts with one of these is a local path, a shell variable or an option.
_NON_PACKAGE_PREFIXES = (".", "/", "~", "$", "-")
_NAME_TERMINATOR_PATTERN = r"[@\[<>=!~^;,\s]"

_MAX_URL_LENGTH = 500
_MAX_URL_PREFIX_LENGTH = len("https://")
_CDN_PACKAGE_PATTERN = (
    r"(?:unpkg\.com|jsdelivr\.net/npm|/ajax/libs|esm\.sh|skypack\.dev|staticfile\.\w+)/((?:@[\w.-]+/)?[\w.-]+)"
)
_VENDOR_CDN_PATTERN = r"//(?:cdn|code)\.(?P<vendor>[a-z]+)\.com"
_MINIFIED_FILE_PATTERN = r"(?P<library>[A-Za-z]+)(?:[-.][\w.]{1,20})?\.min\.(?:js|css)"

# On these hosts, a Go module path has the form `host/owner/repository`.
_CODE_HOSTS = {"github.com", "gitlab.com", "bitbucket.org", "gitee.com", "golang.org"}

_TOP_LEVEL_DOMAINS = {"com", "org", "io", "net", "cn", "dev", "me", "co", "de", "ch"}
_JAVA_PLATFORM_ROOTS = {"java", "javax", "kotlin", "android"}
# These organizations publish unrelated projects, so the segments after the organization identify the project.
_MULTI_PROJECT_ORGANIZATIONS = set(
    "apache google fasterxml squareup alibaba eclipse jetbrains github netflix reactivex".split()
)


def parse_package_specifier(specifier: str) -> list[str]:
    """Parse `requests[socks]>=2`, `@scope/name@4`, `vendor/name:^1`, `group:artifact:1`, a Go module path or a URL."""
    # An npm alias has the form `alias@npm:name`.
    specifier = specifier.rpartition("npm:")[2].removeprefix("jsr:").strip()
    # `npm pkg set` takes `dependencies.name=1` or `devDependencies.name=1`.
    specifier = specifier.rpartition("ependencies.")[2]
    is_go_removal = specifier.endswith("@none")
    if not specifier or specifier.startswith(_NON_PACKAGE_PREFIXES) or is_go_removal:
        return []
    if "://" in specifier.partition(" ")[0]:
        repository_path = specifier.partition("://")[2].partition("#")[0]
        return parse_go_import(repository_path.replace(".git", ""))
    if specifier.startswith("@"):
        scoped_name = specifier[1:].partition("@")[0].partition("=")[0]
        return parse_javascript_import(f"@{scoped_name}")
    name = re.split(_NAME_TERMINATOR_PATTERN, specifier, maxsplit=1)[0]
    return _parse_unscoped_name(name)


def _parse_unscoped_name(name: str) -> list[str]:
    """Parse a Go module path, a Composer `vendor/project`, Maven coordinates or a plain name."""
    vendor, _, versioned_project = name.partition("/")
    if versioned_project and "." in vendor:
        return parse_go_import(name)
    if versioned_project:
        project = versioned_project.partition(":")[0]
        return [f"{vendor}/{project}", vendor, project]
    group, _, versioned_artifact = name.partition(":")
    if versioned_artifact[:1].isalpha():
        artifact = versioned_artifact.partition(":")[0]
        return [artifact, *parse_java_import(group)]
    return [group]


def parse_javascript_import(specifier: str) -> list[str]:
    """Parse a module specifier. A relative path, a path alias, `node:` and `@types/` refer to no package."""
    if "//" in specifier[:_MAX_URL_PREFIX_LENGTH]:
        return parse_asset_url(specifier)
    first_segment, _, subpath = specifier.removeprefix("npm:").removeprefix("~").partition("/")
    if first_segment.startswith("@"):
        return _parse_scoped_name(scope=first_segment[1:], name=subpath.partition("/")[0])
    if first_segment[:1].isalnum() and ":" not in first_segment:
        return [first_segment.partition("@")[0]]
    return []


def _parse_scoped_name(scope: str, name: str) -> list[str]:
    if scope in ("", "types"):
        return []
    packages = [scope, f"@{scope}/{name}"]
    # `@sentry/express` is Sentry and not Express, but `@tanstack/react-query` is React Query.
    if name.startswith(("react-", "vue-")):
        packages.append(name)
    return packages


def parse_asset_url(url: str) -> list[str]:
    """Parse the URL of a script or style sheet that is on a CDN or is a minified copy of a library."""
    url = url[:_MAX_URL_LENGTH]
    if match := re.search(_CDN_PACKAGE_PATTERN, url):
        return parse_javascript_import(match[1])
    if match := re.search(f"{_VENDOR_CDN_PATTERN}|{_MINIFIED_FILE_PATTERN}", url):
        return [match["vendor"] or match["library"]]
    return []


def parse_go_import(path: str) -> list[str]:
    """Return the module path with and without its host, and the module name without a version suffix."""
    host, *segments = path.partition("@")[0].split("/")
    if "." not in host or not segments:
        return [path]
    is_code_host = host in _CODE_HOSTS
    module_segments = segments[:2] if is_code_host else segments[:1]
    module_path = "/".join(module_segments)
    module_name = re.sub(r"\.v\d+$", "", module_segments[-1])
    packages = [f"{host}/{module_path}", module_path, module_name]
    if not is_code_host:
        # A project's own domain names it: `gorm.io/driver/sqlite` is GORM.
        packages.append(host.split(".")[-2])
    return packages


def parse_java_import(qualified_name: str) -> list[str]:
    """Return the organization and its project. Later segments are ignored: `com.acme.app.gson` is not Gson."""
    segments = qualified_name.lower().replace("apache.logging.", "apache.").split(".")
    root = segments[0]
    if root in _JAVA_PLATFORM_ROOTS:
        return [".".join(segments[:3])]
    if root not in _TOP_LEVEL_DOMAINS or len(segments) == 1:
        return _list_version_variants(root)
    organization, *project_segments = segments[1:]
    project = project_segments[0] if project_segments else ""
    if organization == "google" and project == "common":
        return ["guava"]
    qualified_project = ".".join(segments[1:3])
    if organization in _MULTI_PROJECT_ORGANIZATIONS:
        subproject = ".".join(project_segments[:2]).rstrip(_DIGITS)
        return [*_list_version_variants(project), qualified_project, subproject]
    return [organization, qualified_project]


def _list_version_variants(name: str) -> list[str]:
    """Return `name` with and without the major version that Java libraries append, as in `okhttp3`."""
    unversioned_name = name.rstrip(_DIGITS)
    if unversioned_name == name:
        return [name]
    return [name, unversioned_name]


def parse_python_import(module_list: str) -> list[str]:
    """Return the top-level packages in a list such as `os.path, pandas as pd`."""
    packages = []
    for item in module_list.split(","):
        if words := item.split():
            packages.append(words[0].partition(".")[0])
    return packages


def parse_php_import(qualified_name: str) -> list[str]:
    """Return the vendor and `vendor/project`. By convention, the `App` namespace is the project's own code."""
    segments = qualified_name.split("\\")
    if segments[0] == "App":
        return []
    return [segments[0], "/".join(segments[:2])]


def parse_import_path(path: str) -> list[str]:
    """Return the first segment of a slash-separated `path`."""
    return [path.partition("/")[0]]
