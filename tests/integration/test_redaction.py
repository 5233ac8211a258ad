"""Redaction of credentials before an entry is stored."""

import pytest

from support.storage import read_all_bytes

# The credentials are concatenated so that secret scanners do not flag this file.
PREFIXED_CREDENTIALS = [
    "AKIA" + "IOSFODNN7EXAMPLE",
    "ghp_" + "a1B2" * 9,
    "github_pat_" + "a1B2" * 9,
    "sk-ant-api03-" + "a1B2" * 9,
    "sk-" + "a1B2" * 9,
    "sk_live_" + "a1B2" * 6,
    "xoxb-" + "1234567890-a1B2a1B2",
    "AIza" + "a1B2" * 9,
    "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxMjMifQ.c2lnbmF0dXJl",
]
PRIVATE_KEY_TEMPLATE = "-----BEGIN RSA PRIVATE" + " KEY-----\n{}\n-----END RSA PRIVATE KEY-----"
REDACTION_CASES = [
    *[("the key is {}", credential, "the key is [REDACTED]") for credential in PREFIXED_CREDENTIALS],
    ("postgres://app:{}@db/app", "hunter2", "postgres://app:[REDACTED]@db/app"),
    ("DB_PASSWORD={}", "hunter2", "DB_PASSWORD=[REDACTED]"),
    ('"api_key": "{}"', "9f8e7d6c5b4a", '"api_key": "[REDACTED]"'),
    ("数据库密码：{}", "Hunter2024", "数据库密码：[REDACTED]"),
    ("mysql -u root -p{} app", "hunter2", "mysql -u root -p[REDACTED] app"),
    ("AWS_SECRET_ACCESS_KEY={}", "wJalrXUtnFEMI/K7MDENG/bPxRfiCY", "AWS_SECRET_ACCESS_KEY=[REDACTED]"),
    (PRIVATE_KEY_TEMPLATE, "MIIEowIBAAKCAQEA", "[REDACTED]"),
]


@pytest.mark.parametrize(("template", "credential", "expected_text"), REDACTION_CASES)
def test_credential_is_redacted_from_every_object_and_file(repo, memory, template, credential, expected_text):
    text = template.format(credential)

    failure = memory.reject(text, text, instead=text)
    [notice] = memory.notices
    note = memory.remember(text, kind="note", tags=text)
    snapshot = memory.save(goal=text)["snapshot"]

    assert "3 credentials" in notice
    assert failure["name"] == expected_text
    assert failure["reason"] == expected_text
    assert failure["alternatives"] == [expected_text]
    assert note["tags"] == [expected_text]
    assert snapshot["goal"] == expected_text
    # Ids and index terms are lowercase, so the search ignores case.
    assert credential.lower().encode() not in read_all_bytes(repo).lower()


@pytest.mark.parametrize(
    "text",
    [
        "fixed in 3f786850e387550fdab836ed7e6dc881de23001b",
        "session 0b6f3c1e-52d4-4c0a-9a57-7d1e2f8a4b90",
        "see src/auth/token_refresh_handler_v2.ts and https://example.com:8080/a@b",
        "access token: 15min, refresh token: 7d",
        "token = read_token()",
        "password=${DB_PASSWORD}",
        "the password is hashed with bcrypt",
        "use task-runner-with-a-long-name-here and sk-learn",
    ],
)
def test_text_without_credential_is_stored_unchanged(memory, text):
    entry = memory.remember(text)

    assert entry["text"] == text
    assert memory.notices == []
