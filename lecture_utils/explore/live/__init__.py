"""How a drawing reaches the screen.

`canvas.py` calls it, `recorder.py` writes down what matplotlib would paint, and `explorer.js` paints
that. In a notebook `widget.py` answers the script; in the book, files that were recorded beforehand.
"""
