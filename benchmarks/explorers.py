"""From a control's move to the picture on screen, in JupyterLab and Chromium.

The peer is the same drawing on a figure that is rebuilt for every move, under `interact`.
"""

import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import ipywidgets
import nbformat
from matplotlib import pyplot
from playwright.sync_api import Browser, Locator

from benchmarks.timing import against, duration, header, row
from lecture_utils import explore
from tools.browser.lab import open_notebook, serve_lab
from tools.browser.launch import Server, chromium
from tools.lessons import ROOT

TARGET = 6
MOVES = 5

_SETUP = f"""
import sys
sys.path.append({str(ROOT)!r})
import lecture_utils as lu
from benchmarks.explorers import ready_made, under_interact
lu.plot.use_style()
"""

# Moves go one way, to values not seen before, so that no cache can answer for the computation.
_TIME_MOVES = """async (cell, moves) => {
    const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
    // Element Timing reports when a marked picture reached the screen.
    const mark = () => cell.querySelector(".jp-OutputArea img")?.setAttribute("elementtiming", "");
    new MutationObserver(mark).observe(cell, {childList: true, subtree: true});
    mark();
    const timed = async move => {
        await pause(150);
        const start = performance.now();
        const shown = new Promise(resolve => new PerformanceObserver((list, observer) => {
            observer.disconnect();
            resolve((list.getEntries()[0].renderTime - start) / 1000);
        }).observe({type: "element"}));
        move();
        return Promise.race([shown, pause(2000).then(() => null)]);  // null: no pixel changed
    };
    const controls = [];
    for (const handle of cell.querySelectorAll(".noUi-handle")) {
        const [now, max] = ["now", "max"].map(end => +handle.getAttribute("aria-value" + end));
        const key = max - now >= now ? "ArrowRight" : "ArrowLeft", times = [];
        const press = () => handle.dispatchEvent(new KeyboardEvent("keydown", {key}));
        for (let step = 0; step < Math.min(moves, Math.max(now, max - now)); step++)
            times.push(await timed(press));
        controls.push(times);
    }
    for (const group of controls.length ? [] : cell.querySelectorAll(".widget-toggle-buttons")) {
        const times = [];
        for (const button of group.querySelectorAll("button:not(.mod-active)"))
            times.push(await timed(() => button.click()));
        controls.push(times);
    }
    return controls.flat().filter(time => time !== null);
}"""


def under_interact(explorer: explore.Explorer) -> None:
    """Show the explorer's drawing the usual way."""
    figure = explorer.canvas.figure
    grid: Any = figure.axes[0].get_gridspec()
    widths = grid.get_width_ratios()

    def rebuild(**values: Any) -> None:
        _, axes = pyplot.subplots(
            1, len(widths), figsize=figure.get_size_inches(), width_ratios=widths, squeeze=False
        )
        explorer.draw(list(axes[0]), **explorer.values | values)
        pyplot.show()

    choices = {n: c.build() for n, c in explorer.controls.items() if isinstance(c, explore.Choice)}
    ipywidgets.interact(rebuild, **choices)


def ready_made() -> ipywidgets.Widget:
    """A slider that only swaps finished pictures: the cost of the browser and the wire."""
    explorer = explore.first_fit()
    pictures = [explorer.set(degree=degree).picture.value for degree in range(MOVES + 1)]
    slider = ipywidgets.IntSlider(max=MOVES)
    picture = ipywidgets.Image(value=pictures[0], format="jpeg", width=800)
    slider.observe(lambda change: picture.set_trait("value", pictures[change.new]), "value")
    return ipywidgets.VBox([slider, picture])


def _median_move(cell: Locator) -> float:
    cell.locator(".jp-OutputArea img").wait_for()
    return float(median(cell.evaluate(_TIME_MOVES, MOVES)))


def _time_cells(browser: Browser, lab: Server, path: Path, *sources: str) -> list[float]:
    cells = [nbformat.v4.new_code_cell(source) for source in (_SETUP, *sources)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
    with open_notebook(browser, lab, path.name) as notebook:
        notebook.run_all()
        return [_median_move(notebook.cell(index)) for index in range(1, len(cells))]


def main() -> None:
    header("explorer", "ours", "under `interact`", "speed-up", "target")
    with tempfile.TemporaryDirectory() as folder, serve_lab(Path(folder)) as lab, chromium() as web:
        for name in filter(str.islower, explore.__all__):
            call, path = f"lu.explore.{name}()", Path(folder, f"{name}.ipynb")
            ours, theirs = _time_cells(web, lab, path, call, f"under_interact({call})")
            row(f"`{name}`", duration(ours), duration(theirs), *against(theirs / ours, TARGET))
        (floor,) = _time_cells(web, lab, Path(folder, "floor.ipynb"), "ready_made()")
        row("finished pictures, only swapped", duration(floor), "", "", "")
