"""What engine 2 saved goes out of date only where a correction changes the game's points."""

import json
import shutil
from pathlib import Path

import pytest

from tilebalance.scripts.cli import exit_status

SAVED = Path(__file__).parents[2] / "saved" / "progress-of-engine-2"
GAME = str(SAVED / "game.toml")
RANDOM_ALONE = ["--bot", "random", "--no-report"]
MATCHES = "goals.fit.points=matches"
CHANGED = {
    "head-to-tail": ([MATCHES, "match.head=tail"], "matches heeds match lists"),
    "site-beside-wall": (["goals.near.of=lawn"], "a site borders"),
    "wall-beside-site": (["goals.near.of=*", "goals.near.points=beside(lawn)"], "a site borders"),
}
UNCHANGED = {
    "no-list": [MATCHES],
    "list-without-matches": ["match.head=tail"],
    "list-that-only-forbids": [MATCHES, "match.head=_"],
    "site-on-other-tiles": ["goals.near.points=beside(lawn)"],
}


def run(settings, *options):
    """Run the saved game with these settings, under random play alone, and return the exit status."""
    given = [word for setting in settings for word in ("--set", setting)]
    return exit_status(["run", GAME, *given, "--players", "2", *RANDOM_ALONE, *options])


@pytest.fixture
def folder(name, tmp_path, monkeypatch):
    """Give a folder with the progress of 50 games, as engine 2 saved it."""
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()
    shutil.copy(SAVED / f"{name}.json", "out/progress.json")
    return Path("out")


def jobs_in(folder):
    return json.loads(Path(folder, "progress.json").read_bytes())["jobs"]


@pytest.mark.parametrize("name", CHANGED)
def test_a_game_whose_points_changed_does_not_resume(name, folder, capsys):
    settings, reason = CHANGED[name]
    before = jobs_in(folder)
    assert run(settings, "--out", "out", "--resume", "--games", "80") == 2
    assert reason in capsys.readouterr().err
    assert jobs_in(folder) == before

    assert run(settings, "--out", "new", "--games", "50") == 0
    assert list(jobs_in("new").values()) != list(before.values())
    assert jobs_in("new").keys().isdisjoint(before)  # so no study can come upon the old games either
    assert run(settings, "--out", "new", "--resume", "--games", "80") == 0


@pytest.mark.parametrize("name", UNCHANGED)
def test_every_other_game_resumes(name, folder):
    assert run(UNCHANGED[name], "--out", "new", "--games", "50") == 0
    assert jobs_in("new") == jobs_in(folder)
    assert run(UNCHANGED[name], "--out", "out", "--resume", "--games", "80") == 0


@pytest.mark.parametrize(("settings", "warns"), [([MATCHES, "match.head=tail"], True), ([MATCHES], False)])
def test_compare_warns_only_of_saved_figures_that_changed(settings, warns, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(settings, "--out", "old", "--games", "50") == 0
    summary = Path("old/summary.json")
    summary.write_text(json.dumps(json.loads(summary.read_bytes()) | {"engine": 2}))
    assert exit_status(["compare", "old", GAME, "--games", "50", *RANDOM_ALONE]) == 0
    assert ("another version of the engine" in capsys.readouterr().err) == warns
