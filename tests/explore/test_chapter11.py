import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import lecture_utils as lu
from tests.drawn import line


def f(X):
    return 2 * X[:, 0] + 2.5 * X[:, 0] * X[:, 1] + 2 * X[:, 2] + 1.5 * X[:, 3]


@pytest.mark.parametrize(
    ("patient", "remedy", "doses", "setting"),
    [
        ("A", "more rows", 3, (800, 3, 1, 400)),
        ("A", "higher degree", 3, (100, 3, 4, 50)),
        ("A", "smaller λ", 0, (100, 3, 1, 50)),
        ("B", "fewer features", 3, (100, 2, 3, 0.3)),
        ("B", "more features", 3, (100, 8, 3, 0.3)),
        ("B", "larger λ", 2, (100, 5, 3, 30)),
    ],
)
def test_the_terms_are_those_of_scikit_learns_ridge(patient, remedy, doses, setting):
    rows, columns, degree, lam = setting
    rng = np.random.default_rng(0)
    X, new = rng.uniform(-1, 1, (800, 8))[:rows], rng.uniform(-1, 1, (500, 8))
    steps = StandardScaler(), PolynomialFeatures(degree), StandardScaler(), Ridge(lam)
    S = make_pipeline(*steps).fit(X[:, :columns], np.eye(rows)).predict(new[:, :columns])
    terms, fits = lu.explore.six_remedies().set(patient=patient, remedy=remedy, doses=doses).axes
    assert line(terms, "bias²")[1, doses] == pytest.approx(np.mean((S @ f(X) - f(new)) ** 2))
    assert line(terms, "variance")[1, doses] == pytest.approx(np.sum(S**2) / 500)
    assert_allclose(line(fits, "mean fit"), [f(new)[:40], (S @ f(X))[:40]], atol=1e-8)


def test_doses_not_yet_taken_are_not_shown():
    explorer = lu.explore.six_remedies().set(patient="B", remedy="larger λ")
    assert line(explorer.axes[0], "error")[0].tolist() == [0]
    assert line(explorer.set(doses=2).axes[0], "error")[0].tolist() == [0, 1, 2]
