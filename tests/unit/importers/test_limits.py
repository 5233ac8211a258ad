"""The limits on one import or `save` document, lowered so that small input reaches them."""

import random

import pytest

from mindsave_git.entries.document import parse_document
from mindsave_git.importers import detect, markdown_blocks
from mindsave_git.importers.detect import parse_file_text, parse_source
from mindsave_git.util import input_budget
from mindsave_git.util.input_budget import InputBudget, InputTooLargeError

MARKDOWN_LINES = ["# h", "text", "", "- a", "  - b", "  more", "2. c", "```", "> q", "---", "    code", "<!--", "-->"]


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(input_budget, "MAX_TOTAL_COST", 5000)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize(
    ("file_name", "text"),
    [
        pytest.param("a.md", "- a\n" * 500, id="list"),
        pytest.param("a.md", "# a\n" * 500, id="sections"),
        pytest.param("a.md", "a" * 6000, id="line"),
        pytest.param("a.jsonl", '{"a": 1}\n' * 500, id="skipped lines"),
        pytest.param("a.json", '{"entities": [' + "[]," * 2000 + "[]]}", id="JSON values"),
        pytest.param("a.yaml", "constraints:\n" + "- a\n" * 20, id="rules"),
        pytest.param("a.yaml", "mindsave_export: 1\nscope: project\nentries:\n" + "- a\n" * 2000, id="export"),
    ],
)
def test_file_over_budget_is_refused(file_name, text):
    with pytest.raises(InputTooLargeError, match="Split it"):
        parse_file_text(text, file_name)


@pytest.mark.usefixtures("small_budget")
def test_files_of_directory_share_one_budget(tmp_path):
    for number in range(20):
        (tmp_path / f"{number}.md").write_text("text")

    with pytest.raises(InputTooLargeError):
        parse_source(str(tmp_path))


def test_directory_over_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(detect, "MAX_IMPORT_BYTES", 5)
    (tmp_path / "a.md").write_text("text")
    (tmp_path / "b.md").write_text("text")

    with pytest.raises(InputTooLargeError, match="over the limit"):
        parse_source(str(tmp_path))


@pytest.mark.usefixtures("small_budget")
def test_save_document_over_budget_is_refused():
    with pytest.raises(InputTooLargeError):
        parse_document({"constraints": ["a"] * 20}, "document")


@pytest.mark.parametrize("seed", range(10))
def test_window_size_does_not_change_blocks(seed, monkeypatch):
    # The first line makes the reference use the parser for the whole text.
    lines = ["- first", *random.Random(seed).choices(MARKDOWN_LINES + ["## plain", "text"] * seed, k=200)]
    expected_blocks = list(markdown_blocks.iter_blocks(lines, InputBudget()))
    monkeypatch.setattr(markdown_blocks, "MIN_WINDOW_LINE_COUNT", 3)

    assert list(markdown_blocks.iter_blocks(lines, InputBudget())) == expected_blocks
