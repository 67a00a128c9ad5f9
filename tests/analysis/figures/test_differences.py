import math

import numpy as np
import pytest

from tilebalance import load_game
from tilebalance.analysis.figures.differences import Difference, assess, differences, worth_of
from tilebalance.analysis.figures.measure import measure
from tilebalance.analysis.simulation.jobs import play_chunk
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.stats.estimates import rate

PAIRS = 150


def slack(chance, trials):
    """Return three standard errors of the share of so many trials that have this chance."""
    return 3 * math.sqrt(chance * (1 - chance) / trials)


def played(settings, seed, games=300):
    job = Plan(games=games, seed=seed).job(load_game("knots", settings=settings).setup(3))
    return measure(job.setup, job.bots, play_chunk(job, 0, games).tally)


@pytest.fixture(scope="module")
def runs():
    return [played({}, seed) for seed in range(2 * PAIRS)]


def test_a_deck_compared_with_itself_raises_false_alarms_no_more_often_than_stated(runs):
    pairs = zip(runs[::2], runs[1::2], strict=True)
    comparisons = [differences([first], {1: [second]})[0].everything for first, second in pairs]
    alarms = sum(any(change.real for change in changes) for changes in comparisons)
    assert alarms / PAIRS <= 0.05 + slack(0.05, PAIRS)
    # Without the allowance for their number, the same intervals would cry wolf far more often.
    naive_alarms = sum(
        any(not change.low <= 0 <= change.high for change in changes) for changes in comparisons
    )
    assert naive_alarms / PAIRS > 0.2


def test_intervals_on_a_real_difference_cover_it_about_95_percent_of_the_time(runs):
    change = {"hand": 2, "bonus.1": 1}
    truth = differences([played({}, 9001, 60_000)], {1: [played(change, 9002, 60_000)]})[0].figures
    trials = [
        differences([runs[seed]], {1: [played(change, 1000 + seed)]})[0].figures for seed in range(PAIRS)
    ]
    covered = {
        name: np.mean([trial[name].low <= truth[name].value <= trial[name].high for trial in trials])
        for name in truth
    }
    assert min(covered.values()) >= 0.95 - slack(0.05, PAIRS)
    plain = [covered[name] for name in ("turns", "tie_rate", "early_deadlock_rate", "first_player_advantage")]
    assert np.mean(plain) == pytest.approx(0.95, abs=slack(0.05, 4 * PAIRS))
    assert all(trial["turns"].verdict == "up" for trial in trials)


def test_a_few_games_prove_nothing():
    (difference,) = differences([played({}, 1, games=1)], {1: [played({}, 2, games=1)]})
    assert {change.verdict for change in difference.everything} == {"undecided"}


def stalling(line, stalls, games=10_000):
    """Make up figures in which so many games stall at each number of tiles, with this line for early jams."""
    figures = played({}, 1, games=100)
    early = sum(count for tiles, count in stalls.items() if tiles < line)
    fields = {
        "early_limit": line,
        "early_deadlock_rate": rate(early, games),
        "deadlock_timing": {"closed": stalls},
    }
    return figures.model_copy(update=fields | {"games": games})


@pytest.mark.parametrize(
    ("line", "stalls", "worth", "is_mended"),
    [
        (42, {30: 300, 60: 900}, "neutral", False),  # the same games, under a lower line
        (42, {30: 450, 60: 900}, "worse", False),
        (42, {30: 100, 60: 900}, "better", True),
        (90, {30: 300, 60: 900, 80: 900}, "neutral", False),  # no more stalls before the old line
        (70, {30: 300, 60: 100}, "better", True),
    ],
)
def test_early_jams_are_judged_on_one_line_where_the_line_moves(line, stalls, worth, is_mended):
    before = stalling(70, {30: 300, 60: 900})
    after = stalling(line, stalls)
    (difference,) = differences([before], {1: [after]})
    saved = Difference.model_validate_json(difference.model_dump_json())
    assert saved == difference
    change = saved.figures["early_deadlock_rate"]
    assert change.value == pytest.approx(after.early_deadlock_rate.value - before.early_deadlock_rate.value)
    assert worth_of("early_deadlock_rate", change) == worth
    assessment = assess([before], [after], [saved])
    assert [shift.worth for shift in assessment.shifts] == [worth]
    assert bool(assessment.mended) == is_mended


def test_a_fault_that_luck_left_undecided_in_the_first_run_is_not_called_new():
    def newness(before, after):
        assessment = assess([before], [after], differences([before], {1: [after]}))
        return [fault.is_new for fault in assessment.faults if fault.question == "seats"]

    unfair = played({"bonus.1": 1}, 1, 3000)
    few_games = next(
        figures
        for seed in range(2, 50)
        if (figures := played({"bonus.1": 1}, seed, 40)).verdicts.seats == "undecided"
    )
    assert newness(few_games, unfair) == [None]
    assert newness(played({"bonus.1": 1}, 2, 3000), unfair) == [False]
    assert newness(played({}, 2, 3000), unfair) == [True]
