from dataclasses import replace

import numpy as np
import pytest
from matplotlib.figure import Figure

import lecture_utils as lu

CARS = lu.load_auto_mpg()


@pytest.fixture(scope="module")
def result():
    return lu.diagnose(lu.LeastSquares(), CARS.horsepower, CARS.mpg)


def draw(result):
    ax = lu.plot.diagnosis(result, ax=Figure().subplots())
    ax.figure.draw_without_rendering()
    return ax


def test_bars_are_the_errors_and_the_gains(result):
    ax = draw(result)
    train, validation, *terms = ax.patches[:5]
    remedies = ax.patches[5:]
    sizes = [result.floor, result.bias2, result.variance]
    assert [bar.get_width() for bar in terms] == pytest.approx(sizes)
    assert [bar.get_x() for bar in terms] == pytest.approx([0, sizes[0], sum(sizes[:2])])
    assert (train.get_width(), validation.get_width()) == (
        result.train_error,
        result.validation_error,
    )
    assert [-bar.get_width() for bar in remedies] == pytest.approx(
        [r.gain for r in result.remedies]
    )
    assert [bool(bar.get_hatch()) for bar in remedies] == [
        r.is_extrapolation for r in result.remedies
    ]
    (floor,) = (line for line in ax.lines if line.get_label().startswith("floor"))
    assert floor.get_xdata()[0] == result.floor
    whiskers = [np.ptp(lines.get_segments()[0][:, 0]) / 2 for lines in ax.collections]
    assert whiskers[:3] == pytest.approx(
        [result.train_stderr, result.validation_stderr, result.remedies[0].stderr]
    )


def test_a_wild_error_leaves_the_floor_visible(result):
    ax = draw(replace(result, validation_error=1e9))
    assert result.floor > ax.get_xlim()[1] / 20
    assert "1e+09" in [text.get_text() for text in ax.texts]


def test_a_perfect_fit_still_has_an_axis():
    ax = draw(lu.diagnose(lu.LeastSquares(), np.arange(20), np.ones(20)))
    assert ax.get_xlim()[1] > 0
