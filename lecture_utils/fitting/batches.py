"""Cut a long loop into batches of bounded memory."""

CACHE_SIZED = 2**16
MEMORY_SIZED = 2**21


def batches(count: int, each: int, budget: int = CACHE_SIZED, at_least: int = 1) -> list[slice]:
    """Slices of range(count) that hold about `budget` numbers, at `each` numbers an item."""
    step = max(budget // max(each, 1), at_least)
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]
