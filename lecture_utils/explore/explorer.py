"""The one explorer mechanism: controls, a drawing, and the picture that follows them."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets
from matplotlib.axes import Axes

from lecture_utils.data.checks import check_option
from lecture_utils.explore.canvas import Canvas
from lecture_utils.explore.controls import Choice, Control, Resample
from lecture_utils.plot.style import DPI, HEIGHT, WIDTH


class Explorer:
    """A live figure. As the last line of a cell it shows itself, with a still for readers.

    Parameters
    ----------
    title
        A few words on what it shows.
    draw
        Called as ``draw(axes, **values)`` on every move, with a list of empty axes and the value
        of each control. It is quickest when it keeps the axis limits and labels the same.
    controls
        A `Slider`, `Choice` or `Resample` for each keyword of `draw`.
    widths
        The relative width of each panel.
    height
        The figure's height in inches, for a width of 10.
    """

    def __init__(
        self,
        title: str,
        draw: Callable[..., None],
        controls: Mapping[str, Control],
        *,
        widths: Sequence[float] = (1, 1),
        height: float = HEIGHT,
    ) -> None:
        self.title, self.controls, self.draw = title, dict(controls), draw
        self.values = self._starts(self.controls)
        self.canvas = Canvas(widths, height)
        self.widgets = {name: self._build(name) for name in self.controls}
        self.reset_button = widgets.Button(
            description="Reset", icon="undo", layout={"width": "auto"}
        )
        self.reset_button.add_class("lu-reset").on_click(lambda _: self.reset())
        self.picture = widgets.Image(format="jpeg", layout={"width": "100%", "margin": "6px 0 0"})
        self.error = widgets.Label(layout={"display": "none"}).add_class("lu-error")
        row = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "2px 12px"}
        panel = widgets.Box([*self.widgets.values(), self.reset_button], layout=row)
        self.widget = widgets.VBox(
            [panel, self.picture.add_class("lu-picture"), self.error],
            layout={"width": f"{WIDTH * DPI:.0f}px", "max_width": "100%"},
        ).add_class("lu-explorer")
        self._redraw()

    @property
    def axes(self) -> list[Axes]:
        """The panels, holding what is drawn now."""
        return self.canvas.axes

    def set(self, **values: Any) -> "Explorer":
        """Move any of the controls and redraw once. A slider goes to its nearest step."""
        checked = {}
        for name, value in values.items():
            check_option(name, "The control", self.controls)
            checked[name] = self.controls[name].nearest(value)
        self.values |= checked
        for name, value in checked.items():
            if isinstance(self.controls[name], Choice):
                self.widgets[name].value = value
        self._redraw()
        return self

    def reset(self) -> None:
        """Put every control back where it started."""
        self.set(**self._starts(self.controls))

    def __repr__(self) -> str:
        return f"<Explorer: {self.title}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = {
            "image/png": b64encode(self.canvas.encode("png")).decode(),
            "text/plain": repr(self),
        }
        width, height = (round(DPI * inches) for inches in self.canvas.figure.get_size_inches())
        return self.widget._repr_mimebundle_() | still, {
            "image/png": {"width": width, "height": height}
        }

    def _starts(self, names: Any) -> dict[str, Any]:
        return {name: self.controls[name].start for name in names}

    def _build(self, name: str) -> widgets.Widget:
        control = self.controls[name]
        widget = control.build().add_class("lu-control")
        if isinstance(control, Resample):
            widget.on_click(
                lambda _: self.set(**{name: self.values[name] + 1}, **self._starts(control.resets))
            )
        else:
            widget.observe(partial(self._moved, name), "value")
        return widget

    def _moved(self, name: str, change: Any) -> None:
        if change.new != self.values[name]:  # `set` has recorded its own moves already
            self.set(**{name: change.new})

    def _redraw(self) -> None:
        try:
            self.canvas.paint(partial(self.draw, **self.values))
        except Exception as error:
            # Jupyter hides what a widget's callback raises, and the old picture would mislead.
            self.error.value, self.error.layout.display = f"Could not draw this: {error}", None
            raise
        self.error.value, self.error.layout.display = "", "none"
        self.picture.value = self.canvas.encode("jpeg", quality=88)
