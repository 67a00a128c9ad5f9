"""A designer's list under another game's rules: its opening tile, and the columns that are asked for."""

from pathlib import Path

import pytest

from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.editing.deck_list import with_rows
from tilebalance.games.editing.draft import Draft
from tilebalance.games.files.init import start_game
from tilebalance.games.files.loading import BUILTIN_FOLDER, load_game
from tilebalance.games.reading.questions import ReadingQuestion

KINGDOMINO = (BUILTIN_FOLDER / "kingdomino.csv").read_text(encoding="utf-8")
CASTLE = "castle,1,castle,,,,,yes\n"
NO_CASTLE = KINGDOMINO.replace(CASTLE, "")
SQUARES = "name,count,north,east,south,west,site,start\n"


def codes(game):
    """Return whether each notice that `check` gives is a warning, by its code."""
    return {notice.code: notice.warning for notice in find_oddities(game)}


def played(game):
    """Return all of each row that matters in play."""
    return [(row.name, row.count, row.tile, row.start) for row in game.deck.rows]


def test_a_list_with_no_castle_plays_the_same_game(desk):
    game = load_game("kingdomino", deck=desk.write(NO_CASTLE))
    assert played(game) == played(load_game("kingdomino"))
    assert codes(game) == {"opening-tile-kept": False}


def test_the_kept_tile_outlasts_extends_init_and_an_edit(desk):
    desk.write(NO_CASTLE)
    draft = Draft(Path("base.toml"), b'extends = "kingdomino"\ndeck = "tiles.csv"', NO_CASTLE.encode())
    game = load_game(desk.write(draft.game_file, "base.toml"))
    assert played(game) == played(load_game("kingdomino"))
    assert played(load_game("base.toml", deck=desk.write(NO_CASTLE, "other.csv"))) == played(game)

    new, edited = with_rows(draft, game, game.deck.with_counts([1, 2, *[1] * 47]).rows)
    assert (edited.deck.start.name, edited.deck.tiles) == ("castle", 50)
    assert new.deck_list.decode() == NO_CASTLE.replace("domino 1,1,", "domino 1,2,")
    _, edited = with_rows(draft, game, game.deck.with_counts([2, *[1] * 48]).rows)
    assert edited.deck.start.count == 2

    game_file, _ = start_game(Path("new"), game)
    assert played(load_game(game_file)) == played(game)


def test_a_list_that_marks_its_own_opening_tile_keeps_only_that(desk):
    game = load_game("kingdomino", deck=desk.write(NO_CASTLE), reading={"start": "domino 1"})
    assert (game.deck.start.name, game.deck.tiles) == ("domino 1", 48)


def test_a_castle_that_is_not_marked_gets_a_warning_and_no_second(desk):
    game = load_game("kingdomino", deck=desk.write(KINGDOMINO.replace("yes", "")))
    assert (game.deck.start, game.deck.tiles, codes(game)["start-unmarked"]) == (None, 49, True)


@pytest.mark.parametrize(("kind", "is_kept"), [("well", True), ("road", False), ("*", False)])
def test_the_opening_tile_is_kept_only_if_the_rules_name_what_it_alone_has(desk, kind, is_kept):
    desk.write(SQUARES + "square,3,road,road,road,road,well,yes\nbend,20,road,road,,,,")
    goal = f'goals.g = {{ of = "{kind}", when = "laid", points = "tiles" }}'
    desk.write(f'deck = "tiles.csv"\n[rules]\nscoring = "points"\n{goal}', "game.toml")
    deck = load_game("game.toml", deck=desk.write("count,N,E,S,W\n30,road,,road,", "new.csv")).deck
    assert (deck.tiles, deck.sites) == ((31, ["well"]) if is_kept else (30, []))


def test_the_replaced_list_need_not_be_there(desk):
    desk.write('deck = "gone.csv"', "game.toml")
    assert load_game("game.toml", deck=desk.write("count,N,E,S,W\n30,road,,road,")).deck.tiles == 30


@pytest.mark.parametrize(
    ("header", "asked"),
    [
        ("", "half1 half2 crowns1 crowns2 rank"),
        ("Korony1,Teren1,Korony2,Teren2,Numer\n", "half1 half2 crowns1 crowns2 rank"),
        ("Korony,Teren,Korony,Teren,Numer\n", "half1 half2 crowns1 crowns2 rank"),
        ("Crowns 1,Teren1,Crowns 2,Teren2,Name\n", "half1 half2 rank"),
    ],
)
def test_a_game_of_dominoes_asks_for_halves_its_symbols_and_the_rank(desk, header, asked):
    desk.write(header + "".join(f"{rank % 3},dune,0,rock,{rank}\n" for rank in range(1, 49)))
    with pytest.raises(ReadingQuestion) as question:
        load_game("kingdomino", deck="tiles.csv")
    assert question.value.asked == tuple(asked.split())
    answer = {"columns": "crowns1=1,half1=2,crowns2=3,half2=4,rank=5"}
    deck = load_game("kingdomino", deck="tiles.csv", reading=answer).deck
    assert (deck.symbol_totals, deck.rows[-1].rank, deck.tiles) == ({"crowns": 48}, 48, 49)
