"""Live figures. `Explorer` is the mechanism; each function here opens one of the course's."""

from lecture_utils.explore.chapter02 import two_fits
from lecture_utils.explore.controls import Choice, Resample, Slider
from lecture_utils.explore.explorer import Explorer

__all__ = [
    "Choice",
    "Explorer",
    "Resample",
    "Slider",
    "two_fits",
]
