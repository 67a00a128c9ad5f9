"""The command line as a whole: its JSON, its exit statuses and its errors."""

import errno
import json
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from tilebalance.scripts.cli import COMMANDS, exit_status

SMALL = ["run", "knots", "--players", "2", "--games", "500", "--no-report", "--bot", "random"]


pytestmark = pytest.mark.usefixtures("in_a_folder")


def test_json_is_alone_on_standard_output_and_is_the_summary(capsys):
    assert exit_status([*SMALL, "--json", "--set", "match.purple=*"]) == 0
    out, errors = capsys.readouterr()
    summary = json.loads(out)
    assert summary == json.loads(Path("out/knots-run/summary.json").read_bytes())
    assert "purple" in errors
    assert {"format", "version", "game", "seed", "partial", "rules", "deck", "requirements"} <= set(summary)
    (result,) = summary["results"]
    assert set(result["seat_gap"]) == {"value", "low", "high"}
    assert result["bots"] == ["random", "random"]
    assert set(result["turns"]) == {"value", "low", "high", "p10", "p50", "p90", "histogram"}
    assert list(result["deadlock_causes"]) == ["closed", "starved", "trapped"]
    table = pd.read_csv("out/knots-run/summary.csv").set_index("figure")
    assert table.value["seat_gap"] == pytest.approx(result["seat_gap"]["value"])


def test_the_saved_command_repeats_the_run(capsys):
    exit_status([*SMALL, "--json", "--set", "hand=3", "--seed", "9", "--bot", "greedy,casual"])
    first = json.loads(capsys.readouterr().out)
    exit_status([*first["command"], "--no-report", "--json"])
    assert json.loads(capsys.readouterr().out) == first


@pytest.mark.parametrize(("condition", "status"), [("turns>5", 0), ("turns<5", 1), ("seat_gap<0.05", 1)])
def test_a_requirement_sets_the_exit_status(condition, status):
    assert exit_status([*SMALL, "--require", condition]) == status


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.csv"], ["missing.csv"]),
        (["knots", "--set", "hnd=3"], ["hnd", "Did you mean 'hand'"]),
        (["knots", "--deck", "minus.csv"], ["minus.csv", "row 2", "-1"]),
        (["knots", "--set", "hand=0"], ["hand = 0", "refill"]),
        (["knots", "--set", "hand=20", "--players", "4"], ["too few tiles"]),
        (["knots", "--deck", "huge.csv"], ["2,000"]),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(arguments, words, capsys):
    for name, count in (("minus", -1), ("huge", 2001)):
        Path(f"{name}.csv").write_text(
            f"name,count,north,east,south,west\nbend,{count},a,b,,\n", encoding="utf-8"
        )
    assert exit_status(["run", *arguments, "--json"]) == 2
    out, errors = capsys.readouterr()
    assert not out
    assert errors.count("\n") == 1
    assert all(word in errors for word in words)
    assert not Path("out").exists()


def test_counts_that_cannot_be_dealt_are_skipped_with_a_warning(capsys):
    command = ["run", "knots", "--set", "hand=15", "--games", "50", "--bot", "random", "--no-report"]
    assert exit_status([*command, "--json"]) == 0
    out, errors = capsys.readouterr()
    assert [result["players"] for result in json.loads(out)["results"]] == [2, 3]
    assert "4 players" in errors


def test_a_fault_of_ours_is_no_traceback(monkeypatch, capsys):
    monkeypatch.delenv("TILEBALANCE_DEBUG", raising=False)
    monkeypatch.setattr("tilebalance.analysis.simulation.jobs.fold", lambda *_: 1 / 0)
    assert exit_status(SMALL) == 70
    errors = capsys.readouterr().err
    assert "ZeroDivisionError" in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    assert exit_status([command, "--help"]) == 0
    assert f"tilebalance {command}" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["run", "compare", "check", "init", "report"])
def test_a_missing_argument_is_bad_input(command, capsys):
    assert exit_status([command]) == 2
    assert "Missing argument" in capsys.readouterr().err


def test_a_want_of_memory_is_called_that_and_not_our_fault(monkeypatch, capsys):
    def refuse(*_, **__):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr("tilebalance.kernels.native.records.mmap", SimpleNamespace(mmap=refuse))
    assert exit_status([*SMALL, "--seed", "71"]) == 71
    errors = capsys.readouterr().err
    assert "too little free memory" in errors
    assert "--threads 1" in errors
    assert "fault" not in errors
