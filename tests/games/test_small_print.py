"""Names with signs in them, limits, and boards that are smaller than the deck."""

import pytest

from tilebalance import InputError, load_game, simulate, sweep
from tilebalance.games.rules.settings import parse_settings
from tilebalance.reports.run.watch import edits

ROWS = "bend,10,r,r,,\nbridge,10,r,w,r,w\nriver,10,w,,w,\ncastle [rare],2,r,,,\na=b,3,w,w,,\n"


def counts(game, *settings):
    """Return the count of each row after these KEY=VALUE settings."""
    return [row.count for row in game.with_settings(parse_settings(settings)).deck.rows]


def test_brackets_and_equals_signs_in_a_rows_name_are_text(game_of):
    game = game_of(ROWS)
    assert counts(game, "count.*[rare]=0") == [10, 10, 10, 0, 3]
    assert counts(game, "count.a=b=+1") == [10, 10, 10, 2, 4]
    swept = sweep(game, "count.a=b=1,2", players=2, games=1)
    assert [point.counts[-1] for point in swept.points] == [1, 2]


@pytest.mark.parametrize(
    "setting", ["table=1000000000x1", "size=10000000000", "count.red bend=10000000000", "players=10000000000"]
)
def test_a_setting_that_is_too_large_names_the_limit(setting):
    with pytest.raises(InputError, match="past the limit of"):
        load_game("knots", settings=parse_settings([setting]))


@pytest.mark.parametrize("games", [10**12 + 1, "1e13", "9" * 40])
def test_too_many_games_are_refused_with_the_limit(games):
    with pytest.raises(InputError, match="limit of 1,000,000,000,000 games"):
        simulate("knots", games=games, bots="random")


def test_a_board_that_fills_up_is_no_early_jam(game_of):
    game = game_of("cross,100,r,r,r,r\n", table="6x6", rim="any", hand=1, players=2)
    figures = simulate(game, games=20, bots="random")[2]
    assert (figures.tiles_in_play, figures.early_limit, figures.tiles_laid.value) == (35, 18, 35)
    assert (figures.early_deadlock_rate.value, figures.late_deadlock_rate.value) == (0, 1)


def test_a_setting_that_was_removed_is_a_change():
    game = load_game("knots")
    assert list(edits(game.with_settings({"bonus.last": 1}), game)) == ["bonus.last removed"]
