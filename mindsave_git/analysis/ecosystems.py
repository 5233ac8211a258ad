"""Tables of package managers, wrappers and other known programs. To support another program, add an item."""

# In a subcommand, this word matches any operand.
ANY_OPERAND = "*"
# The subcommand of a program that takes its package directly, as in `npx prisma`.
NO_SUBCOMMAND = ""


class PackageManager:
    """The command line syntax that `programs` share.

    One of `install_subcommands` installs its operands, and one of `run_subcommands` runs them as a command.
    `value_options` are the options that consume the next argument.
    """

    def __init__(
        self,
        *,
        programs: list[str],
        install_subcommands: list[str] | None = None,
        run_subcommands: list[str] | None = None,
        value_options: list[str] | None = None,
    ) -> None:
        self.programs = programs
        self.install_subcommands = install_subcommands or []
        self.run_subcommands = run_subcommands or []
        self.value_options = value_options or []


class Wrapper:
    """A program that runs another command, which follows the wrapper's options and `operand_count` operands.

    If there are `command_markers`, the command follows one of them instead. The value of one of `script_options` is a
    shell script.
    """

    def __init__(
        self,
        *,
        value_options: list[str] | None = None,
        operand_count: int = 0,
        command_markers: list[str] | None = None,
        script_options: list[str] | None = None,
    ) -> None:
        self.value_options = value_options or []
        self.operand_count = operand_count
        self.command_markers = command_markers or []
        self.script_options = script_options or []


class Interpreter:
    """A program that runs the value of one of `code_options` as if it were a file with `extension`."""

    def __init__(self, *, code_options: list[str], extension: str, module_option: str | None = None) -> None:
        self.code_options = code_options
        self.extension = extension
        self.module_option = module_option


def _index_by_program(*managers: PackageManager) -> dict[str, PackageManager]:
    managers_by_program = {}
    for manager in managers:
        for program in manager.programs:
            managers_by_program[program] = manager
    return managers_by_program


PACKAGE_MANAGERS = _index_by_program(
    PackageManager(
        programs=["npm"],
        install_subcommands=["install", "i", "add", "in", "pkg set"],
        run_subcommands=["exec", "x", "create", "init"],
        value_options="-w --workspace --prefix --registry --tag -C --omit --include --cache --loglevel".split(),
    ),
    PackageManager(programs=["cnpm"], install_subcommands=["install", "i", "add"], value_options=["--registry"]),
    PackageManager(
        programs=["pnpm"],
        install_subcommands=["add", "install", "i"],
        run_subcommands=["dlx", "exec", "create"],
        value_options=["-F", "--filter", "-C", "--dir", "--registry"],
    ),
    PackageManager(
        programs=["yarn"],
        install_subcommands=["add", "global add", f"workspace {ANY_OPERAND} add"],
        run_subcommands=["dlx", "exec", "create"],
        value_options=["--cwd", "--registry"],
    ),
    PackageManager(
        programs=["bun"],
        install_subcommands=["add", "install", "i", "a"],
        run_subcommands=["x", "create"],
        value_options=["--cwd", "--filter"],
    ),
    PackageManager(programs=["deno", "expo", "ng", "astro"], install_subcommands=["add", "install"]),
    PackageManager(
        programs=["npx", "bunx", "pnpx", "uvx"],
        run_subcommands=[NO_SUBCOMMAND],
        value_options=["--python", "--registry"],
    ),
    PackageManager(
        programs=["pip"],
        install_subcommands=["install"],
        value_options=(
            """-r --requirement -c --constraint -e -i --index-url --extra-index-url -t --target -f --find-links --python
            --prefix --group --timeout --retries --trusted-host --proxy --cache-dir --no-binary --only-binary
            --upgrade-strategy --progress-bar --root-user-action"""
        ).split(),
    ),
    PackageManager(
        programs=["uv"],
        install_subcommands=["add", "pip install", "tool install"],
        run_subcommands=["run", "tool run"],
        value_options=(
            "-r -e -i -p --python --group --optional --extra --package --project --directory --index --index-url"
        ).split(),
    ),
    PackageManager(
        programs=["pipx"],
        install_subcommands=["install", f"inject {ANY_OPERAND}"],
        run_subcommands=["run"],
        value_options=["--python", "--suffix"],
    ),
    PackageManager(
        programs=["poetry", "pdm", "pipenv", "rye", "hatch", "pixi"],
        install_subcommands=["add", "install"],
        run_subcommands=["run"],
        value_options=["-G", "--group", "-E", "--extras", "-C", "--directory", "--source", "-r"],
    ),
    PackageManager(
        programs=["conda", "mamba", "micromamba"],
        install_subcommands=["install", "create"],
        run_subcommands=["run"],
        value_options=["-n", "--name", "-c", "--channel", "-p", "--prefix", "--file"],
    ),
    PackageManager(
        programs=["cargo"],
        install_subcommands=["add", "install", "binstall"],
        value_options=["-p", "--package", "-F", "--features", "--manifest-path", "--rename", "--path", "--git", "-C"],
    ),
    PackageManager(programs=["go"], install_subcommands=["get", "install", "run"], value_options=["-C", "-tags"]),
    PackageManager(
        programs=["gem"],
        install_subcommands=["install"],
        run_subcommands=["exec"],
        value_options=["-v", "--version", "-s", "--source"],
    ),
    PackageManager(
        programs=["bundle", "bundler"],
        install_subcommands=["add"],
        run_subcommands=["exec"],
        value_options=["-v", "--version", "-g", "--group", "-s", "--source"],
    ),
    PackageManager(
        programs=["composer"],
        install_subcommands=["require", "req", "global require", "create-project"],
        run_subcommands=["exec"],
        value_options=["-d", "--working-dir"],
    ),
    PackageManager(programs=["php"], install_subcommands=["composer.phar require"]),
    PackageManager(
        programs=["dotnet"],
        install_subcommands=["add package", f"add {ANY_OPERAND} package"],
        value_options=["-v", "--version"],
    ),
    PackageManager(programs=["flutter", "dart"], install_subcommands=["pub add"]),
    PackageManager(
        programs=["brew", "apt", "apt-get", "apk", "dnf", "yum", "choco"],
        install_subcommands=["install", "add"],
        value_options=["-t", "-o"],
    ),
)

# The value of one of these options is a package, unless the package manager lists the option in `value_options`.
PACKAGE_OPTIONS = {"-p", "--package", "--with", "--from", "--spec", "-Dartifact"}
# The value of one of these options determines the directory that a command operates on.
DIRECTORY_OPTIONS = {"--prefix", "-C", "--dir", "--cwd", "--directory", "--project", "--working-dir", "--manifest-path"}

_CONTAINER_RUN_OPTIONS = (
    "-e -u -w -v -p --env --user --workdir --volume --name --network --entrypoint --platform".split()
)

# Each key is a program, followed by at most `MAX_WRAPPER_SUBCOMMAND_WORDS` subcommand words.
MAX_WRAPPER_SUBCOMMAND_WORDS = 2
WRAPPERS = {
    "sudo": Wrapper(value_options=["-u", "-g", "-C", "-D"]),
    "doas": Wrapper(value_options=["-u"]),
    "env": Wrapper(value_options=["-u", "-C"]),
    "cross-env": Wrapper(),
    "time": Wrapper(value_options=["-f", "-o"]),
    "nohup": Wrapper(),
    "exec": Wrapper(value_options=["-a"]),
    "command": Wrapper(),
    "nice": Wrapper(value_options=["-n"]),
    "stdbuf": Wrapper(),
    "corepack": Wrapper(),
    "watch": Wrapper(value_options=["-n"]),
    "xargs": Wrapper(value_options=["-n", "-I", "-P", "-L", "-d", "-a"]),
    "nvm exec": Wrapper(operand_count=1),
    "timeout": Wrapper(value_options=["-s", "-k"], operand_count=1),
    "find": Wrapper(command_markers=["-exec", "-execdir", "-ok"]),
    **dict.fromkeys(["setsid", "builtin", "noglob", "chronic", "unbuffer", "winpty", "busybox", "arch"], Wrapper()),
    "caffeinate": Wrapper(value_options=["-t", "-w"]),
    "ionice": Wrapper(value_options=["-c", "-n"]),
    "strace": Wrapper(value_options=["-e", "-o", "-s", "-p"]),
    "xvfb-run": Wrapper(value_options=["-n", "-s", "-e", "-f"]),
    "wsl": Wrapper(value_options=["-d", "-u", "--distribution", "--user", "--cd"]),
    **dict.fromkeys(["proxychains", "proxychains4"], Wrapper(value_options=["-f"])),
    **dict.fromkeys(["chrt", "taskset", "gosu", "su-exec"], Wrapper(operand_count=1)),
    "flock": Wrapper(value_options=["-w", "-E", "--timeout"], operand_count=1, script_options=["-c", "--command"]),
    **dict.fromkeys(["su", "runuser", "script"], Wrapper(command_markers=["--"], script_options=["-c", "--command"])),
    # Development environments and version managers.
    **dict.fromkeys(["mise exec", "mise x"], Wrapper(command_markers=["--"], script_options=["-c", "--command"])),
    **dict.fromkeys(["nix develop", "nix shell"], Wrapper(command_markers=["-c", "--command"])),
    "nix-shell": Wrapper(command_markers=["--"], script_options=["--run", "--command"]),
    "flox activate": Wrapper(command_markers=["--"], script_options=["-c"]),
    "devbox run": Wrapper(value_options=["-c", "-e", "--config", "--env", "--env-file"]),
    **dict.fromkeys(["devenv shell", "asdf exec", "pyenv exec", "rbenv exec", "nodenv exec"], Wrapper()),
    **dict.fromkeys(["direnv exec", "rustup run"], Wrapper(operand_count=1)),
    "fnm exec": Wrapper(value_options=["--using"]),
    "volta run": Wrapper(value_options=["--node", "--npm", "--pnpm", "--yarn", "--env"]),
    # Programs that load environment variables.
    **dict.fromkeys(["dotenv", "dotenv run"], Wrapper(value_options=["-e", "-f", "-v"])),
    **dict.fromkeys(["dotenvx run", "op run", "aws-vault exec"], Wrapper(command_markers=["--"])),
    **dict.fromkeys(["doppler run", "infisical run"], Wrapper(command_markers=["--"], script_options=["--command"])),
    # Containers.
    **dict.fromkeys(
        ["docker exec", "podman exec"],
        Wrapper(value_options=["-e", "-u", "-w", "--env", "--user", "--workdir"], operand_count=1),
    ),
    **dict.fromkeys(["docker run", "podman run"], Wrapper(value_options=_CONTAINER_RUN_OPTIONS, operand_count=1)),
    **dict.fromkeys(
        ["docker compose exec", "docker compose run", "docker-compose exec", "docker-compose run"],
        Wrapper(value_options=["-e", "-u", "-w", "-v", "-p"], operand_count=1),
    ),
    "devcontainer exec": Wrapper(value_options=["--workspace-folder", "--config", "--remote-env"]),
    "kubectl exec": Wrapper(command_markers=["--"]),
}

INTERPRETERS = {
    "python": Interpreter(code_options=["-c"], extension=".py", module_option="-m"),
    "py": Interpreter(code_options=["-c"], extension=".py", module_option="-m"),
    "node": Interpreter(code_options=["-e", "-p", "--eval"], extension=".js"),
    "ruby": Interpreter(code_options=["-e"], extension=".rb"),
}

SHELL_PROGRAMS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd", "eval"}
WINDOWS_SHELL_PROGRAMS = {"pwsh", "powershell", "cmd"}
POSIX_PROGRAMS_BY_WINDOWS_PROGRAM = {
    **dict.fromkeys(["remove-item", "del", "erase", "rd"], "rmdir"),
    **dict.fromkeys(["set-content", "add-content", "clear-content", "out-file", "new-item"], "touch"),
    **dict.fromkeys(["copy-item", "copy"], "cp"),
    **dict.fromkeys(["move-item", "move"], "mv"),
    **dict.fromkeys(["get-content", "gc"], "cat"),
}

# Running one of these is not a use of a package with the same name, such as Go's Echo or Rust's `time`.
SYSTEM_COMMANDS = set("echo printf test time type read source set wait kill env watch timeout command exec".split())

# These programs inspect, print or remove what their arguments name, so no argument is a use of a package.
NON_EXECUTING_PROGRAMS = set(
    """echo printf cat less more head tail grep egrep fgrep rg ag ack find fd ls tree wc diff sed awk jq which type
    whereis man test [ [[ stat file du tee gh glab git-mindsave pgrep pkill killall unset""".split()
)
# The same applies to the operands of these subcommands of git or of a package manager.
NON_EXECUTING_SUBCOMMANDS = set(
    """uninstall remove rm un purge show info view ls list why explain search outdated tree help commit log grep diff
    blame tag notes branch checkout switch stash merge status restore mv mindsave""".split()
)
# `add` installs a package in a package manager, but only stages files in git.
NON_EXECUTING_GIT_SUBCOMMANDS = NON_EXECUTING_SUBCOMMANDS | {"add"}
# For any program, a value of several words for one of these options is prose that is not run.
PROSE_OPTIONS = set("-m --message --title --subject --summary --description --comment --reason --note --notes".split())
