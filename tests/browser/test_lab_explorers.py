"""What can happen to an explorer in JupyterLab, here started as plain ``jupyter lab``."""

from uuid import uuid4

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser.explorers import PIXELS, wait_until_painted
from tools.browser.lab import open_notebook, serve_lab
from tools.notebooks import PORTABLE_METADATA

CELLS = [
    "import lecture_utils as lu\nexplorer = lu.explore.l1_versus_l2()\nexplorer",
    "print(explorer.values['strength'])\nexplorer.set(strength=0.25);",
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    with serve_lab(folder, plain=True) as server:
        yield folder, server


@pytest.fixture
def opened(browser, lab):
    path = lab[0] / f"{uuid4().hex}.ipynb"
    cells = list(map(nbformat.v4.new_code_cell, CELLS))
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=PORTABLE_METADATA), path)
    with open_notebook(browser, lab[1], path.name) as notebook:
        notebook.command("notebook:run-cell-and-select-next")
        wait_until_painted(explorer := notebook.cell(0).locator(".lu-explorer"))
        yield notebook, explorer


def test_a_typed_number_gives_its_picture_and_reset_takes_it_back(opened):
    _, explorer = opened
    start, pixels = explorer.get_attribute("data-setting"), explorer.evaluate(PIXELS)
    box = explorer.get_by_label("correlation ρ, as a number")
    for typed in ("0.95", "7", "nonsense"):
        box.click(click_count=3)
        explorer.page.keyboard.type(typed, delay=30)
        explorer.page.keyboard.press("Enter")
        expect(box).to_have_value("0.95")
        expect(explorer).to_have_attribute("data-setting", "40,25,38,20,0")
    explorer.get_by_text("Reset").click()
    expect(explorer).to_have_attribute("data-setting", start)
    expect(box).to_have_value("0.5")
    assert explorer.evaluate(PIXELS) == pixels


def test_a_fast_drag_ends_on_its_last_value_and_python_shares_the_controls(opened):
    notebook, explorer = opened
    explorer.get_by_label("penalty λ/n", exact=True).evaluate(
        """async slider => {
            for (let at = 0; at <= 57; at++) {
                await new Promise(done => setTimeout(done, 1));
                slider.value = at;
                slider.dispatchEvent(new Event("input"));
            }
        }"""
    )
    expect(explorer).to_have_attribute("data-setting", "40,25,29,57,0")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    notebook.command("notebook:run-cell")
    expect(explorer).to_have_attribute("data-setting", "40,25,29,5,0")
    expect(notebook.cell(1).locator(".jp-OutputArea-output").first).to_have_text("2.85")


@pytest.mark.parametrize("fate", ["restartKernel", "shutdown"])
def test_a_move_without_a_kernel_gives_a_notice_and_no_false_picture(opened, fate):
    notebook, explorer = opened
    notebook.page.evaluate(f"void jupyterapp.shell.currentWidget.sessionContext.{fate}()")
    notebook.page.wait_for_timeout(2000)
    explorer.locator("[type=range]").first.press("Home")
    expect(explorer.locator(".lu-error")).to_contain_text("kernel does not answer")
    expect(explorer.locator("canvas")).to_have_class("lu-picture lu-stale")


def test_a_saved_notebook_reopens_with_the_still(opened):
    notebook, _ = opened
    notebook.save_and_reopen()
    expect(notebook.cell(0).locator(".jp-RenderedImage img")).to_be_visible()
    expect(notebook.cell(0)).not_to_contain_text("model not found")
