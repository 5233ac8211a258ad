"""The analysis of file edits, including the shell scripts inside files."""

import pytest

from mindsave_git.analysis.analyze import analyze_edits
from mindsave_git.analysis.model import FileEdit


def list_references(*edits):
    references = analyze_edits(list(edits)).package_references
    return [(reference.verb, reference.package, reference.location.line) for reference in references]


def test_added_import_has_its_path_line_and_normalized_excerpt():
    edit = FileEdit("a.py", "import os", "\ufeffimport os\r\n  import   redis  # cache\r\n")
    [reference] = analyze_edits([edit]).package_references
    location = reference.location
    assert (reference.package, location.path, location.line, location.excerpt) == ("redis", "a.py", 2, "import redis")


def test_added_dependency_is_a_reference():
    assert list_references(FileEdit("requirements.txt", "rich", "rich\nredis")) == [("depends on", "redis", 2)]


@pytest.mark.parametrize(
    ("old_text", "new_text"),
    [
        ("import redis", ""),
        ("import redis", "import redis\nx = 1"),
        ("import redis\nx = 1", "x = 1\n    import redis"),
        ("import redis", "from redis import Redis"),
    ],
)
def test_existing_import_is_not_a_reference(old_text, new_text):
    assert list_references(FileEdit("a.py", old_text, new_text)) == []


def test_line_moved_between_files_is_not_a_reference():
    assert list_references(FileEdit("b.py", "", "import redis"), FileEdit("a.py", "import redis", "")) == []


@pytest.mark.parametrize("path", ["docs/a.md", "LICENSE", "package-lock.json", "a.min.js", ".gitignore", "a.txt"])
def test_non_code_file_is_ignored(path):
    assert analyze_edits([FileEdit(path, "", "text")]).text_spans == []


def test_binary_file_is_ignored():
    assert list_references(FileEdit("a.py", "", "import redis\n\0")) == []


def test_text_span_has_the_added_and_the_removed_code():
    [span] = analyze_edits([FileEdit("a.js", "a()\nb()", "c() // note\na()\n\nd()")]).text_spans
    assert span.text == "c()\nd()"
    assert [location.line for location in span.locations] == [1, 4]
    assert span.removed_text == "b()"


def test_old_texts_has_the_first_version_of_each_file():
    analysis = analyze_edits([FileEdit("a.py", "first", "second"), FileEdit("a.py", "second", "third")])
    assert analysis.old_texts == {"a.py": "first"}


@pytest.mark.parametrize(
    ("path", "text", "expected_line"),
    [
        ("setup.sh", "set -e\nnpm i ky", 2),
        ("bin/setup", "#!/usr/bin/env bash\n\nnpm i ky", 3),
        ("setup.sh", "set -e\nbash -c '\nnpm i ky'", 2),
        ("Dockerfile.dev", "FROM node\nRUN --network=host cd web && \\\n  npm i ky", 3),
        ("Makefile", "all:\n\t@npm i ky", 2),
        ("ci.yml", "steps:\n  - run: npm i ky", 2),
        ("ci.yml", "- run: |\n    cd web\n    npm i ky\n  name: npm i zod", 3),
        ("package.json", '{"scripts": {\n"setup": "npm i \\"ky\\""}}', 2),
    ],
)
def test_embedded_script_is_analyzed(path, text, expected_line):
    references = list_references(FileEdit(path, "", text))
    assert [reference for reference in references if reference[0] == "installs"] == [("installs", "ky", expected_line)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("dockerfile.py", "RUN npm i ky"),
        ("package.json", '{"description": "npm i ky"}'),
        ("setup.sh", "npm i ky\necho '"),
        ("setup.sh", "echo 'import redis' > a.py"),
    ],
)
def test_non_script_invalid_script_or_write_to_another_file_has_no_references(path, text):
    assert list_references(FileEdit(path, "", text)) == []


def test_shell_script_has_one_text_span_per_added_command():
    analysis = analyze_edits([FileEdit("a.sh", "make", "make\ngit push -f; echo done")])
    assert [span.text for span in analysis.text_spans] == ["git push -f", "echo"]
