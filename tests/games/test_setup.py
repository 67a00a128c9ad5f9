"""A deck and rules that cannot be played at some player count are refused, with the reason."""

import pytest

from tilebalance.games.errors import InputError
from tilebalance.games.files.loading import load_game


@pytest.mark.parametrize(
    ("settings", "players", "said"),
    [
        ({"hand": 0}, 2, "hand = 0 and draw = refill"),
        ({"hand": 0, "draw": "before", "ending": "out"}, 2, "hand = 0 and ending = out"),
        ({"tiles_per_turn": 0}, 2, "1 or more"),
        ({"early_below": 1.5}, 2, "from 0 to 1"),
        ({"seconds_per_turn": 0}, 2, "above 0"),
        ({"hand_penalty": 10**7}, 2, "to 1,000,000"),
        ({"set_aside": -1}, 2, "0 or more"),
        ({"table": "0x5"}, 2, "1 or more"),
        ({"scoring": "knots-tied"}, 2, "for one player"),
        ({"players": "2-6"}, 5, "a colour for each player"),
        ({"count.start": 0}, 2, "start row 'start' has a count of 0"),
        ({"set_aside": 41}, 2, "too few tiles"),
        ({"count.*": 100}, 2, "the limit is 2,000 tiles"),
        ({}, 1, "knots-solo"),
        ({}, 5, "--set players=2-5"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(settings, players, said):
    with pytest.raises(InputError, match=said):
        load_game("knots", settings=settings).setup(players)


def test_a_player_count_that_cannot_be_dealt_is_skipped_unless_asked_for():
    game = load_game("knots", settings={"hand": 16})
    setups, notices = game.setups()
    assert [setup.players for setup in setups] == [2, 3]
    assert [notice.code for notice in notices] == ["players-skipped"]
    with pytest.raises(InputError, match="too few tiles"):
        game.setups("2-4")


def test_the_early_limit_is_exact():
    # In floating point, 0.07 * 100 is just above 7, and would round up to 8.
    assert load_game("knots", settings={"size": 101, "early_below": 0.07}).setup(2).early_limit == 7
