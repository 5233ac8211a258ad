"""The names of programs and subcommands that an instruction can mention without backticks."""

PROGRAMS = frozenset(
    """npm npx pnpm pnpx yarn bun bunx deno node nodemon ts-node tsx tsc corepack nvm turbo nx lerna vite
    webpack eslint prettier biome jest vitest mocha playwright cypress prisma drizzle-kit expo eas ng
    wrangler vercel netlify firebase supabase heroku flyctl pip pip3 pipx pipenv poetry uv uvx conda mamba
    pdm virtualenv pyenv python python2 python3 pytest tox nox mypy pyright ruff flake8 pylint isort
    autopep8 yapf twine pyinstaller alembic django-admin uvicorn gunicorn jupyter cargo rustc rustup rustfmt
    gofmt goimports gofumpt golangci-lint goreleaser mvn mvnw gradle gradlew javac sbt dotnet msbuild nuget
    composer php phpunit artisan ruby rake rspec rubocop bundler xcodebuild xcrun swiftc flutter dart fvm
    fastlane adb cmake ninja meson bazel gcc g++ clang clang++ clang-format ctest zig git gh glab svn jj
    docker docker-compose podman kubectl helm kustomize minikube terraform terragrunt tofu pulumi ansible
    ansible-playbook vagrant aws gcloud gsutil az cdk psql mysql sqlite3 mongosh redis-cli dropdb pg_dump
    pg_restore flyway liquibase dbt sudo su ssh scp rsync curl wget sed awk perl grep egrep rg xargs rm
    rmdir mv cp chmod chown dd mkfs ln pkill killall taskkill nohup setsid disown tmux systemctl launchctl
    crontab reboot apt apt-get yum dnf pacman apk brew choco winget nix nix-env nix-shell nixos-rebuild
    powershell pwsh vim vi nano sbatch srun protoc pm2 ngrok pre-commit jq ffmpeg hugo mkdocs mapfile
    readarray cnpm tnpm ncu tauri electron-builder xcodegen swiftlint swiftformat ktlint oxlint stylelint knip
    ollama huggingface-cli torchrun pixi micromamba easy_install pdflatex xelatex latexmk pandoc snap flatpak
    zypper scoop wsl ufw iptables supervisorctl journalctl diskutil osascript xdg-open lsof fuser netstat
    kubectx k9s argocd eksctl skaffold doctl azd kamal colima nerdctl mongo mongodump mysqldump createdb
    platformio pio esptool openocd colcon vcpkg conan xmake scons bazelisk sqlx git-lfs gsed""".split()
)
# These names are also English words, so they need backticks, an argument or a verb such as "run".
AMBIGUOUS_PROGRAMS = frozenset(
    """make go just task cat find head tail less more kill sleep echo touch watch top screen black swift
    bundle rails mix pod next fly hatch rye service shutdown open bash sh zsh java tee cd ls export source
    env printenv timeout tree buf sam serverless stack cabal mise cut""".split()
)
SUBCOMMANDS = frozenset(
    """install i ci add remove uninstall update upgrade run exec dlx build test dev start serve preview lint
    format fmt fix check clippy vet clean publish release deploy destroy apply plan import init new create
    delete rm rmi prune push pull fetch clone commit checkout switch restore reset revert rebase merge stash
    tag branch cherry-pick config worktree submodule filter-branch filter-repo gc bisect compose up down
    stop restart kill system volume image container network login logout sync lock freeze link audit version
    get mod tidy vendor generate migrate db drop seed studio pr issue repo api close comment review edit
    patch scale rollout drain state taint force-unlock s3 pub venv pip tool bench doc watch rollback
    downgrade revision makemigrations runserver flush shell prebuild eject cache typecheck package verify ef
    database migrations auth secret workflow force nextest all""".split()
)
# These programs take the name of a project's own script or target.
SCRIPT_RUNNERS = frozenset("npm pnpm yarn bun make just task rake gradle gradlew mvn".split())
# These programs run the command that follows their subcommand.
WRAPPERS = frozenset("npx bunx pnpx uvx sudo php fvm".split())
