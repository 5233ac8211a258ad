"""Make imports lazy in the `git-mindsave` process. An application that uses `Memory` keeps its own import mode."""

import sys

_LAZY_LIBRARIES = "click git gitdb markdown_it pydantic pydantic_core typing_extensions typing_inspection".split()
# A package that is not listed may depend on the side effects of its imports.
_LAZY_PACKAGES = {"mindsave_git", *_LAZY_LIBRARIES, *sys.stdlib_module_names}


def enable_lazy_imports() -> None:
    """Defer each import in `_LAZY_PACKAGES` until the first use of its name. An import in a `try` block stays eager."""
    sys.set_lazy_imports_filter(_is_deferrable_import)
    sys.set_lazy_imports("all")


def disable_lazy_imports() -> None:
    """Undo `enable_lazy_imports` for later imports, if it was called."""
    if are_lazy_imports_enabled():
        sys.set_lazy_imports("normal")
        sys.set_lazy_imports_filter(None)


def are_lazy_imports_enabled() -> bool:
    return sys.get_lazy_imports_filter() is _is_deferrable_import


def _is_deferrable_import(importer: str | None, imported: str, fromlist: tuple[str, ...] | None) -> bool:
    return importer is not None and importer.partition(".")[0] in _LAZY_PACKAGES
