"""Faults that must stop the book. No browser is needed, but Sphinx and npm are."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.book.site import build_site
from tools.notebooks import PORTABLE_METADATA


def build(folder, *cells):
    for name in ("docs", "notebooks"):
        (folder / name).mkdir()
    (folder / "docs/index.md").write_text("# Book\n\n```{toctree}\n../notebooks/01_a\n```\n")
    cells = [new_markdown_cell("# A\n\n## Bias, squared"), *cells]
    notebook = new_notebook(cells=cells, metadata=PORTABLE_METADATA)
    nbformat.write(notebook, folder / "notebooks/01_a.ipynb")
    return build_site(folder, folder / "build")


def test_links_written_for_jupyterlab_resolve(tmp_path):
    links = new_markdown_cell("[a](01_a.ipynb#Bias,-squared) and [b](../docs/index.md)")
    (tmp_path / "my notes.md").write_text("A stray file is no page of the book.")
    assert build(tmp_path, links) == 0
    page = (tmp_path / "build/notebooks/01_a.html").read_text(encoding="utf-8")
    assert 'href="#bias-squared"><span class="std std-ref">a<' in page


def test_a_broken_link_or_a_figure_without_alternative_text_fails(tmp_path, capfd):
    figure = new_code_cell("draw()", outputs=[new_output("display_data", {"image/png": "AAAA"})])
    assert build(tmp_path, new_markdown_cell("[next](02_missing.ipynb)"), figure) != 0
    report = capfd.readouterr().err
    assert "02_missing" in report
    assert "no alternative text" in report
    assert not (tmp_path / "build").exists()
