"""Tables of the equivalent spellings of commands. A key is a program, or a program and its subcommand."""

# The words that replace the name of a program.
PROGRAM_ALIASES = {
    "docker-compose": "docker compose",
    "podman-compose": "podman compose",
    "apt-get": "apt",
    "py": "python",
    "py.test": "pytest",
    "nodejs": "node",
    "gmake": "make",
    "gradlew": "gradle",
    "mvnw": "mvn",
}

_NODE_SUBCOMMAND_ALIASES = {"i": "install", "rm": "remove", "un": "remove", "uninstall": "remove", "up": "update"}
# The words that replace the first operand of a program.
SUBCOMMAND_ALIASES = {
    "npm": {
        **_NODE_SUBCOMMAND_ALIASES,
        "add": "install",
        "in": "install",
        "upgrade": "update",
        "x": "exec",
        "run-script": "run",
        "t": "run test",
        "test": "run test",
        "start": "run start",
    },
    "pnpm": {**_NODE_SUBCOMMAND_ALIASES, "t": "run test"},
    "yarn": _NODE_SUBCOMMAND_ALIASES,
    "bun": {**_NODE_SUBCOMMAND_ALIASES, "a": "add"},
    "cargo": {"b": "build", "c": "check", "r": "run", "t": "test"},
    "git": {"stage": "add"},
    "docker": {"rm": "container rm", "rmi": "image rm"},
}

_NODE_SUBCOMMANDS = {"run", "install", "add", "remove", "update", "exec", "dlx", "x", "create", "publish", "workspace"}
# These programs run any other first operand as a script or as an installed program.
BUILTIN_SUBCOMMANDS = {
    "pnpm": _NODE_SUBCOMMANDS,
    "yarn": _NODE_SUBCOMMANDS,
    "bun": _NODE_SUBCOMMANDS | {"test", "build"},
}

_FORCE = {"-f": "--force"}
_NODE_INSTALL = {"-g": "--global", "-D": "--save-dev", "--dev": "--save-dev", **_FORCE}
# The options that replace an option.
OPTION_ALIASES = {
    "rm": {"-r": "--recursive", "-R": "--recursive", **_FORCE},
    "chmod": {"-R": "--recursive"},
    "chown": {"-R": "--recursive"},
    "sed": {"-i": "--in-place"},
    "curl": {"-k": "--insecure", "-X": "--request"},
    "make": {"-n": "--dry-run", "-j": "--jobs"},
    "rsync": {"-n": "--dry-run"},
    "git push": {"-d": "--delete", "-u": "--set-upstream", "-n": "--dry-run", "--mirror": "--mirror --force", **_FORCE},
    "git commit": {"-n": "--no-verify", "-a": "--all", "-m": "--message", "-s": "--signoff", "-S": "--gpg-sign"},
    "git add": {"-A": "--all", "-u": "--update", "-p": "--patch", "-n": "--dry-run", **_FORCE},
    "git branch": {"-D": "--delete --force", "-d": "--delete", "-m": "--move", **_FORCE},
    "git clean": {"-n": "--dry-run", **_FORCE},
    "git checkout": _FORCE,
    "git switch": {"-c": "--create", **_FORCE},
    "git tag": {"-d": "--delete", **_FORCE},
    "git rebase": {"-i": "--interactive"},
    "git pull": {"-r": "--rebase"},
    "git stash": {"-u": "--include-untracked"},
    **dict.fromkeys(["npm", "pnpm", "yarn", "bun"], _NODE_INSTALL),
    "pip install": {"-U": "--upgrade", "-e": "--editable", "-r": "--requirement"},
    "cargo": {"-r": "--release", "-p": "--package"},
    "docker compose": {"-v": "--volumes", "-d": "--detach"},
    "docker": {"-a": "--all", "-d": "--detach"},
    "kubectl": {"-n": "--namespace", "-A": "--all-namespaces"},
    "jest": {"-u": "--updateSnapshot"},
    "vitest": {"-u": "--update"},
}

# The value of one of these options is neither an option nor an operand.
VALUE_OPTIONS = {
    "git": {"-C", "--git-dir", "--work-tree"},
    "git commit": {"-m", "--message", "-F", "--file", "-C", "-c", "--author", "--trailer"},
    "git merge": {"-m", "--message", "-F", "-X"},
    "git tag": {"-m", "--message", "-F"},
    "git stash": {"-m", "--message"},
    "git push": {"-o", "--push-option"},
    "git log": {"--grep", "-S", "-G"},
    "gh": {"-t", "--title", "-b", "--body", "-R", "--repo"},
    "make": {"-C", "-f"},
    "pytest": {"-k", "-m", "-p", "-n"},
    "npm": {"-w", "--workspace", "--prefix"},
    "pnpm": {"-F", "--filter", "-C", "--dir"},
    "yarn": {"--cwd"},
    "bun": {"--cwd", "--filter"},
}

# The first operand of these programs, and of package managers, is a subcommand.
SUBCOMMAND_PROGRAMS = set("git gh glab docker podman kubectl helm terraform tofu zig bazel systemctl".split())
# For these programs, `-abc` is one option and not three.
SINGLE_DASH_PROGRAMS = set("find go java javac terraform tofu gcc clang xcodebuild ffmpeg openssl pwsh".split())
# `yarn NAME`, `pnpm NAME` and `bun NAME` run these programs. Any other name is taken to be a script of the project.
NODE_TOOLS = set(
    """jest vitest mocha playwright cypress eslint prettier biome tsc tsx ts-node vite next webpack prisma drizzle-kit
    turbo nx changeset wrangler vercel""".split()
)
