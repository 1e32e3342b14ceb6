import pytest

import lecture_utils as lu
from tests.drawn import line


@pytest.mark.parametrize(
    ("centre", "method", "title", "badge"),
    [
        ((2, 0.5), "lasso", "w₁ = 1.00,  w₂ = 0", "w₂ = 0 exactly"),
        ((0.5, -2), "lasso", "w₁ = 0,  w₂ = −1.00", "w₁ = 0 exactly"),
        ((1, -1), "lasso", "w₁ = 0,  w₂ = 0", "w₁ = w₂ = 0 exactly"),
        ((2, 1.002), "lasso", "w₁ = 1.00,  w₂ = 0.002", None),
        ((2, 0.5), "ridge", "w₁ = 1.00,  w₂ = 0.25", None),
        ((2, 0), "ridge", "w₁ = 1.00,  w₂ = 0", "w₂ = 0 exactly"),
    ],
)
def test_only_an_exact_zero_looks_like_one(centre, method, title, badge, ax):
    lu.plot.touching(lu.plot.Bowl(centre, 0), method, 1, ax=ax)
    assert ax.get_title().endswith(title)
    badges = [text.get_text() for text in ax.texts if "exactly" in text.get_text()]
    assert badges == ([badge] if badge else [])
    assert any(artist.get_marker() == "*" for artist in ax.lines) == bool(badge)


def test_the_path_and_the_zone_are_soft_thresholding_without_correlation(ax):
    bowl = lu.plot.Bowl((3, 1), 0)
    lu.plot.weight_plane((-9, 9), (-9, 9), ax=ax)
    path = line(lu.plot.solution_path(bowl, "lasso", ax=ax), "path")
    assert path.T.ravel() == pytest.approx([3, 1, 2, 0, 0, 0])
    zone = lu.plot.zero_zone(bowl, 0.5, ax=ax).patches[0].get_path()
    centres = [(8.9, 0.49), (-0.49, -8.9), (8.9, 0.51), (-0.51, -8.9)]
    assert zone.contains_points(centres).tolist() == [True, True, False, False]
