import lecture_utils as lu


def test_the_grid_is_exactly_the_twelve_values_as_typed():
    assert lu.LAMBDA_GRID == (0, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24)
