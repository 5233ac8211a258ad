"""The `package` check."""

import pytest

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.analysis.model import FileEdit
from mindsave_git.errors import BadInput
from mindsave_git.matchers.action_keys import list_action_keys
from mindsave_git.matchers.checks.package import find_matches, list_keys, validate_check
from mindsave_git.matchers.model import CheckedAction
from mindsave_git.matchers.package import index_package_references

ANY_NEW_PACKAGE = {"package": "*", "unless": ["pandas", "@acme/*"]}


def is_denied(check, analysis, root=""):
    if isinstance(check, str):
        check = {"package": check}
    matches = list(find_matches([check], CheckedAction(analysis, print, root, lambda *arguments: "package.json\0")))
    if matches:
        package_keys = set(index_package_references(analysis.package_references))
        assert list_keys(check) & list_action_keys(analysis, package_keys)
    return bool(matches)


def build_manifest(dependencies):
    return f'{{\n"dependencies": {{\n{dependencies}\n}}\n}}'


@pytest.mark.parametrize(
    ("check", "command", "expected"),
    [
        ("the Redux library", "npm i react-redux", True),
        ("Moment.js", "yarn add moment@2", True),
        ("moment", "npm uninstall moment", False),
        ("@mui/*", "pnpm add @mui/material", True),
        ({"package": "@mui/*", "unless": ["@mui/base"]}, "pnpm add @mui/base", False),
        ("lodash/fp", "npm i lodash", False),
        ("git", "git status", False),
        ("vue@>=3", "npm i vue@^3.4.0", True),
        ("vue@>=3", "npm i vue@latest", True),
        ("vue@>=3", "npm i vue", True),
        ("vue@>=3", "npm i vue@2.7 vue-router@3 @vue/cli@5", False),
        ("pydantic<2", "pip install 'pydantic[email]>=1.8,<2'", True),
        ("pydantic<2", "uv add pydantic==1.10.2", True),
        ("pydantic<2", "pip install pydantic", False),
        ("react@19", "npm i react@19.1.0-rc.1", True),
        ("react@19", "npm i react@18", False),
        ("rails>=8", "gem install rails -v 7.1", False),
        (ANY_NEW_PACKAGE, "python -m pip install pandas requests", True),
        (ANY_NEW_PACKAGE, "go get github.com/pkg/errors", True),
        (ANY_NEW_PACKAGE, "npm i -D @types/node", True),
        (ANY_NEW_PACKAGE, "npm i @acme/ui; pip install -U pip pandas==2", False),
        (ANY_NEW_PACKAGE, "pip install -r requirements.txt -e . dist/a.whl; npm install; go get ./...", False),
        (ANY_NEW_PACKAGE, "npx prettier@3 .; go run main.go; brew install jq; npm pkg set type=module", False),
    ],
)
def test_command_verdict(check, command, expected):
    assert is_denied(check, analyze_command(command, "", lambda path: "")) is expected


@pytest.mark.parametrize(
    ("check", "path", "old_text", "new_text", "expected"),
    [
        ("lodash/fp", "a.ts", "import a from 'lodash'", "import a from 'lodash/fp/map'", True),
        ("lodash/fp", "a.ts", "", "import a from 'lodash'", False),
        ({"package": "lodash", "unless": ["lodash/fp"]}, "a.ts", "", "import a from 'lodash/fp'", False),
        ("@/lib/admin", "a.ts", "", "import { a } from '@/lib/admin'", True),
        ("@/lib/admin", "a.ts", "import { a } from '@/lib/admin'", "import { b } from '@/lib/admin'", False),
        ("unittest.mock", "a.py", "", "from unittest import TestCase, mock", True),
        ("vue@>=3", "a.ts", "", "import a from 'vue'", False),
        ("vue@>=3", "package.json", build_manifest('"vue": "^2.7.0"'), build_manifest('"vue": "^3.4.0"'), True),
        ("vue@>=3", "package.json", build_manifest('"vue": "^2.6.0"'), build_manifest('"vue": "~2.7.16"'), False),
        ("vue@>=3", "package.json", build_manifest('"vue": "3.1"'), build_manifest('"vue": "3.1",\n"a": "1"'), False),
        ("pydantic<2", "requirements.txt", "pydantic>=2\n", "pydantic~=1.10\n", True),
        ("pydantic>=2", "pyproject.toml", "", 'dependencies = ["pydantic", "a"]', True),
        ("pydantic>=2", "pyproject.toml", "", 'dependencies = ["pydantic>=1,<2", "a>=3"]', False),
        ("rand@0.9", "Cargo.toml", "", '[dependencies]\nrand = { version = "0.9.1" }', True),
        ("rails>=8", "Gemfile", "", 'gem "rails", "~> 7.1"', False),
        (ANY_NEW_PACKAGE, "package.json", build_manifest(""), build_manifest('"a": "1"'), True),
        (ANY_NEW_PACKAGE, "package.json", build_manifest('"a": "1"'), build_manifest('"a": "2"'), False),
        (ANY_NEW_PACKAGE, "package.json", build_manifest(""), build_manifest('"a": "workspace:*"'), False),
        (ANY_NEW_PACKAGE, "go.mod", "module a\n", "module a\nrequire github.com/b/c v1.0.0\n", True),
        (ANY_NEW_PACKAGE, "a.py", "", "import requests", False),
    ],
)
def test_edit_verdict(check, path, old_text, new_text, expected):
    assert is_denied(check, analyze_edits([FileEdit(path, old_text, new_text)])) is expected


@pytest.mark.parametrize("check", ["*", "vue@>=3"])
def test_reinstalling_a_declared_dependency_does_not_match(check, tmp_path):
    (tmp_path / "package.json").write_text(build_manifest('"vue": "^2.7.0"'))
    assert not is_denied(check, analyze_command("npm install vue", "", lambda path: ""), str(tmp_path))


@pytest.mark.parametrize("package", ["", "依赖", "vue@old", "git", "l*"])
def test_overbroad_or_unmatchable_check_is_refused(package):
    with pytest.raises(BadInput, match="the package check"):
        validate_check({"package": package})
