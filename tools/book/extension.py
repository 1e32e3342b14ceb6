"""A Sphinx extension that adapts the lessons to a page with no kernel behind it."""

import re
from urllib.parse import unquote

import nbformat
from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.application import Sphinx
from sphinx.util import logging

from tools.widget_state import is_explorer

LIVE_NOTE = """```{{rst-class}} live-note
```
This explorer is live in the notebook: open `{name}` in JupyterLab and run it to move the controls.
"""
LINK_TO_HEADING = re.compile(r"(\]\([^()\s:]*#)([^()\s]+)\)")
CODE_OR_BAR = re.compile(r"(`+[^`]*`+)|\|")

logger = logging.getLogger(__name__)


def adapt_lesson(app: Sphinx, docname: str, source: list[str]) -> None:
    path = app.env.doc2path(docname)
    if path.suffix != ".ipynb":
        return
    notebook = nbformat.reads(source[0], as_version=4)
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source = LINK_TO_HEADING.sub(_as_book_anchor, cell.source)
        elif any(map(is_explorer, cell.get("outputs", []))):
            cells.append(nbformat.v4.new_markdown_cell(LIVE_NOTE.format(name=path.name)))
    notebook.cells = cells
    source[0] = nbformat.writes(notebook)


def _as_book_anchor(link: re.Match[str]) -> str:
    """JupyterLab's anchors keep a heading's capitals and punctuation; the book's do not."""
    return f"{link[1]}{default_slugify(unquote(link[2]))})"


def escape_bars(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """In a docstring |w| is an absolute value, which Sphinx would read as a substitution."""
    lines[:] = [CODE_OR_BAR.sub(lambda found: found[1] or r"\|", line) for line in lines]


def require_alternative_text(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for image in doctree.findall(nodes.image):
        if not image.get("alt", "").strip():
            advice = "In a notebook, set the cell's metadata.mystnb.image.alt."
            logger.warning(f"A figure has no alternative text. {advice}", location=image)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", adapt_lesson)
    app.connect("autodoc-process-docstring", escape_bars)
    app.connect("doctree-resolved", require_alternative_text)
    return {"parallel_read_safe": True}
