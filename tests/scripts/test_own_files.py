"""What tilebalance did not write is never replaced or deleted. What it wrote, in any release, is."""

import json
import shutil
from pathlib import Path

import pytest

from tilebalance import InputError, simulate, tune
from tilebalance.analysis.storage.ownership import is_ours
from tilebalance.scripts.cli import exit_status

SAVED = Path(__file__).parents[1] / "saved"
WRITTEN_BY_RELEASES = sorted(
    path for summary in SAVED.glob("*/summary.json") for path in summary.parent.glob("[!.]*")
)
MINE = "name,count,north,east,south,west\nbend,40,a,a,,\n"
FEW = ["knots", "--players", "2", "--games", "40"]
FOR_EVER = ["knots", "--games", "1e12"]
TUNE = ["tune", *FEW, "--target", "turns>1", "--budget", "1k", "--no-report", "--out", "mine"]


@pytest.fixture(autouse=True)
def designers_folder(in_a_folder):
    """Make the folder `mine`, in which a test puts the designer's own files."""
    Path("mine").mkdir()


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(
            (["run", *FOR_EVER], name)
            for name in ("report.html", "summary.csv", "summary.json", "progress.json")
        ),
        (["run", *FOR_EVER, "--save-games", "mine/tiles.csv"], "tiles.csv"),
        (["run", *FOR_EVER, "--save-games", "mine/tiles.parquet"], "tiles.parquet"),
        (["sweep", *FOR_EVER, "--vary", "hand=3,4"], "summary.csv"),
        (["tune", *FOR_EVER, "--target", "turns<1"], "tuned.csv"),
        (["suggest", *FOR_EVER], "proposal-2.toml"),
        (["check", "knots"], "report.html"),
        (["replay", "knots", "--number", "0..3"], "replay-2.html"),
        (["report", str(SAVED / "run-format-1")], "report.html"),
    ],
)
def test_a_designers_file_is_refused_by_name_before_playing(command, name, capsys):
    Path("mine", name).write_text(MINE)
    assert exit_status([*command, "--out", "mine"]) == 2
    assert f"{name} is already there" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in Path("mine").iterdir()} == {name: MINE}


def test_force_replaces_it_unless_the_game_is_read_from_it(capsys):
    Path("mine/summary.csv").write_text(MINE)
    assert exit_status(["run", "mine/summary.csv", "--out", "mine", "--force"]) == 2
    assert "own files" in capsys.readouterr().err
    assert exit_status(["run", *FEW, "--no-report", "--out", "mine"]) == 2
    assert "--force" in capsys.readouterr().err
    assert exit_status(["run", *FEW, "--no-report", "--out", "mine", "--force"]) == 0
    assert Path("mine/summary.csv").read_text().startswith("players,")


def test_a_run_with_no_report_leaves_the_designers_page():
    Path("mine/report.html").write_text("<p>Mine")
    assert exit_status(["run", *FEW, "--no-report", "--out", "mine", "--force"]) == 0
    assert Path("mine/report.html").read_text() == "<p>Mine"


def test_python_callers_are_guarded_too():
    Path("mine/tuned.csv").write_text(MINE)
    with pytest.raises(InputError, match="already there"):
        simulate("knots", games=10, save_games="mine/tuned.csv", bots="random")
    with pytest.raises(InputError, match="already there"):
        tune("knots", "turns>1", out="mine")
    simulate("knots", games=10, save_games="mine/tuned.csv", force=True, bots="random")
    assert Path("mine/tuned.csv").read_text().startswith("players,number")


@pytest.mark.parametrize(
    "command",
    [
        ["run", *FEW, "--save-games", "mine/games.csv"],
        ["run", *FEW, "--no-report", "--save-games", "mine/games.parquet"],
        ["compare", "knots", *FEW, "--no-report"],
        ["sweep", *FEW, "--vary", "hand=99,3", "--no-report"],
        ["sensitivity", *FEW, "--no-report"],
        ["ladder", *FEW, "--bot", "greedy", "--no-report"],
        ["ladder", "knots-solo", "--games", "40", "--bot", "greedy", "--no-report"],
        TUNE,
        ["suggest", *FEW, "--target", "turns<30", "--budget", "3k", "--lock", "size", "--no-report"],
        ["replay", "knots"],
        ["check", "knots"],
    ],
    ids=lambda command: command[0],
)
def test_all_that_a_command_writes_is_known_again(command):
    assert exit_status([*command, "--out", "mine"]) == 0
    written = list(Path("mine").glob("[!.]*"))
    assert written
    assert all(map(is_ours, written))


@pytest.mark.parametrize("path", WRITTEN_BY_RELEASES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_all_that_a_release_wrote_is_known_again(path):
    assert is_ours(path)


@pytest.mark.parametrize("has_manifest", [True, False])
def test_a_tuned_deck_is_the_designers_once_they_edit_it(has_manifest):
    assert exit_status(TUNE) == 0
    if not has_manifest:
        Path("mine/.written.json").unlink()
    deck = Path("mine/tuned.csv")
    assert is_ours(deck)
    deck.write_text(deck.read_text().replace("red bend,4", "red bend,5"))
    assert exit_status(TUNE) == 2
    assert "red bend,5" in deck.read_text()


def test_a_page_is_not_put_beside_other_figures(capsys):
    shutil.copy(SAVED / "sweep-format-1/summary.json", "mine")
    assert exit_status(["report", str(SAVED / "run-format-1"), "--out", "mine"]) == 2
    assert "other figures" in capsys.readouterr().err
    assert json.loads(Path("mine/summary.json").read_bytes())["kind"] == "sweep"
