"""The modules that an analysis imports, which determine the start-up time of a tool hook."""

import subprocess
import sys

SCRIPT = """
import sys
from mindsave_git.analysis.analyze import analyze_command
analyze_command("git status 2>/dev/null | tail -5", "", lambda path: "")
print(*sys.modules)
"""


def test_plain_command_imports_only_the_command_modules():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    prefix = "mindsave_git.analysis."
    modules = {module.removeprefix(prefix) for module in result.stdout.split() if module.startswith(prefix)}
    assert modules == {"analyze", "arguments", "commands", "ecosystems", "invocations", "model", "shell"}
