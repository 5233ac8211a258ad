"""The dependencies that each manifest format declares."""

import pytest

from mindsave_git.analysis.edits import list_declared_packages
from mindsave_git.analysis.manifests import PATHSPECS, find_dependencies, is_manifest

GSON_NAMES = ["gson", "code", "google.code", "code.gson"]


@pytest.mark.parametrize(
    ("path", "text", "expected_packages"),
    [
        ("package.json", '{"name": "a", "dependencies": {"ky": "1"}, "devDependencies": {"zod": "*"}}', ["ky", "zod"]),
        ("package.json", '{"dependencies": {"http": "npm:ky@1"}}', ["http", "ky"]),
        ("package.json", '  "ky": "^1.0.0",\n  "main": "index.js"', ["ky"]),
        ("composer.json", '{"require-dev": {"laravel/pint": "^1"}}', ["laravel/pint", "laravel", "pint"]),
        ("requirements.txt", "-r base.txt\n# pandas\nredis>=5\nrich[jupyter]", ["redis", "rich"]),
        ("pyproject.toml", '[project]\nkeywords = ["a"]\ndependencies = ["redis[a]>=5", \'rich\']', ["redis", "rich"]),
        ("pyproject.toml", '[dependency-groups]\ndev = ["pytest"]\n[tool.a]\nb = ["c"]', ["pytest"]),
        ("pyproject.toml", '[project.optional-dependencies]\ntest = [\n  "pytest",\n]', ["pytest"]),
        ("pyproject.toml", '[tool.poetry.group.dev.dependencies]\npytest = "^9"', ["pytest"]),
        ("Pipfile", '[dev-packages]\npytest = "*"\n[requires]\npython_version = "3"', ["pytest"]),
        ("setup.py", "setup(name='a', install_requires=['redis'])", ["redis"]),
        ("setup.cfg", "install_requires =\n  redis\n  rich\nname = a", ["redis", "rich"]),
        ("environment.yml", "channels:\n  - main\ndependencies:\n  - redis=5", ["redis"]),
        ("Cargo.toml", "[features]\na = []\n[dev-dependencies]\ntokio.workspace = true", ["tokio"]),
        ("Cargo.toml", '[dependencies]\nruntime = { package = "tokio" }', ["runtime", "tokio"]),
        ("Cargo.toml", '[dependencies.tokio]\nversion = "1"', ["tokio"]),
        ("go.mod", "require (\n\tgorm.io/gorm v1.0\n\ta.io/b v1.0 // indirect\n)", ["gorm.io/gorm", "gorm"]),
        ("pom.xml", "<dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId>", GSON_NAMES),
        ("pom.xml", "<plugin><artifactId>a</artifactId><exclusions><artifactId>b</artifactId>", ["a"]),
        ("build.gradle.kts", 'testImplementation("com.google.code.gson:gson:2")', GSON_NAMES),
        ("build.gradle", "api name: 'gson'\nexclude module: 'junit:junit'", ["gson"]),
        ("libs.versions.toml", 'junit = { module = "junit:junit" }', ["junit"]),
        ("Gemfile", "gem 'devise'\n# gem 'puma'", ["devise"]),
        ("app.gemspec", 'spec.add_development_dependency "rspec"', ["rspec"]),
        ("docker-compose.dev.yml", "services:\n  db:\n    image: bitnami/mongodb:7", ["mongodb"]),
        ("app.csproj", '<PackageReference Include="Newtonsoft.Json" />', ["Newtonsoft.Json"]),
    ],
)
def test_manifest_declares_packages(path, text, expected_packages):
    assert list_declared_packages(path, text) == expected_packages


def test_declared_packages_include_the_programs_of_npm_scripts():
    assert list_declared_packages("package.json", '{"scripts": {"a": "eslint .", "b": "eslint src"}}') == ["eslint"]


def test_dependency_offset_is_the_start_of_its_name():
    assert list(find_dependencies("requirements.txt", "redis\n  rich")) == [("redis", 0), ("rich", 8)]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("web/Package.json", True),
        ("dev-requirements-3.in", True),
        ("requirements/dev.txt", True),
        ("old-package.json", False),
        ("requirements.md", False),
        ("notes.txt", False),
    ],
)
def test_manifest_is_recognized_by_file_name(path, expected):
    assert is_manifest(path) is expected


def test_pathspecs_match_any_directory_and_letter_case():
    assert PATHSPECS[:3] == [":(icase)*package.json", ":(icase)*composer.json", ":(icase)*requirements*.txt"]
