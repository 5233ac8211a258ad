"""Match paths against the globs in an entry's `paths`.

As in a git pathspec, `*` matches `/`, and a directory matches everything under it. Stored rules depend on that, so this
uses `fnmatch` and not `glob.translate`. Brackets are literal, as in the route directory `app/[id]`. A glob that starts
with `!` excludes paths.
"""

lazy from fnmatch import fnmatchcase

lazy from mindsave_git.util.braces import expand_braces

_NEGATION_PREFIXES = ("!", "！")


def is_path_selected(path: str, globs: list[str]) -> bool:
    """Return whether no negated glob matches `path`, and a positive glob does or there is none."""
    if _matches_any_glob(path, list_excluded_globs(globs)):
        return False
    included_globs = list_included_globs(globs)
    return not included_globs or _matches_any_glob(path, included_globs)


def list_included_globs(globs: list[str]) -> list[str]:
    return [glob for glob in globs if not glob.startswith(_NEGATION_PREFIXES)]


def list_excluded_globs(globs: list[str]) -> list[str]:
    """Return the negated globs without their prefix."""
    return [glob[1:].lstrip() for glob in globs if glob.startswith(_NEGATION_PREFIXES)]


def can_select_more_paths(globs: list[str], base_globs: list[str]) -> bool:
    """Return whether `globs` may select a path that `base_globs` does not. Globs are compared as text."""
    if not set(list_excluded_globs(base_globs)) <= set(list_excluded_globs(globs)):
        return True
    base_included_globs = set(list_included_globs(base_globs))
    if not base_included_globs:
        return False
    included_globs = set(list_included_globs(globs))
    return not included_globs or not included_globs <= base_included_globs


def get_literal_prefix(glob: str) -> str:
    """Return the leading path components of `glob` that have no wildcard."""
    literal_components = []
    for component in _strip_glob(glob).split("/"):
        if "*" in component or "?" in component or "{" in component:
            break
        literal_components.append(component)
    return "/".join(literal_components)


def list_path_prefixes(path: str) -> list[str]:
    """Return the literal prefix of every glob that could match `path`, from the empty prefix to `path` itself."""
    components = path.split("/")
    return ["/".join(components[:length]) for length in range(len(components) + 1)]


def _strip_glob(glob: str) -> str:
    return glob.removeprefix("./").strip("/")


def _matches_any_glob(path: str, globs: list[str]) -> bool:
    delimited_path = "".join(f"/{component}/" for component in path.split("/"))
    for glob in globs:
        # A file name can contain braces too, so the glob also matches as written.
        alternatives = [glob, *expand_braces(glob)] if "{" in glob else [glob]
        if any(fnmatchcase(delimited_path, _translate_glob(alternative)) for alternative in alternatives):
            return True
    return False


def _translate_glob(glob: str) -> str:
    """Return the `fnmatch` pattern for a path in which each component has a `/` of its own on both sides.

    In that form, one `*` expresses a `**` component: zero or more whole components.
    """
    *directories, name = _strip_glob(glob).replace("[", "[[]").split("/")
    parts = ["*" if directory == "**" else f"/{directory}/" for directory in directories]
    return f"{''.join(parts)}/{name}/*"
