"""Features, solvers and the four estimators."""
