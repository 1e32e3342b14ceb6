"""The lesson's conclusions hold on other samples than its own."""

import numpy as np
import pytest

import lecture_utils as lu

BURSTS = [0.09, 0.12, 0.15, 0.47, 0.50, 0.53, 0.85, 0.88, 0.91]
FLOOR = 0.15**2 / 2


def ball(x):
    return 4 * x * (1 - x)


def costs(degree, training, validation):
    model = lu.LeastSquares(degree).fit(*training)
    return [lu.cost(y, model.predict(x)) for x, y in (training, validation)]


def test_the_three_signatures_are_typical():
    bursts = lu.Problem(ball, 0.15, design=BURSTS)
    flight = lu.Problem(ball, 0.15, n=100, design="random")
    samples = [(bursts.sample(seed), flight.sample(1000 + seed)) for seed in range(60)]
    line, parabola, quartic = (
        np.median([costs(degree, *sample) for sample in samples], axis=0) for degree in (1, 2, 4)
    )
    assert 3 * FLOOR < line[0] < line[1] < 1.5 * line[0]
    assert parabola[1] < 1.5 * FLOOR
    assert quartic[0] < FLOOR < quartic[1] / 2


def test_the_cars_overfit_at_degree_8_only_when_they_are_few():
    cars, results = lu.load_auto_mpg(), []
    x, y = cars["horsepower"].to_numpy(), cars["mpg"].to_numpy()
    for seed in range(30):
        parts = lu.split(x, y, validation=0.4, test=0, seed=seed)
        held_out = parts.X_validation, parts.y_validation
        results.append(
            [
                costs(degree, (parts.X_train[:n], parts.y_train[:n]), held_out)[1]
                for degree, n in ((1, 235), (2, 235), (8, 235), (8, 20))
            ]
        )
    line, parabola, many, few = np.transpose(results)
    assert np.mean(parabola < line) > 0.9
    assert np.median(many / parabola) == pytest.approx(1, abs=0.1)
    assert np.mean(few > 2 * parabola) > 0.8
