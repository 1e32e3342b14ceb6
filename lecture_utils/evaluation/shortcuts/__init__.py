"""Faster routes to the squared errors of the course's models, equal to fitting every fold.

Each leaves NaN for a fold on which it would lose digits. `fold_errors` fits those as usual.
"""
