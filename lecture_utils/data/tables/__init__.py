"""From a file as people save it to a table (`reader.py`), and on to X and y (`preparation.py`)."""
