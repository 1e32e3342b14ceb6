"""What holds for all the explorers. Each chapter's own tests check the data that it draws."""

import numpy as np
import pytest

from lecture_utils import explore

NAMES = [name for name in explore.__all__ if name.islower()]


def pixels(explorer):
    return np.array(explorer.canvas.figure.canvas.buffer_rgba(), dtype=int)


def assert_all_inside_the_picture(explorer):
    figure = explorer.canvas.figure
    box, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    overhang = max(-box.x0, -box.y0, box.x1 - width, box.y1 - height)
    assert overhang < 0.02, f"something is cut off at {explorer.values}"


@pytest.mark.parametrize("name", NAMES)
def test_every_control_changes_the_picture_and_reset_restores_it(name):
    explorer = getattr(explore, name)()
    start, first_values = pixels(explorer), dict(explorer.values)
    for key, control in explorer.controls.items():
        widget, pictures = explorer.widgets[key], {explorer.picture.value}
        assert widget.description
        if isinstance(control, explore.Resample):
            widget.click()
            pictures.add(explorer.picture.value)
        else:
            ends = [control.values[0], control.values[-1]]
            for value in ends if isinstance(control, explore.Slider) else control.values:
                widget.value = value
                assert explorer.values[key] == value
                pictures.add(explorer.picture.value)
                assert_all_inside_the_picture(explorer)
        assert len(pictures) > 1, f"{key} changes nothing"
        explorer.reset_button.click()
        assert explorer.values == first_values
    assert np.abs(pixels(explorer) - start).mean() < 0.5


@pytest.mark.parametrize("name", NAMES)
def test_extremes_work_together(name):
    explorer = getattr(explore, name)()
    choices = {k: c.values for k, c in explorer.controls.items() if isinstance(c, explore.Choice)}
    for pattern in ([0], [-1], [0, -1], [-1, 0]):
        ends = zip(choices.items(), pattern * len(choices), strict=False)
        explorer.set(**{key: values[end] for (key, values), end in ends})
        assert_all_inside_the_picture(explorer)
