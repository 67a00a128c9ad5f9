"""A bot's table of payoffs only saves time.

If its keys missed anything, a game would depend on earlier ones.
"""

import numpy as np
import pytest
from hypothesis import given

from tests.kernels.test_against_reference import drawn, load
from tests.reference import strategies
from tilebalance import load_game
from tilebalance.analysis.simulation.plan import Plan


def forgetting_changes_nothing(setup, games):
    """Returns how many payoffs the bot that remembers knew beforehand."""
    job = Plan(bots="greedy").job(setup)
    remembering, forgetting, pieces = job.machine(), job.machine(), []
    next(remembering.batches(games, 10 * games))
    known = np.count_nonzero(remembering.state.forecast.payoffs[:, 0])
    for piece in forgetting.journal(0, games, pause_at=0):
        pieces.append(piece)
        forgetting.state.forecast.payoffs[:] = 0
    assert np.array_equal(np.concatenate(pieces), np.concatenate([*remembering.journal(0, games)]))
    return known


@pytest.mark.parametrize("name", ["carcassonne-full", "kingdomino", "ribbons", "guilds", "orchards"])
def test_in_the_built_in_games(name):
    assert forgetting_changes_nothing(load_game(name).setup(3), 20) > 20


@pytest.mark.parametrize("cases", [strategies.goal_cases, strategies.mixed_cases])
def test_under_drawn_goals(cases):
    known = []

    @drawn(30)
    @given(cases())
    def agree(case):
        known.append(forgetting_changes_nothing(load(case).setup(case.players), 5))

    agree()
    assert sum(known) > 100
