"""`diagnose`. `examination.py` gives the steps in order, and `verdict.py` the rules."""
