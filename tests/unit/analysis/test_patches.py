"""The conversion of diffs, `apply_patch` patches and replacements to edits."""

import pytest

from mindsave_git.analysis.patches import apply_replacements, list_patch_paths, parse_apply_patch, parse_diff

GIT_DIFF = """\
diff --git a/a.py b/a.py
index 1111111..2222222 100644
--- a/a.py
+++ b/a.py
@@ -1,2 +1,2 @@
 context
-old
+new
@@ -9 +9,2 @@
+appended
\\ No newline at end of file
diff --git a/b.py b/b.py
--- a/b.py
+++ /dev/null
@@ -1 +0,0 @@
-deleted"""

APPLY_PATCH = """\
*** Begin Patch
*** Add File: added.py
+first
+second
*** Update File: updated.py
*** Move to: moved.py
@@ def main():
 a
-b
+B
@@
-d
+D
*** Delete File: deleted.py
*** End Patch
"""


def list_fields(edits):
    return [(edit.path, edit.old_text, edit.new_text) for edit in edits]


def test_diff_has_one_edit_per_file():
    assert list_fields(parse_diff(GIT_DIFF)) == [
        ("a.py", "context\nold", "context\nnew\nappended"),
        ("b.py", "deleted", ""),
    ]


def test_diff_without_git_headers_is_split_at_file_headers():
    diff = "--- a.py\n+++ a.py\n@@ -1 +1 @@\n+a\n--- b.py\n+++ b.py\n@@ -1 +1 @@\n+b"
    assert list_fields(parse_diff(diff)) == [("a.py", "", "a"), ("b.py", "", "b")]


def test_hunk_lines_that_resemble_headers_are_content():
    diff = "--- a.sql\n+++ a.sql\n@@ -1 +1 @@\n--- comment\n+++ counter"
    assert list_fields(parse_diff(diff)) == [("a.sql", "-- comment", "++ counter")]


def test_empty_hunk_line_is_context():
    diff = "+++ a.py\n@@ -1 +1 @@\n-a\n\n+b"
    assert list_fields(parse_diff(diff)) == [("a.py", "a\n", "\nb")]


@pytest.mark.parametrize(
    ("header", "expected_path"),
    [("b/src/a.py", "src/a.py"), ('"b/a b.py"', "a b.py"), ("src/a.py\t2027-01-01", "src/a.py")],
)
def test_diff_path_has_no_prefix_quotes_or_timestamp(header, expected_path):
    [edit] = parse_diff(f"+++ {header}")
    assert edit.path == expected_path


@pytest.mark.parametrize("diff", ["", "@@ -1 +1 @@\n+a", "Binary files a/a.png and b/a.png differ"])
def test_diff_without_file_header_has_no_edits(diff):
    assert parse_diff(diff) == []


def test_apply_patch_hunks_are_applied_to_the_files():
    files = {"added.py": "", "updated.py": "a\nb\nc\nd\n", "deleted.py": "text"}
    assert list_fields(parse_apply_patch(APPLY_PATCH, files.get)) == [
        ("added.py", "", "first\nsecond"),
        ("updated.py", "a\nb\nc\nd\n", "a\nB\nc\nD\n"),
        ("deleted.py", "text", "text"),
    ]


def test_apply_patch_ignores_lines_before_the_first_file_header():
    assert parse_apply_patch("*** Begin Patch\n@@\n+a", lambda path: "") == []


def test_patch_paths_include_move_targets():
    assert list_patch_paths(APPLY_PATCH) == ["added.py", "updated.py", "moved.py", "deleted.py"]


def test_patch_paths_ignore_content_and_empty_headers():
    assert list_patch_paths("*** Add File: \n+*** Add File: a.py") == []


@pytest.mark.parametrize(
    ("text", "replacements", "expected_text"),
    [
        ("a a", [("a", "b", False)], "b a"),
        ("a a", [("a", "b", True)], "b b"),
        ("a", [("a", "b", False), ("b", "c", False)], "c"),
        ("a", [("", "b", False)], "a\nb"),
        ("a", [("", "b", True)], "a\nb"),
        ("", [("", "b", False)], "b"),
        ("a", [], "a"),
    ],
)
def test_replacements_are_applied_in_order(text, replacements, expected_text):
    edit = apply_replacements("a.py", text, replacements)
    assert list_fields([edit]) == [("a.py", text, expected_text)]


def test_missing_fragment_produces_an_edit_of_fragments():
    edit = apply_replacements("a.py", "a c", [("a", "b", False), ("x", "y", False)])
    assert list_fields([edit]) == [("a.py", "a\nx", "b\ny")]


def test_replacement_with_an_oversized_result_produces_an_edit_of_fragments():
    new_fragment = "b" * 100_000
    edit = apply_replacements("a.py", "a" * 100_000, [("a", new_fragment, True)])
    assert list_fields([edit]) == [("a.py", "a", new_fragment)]
