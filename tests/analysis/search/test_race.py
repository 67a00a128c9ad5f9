"""The race shares out games among candidates, and tells how far each misses the targets."""

import math

import pytest

from tilebalance import load_game
from tilebalance.analysis.figures.conditions import Condition
from tilebalance.analysis.search.budget import Budget, BudgetMeter
from tilebalance.analysis.search.candidates import ORIGINAL, Candidates
from tilebalance.analysis.search.objective import Aim
from tilebalance.analysis.search.race import Race
from tilebalance.analysis.simulation.jobs import Job
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.kernels.machine import Bot

UNFAIR = load_game("knots", settings={"bonus.1": 3})
RANDOM_2 = (Bot("random"),) * 2
RANDOM_3 = (Bot("random"),) * 3
GREEDY_2 = (Bot("greedy"),) * 2


@pytest.fixture
def runner():
    with Runner() as opened:
        yield opened


def race_of(runner, target, seatings=(RANDOM_2,), game=UNFAIR, stands_for=()):
    jobs = [Job(game.setup(len(seating)), seating, 1, 1000) for seating in seatings]
    starts = runner.measure(jobs)
    aims = [
        Aim(job.bots, [Condition.parse(target)], start, stands_for)
        for job, start in zip(jobs, starts, strict=True)
    ]
    meter = BudgetMeter(Budget(100_000, in_seconds=False), runner, jobs[0])
    counts = sorted({len(seating) for seating in seatings})
    return Race(Candidates(game, counts, groups=[]), aims, meter, seed=2, confirming_games=20_000)


def played(race, settings, games=2000):
    candidate = race.candidates.changed(ORIGINAL, settings)
    assert race.advance([(candidate, seating) for seating in race.seatings], math.inf, games, "")
    return candidate


def test_the_miss_falls_with_the_fault_and_is_0_once_the_target_is_met(runner):
    race = race_of(runner, "seat_gap<0.15")
    halved = played(race, {"bonus.1": 2})
    mended = played(race, {"bonus.1": 0})
    assert race.miss(ORIGINAL) > race.miss(halved) > race.miss(mended) == 0
    assert race.miss(halved, optimism=1) < race.miss(halved) < race.miss(halved, optimism=-1)
    assert race.surely_misses(halved) and not race.surely_misses(mended)
    assert race.finalist(halved).games_needed == {2: 0}
    assert 100 < race.finalist(mended).games_needed[2] < 20_000


def test_work_is_shared_out_in_full_and_a_slow_bot_gets_fewer_games(runner):
    race = race_of(runner, "seat_gap<0.15", [RANDOM_2, GREEDY_2])
    field = [race.candidates.changed(ORIGINAL, {"hand": hand}) for hand in (2, 3)]
    race.advance(
        [(candidate, seating) for candidate in field for seating in race.seatings], 8000, math.inf, ""
    )
    assert race.meter.work == pytest.approx(8000, rel=0.05)
    for candidate in field:
        assert race.games(candidate, RANDOM_2) > race.games(candidate, GREEDY_2) > 100


def test_games_add_up_on_new_seeds_until_an_entry_has_twice_its_share(runner, jobs_played):
    race = race_of(runner, "seat_gap<0.15")
    jobs_played.clear()
    for _ in range(3):
        candidate = played(race, {"hand": 2}, games=300)
    assert race.games(candidate, RANDOM_2) == 600
    assert len({job.seed for job, _ in jobs_played}) == 2


def test_candidates_share_the_games_of_a_player_count_where_they_do_not_differ(runner):
    race = race_of(runner, "seat_gap<0.15", [RANDOM_2, RANDOM_3])
    candidate = race.candidates.with_rules(ORIGINAL, {2: {"hand": 2}})
    assert race.games(candidate, RANDOM_2) == 0
    assert race.games(candidate, RANDOM_3) == race.games(ORIGINAL, RANDOM_3) == 1000


def test_nothing_is_played_past_the_deadline(runner):
    race = race_of(runner, "seat_gap<0.15")
    race.meter.set_deadline(500)
    candidate = race.candidates.changed(ORIGINAL, {"hand": 2})
    assert not race.advance([(candidate, RANDOM_2)], 5000, math.inf, "")
    assert race.games(candidate, RANDOM_2) == race.meter.games == 0


def test_seats_that_are_levelled_by_ties_still_miss(runner, game_of):
    race = race_of(runner, "seat_gap<0.15", game=game_of("cross,61,a,a,a,a\n"))
    all_tied = played(race, {"equal_turns": True}, games=200)
    assert race.figures(all_tied, RANDOM_2).seat_gap.value == 0
    assert race.miss(all_tied) > 0


def test_a_stand_in_takes_on_the_fault_of_the_bot_that_it_stands_for(runner):
    fair = load_game("knots")
    (unfair_figures,) = runner.measure([Job(UNFAIR.setup(2), GREEDY_2, 1, 1000)])
    slow_bots_figures = unfair_figures.model_copy(update={"bots": ["trained"] * 2})
    assert race_of(runner, "seat_gap<0.2", [GREEDY_2], fair).miss(ORIGINAL) == 0
    assert race_of(runner, "seat_gap<0.2", [GREEDY_2], fair, [slow_bots_figures]).miss(ORIGINAL) > 0
