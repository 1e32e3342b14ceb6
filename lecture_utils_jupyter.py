"""A Jupyter server extension that saves each explorer as its still picture.

A widget lives in its kernel. Reopened without that kernel, its view shows "model not found" in
place of the picture stored beside it. This stands outside the package, so that the server starts
without importing scikit-learn.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def is_explorer(output: dict[str, Any]) -> bool:
    """Tell whether a stored output is an explorer's, and not a plain figure or another widget."""
    data = output.get("data", {})
    return "image/png" in data and "".join(data.get("text/plain", "")).startswith("<Explorer: ")


def _keep_only_stills(model: dict[str, Any], **_: object) -> None:
    is_notebook = model.get("type") == "notebook" and model.get("content")
    for cell in model["content"].get("cells", []) if is_notebook else []:
        for output in filter(is_explorer, cell.get("outputs", [])):
            output["data"].pop(WIDGET_VIEW, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_keep_only_stills)
