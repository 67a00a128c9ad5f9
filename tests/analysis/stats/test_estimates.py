import math
from collections import Counter

import numpy as np
import pytest

from tilebalance import load_game
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.analysis.stats import estimates

RUNS = 600
SLACK = 4 * math.sqrt(0.05 * 0.95 / RUNS)


def test_wilsons_interval():
    estimate = estimates.rate(81, 263)  # the first example of Newcombe (1998)
    assert (estimate.low, estimate.high) == pytest.approx((0.2553, 0.3662), abs=5e-5)


def test_what_never_happened_is_still_possible():
    assert dict(estimates.rate(0, 1000)) == pytest.approx({"value": 0, "low": 0, "high": 0.00383}, abs=1e-5)
    assert estimates.share({0.0: 1000}) == estimates.rate(0, 1000)
    assert estimates.gap([1, 0], np.zeros((2, 2)), 2).low == 0


def test_a_mean_and_its_percentiles():
    estimate = estimates.spread(Counter(range(1, 11)))
    assert (estimate.value, estimate.p10, estimate.p50, estimate.p90) == (5.5, 1, 5, 9)
    assert estimate.high - estimate.value == pytest.approx(2.262 * math.sqrt(55 / 6 / 10), abs=1e-3)


def test_a_ratio_allows_for_turns_that_go_together():
    """Games that are all passes or none count as one observation each, however many turns they have."""
    estimate = estimates.ratio(np.array([0, 100] * 200), np.full(400, 100))
    assert estimate.high - estimate.value == pytest.approx(1.966 * 0.5 / math.sqrt(399), abs=1e-4)


@pytest.fixture(scope="module")
def truth_and_runs():
    """Give the figures of one very long run, which stand for the truth, then many short ones."""
    setup = load_game("knots", settings={"bonus.1": 1}).setup(3)
    jobs = [Plan(games=300, seed=seed).job(setup) for seed in range(1, RUNS + 1)]
    with Runner() as runner:
        return runner.measure([Plan(games=500_000, seed=0).job(setup), *jobs])


@pytest.mark.parametrize(
    "figure",
    [
        lambda figures: figures.win_share[0],
        lambda figures: figures.score[1],
        lambda figures: figures.turns,
        lambda figures: figures.tie_rate,
        lambda figures: figures.early_deadlock_rate,
        lambda figures: figures.colours[0].win_share,
    ],
)
def test_intervals_cover_95_times_in_100(truth_and_runs, figure):
    truth, *runs = map(figure, truth_and_runs)
    assert np.mean([run.low <= truth.value <= run.high for run in runs]) == pytest.approx(0.95, abs=SLACK)


def test_gaps_cover_at_least_as_often(truth_and_runs):
    truth, *runs = truth_and_runs
    covered = [run.seat_gap.low <= truth.seat_gap.value <= run.seat_gap.high for run in runs]
    assert np.mean(covered) > 0.95 - SLACK
    assert np.mean([run.colour_gap.low == 0 for run in runs]) > 0.95 - SLACK  # the deck treats colours alike


@pytest.mark.parametrize(("players", "settings"), [(2, {}), (4, {}), (3, {"count.red bend": 12})])
def test_the_colour_gap_covers_and_is_no_wider_than_it_need_be(players, settings):
    setup = load_game("knots", settings=settings).setup(players)
    jobs = [Plan(games=500, seed=seed).job(setup) for seed in range(1, RUNS + 1)]
    with Runner() as runner:
        truth, *runs = runner.measure([Plan(games=200_000, seed=0).job(setup), *jobs])
    true_gap = truth.colour_gap.value if settings else 0
    assert np.mean([run.colour_gap.low <= true_gap <= run.colour_gap.high for run in runs]) > 0.95 - SLACK
    if not settings:
        observed = np.std([run.colours[0].win_share.value - run.colours[1].win_share.value for run in runs])
        stated = np.mean([run.colour_gap.high - run.colour_gap.value for run in runs]) / estimates.z_score(6)
        assert stated == pytest.approx(observed, rel=4 / math.sqrt(2 * RUNS))
