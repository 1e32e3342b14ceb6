"""Labels and legends, in which a user's words stay plain text."""

import re
import warnings
from functools import cache
from textwrap import wrap
from typing import Any

import numpy as np
from matplotlib import get_cachedir, rcParams
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.transforms import ScaledTranslation

_CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
_CHINESE_FONTS = (
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Noto Sans CJK JP",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "SimHei",
    "SimSun",
    "Heiti TC",
    "Arial Unicode MS",
    "Droid Sans Fallback",
)


@cache
def font_families() -> tuple[str, ...]:
    """Matplotlib's own font, then one for Chinese if the system has any."""
    installed = {font.name for font in fontManager.ttflist}
    return ("DejaVu Sans", *[name for name in _CHINESE_FONTS if name in installed][:1])


def plain(text: Any) -> str:
    """A user's text, such as a column name, made safe to use as a label."""
    label = " ".join(str(text).split()).replace("$", r"\$")
    if len(font_families()) == 1 and _CHINESE.search(label):
        _say_what_to_install()
        label = _CHINESE.sub("□", label)
    return f" {label}" if label.startswith("_") else label  # a legend would skip "_name"


def wrapped(text: Any, letters: float, most_lines: int = 3) -> str:
    """`plain` text in lines of about so many letters, where a Chinese character counts as two."""
    label = " ".join(str(text).split())
    share = len(label) / (len(label) + len(_CHINESE.findall(label)) or 1)
    lines = wrap(label, max(int(letters * share), 8), max_lines=most_lines, placeholder="…")
    return "\n".join(map(plain, lines))


@cache
def _say_what_to_install() -> None:
    warnings.warn(
        "No font for Chinese was found, so plots show □. Install Noto Sans CJK (on Debian or "
        f"Ubuntu: apt install fonts-noto-cjk), delete the folder {get_cachedir()}, and restart "
        "the kernel.",
        stacklevel=3,
    )


def name_axes(ax: Axes, x: Any = None, y: Any = None) -> None:
    """Label the axes with plain text; None leaves a label as it is."""
    if not ax.yaxis.get_tick_params().get("labelleft", True):
        y = None  # this panel shares its neighbour's axis
    width, height = np.multiply(ax.get_position(True).size, ax.figure.bbox.size) / ax.figure.dpi
    for label, name, inches in ((ax.xaxis.label, x, width), (ax.yaxis.label, y, height)):
        if name is not None:
            label.set_text(wrapped(name, max(11 * inches, 30)))
            label.set_fontfamily(font_families())


def legend(ax: Axes) -> None:
    """A legend beneath the axes, where it covers no data, in as many columns as fit."""
    handles, labels = ax.get_legend_handles_labels()
    if not labels:
        return
    # Building a legend takes longer than most drawings, so an explorer keeps one that still fits.
    identity = repr([(label, _appearance(h)) for h, label in zip(handles, labels, strict=True)])
    if (current := ax.get_legend()) is not None and current.get_gid() == identity:
        current.set_visible(True)
        return
    figure = ax.get_figure(root=True)
    assert figure is not None
    font = FontProperties(family=list(font_families()), size=rcParams["legend.fontsize"])
    drop = 2.1 * rcParams["font.size"] + (rcParams["font.size"] if ax.get_xlabel() else 0)
    below = ScaledTranslation(0, -(drop if ax.axison else 0) / 72, figure.dpi_scale_trans)
    room = 72 * figure.get_figwidth() * _share_of_width(ax) - 40
    ax.legend(
        handles,
        labels,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + below,
        ncols=_columns_that_fit(labels, room / font.get_size_in_points()),
        prop=font,
        frameon=False,
        borderaxespad=0.2,
        borderpad=0.1,
        columnspacing=1.1,
        handlelength=1.9,
        handletextpad=0.5,
        labelspacing=0.3,
    ).set_gid(identity)


def _appearance(handle: Any) -> list[Any]:
    traits = ("color", "facecolor", "edgecolor", "linestyle", "linewidth", "marker", "alpha")
    artist = handle[0] if isinstance(handle, tuple) else handle  # bars come in a container
    return [getattr(artist, f"get_{trait}", lambda: None)() for trait in traits]


def _share_of_width(ax: Axes) -> float:
    # From the grid, not the axes' position, which changes when the figure is laid out.
    if (cell := ax.get_subplotspec()) is None:
        return ax.get_position().width
    ratios = np.asarray(cell.get_gridspec().get_width_ratios())
    return float(ratios[cell.colspan].sum() / ratios.sum())


def _columns_that_fit(labels: list[str], ems: float) -> int:
    widths = [3.5 + 0.53 * len(label) + 0.5 * len(_CHINESE.findall(label)) for label in labels]
    for rows in range(1, len(labels)):
        columns = -(-len(labels) // rows)
        fewest, longer = divmod(len(labels), columns)
        edges = [column * fewest + min(column, longer) for column in range(columns + 1)]
        if sum(max(widths[edges[c] : edges[c + 1]]) for c in range(columns)) - 1.1 <= ems:
            return columns
    return 1
