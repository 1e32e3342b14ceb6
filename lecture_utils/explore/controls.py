"""The three kinds of control that an explorer can have."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import inf
from typing import Any

import ipywidgets as widgets

from lecture_utils.data.checks import check_integer, check_option
from lecture_utils.evaluation.display import rounded


class Control(ABC):
    """A labelled input of an explorer, and the value that it starts at."""

    label: str
    start: Any

    @abstractmethod
    def nearest(self, value: Any) -> Any:
        """The value of this control that `value` stands for."""

    @abstractmethod
    def build(self) -> widgets.Widget:
        """A new widget for this control."""


class Choice(Control):
    """A row of buttons, one for each of a few `values`. It starts at `start`, or the first."""

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        self.label, self.values = label, list(values)
        self.start = self.values[0] if start is None else self.nearest(start)

    def nearest(self, value: Any) -> Any:
        check_option(value, self.label, self.values)
        return value

    def build(self) -> widgets.Widget:
        style = {"description_width": "initial", "button_width": "auto"}
        layout = {"flex_flow": "row nowrap", "align_items": "center", "grid_gap": "6px"}
        return widgets.ToggleButtons(**self._selection(), style=style, layout=layout)

    def _selection(self) -> dict[str, Any]:
        options = [("∞" if value == inf else rounded(value, 3), value) for value in self.values]
        return {"description": self.label, "options": options, "value": self.start}


class Slider(Choice):
    """A slider that steps through numeric `values`, spaced in any way."""

    def nearest(self, value: Any) -> Any:
        return min(self.values, key=lambda option: 0 if option == value else abs(option - value))

    def build(self) -> widgets.Widget:
        style, layout = {"description_width": "initial"}, {"width": "auto", "flex": "1 1 22em"}
        return widgets.SelectionSlider(**self._selection(), style=style, layout=layout)


class Resample(Control):
    """A button whose value counts its clicks, to use as a seed. A click also resets `resets`."""

    start = 0

    def __init__(self, label: str = "New sample", resets: Iterable[str] = ()) -> None:
        self.label, self.resets = label, tuple(resets)

    def nearest(self, value: Any) -> int:
        return check_integer(value, self.label)

    def build(self) -> widgets.Widget:
        return widgets.Button(description=self.label, icon="random", layout={"width": "auto"})
