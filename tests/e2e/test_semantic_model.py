"""Semantic search with the real model: pytest -n0 tests/e2e/test_semantic_model.py --semantic-model"""

import os
import time

import pytest

# Read at collection, because the `home` fixture clears the environment.
HUB_ENVIRONMENT = {name: value for name, value in os.environ.items() if name.startswith(("HF_", "SSL_"))}
HUB_ENVIRONMENT.setdefault("HF_HOME", os.path.expanduser("~/.cache/huggingface"))
EMBEDDING_TIMEOUT_SECONDS = 180


@pytest.fixture(autouse=True)
def hub_environment(request, home, monkeypatch):
    if not request.config.getoption("--semantic-model"):
        pytest.skip("needs --semantic-model")
    for name, value in HUB_ENVIRONMENT.items():
        monkeypatch.setenv(name, value)


def recall_titles(memory, query):
    return [entry["title"] for entry in memory.recall(query)]


def test_paraphrase_is_found_and_unrelated_query_is_not(memory):
    memory.remember("Passwords are hashed with argon2.", title="Login")
    memory.remember("Invoices are emailed monthly.", title="Billing")
    memory.init(agents="none", semantic=True)
    assert recall_titles(memory, "protecting user credentials") == ["Login"]
    assert recall_titles(memory, "banana bread recipe") == []


def test_background_job_embeds_a_write_of_another_process(repo, memory):
    memory.init(agents="none", semantic=True)
    repo.run_mindsave("remember", "Invoices are emailed monthly.", "--title", "Billing")
    deadline = time.monotonic() + EMBEDDING_TIMEOUT_SECONDS
    while not recall_titles(memory, "sending bills") and time.monotonic() < deadline:
        time.sleep(2)
    assert recall_titles(memory, "sending bills") == ["Billing"]
    assert repo.read_hook_errors() == ""
