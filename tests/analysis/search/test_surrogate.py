"""The surrogate model is fitted to made-up readings whose true effects are known."""

import numpy as np
import pytest

from tilebalance.analysis.search.surrogate import Surrogate

CENTRE = np.array([6, 6, 6, 6])
DECKS = 200
GAMES = 2000


def fitted(truth, decks=None, away=None):
    """Fit a model to noisy readings of `truth`, in which one game has a standard deviation of 1."""
    chance = np.random.default_rng(1)
    if decks is None:
        decks = CENTRE + chance.integers(-2, 3, (DECKS, len(CENTRE)))
    readings = truth(decks) + chance.normal(0, GAMES**-0.5, DECKS)
    away = np.zeros(DECKS) if away is None else away
    return Surrogate(decks, np.full(DECKS, float(GAMES)), readings[:, None], np.ones(1), away)


def test_it_finds_what_one_more_copy_of_each_group_does():
    slopes = np.array([0.05, -0.03, 0, 0])
    model = fitted(lambda decks: decks @ slopes)
    error = 4 * (GAMES * DECKS / 10) ** -0.5  # a fifth of the decks have each count, and a step joins two
    assert model.effects(CENTRE, 1)[:, 0] == pytest.approx(slopes, abs=error)
    assert model.effects(CENTRE, -1)[:, 0] == pytest.approx(-slopes, abs=error)


def test_effects_that_are_only_noise_shrink_far_below_it():
    least_squares_error = (GAMES * DECKS * 2) ** -0.5  # the counts have a variance of 2
    effects = fitted(lambda decks: np.zeros(len(decks))).effects(CENTRE, 1)
    assert np.abs(effects).max() < least_squares_error


def test_it_learns_that_only_the_first_copy_matters():
    decks = np.random.default_rng(2).integers(0, 5, (DECKS, len(CENTRE)))
    model = fitted(lambda decks: 0.2 * (decks[:, 0] > 0), decks)
    assert model.effects(np.array([0, 2, 2, 2]), 1)[0, 0] == pytest.approx(0.2, abs=0.03)
    assert model.effects(np.array([2, 2, 2, 2]), 1)[0, 0] == pytest.approx(0, abs=0.03)


def test_a_move_and_its_reverse_both_err_on_the_bad_side():
    model = fitted(lambda decks: 0.05 * decks[:, 0])
    there = model.effects(CENTRE, 1)[0, 0]
    back = model.effects(CENTRE + np.array([1, 0, 0, 0]), -1)[0, 0]
    assert 0 < there + back < 0.01


def test_decks_that_are_far_away_count_for_little():
    is_far = np.arange(DECKS) % 2 == 1

    def truth(decks):
        return np.where(is_far, -0.05, 0.05) * (decks[:, 0] - CENTRE[0])

    assert fitted(truth, away=1.0 * is_far).effects(CENTRE, 1)[0, 0] > 0.04
    assert abs(fitted(truth).effects(CENTRE, 1)[0, 0]) < 0.02
