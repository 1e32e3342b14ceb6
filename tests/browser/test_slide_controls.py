"""How slides behave, on a small lesson with deliberate faults."""

from urllib.parse import urlsplit

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tools.browser.slides import open_deck

LONG_CODE = "\n".join(f"step_{i} = {i}" for i in range(60))
DEAD_EXPLORER = """
picture = io.BytesIO()
Image.new("RGB", (150, 63)).save(picture, "png")
parts = [
    widgets.IntSlider(5, 0, 10).add_class("lu-control"),
    widgets.Image(value=picture.getvalue()).add_class("lu-picture"),
]
widgets.VBox(parts).add_class("lu-explorer")
"""


def slide(source, slide_type="slide", new_cell=new_markdown_cell):
    return new_cell(source, metadata={"slideshow": {"slide_type": slide_type}})


CELLS = [
    slide("# Title"),
    slide("import io, ipywidgets as widgets\nfrom PIL import Image", "skip", new_code_cell),
    slide("Long prose", "notes"),
    new_code_cell("print('<b>' + 'shown')", metadata={"tags": ["hide-input"]}),
    slide("## Slider"),
    new_code_cell(DEAD_EXPLORER, metadata={"tags": ["hide-input"]}),
    slide(f"<details><summary>Solution</summary>\n\n```python\n{LONG_CODE}\n```\n\n</details>"),
    slide("A line.\n\n" * 16),
    slide("A line.\n\n" * 30),
    slide("$$" + "x + " * 80 + "x$$"),
    slide(r"$\nonsense$ and $x^1^2$"),
    slide("1 / 0", "skip", new_code_cell),
]


@pytest.fixture(scope="module")
def deck(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("slides") / "sample.ipynb"
    nbformat.write(new_notebook(cells=CELLS), path)
    with open_deck(browser, path) as deck:
        yield deck


def turn_to(deck, number):
    return next(slide for slide in deck if slide.number == number)


def test_notes_set_up_and_hidden_code_are_absent_and_printed_text_stays_text(deck):
    assert turn_to(deck, 1).element.inner_text().split() == ["Title", "<b>shown"]


def test_arrows_turn_slides_but_move_a_focused_slider(deck):
    keyboard, position = deck.page.keyboard, deck.page.locator("#position")
    turn_to(deck, 1)
    keyboard.press("ArrowRight")
    handle = deck.page.locator(".noUi-handle")
    handle.click()
    keyboard.press("ArrowRight")
    expect(handle).to_have_attribute("aria-valuenow", "6.0")
    expect(position).to_have_text("2 / 7")
    keyboard.press("Escape")
    keyboard.press("ArrowLeft")
    expect(position).to_have_text("1 / 7")


def test_a_slider_follows_the_mouse_on_a_scaled_stage(deck):
    deck.page.set_viewport_size({"width": 1920, "height": 1080})
    element = turn_to(deck, 2).element
    track, handle = element.locator(".noUi-base"), element.locator(".noUi-handle")
    handle.drag_to(track, target_position={"x": 0.2 * track.bounding_box()["width"], "y": 1})
    expect(handle).to_have_attribute("aria-valuenow", "2.0")


def test_an_explorer_that_ignores_its_control_is_a_fault(deck, monkeypatch):
    monkeypatch.setattr("tools.browser.explorers.ANSWER_SECONDS", 0.5)
    (fault,) = turn_to(deck, 2).faults()
    assert "did not change" in fault


def test_a_solution_is_folded_until_clicked_and_scrolls_to_its_end(deck):
    element = turn_to(deck, 3).element
    last_line = element.get_by_text("step_59")
    expect(last_line).to_be_hidden()
    element.get_by_text("Solution").click()
    expect(element).to_have_class("slide current scrolls")
    deck.page.mouse.wheel(0, 5000)
    expect(last_line).to_be_in_viewport()


def test_a_full_slide_shrinks_and_an_overfull_one_is_a_fault(deck):
    full = turn_to(deck, 4)
    assert 0.8 < full.scale < 1
    assert full.faults() == []
    assert "too tall" in turn_to(deck, 5).faults()[0]
    assert "too wide" in turn_to(deck, 6).faults()[0]


def test_bad_maths_and_errors_in_hidden_cells_are_faults(deck):
    kinds = {fault.split(":")[0] for fault in turn_to(deck, 7).faults()}
    assert kinds == {"maths error", "unknown TeX command", "error output"}


def test_slides_need_the_token(browser, deck):
    with browser.new_context() as visitor:
        response = visitor.request.get(f"http://{urlsplit(deck.page.url).netloc}/", max_redirects=0)
        assert response.headers["location"].startswith("/login")
