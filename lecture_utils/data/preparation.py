"""From a table and the name of its target to X and y, with an account of every change."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from difflib import get_close_matches

import numpy as np
import pandas as pd

from lecture_utils.data.checks import check_data, check_type
from lecture_utils.data.columns import (
    MAX_CATEGORIES,
    has_id_name,
    interpret,
    is_identifier,
    is_row_number,
)

_LISTED = 8  # names in one line of the account


def prepare(table: pd.DataFrame, target: Hashable) -> tuple[pd.DataFrame, pd.Series]:
    """Return the features X and the target y as floats, and print what was done to get them.

    Rows with missing values are dropped. Row numbers, identifiers, constant columns and columns
    with many gaps are left out. Each category but the commonest becomes a 0/1 column such as
    `origin=Japan`, and dates become days. Duplicate rows are reported and kept.
    X and y keep the table's index, and the table itself is not changed.
    """
    columns, target = _columns(table), str(target)
    y, target_unit = _target(columns, target)
    del columns[target]
    features, units, left_out = _features(columns)

    rows = y.notna().to_numpy()
    gaps = {name: column.isna().to_numpy() & rows for name, column in features.items()}
    complete, too_empty = _complete_rows(gaps, rows)
    for name in too_empty:
        del features[name]
        left_out["too many missing values"].append(f"{name} ({gaps.pop(name).sum():,})")
    X, encoded, constant = _encode(features, complete)
    left_out["constant"] += constant

    account = [f"Left out, {why}: {_listed(names)}." for why, names in left_out.items() if names]
    if X.columns.empty:
        raise ValueError(" ".join([f"No column is left to predict {target!r} from.", *account]))
    y = y[complete]
    X.index = y.index = table.index[complete]
    check_data(X, y)
    if not complete.all():
        counts = {target: (~rows).sum()} | {name: gap.sum() for name, gap in gaps.items()}
        causes = sorted(filter(counts.__getitem__, counts), key=lambda name: -counts[name])
        account.append(
            f"Dropped {(~complete).sum():,} of {len(table):,} rows for missing values in: "
            f"{_listed(f'{name} ({counts[name]:,})' for name in causes)}."
        )
    if converted := [f"{name} ({unit})" for name, unit in units.items() if name in X]:
        account.append(f"Turned into numbers: {_listed(converted)}.")
    if encoded:
        account.append(f"Encoded as 0/1 columns: {_listed(encoded)}.")
    label = f"{target} ({target_unit})" if target_unit else target
    size = f"{_counted(len(X), 'row')}, {_counted(X.shape[1], 'feature')}"
    print(f"Target {label}: {size}.", *account, *_duplicates(X, y), sep="\n")
    return X, y


def _columns(table: pd.DataFrame) -> dict[str, pd.Series]:
    check_type(table, "table", pd.DataFrame, "a DataFrame, as read_table gives")
    names = pd.Index([str(name) for name in table.columns])
    if names.has_duplicates:
        raise ValueError(
            f"Several columns are named {names[names.duplicated()][0]!r}. Rename them."
        )
    return dict(table.set_axis(names, axis=1).reset_index(drop=True).items())


def _target(columns: dict[str, pd.Series], target: str) -> tuple[pd.Series, str | None]:
    if target not in columns:
        folded = {name.casefold(): name for name in columns}
        nearest = get_close_matches(target.casefold(), folded, cutoff=0)
        raise ValueError(
            f"The table has no column {target!r}. "
            f"The nearest names are: {_listed(repr(folded[name]) for name in nearest)}."
        )
    y, unit = interpret(columns[target])
    if y.dtype.kind != "f":
        raise ValueError(
            f"The target {target!r} holds categories ({_listed(map(repr, y.cat.categories))}). "
            "Regression predicts a number: choose a numeric column."
        )
    if y.nunique() < 2:
        raise ValueError(
            f"The target {target!r} has fewer than two different values. Choose another column."
        )
    return y, unit


def _features(
    columns: dict[str, pd.Series],
) -> tuple[dict[str, pd.Series], dict[str, str], dict[str, list[str]]]:
    """The usable columns, the units of the converted ones, and the others by their fault."""
    features, units, left_out = {}, {}, defaultdict(list)
    for name, original in columns.items():
        chosen = isinstance(original.dtype, pd.CategoricalDtype)
        column, unit = interpret(original.astype("category") if has_id_name(original) else original)
        numeric = column.dtype.kind == "f"
        if (levels := column.nunique()) < 2:
            left_out["constant" if levels else "empty"].append(name)
        elif numeric and unit is None and len(columns) > 1 and is_row_number(column):
            left_out["row number"].append(name)
        elif not numeric and not chosen and is_identifier(column):
            left_out["identifier"].append(f"{name} ({levels:,} different values)")
        elif not numeric and not chosen and levels > MAX_CATEGORIES:
            left_out[f"over {MAX_CATEGORIES} categories"].append(f"{name} ({levels:,})")
        else:
            features[name] = column
            if unit:
                units[name] = unit
    return features, units, left_out


def _complete_rows(gaps: dict[str, np.ndarray], rows: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """The rows without gaps, and the columns given up so that most rows stay."""
    complete, too_empty, n_rows = rows, [], rows.sum()
    for name in sorted(gaps, key=lambda name: gaps[name].sum()):
        remaining = complete & ~gaps[name]
        # In a long table, a nearly full column is worth more than the rows that it costs.
        affordable = gaps[name].sum() <= n_rows / 10 and remaining.sum() >= 1000
        if remaining.sum() >= n_rows / 2 or affordable:
            complete = remaining
        else:
            too_empty.append(name)
    return complete, too_empty


def _encode(
    features: dict[str, pd.Series], rows: np.ndarray
) -> tuple[pd.DataFrame, list[str], list[str]]:
    """X on the given rows, a note on each encoded column, and the columns constant there."""
    names, arrays, encoded, constant = [], [], [], []
    for name, column in features.items():
        values = column.to_numpy()[rows]
        if (values == values[0]).all():
            constant.append(name)
        elif column.dtype.kind == "f":
            names.append(name)
            arrays.append(values)
        else:
            codes = column.cat.codes.to_numpy()[rows]
            counts, levels = np.bincount(codes), column.cat.categories
            reference = counts.argmax()
            others = [code for code in np.flatnonzero(counts) if code != reference]
            names += [f"{name}={levels[code]}" for code in others]
            arrays += [codes == code for code in others]
            encoded.append(f"{name} ({len(others) + 1} categories, against {levels[reference]})")
    matrix = np.array(arrays, dtype=float).T
    return pd.DataFrame(matrix if names else None, columns=names, copy=False), encoded, constant


def _duplicates(X: pd.DataFrame, y: pd.Series) -> list[str]:
    rows = np.column_stack([X, y]) + 0.0  # adding 0 turns −0 into 0
    count = len(rows) - len({row.tobytes() for row in rows})
    if count == 0:
        return []
    return [
        f"Found {_counted(count, 'duplicate row')}, all kept. A row in training with its copy in "
        "validation makes the error look too small.",
        "If they are copies and not separate cases, remove them: "
        "keep = ~X.assign(_y=y).duplicated(); X, y = X[keep], y[keep]",
    ]


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
