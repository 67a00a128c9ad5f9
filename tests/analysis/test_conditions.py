import pytest

from tilebalance import InputError, load_game, simulate

KNOTS = load_game("knots")


def test_a_bound_that_every_share_meets_is_refused():
    for text in ("seat_gap<2", "early_deadlock_rate<5"):
        with pytest.raises(InputError, match=f"write '{text}%' or '{text[:-1]}0.0{text[-1]}'"):
            simulate(KNOTS, require=[text])
    assert simulate(KNOTS, players=2, games=100, require=["seat_gap<1", "tie_rate=0..5", "tie_rate>-1"]).met
    assert not simulate(KNOTS, players=2, games=100, require=["tie_rate>2"]).met


@pytest.mark.parametrize("text", ["turns<100", "minutes>900"])
def test_one_game_settles_no_mean(text):
    (found,) = simulate(KNOTS, players=2, games=1, require=[text]).requirements
    assert (found.status, found.games_needed) == ("undecided", 30)
