"""Simulated problems, bundled data, reading a table, and the one input check."""
