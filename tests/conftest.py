import matplotlib as mpl
import pytest
from hypothesis import settings
from matplotlib.figure import Figure

mpl.use("Agg")
settings.register_profile("repeatable", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("repeatable")


@pytest.fixture
def ax():
    return Figure().subplots()
