"""Measure any model. `question.py` holds the one question that everything here is built on."""
