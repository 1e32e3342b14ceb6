"""Time a call, and print a table row by row."""

from collections.abc import Callable
from time import process_time
from typing import Any


def best_time(call: Callable[[], Any], budget: float = 1.0) -> tuple[float, Any]:
    """The least processor time of up to 30 calls within `budget` seconds, and the result."""
    times: list[float] = []
    while len(times) < 30 and sum(times) < budget:
        start = process_time()
        result = call()
        times.append(process_time() - start)
    return min(times), result


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def against(ratio: float, target: float) -> tuple[str, str]:
    """The cells for a speed-up and its target."""
    shown = f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"
    return shown, f"{target:g}×" + ("" if ratio >= target else " **missed**")
