import pytest

from tilebalance import load_game, simulate

CROSSES = "cross,61,a,a,a,a\n"


def test_a_game_of_ties_is_not_called_fair(game_of):
    game = game_of("cross,64,a,a,a,a\n", equal_turns=True)
    with_two, with_three = simulate(game, players="2,3", games=200, bots="random").results
    assert (with_three.judgement.seats, with_three.judgement.ties) == ("tied", "most")
    assert (with_two.judgement.seats, with_two.judgement.favoured_seat) == ("unfair", with_two.best_seat)


@pytest.mark.parametrize(("rows", "verdict"), [("cap,40,a,,,\n", "stuck"), (CROSSES, "impossible")])
def test_rules_that_cannot_deadlock_do_not_hide_a_dead_table(game_of, rows, verdict):
    game = game_of(rows, ending="last-round", draw="before")
    (figures,) = simulate(game, players=2, games=100, bots="random").to_json()["results"]
    assert figures["verdicts"]["early_deadlocks"] == "impossible"
    assert figures["judgement"]["early_deadlocks"] == verdict


def test_different_bots_are_not_taken_for_unfair_seats():
    figures = simulate("knots", bots="greedy,random", games=300)[2]
    assert (figures.verdicts.seats, figures.judgement.seats) == ("unfair", "mixed-bots")
    assert figures.judgement.favoured_seat is None


@pytest.mark.parametrize(("seat", "effect"), [(1, "helps"), (2, "hurts")])
def test_going_first(seat, effect):
    game = load_game("knots", settings={f"bonus.{seat}": 3})
    judged = simulate(game, players=2, games=1000, bots="random")[2].judgement
    assert (judged.going_first, judged.favoured_seat) == (effect, seat)


def test_the_games_advised_for_a_gap_of_pure_noise_bring_it_within_the_tolerance():
    games = simulate("knots", players=2, games=500, seed=7, bots="random")[2].judgement.games_needed
    after = simulate("knots", players=2, games=games, seed=7, bots="random")[2]
    assert after.seat_gap.high - after.seat_gap.value < 0.02
