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
from playwright.sync_api import Locator

from benchmarks.timing import against, duration, header, row
from lecture_utils import explore
from tools.browser.lab import open_notebook, serve_lab
from tools.browser.launch import chromium
from tools.lessons import ROOT

TARGET = 6
MOVES = 5

_SETUP = f"""
import sys
sys.path.append({str(ROOT)!r})
import lecture_utils as lu
from benchmarks.explorers import under_interact
lu.plot.use_style()
"""

# Moves go one way, to values not seen before, so that no cache can answer for the computation.
_TIME_MOVES = """async (cell, moves) => {
    const picture = () => cell.querySelector(".jp-OutputArea img");
    const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
    const timed = async move => {
        await pause(150);
        const before = picture().src, start = performance.now();
        move();
        while (!picture() || picture().src === before) {
            if (performance.now() - start > 3000) return null;  // the move changed no pixel
            await pause(1);
        }
        await picture().decode();
        await new Promise(requestAnimationFrame);
        return (performance.now() - start) / 1000;
    };
    const controls = [];
    for (const handle of cell.querySelectorAll(".noUi-handle")) {
        const [now, max] = ["now", "max"].map(end => +handle.getAttribute("aria-value" + end));
        const key = max - now >= now ? "ArrowRight" : "ArrowLeft", times = [];
        for (let step = 0; step < Math.min(moves, Math.max(now, max - now)); step++)
            times.push(await timed(() => handle.dispatchEvent(new KeyboardEvent("keydown", {key}))));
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
    widths = figure.axes[0].get_gridspec().get_width_ratios()  # type: ignore[union-attr]

    def rebuild(**values: Any) -> None:
        _, axes = pyplot.subplots(
            1, len(widths), figsize=figure.get_size_inches(), width_ratios=widths, squeeze=False
        )
        explorer.draw(list(axes[0]), **explorer.values | values)
        pyplot.show()

    choices = {n: c.build() for n, c in explorer.controls.items() if isinstance(c, explore.Choice)}
    ipywidgets.interact(rebuild, **choices)


def _median_move(cell: Locator) -> float:
    cell.locator(".jp-OutputArea img").wait_for()
    return float(median(cell.evaluate(_TIME_MOVES, MOVES)))


def main() -> None:
    header("explorer", "ours", "under `interact`", "speed-up", "target")
    with tempfile.TemporaryDirectory() as folder, serve_lab(Path(folder)) as lab, chromium() as web:
        for name in filter(str.islower, explore.__all__):
            sources = [_SETUP, f"lu.explore.{name}()", f"under_interact(lu.explore.{name}())"]
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            cells = [nbformat.v4.new_code_cell(source) for source in sources]
            path = Path(folder, f"{name}.ipynb")
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
            with open_notebook(web, lab, path.name) as notebook:
                notebook.run_all()
                ours, theirs = (_median_move(notebook.cell(index)) for index in (1, 2))
            row(f"`{name}`", duration(ours), duration(theirs), *against(theirs / ours, TARGET))
