"""Nothing is lost: interruptions, resuming, and folders that cannot be used."""

import errno
import json
import os
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.process import python, tilebalance
from tilebalance.analysis.storage.files import locked
from tilebalance.kernels import ENGINE, OLDEST_ENGINE
from tilebalance.scripts.cli import exit_status

RUN = ["run", "knots", "--players", "2,3", "--bot", "random", "--no-report", "--out", "out"]


pytestmark = pytest.mark.usefixtures("in_a_folder")


def saved(folder="out"):
    """Return the summary that a run wrote in this folder."""
    return json.loads(Path(folder, "summary.json").read_bytes())


def contents():
    """Return the bytes of each file of the run, by name."""
    return {path.name: path.read_bytes() for path in Path("out").iterdir() if path.name != ".lock"}


def once_progress_is_saved(*arguments):
    """Start a run in a process of its own, and return that once it has saved some games."""
    child = tilebalance(*RUN, *arguments)
    while not Path("out/progress.json").exists():
        assert child.poll() is None, child.communicate()
        time.sleep(0.05)
    return child


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("ending", ["Ctrl-C", "kill -9"])
def test_a_broken_run_resumes_to_the_figures_of_an_unbroken_one(ending):
    child = once_progress_is_saved("--games", "100M", "--threads", "1")
    child.send_signal(signal.SIGINT if ending == "Ctrl-C" else signal.SIGKILL)
    _, errors = child.communicate()
    if ending == "Ctrl-C":
        assert child.returncode == 130
        assert "--resume" in errors
        assert saved()["partial"]
        assert all(0 < result["games"] < 10**8 for result in saved()["results"])
    jobs = json.loads(Path("out/progress.json").read_bytes())["jobs"]
    games = str(max(tally["games"] for tallies in jobs.values() for tally in tallies) + 1000)
    assert exit_status([*RUN, "--games", games, "--resume"]) == 0
    assert exit_status([*RUN, "--games", games, "--out", "unbroken"]) == 0
    assert saved() == saved("unbroken")
    assert not saved()["partial"]


def test_resuming_plays_only_the_games_that_are_missing(chunks_played):
    assert exit_status([*RUN, "--games", "3000"]) == 0
    chunks_played.clear()
    assert exit_status([*RUN, "--games", "5000", "--resume"]) == 0
    assert min(chunk.start for chunk in chunks_played) == 3000
    assert sum(map(len, chunks_played)) == 2 * 2000
    assert exit_status([*RUN, "--games", "1000", "--resume"]) == 0
    assert [result["games"] for result in saved()["results"]] == [1000, 1000]


@pytest.mark.parametrize(
    "command",
    [
        ["run", "knots"],
        ["compare", "knots", "knots"],
        ["sweep", "knots", "--vary", "hand=3,4"],
        ["sensitivity", "knots"],
        ["ladder", "knots", "--bot", "greedy"],
        ["tune", "knots", "--target", "turns>1", "--budget", "1k"],
    ],
    ids=lambda command: command[0],
)
def test_resume_alone_goes_on_with_the_players_and_games_of_the_saved_run(command):
    assert exit_status([*command, "--no-report", "--players", "3", "--games", "120"]) == 0
    (folder,) = Path("out").iterdir()
    before = saved(folder)
    assert exit_status([*command, "--no-report", "--resume"]) == 0
    assert saved(folder) == before


@pytest.mark.parametrize(("condition", "status"), [("turns>1", 0), ("turns<1", 1), ("nonsense", 2)])
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_reader_who_has_gone_changes_neither_the_files_nor_the_status(condition, status, form):
    reader, writer = os.pipe()
    os.close(reader)
    noisy = ["--set", "match.absent=red", "--games", "100", "--require", condition, *form]
    child = tilebalance(*RUN, *noisy, stdout=writer, stderr=writer)
    os.close(writer)
    assert child.wait() == status
    assert status == 2 or {"summary.json", "progress.json"} <= set(contents())


def test_a_long_replay_ends_with_its_reader():
    with tilebalance("replay", "knots", "--number", "0..99999999999", "--json") as child:
        assert json.loads(child.stdout.readline())["number"] == 0
        child.stdout.close()
        assert child.wait() == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_full_disk_under_standard_output_is_a_clear_error(form):
    with open("/dev/full", "w") as full:
        child = tilebalance("games", *form, stdout=full)
    assert "cannot write to standard output" in child.communicate()[1]
    assert child.returncode == 2


def test_a_resumed_run_saves_a_row_for_every_game():
    assert exit_status([*RUN, "--games", "300", "--save-games", "games.csv"]) == 0
    assert exit_status([*RUN, "--games", "500", "--save-games", "games.csv", "--resume"]) == 0
    assert exit_status([*RUN, "--games", "500", "--save-games", "unbroken.csv", "--out", "unbroken"]) == 0
    resumed, unbroken = (
        sorted(Path(name).read_bytes().splitlines()) for name in ("games.csv", "unbroken.csv")
    )
    assert resumed == unbroken
    assert len(resumed) == 1 + 2 * 500
    assert saved() == saved("unbroken")


def test_ctrl_c_while_the_libraries_load_is_quiet():
    program = """
import sys
class Impatient:
    def find_spec(self, name, *_):
        if name == "typer":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Impatient())
import tilebalance.__main__
"""
    child = python("-c", program)
    assert child.communicate() == ("", "")
    assert child.returncode == 130


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (["--seed", "2"], "another seed (1, not 2)"),
        (["--set", "hand=5"], "other rules (hand)"),
        (["--set", "count.red bend=5"], "another deck"),
        (["--bot", "greedy"], "another bot"),
        (["--out", "elsewhere"], "no saved run"),
    ],
)
def test_resume_refuses_by_name(change, named, capsys):
    assert exit_status([*RUN, "--games", "100"]) == 0
    before = contents()
    assert exit_status([*RUN, "--games", "200", "--resume", *change]) == 2
    assert named in capsys.readouterr().err
    assert contents() == before


def test_another_engines_run_does_not_resume_but_still_opens(capsys):
    shutil.copytree(Path(__file__).parents[1] / "saved" / "run-format-1", "out")
    assert exit_status([*RUN, "--resume"]) == 2
    assert f"another engine (1, not {ENGINE})" in capsys.readouterr().err
    assert exit_status(["report", "out"]) == 0
    assert Path("out/report.html").stat().st_size > 10_000

    capsys.readouterr()
    compare = ["compare", "out", "knots", "--games", "200", "--json", "--no-report", "--out", "new"]
    assert exit_status(compare) == 0
    assert [difference["players"] for difference in saved("new")["differences"]] == [2, 3]
    assert "another version of the engine" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": 1, "identity": 3}'])
def test_damaged_progress_is_refused(text, capsys):
    Path("out").mkdir()
    Path("out/progress.json").write_text(text, encoding="utf-8")
    assert exit_status([*RUN, "--resume"]) == 2
    assert "damaged" in capsys.readouterr().err


def test_a_full_disk_leaves_the_earlier_output_whole(monkeypatch, capsys):
    assert exit_status([*RUN, "--games", "100"]) == 0
    before = contents()
    writes = []

    def fills_up(descriptor):
        """Let the first file be written, and no other."""
        writes.append(descriptor)
        if len(writes) > 1:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fills_up)
    assert exit_status([*RUN, "--games", "200"]) == 2
    assert "No space left" in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize("folder", ["a file", "a file/inside"])
def test_an_unwritable_folder_is_found_before_playing(folder, capsys):
    Path("a file").touch()
    assert exit_status([*RUN, "--games", "1e12", "--out", folder]) == 2
    assert "a file" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "words"), [("missing/games.csv", "its folder"), ("out.csv", "is a folder")])
def test_a_place_where_games_cannot_be_saved_is_found_before_playing(name, words, capsys):
    Path("out.csv").mkdir()
    assert exit_status([*RUN, "--games", "1e12", "--save-games", name]) == 2
    assert words in capsys.readouterr().err


SAVED = sorted(summary.parent for summary in Path(__file__).parents[1].glob("saved/*/summary.json"))


@pytest.mark.parametrize("folder", SAVED, ids=lambda path: path.name)
def test_what_every_release_saved_still_gives_a_page(folder):
    shutil.copytree(folder, "out")
    assert exit_status(["report", "out"]) == 0
    assert saved()["title"] in Path("out/report.html").read_text(encoding="utf-8")


def test_saved_progress_of_the_oldest_like_engine_still_resumes():
    shutil.copytree(Path(__file__).parents[1] / "saved" / f"run-format-1-engine-{OLDEST_ENGINE}", "out")
    resume = ["run", "knots", "--bot", "random", "--no-report", "--out", "out", "--resume"]
    assert exit_status([*resume, "--games", "10500"]) == 0
    assert exit_status([*RUN, "--players", "2", "--games", "10500", "--out", "unbroken"]) == 0
    assert saved() == saved("unbroken")


def test_two_runs_cannot_share_a_folder():
    Path("out").mkdir()
    with locked(Path("out"), Path("out/.lock"), "--out"):
        child = tilebalance(*RUN)
        assert "another run is writing" in child.communicate()[1]
        assert child.returncode == 2


def test_two_runs_cannot_share_a_file_of_games(capsys):
    saving = [*RUN, "--games", "10", "--save-games", "games.csv"]
    with locked(Path("games.csv"), Path(".games.csv.lock"), "--save-games"):
        assert exit_status(saving) == 2
        assert "another --save-games" in " ".join(capsys.readouterr().err.split())
    assert exit_status(saving) == 0
    assert sorted(os.listdir()) == ["games.csv", "out"]


def test_games_cannot_be_saved_where_the_summary_goes(capsys):
    assert exit_status([*RUN, "--save-games", "out/../out/summary.csv"]) == 2
    assert "its own summary.csv" in capsys.readouterr().err


def test_a_deck_list_called_summary_is_not_written_over(capsys):
    Path("summary.csv").write_text("name,count,north,east,south,west\nbend,40,a,a,,\n", encoding="utf-8")
    assert exit_status(["run", "summary.csv", "--out", "."]) == 2
    assert "own files" in capsys.readouterr().err
