"""How a drawing reaches the screen.

`canvas.py` calls it, `recorder.py` writes down what matplotlib would paint, and `paint.js` paints
that, under the controls of `explorer.js`. In a notebook the frames come from `widget.py`, and in
the book from files that were recorded beforehand.
"""
