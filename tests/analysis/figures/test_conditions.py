import pytest

from tilebalance import compare, load_game, simulate, sweep, tune

KNOTS = load_game("knots")


@pytest.mark.parametrize("command", ["run", "compare", "sweep", "tune"])
def test_a_bound_that_every_share_meets_gets_a_warning(command):
    texts, few = ["seat_gap<2", "seat_gap<1", "tie_rate=0..5", "turns<200"], {"players": 2, "games": 100}
    found = {
        "run": lambda: simulate(KNOTS, require=texts, **few),
        "compare": lambda: compare(KNOTS, KNOTS, require=texts, **few),
        "sweep": lambda: sweep(KNOTS, "hand=3,4", require=texts, **few),
        "tune": lambda: tune(KNOTS, texts, budget=500, **few),
    }[command]()
    (warning,) = (notice for notice in found.warnings if notice.code == "always-met")
    assert warning.warning and 'write "seat_gap<2%" or "seat_gap<0.02"' in warning.text


@pytest.mark.parametrize("text", ["turns<100", "minutes>900"])
def test_one_game_settles_no_mean(text):
    (found,) = simulate(KNOTS, players=2, games=1, require=[text]).requirements
    assert (found.status, found.games_needed) == ("undecided", 30)
