"""Detection of credentials in text. The cases in `fixtures/redaction` are model-labelled."""

import random
import subprocess
import sys

import pytest

from mindsave_git.util import redact
from mindsave_git.util.credentials.commands import ARGUMENT_RULES
from mindsave_git.util.redact import redact_and_truncate, redact_credentials, redact_text
from support.redaction_cases import build_case, generate_value, read_templates

CASE_KINDS = ["unlabeled", "labeled", "harmless"]
TOKEN_CONTEXTS = ["{}", "deploy with {} today", "it failed with `{}`.", "用{}调用接口", '["{}"]']
LARGE_TEXT_LENGTH = 1_000_000
FUZZ_CASE_COUNT = 300
MAX_FRAGMENT_COUNT = 5
IMPORT_SCRIPT = """
import re, sys
from mindsave_git.util.redact import redact_text
re.purge()
for text in sys.argv[1:]:
    redact_text(text)
print([name for name in sys.modules if "credentials" in name], list(re._cache))
"""


def build_cases(kind):
    """Return the cases of `kind`. Each has its own seed, so that a new case does not change the others."""
    cases = []
    for template in read_templates(f"*/{kind}.txt"):
        cases.append(build_case(random.Random(template), template))
    return cases


def generate_github_token():
    return "ghp_" + generate_value(random.Random(0), "alnum", 36)


def generate_spliced_text(generator, cases):
    """Join random parts of `cases`, which puts labels, quotes and values in unusual contexts."""
    fragments = []
    for case in generator.choices(cases, k=generator.randint(1, MAX_FRAGMENT_COUNT)):
        start = generator.choice([0, generator.randrange(len(case.text))])
        fragments.append(case.text[start:])
        fragments.append(generator.choice(["", " ", "\n", ", ", '"']))
    return "".join(fragments)


@pytest.mark.parametrize("kind", CASE_KINDS)
def test_only_the_annotated_secrets_are_replaced(kind):
    cases = build_cases(kind)

    redacted_texts = [redact_text(case.text) for case in cases]

    assert redacted_texts == [case.expected_text for case in cases]


@pytest.mark.parametrize("context", TOKEN_CONTEXTS)
def test_provider_token_is_redacted_in_any_context(context):
    cases = build_cases("unlabeled")

    redacted_texts = [redact_text(context.format(case.text)) for case in cases]

    assert redacted_texts == [context.format(case.expected_text) for case in cases]


def test_document_with_crlf_is_redacted_like_its_paragraphs():
    cases = build_cases("labeled") + build_cases("harmless") + build_cases("unlabeled")
    document = "\n\nNext case.\n\n".join(case.text for case in cases)
    expected_document = "\n\nNext case.\n\n".join(case.expected_text for case in cases)

    redacted_document = redact_text(document.replace("\n", "\r\n"))

    assert redacted_document.split("\r\n") == expected_document.split("\n")


def test_redaction_is_idempotent():
    generator = random.Random(0)
    cases = build_cases("labeled") + build_cases("harmless") + build_cases("unlabeled")

    for _ in range(FUZZ_CASE_COUNT):
        redacted_text = redact_text(generate_spliced_text(generator, cases))

        assert redact_credentials(redacted_text) == (redacted_text, [])


def test_line_count_is_preserved_outside_private_keys():
    generator = random.Random(1)
    cases = [case for case in build_cases("labeled") + build_cases("harmless") if "PRIVATE KEY" not in case.text]

    for _ in range(FUZZ_CASE_COUNT):
        text = generate_spliced_text(generator, cases)

        assert redact_text(text).count("\n") == text.count("\n")


def test_credential_that_two_detectors_find_is_reported_once():
    text = f"token={generate_github_token()} and password=hunter2"

    result = redact_credentials(text)

    assert result == ("token=[REDACTED] and password=[REDACTED]", ["GitHub token", "password or token"])


@pytest.mark.parametrize("template", ["token=⟦«alnum:9000»⟧ next", 'token = "⟦«base64:9000»⟧" next'])
def test_long_value_is_redacted_to_its_end(template):
    case = build_case(random.Random(0), template)

    assert redact_text(case.text) == case.expected_text


def test_token_at_the_length_limit_is_redacted_before_truncation():
    assert redact_and_truncate(f"push with {generate_github_token()} now", 22) == "push with [REDACTED]…"


def test_hidden_character_inside_a_token_does_not_prevent_redaction():
    token = generate_github_token()

    assert redact_and_truncate(f"{token[:10]}\x1b[0m{token[10:]}") == "[REDACTED]"


def test_every_argument_rule_has_a_selecting_word():
    selecting_words = {*redact.OPTION_RULE_WORDS, *redact.CALL_RULE_WORDS, *redact.POSITIONAL_RULE_MARKERS}

    rule_words = " ".join(words for words, _ in ARGUMENT_RULES).split()

    assert set(rule_words) == selecting_words


def test_ordinary_text_imports_no_detector_and_compiles_no_pattern():
    texts = [
        'git commit -m "fix the password reset and the token refresh"',
        "pytest tests/test_auth.py::test_login -x",
        "src/components/v2/useAuthToken.tsx",
        "git show 3f786850e387550fdab836ed7e6dc881de23001b",
        "resume 0b6f3c1e-52d4-4c0a-9a57-7d1e2f8a4b90",
        "curl -s https://example.com/api",
        "刷新令牌过期后重新登录",
    ]

    output = subprocess.check_output([sys.executable, "-c", IMPORT_SCRIPT, *texts], text=True)

    assert output == "[] []\n"


# A pattern that rescans the remaining text from each fragment would not terminate in any practical time.
@pytest.mark.parametrize("fragment", ["a0_", "sk-", "://a:", " "])
def test_large_repetitive_text_is_scanned_to_its_end(fragment):
    filler = fragment * (LARGE_TEXT_LENGTH // len(fragment))

    redacted_text = redact_text(f"{filler}\n@ -p {generate_github_token()}\npassword=hunter2")

    assert redacted_text.endswith("\n@ -p [REDACTED]\npassword=[REDACTED]")
