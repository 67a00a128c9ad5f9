"""LSTD finds the values of games whose values are known, and its sums are exact."""

import numpy as np
import pytest

from tilebalance.analysis.training.lstd import Equations, Positions, equations_of, solve
from tilebalance.kernels.features import MARGIN, PHASES

MOVES = 6
FEATURES = 20  # more than one panel of the elimination
TRUE_WEIGHTS = np.linspace(-3, 3, FEATURES - 1)


def episodes(count, seed):
    """Return games whose result is their margin, plus their features by TRUE_WEIGHTS, plus noise of 1.

    The features walk at random, so the same weights are right at every move. The margin is feature 0.
    """
    generator = np.random.default_rng(seed)
    features = generator.normal(size=(count, MOVES, FEATURES)).cumsum(axis=1)
    last = features[:, -1]
    results = last[:, MARGIN] + last[:, 1:] @ TRUE_WEIGHTS + generator.normal(size=count)
    return Positions(
        episode=np.repeat(np.arange(count), MOVES),
        phase=np.full(count * MOVES, PHASES),
        features=features.reshape(-1, FEATURES),
        result=np.repeat(results, MOVES),
    )


@pytest.mark.parametrize("trace_decay", [0, 0.5, 0.875])
def test_it_finds_the_weights_that_foretell_the_result(trace_decay):
    count = 20_000
    weights = solve(equations_of(episodes(count, seed=1), trace_decay), FEATURES)
    # Each move changes the value by about the weights' norm, which is the noise against which they are found.
    standard_error = np.linalg.norm(TRUE_WEIGHTS) / count**0.5
    assert weights[-1, 1:] == pytest.approx(TRUE_WEIGHTS, abs=4 * standard_error)
    assert not weights[:-1].any()  # no position was in a phase where the other knots count


def test_the_order_of_the_games_changes_no_bit():
    """A BLAS sums in an order of its own choosing, so this is what makes all machines agree."""
    positions = episodes(500, seed=2)
    shuffled_games = np.random.default_rng(3).permutation(500)
    order = (shuffled_games[:, None] * MOVES + np.arange(MOVES)).ravel()
    shuffled = Positions(*(column[order] for column in positions))
    assert np.array_equal(equations_of(positions, 0.5).matrix, equations_of(shuffled, 0.5).matrix)


def test_blocks_that_use_different_features_add_up_as_one_would():
    positions = episodes(400, seed=4)
    half = len(positions.episode) // 2
    positions.features[:half, 3] = 0
    positions.features[half:, 7] = 0
    early = equations_of(Positions(*(column[:half] for column in positions)), 0.5)
    late = equations_of(Positions(*(column[half:] for column in positions)), 0.5)
    together = solve(equations_of(positions, 0.5), FEATURES)
    assert solve(Equations.of_no_games() + early + late, FEATURES) == pytest.approx(together, abs=0.01)
