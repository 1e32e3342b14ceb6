"""Branch and bound for the subsets of columns with the smallest residual sum of squares (RSS).

A node has chosen some columns, rejected others and left the rest free. No subset below it fits
better than its chosen and free columns together, so it is cut off once that RSS cannot beat the
best subsets known. Nodes with equally many free columns move together, in one array.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.unit_columns import ROUNDING

Flags: TypeAlias = NDArray[np.bool_]

WORK_BUDGET = 600_000_000  # matrix entries visited for one problem: a few seconds
_ROW_WORK = 4_000  # Python's cost of handling a row of a batch, in entries
_NODE_WORK = 50  # a node's bookkeeping, in entries
_BATCH_ENTRIES = 2**20


class _Nodes(NamedTuple):
    """Nodes with equally many free columns. The last axis of every array runs over the nodes."""

    factor: Floats  # triangular factor of [free columns, c], the chosen columns projected out
    floor: Floats  # RSS outside the factor's rows, which no free column can reduce
    size: Rows  # how many columns are chosen
    chosen: Flags
    problem: Rows

    def select(self, which: Rows) -> "_Nodes":
        return _Nodes(*(array.take(which, axis=-1) for array in self))


def best_subsets(table: Floats, sizes: Rows) -> Flags:
    """Which columns (S, V, p) form the best independent subset of at most each of V sizes.

    `table` is [A, c] with at most p rows and no column longer than 1; `sizes` ascend.
    """
    n_problems, _, p = table[:, :, :-1].shape
    order = _forward_order(table, sizes[-1])
    last = np.full((n_problems, 1), p)
    table = np.take_along_axis(table, np.hstack([order, last])[:, None], axis=2)
    root = _Nodes(
        factor=np.linalg.qr(table, mode="r").transpose(1, 2, 0),
        floor=np.zeros(n_problems),
        size=np.zeros(n_problems, dtype=np.intp),
        chosen=np.zeros((p, n_problems), dtype=bool),
        problem=np.arange(n_problems),
    )
    records = _Records(root, sizes)
    records.try_prefixes(root)
    records.try_additions(root)
    work = np.zeros(n_problems)
    pending = [root.select(records.promising(root, 2))]
    while pending:
        nodes = pending.pop()
        rows, width, n_nodes = nodes.factor.shape
        if n_nodes == 0 or rows < 2:
            continue
        if nodes.factor.size > _BATCH_ENTRIES and n_nodes > 1:
            # Finishing one half first bounds the memory, and finds a hopeless problem early.
            halves = np.array_split(nodes.problem.argsort(kind="stable"), 2)
            pending += [nodes.select(half) for half in reversed(halves)]
            continue
        node_work = rows * width + _NODE_WORK + rows * _ROW_WORK / n_nodes
        work += node_work * np.bincount(nodes.problem, minlength=n_problems)
        if work.max() > WORK_BUDGET:
            raise ValueError(
                f"Finding the best subset of up to {sizes[-1]} among {p} features takes more "
                f"than the limit of {WORK_BUDGET:,} steps. Use a smaller k, fewer columns or a "
                "lower degree, or select features with the lasso."
            )
        pending.append(_branch(nodes, records))
    return np.take_along_axis(records.subsets[:, sizes], order.argsort()[:, None], axis=2)


def _forward_order(table: Floats, n_steps: int) -> Rows:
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


def _branch(nodes: _Nodes, records: "_Records") -> _Nodes:
    """Choose and reject each node's first free column; return the children worth searching."""
    factor, floor, size, chosen, problem = nodes
    rows, width, _ = factor.shape
    with_column = chosen.copy()
    with_column[len(chosen) + 1 - width] = True
    dependent = np.abs(factor[0, 0]) <= ROUNDING
    taken = _Nodes(
        factor[1:, 1:], np.where(dependent, np.inf, floor), size + 1, with_column, problem
    )
    records.try_additions(taken)

    factor = _retriangulate(factor[:, 1:])
    if rows == width - 1:  # the last row now holds only a part of c
        factor, floor = factor[:-1], floor + factor[-1, -1] ** 2
    else:
        taken = taken._replace(factor=np.pad(taken.factor, ((0, 1), (0, 0), (0, 0))))
    rejected = _Nodes(factor, floor, size, chosen, problem)
    records.try_prefixes(rejected)

    children = (child.select(records.promising(child, 2)) for child in (taken, rejected))
    return _Nodes(*(np.concatenate(pair, axis=-1) for pair in zip(*children, strict=True)))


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


class _Records:
    """The best subset so far of at most each size, for each problem."""

    def __init__(self, root: _Nodes, sizes: Rows) -> None:
        p, n_problems = root.chosen.shape
        self.largest = sizes[-1]
        self.subsets = np.zeros((n_problems, self.largest + 1, p), dtype=bool)
        # The RSS that a subset must get below. The last entry stands for sizes that are too large.
        self.to_beat = np.full((n_problems, self.largest + 2), np.inf)
        self.to_beat[:, [0, -1]] = -np.inf
        self.next_wanted = np.append(sizes, -1)[np.searchsorted(sizes, np.arange(2 * p + 3))]

    def goal(self, problem: Rows, size: Rows) -> Floats:
        """The RSS below which a subset of this size or more could be an answer."""
        return self.to_beat[problem, self.next_wanted[size]]

    def promising(self, nodes: _Nodes, extra: int) -> Rows:
        """The nodes that may set a record with `extra` or more further columns."""
        return np.flatnonzero(nodes.floor < self.goal(nodes.problem, nodes.size + extra))

    def try_prefixes(self, nodes: _Nodes) -> None:
        """Try each node's chosen columns with its first 1, 2, 3, … free ones."""
        factor = nodes.factor
        rows, width, _ = factor.shape
        rss = np.empty_like(factor[:, -1])
        rss[-1], rss[:-1] = nodes.floor, factor[:0:-1, -1][::-1] ** 2
        rss = rss[::-1].cumsum(axis=0)[::-1]
        sizes = nodes.size + np.arange(1, rows + 1)[:, None]
        last, node = (rss < self.goal(nodes.problem, sizes)).nonzero()
        if len(node):
            dependent = np.abs(factor.diagonal()[node]) <= ROUNDING
            sound = ~(dependent & (np.arange(rows) <= last[:, None])).any(axis=1)
            last, node = last[sound], node[sound]
            self._enter(nodes, node, rss[last, node], np.zeros_like(last), last)

    def try_additions(self, nodes: _Nodes) -> None:
        """Try each node's chosen columns with any one free column."""
        A, c = nodes.factor[:, :-1], nodes.factor[:, -1]
        squares = np.einsum("rfn,rfn->fn", A, A)
        products = np.einsum("rfn,rn->fn", A, c)
        total = np.einsum("rn,rn->n", c, c)
        needed = nodes.floor + total * (1 - ROUNDING) - self.goal(nodes.problem, nodes.size + 1)
        usable = squares > ROUNDING**2
        column, node = (
            usable & (products**2 > needed * np.maximum(squares, ROUNDING**2))
        ).nonzero()
        if len(node):
            # That screen subtracts squares. The residuals themselves keep every digit.
            slopes = products[column, node] / squares[column, node]
            residuals = c[:, node] - slopes * A[:, column, node]
            self._enter(nodes, node, nodes.floor[node] + (residuals**2).sum(axis=0), column, column)

    def _enter(self, nodes: _Nodes, node: Rows, rss: Floats, first: Rows, last: Rows) -> None:
        """Record the best of these subsets: a node's chosen columns and free ones first…last."""
        problem, size = nodes.problem[node], nodes.size[node] + last - first + 1
        size = self.next_wanted[size]
        ranked = np.lexsort((rss, size, problem))
        best = ranked[np.diff((problem * (self.largest + 1) + size)[ranked], prepend=-1) != 0]
        best = best[rss[best] < self.to_beat[problem[best], size[best]]]
        p = len(nodes.chosen)
        free = np.arange(p) - (p + 1 - nodes.factor.shape[1])
        added = (first[best, None] <= free) & (free <= last[best, None])
        self.subsets[problem[best], size[best]] = nodes.chosen[:, node[best]].T | added
        # A later subset must win by more than rounding, or ties would multiply the search.
        self.to_beat[problem[best], size[best]] = (np.sqrt(rss[best]) - ROUNDING).clip(0) ** 2
        # A smaller subset also holds the record of any larger size that it beats.
        wanted = np.unique(self.next_wanted[1 : self.largest + 1])
        to_beat = self.to_beat[:, wanted]
        lowest = np.minimum.accumulate(to_beat, axis=1)
        holder = np.maximum.accumulate((to_beat == lowest) * wanted, axis=1)
        problem, beaten = (holder != wanted).nonzero()
        self.subsets[problem, wanted[beaten]] = self.subsets[problem, holder[problem, beaten]]
        self.to_beat[:, wanted] = lowest
