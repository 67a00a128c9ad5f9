"""Where all the options are alike, no study may claim a gain more than about 1 time in 20."""

import math

import pytest

from tilebalance import compare, sensitivity, suggest, sweep, tune
from tilebalance.analysis.figures.conditions import Condition
from tilebalance.analysis.search.budget import Budget, BudgetMeter
from tilebalance.analysis.search.judging import Finalist
from tilebalance.analysis.search.lineup import Lineup
from tilebalance.analysis.search.search import Search
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner

QUICK = {"players": 2, "bots": "random", "threads": 1}
TARGET = "early_deadlock_rate<0.01"


@pytest.fixture
def alike(game_of):
    """Points make these bends different designs, and count for nothing under these rules. It often jams."""
    return game_of("".join(f"bend {points},6,a,a,,,,,{points}\n" for points in range(4)), hand=2)


def most_alarms(tries):
    """Return how many false alarms a rate of 1 in 20 gives at most, within two standard errors."""
    return tries * 0.05 + 2 * math.sqrt(tries * 0.05 * 0.95)


def swapped(game, remove, add):
    return game.with_settings({f"count.bend {remove}": "-3", f"count.bend {add}": "+3"})


def outcomes_of(game, changed_games, seed, runner):
    lineup = Lineup.of(Plan(games=300, seed=seed, bots="random"), [game.setup(2)])
    meter = BudgetMeter(Budget(10_000, in_seconds=False), runner, lineup.jobs[0])
    search = Search(game, lineup, [Condition.parse(TARGET)], meter, len(changed_games))
    search.look()
    confirmation = search.confirm([Finalist(changed, {}, swaps=3) for changed in changed_games])
    return confirmation.before, confirmation.outcomes()


def test_finalists_that_are_alike_often_look_better_and_are_seldom_called_nearer(alike):
    finalists = [swapped(alike, 0, add) for add in (1, 2, 3)]
    looked_better = 0
    called_nearer = 0
    with Runner(1) as runner:
        for seed in range(60):
            before, outcomes = outcomes_of(alike, finalists, seed, runner)
            jams = [outcome.evidence.at(2).own.early_deadlock_rate.value for outcome in outcomes]
            looked_better += min(jams) < before.at(2).own.early_deadlock_rate.value
            called_nearer += any(outcome.change.is_nearer for outcome in outcomes)
    assert looked_better > 30
    assert called_nearer <= most_alarms(60)


def test_a_real_gain_is_called_nearer_and_a_real_loss_further_in_as_many_fresh_games(game_of):
    def deck(ends, forks):
        return game_of(f"bend,20,a,a,,\nend,{ends},a,,,\nfork,{forks},a,a,,a\n", hand=2)

    with Runner(1) as runner:
        before, (better, worse) = outcomes_of(deck(6, 6), [deck(0, 12), deck(12, 0)], 1, runner)
    assert (better.direction, worse.direction) == ("nearer", "further")
    jobs = [evidence.jobs[0] for evidence in (before, better.evidence, worse.evidence)]
    assert {job.games for job in jobs} == {300}
    assert len({1, *(job.seed for job in jobs)}) == 4


def gain_of_suggest(game, seed):
    locks = "hand,set_aside,draw,equal_turns,bonus,ties,size"
    return bool(suggest(game, TARGET, lock=locks, budget="6k", seed=seed, **QUICK).proposals)


def gain_of_tune(game, seed):
    return tune(game, TARGET, budget="4k", seed=seed, **QUICK).is_changed


def gain_of_sensitivity(game, seed):
    return any(swap.confirmed for swap in sensitivity(game, games=200, seed=seed, **QUICK).swaps)


def gain_of_compare(game, seed):
    result = compare(game, swapped(game, 0, 1), swapped(game, 2, 3), games=300, seed=3 * seed, **QUICK)
    return any(shift.worth == "better" for assessment in result.assessments for shift in assessment.shifts)


@pytest.mark.parametrize("claims_gain", [gain_of_suggest, gain_of_tune, gain_of_sensitivity, gain_of_compare])
def test_a_study_seldom_claims_a_gain_among_options_that_are_alike(alike, claims_gain):
    assert sum(claims_gain(alike, seed) for seed in range(20)) <= most_alarms(20)


def test_a_sweep_of_variants_that_are_alike_has_a_first_by_luck_and_seldom_a_clear_best(tmp_path):
    heading = "name,count,north,east,south,west,points\n"
    rows = f"{heading}left,lefts,a,a,,,1\nline,6,a,,a,,0\nright,24-lefts,a,a,,,2\n"
    (tmp_path / "deck.csv").write_text(rows, encoding="utf-8")
    (tmp_path / "game.toml").write_text('deck = "deck.csv"\n[parameters]\nlefts = 12\n', encoding="utf-8")
    bests = [
        sweep(tmp_path / "game.toml", "lefts=4..20:4", games=300, seed=seed, **QUICK).findings.best
        for seed in range(20)
    ]
    assert len({best.point for best in bests}) > 2
    assert sum(best.clear or best.beats_own for best in bests) <= most_alarms(20)
