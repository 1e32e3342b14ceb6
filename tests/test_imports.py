"""The layers import one way, and importing changes nothing."""

import re
import subprocess
import sys
from pathlib import Path

import lecture_utils

LEVELS = {"data": 0, "fitting": 1, "evaluation": 2, "plot": 3, "explore": 4, "exercises": 4}

PROBE = """
import sys, warnings
import numpy, pandas, scipy.stats, sklearn.datasets, sklearn.ensemble
filters, state = list(warnings.filters), repr(numpy.random.get_state())
import lecture_utils as lu
assert "matplotlib" not in sys.modules
assert warnings.filters == filters
import matplotlib
style = repr(matplotlib.rcParams)
lu.plot, lu.explore, lu.exercises
assert repr(matplotlib.rcParams) == style and repr(numpy.random.get_state()) == state
"""


def test_no_layer_imports_from_above():
    for layer, level in LEVELS.items():
        for path in Path(lecture_utils.__file__).parent.glob(f"{layer}/**/*.py"):
            used = re.findall(r"lecture_utils(?:\.| import )(\w+)", path.read_text("utf-8"))
            assert all(LEVELS.get(name, -1) < level or name == layer for name in used), path


def test_importing_changes_no_global_state():
    run = subprocess.run([sys.executable, "-c", PROBE], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
