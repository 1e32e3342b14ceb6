import numpy as np
import pandas as pd
import pytest

from lecture_utils.data.split import split

x = np.arange(100.0)


def test_parts_are_shuffled_disjoint_and_paired():
    parts = split(x, -x)
    xs = np.concatenate([parts.X_train, parts.X_validation, parts.X_test])
    ys = np.concatenate([parts.y_train, parts.y_validation, parts.y_test])
    assert sorted(xs) == list(x) != list(xs)
    assert list(ys) == list(-xs)
    assert parts.X_train.shape == (60,)
    assert repr(parts) == "Split(60 training, 20 validation and 20 test rows)"


def test_pandas_objects_keep_their_names_and_labels():
    table = pd.DataFrame({"size": x, "price": 2 * x}, index=x[::-1])
    parts = split(table[["size"]], table["price"])
    pd.testing.assert_frame_equal(parts.X_test, table.loc[parts.y_test.index, ["size"]])
    assert parts.y_train.name == "price"


def test_test_rows_follow_the_seed_but_not_the_validation_share():
    two_parts = split(x, x, validation=0)
    assert (len(two_parts.X_train), len(two_parts.X_validation)) == (80, 0)
    assert list(two_parts.X_test) == list(split(x, x).X_test) != list(split(x, x, seed=1).X_test)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"test": 0.001}, "test=0.001 of 100 rows is less than one row"),
        ({"test": 20}, "share of the rows below 1"),
        ({"validation": -0.1}, "validation is -0.1"),
        ({"validation": 0.5, "test": 0.5}, "none of the 100 rows for training"),
    ],
)
def test_impossible_shares_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        split(x, x, **options)


def test_unequal_lengths_are_refused():
    with pytest.raises(ValueError, match="X has 100 rows but y has 99"):
        split(x, x[1:])
