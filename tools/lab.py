"""Open the course in JupyterLab, on loopback and behind a token.

Arguments go on to JupyterLab, as in ``python -m tools.lab --no-browser --port 9000``.
"""

import sys

from jupyterlab.labapp import LabApp
from traitlets.config import Config

from tools.lessons import ROOT, all_lessons
from tools.widget_state import pre_save_hook


def course_config() -> Config:
    config = Config()
    config.ServerApp.ip = "127.0.0.1"
    # The root holds docs/ as well, which the lessons link to.
    config.ServerApp.root_dir = str(ROOT)
    config.ContentsManager.pre_save_hook = pre_save_hook
    config.LabApp.default_url = f"/lab/tree/notebooks/{all_lessons()[0].name}"
    config.LabApp.app_settings_dir = str(ROOT / "tools" / "jupyter" / "settings")
    return config


if __name__ == "__main__":
    LabApp.launch_instance(sys.argv[1:], config=course_config())
