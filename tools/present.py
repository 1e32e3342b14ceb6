"""Show a lesson as slides with live explorers, on loopback and behind a token."""

import argparse
import os
import threading
import webbrowser
from pathlib import Path

from nbformat import NotebookNode
from traitlets.config import Config
from voila.app import Voila

from tools import choices
from tools.lessons import ROOT, find_lesson, prepare_repeatable_kernels

OPTIONS = [
    "--template=slides",
    "--strip_sources=False",
    "--show_tracebacks=True",
    "--Voila.ip=127.0.0.1",
    "--Voila.auto_token=True",
    "--VoilaExecutor.coalesce_streams=True",
]


def _adapt(_: object, notebook: NotebookNode, cwd: str) -> NotebookNode:
    choices.make_choices_clickable(notebook)
    notebook.metadata["extra_style"] = choices.STYLE.read_text("utf-8")
    return notebook


class Presenter(Voila):
    def init_settings(self) -> dict[str, object]:
        # Voilà would otherwise answer to any host name that resolves to this machine.
        return super().init_settings() | {"allow_remote_access": False}

    def launch_browser(self) -> None:
        # Voilà's own method leaves out the token, and so opens a login form. A private file
        # carries it here, since other users of the machine can read a command line.
        url = f"{self.connection_url}?token={self.identity_provider.token}"
        redirect = Path(self.connection_dir, "open.html")
        redirect.write_text(f'<meta http-equiv="refresh" content="0;url={url}">')
        threading.Thread(target=webbrowser.open, args=[redirect.as_uri()], daemon=True).start()


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.present",
        description=__doc__,
        epilog="Other options, such as --no-browser and --port=9000, go on to Voilà.",
    )
    parser.add_argument("lesson", nargs="?", default="", help="a number or a path")
    arguments, voila_options = parser.parse_known_args()
    lesson = find_lesson(arguments.lesson)
    prepare_repeatable_kernels()
    # Voilà looks for templates on Jupyter's data path.
    data_path = [str(ROOT / "tools" / "jupyter"), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, data_path))
    config = Config(VoilaConfiguration={"prelaunch_hook": _adapt})
    Presenter.launch_instance([str(lesson), *OPTIONS, *voila_options], config=config)


if __name__ == "__main__":
    main()
