"""The results of `doctor` checks."""

from mindsave_git.entries.results import Check
from mindsave_git.hooks.installation.problems import INIT_COMMAND as INIT_COMMAND


def create_passed_check(name: str, detail: str, advice: str = "") -> Check:
    return {"name": name, "ok": True, "detail": detail, "fix": advice}


def create_failed_check(name: str, detail: str, fix: str) -> Check:
    return {"name": name, "ok": False, "detail": detail, "fix": fix}
