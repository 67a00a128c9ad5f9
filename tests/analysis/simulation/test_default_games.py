"""How many games are played where nobody says."""

import pytest

from tilebalance.analysis.simulation.bots import default_games, parse_bots


@pytest.mark.parametrize(
    ("bots", "games"),
    [
        ("trained,lookahead:2", 6000),  # equally slow
        ("greedy,lookahead:1", 20_000),  # the slower one has the larger default
        ("random,lookahead", 200),
        ("random,lookahead:1000000", 20),
    ],
)
def test_mixed_bots_play_the_least_of_their_defaults_in_any_order(bots, games):
    seats = parse_bots(bots)
    assert default_games(seats) == default_games(seats[::-1]) == games
