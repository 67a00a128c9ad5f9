"""The skilled bot is picked and plays in stages, and verdicts rest on all the bots."""

from pathlib import Path

import pytest

from tests.training import short_training  # noqa: F401
from tilebalance import Estimate, load_game
from tilebalance.analysis.figures.conditions import Condition
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.analysis.skill.matches import ScoreMatch, SeatMatch, skilled_bot
from tilebalance.analysis.skill.panels import Panel, play_panels
from tilebalance.analysis.skill.sizes import games_beside, stage_sizes, thinning
from tilebalance.analysis.skill.stages import is_settled, play_in_stages
from tilebalance.kernels.machine import Bot

FIRST_PICK = Path(__file__).parent / "first-pick/g.toml"


def around(value, margin=0.04):
    return Estimate(value=value, low=value - margin, high=value + margin)


def unplayed_panel(game, games, *conditions, players=2):
    job = Plan(games=games).job(load_game(game).setup(players))
    with Runner() as runner:
        (figures,) = runner.measure([job])
    return Panel(job, figures, [Condition.parse(text) for text in conditions])


def played(panel, threads=None):
    with Runner(threads) as runner:
        play_panels([panel], runner)
    return panel


@pytest.mark.parametrize(
    ("trained_greedy", "trained_random", "greedy_random", "chosen"),
    [
        (0.6, 0.9, 0.8, "trained"),
        (0.52, 0.9, 0.8, "greedy"),
        (0.4, 0.7, 0.8, "greedy"),
        (0.5, 0.7, 0.5, "trained"),
        (0.6, 0.5, 0.7, "greedy"),
        (0.5, 0.5, 0.5, "greedy"),
    ],
)
def test_which_bot_the_matches_pick(trained_greedy, trained_random, greedy_random, chosen):
    shares = {
        ("trained", "greedy"): trained_greedy,
        ("trained", "random"): trained_random,
        ("greedy", "random"): greedy_random,
    }
    matches = [
        SeatMatch(players=2, bot=bot, against=against, games=600, win_share=around(share))
        for (bot, against), share in shares.items()
    ]
    assert skilled_bot(matches) == chosen


@pytest.mark.parametrize(
    ("aim", "score", "is_stronger"), [(0.7, 5, True), (0.3, 20, False), (0.5, 20, True), (0.5, 10, False)]
)
def test_a_lone_player_is_judged_on_the_aim_and_then_on_the_score(aim, score, is_stronger):
    rival = {"against": "greedy", "against_score": around(10), "against_aim_rate": around(0.5)}
    match = ScoreMatch(
        players=1, bot="trained", games=600, score=around(score), aim_rate=around(aim), **rival
    )
    assert match.is_stronger == is_stronger


def test_nothing_is_fair_or_met_until_the_skilled_bot_agrees():
    panel = unplayed_panel(FIRST_PICK, 40_000, "seat_gap<0.02", "turns<5")
    assert panel.own.verdicts.seats == "fair"
    assert (panel.conclusions()[0].verdict, panel.conclusions()[0].caveat) == ("undecided", "unconfirmed")
    assert [requirement.status for requirement in panel.requirements()] == ["undecided", "failed"]

    played(panel)
    assert panel.conclusions()[0].verdict == "depends-on-play"
    assert panel.requirements()[0].by_bot == {"random": "met", panel.skilled_bot: "failed"}
    assert panel.requirements()[0].status == "failed" and panel.skilled.seat_gap.low > 0.5
    assert panel.skilled.games <= 40_000 / 9


def test_the_panel_is_the_same_on_any_number_of_threads():
    alone, together = (played(unplayed_panel(FIRST_PICK, 300), threads) for threads in (1, 3))
    assert (alone.matches, alone.others) == (together.matches, together.others)


def test_a_condition_near_its_limit_gets_every_stage_and_the_games_of_an_unbroken_job():
    job = Plan(games=9000, bots="greedy").job(load_game(FIRST_PICK).setup(2))
    with Runner() as runner:
        (whole,) = runner.play([job])
        near = Condition.parse(f"seat_gap<{runner.measure([job])[0].seat_gap.value:.4f}")
        plain, close = play_in_stages([job, job], [[], [near]], runner, "")
    assert stage_sizes(9000) == [1000, 3000, 9000]
    assert plain.games == 1000 and close.games == 9000
    assert close.histograms["score 0"] == whole.histograms["score 0"]


def test_an_early_stage_needs_more_than_the_usual_interval():
    figures = unplayed_panel(FIRST_PICK, 1000).own
    barely, plainly = (figures.model_copy(update={"seat_gap": around(gap)}) for gap in (0.07, 0.09))
    assert not is_settled(barely, []) and is_settled(plainly, [])


def test_a_bot_that_joins_a_large_run_plays_what_it_can_afford_in_step_with_the_run():
    slow = Bot("lookahead", 20)
    setup = load_game("carcassonne-full").setup(2)
    small, usual, large = (Plan(games=games, bots="random").job(setup) for games in (20, None, "1M"))
    assert games_beside(slow, small) == 20 and games_beside(slow, usual) < usual.games / 10
    assert games_beside(slow, large) == pytest.approx(large.games / thinning(slow, large), rel=0.1)
    assert games_beside(slow, large) == 10 * games_beside(slow, usual)


def test_a_game_without_a_score_has_no_matches():
    job = Plan(games=50).job(load_game("knots", settings={"scoring": "none"}).setup(2))
    with Runner() as runner:
        panel = Panel(job, runner.measure([job])[0])
    assert played(panel).matches == [] and panel.skilled.bot == "greedy"
