"""The `graph` command, and the page that `report` writes, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support.paths import EXAMPLE_DOCUMENT

MARKUP_TEXT = "</template></script><img src=x onerror=alert(1)>{{7*7}}\"'"
GET_BACKGROUND_COLOR = "getComputedStyle(document.body).backgroundColor"


@pytest.fixture(scope="module")
def browser():
    chromium_path = shutil.which("chromium")
    if not chromium_path:
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path)


@pytest.fixture
def open_report(repo, browser):
    """Return a function that opens the report. A script error, dialog, log message or second request fails the test."""
    page = browser.new_page()
    report_url = (repo.path / "report.html").as_uri()
    unexpected_events = []
    request_urls = []
    for event_name in ("pageerror", "dialog", "console"):
        page.on(event_name, lambda event: unexpected_events.append(event))
    page.on("request", lambda request: request_urls.append(request.url))

    def open_report():
        repo.run_mindsave("report", "-o", "report.html")
        page.goto(report_url)
        return page

    yield open_report
    page.close()
    assert unexpected_events == []
    assert request_urls == [report_url]


def save_constraints(memory, count):
    memory.save({"constraints": [f"rule number {index}" for index in range(count)]})


def test_graph_command_prints_the_subgraph_of_an_entry(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)

    lines = repo.run_mindsave("graph", "redis").stdout.splitlines()

    assert lines[:6] == [
        "graph LR",
        '  n0["Redis ×3"]:::rejected',
        '  n1["cachetools"]:::alternative',
        '  n2["Memcached"]:::related',
        "  n0 -- instead --> n1",
        "  n0 -. related .- n2",
    ]


def test_guard_section_counts_the_blocks_of_a_failure(memory, open_report):
    memory.reject("Redis", "slow")
    memory.check(command="pip install redis")

    page = open_report()

    expect(page.locator("#guard h3")).to_have_text("Redis 1 time")


def test_click_on_a_node_expands_its_rejection_history(memory, open_report):
    memory.reject("Redis", "the first reason")
    memory.reject("Redis", "the second reason")
    page = open_report()
    first_rejection = page.locator("li", has_text="the first reason")
    expect(first_rejection).to_be_hidden()

    page.locator('g[data-failure-id="redis"]').click()

    expect(first_rejection).to_be_visible()


def test_search_ignores_case_and_includes_later_pages(memory, open_report):
    memory.remember("no new services")
    save_constraints(memory, 100)
    page = open_report()

    page.get_by_role("searchbox").fill("no NEW services")

    expect(page.locator("article:visible")).to_have_count(1)
    expect(page.get_by_role("status")).to_have_text("1 found")


def test_show_more_button_displays_the_remaining_items(memory, open_report):
    save_constraints(memory, 20)
    page = open_report()

    page.get_by_role("button", name="Show more (8 left)").click()

    expect(page.locator("#rules article")).to_have_count(20)


def test_theme_button_switches_to_the_dark_background(open_report):
    page = open_report()
    assert page.evaluate(GET_BACKGROUND_COLOR) == "rgb(250, 250, 249)"

    page.locator("#theme-toggle").click()

    assert page.evaluate(GET_BACKGROUND_COLOR) == "rgb(20, 20, 23)"


def test_markup_in_entries_is_displayed_as_text(memory, open_report):
    memory.save({"goal": MARKUP_TEXT, "state": MARKUP_TEXT, "constraints": [MARKUP_TEXT]})
    memory.reject(MARKUP_TEXT, MARKUP_TEXT, instead=MARKUP_TEXT + "2", match=MARKUP_TEXT)
    memory.remember(MARKUP_TEXT, title=MARKUP_TEXT, category=MARKUP_TEXT, tags=MARKUP_TEXT)
    memory.lesson(MARKUP_TEXT, fix=MARKUP_TEXT)
    memory.add_task(MARKUP_TEXT, details=MARKUP_TEXT)

    page = open_report()

    for section_id in ("failures", "rules", "timeline", "kanban", "knowledge"):
        expect(page.locator(f"#{section_id}")).to_contain_text(MARKUP_TEXT)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("script")).to_have_count(1)
