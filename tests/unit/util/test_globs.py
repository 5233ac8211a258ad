"""Matching paths against the globs of an entry."""

import pytest

from mindsave_git.util.globs import can_select_more_paths, get_literal_prefix, is_path_selected, list_path_prefixes

MATCHING_PAIRS = [
    ("src/app.py", "src/app.py"),
    ("src/app.py", "src"),
    ("src/app.py", "./src/"),
    ("src/app.py", "/src"),
    ("src/api/v1/app.py", "src/*.py"),
    ("src/api/v1/app.py", "src/**"),
    ("src/app.py", "src/**/*.py"),
    ("src/api/app.py", "**/api"),
    ("src/a.py", "src/**/a.py"),
    ("src/x/y/a.py", "src/**/**/a.py"),
    ("api/app.py", "**/api"),
    ("web/", "web/**"),
    ("web/", "web"),
    ("a/b/c.ts", "*.ts"),
    ("lib/c.tsx", "{src,lib}/**/*.{ts,tsx}"),
    ("{a,b}/c.ts", "{a,b}"),
    ("src/a.py", "src/?.py"),
    ("app/[id]/page.tsx", "app/[id]"),
    ("文档/说明.md", "文档/*.md"),
]


@pytest.mark.parametrize(("path", "glob"), MATCHING_PAIRS)
def test_path_matches_glob(path, glob):
    assert is_path_selected(path, [glob])


@pytest.mark.parametrize(
    ("path", "glob"),
    [
        ("src2/app.py", "src"),
        ("lib/src/app.py", "src"),
        ("src/app.pyc", "src/*.py"),
        ("src/ab.py", "src/?.py"),
        ("src/data.py", "src/**/a.py"),
        ("src/rapid/app.py", "**/pid"),
        ("src/latest/app.py", "**/test/**"),
        ("src/a.py", "src/*/a.py"),
        ("SRC/app.py", "src"),
        ("app/i/page.tsx", "app/[id]"),
    ],
)
def test_path_does_not_match_glob(path, glob):
    assert not is_path_selected(path, [glob])


def test_one_matching_glob_is_enough():
    assert is_path_selected("web/a.js", ["api", "web"])


@pytest.mark.parametrize(
    ("globs", "expected_paths"),
    [
        ([], ["a.js", "src/a.js", "src/legacy/a.js"]),
        (["!src/legacy/**"], ["a.js", "src/a.js"]),
        (["！src/legacy"], ["a.js", "src/a.js"]),
        (["! ./src/legacy/"], ["a.js", "src/a.js"]),
        (["src/**", "!src/legacy/**"], ["src/a.js"]),
        (["!src/legacy/**", "src/**"], ["src/a.js"]),
    ],
)
def test_negated_glob_excludes_paths(globs, expected_paths):
    paths = ["a.js", "src/a.js", "src/legacy/a.js"]

    assert [path for path in paths if is_path_selected(path, globs)] == expected_paths


@pytest.mark.parametrize(
    ("globs", "base_globs", "expected"),
    [
        ([], ["src"], True),
        (["src", "web"], ["src"], True),
        (["src"], ["src", "!src/legacy"], True),
        (["!web"], ["src"], True),
        ([], ["!web"], True),
        (["src"], [], False),
        (["!web"], [], False),
        (["src"], ["src", "web"], False),
        (["src", "!src/legacy"], ["src"], False),
    ],
)
def test_added_inclusion_or_removed_exclusion_selects_more_paths(globs, base_globs, expected):
    assert can_select_more_paths(globs, base_globs) is expected


@pytest.mark.parametrize(
    ("glob", "expected"),
    [("src/api/*.py", "src/api"), ("./src/", "src"), ("**/api", ""), ("src/a?/b", "src"), ("app/[id]/*", "app/[id]")],
)
def test_literal_prefix_ends_before_the_first_wildcard_component(glob, expected):
    assert get_literal_prefix(glob) == expected


def test_path_prefixes_run_from_the_root_to_the_path():
    assert list_path_prefixes("src/api/a.py") == ["", "src", "src/api", "src/api/a.py"]


@pytest.mark.parametrize(("path", "glob"), MATCHING_PAIRS)
def test_index_lookup_by_prefix_finds_every_matching_glob(path, glob):
    assert get_literal_prefix(glob) in list_path_prefixes(path)
