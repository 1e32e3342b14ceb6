"""Keep widgets out of saved notebooks.

A widget lives in its kernel. Reopened without that kernel, its view shows "model not found" in
place of the picture stored beside it.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Remove the widget views and their state, in place."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def is_explorer(output: dict[str, Any]) -> bool:
    """Tell whether a stored output is an explorer's still picture, not a plain figure."""
    data = output.get("data", {})
    return "image/png" in data and "explorer" in data.get("text/plain", "").lower()


def pre_save_hook(model: dict[str, Any], **_: object) -> None:
    """Strip each notebook that the Jupyter server is about to save."""
    if model.get("type") == "notebook" and model.get("content"):
        strip_widgets(model["content"])
