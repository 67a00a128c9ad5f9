"""A bot's table of payoffs only saves time.

If its keys missed anything, a game would depend on earlier ones.
"""

import numpy as np
import pytest
from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference import strategies
from tests.training import short_training  # noqa: F401
from tilebalance import load_game
from tilebalance.analysis.simulation.plan import Plan


def tables_of_payoffs(machine):
    """Return the table that predictions keep, and the one that appraisals do. A row begins with its key."""
    return machine.state.forecast.payoffs, machine.state.mind.known_payoffs


def forgetting_changes_nothing(setup, bot, games):
    """Check that a bot that forgets at every choice plays the same, and return how much the other knew."""
    job = Plan(bots=bot).job(setup)
    remembering = job.machine()
    next(remembering.batches(games, 10 * games))
    known = sum(np.count_nonzero(table[:, 0]) for table in tables_of_payoffs(remembering))

    forgetting = job.machine()
    pieces = []
    for piece in forgetting.journal(0, games, pause_at=0):
        pieces.append(piece)
        for table in tables_of_payoffs(forgetting):
            table[:] = 0
    assert np.array_equal(np.concatenate(pieces), np.concatenate([*remembering.journal(0, games)]))
    return known


@pytest.mark.parametrize("bot", ["greedy", "trained"])
@pytest.mark.parametrize("name", ["carcassonne-full", "kingdomino", "ribbons", "guilds", "orchards"])
def test_in_the_built_in_games(name, bot):
    assert forgetting_changes_nothing(load_game(name).setup(3), bot, 10) > 10


@pytest.mark.parametrize("cases", [strategies.goal_cases, strategies.mixed_cases, strategies.formula_cases])
def test_under_drawn_goals(cases):
    known = []

    @drawn(30)
    @given(cases())
    def agree(case):
        known.append(forgetting_changes_nothing(load(case).setup(case.players), "greedy", 5))

    agree()
    assert sum(known) > 100
