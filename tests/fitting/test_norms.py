import mpmath
import numpy as np
import pytest

import lecture_utils as lu


@pytest.mark.parametrize(("p", "size"), [(0, 2), (1, 7), (2, 5), (np.inf, 4)])
def test_the_usual_norms_of_a_small_vector(p, size):
    assert lu.norm([3, 0, -4], p) == size
    assert lu.norm([0, 0], p) == 0


@pytest.mark.parametrize(
    ("w", "p"),
    [
        ([3, -4, 1e-3], 0.5),
        ([3, -4, 4], 1000),
        ([1e-200, -1e-200], 1000),
        ([1e150, 1e150, 1e-300], 3),
        ([1e-170, 3e-170], 2),
        ([1e-300, 2e-300], 0.0006),
        ([1e100, 1e-300], 0.002),
        ([0, -7, 0], 1e-30),
        ([3, -4], 1e30),
    ],
)
def test_it_agrees_with_high_precision_where_plain_powers_fail(w, p):
    with mpmath.workdps(80):
        exact = mpmath.fsum(abs(mpmath.mpf(entry)) ** p for entry in w) ** (1 / mpmath.mpf(p))
    assert lu.norm(w, p) == pytest.approx(float(exact), rel=1e-11, abs=0)


@pytest.mark.parametrize("p", [1e-4, 5e-324])
def test_an_answer_too_large_for_a_float_is_an_error(p):
    with pytest.raises(OverflowError, match="p=0 to count"):
        lu.norm([3, 4], p)


@pytest.mark.parametrize("p", [-1, -np.inf, np.nan, "2", None, True, [1, 2]])
def test_a_bad_p_is_named(p):
    with pytest.raises(ValueError, match=r"p is .*0 or more"):
        lu.norm([3, 4], p)


@pytest.mark.parametrize(
    ("w", "words"), [([1, np.nan], "NaN in row 1"), ([], "empty"), (np.eye(2), "shape")]
)
def test_a_bad_vector_is_named(w, words):
    with pytest.raises(ValueError, match=f"w .*{words}"):
        lu.norm(w, 2)
