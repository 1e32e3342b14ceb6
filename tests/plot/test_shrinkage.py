import numpy as np
from matplotlib.figure import Figure
from numpy.testing import assert_array_equal

import lecture_utils as lu
from tests.drawn import line


def test_traces_follow_each_weight_and_ring_the_bold_ones_zeros():
    history = np.array([[1, -3], [0, -1], [0, 0], [0, 1e-12]])
    ax = lu.plot.weight_traces(history, ax=Figure().subplots())
    assert_array_equal([trace[:, 1] for trace in ax.collections[0].get_segments()], history.T)
    assert_array_equal(line(ax, "_bold"), [range(4), history[:, 1]])
    assert_array_equal(line(ax, "_zeros"), [[2], [0]])


def test_the_signed_axis_is_symmetric_and_logarithmic():
    ax = Figure().subplots()
    lu.plot.signed_log_axis(ax)
    place = ax.yaxis.get_transform().transform(np.array([-1000, 0, 0.1, 10, 1000]))
    assert place[0] == -place[-1]
    assert np.isclose(place[3] - place[2], place[4] - place[3])
    assert ax.get_yticklabels()[0].get_text() == "−1000"
