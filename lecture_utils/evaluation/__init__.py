"""Decompositions, curves and diagnosis: numbers only."""
