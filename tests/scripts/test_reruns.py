"""A finished run outlives a rerun that is stopped or fails, and saved progress is used only if sound."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from tilebalance.analysis.simulation.runner import Runner
from tilebalance.analysis.storage import files
from tilebalance.kernels import BOT_VERSIONS
from tilebalance.scripts.cli import exit_status

RUN = ["run", "knots", "--players", "2", "--bot", "random", "--out", "out"]
QUICK = [*RUN, "--no-report"]


@pytest.fixture(autouse=True)
def quick_retries(in_a_folder, monkeypatch):
    """Try again at once when a file is held open, without the usual waits."""
    monkeypatch.setattr(files, "_RETRY_AFTER", (0, 0, 0))


def games_in(chunks):
    """Return how many games these chunks have."""
    return sum(map(len, chunks))


def contents():
    """Return the bytes of each file of the run, by name."""
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


def summary(name="summary.json"):
    """Return one of the run's JSON files."""
    return json.loads(Path("out", name).read_bytes())


def interrupted(monkeypatch, *arguments):
    """Run a command, with Ctrl-C as its first games come in."""
    take_in = Runner._take_in

    def interrupting(runner, *chunk_arguments):
        runner.interrupted = True
        return take_in(*chunk_arguments)

    with monkeypatch.context() as patched:
        patched.setattr(Runner, "_take_in", interrupting)
        assert exit_status([*arguments, "--threads", "1"]) == 130


def test_an_interrupted_rerun_keeps_the_finished_run_and_marks_its_own_files(monkeypatch, chunks_played):
    saving = [*RUN, "--save-games", "out/games.csv"]
    assert exit_status([*saving, "--games", "100"]) == 0
    finished = contents()
    interrupted(monkeypatch, *saving, "--games", "40k", "--seed", "2")
    partial = {"summary.partial.json", "summary.partial.csv", "progress.partial.json", "games.partial.csv"}
    assert finished.items() <= contents().items()
    assert contents().keys() - finished.keys() == partial
    assert summary("summary.partial.json")["partial"]

    assert exit_status(["report", "out"]) == 0
    assert contents()["report.html"] == finished["report.html"]
    assert exit_status(["report", "out/summary.partial.json"]) == 0
    assert b"Partial figures" in contents()["report.partial.html"]

    chunks_played.clear()
    assert exit_status([*QUICK, "--resume"]) == 0
    assert (summary()["seed"], summary()["results"][0]["games"], games_in(chunks_played)) == (1, 100, 0)

    so_far = summary("summary.partial.json")["results"][0]["games"]
    assert exit_status([*QUICK, "--resume", "--seed", "2"]) == 0
    assert (summary()["seed"], summary()["results"][0]["games"], games_in(chunks_played)) == (
        2,
        40_000,
        40_000 - so_far,
    )
    assert not {"summary.partial.json", "progress.partial.json", "report.partial.html"} & contents().keys()


def test_forgetting_resume_loses_no_game(monkeypatch, chunks_played):
    assert exit_status([*QUICK, "--games", "30k"]) == 0
    interrupted(monkeypatch, *QUICK, "--games", "40k")
    chunks_played.clear()
    assert exit_status([*QUICK, "--resume"]) == 0
    assert (summary()["results"][0]["games"], games_in(chunks_played)) == (40_000, 10_000)


def held(monkeypatch, name, times):
    """Refuse so many times to replace a file, as Windows does while another program has it open."""
    replace = os.replace
    refusals = iter(range(times))

    def replacing(source, target):
        if Path(target).name == name and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replacing)


@pytest.mark.parametrize("name", ["summary.csv", "summary.json", "progress.json", "games.csv"])
def test_a_file_that_is_held_open_leaves_the_whole_old_run_and_the_new_games(name, monkeypatch, capsys):
    saving = [*QUICK, "--save-games", "out/games.csv"]
    assert exit_status([*saving, "--games", "100"]) == 0
    Path("out/report.html").write_text("<footer>Made with tilebalance 0.1.0.</footer>")
    before = contents()
    held(monkeypatch, name, 99)
    assert exit_status([*saving, "--games", "200"]) == 2
    error = capsys.readouterr().err
    assert name in error
    assert "--resume" in error
    assert before.items() <= contents().items()
    assert contents().keys() - before.keys() == {"progress.partial.json"}


def test_a_brief_hold_is_waited_for(monkeypatch):
    held(monkeypatch, "progress.json", 2)
    assert exit_status([*QUICK, "--games", "100"]) == 0
    assert "progress.json" in contents()


DAMAGE = {
    "more wins": lambda tally: tally["histograms"]["winners"].update({"1": 900}),
    "more games": lambda tally: tally.update(games=101),
    "a lost histogram": lambda tally: tally["histograms"].pop("turns"),
    "a third seat": lambda tally: tally["histograms"].update(winners={"4": 100}),
    "a negative count": lambda tally: tally["histograms"].update(winners={"1": 101, "2": -1}),
    "half a game": lambda tally: tally["histograms"].update(winners={"1": 99.5, "2": 0.5}),
    "an example not played": lambda tally: tally["least"].update(shortest=[1, 1, 100]),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_progress_that_does_not_add_up_is_refused(damage, capsys):
    assert exit_status([*QUICK, "--games", "100"]) == 0
    progress = summary("progress.json")
    ((tally,),) = progress["jobs"].values()
    DAMAGE[damage](tally)
    Path("out/progress.json").write_text(json.dumps(progress))
    assert exit_status([*QUICK, "--resume", "--games", "200"]) == 2
    assert "progress.json is damaged" in capsys.readouterr().err
    assert exit_status([*QUICK, "--games", "100"]) == 0


def test_a_run_saved_before_a_rule_was_added_resumes_with_all_its_games(chunks_played):
    shutil.copytree(Path(__file__).parents[1] / "saved/run-format-1-engine-2", "out")
    progress = summary("progress.json")
    del progress["identity"]["rules"][0][0]["hand_penalty"]
    Path("out/progress.json").write_text(json.dumps(progress))
    assert exit_status([*QUICK, "--resume", "--games", "10500"]) == 0
    assert games_in(chunks_played) == 500


@pytest.mark.parametrize("command", ["run", "ladder"])
def test_a_bot_that_has_changed_is_refused_by_name_and_its_figures_still_open(command, monkeypatch, capsys):
    greedy = [command, *QUICK[1:], "--games", "60", "--bot", "greedy"]
    assert exit_status(greedy) == 0
    monkeypatch.setitem(BOT_VERSIONS, "greedy", 99)
    assert exit_status([*greedy, "--resume"]) == 2
    assert "another version of the greedy bot" in capsys.readouterr().err
    assert exit_status(["report", "out"]) == 0


def test_a_random_run_resumes_and_plays_only_the_changed_bots_checks_again(monkeypatch, chunks_played):
    checked = [*QUICK, "--games", "1000", "--check-bots", "greedy"]
    assert exit_status(checked) == 0
    monkeypatch.setitem(BOT_VERSIONS, "greedy", 99)
    chunks_played.clear()
    assert exit_status([*checked, "--resume"]) == 0
    assert games_in(chunks_played) == summary()["bot_checks"][0]["games"]
