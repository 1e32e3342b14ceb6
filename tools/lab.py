"""Open the course in JupyterLab, on loopback and behind a token.

Arguments go on to JupyterLab, as in ``python -m tools.lab --no-browser --port 9000``.
"""

import sys

from jupyterlab.labapp import LabApp

from tools.lessons import ROOT

CONFIG = ROOT / "tools" / "jupyter" / "jupyter_server_config.py"

if __name__ == "__main__":
    LabApp.launch_instance([f"--config={CONFIG}", *sys.argv[1:]])
