"""Cut a long loop into batches that are stacked calls of bounded memory."""

from collections.abc import Sequence

import numpy as np

from lecture_utils.data.checks import Rows

CACHE_SIZED = 2**16
MEMORY_SIZED = 2**21


def batches(count: int, each: int, budget: int = CACHE_SIZED, at_least: int = 1) -> list[slice]:
    """Slices of range(count) that hold about `budget` numbers, at `each` numbers an item."""
    step = max(budget // max(each, 1), at_least)
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]


def alike(shapes: Sequence[object]) -> list[Rows]:
    """The positions of equal shapes, so that each group can be one stacked call."""
    groups: dict[object, list[int]] = {}
    for position, shape in enumerate(shapes):
        groups.setdefault(shape, []).append(position)
    return [np.array(members) for members in groups.values()]
