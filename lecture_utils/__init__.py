"""Measure bias, variance and the effect of regularization."""
