"""The packages that package manager commands install, and the commands that they run."""

import pytest

from mindsave_git.analysis.package_managers import parse_package_manager_command


def parse_command(command):
    program, *arguments = command.split()
    return parse_package_manager_command(program, arguments)


@pytest.mark.parametrize(
    ("command", "expected_packages"),
    [
        ("npm install -D zod ky@1", ["zod", "ky"]),
        ("npm --prefix web i --tag next ky", ["ky"]),
        ("npm pkg set devDependencies.ky=^1", ["ky"]),
        ("pnpm -w add ky", ["ky"]),
        ("pnpm --filter api add ky", ["ky"]),
        ("yarn global add ky", ["ky"]),
        ("yarn workspace api add ky", ["ky"]),
        ("bun a ky", ["ky"]),
        ("deno add npm:ky", ["ky"]),
        ("expo install ky", ["ky"]),
        ("pip install -r requirements.txt -e . redis>=5", ["redis"]),
        ("uv pip install -p 3.15 redis", ["redis"]),
        ("pipx inject black redis", ["redis"]),
        ("poetry add --group data redis", ["redis"]),
        ("conda create -n test -c conda-forge redis=5", ["redis"]),
        ("cargo +nightly add sqlx --features tokio", ["sqlx"]),
        ("go get gorm.io/gorm@v1", ["gorm.io/gorm", "gorm", "gorm", "gorm"]),
        ("gem install devise -v 4", ["devise"]),
        ("bundle add devise --group test", ["devise"]),
        ("composer global require laravel/pint", ["laravel/pint", "laravel", "pint"]),
        ("php composer.phar require laravel/pint", ["laravel/pint", "laravel", "pint"]),
        ("dotnet add package Dapper", ["Dapper"]),
        ("dotnet add app.csproj package Dapper", ["Dapper"]),
        ("flutter pub add dio", ["dio"]),
        ("apt-get -y install redis", ["redis"]),
        ("mvn dependency:get -Dartifact=junit:junit:4", ["junit", "junit"]),
        ("npm install", []),
        ("npm uninstall ky", []),
        ("npm run add ky", []),
        ("yarn workspace api", []),
    ],
)
def test_install_subcommand_lists_its_packages(command, expected_packages):
    assert parse_command(command).packages == expected_packages


@pytest.mark.parametrize(
    ("command", "expected_packages", "expected_words"),
    [
        ("npx -y prisma init", [], ["prisma", "init"]),
        ("npx prisma@6 init", ["prisma"], ["prisma", "init"]),
        ("npx @nestjs/cli new", ["nestjs", "@nestjs/cli"], ["@nestjs/cli", "new"]),
        ("npx -p typescript tsc -p src", ["typescript"], ["tsc", "-p", "src"]),
        ("npx create-next-app@latest", ["create-next-app", "next"], ["create-next-app"]),
        ("npm create vite", ["vite"], ["vite"]),
        ("uv run -p 3.15 --with redis --with=rich a.py", ["redis", "rich"], ["a.py"]),
        ("uv run --with redis", ["redis"], []),
        ("bundle exec rspec", [], ["rspec"]),
        ("npx", [], []),
    ],
)
def test_run_subcommand_returns_the_wrapped_command(command, expected_packages, expected_words):
    result = parse_command(command)
    assert (result.packages, result.wrapped_words) == (expected_packages, expected_words)
