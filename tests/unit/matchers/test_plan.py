"""Matches between failures and plans. The cases are model-labelled."""

import pytest

from mindsave_git.matchers.plan import PlanMatcher


def list_matches(plan, name, terms=()):
    matches = PlanMatcher(plan).find_matches({"name": name, "match": list(terms)})
    return [(match.location.line, match.location.excerpt) for match in matches]


def test_lookup_keys_have_tokens_package_keys_and_phrases():
    keys = PlanMatcher("Add lodash-es").lookup_keys
    assert keys.packages == set()
    assert keys.terms == {"", "add", "lodash", "es"}
    assert keys.names == {"", "add", "lodash", "es", "lodashes", "addlodashes"}


def test_location_is_the_line_and_the_clause():
    assert list_matches("Plan:\n\nBuild the page, then use Tailwind. Test it.", "Tailwind") == [(3, "use Tailwind")]


@pytest.mark.parametrize(
    ("name", "plan"),
    [
        ("requests", "I'll use requests for the calls"),
        ("requests", "pip install -U requests"),
        ("requests", "Call it with requests"),
        ("requests", "Call it with requests for now"),
        ("requests", "The requests library is enough"),
        ("requests", "Call `requests` directly"),
        ("requests", "Call Requests directly"),
        ("requests", "Replace httpx with requests"),
        ("requests", "Migrate from httpx to requests"),
        ("Tailwind", "Tailwind handles the layout"),
        ("Tailwind", "Style it with tailwind classes"),
        ("Tailwind", "tailwindcss handles the layout"),
        ("Tailwind", "样式用tailwind来写"),
        ("Tailwind", "不要手写样式改成 Tailwind"),
        ("React Query", "Fetch through react query"),
        ("轮询", "前端每 5 秒轮询一次"),
        ("前端 轮询", "前端定时轮询"),
    ],
)
def test_proposal_matches(name, plan):
    assert list_matches(plan, name) == [(1, plan)]


@pytest.mark.parametrize(
    ("name", "plan"),
    [
        ("requests", "Count the requests per minute"),
        ("requests", "Requests are slow"),
        ("requests", "Add a header to requests that fail"),
        ("requests", "Replace requests with httpx"),
        ("requests", "Do not replace httpx with requests"),
        ("Tailwind", "Don't use Tailwind here"),
        ("Tailwind", "Use CSS Modules instead of Tailwind"),
        ("Tailwind", "Tailwind was already rejected"),
        ("Tailwind", "Search for Tailwind"),
        ("Tailwind", "不要用 Tailwind"),
        ("Tailwind", "Use plain CSS"),
        ("轮询", "把轮询换成 WebSocket"),
        ("轮询", "改用 WebSocket"),
    ],
)
def test_ordinary_word_or_negated_mention_does_not_match(name, plan):
    assert list_matches(plan, name) == []


@pytest.mark.parametrize(
    ("plan", "expected_excerpt"),
    [
        ("Remove the old CSS and use Tailwind", "use Tailwind"),
        ("No inline styles but Tailwind is fine", "Tailwind is fine"),
        ("不要内联样式，用 Ｔａｉｌｗｉｎｄ", "用 Tailwind"),
    ],
)
def test_negation_ends_with_its_clause(plan, expected_excerpt):
    assert list_matches(plan, "Tailwind") == [(1, expected_excerpt)]


@pytest.mark.parametrize(
    ("term", "plan", "expected_count"),
    [
        ("git push -f", "Finish with git push -f", 1),
        ("git push -f", "Never run git push -f", 0),
        ("setItem(*token", "Call setItem(authToken)", 1),
        ("eval", "Parse it using eval", 1),
        ("eval", "Read the eval results", 0),
    ],
)
def test_term_matches_where_it_is_proposed(term, plan, expected_count):
    assert len(list_matches(plan, "approach", terms=[term])) == expected_count
