"""Built-in games, game files and bare lists load as they say, and bad game files are refused."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.errors import InputError
from tilebalance.games.files.loading import builtin_names, load_game
from tilebalance.games.rules.declarations import Rules

BENDS = "name,count,north,east,south,west\nbend,40,road,road,,"


@pytest.mark.parametrize(
    ("name", "tiles", "players", "hand", "ending", "stand_in"),
    [
        ("rivers-roads-rails", 140, 8, 10, "out", True),
        ("knots", 49, 3, 4, "last-round", True),
        ("knots-solo", 49, 1, 4, "all-laid", True),
        ("carcassonne", 72, 1, 0, "all-laid", False),
    ],
)
def test_the_built_in_games(name, tiles, players, hand, ending, stand_in):
    game = load_game(name)
    assert game.deck.tiles == tiles
    assert len(game.setups()[0]) == players
    assert (game.rules.hand, game.rules.ending) == (hand, ending)
    assert ("stand-in" in game.origin) == stand_in


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_game_has_no_warnings_and_pickles(name):
    game = load_game(name)
    assert [notice for notice in find_oddities(game) if notice.warning] == []
    assert pickle.loads(pickle.dumps((game, game.setups()))) == (game, game.setups())


def test_a_bare_deck_list_says_which_rules_it_assumed(desk):
    game = desk.game(BENDS, settings={"draw": "before"})
    (notice,) = game.notices
    assert (game.name, game.rules, notice.code) == ("tiles", Rules(draw="before"), "assumed-rules")
    assert "hand=5" in notice.text and "--set" in notice.text and "draw=" not in notice.text


def test_a_game_file_extends_another_from_its_own_folder(desk):
    desk.write(BENDS, "base/tiles.csv")
    base = """
        deck = "tiles.csv"
        require = "seat_gap<0.1"
        [rules]
        bonus.last = 1
        [players."3-4"]
        hand = 2
        ties = "later-seat"
    """
    desk.write(base, "base/game.toml")
    game = desk.game(
        'extends = "../base/game.toml"\n[rules]\nhand = 7\nbonus.1 = 2\n[players.4]\nhand = 3', "new/v2.toml"
    )
    assert (game.name, game.deck.tiles, game.require) == ("v2", 40, ("seat_gap<0.1",))
    assert [game.rules_for(players).hand for players in (2, 3, 4)] == [7, 7, 3]
    assert (game.rules_for(3).ties, game.rules.bonus) == ("later-seat", {"last": 1, "1": 2})
    assert [path.name for path in game.files] == ["game.toml", "v2.toml", "tiles.csv"]


def test_the_section_for_fewer_player_counts_wins_wherever_it_stands(desk):
    desk.write(BENDS)
    game = desk.game('deck = "tiles.csv"\n[players.4]\nhand = 2\n[players."3-4"]\nhand = 3', "game.toml")
    assert ([game.rules_for(players).hand for players in (2, 3, 4)], game.notices) == ([5, 3, 2], ())


def test_a_section_for_player_counts_that_the_game_lacks(desk):
    desk.write(BENDS)
    (notice,) = desk.game('deck = "tiles.csv"\n[players."5-6"]\nhand = 2', "game.toml").notices
    assert notice.warning and "outside this file's players = 2-4" in notice.text
    assert desk.game('extends = "caravans"\n[rules]\nplayers = 2', "two.toml").notices == ()


def test_files_that_are_not_what_their_place_calls_for(desk):
    assert "Rename it to end in .toml" in desk.refusal('deck = "tiles.csv"', "game.toml.txt")
    assert desk.refusal('deck = "."', "game.toml") == ". is a folder. Name a file in it."


def test_the_origin_is_kept_only_while_it_is_true(desk):
    knots = load_game("knots")
    assert desk.game('extends = "knots"\n[rules]\nhand = 3', "same.toml").origin == knots.origin
    assert load_game("knots", deck=desk.write(BENDS)).origin == ""
    assert desk.game('extends = "knots"\ndeck = "tiles.csv"', "own.toml").origin == ""
    assert load_game("knots", reading={"same": "red=blue"}).origin == ""
    assert knots.with_settings({"size": 60}).origin.startswith("The counts have been changed")
    assert knots.with_settings({"size": 60}).with_settings({"size": 49}).origin == knots.origin
    assert knots.with_deck(knots.deck.with_counts([1] * 28)).origin.startswith("The counts have been changed")
    assert knots.with_deck(load_game("carcassonne").deck).origin == ""


def test_rows_that_replace_an_inherited_deck_say_so(desk):
    rows = '[[rows]]\nedges = "red red _ _"\ncount = 30'
    (note,) = desk.deck(f'extends = "knots"\n{rows}', "game.toml").notices
    assert (note.code, note.warning) == ("deck-replaced", False)
    assert load_game("game.toml", deck=desk.write(BENDS)).deck.notices == ()
    assert desk.deck(rows, "alone.toml").notices == ()


def test_a_parameter_may_be_named_like_a_reading_setting(desk):
    desk.write(BENDS.replace("40", "blank"))
    assert desk.deck('deck = "tiles.csv"\n[parameters]\nblank = 30', "game.toml").tiles == 30


def test_the_arguments_load_it_again(desk):
    game = load_game(
        "knots", deck=Path(desk.write(BENDS)), settings={"guessing": True}, reading={"start": "bend"}
    )
    arguments = game.with_settings({"match": {"road": ["road", "_"]}}).arguments
    assert arguments == (
        *("knots", "--deck", "tiles.csv", "--start", "bend"),
        *("--set", "guessing=true", "--set", "match.road=road _"),
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "names no deck list"),
        ("deck = tiles.csv", "not valid TOML"),
        ('deck = "tile.csv"', "there is no file tile.csv. Did you mean 'tiles.csv'"),
        ('dekc = "tiles.csv"', "Did you mean 'deck'"),
        ("hand = 3", "move it below the line [rules]"),
        ('players = "2-5"', "goes under [rules]"),
        ('[rules]\ndeck = "tiles.csv"', "above the first section"),
        ('[rules.players."4-5"]\nhand = 3', 'write [players."4-5"]'),
        ("[rules]\nplayers.4.hand = 3", 'write [players."4"]'),
        ('[rules]\nblank = ["0"]', "game.toml, [rules]: blank belongs under [reading]"),
        ('[parameters]\nblank = ["0"]', "belongs under [reading]"),
        ('[players.2]\nstart = "bend"', "belongs under [reading]"),
        ("[rules]\nsize = 60", "--set size=60"),
        ("[rules]\ncount.bend = 2", "--set count.NAME=2"),
        ("[rules]\nhnad = 3", "game.toml, [rules]: there is no rule 'hnad'. Did you mean 'hand'"),
        ("[players.2]\nhand = -1", 'game.toml, [players."2"]: hand: -1 will not do'),
        ('[players."2-3"]\nhand = 1\n[players."3-4"]\nhand = 2', "hand different values for 3 players"),
        ("[rules]\nopen_hands = True", "The line is 'open_hands = True'"),
        ("[players.many]\nhand = 1", "not a player count"),
        ("[players.2]\nplayers = 3", "cannot differ"),
        ("[parameters]\nhand = 1", "this name is taken"),
        ('[parameters]\nbends = "many"', "a parameter is a number"),
        ('extends = "knot"', "Did you mean 'knots'"),
        ('extends = "tiles.csv"', "A deck list goes in deck"),
        ('extends = "other.toml"', "game.toml extends other.toml extends game.toml"),
    ],
)
def test_a_bad_game_file(desk, text, said):
    desk.write(BENDS)
    desk.write('extends = "game.toml"', "other.toml")
    assert said in desk.refusal(text, "game.toml")


def test_a_missing_game_suggests_the_nearest(desk):
    with pytest.raises(InputError, match="Did you mean 'carcassonne'"):
        load_game("Carcasonne")


def test_reading_and_checking_import_nothing_heavy():
    code = (
        "import sys; from tilebalance.games.files import loading\n"
        "from tilebalance.games.checks import warnings\n"
        "warnings.find_oddities(loading.load_game('knots'))\n"
        "assert not {'numba', 'numpy', 'pandas', 'openpyxl'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
