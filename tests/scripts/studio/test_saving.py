"""Save changes what a file holds, and nothing else about it."""

import errno
import os
import stat
from pathlib import Path

import pytest

from tilebalance import InputError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
TILES = Path("tiles.csv")


def mode_of(path):
    """Return a file's permissions."""
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def edited(canals, drive):
    """Return a studio with an unsaved edit to each of the game's two files."""
    do = drive("canals.toml")
    do("count", tile=0, value="7")
    do("rule", key=["hand"], value="3")
    return do


def test_a_file_that_has_grown_too_large_to_read_is_not_written_over(edited, canals):
    rules = canals.read_bytes()
    too_large = 60 << 20
    os.truncate(TILES, too_large)
    with pytest.raises(InputError, match=r"Nothing was saved.*tiles\.csv"):
        edited("save")
    assert TILES.stat().st_size == too_large
    assert canals.read_bytes() == rules


def test_modes_and_links_stay(edited, canals):
    TILES.chmod(0o600)
    canals.chmod(0o664)
    Path("linked.csv").hardlink_to(TILES)
    edited("save")
    assert (mode_of(TILES), mode_of(canals)) == (0o600, 0o664)
    assert "straight,7" in TILES.read_text()
    assert Path("linked.csv").read_text() == TILES.read_text()


@pytest.mark.parametrize("name", ["tiles.csv", "canals.toml"])
def test_a_read_only_file_stops_the_whole_save(edited, canals, name):
    before = TILES.read_bytes(), canals.read_bytes()
    Path(name).chmod(0o444)
    with pytest.raises(InputError, match=f"{name} is read-only"):
        edited("save")
    assert (TILES.read_bytes(), canals.read_bytes()) == before
    Path(name).chmod(0o644)
    edited("save")
    assert edited.workspace.is_saved


def test_a_failure_puts_both_files_back(edited, canals, monkeypatch):
    before = TILES.read_bytes(), canals.read_bytes()
    failures = [OSError(errno.ENOSPC, "No space left on device")]

    def fsync(descriptor):
        """Fail once, on the game file, which is written after the deck list."""
        if failures and os.fstat(descriptor).st_ino == canals.stat().st_ino:
            raise failures.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="Make room"):
        edited("save")
    assert (TILES.read_bytes(), canals.read_bytes()) == before


def test_new_files_are_as_private_as_those_they_come_from(drive):
    Path("packed.csv").write_text("name,count,edges\nbend,9,RRFF\nend,9,RFFF\n")
    Path("packed.csv").chmod(0o600)
    do = drive("packed.csv")
    do("edge", tile=0, side=2, value="lake")
    do("save")
    assert mode_of(Path("packed-edited.csv")) == mode_of(Path("packed.toml")) == 0o600


def test_the_history_is_private_though_it_was_public(edited, drive):
    def modes():
        """Return the permissions of the history's folder, and those of its files."""
        return mode_of(folder), {mode_of(path) for path in folder.iterdir()}

    folder = Path(".canals.toml.studio")
    assert modes() == (0o700, {0o600})
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755)
    drive("canals.toml")
    assert modes() == (0o700, {0o600})
