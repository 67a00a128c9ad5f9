"""`run --watch` runs again whenever a file is saved."""

import json
import subprocess
import sys
import threading

import pytest

from tilebalance.scripts.cli import exit_status

DECK = "name,count,north,east,south,west\ncross,{},a,a,a,a\n"
GIVE_UP = 180  # seconds; only so that a watcher that says nothing fails the test and does not hang it


@pytest.fixture
def watching(tmp_path):
    """Return a function that starts a watcher. That returns another, which reads up to some words."""
    (tmp_path / "tiles.csv").write_text(DECK.format(30), encoding="utf-8")
    (tmp_path / "game.toml").write_text('deck = "tiles.csv"\n[rules]\nplayers = 2\n', encoding="utf-8")
    processes = []
    guard = threading.Timer(GIVE_UP, lambda: processes[0].kill())

    def start(*options):
        command = [sys.executable, "-m", "tilebalance", "run", tmp_path / "game.toml", "--watch", *options]
        command += ["--no-report", "--bot", "random", "--threads", "1", "--out", tmp_path / "out"]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
        )
        processes.append(process)
        guard.start()

        def until(words):
            """Return what the watcher prints, up to the line that has these words."""
            text = ""
            while words not in text:
                line = process.stdout.readline()
                assert line, f"the watcher ended after: {text}"
                text += line
            return text

        return until

    yield start
    guard.cancel()
    for process in processes:
        process.kill()
        process.communicate()


def tiles_saved(folder):
    """Return the size of the deck in the last run that was saved."""
    return json.loads((folder / "out" / "summary.json").read_bytes())["deck"][0]["count"]


def test_it_follows_edits_and_outlives_broken_files(watching, tmp_path):
    deck = tmp_path / "tiles.csv"
    game = tmp_path / "game.toml"
    until = watching("--games", "200")
    until("Watching game.toml and tiles.csv")

    deck.write_text(DECK.format("many")[:-4], encoding="utf-8")
    assert "tiles.csv" in until("The last report is kept")
    deck.unlink()
    until("there is no file")
    assert tiles_saved(tmp_path) == 30

    deck.write_text(DECK.format(50), encoding="utf-8")
    text = until("Watching")
    assert "cross from 30 to 50" in text
    assert "A first look" in text
    assert "What moved" in text
    assert "+20" in text
    assert tiles_saved(tmp_path) == 50

    game.write_text('deck = "other.csv"\n[rules]\nplayers = 2\n', encoding="utf-8")
    until("other.csv")
    (tmp_path / "other.csv").write_text(DECK.format(70), encoding="utf-8")
    until("Watching game.toml and other.csv")
    assert tiles_saved(tmp_path) == 70


def test_a_save_cuts_short_the_games_under_way(watching, tmp_path):
    until = watching("--games", "1e11", "--set", "match.absent=a")
    until("absent")  # the warning that comes just before the games
    (tmp_path / "tiles.csv").write_text(DECK.format(40), encoding="utf-8")
    until("A first look, from")
    (tmp_path / "tiles.csv").write_text(DECK.format(-1), encoding="utf-8")
    assert "tiles.csv" in until("Save again")


def test_what_no_edit_could_mend_is_refused(tmp_path, capsys):
    (tmp_path / "tiles.csv").write_text(DECK.format(30), encoding="utf-8")
    assert exit_status(["run", str(tmp_path / "tiles.csv"), "--watch", "--games", "lots"]) == 2
    assert exit_status(["run", "knots", "--watch"]) == 2
    assert "tilebalance init" in capsys.readouterr().err
