"""The analysis of shell commands: wrappers, variables, directories, searchable text and written files."""

import pytest

from mindsave_git.analysis.analyze import analyze_command
from mindsave_git.analysis.shell import ShellSyntaxError


def run_analysis(command, files=None):
    return analyze_command(command, "", lambda path: (files or {}).get(path, ""))


def list_packages(command, verb):
    return [reference.package for reference in run_analysis(command).package_references if reference.verb == verb]


def list_file_references(command, files=None):
    references = run_analysis(command, files).package_references
    file_references = [reference for reference in references if reference.location.line]
    return [(reference.package, reference.location.path, reference.location.line) for reference in file_references]


@pytest.mark.parametrize(
    ("command", "expected_programs"),
    [
        ("sudo -u ci env CI=1 black .", ["sudo", "black"]),
        ("timeout -s KILL 60 black", ["black"]),
        ("nice -n 5 nohup black", ["nice", "nohup", "black"]),
        ("command black", ["black"]),
        ("nvm exec 26 eslint", ["nvm", "eslint"]),
        ("docker exec -u root web black", ["docker", "black"]),
        ("docker compose run -e A=1 web black", ["docker", "black"]),
        ("docker run --name db registry/mongo:7 mongod", ["docker", "mongo", "mongod"]),
        ("docker run", ["docker"]),
        ("docker logs mongo", ["docker"]),
        ("A=1 B=2 black", ["black"]),
        ("export black", []),
    ],
)
def test_wrappers_are_unwrapped(command, expected_programs):
    assert list_packages(command, "runs") == expected_programs


@pytest.mark.parametrize(
    "template",
    [
        "setsid -f {}",
        "mise exec python@3.15 node@26 -- {}",
        "mise x -c '{}'",
        "direnv exec . {}",
        "nix develop .#ci -c {}",
        "nix shell nixpkgs#python3 --command {}",
        "nix-shell -p python3 --run '{}'",
        "devbox run -- {}",
        "pyenv exec {}",
        "rustup run nightly {}",
        "volta run --node 26 {}",
        "dotenv -e .env.test -- {}",
        "dotenv run {}",
        "op run --env-file .env -- {}",
        "doppler run --command='{}'",
        "aws-vault exec production -- {}",
        "flock -w 5 /var/lock/install {}",
        "flock /var/lock/install {} -c constraints.txt",
        "flock /var/lock/install -c '{}'",
        "su - deploy -c '{}'",
        "runuser -u deploy -- {} -c constraints.txt",
        "ionice -c 3 taskset 0x1 {}",
        "proxychains4 -q {}",
        "podman exec -u root app {}",
        "docker-compose run --rm app {}",
        "kubectl exec -n staging app -- {}",
        "find . -name setup.py -execdir {} +",
        "direnv exec . mise exec -- sudo {}",
    ],
)
def test_installation_behind_a_wrapper_is_found(template):
    assert list_packages(template.format("pip install redis"), "installs") == ["redis"]


@pytest.mark.parametrize("command", ["mise exec redis", "nix shell redis", "find redis -name redis", "su redis"])
def test_operand_of_a_wrapper_without_a_command_is_not_run(command):
    assert list_packages(command, "runs") == [command.split()[0]]


def test_unwrapping_stops_after_twenty_wrappers():
    assert list_packages("sudo " * 20 + "black", "runs") == ["sudo"] * 20


@pytest.mark.parametrize(
    ("command", "expected_programs"),
    [
        (".venv/bin/black", ["black"]),
        ("node_modules/.bin/ESLint.cmd", ["eslint"]),
        ("/usr/bin/python3.15", ["python"]),
        ("pip3.exe", ["pip"]),
        ("./gradlew build", ["gradlew"]),
        ("./bootstrap", []),
        ("scripts/bootstrap", []),
        ("echo text", []),
    ],
)
def test_only_installed_programs_are_references(command, expected_programs):
    assert list_packages(command, "runs") == expected_programs


@pytest.mark.parametrize(
    "command",
    ["black --version", "black -h", "go version", "command -v black", "npm i --dry-run ky", "git -C a mindsave check"],
)
def test_informational_command_has_no_references(command):
    assert run_analysis(command).package_references == []


@pytest.mark.parametrize(
    "command",
    [
        "bash -c 'npm i ky'",
        "bash -lc 'npm i ky'",
        "pwsh -Command 'npm i ky'",
        "eval npm i ky",
        "bash <<EOF\nnpm i ky\nEOF",
        "echo 'npm i ky' | sh",
        "echo ky | xargs -n 1 npm i",
        "name=ky; npm i $name",
        'export name=ky; npm i "${name}"',
        "name=ky; echo $name | xargs npm i",
        "name=ky; bash -c 'npm i $name'",
    ],
)
def test_indirect_install_is_found(command):
    assert list_packages(command, "installs") == ["ky"]


@pytest.mark.parametrize("command", ["bash setup.sh <<< 'npm i ky'", "npm i $name", "name=ky ls; npm i $name"])
def test_unknown_script_or_variable_installs_nothing(command):
    assert list_packages(command, "installs") == []


def test_loop_variable_expands_to_all_values():
    assert list_packages("for name in zod ky; do npm i $name; done", "installs") == ["zod", "ky"]


def test_variable_expands_to_at_most_thirty_words():
    value = "ky " * 40
    assert list_packages(f"names='{value}'; npm i $names", "installs") == ["ky"] * 30


@pytest.mark.parametrize("command", ["eval " * 21 + "ls", "bash -c 'echo \"'"])
def test_invalid_nested_script_raises_syntax_error(command):
    with pytest.raises(ShellSyntaxError):
        run_analysis(command)


@pytest.mark.parametrize(
    ("command", "expected_path"),
    [
        ("make", "app/"),
        ("cd web && make", "app/web/"),
        ("cd ..; make", "./"),
        ("cd /srv; make", "/srv/"),
        ("cd; make", "app/"),
        ("pushd a; pushd b; popd; make", "app/a/"),
        ("popd; make", "app/"),
        ("(cd web); make", "app/"),
        ("bash -c 'cd web'; make", "app/"),
        ("make -C web", "app/web/"),
        ("npm --prefix=web test", "app/web/"),
    ],
)
def test_location_is_the_working_directory(command, expected_path):
    analysis = analyze_command(command, "app", lambda path: "")
    assert analysis.package_references[-1].location.path == expected_path


def test_excerpt_is_the_whole_simple_command():
    location = run_analysis("ls; sudo npm i 'ky'").package_references[-1].location
    assert (location.line, location.excerpt) == (0, "sudo npm i ky")


@pytest.mark.parametrize(
    ("command", "expected_texts"),
    [
        ("git -C web push  --force origin", ["git push --force origin"]),
        ("git commit --no-verify -m 'use redis'", ["git commit --no-verify -m"]),
        ("git add redis", ["git add"]),
        ("git", ["git"]),
        ("grep -r redis .", ["grep"]),
        ("rm -rf redis", ["rm -rf"]),
        ("uv pip uninstall -q redis", ["uv -q"]),
        ("uv add redis", ["uv add redis"]),
        ("python -c pass", ["python -c", "pass"]),
        ("python run.py <<< text", ["python run.py"]),
        ("psql app <<EOF\nDROP\n TABLE a\nEOF", ["psql app DROP TABLE a"]),
        ("A=1 sudo -E make all", ["A=1", "sudo -E", "make all"]),
    ],
)
def test_searchable_text_omits_operands_that_are_not_executed(command, expected_texts):
    assert [span.text for span in run_analysis(command).text_spans] == expected_texts


def test_python_module_is_an_import():
    references = run_analysis("python -u -m pip.cli install").package_references
    assert [(reference.verb, reference.package) for reference in references] == [("runs", "python"), ("imports", "pip")]


def test_module_option_after_the_script_is_ignored():
    assert list_packages("python run.py -m pandas", "imports") == []


@pytest.mark.parametrize(
    ("command", "expected_references"),
    [
        ("python -c 'import redis'", [("redis", "(inline).py", 1)]),
        ("python - <<EOF\nx = 1\nimport redis\nEOF", [("redis", "(inline).py", 2)]),
        ("node --eval=\"require('ky')\"", [("ky", "(inline).js", 1)]),
        ("ruby -e \"require 'devise'\"", [("devise", "(inline).rb", 1)]),
        ("cd src; echo -n import redis > a.py", [("redis", "src/a.py", 1)]),
        (
            "printf '%s\\n' ky redis > requirements.txt",
            [("ky", "requirements.txt", 1), ("redis", "requirements.txt", 2)],
        ),
        ("cat > a.py <<EOF\nimport redis\nEOF", [("redis", "a.py", 1)]),
        ("echo 'import redis' | tee a.py", [("redis", "a.py", 1)]),
        ("sed -i 's/import os/import redis/' a.py", [("redis", "a.py", 1)]),
        (
            "cd src; git apply <<EOF\n--- a/a.py\n+++ b/a.py\n@@ -0 +1 @@\n+import redis\nEOF",
            [("redis", "src/a.py", 1)],
        ),
        ("apply_patch '*** Add File: a.py\n+import redis'", [("redis", "a.py", 1)]),
        ("sed 's/import os/import redis/' a.py", []),
        ("./generate 'import redis' > a.py", []),
        ("echo 'import redis' > /dev/a.py", []),
    ],
)
def test_inline_code_and_written_files_are_analyzed(command, expected_references):
    assert list_file_references(command) == expected_references


@pytest.mark.parametrize("command", ["echo import redis >> a.py", "echo import redis | tee -a a.py"])
def test_append_follows_the_existing_lines(command):
    assert list_file_references(command, files={"a.py": "import os"}) == [("redis", "a.py", 2)]


def test_overwritten_file_is_stored_in_old_texts():
    analysis = run_analysis("echo a > a.py; echo b > a.py", files={"a.py": "import os"})
    assert analysis.old_texts == {"a.py": "import os"}
