"""`tilebalance replay` shows the games of a run, and recorded games."""

import json
import signal
import sys

import pytest

from tests.process import python, tilebalance
from tilebalance import load_game, replay, simulate
from tilebalance.scripts.cli import exit_status


def test_a_range_prints_the_games_of_the_run(capsys):
    command = ["replay", "knots", "--players", "3", "--seed", "5", "--number", "0..19", "--json"]
    assert exit_status(command) == 0
    games = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [game["number"] for game in games] == list(range(20))
    run = simulate("knots", players=3, seed=5, games=20, bots="random")[3]
    assert sum(game["result"]["turns"] for game in games) == pytest.approx(20 * run.turns.value)


def test_the_text_has_every_turn_and_the_result(capsys):
    assert exit_status(["replay", "knots", "--number", "7", "--bot", "greedy", "--set", "guessing=true"]) == 0
    text = capsys.readouterr().out
    played = replay(load_game("knots", settings={"guessing": True}), 7, bots="greedy")
    first = played["turns"][0]["events"][0]
    assert f"1  Seat 1 lays {first['lay']} at ({first['x']}, {first['y']})" in text
    assert f"{len(played['turns'])}  Seat {played['turns'][-1]['seat']}" in text
    assert f"Seat 1 guesses {played['guesses'][0][1]} for seat 2" in text
    assert "Scores by seat: {}, {}.".format(*played["result"]["scores"]) in text


def test_one_player_has_no_seat(capsys):
    assert exit_status(["replay", "knots-solo"]) == 0
    assert "seat" not in capsys.readouterr().out.lower()


def test_out_writes_a_page_for_each_game_and_leaves_the_json_alone(tmp_path, capsys):
    assert exit_status(["replay", "knots", "--number", "3..4", "--json", "--out", str(tmp_path)]) == 0
    games = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert games == [replay("knots", 3), replay("knots", 4)]
    assert sorted(page.name for page in tmp_path.glob("*.html")) == ["replay-3.html", "replay-4.html"]


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        (["--number", "-1"], "from 0"),
        (["--number", "1.5"], "0..199"),
        (["--number", "9..2"], "2..9"),
        (["--number", "0.." + "9" * 20], "numbered from 0 to"),
        (["--number", "0..5000", "--out", "pages"], "at most 200"),
        (["--players", "2-4"], "one player count"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(options, mend, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert exit_status(["replay", "knots", *options]) == 2
    printed = capsys.readouterr()
    assert mend in printed.err
    assert not printed.out
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("command", [["replay"], ["run", "--watch"]], ids=["replay", "watch"])
def test_a_training_shows_its_progress_and_stops_on_ctrl_c(command, tmp_path):
    (tmp_path / "game.toml").write_text('extends = "knots"')
    as_terminal = {"FORCE_COLOR": "1", "TERM": "xterm"}
    arguments = [*command, "game.toml", "--players", 2, "--bot", "trained:1000000"]
    with tilebalance(*arguments, cwd=tmp_path, env=as_terminal) as child:
        try:
            assert any("Teaching the bots this game" in line for line in child.stderr)
            child.send_signal(signal.SIGINT)
            output, errors = child.communicate(timeout=60)  # the training would take hours
        finally:
            child.kill()
    assert child.returncode == 130
    assert not output
    assert "Traceback" not in errors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_a_bot_in_mid_thought():
    program = """
import os, signal, sys, threading
from tilebalance import load_game, new_game
from tilebalance.analysis.simulation import jobs
from tilebalance.scripts.launch import main
jobs.usual_games = lambda setup: 1
new_game(load_game("rivers-roads-rails", settings={"size": 2000}), bots="lookahead")  # compile and train
threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
sys.argv[1:] = ["replay", "rivers-roads-rails", "--set", "size=2000", "--bot", "lookahead:1000000"]
main()
"""
    assert python("-c", program).wait() == 130


def test_part_of_a_game_is_told_with_its_payments(tmp_path, capsys):
    events = [
        {"draw": "city cap"},
        {"lay": "city cap", "x": 0, "y": -1, "rotation": 2},
        {"claim": "city", "at": "N"},
    ]
    record = tmp_path / "record.jsonl"
    record.write_text(json.dumps({"players": 2, "turns": [{"seat": 1, "events": events}]}))
    assert exit_status(["replay", "carcassonne-full", "--from", str(record)]) == 0
    text = capsys.readouterr().out
    assert "Seat 1 scores 4" in text
    assert "Seat 2" not in text
    assert "The game is unfinished: the record stops after turn 1." in text
    assert "Earned so far, by seat: 4, 0." in text
