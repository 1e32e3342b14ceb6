"""Random ReLU features: a model whose size can be turned up past the number of rows."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from lecture_utils.data.checks import (
    Floats,
    check_features,
    check_integer,
    check_same_columns,
    check_table_size,
    column_names,
)
from lecture_utils.data.problem import Problem


class ReluFeatures(TransformerMixin, BaseEstimator):
    """The p features max(0, aⱼ·x) / √p, each with its own random direction aⱼ.

    Every bend passes through the origin, so they suit several columns that are centred on 0.
    Dividing by √p gives a penalty λ about the same strength at every p.

    Parameters
    ----------
    p
        How many features to make.
    seed
        Fixes the directions. A larger p keeps those of a smaller one and adds more.
    """

    def __init__(self, p: int = 100, seed: int = 0) -> None:
        self.p = p
        self.seed = seed

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Draw the directions. Nothing is learnt from X but which columns it has."""
        rows, self.n_features_in_ = check_features(X).shape
        self._columns, p = column_names(X), check_integer(self.p, "p", 1)
        check_table_size(max(rows, self.n_features_in_), p, "Use a smaller p.")
        rng = np.random.default_rng(check_integer(self.seed, "seed"))
        self.directions_ = rng.normal(size=(p, self.n_features_in_))
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """A row of p features for each row of X."""
        check_is_fitted(self)
        check_same_columns(X, self._columns)
        rows = check_features(X)
        if rows.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {rows.shape[1]} column(s), but the features were drawn for "
                f"{self.n_features_in_}. Pass the columns that they were fitted on."
            )
        return np.maximum(rows @ self.directions_.T, 0) / np.sqrt(len(self.directions_))

    def recast(self, problem: Problem) -> tuple[Problem, Floats]:
        """A fixed-design problem and its test points, with these features in place of x.

        Pass them to ``lu.decompose_exact`` as `problem` and `x_test`.
        """
        if not problem.has_fixed_design:
            raise ValueError("problem has design='random'. Use design='fixed', or an array of x.")
        inputs = problem.sample()[0], problem.test_points()
        self.fit(inputs[0])
        known = [(self.transform(X), problem.truth_at(X)) for X in inputs]

        def truth(rows: Floats) -> Floats:
            # The features do not determine x, so f cannot be worked out anywhere else.
            for features, values in known:
                if np.array_equal(check_features(rows), features):
                    return values
            raise ValueError(
                "The truth is unknown at these points. Use the test points that recast returned."
            )

        return Problem(truth, problem.noise_sd, design=known[0][0]), known[1][0]
