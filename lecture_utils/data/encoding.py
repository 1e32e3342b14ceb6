"""Any table as finite numbers, for the models and checks that take nothing else."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import TruncatedSVD
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from lecture_utils.data.checks import Floats, column_names
from lecture_utils.data.rows import as_column, as_table

MOST_CATEGORIES, MOST_COMPONENTS = 20, 50


class Encoded(NamedTuple):
    """A table as numbers, a name for each column, and the encoder, if it needed one."""

    numbers: Floats
    names: list[str]
    encoder: Any
    is_vector: bool

    @classmethod
    def of(cls, X: Any, table: Any) -> "Encoded":
        """From X as it was given, and the table that a model receives."""
        encoder, names = None, column_names(X)
        if _is_plain(table):
            numbers = np.asarray(table, dtype=float)
        else:
            encoder = _make_encoder(table)
            numbers = encoder.fit_transform(table)
            names = None if issparse(table) else encoder[-1].get_feature_names_out().tolist()
        names = names or [f"column {j}" for j in range(numbers.shape[1])]
        is_vector = len(as_table(X).shape) < len(table.shape)
        return cls(numbers, list(map(str, names)), encoder, is_vector)

    @property
    def is_plain(self) -> bool:
        return self.encoder is None

    def behind_encoder(self, model: Any) -> Any:
        """A model of numbers, as one that takes the table."""
        return make_pipeline(clone(self.encoder), model)

    def accepting(self, model: Any) -> Any:
        """A model of the table, as one that takes X as it was given, which may be 1-D."""
        return make_pipeline(FunctionTransformer(as_column), model) if self.is_vector else model


def _is_plain(table: Any) -> bool:
    dtypes = table.dtypes if hasattr(table, "columns") else [table.dtype]
    if issparse(table) or any(getattr(dtype, "kind", "O") not in "biuf" for dtype in dtypes):
        return False
    return bool(np.isfinite(pd.DataFrame(table).astype(float)).all(axis=None))


def _make_encoder(X: Any) -> Any:
    """An unfitted transformer that fills gaps and encodes text in tables like X."""
    if issparse(X):
        if X.shape[1] > MOST_COMPONENTS:
            return TruncatedSVD(MOST_COMPONENTS, random_state=0)
        return FunctionTransformer(_dense)
    gaps = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    categories = OneHotEncoder(
        handle_unknown="ignore", max_categories=MOST_CATEGORIES, sparse_output=False
    )
    by_kind = make_column_transformer(
        (gaps, make_column_selector(dtype_include="number")),
        (categories, make_column_selector(dtype_exclude="number")),
        verbose_feature_names_out=False,
    )
    return make_pipeline(FunctionTransformer(_numbers_and_text), by_kind)


def _numbers_and_text(X: Any) -> pd.DataFrame:
    """X with two kinds of column: floats, in which infinity is a gap, and text."""
    columns = {}
    for name, column in pd.DataFrame(X).infer_objects().items():
        if column.dtype.kind in "mM":
            column = pd.to_numeric(column).where(column.notna())
        if column.dtype.kind in "biuf":
            columns[str(name)] = column.astype(float).replace([np.inf, -np.inf], np.nan)
        else:
            columns[str(name)] = column.astype(object).map(str)
    return pd.DataFrame(columns)


def _dense(X: Any) -> Any:
    return X.toarray()
