import math

import numpy as np
import pytest

from tilebalance import load_game
from tilebalance.analysis.figures.differences import differences
from tilebalance.analysis.figures.measure import measure
from tilebalance.analysis.simulation.jobs import play_chunk
from tilebalance.analysis.simulation.plan import Plan

PAIRS = 150


def slack(chance, trials):
    return 3 * math.sqrt(chance * (1 - chance) / trials)


def played(settings, seed, games=300):
    job = Plan(games=games, seed=seed).job(load_game("knots", settings=settings).setup(3))
    return measure(job.setup, job.bots, play_chunk(job, 0, games).tally)


@pytest.fixture(scope="module")
def runs():
    return [played({}, seed) for seed in range(2 * PAIRS)]


def test_a_deck_compared_with_itself_raises_false_alarms_no_more_often_than_stated(runs):
    found = [differences([one], {1: [other]})[0] for one, other in zip(runs[::2], runs[1::2], strict=True)]
    alarms = sum(any(change.real for change in one.everything) for one in found)
    assert alarms / PAIRS <= 0.05 + slack(0.05, PAIRS)
    # Without the allowance for their number, the same intervals would cry wolf far more often.
    assert sum(any(not c.low <= 0 <= c.high for c in one.everything) for one in found) / PAIRS > 0.2


def test_intervals_on_a_real_difference_cover_it_about_95_percent_of_the_time(runs):
    change = {"hand": 2, "bonus.1": 1}
    truth = differences([played({}, 9001, 60_000)], {1: [played(change, 9002, 60_000)]})[0].figures
    found = [
        differences([runs[seed]], {1: [played(change, 1000 + seed)]})[0].figures for seed in range(PAIRS)
    ]
    covered = {
        name: np.mean([one[name].low <= truth[name].value <= one[name].high for one in found])
        for name in truth
    }
    assert min(covered.values()) >= 0.95 - slack(0.05, PAIRS)
    plain = [covered[name] for name in ("turns", "tie_rate", "early_deadlock_rate", "first_player_advantage")]
    assert np.mean(plain) == pytest.approx(0.95, abs=slack(0.05, 4 * PAIRS))
    assert all(one["turns"].verdict == "up" for one in found)


def test_a_few_games_prove_nothing():
    (found,) = differences([played({}, 1, games=1)], {1: [played({}, 2, games=1)]})
    assert {change.verdict for change in found.everything} == {"undecided"}
