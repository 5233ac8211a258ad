"""Read git config through a cached query, and write it."""

import os
lazy from collections.abc import Callable

from mindsave_git.git.query_cache import QueryCache
from mindsave_git.git.refs import RefStorage
from mindsave_git.util.files import get_stat_signature
lazy from mindsave_git.git.command import GitRunner

_QUERIED_KEY_PATTERNS = (
    r"mindsave\..*",
    r"(user|author)\.(name|email)",
    r"remote\..*\.(url|pushurl|fetch|promisor)",
    r"core\.(sharedrepository|fsmonitor)",
    r"extensions\.refstorage",
    r"hook\..*\.event",
    r"include.*\.path",
)
_QUERIED_KEYS = f"^({'|'.join(_QUERIED_KEY_PATTERNS)})$"
_URL_KEY_SUFFIXES = (".url", ".pushurl")
_TRUE_VALUES = ("true", "yes", "on", "1")
_EXIT_CODE_KEY_NOT_SET = 5


class GitConfig:
    """The config keys that match `_QUERIED_KEYS`. Remote URLs can contain passwords, so their values are blank."""

    def __init__(
        self,
        git_directory: str,
        common_directory: str,
        working_directory: str,
        cache: QueryCache,
        get_git: Callable[[], GitRunner],
    ) -> None:
        """Git reports the origin of a value relative to `working_directory`."""
        self._git_directory = git_directory
        self._common_directory = common_directory
        self._working_directory = working_directory
        self._cache = cache
        self._get_git = get_git
        self._values: dict[str, list[str]] | None = None

    def get_value(self, key: str) -> str | None:
        """Return the last of `get_values(key)`, which is the effective value of a single-valued key."""
        values = self.get_values(key)
        return values[-1] if values else None

    def get_values(self, key: str) -> list[str]:
        """Return the values in the order of definition. The section and variable names in `key` must be lowercase."""
        return list(self._load_values().get(key, ()))

    def list_hook_event_keys(self) -> list[str]:
        """Return the key `hook.<name>.event` of each config-based hook."""
        return [key for key in self._load_values() if key.startswith("hook.")]

    def get_ref_storage_setting(self) -> str:
        """Return `FORMAT`, `FORMAT://LOCATION`, or an empty string for the default."""
        return os.environ.get("GIT_REFERENCE_BACKEND") or self.get_value("extensions.refstorage") or ""

    def uses_builtin_fsmonitor(self) -> bool:
        """Return whether `core.fsmonitor` selects git's own daemon, as opposed to a hook script."""
        return (self.get_value("core.fsmonitor") or "").lower() in _TRUE_VALUES

    def list_remotes(self) -> list[str]:
        url_keys = [key for key in self._load_values() if key.startswith("remote.") and key.endswith(".url")]
        return [key.removeprefix("remote.").removesuffix(".url") for key in url_keys]

    def get_author(self) -> str:
        """Return `Name <email>` as git would record it. Use the login name if git has no identity."""
        login_name = os.environ.get("USER") or os.environ.get("USERNAME") or "unknown"
        name = self._get_identity_part("name") or login_name
        email = self._get_identity_part("email") or os.environ.get("EMAIL") or f"{login_name}@localhost"
        return f"{name} <{email}>"

    def compute_signature(self) -> str:
        """Return a string that changes with any top-level config file, and with a queried key of an included one."""
        file_signatures = [get_stat_signature(path) for path in self._list_files()]
        return repr([file_signatures, self._load_values()])

    def set_value(self, key: str, value: str) -> None:
        self._write(key, value)

    def add_value(self, key: str, value: str) -> None:
        self._write("--add", key, value)

    def unset_values(self, key: str, value_pattern: str = "") -> None:
        """Remove the values of `key` that match the regular expression `value_pattern`."""
        self._write("--unset-all", key, value_pattern)

    def _write(self, *arguments: str) -> None:
        self._get_git().run("config", "--local", *arguments, exit_codes=(0, _EXIT_CODE_KEY_NOT_SET))
        self._values = None

    def _get_identity_part(self, part: str) -> str:
        value = os.environ.get(f"GIT_AUTHOR_{part.upper()}")
        value = value or self.get_value(f"author.{part}") or self.get_value(f"user.{part}") or ""
        return " ".join(value.replace("<", "").replace(">", "").split())

    def _load_values(self) -> dict[str, list[str]]:
        if self._values is None:
            names = sorted(name for name in os.environ if name.startswith(("GIT_CONFIG", "GIT_REFERENCE_BACKEND")))
            inputs = repr([_QUERIED_KEYS, *[(name, os.environ[name]) for name in names]])
            self._values = self._cache.get_result("config", self._query_values, self._list_files(), inputs)
        return self._values

    def _list_files(self) -> list[str]:
        # Git for Windows prefers HOME, which `expanduser` ignores there.
        home = os.environ.get("HOME") or os.path.expanduser("~")
        xdg_directory = os.environ.get("XDG_CONFIG_HOME") or os.path.join(home, ".config")
        return [
            os.path.join(self._common_directory, "config"),
            os.path.join(self._git_directory, "config.worktree"),
            os.path.join(home, ".gitconfig"),
            os.path.join(xdg_directory, "git", "config"),
            os.environ.get("GIT_CONFIG_GLOBAL", ""),
            os.environ.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"),
        ]

    def _query_values(self) -> tuple[dict[str, list[str]], list[str]]:
        """Return the values, and the files that define them or that an include depends on."""
        arguments = ("config", "-z", "--show-origin", "--get-regexp", _QUERIED_KEYS)
        fields = self._get_git().run_binary(*arguments, exit_codes=(0, 1)).split(b"\0")
        values: dict[str, list[str]] = {}
        dependency_paths = []
        for origin, setting in zip(fields[::2], fields[1::2], strict=False):
            key, value = _parse_setting(setting)
            values.setdefault(key, []).append(value)
            origin_path = os.path.join(self._working_directory, os.fsdecode(origin).removeprefix("file:"))
            dependency_paths.append(origin_path)
            if key.startswith("include"):
                dependency_paths.append(os.path.join(os.path.dirname(origin_path), os.path.expanduser(value)))
        # Writing the cache file reads `core.sharedRepository`, which must not start this query again.
        self._values = values
        if any(key.startswith("includeif.onbranch") for key in values):
            storage = RefStorage(self._git_directory, self._common_directory, self.get_ref_storage_setting())
            dependency_paths += storage.list_head_paths()
        return values, dependency_paths


def _parse_setting(setting: bytes) -> tuple[str, str]:
    """Return the key and the value of one record of `git config -z`."""
    key, separator, value = setting.decode(errors="replace").partition("\n")
    if key.endswith(_URL_KEY_SUFFIXES):
        return key, ""
    # A key without a value is a true boolean.
    return key, value if separator else "true"
