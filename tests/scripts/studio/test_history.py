"""The history: what an earlier release stored, damage to it, and the baseline."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from tilebalance import InputError, load_game
from tilebalance.scripts.cli import exit_status

SAVED = Path(__file__).parents[2] / "saved" / "studio-format-1"
HISTORY = Path(".canals.toml.studio")
DAMAGES = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-30]),
    "emptied": lambda path: path.write_bytes(b""),
    "missing": Path.unlink,
}


@pytest.fixture
def saved(tmp_path, drive):
    """Copy in a history that the first release stored, and return its index.

    Version 2 has one more bend, and is the baseline. 3 has a hand of 2, and is saved. 4 has 5 forks.
    """
    shutil.copytree(SAVED, tmp_path, dirs_exist_ok=True)
    return json.loads((tmp_path / HISTORY / "versions.json").read_bytes())


def test_a_history_of_format_1_opens_whole(saved, drive):
    do = drive("canals.toml")
    assert not do.workspace.damage
    assert not do.workspace.is_saved
    assert do.workspace.index.model_dump(mode="json", include=set(saved)) == saved
    games = []
    for number in (1, 2, 3, 4):
        do("go_to", number=number)
        games.append((*do.counts().values(), do.workspace.game.rules.hand))
    assert games == [(6, 6, 3, 3), (6, 7, 3, 3), (6, 7, 3, 2), (6, 7, 5, 2)]


def test_a_played_game_of_format_1_opens_whole(saved, capsys):
    assert exit_status(["replay", "canals.toml", "--from", "played.jsonl", "--json", "--out", "pages"]) == 0
    replay = json.loads(capsys.readouterr().out)
    record = json.loads(Path("played.jsonl").read_bytes())
    assert [turn["events"] for turn in replay["turns"]] == [turn["events"] for turn in record["turns"]]
    assert replay["result"].items() >= record["result"].items()
    assert Path("pages/replay-0.html").is_file()


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize(
    ("version", "part", "kept", "forks"),
    [
        (4, "deck_list", [1, 2, 3, 5], 3),  # the one that is shown: the files on the disk are opened
        (1, "game_file", [3, 4], 5),  # the first one's and the baseline's
        (3, "game_file", [1, 2, 3, 4], 5),  # the disk has the very same
    ],
)
def test_a_damaged_copy_never_reaches_the_files(saved, drive, damage, version, part, kept, forks):
    DAMAGES[damage](HISTORY / saved["versions"][version - 1]["files"][part])
    do = drive("canals.toml")
    assert [version.number for version in do.workspace.index.versions] == kept
    assert ("had to be dropped" in do.workspace.damage) == (kept != [1, 2, 3, 4])
    do("save")
    assert Path("canals.toml").read_bytes() == (SAVED / "canals.toml").read_bytes()
    assert Path("tiles.csv").read_text() == (SAVED / "tiles.csv").read_text().replace(
        "fork,3", f"fork,{forks}"
    )
    do = drive("canals.toml")
    assert not do.workspace.damage
    for number in kept:
        do("go_to", number=number)
        do("undo")


@pytest.mark.parametrize("pattern", ["versions.json", "[0-9a-f]*"])
def test_the_files_open_though_all_of_the_history_is_damaged(saved, drive, pattern):
    Path("tiles.csv").write_text(Path("tiles.csv").read_text().replace("bend,7", "bend,9"))
    for path in HISTORY.glob(pattern):
        DAMAGES["cut short"](path)
    do = drive("canals.toml")
    assert "damaged" in do.workspace.damage.lower()
    assert do.workspace.is_saved
    assert do.counts() == {"straight": 6, "bend": 9, "fork": 3}


def test_a_game_that_was_never_saved_goes_back_to_its_last_whole_version(drive):
    do = drive("knots")
    for _ in range(2):
        do("count", tile=1, step=1)
    folder = Path("my-knots/.game.toml.studio")
    (folder / do.workspace.version.files.deck_list).unlink()
    do = drive("knots")
    assert do.workspace.game.deck.tiles == load_game("knots").deck.tiles + 1
    for path in folder.glob("[0-9a-f]*"):
        path.unlink()
    with pytest.raises(InputError, match="never saved"):
        drive("my-knots/game.toml")


@pytest.fixture
def zeros(drive):
    """Return a studio on a list in which 0 is a doubtful word, after one edit."""
    Path("zeros.csv").write_text("name,count,n,e,s,w\nbend,12,a,a,0,0\nstraight,12,a,0,a,0\n")
    do = drive("zeros.csv")
    do("count", tile=0, step=1)
    return do


def baseline_of(do):
    """Return the baseline's kinds and size, after checking that the history has that very game."""
    deck = do.workspace.pinned.game.deck
    assert do.workspace.pinned.draft == do.workspace.history.draft(
        do.workspace.history[do.workspace.index.baseline].files
    )
    return deck.kinds, deck.tiles


def test_a_late_answer_is_the_baselines_too(zeros):
    zeros("answer_word", word="0", is_blank=True)
    assert (baseline_of(zeros), zeros.workspace.game.deck.tiles) == ((["a"], 24), 25)
    zeros("pin", number=2)  # which was misread
    assert baseline_of(zeros) == (["a"], 25)
    zeros("undo")
    zeros("answer_word", word="0", is_blank=False)
    assert baseline_of(zeros) == (["0", "a"], 25)


def test_an_answer_in_the_game_file_reaches_the_baseline_and_a_change_to_the_game_does_not(zeros):
    zeros("save")
    with Path("zeros.toml").open("a") as file:
        file.write('[reading]\nblank = ["0"]\nsame = { a = "b" }\n')
    zeros.studio.catch_up()
    assert (zeros.workspace.game.deck.kinds, baseline_of(zeros)) == (["b"], (["a"], 24))


@pytest.mark.parametrize(("answer", "counts"), [("No", [0, 0]), ("Yes", [30, 9]), ("Only", [30, 0])])
def test_hidden_and_crossed_out_rows_are_asked_about_before_they_lose_their_marks(drive, answer, counts):
    book = openpyxl.Workbook()
    for line in ("name count n e s w", "bend 12 a a _ _", "old 30 a a a a", "cut 9 a a a _"):
        book.active.append(line.split())
    book.active.row_dimensions[3].hidden = True
    book.active["A4"].font = Font(strike=True)
    book.save("x.xlsx")
    do = drive("x.xlsx")
    do("rule", key=["hand"], value="2")
    do("count", tile=0, step=1)
    assert do.counts()["bend"] == 12
    assert [detail.partition(",")[0] for detail in do.question.details[:2]] == [
        "Hidden: 30 tiles",
        "Crossed out: 9 tiles",
    ]
    do.answer(answer)
    do("save")
    assert [row.count for row in load_game("x.toml").deck.rows] == [13, *counts]
    assert [row.count for row in do.workspace.pinned.game.deck.rows] == [12, *counts]
    do("go_to", number=2)
    do("count", tile=0, step=1)
    do.answer("Yes")
    assert do.workspace.pinned.game.deck.tiles == 51
