"""Call a drawing, and record its picture."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from lecture_utils.explore.live.recorder import UNITS, NeedsPixelsError, Parts, Recorder
from lecture_utils.plot.style import DPI, WIDTH, course_style

MOST_LAYOUTS = 32

Drawing = Callable[[list[Axes]], Any]


class Frame(NamedTuple):
    """One picture. A panel is [left, right, the names of its parts]; a phone stacks the panels."""

    panels: list[Any]
    parts: Parts
    returned: Any  # by the drawing


class Canvas:
    """A new figure for every picture, so that all a drawing does shows, and nothing lingers."""

    def __init__(self, widths: Sequence[float], height: float) -> None:
        self._widths, self._height = widths, height
        # Hinting would fit the still's letters to its pixels, and the browser's have other pixels.
        self._style: Any = course_style() | {"text.hinting": "no_hinting"}
        self._recorder = Recorder(2 * DPI * WIDTH, 2 * DPI * height, 2 * DPI)
        self.axes: list[Axes] = []

    def record(self, draw: Drawing) -> Frame:
        with mpl.rc_context(self._style):
            self._recorder.take()  # what a failed drawing left behind
            return self._record(draw)

    def still(self, draw: Drawing) -> bytes:
        """The picture as matplotlib paints it, in a PNG file."""
        with mpl.rc_context(self._style):
            figure, axes = self._new_figure()
            draw(axes)
            FigureCanvasAgg(figure).print_png(file := BytesIO())
        figure.clear()  # frees the pixels now, and not when the garbage collector next comes by
        figure.set_canvas(FigureCanvasBase(figure))
        return file.getvalue()

    def _record(self, draw: Drawing) -> Frame:
        figure, self.axes = self._new_figure()
        returned, recorder = draw(self.axes), self._recorder
        recorder.splits_artists = True
        try:
            figure.draw(recorder)
        except NeedsPixelsError:
            recorder.take()
            pixels, _ = FigureCanvasAgg(figure).print_to_buffer()
            image = np.frombuffer(pixels, np.uint8).reshape(int(recorder.height), -1, 4)
            recorder.draw_image(recorder.new_gc(), 0, 0, image[::-1])
        names, parts = recorder.take()
        return Frame([[0, UNITS * recorder.width, names]], parts, returned)

    def _new_figure(self) -> tuple[Figure, list[Axes]]:
        figure, recorder = Figure((WIDTH, self._height), dpi=2 * DPI), self._recorder
        figure.canvas.get_renderer = lambda: recorder  # type: ignore[attr-defined]  # for layout
        grid = figure.subplots(1, len(self._widths), width_ratios=self._widths, squeeze=False)
        return figure, list(grid[0])


class _Layout(NamedTuple):
    positions: list[Any]
    spans: list[list[int]]
    recorded: dict[Any, tuple[list[str], Parts]]


class SteadyCanvas(Canvas):
    """One figure for all the pictures, which is several times as fast.

    Only what was plotted is removed between pictures. The layout, ticks and legends are worked out
    and recorded once for each appearance that `_appearance` can tell apart.
    """

    def __init__(self, widths: Sequence[float], height: float) -> None:
        super().__init__(widths, height)
        with mpl.rc_context(self._style):
            self._figure, self.axes = self._new_figure()
        self._layouts: dict[str, _Layout] = {}
        self._layout: _Layout | None = None

    def _record(self, draw: Drawing) -> Frame:
        for ax in self.axes:
            _wipe(ax)
        returned, layout = draw(self.axes), self._lay_out()
        panels, parts = [], Parts()
        for ax, span in zip(self.axes, layout.spans, strict=True):
            names, legend = [], ax.get_legend()
            fixed = [ax.patch, ax.xaxis, ax.yaxis, *ax.spines.values()]
            for artist in _in_painting_order(ax, fixed):
                key = (
                    artist
                    if artist in fixed
                    else (ax, legend.get_gid())
                    if legend and artist is legend
                    else None
                )
                if not (found := layout.recorded.get(key)):
                    artist.draw(self._recorder)
                    found = self._recorder.take()
                    layout.recorded.update({key: found} if key else {})
                names += found[0]
                parts |= found[1]
            panels.append([*span, names])
        return Frame(panels, parts, returned)

    def _lay_out(self) -> _Layout:
        appearance = repr(list(map(_appearance, self.axes)))
        if (layout := self._layouts.get(appearance)) is None:
            self._figure.draw(self._recorder)
            self._recorder.take()
            boxes: list[Any] = [ax.get_tightbbox(self._recorder) for ax in self.axes]
            spans = [[int(UNITS * box.x0), int(UNITS * box.x1)] for box in boxes]
            layout = _Layout([ax.get_position(original=True) for ax in self.axes], spans, {})
            self._layouts = dict([*self._layouts.items(), (appearance, layout)][-MOST_LAYOUTS:])
        elif layout is not self._layout:
            for ax, position in zip(self.axes, layout.positions, strict=True):
                ax.set_position(position)
                ax.set_in_layout(True)
                ax.apply_aspect()
        self._layout = layout
        return layout


def _plotted(ax: Axes) -> list[Artist]:
    return [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts, *ax.artists, *ax.tables]


def _wipe(ax: Axes) -> None:
    for artist in _plotted(ax):
        artist.remove()
    if legend := ax.get_legend():
        legend.set_visible(False)  # `plot.legend` shows it again if it still fits
    ax.containers.clear()
    ax.title.set_text("")
    ax.set_prop_cycle(None)
    ax.relim()
    ax.set_autoscale_on(True)


def _in_painting_order(ax: Axes, fixed: list[Any]) -> list[Artist]:
    shown = [a for a in ax.get_children() if a.get_visible() and (ax.axison or a not in fixed)]
    return sorted(shown, key=lambda artist: (artist is not ax.patch, artist.get_zorder()))


def _appearance(ax: Axes) -> list[Any]:
    """What decides how the empty axes look, and how much room they leave around them."""
    legend = ax.get_legend()
    traits: list[Any] = [ax.axison, ax.get_aspect(), ax.get_xlim(), ax.get_ylim()]
    traits += [
        len(ax.get_title().splitlines()),
        len(legend.texts) if legend and legend.get_visible() else 0,
    ]
    for axis in (ax.xaxis, ax.yaxis):
        ticks = np.asarray(axis.get_majorticklocs()).tolist()
        labels = axis.get_major_formatter().format_ticks(ticks)
        traits += [axis.get_scale(), axis.get_label_text(), ticks, labels]
    return traits
