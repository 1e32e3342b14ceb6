"""A progress bar that appears only when the wait is long."""

import os
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

Step = TypeVar("Step")

PATIENCE_SECONDS = 1.0


def with_progress(steps: Iterable[Step], total: int, label: str) -> Iterator[Step]:
    """Yield the steps, with a bar once they have taken a second. TQDM_DISABLE=1 hides it."""
    # tqdm's own `delay` builds its widgets at once, which every move of a slider would pay for.
    start, remaining = monotonic(), iter(steps)
    for done, step in enumerate(remaining, start=1):
        yield step
        slow = monotonic() - start > PATIENCE_SECONDS
        if slow and done < total and not os.environ.get("TQDM_DISABLE"):
            from tqdm.auto import tqdm

            yield from tqdm(remaining, label, total=total, initial=done, leave=False)
