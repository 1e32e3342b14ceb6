"""One persistent figure that repaints only what moved."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from PIL import Image

from lecture_utils.plot.style import DPI, WIDTH, course_style


class Canvas:
    """Axes to draw on afresh for every picture.

    The picture has three layers: the frame (axes, ticks and labels), the legends, and all that was
    plotted. The first two are slow to paint, so each is kept as pixels until it changes.
    """

    def __init__(self, width_ratios: Sequence[float], height: float) -> None:
        self._style = course_style()
        with mpl.rc_context(self._style):
            self.figure = Figure((WIDTH, height), dpi=2 * DPI)
            grid = self.figure.subplots(
                1, len(width_ratios), width_ratios=width_ratios, squeeze=False
            )
        self.axes: list[Axes] = list(grid[0])
        self._agg: Any = FigureCanvasAgg(self.figure)
        self._layers: dict[str, tuple[Any, Any]] = {}

    def paint(self, draw: Callable[[list[Axes]], None]) -> None:
        """Remove what was plotted, call `draw`, and bring the pixels up to date."""
        with mpl.rc_context(self._style):
            for ax in self.axes:
                _wipe(ax)
            draw(self.axes)
            frame = [_frame_of(ax) for ax in self.axes]
            legends = [legend for ax in self.axes if (legend := _visible_legend(ax))]
            moving = [artist for ax in self.axes for artist in _in_order(ax)]

            def paint_legends() -> None:
                self._layer("frame", frame, lambda: self._paint_frame([*legends, *moving]))
                self._paint(legends)

            self._layer("legends", (frame, legends), paint_legends)
            self._paint(moving)

    def encode(self, kind: str, **options: Any) -> bytes:
        """The picture as a file's bytes."""
        pixels, file = self._agg.buffer_rgba(), BytesIO()
        size = self._agg.get_width_height()
        image = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)
        (image if kind == "jpeg" else image.convert("RGB")).save(file, kind, **options)
        return file.getvalue()

    def _layer(self, name: str, key: Any, paint: Callable[[], None]) -> None:
        kept_key, pixels = self._layers.get(name, (None, None))
        if kept_key == key:
            self._agg.restore_region(pixels)
        else:
            paint()
            self._layers[name] = key, self._agg.copy_from_bbox(self.figure.bbox)

    def _paint_frame(self, others: list[Artist]) -> None:
        # An animated artist keeps its room in the layout, but a full draw leaves it out.
        for artist in others:
            artist.set_animated(True)
        self._agg.draw()
        for artist in others:
            artist.set_animated(False)

    def _paint(self, artists: Sequence[Artist]) -> None:
        renderer = self._agg.get_renderer()
        for artist in artists:
            artist.draw(renderer)


def _plotted(ax: Axes) -> list[Artist]:
    return [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts, *ax.artists, *ax.tables]


def _in_order(ax: Axes) -> list[Artist]:
    plotted = set(_plotted(ax))
    children = [child for child in ax.get_children() if child in plotted]
    return [*sorted(children, key=Artist.get_zorder), ax.title]


def _wipe(ax: Axes) -> None:
    for artist in _plotted(ax):
        artist.remove()
    if legend := ax.get_legend():
        legend.set_visible(False)
    ax.containers.clear()
    ax.title.set_text("")
    ax.set_prop_cycle(None)
    ax.relim()
    ax.set_autoscale_on(True)


def _visible_legend(ax: Axes) -> Legend | None:
    legend = ax.get_legend()
    return legend if legend is not None and legend.get_visible() else None


def _frame_of(ax: Axes) -> list[Any]:
    """All that decides how the empty axes look, and how much room they leave around them."""
    legend = _visible_legend(ax)
    frame: list[Any] = [ax.axison, ax.get_aspect(), ax.get_xlim(), ax.get_ylim()]
    frame += [len(ax.get_title().splitlines()), legend and len(legend.texts)]
    for axis in (ax.xaxis, ax.yaxis):
        ticks = list(axis.get_majorticklocs())
        labels = axis.get_major_formatter().format_ticks(ticks)
        frame += [axis.get_scale(), axis.get_label_text(), ticks, labels]
    return frame
