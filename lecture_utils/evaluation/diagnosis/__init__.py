"""`diagnose`: try changes to a model on the same folds, and reach a verdict."""
