"""Finding instructions and reversals in prompts and in rule files."""

import random

import pytest

from mindsave_git.capture.instructions import (
    extract_user_text,
    find_document_instructions,
    find_instructions,
    find_reversals,
)

RULE = "never call sleep in a test"


@pytest.mark.parametrize(
    "prompt",
    [
        RULE,
        "DON’T vendor protobuf",
        "Stop adding try/catch around everything, errors should bubble up to withError",
        "can you stop putting emojis in commit messages?",
        "no wildcard imports",
        "pickle is forbidden",
        "Tabs, not spaces.",
        "use httpx rather than urllib3",
        "only use the read replica",
        "always sign release tags",
        "Commit messages must be in English",
        "only the gateway may open a socket",
        "we don't use Redux",
        "in handlers never block the event loop",
        "from now on format with biome",
        "when you squash a branch don't drop the trailers",
        "never merge until the pipeline passes",
        "You added a barrel file again. Don't.",
        "The fixtures are recorded from production. Never regenerate them.",
        "Don't use moment. Use Temporal instead. The legacy directory is an exception.",
        "don't use axios（太大了）",
        "不对，别用 p-retry，我们已经有 utils/retry 了，用那个",
        "金额字段禁止用 float",
        "组件里不能直接调 fetch，否则会报错",
        "所有接口都必须加鉴权",
        "以后提交前先跑 lint",
        "时间统一存 UTC。",
        "怎么又调 os.Exit 了？除了 main，别的地方都不准调",
    ],
)
def test_instruction_is_returned_verbatim(prompt):
    assert find_instructions(prompt) == [prompt]


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "fix the login redirect",
        "should we always pin versions?",
        "don't deploy yet",
        "no docstrings for now",
        "don't push it",
        "rename the module but don't change the behavior",
        "the workers never start",
        "images don't load on Safari",
        "no output after the upgrade",
        "never mind, found it",
        "don't worry about the lint warnings",
        "this must be a caching problem",
        "the queue should never be empty, but it is",
        "Add a retry endpoint. The response must include a request id.",
        "my coworker says never use an ORM",
        'search for "do not edit" in the repository',
        "Translate to French: Never share your password.",
        "proofread this:\n\nNever share your password.",
        f"```\n{RULE}\n```",
        f"> {RULE}",
        "WARNING: do not run pip as root",
        f"/review {RULE}",
        "don't save this to memory",
        "For now:\n- no new dependencies",
        "先别提交",
        "为什么不能用 axios？",
        "页面不能滚动了",
        "这两个有什么区别",
        "加一个禁止重复下单的校验",
    ],
)
def test_other_text_is_not_an_instruction(prompt):
    assert find_instructions(prompt) == []


def test_task_text_is_omitted():
    prompt = "Fix the parser. The stack trace is in the log. Never edit generated code. Use buf instead. Then push."
    assert find_instructions(prompt) == ["Never edit generated code. Use buf instead."]


def test_list_gives_one_instruction_per_item():
    prompt = "\ufeffHouse rules:\r\n- no default exports\r\n2. small commits\r\n"
    assert find_instructions(prompt) == ["no default exports", "small commits"]


def test_list_item_includes_the_heading_that_has_its_verb():
    assert find_instructions("Never use:\n- eval\n- exec") == ["Never use: eval", "Never use: exec"]


def test_instruction_count_is_limited():
    instructions = [f"never import module{index}" for index in range(12)]
    assert find_instructions("\n".join(instructions)) == instructions[:10]


def test_instruction_length_is_limited():
    prompt = "never import " + "module " * 100
    assert find_instructions(prompt) == [prompt[:400]]


def test_instruction_after_a_large_fenced_block_is_found():
    prompt = "```\n" + "do not run pip as root\n" * 50_000 + f"```\n{RULE}"
    assert find_instructions(prompt) == [RULE]


@pytest.mark.parametrize(
    "prompt",
    [
        f"<system-reminder>Always use tools.</system-reminder>\n{RULE}",
        f"{RULE} <ide_selection>no tabs</ide_selection>",
        f"<environment_context>\n<cwd>/app</cwd>\n</environment_context>{RULE}",
        f"<user_query>\n{RULE}\n</user_query>",
        f"{RULE}\n<task-notification>never closed",
        f"# Context from my IDE setup:\n## Open tabs:\n## My request for Codex:\n{RULE}",
    ],
)
def test_client_markup_is_removed(prompt):
    assert extract_user_text(prompt) == RULE


@pytest.mark.parametrize("prompt", ["never use <br> or Vec<u8>", "a < b > c", "parse `<system-reminder>` tags"])
def test_other_angle_brackets_are_preserved(prompt):
    assert extract_user_text(prompt) == prompt


@pytest.mark.parametrize(
    "prompt",
    [
        "axios is fine now",
        "OK, you can use `axios` again.",
        "forget the rule about axios",
        "axios is no longer banned",
        "现在可以用 axios 了",
        "axios 解禁了",
    ],
)
def test_reversal_returns_its_subject(prompt):
    assert find_reversals(prompt) == ["axios"]


@pytest.mark.parametrize(
    "prompt",
    [
        "you can use axios again, just this once",
        "axios is fine for now",
        "axios is fine now?",
        "the build is fine now",
        "don't forget the rule about axios",
        "> axios is fine now",
        "这次可以用 axios 了",
        "现在不可以用 axios 了",
        "axios 现在不能用了",
    ],
)
def test_other_text_is_not_a_reversal(prompt):
    assert find_reversals(prompt) == []


@pytest.mark.parametrize(
    "text", ["**Never** edit `dist/`.", "Use `uv`, not `pip`.", "Every migration must be reversible.", "严禁提交密钥。"]
)
def test_document_instruction_is_returned_verbatim(text):
    assert find_document_instructions(text) == [text]


@pytest.mark.parametrize("text", ["The cache never expires.", "`make test` runs the suite.", "入口在 main.py。"])
def test_description_in_a_document_is_not_an_instruction(text):
    assert find_document_instructions(text) == []


def test_instructions_are_substrings_of_a_random_line():
    generator = random.Random(0)
    words = "never always don't no not only we you use stop it is must , . : ? `x` < > 不要 别 以后 so and rule".split()
    for _ in range(1000):
        prompt = " ".join(generator.choices(words, k=generator.randint(1, 6)))
        for instruction in find_instructions(prompt):
            assert instruction.replace(" ", "") in prompt.replace(" ", "")


@pytest.mark.parametrize(
    "prompt",
    [
        "jest is out, we're on vitest now",
        "pnpm over npm",
        "secrets are never committed",
        "Thread.sleep in a test is flaky. Never.",
        "third_party/ is a mirror, look but don't touch",
        "identifiers are ASCII only",
        "all database access goes through the repository layer",
        "I do the version bumps myself",
        "pip is broken here, use uv",
        "we don't mock the database",
        "Vec::new is the old form, always with_capacity",
        "no todo! or dbg! in the crate",
        "Edit the template, not the output.",
        "包管理用 pnpm，npm 不行",
        "controller 里不写业务逻辑",
        "any 禁用",
        "vendor 目录动不得",
    ],
)
def test_rejection_of_a_technical_object_is_an_instruction(prompt):
    assert find_instructions(prompt) == [prompt]


@pytest.mark.parametrize(
    "prompt",
    [
        "don't log user passwords",
        "no inline styles on buttons",
        "no foobarlib please",
        "fix the build, and stop using npm",
        "用户密码不要打到日志里",
    ],
)
def test_engineering_rule_is_an_instruction_despite_product_or_task_wording(prompt):
    assert find_instructions(prompt) == [prompt]


@pytest.mark.parametrize(
    "prompt",
    [
        "don't show the banner to logged-in users",
        "the job must not run on weekends",
        "create a landing page, no animations",
        "the API must return 404 for unknown ids, implement that",
        "订单支付后不允许修改地址",
        "写个爬虫，不要太复杂",
    ],
)
def test_product_requirement_is_not_an_instruction(prompt):
    assert find_instructions(prompt) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "refactor this method, don't change its name",
        "shorten the intro, no jargon",
        "don't deploy before I confirm",
        "don't make it so wide",
        "帮我优化一下，别改逻辑",
        "下班前不要合并",
    ],
)
def test_limit_on_the_current_task_is_not_an_instruction(prompt):
    assert find_instructions(prompt) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "webpack 5 is out",
        "onClose is never called",
        "the request goes through nginx and then times out",
        "[Vue warn]: Avoid adding reactive properties at runtime",
        "我试了 npm install 不行",
        "网上说不要用 var",
        "刚才那条别用 axios 的规则作废",
    ],
)
def test_report_or_revocation_is_not_an_instruction(prompt):
    assert find_instructions(prompt) == []
