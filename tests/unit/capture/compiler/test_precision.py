"""The last stage of the compiler: locations, allowed actions and qualified subjects."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.precision.refine import refine_checks
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.util.globs import is_path_selected


@pytest.mark.parametrize(
    ("instruction", "checked_path", "exempt_path"),
    [
        ("the billing worker must never import axios", "workers/billing/job.ts", "workers/mail/job.ts"),
        ("query-core has to stay framework free, no react imports", "packages/query-core/a.ts", "packages/ui/a.ts"),
        ("don't use lodash in admin-ui", "apps/admin-ui/a.ts", "apps/api/a.ts"),
        ("ui-kit is public, so never import lodash in it", "packages/ui-kit/a.ts", "apps/web/a.ts"),
        ("keep lodash out of the embed widget", "embed/a.ts", "admin/a.ts"),
        ("stores must not import vue-router", "src/stores/user.ts", "src/main.ts"),
        ("no fmt.Println under engine/internal", "engine/internal/a.go", "engine/cmd/main.go"),
        ("订单模块里不要用 BeanUtils.copyProperties", "order/Mapper.java", "user/Mapper.java"),
        ("don't import axios, use the client from @/lib/http", "src/page.ts", "src/lib/http.ts"),
        ("no localStorage, that's what useStorage is for", "src/page.ts", "src/useStorage.ts"),
        ("don't use os.getenv anywhere but settings.py", "app/views.py", "app/settings.py"),
        ("don't touch the yaml files in deploy/", "deploy/app.yaml", "deploy/README.md"),
        ("config/ 下的 toml 不要改", "config/app.toml", "config/load.py"),
    ],
)
def test_location_limits_the_paths_of_a_check(instruction, checked_path, exempt_path):
    globs = compile_instruction(instruction, ProjectFacts())[0]["paths"]
    assert [path for path in (checked_path, exempt_path) if is_path_selected(path, globs)] == [checked_path]


@pytest.mark.parametrize(
    "instruction",
    [
        "no lodash in this app",
        "the plugin must not import lodash",
        "no lodash in package.json",
        "no lodash in the service",
    ],
)
def test_name_of_the_whole_project_is_not_a_scope(instruction):
    assert refine_checks([{"package": "lodash"}], instruction) == [{"package": "lodash"}]


@pytest.mark.parametrize(
    ("instruction", "check", "expected_check"),
    [
        (
            "don't touch docs/, docs/api.md is fair game",
            {"path": "docs/"},
            {"path": "docs/", "unless": ["docs/api.md"]},
        ),
        (
            "add nothing under src/ besides git, time and fetch",
            {"path": "src/"},
            {"path": "src/", "unless": ["src/git/", "src/time/", "src/fetch/"]},
        ),
        (
            "no git stash, though `git stash list` is ok",
            {"command": "git stash"},
            {"command": "git stash", "unless": ["git stash list"]},
        ),
        ("prettier is pinned at 2.8.8", {"package": "prettier@>=2.8.8"}, {"package": "prettier@>2.8.8"}),
        (
            "no console.log, console.debug is fine",
            {"builtin": "javascript-console-log"},
            {"code": "console.log($$$ARGS)", "language": ["javascript", "typescript"]},
        ),
    ],
)
def test_allowed_action_is_exempt(instruction, check, expected_check):
    assert refine_checks([check], instruction) == [expected_check]


@pytest.mark.parametrize(
    ("instruction", "check", "expected_checks"),
    [
        ("don't use sed to edit files", {"command": "sed"}, [{"command": "sed -i"}]),
        ("don't use cat to write files", {"command": "cat"}, []),
        ("don't use grep to search, use rg", {"command": "grep"}, [{"command": "grep"}]),
        ("don't git push to the release branch", {"command": "git push"}, [{"command": "git push release"}]),
        ("never use rm -rf on data/", {"command": "rm -rf"}, [{"path": "data/", "actions": ["delete"]}]),
        ("don't add heavy dependencies", {"package": "*"}, []),
        ("不要在 src/ 下新建目录", {"path": "src/", "actions": ["create"]}, []),
        ("never use :has()", {"text": "has("}, [{"text": ":has("}]),
        ("never rename getUser", {"text": "getUser"}, []),
        (
            "never require('fs')",
            {"builtin": "javascript-require"},
            [{"code": "require('fs')", "language": ["javascript", "typescript"]}],
        ),
    ],
)
def test_qualifier_narrows_or_drops_a_broad_check(instruction, check, expected_checks):
    assert refine_checks([check], instruction) == expected_checks
