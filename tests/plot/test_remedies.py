from numpy.testing import assert_allclose

import lecture_utils as lu


def test_the_terms_stack_up_to_the_error(ax):
    lu.plot.remedies({"before": (2.0, 0.5), "after": (0.25, 1.0)}, noise=1, ax=ax)
    spans = [(bar.get_x(), bar.get_width()) for bar in ax.patches]
    assert_allclose(spans, [(0, 1), (0, 1), (1, 2), (1, 0.25), (3, 0.5), (1.25, 1)])
    assert [text.get_text() for text in ax.texts] == ["3.50", "2.25"]
    assert ax.lines[0].get_xdata()[0] == 3.5
