import os
import sys
import sysconfig

import pytest
from hypothesis import HealthCheck, settings

from support.repositories import Clone, Team

settings.register_profile("quick", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck])
settings.load_profile("quick")

_INHERITED_VARIABLE_PREFIXES = ("PATH", "TMPDIR", "PYTEST_", "COVERAGE_", "AGENT_", "PLAYWRIGHT_")
# Without these, a process on Windows cannot load system libraries, start a shell or create temporary files.
_WINDOWS_VARIABLE_PREFIXES = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "TEMP", "TMP", "PROGRAM", "USERNAME")

if sys.platform == "win32":
    _INHERITED_VARIABLE_PREFIXES += _WINDOWS_VARIABLE_PREFIXES
    # A marker cannot skip these, because they import `resource` or `pty`.
    collect_ignore = ["robustness/test_storage_faults.py", "robustness/test_limits.py", "e2e/test_terminal.py"]


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the stress and fuzz tests at 20 times the size")
    parser.addoption("--semantic-model", action="store_true", help="also test with the real embedding model")
    parser.addoption("--agent-clients", metavar="DIRECTORY", help="also test the clients that npm installed there")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


def pytest_xdist_auto_num_workers(config):
    """Use two workers per core, because tests spend much of their time waiting for git and the disk."""
    return 2 * os.process_cpu_count()


@pytest.fixture
def scale(request):
    return 20 if request.config.getoption("--long") else 1


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Isolate each test from the real home directory, git config and agent session."""
    for name in [name for name in os.environ if not name.startswith(_INHERITED_VARIABLE_PREFIXES)]:
        monkeypatch.delenv(name)
    home = tmp_path / "home"
    home.mkdir()
    (home / ".gitconfig").write_text(
        "[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\n[pull]\nrebase = true\n"
    )
    monkeypatch.setenv("HOME", str(home))
    if sys.platform == "win32":
        monkeypatch.setenv("USERPROFILE", str(home))
        monkeypatch.setenv("APPDATA", str(home / "AppData/Roaming"))
        monkeypatch.setenv("LOCALAPPDATA", str(home / "AppData/Local"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    # The next reader commits what a hook has queued, so no test races against a detached process.
    monkeypatch.setenv("MINDSAVE_BACKGROUND_COMMIT", "0")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(home)
    return home


@pytest.fixture(autouse=True)
def limit_subprocess_coverage(request, monkeypatch):
    """Coverage doubles the time of a process, so only the e2e tests measure theirs.

    The robustness tests also kill their processes, which would corrupt the coverage data.
    """
    if request.path.parent.name != "e2e":
        monkeypatch.delenv("COVERAGE_PROCESS_START", raising=False)
        monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)


@pytest.fixture
def repo(tmp_path):
    """One commit, no remote, and a path with a space and Chinese in it."""
    return Clone.create(tmp_path / "my 项目")


@pytest.fixture
def memory(repo):
    return repo.memory


@pytest.fixture
def team(tmp_path):
    return Team(tmp_path)
