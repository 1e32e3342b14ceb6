from itertools import count

import pytest

from lecture_utils import progress


@pytest.mark.parametrize(
    ("seconds_a_step", "disabled", "shown"), [(0.01, "", False), (0.6, "", True), (0.6, "1", False)]
)
def test_only_a_long_wait_gets_a_bar(seconds_a_step, disabled, shown, monkeypatch, capsys):
    monkeypatch.setattr(progress, "monotonic", count(step=seconds_a_step).__next__)
    monkeypatch.setenv("TQDM_DISABLE", disabled)
    assert list(progress.with_progress(range(5), 5, "Working")) == [0, 1, 2, 3, 4]
    assert ("Working" in capsys.readouterr().err) == shown
