"""`tilebalance init` writes a game that plays as the one that it came from."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import openpyxl
import pytest

from tilebalance.games.files.loading import builtin_names, load_game, parse_settings
from tilebalance.games.rules.declarations import RULES
from tilebalance.scripts.cli import exit_status

pytestmark = pytest.mark.usefixtures("in_a_folder")


def played(game):
    """Return all that decides how a game is played and judged."""
    return [(setup.deck, setup.rules, setup.players) for setup in game.setups()[0]], game.require


def save_workbook(bends):
    """Save a workbook of so many bends, with a header and a blank that the reader must be told of."""
    book = openpyxl.Workbook()
    for row in (["Tile", "Määrä", *"NESW"], ["bend", bends, "road", "road", 0, 0]):
        book.active.append(row)
    book.save("my tiles.xlsx")


def test_the_next_command_that_it_prints_works(capsys):
    assert exit_status(["init", "my game"]) == 0
    command = re.search(r"tilebalance (check .*)", capsys.readouterr().out)[1]
    assert exit_status([*shlex.split(command), "--strict"]) == 0
    assert load_game("my game/game.toml").name == "my game"


def test_every_rule_is_there_and_every_example_line_works():
    exit_status(["init", "new"])
    text = re.sub(r"(?m)^# (?=[\w.]+ = |\[)", "", Path("new/game.toml").read_text(encoding="utf-8"))
    assert set(tomllib.loads(text)["rules"]) == set(RULES)
    Path("new/game.toml").write_text(text, encoding="utf-8")
    game = load_game("new/game.toml")
    assert (game.rules_for(4).hand, game.parameters, game.require) == (4, {"bends": 4}, ("seat_gap<0.05",))


@pytest.mark.parametrize("name", builtin_names())
def test_a_copy_of_a_built_in_game_plays_the_same(name):
    assert exit_status(["init", "new", "--from", name]) == 0
    assert played(load_game("new/game.toml")) == played(load_game(name))


def uncommented(text):
    """Return a game file with its example goal in force."""
    return re.sub(r"(?m)^# (?=(of|when|to|points) = |\[rules\.goals)", "", text)


@pytest.mark.parametrize(
    "text",
    [
        "Tile,Qty,NE,E,SE,SW,W,NW,strands\nbend,30,a,_|a|_,,b,b,b,AB2",
        "Nr,Left,Left crowns,Right,Right crowns\n"
        + "".join(f"{n},wheat,0,lake,{n % 3}\n" for n in range(1, 30)),
    ],
)
def test_a_bare_list_of_another_shape_gets_a_game_with_an_example_goal_that_works(text):
    Path("mine.csv").write_text(text, encoding="utf-8")
    assert exit_status(["init", "new", "--from", "mine.csv"]) == 0
    assert played(load_game("new/game.toml")) == played(load_game("mine.csv"))
    file = Path("new/game.toml")
    file.write_text(uncommented(file.read_text(encoding="utf-8")), encoding="utf-8")
    assert exit_status(["check", str(file), "--set", "scoring=points", "--strict"]) == 0
    assert [goal.when for goal in load_game(file).rules.all_goals] == ["closed"]


def test_a_list_that_is_used_where_it_lies_keeps_the_shape_that_settled_it():
    Path("digits.csv").write_text("1,2,1,2,3,3\n" * 30, encoding="utf-8")
    assert exit_status(["init", ".", "--from", "digits.csv", "--set", "shape=hex"]) == 0
    assert load_game("game.toml").deck.shape.name == "hex"


def test_goals_keep_their_names_columns_and_player_counts():
    Path("mine.csv").write_text("Type,Qty,N,E,S,W,VP,Budynek\n1,30,old town,a,a,a,2,inn", encoding="utf-8")
    text = """
        deck = "mine.csv"
        reading.columns.site = "Budynek"
        parameters.worth = 3
        rules.scoring = "points"
        rules.goals."old towns".of = ["old town", "inn"]
        rules.goals."old towns".when = "closed"
        rules.goals."old towns".points = "worth * vp + type"
        rules.goals.goal1 = { points = "vp", prizes = [3, 1] }
        players.2.goals."old towns".points = "vp"
        """
    Path("old.toml").write_text(text, encoding="utf-8")
    assert exit_status(["init", "new", "--from", "old.toml"]) == 0
    old = load_game("old.toml")
    new = load_game("new/game.toml")
    assert played(new) == played(old)
    assert (new.deck.symbol_totals, new.deck.sites) == ({"type": 30, "vp": 60}, ["inn"])


def test_settings_are_applied():
    settings = ["size=60", "hand=3", "bonus.2=-1", 'match.a "b".c=red, dark red', "count.*frayed=0"]
    assert exit_status(["init", "new", "--from", "knots", *(f"--set={setting}" for setting in settings)]) == 0
    assert played(load_game("new/game.toml")) == played(load_game("knots", settings=parse_settings(settings)))


def test_parameters_and_rules_by_player_count_are_kept():
    text = 'parameters.n = 20\nplayers."3-4".match.a = "*"\n[[rows]]\nedges = "a a _ _"\ncount = "2*n"'
    Path("old.toml").write_text(text, encoding="utf-8")
    assert exit_status(["init", "new", "--from", "old.toml", "--set", "n=15"]) == 0
    new = load_game("new/game.toml")
    assert (new.deck.tiles, new.with_settings({"n": 25}).deck.tiles) == (30, 50)
    assert [new.rules_for(players).match for players in (2, 3)] == [{}, {"a": ("*",)}]


@pytest.mark.parametrize(
    "source", [["--from", "my tiles.xlsx"], ["--from", "carcassonne", "--deck", "my tiles.xlsx"]]
)
def test_a_workbook_is_used_where_it_lies(source):
    save_workbook(bends=30)
    assert exit_status(["init", "new", *source, "--columns", "count=Määrä", "--blank", "0"]) == 0
    save_workbook(bends=40)
    deck = load_game("new/game.toml").deck
    assert (deck.tiles, deck.kinds) == (40, ["road"])


@pytest.mark.parametrize("name", ["game.toml", "tiles.csv"])
def test_it_never_overwrites(name, capsys):
    Path(name).write_text("mine", encoding="utf-8")
    assert exit_status(["init", "."]) == 2
    assert "never overwrites" in capsys.readouterr().err
    assert {path.name: path.read_text(encoding="utf-8") for path in Path().iterdir()} == {name: "mine"}


def test_nothing_is_written_for_a_game_that_cannot_be_played():
    assert exit_status(["init", "new", "--set", "hand=500"]) == 2
    assert not Path("new").exists()


def test_a_deck_too_small_for_the_default_hand_gets_a_game_file_in_which_to_lower_it(capsys):
    Path("few.csv").write_text("count,N,E,S,W\n9,road,road,,", encoding="utf-8")
    assert exit_status(["init", "new", "--from", "few.csv"]) == 0
    assert "--set hand=2" in capsys.readouterr().err
    assert exit_status(["check", "new/game.toml", "--set", "hand=2", "--strict"]) == 0


def test_a_kind_that_was_confirmed_stays_so_in_the_copy():
    Path("digits.csv").write_text("count,edges\n30,1100", encoding="utf-8")
    assert exit_status(["init", "new", "--from", "digits.csv", "--same", "0=0,1=road"]) == 0
    assert exit_status(["check", "new/game.toml", "--strict"]) == 0
    assert load_game("new/game.toml").deck.kinds == ["0", "road"]


def test_json_names_the_files(tmp_path, capsys):
    assert exit_status(["init", str(tmp_path / "new"), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert {printed["game_file"], printed["deck_file"]} == set(map(str, (tmp_path / "new").iterdir()))
    assert (printed["format"], printed["kind"], printed["partial"]) == (1, "init", False)


def test_the_bot_and_the_rules_left_out_are_written():
    Path("old.toml").write_text('extends = "knots"\nbot = "greedy"\nleft_out = ["A \\"mill\\""]', "utf-8")
    assert exit_status(["init", "new", "--from", "old.toml"]) == exit_status(["init", "plain"]) == 0
    assert (load_game("new/game.toml").bot, load_game("new/game.toml").left_out) == ("greedy", ('A "mill"',))
    assert tomllib.loads(Path("plain/game.toml").read_text("utf-8")).keys() >= {"bot", "left_out"}
