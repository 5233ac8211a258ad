"""Import GitPython's `Git` class. The `git-mindsave` process imports it without the rest of that library."""

import os
import sys
lazy from importlib.util import find_spec, module_from_spec

from mindsave_git.errors import GitFailed
from mindsave_git.util.lazy_imports import are_lazy_imports_enabled
from mindsave_git.util.process import GIT_NOT_FOUND_MESSAGE

__all__ = ["Git", "GitCommandNotFound"]


def _register_uninitialized_package() -> None:
    """Let `git.cmd` be imported without `git/__init__.py`, which imports every submodule and runs `git version`.

    That file runs when other code first reads a missing public attribute of the package.
    """
    spec = find_spec("git")
    if not spec or not spec.loader:
        return
    loader = spec.loader
    package = module_from_spec(spec)

    def initialize_package(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = initialize_package
    sys.modules["git"] = package


if are_lazy_imports_enabled() and "git" not in sys.modules:
    _register_uninitialized_package()

try:
    from git.cmd import Git
    from git.exc import GitCommandNotFound
except ImportError:
    raise GitFailed(GIT_NOT_FOUND_MESSAGE) from None

if not Git.GIT_PYTHON_GIT_EXECUTABLE:
    Git.GIT_PYTHON_GIT_EXECUTABLE = os.environ.get("GIT_PYTHON_GIT_EXECUTABLE", "git")
