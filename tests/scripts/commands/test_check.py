"""`tilebalance check` says how a deck was read, quickly and without playing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tilebalance.games.files.loading import builtin_names
from tilebalance.scripts.cli import exit_status

SOUND = "Tile,Qty,N,E,S,W\n[red]bend,20,road,road,,\nturn,0,,road,road,\nfork,10,road,road,road,\n"


@pytest.fixture(autouse=True)
def decks(tmp_path, monkeypatch):
    """Work in a folder that has a sound deck list, and one with a slip."""
    monkeypatch.chdir(tmp_path)
    Path("sound.csv").write_text(SOUND, encoding="utf-8")
    Path("odd.csv").write_text(SOUND + "slip,1,road,raod,,\n", encoding="utf-8")


def test_it_shows_how_the_deck_was_read(capsys):
    assert exit_status(["check", "sound.csv"]) == 0
    out, err = capsys.readouterr()
    assert "30 tiles, 2 designs, for 2-4 players" in out
    assert "count from column B ('Qty')" in out
    assert "[red]bend 20 road road" in " ".join(out.split())
    assert "+0.33" in out
    assert "No warnings." in out
    assert "default rules are assumed" in err


def test_json_keeps_warnings_apart_from_notes(capsys):
    assert exit_status(["check", "odd.csv", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["tiles"], summary["designs"], summary["kinds"]) == (31, 3, ["raod", "road"])
    assert [warning["code"] for warning in summary["warnings"]] == ["possible-typo", "unmatched-edge"]
    assert [note["code"] for note in summary["notes"]] == ["assumed-rules"]
    assert [(edge["edge"], edge["demand"]) for edge in summary["edges"]] == [("raod", 1), ("road", 71)]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("sound.csv", 0),
        ("odd.csv", 1),
        ("odd.csv --same raod=road --set count.slip=0", 0),
        ("sound.csv --set hand=9", 1),  # four players cannot be dealt
        ("sound.csv --set hand=9 --players 4", 2),
        ("sound.csv --set count.*=1000", 2),
        ("missing.csv", 2),
    ],
)
def test_strict_sets_the_exit_status(arguments, status):
    assert exit_status(["check", *arguments.split(), "--strict"]) == status


@pytest.mark.parametrize("name", builtin_names())
def test_every_built_in_game_passes_and_uses_its_columns(name, capsys):
    assert exit_status(["check", name, "--strict"]) == 0
    assert "play no part" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "keys", "shown"),
    [
        ("kingdomino", ("domino", [], {"crowns": 39}, list(range(1, 49))), "domino 48 1 wheat mine 0 3 48"),
        ("carcassonne-full", ("square", ["monastery"], {"pennant": 10}, []), "Symbols in all: pennant 10."),
        ("valleys", ("hex", [], {}, []), "name count side1 side2 side3 side4 side5 side6"),
    ],
)
def test_it_shows_the_shape_and_the_sites_symbols_and_ranks(name, keys, shown, capsys):
    exit_status(["check", name, "--json"])
    summary = json.loads(capsys.readouterr().out)
    assert tuple(summary[key] for key in ("shape", "sites", "symbols", "ranks")) == keys
    exit_status(["check", name])
    assert shown in " ".join(capsys.readouterr().out.split())


def check_without_importing(game, modules):
    """Run `check` in a process of its own, and fail if it imports any of these modules."""
    code = (
        "import sys; from tilebalance.scripts.cli import exit_status\n"
        f"assert exit_status(['check', {game!r}]) == 0\n"
        f"assert not {modules} & set(sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3], capture_output=True
    )


def test_it_neither_compiles_nor_imports_what_is_slow():
    check_without_importing("knots", {"numba", "numpy", "pandas", "matplotlib", "chardet"})
    check_without_importing(str(Path("sound.csv").resolve()), {"numba", "pandas", "matplotlib"})


@pytest.mark.parametrize(
    ("condition", "words"),
    [("seat_gap is small", "not a condition"), ("seat_gpa<1", "'seat_gap'"), ("aim_rate>0", "knots-tied")],
)
def test_a_bad_requirement_is_refused(capsys, condition, words):
    Path("game.toml").write_text(f'deck = "sound.csv"\nrequire = ["{condition}"]', encoding="utf-8")
    assert exit_status(["check", "game.toml"]) == 2
    error = capsys.readouterr().err
    assert "game.toml: require: " in error
    assert words in error


def test_a_requirement_is_checked_without_the_engine():
    Path("game.toml").write_text('deck = "sound.csv"\nrequire = ["seat_gap<0.05"]', encoding="utf-8")
    check_without_importing(str(Path("game.toml").resolve()), {"numba", "pandas", "matplotlib"})


def test_a_deck_too_small_to_deal_is_still_shown(capsys):
    Path("few.csv").write_text("name,N,E,S,W,weight\nbend,road,road,,,12\n", encoding="utf-8")
    assert exit_status(["check", "few.csv"]) == 2
    out, err = capsys.readouterr()
    assert "bend 1 road road" in " ".join(out.split())
    assert "play no part: 'weight'" in out
    assert "each row is one tile" in err
    assert "too few tiles" in err


def test_a_deck_too_small_to_deal_is_still_drawn():
    assert exit_status(["check", "sound.csv", "--set", "hand=20", "--out", "look"]) == 2
    page = Path("look/report.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert "too few tiles" in page


def test_rules_by_player_count_are_shown(capsys):
    Path("game.toml").write_text('deck = "sound.csv"\n[players."3-4"]\nhand = 2', encoding="utf-8")
    assert exit_status(["check", "game.toml"]) == 0
    assert "With 3-4 players: hand=2." in capsys.readouterr().out


def test_out_draws_the_tiles_and_spares_a_runs_report():
    assert exit_status(["check", "odd.csv", "--out", "look"]) == 0
    page = Path("look/report.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert "[red]bend" in page
    assert "looks like a slip" in page
    Path("look/summary.json").write_text("{}", encoding="utf-8")
    assert exit_status(["check", "sound.csv", "--out", "look"]) == 0
    assert Path("look/report.html").read_text(encoding="utf-8") == page
    assert "<svg" in Path("look/deck.html").read_text(encoding="utf-8")
