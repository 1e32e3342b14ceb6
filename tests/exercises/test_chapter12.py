"""Answers as a student would write them."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import lecture_utils as lu
from lecture_utils.exercises import chapter12


def test_refitting_for_every_row_is_accepted():
    def refitted(V, y, lam):
        ridge, rows = Ridge(lam, fit_intercept=False), range(len(y))
        weights = [ridge.fit(np.delete(V, i, 0), np.delete(y, i)).coef_ for i in rows]
        return np.mean((y - np.sum(V * weights, axis=1)) ** 2)

    assert chapter12.ridge_loo.assess(refitted).status == "right"


def test_a_forgotten_penalty_is_recognised():
    def unpenalised(V, y, lam):
        S = V @ np.linalg.pinv(V)
        return np.mean(((y - S @ y) / (1 - np.diag(S))) ** 2)

    assert "λ has no effect" in chapter12.ridge_loo.assess(unpenalised).message


@pytest.mark.parametrize(
    ("pick", "divisor", "words"),
    [(max, 2, "it means larger"), (min, 2, "smallest λ"), (max, 1, "Divide it by √K")],
)
@pytest.mark.parametrize("ddof", [0, 1])
def test_the_rule_is_judged_alike_for_either_ddof(pick, divisor, words, ddof):
    def rule(lams, errors):
        mean = errors.mean(1)
        return pick(lams[mean < mean.min() + errors[mean.argmin()].std(ddof=ddof) / divisor])

    assert words in chapter12.one_standard_error.assess(rule).message


def test_the_right_alpha_reproduces_a_folds_fit():
    X = np.random.default_rng(0).normal(size=(160, 3))
    y = X @ [1, 0.1, 0]
    theirs = Lasso(chapter12.lasso_alpha.answer, tol=1e-12).fit(X, y)
    assert theirs.coef_ == pytest.approx(lu.Lasso(8, standardize=False).fit(X, y).coef_)
