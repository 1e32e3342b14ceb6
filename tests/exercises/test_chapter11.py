"""Answers as a student would write them."""

import numpy as np
from scipy.stats import sem

from lecture_utils.exercises import chapter11


def test_the_whole_gap_is_not_the_variance():
    attempt = chapter11.terms_from_errors.assess(lambda t, v, noise: (t - noise, v - t))
    assert "twice" in attempt.message


def test_only_a_paired_standard_error_passes():
    def paired(y, a, b):
        return np.mean((y - a) ** 2) - np.mean((y - b) ** 2), sem((y - a) ** 2 - (y - b) ** 2)

    def unpaired(y, a, b):
        return paired(y, a, b)[0], np.sqrt(sem((y - a) ** 2) ** 2 + sem((y - b) ** 2) ** 2)

    assert chapter11.paired_gain.assess(paired).status == "right"
    assert "independent" in chapter11.paired_gain.assess(unpaired).message
