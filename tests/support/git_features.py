"""Skip a test if the installed git lacks a feature."""

import re
import subprocess
from functools import cache

import pytest

REFTABLE_VERSION = (2, 45)
CONFIG_HOOKS_VERSION = (2, 54)
REF_STORAGE_LOCATION_VERSION = (2, 54)


@cache
def get_git_version():
    output = subprocess.check_output(["git", "--version"], text=True)
    match = re.search(r"(\d+)\.(\d+)", output)
    return int(match[1]), int(match[2])


def require_git_version(minimum_version):
    if get_git_version() < minimum_version:
        pytest.skip(f"needs git {minimum_version[0]}.{minimum_version[1]}")
