"""The book, opened from disk."""

from contextlib import closing

import nbformat
import pytest
from playwright.sync_api import expect

from lecture_utils_jupyter import is_explorer
from tools.browser.faults import rendering_faults
from tools.browser.launch import block_network, new_page
from tools.lessons import all_lessons


@pytest.fixture
def page(browser):
    with closing(new_page(browser)) as page:
        yield page


def test_every_page_renders_with_no_network(page, site):
    outside_requests, failed = block_network(page), []
    page.on("requestfailed", lambda request: failed.append(request.url))
    for path in sorted(site.glob("*/*.html")) + sorted(site.glob("[A-Z]*.html")):
        page.goto(path.as_uri())
        page.evaluate("async () => { await window.MathJax?.startup.promise }")
        page.evaluate("async () => { await document.fonts.ready }")
        assert rendering_faults(page.locator("article")) == [], path.name
    assert outside_requests == failed == []


@pytest.mark.parametrize("path", all_lessons(), ids=lambda path: path.stem)
def test_a_lesson_has_its_pictures_and_folded_solutions(page, site, path):
    cells = nbformat.read(path, as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    page.goto((site / "notebooks" / f"{path.stem}.html").as_uri())
    n_pictures = sum("image/png" in output.get("data", {}) for output in outputs)
    assert page.locator(".cell_output :is(img:visible, canvas)").count() == n_pictures
    n_explorer_cells = sum(any(map(is_explorer, cell.get("outputs", []))) for cell in cells)
    assert page.locator(".live-note").count() == n_explorer_cells
    for solution in page.locator("details:not(.hide):has(.highlight-python)").all():
        token = solution.locator(".highlight-python span[class]").first
        expect(token).to_be_hidden()
        solution.locator("summary").click()
        expect(token).to_be_visible()


def test_search_finds_lessons_and_the_api(page, site):
    page.goto((site / "index.html").as_uri())
    page.locator(".sidebar-search").fill("decompose")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results a[href*='api.html#lecture_utils']").first).to_be_visible()
    expect(page.locator("#search-results a[href*='notebooks/']").first).to_be_visible()


@pytest.mark.parametrize(
    ("query", "lesson"), [("cross-validation", "12"), ("k-fold", "12"), ("double descent", "13")]
)
def test_search_puts_first_the_lesson_that_teaches_a_term(page, site, query, lesson):
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.goto(f"{(site / 'search.html').as_uri()}?q={query}")
    expect(page.locator("#search-results")).to_contain_text("Search finished")
    first = page.locator("#search-results li a").first
    assert first.get_attribute("href").startswith(f"notebooks/{lesson}")
    first.click()
    page.wait_for_url(f"**/notebooks/{lesson}*")
    page.evaluate("async () => { await window.MathJax.startup.promise }")
    assert errors == rendering_faults(page.locator("article")) == []
