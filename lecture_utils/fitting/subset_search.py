"""Branch and bound for the subsets of columns with the smallest residual sum of squares (RSS).

No subset below a node of the tree fits better than the node's chosen and free columns together,
so the node is cut off once that RSS cannot beat the best subsets known.
"""

import numpy as np

from lecture_utils.data.checks import Floats, Rows
from lecture_utils.fitting.exact.unit_columns import ROUNDING
from lecture_utils.fitting.subset_tree import (
    Flags,
    Nodes,
    children,
    forward_order,
    free_weights,
    roots,
)

WORK_BUDGET = 800_000_000  # matrix entries visited for one problem: a few seconds
_ROW_WORK = 4_000  # Python's cost of handling a row of a batch, in entries
_NODE_WORK = 50  # a node's bookkeeping, in entries
_BATCH_ENTRIES = 2**20
_MANY_NODES = 200  # fewer do not repay the sharper bound


def best_subsets(table: Floats, sizes: Rows) -> Flags:
    """Which columns (S, V, p) form the best independent subset of at most each of V sizes.

    `table` is [A, c] with at most p rows and no column longer than 1; `sizes` ascend.
    """
    n_problems, _, p = table[:, :, :-1].shape
    order = forward_order(table, sizes[-1])
    last = np.full((n_problems, 1), p)
    table = np.take_along_axis(table, np.hstack([order, last])[:, None], axis=2)
    root = roots(table)
    records = _Records(root, sizes)
    records.try_prefixes(root)
    records.try_additions(root)
    work = np.zeros(n_problems)
    pending = [records.promising(root)]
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
        choosing, rejecting = children(nodes)
        records.try_additions(choosing)
        records.try_prefixes(rejecting)
        pairs = zip(records.promising(choosing), records.promising(rejecting), strict=True)
        pending.append(Nodes(*(np.concatenate(pair, axis=-1) for pair in pairs)))
    return np.take_along_axis(records.subsets[:, sizes], order.argsort()[:, None], axis=2)


class _Records:
    """The best subset so far of at most each size, for each problem."""

    def __init__(self, root: Nodes, sizes: Rows) -> None:
        p, n_problems = root.chosen.shape
        self.wanted, self.largest = sizes[sizes > 0], sizes[-1]
        self.root_factors = root.factor[:, :-1].transpose(2, 0, 1)
        self.subsets = np.zeros((n_problems, self.largest + 1, p), dtype=bool)
        # The RSS that a subset must get below. The last entry stands for sizes that are too large.
        self.to_beat = np.full((n_problems, self.largest + 2), np.inf)
        self.to_beat[:, [0, -1]] = -np.inf
        self.next_wanted = np.append(sizes, -1)[np.searchsorted(sizes, np.arange(2 * p + 3))]

    def goal(self, problem: Rows, size: Rows) -> Floats:
        """The RSS below which a subset of this size or more could be an answer."""
        return self.to_beat[problem, self.next_wanted[size]]

    def promising(self, nodes: Nodes) -> Nodes:
        """The nodes that may set a record with two or more further columns."""
        nodes = nodes.select(np.flatnonzero(nodes.floor < self.goal(nodes.problem, nodes.size + 2)))
        _, rank, p = self.root_factors.shape
        n_free = len(nodes.factor)
        if len(nodes.size) < _MANY_NODES or rank < p or n_free < 3:
            return nodes
        # A node's free columns are at least as far from dependent as the root's last ones, so
        # leaving some out costs at least σ_min² times the sum of their squared weights.
        problems = slice(nodes.problem.min(), nodes.problem.max() + 1)
        blocks = self.root_factors[problems, -n_free:, -n_free:]
        sigma = np.linalg.svd(blocks, compute_uv=False)[nodes.problem - problems.start, -1]
        weights = free_weights(nodes, regular=sigma > 0.01)
        costs = np.sort((sigma * weights) ** 2, axis=0)[:-2]
        bounds = np.vstack([nodes.floor, costs]).cumsum(axis=0)
        goals = self.goal(nodes.problem, nodes.size + np.arange(n_free, 1, -1)[:, None])
        return nodes.select(np.flatnonzero((bounds < goals).any(axis=0)))

    def try_prefixes(self, nodes: Nodes) -> None:
        """Try each node's chosen columns with its first 1, 2, 3, … free ones."""
        factor = nodes.factor
        rows = len(factor)
        rss = np.vstack([nodes.floor, factor[:0:-1, -1] ** 2]).cumsum(axis=0)[::-1]
        sizes = nodes.size + np.arange(1, rows + 1)[:, None]
        last, node = (rss < self.goal(nodes.problem, sizes)).nonzero()
        if len(node):
            dependent = np.abs(factor.diagonal()[node]) <= ROUNDING
            sound = ~(dependent & (np.arange(rows) <= last[:, None])).any(axis=1)
            last, node = last[sound], node[sound]
            self._enter(nodes, node, rss[last, node], np.zeros_like(last), last)

    def try_additions(self, nodes: Nodes) -> None:
        """Try each node's chosen columns with any one free column."""
        A, c = nodes.factor[:, :-1], nodes.factor[:, -1]
        squares = np.einsum("rfn,rfn->fn", A, A)
        products = np.einsum("rfn,rn->fn", A, c)
        total = np.einsum("rn,rn->n", c, c)
        needed = nodes.floor + total * (1 - ROUNDING) - self.goal(nodes.problem, nodes.size + 1)
        promising = products**2 > needed * np.maximum(squares, ROUNDING**2)
        column, node = (promising & (squares > ROUNDING**2)).nonzero()
        if len(node):
            # That screen subtracts squares. The residuals themselves keep every digit.
            slopes = products[column, node] / squares[column, node]
            residuals = c[:, node] - slopes * A[:, column, node]
            self._enter(nodes, node, nodes.floor[node] + (residuals**2).sum(axis=0), column, column)

    def _enter(self, nodes: Nodes, node: Rows, rss: Floats, first: Rows, last: Rows) -> None:
        """Record the best of these subsets: a node's chosen columns and free ones first…last."""
        problem, size = nodes.problem[node], self.next_wanted[nodes.size[node] + last - first + 1]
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
        wanted = self.wanted
        to_beat = self.to_beat[:, wanted]
        lowest = np.minimum.accumulate(to_beat, axis=1)
        holder = np.maximum.accumulate((to_beat == lowest) * wanted, axis=1)
        problem, beaten = (holder != wanted).nonzero()
        self.subsets[problem, wanted[beaten]] = self.subsets[problem, holder[problem, beaten]]
        self.to_beat[:, wanted] = lowest
