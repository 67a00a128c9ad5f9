import pytest

from tilebalance import compare, load_game, simulate, sweep, tune
from tilebalance.analysis.figures.conditions import Condition
from tilebalance.analysis.stats.estimates import spread

KNOTS = load_game("knots")


@pytest.mark.parametrize("command", ["run", "compare", "sweep", "tune"])
def test_a_bound_that_every_share_meets_gets_a_warning(command):
    texts = ["seat_gap<2", "seat_gap<1", "tie_rate=0..5", "turns<200"]
    few = {"players": 2, "games": 100, "bots": "random"}
    commands = {
        "run": lambda: simulate(KNOTS, require=texts, **few),
        "compare": lambda: compare(KNOTS, KNOTS, require=texts, **few),
        "sweep": lambda: sweep(KNOTS, "hand=3,4", require=texts, **few),
        "tune": lambda: tune(KNOTS, texts, budget=500, **few),
    }
    result = commands[command]()
    (warning,) = (notice for notice in result.warnings if notice.code == "always-met")
    assert warning.warning and 'write "seat_gap<2%" or "seat_gap<0.02"' in warning.text


@pytest.mark.parametrize("text", ["turns<100", "minutes>900"])
def test_one_game_settles_no_mean(text):
    (requirement,) = simulate(KNOTS, players=2, games=1, require=[text], bots="random").requirements
    assert (requirement.status, requirement.games_needed) == ("undecided", 30)


def test_a_few_games_that_agree_settle_no_mean_even_if_their_lengths_differ():
    figures = simulate(KNOTS, players=2, games=10, bots="random")[2]
    assert figures.turns.varies
    assert Condition.parse("turns<1000").judge(figures).status == "met"
    agreeing = figures.model_copy(update={"winning_margin": spread({5: 10})})
    requirement = Condition.parse("winning_margin>4").judge(agreeing)
    assert (requirement.status, requirement.games_needed) == ("undecided", 30)


def test_where_nobody_wins_no_requirement_on_the_seats_is_met():
    game = KNOTS.with_settings({"scoring": "none"})
    (requirement,) = simulate(
        game, players=2, games=100, require=["seat_gap<0.001"], bots="random"
    ).requirements
    assert (requirement.status, requirement.is_moot) == ("undecided", True)


@pytest.mark.parametrize(("games", "status"), [(30, "undecided"), (5000, "met")])
def test_what_never_happened_takes_many_games_to_rule_out(game_of, games, status):
    result = simulate(
        game_of("cross,61,a,a,a,a\n"), players=2, games=games, require=["stuck_turns<0.001"], bots="random"
    )
    assert result[2].stuck_turns.value == result[2].stuck_turns.low == 0
    assert result.requirements[0].status == status
