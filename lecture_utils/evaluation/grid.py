"""The values of λ that the lessons try."""

# No penalty, then 0.01 doubled ten times: λ matters by its ratio, so the steps are equal ratios.
LAMBDA_GRID: tuple[float, ...] = (0.0, *(0.01 * 2**doublings for doublings in range(11)))
