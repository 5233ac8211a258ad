import pytest

from mindsave_git.capture.adrs import find_adr_suggestions

MADR = """---
status: accepted
---
# 3. Test runner

## Considered Options

* [Jest](https://jestjs.io/) - a popular runner
* Vitest
* Mocha

## Decision Outcome

Chosen option: "Vitest", because Jest is slower.

## Pros and Cons of the Options

### Jest

* Good, because it is popular
* Bad, because ESM support is experimental
"""
HEADER = "# ADR-7: Storage\n\n## Status\n\nAccepted\n\n## Decision\n\nUse PostgreSQL instead of MongoDB.\n\n"


def list_suggestion_texts(text):
    return [suggestion.text for suggestion in find_adr_suggestions("docs/adr/0007-storage.md", text)]


def test_considered_options_exclude_the_chosen_option():
    assert find_adr_suggestions("a.md", MADR) == [
        (
            '"Jest" was rejected in the decision "Test runner": ESM support is experimental',
            {"source": "adr", "path": "a.md", "line": 8},
        ),
        ('"Mocha" was rejected in the decision "Test runner".', {"source": "adr", "path": "a.md", "line": 10}),
    ]


@pytest.mark.parametrize(
    "section",
    [
        "## Alternatives considered\n\n- MongoDB: no joins\n- PostgreSQL: has joins\n",
        "## Rejected Alternatives\n\n1. **MongoDB** — no joins\n",
        "## ALTERNATIVES\n\n**MongoDB.** Rejected because no joins\n",
        "## Alternatives\n\n### Option 1: MongoDB\n\n- **Pros:**\n  - flexible\n- **Cons:**\n  - no joins\n",
        "## Options\n\n### A. MongoDB (rejected)\n\n**Why not:** no joins\n\n### B. Relational store (chosen)\n",
        "## Alternatives\n\n| Option | Pros | Why rejected |\n|---|---|---|\n| MongoDB | flexible | no joins |\n",
        "- **Alternatives:**\n  - MongoDB: no joins\n\n- **Consequences:**\n  - Migrations\n",
        "**Alternatives**: MongoDB (no joins)\n",
        "Alternatives\n------------\n\n* MongoDB - no joins\n",
        "## 三、备选方案\n\n### 方案 A：MongoDB\n\n- 否决原因：no joins\n",
    ],
)
def test_alternative_is_suggested_with_its_reason(section):
    assert list_suggestion_texts(HEADER + section) == ['"MongoDB" was rejected in the decision "Storage": no joins']


def test_chinese_decision_selects_an_option_by_its_label():
    text = "# 消息队列\n\n状态：已采纳\n\n## 候选方案\n\n- 方案一：Kafka\n- 方案二：NATS\n\n"
    text += "## 决策\n\n采用方案二，因为方案一太重。\n"
    assert list_suggestion_texts(text) == ['"Kafka" was rejected in the decision "消息队列".']


def test_rejected_record_is_one_suggestion():
    text = MADR.replace("accepted", "Rejected (2026-01-02): too costly")
    assert list_suggestion_texts(text) == ['The proposal "Test runner" was rejected: too costly']


@pytest.mark.parametrize(
    "status",
    ["proposed", "Superseded by ADR-9", "Accepted, superseded by 9", "{proposed | rejected}", "草稿", "已废弃"],
)
def test_record_that_is_not_in_force_has_no_suggestions(status):
    assert list_suggestion_texts(MADR.replace("accepted", status)) == []


def test_wrapped_reason_is_joined():
    section = "## Alternatives\n\n- **MongoDB.** The reports that we need cannot be written\n  without joins.\n"
    [text] = list_suggestion_texts(HEADER + section)
    assert text.endswith(": The reports that we need cannot be written without joins.")


def test_status_of_an_option_is_not_the_status_of_the_record():
    text = "# Storage\n\n## Alternatives\n\n### MongoDB\n\n**Status:** Rejected\n"
    assert list_suggestion_texts(text) == ['"MongoDB" was rejected in the decision "Storage".']


def test_options_are_skipped_if_the_decision_names_none():
    assert list_suggestion_texts(MADR.replace('"Vitest"', '"the fast one"')) == []


@pytest.mark.parametrize("body", ["None.", "- N/A", "- {option 1}", "```\n- MongoDB\n```", "<!--\n- MongoDB\n-->"])
def test_placeholder_is_not_an_option(body):
    assert list_suggestion_texts(f"{HEADER}## Alternatives\n\n{body}\n") == []
