"""The tree of all subsets of columns, many nodes at a time.

A node has chosen some columns, rejected others and left the rest free. Its two children choose
and reject its first free column. Only orthogonal steps are taken, so no accuracy is lost.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.exact.unit_columns import ROUNDING

Flags: TypeAlias = NDArray[np.bool_]


class Nodes(NamedTuple):
    """Nodes with equally many free columns. The last axis of every array runs over the nodes."""

    factor: Floats  # triangular factor of [free columns, c], the chosen columns projected out
    floor: Floats  # RSS outside the factor's rows, which no free column can reduce
    size: Rows  # how many columns are chosen
    chosen: Flags
    problem: Rows

    def select(self, which: Rows) -> "Nodes":
        arrays: list[Any] = [array.take(which, axis=-1) for array in self]
        return Nodes(*arrays)


def roots(table: Floats) -> Nodes:
    """One node for each problem [A, c], with every column free. A has at most p rows."""
    n_problems, _, width = table.shape
    return Nodes(
        factor=np.linalg.qr(table).R.transpose(1, 2, 0),
        floor=np.zeros(n_problems),
        size=np.zeros(n_problems, dtype=np.intp),
        chosen=np.zeros((width - 1, n_problems), dtype=bool),
        problem=np.arange(n_problems),
    )


def children(nodes: Nodes) -> tuple[Nodes, Nodes]:
    """The nodes that choose the first free column, and those that reject it."""
    factor, floor, size, chosen, problem = nodes
    rows, width, _ = factor.shape
    projected, with_column = factor[1:, 1:], chosen.copy()
    with_column[len(chosen) + 1 - width] = True
    # A dependent column adds nothing: the other child holds equally good, smaller subsets.
    floor_with = np.where(np.abs(factor[0, 0]) > ROUNDING, floor, np.inf)

    factor = _retriangulate(factor[:, 1:])
    if rows == width - 1:  # the last row now holds only a part of c
        factor, floor = factor[:-1], floor + factor[-1, -1] ** 2
    else:
        projected = np.concatenate([projected, np.zeros_like(factor[:1])])
    return (
        Nodes(projected, floor_with, size + 1, with_column, problem),
        Nodes(factor, floor, size, chosen, problem),
    )


def free_weights(nodes: Nodes, regular: Flags) -> Floats:
    """The free columns' least-squares weights at nodes with a `regular` factor; 0 at the others."""
    factor = nodes.factor
    weights = np.zeros(factor[:, -1].shape)
    for row in reversed(range(len(factor))):
        rest = factor[row, -1] - np.einsum("fn,fn->n", factor[row, row:-1], weights[row:])
        np.divide(rest, factor[row, row], out=weights[row], where=regular)
    return weights


def forward_order(table: Floats, n_steps: int) -> Rows:
    """Columns in the order of forward selection. Rejecting early ones then cuts off the most."""
    table, each = table.copy(), np.arange(len(table))
    A, c = table[:, :, :-1], table[:, :, -1]
    turn = np.full(A[:, 0].shape, n_steps)
    for step in range(n_steps):
        lengths = np.linalg.norm(A, axis=1)
        usable = lengths > ROUNDING
        lengths[~usable] = np.inf
        gains = np.where(turn < step, -1, np.abs(c[:, None] @ A)[:, 0] / lengths + usable)
        best = (gains >= gains.max(axis=1, keepdims=True) - ROUNDING).argmax(axis=1)
        turn[each, best] = step
        direction = A[each, :, best] / lengths[each, best, None]
        table -= direction[:, :, None] * (direction[:, None] @ table)
    return turn.argsort(axis=1, kind="stable")


def _retriangulate(factor: Floats) -> Floats:
    """Clear the one diagonal below the triangle, by Givens rotations."""
    result = np.zeros(factor.shape)
    upper = factor[0]
    for row in range(len(factor) - 1):
        lower = factor[row + 1, row:]
        a, b = upper[0], lower[0]
        a = np.where(np.abs(a) < 1e-100, 1e-100, a)  # so that two zeros need no special case
        length = np.sqrt(a * a + b * b)
        cos, sin = a / length, b / length
        np.add(cos * upper, sin * lower, out=result[row, row:])
        upper = cos * lower[1:] - sin * upper[1:]
    result[-1, len(factor) - 1 :] = upper
    return result
