"""The models, one to a file. `model.py` holds what they share; read `ridge.py` first."""
