"""Select tests by the kind of git hooks that the git on PATH supports."""

import subprocess

import pytest

_HOOK_USAGE = subprocess.run(["git", "hook", "-h"], capture_output=True, text=True)
_HAS_CONFIG_HOOKS = "git hook list" in _HOOK_USAGE.stdout + _HOOK_USAGE.stderr

requires_config_hooks = pytest.mark.skipif(not _HAS_CONFIG_HOOKS, reason="needs git 2.54 or later")
requires_script_hooks = pytest.mark.skipif(_HAS_CONFIG_HOOKS, reason="needs a git before 2.54")
