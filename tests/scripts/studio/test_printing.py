"""Printing only what differs from what was printed."""

from pathlib import Path

import pytest
from PIL import Image

from tilebalance import InputError, load_game
from tilebalance.games.files.loading import builtin_names
from tilebalance.reports.print.stacks import changes, stacks_of
from tilebalance.scripts.studio import prints
from tilebalance.scripts.studio.history import History
from tilebalance.scripts.studio.history_index import PrintOptions


def printed(do, **options):
    """Make a print, and return the tiles to take out and to add."""
    do("print_prototype", **{"size": "20mm", "paper": "a4", **options})
    assert not do.desk.printing.problem
    prototype = do.desk.printing.outcome
    return tuple({row.name: row.count for row in rows} for rows in (prototype.removed, prototype.added))


def test_changes_go_by_the_last_print(canals, drive):
    do = drive("canals.toml")
    do("count", tile=3, step=1)
    printed(do)
    do("count", tile=0, step=2)
    assert printed(do, changes_only=True) == ({}, {"straight": 2})
    do = drive("canals.toml")
    do("count", tile=1, step=-1)
    assert printed(do, changes_only=True, size="2cm") == ({"bend": 1}, {})
    assert printed(do, changes_only=True, since=1) == ({"bend": 1}, {"straight": 2})
    with pytest.raises(InputError, match="tiles are 20mm, so new ones of 45mm would not fit"):
        printed(do, changes_only=True, size="45mm")


def test_kinds_keep_their_look_through_several_prints(canals, drive):
    do = drive("canals.toml")
    do("colour", kind="canal", value="#112233")
    printed(do)
    do("colour", kind="canal", value="#ff0000")
    printed(do, changes_only=True)
    earlier = prints.earlier_print(do.workspace, None, PrintOptions(size="20mm"))
    assert earlier.palette().inks["canal"].colour == "#112233"


def test_new_and_redrawn_pictures_are_changes(canals, drive):
    do = drive("canals.toml")
    printed(do)
    Image.new("RGB", (60, 60), "teal").save("bend.png")
    do("cell", tile=1, column="image", value="bend.png")
    assert printed(do, changes_only=True) == ({"bend": 12}, {"bend": 12})
    assert printed(do, changes_only=True) == ({}, {})
    Image.new("RGB", (60, 60), "red").save("bend.png")
    assert printed(do, changes_only=True) == ({"bend": 12}, {"bend": 12})
    assert do.desk.printing.outcome.removed[0].image is None


def test_a_picture_outside_the_folder_is_printed_once_that_is_allowed(canals, drive, tmp_path_factory):
    picture = tmp_path_factory.mktemp("art") / "bend.png"
    Image.new("RGB", (60, 60), "teal").save(picture)
    do = drive("canals.toml")
    do("cell", tile=1, column="image", value=str(picture))
    do("print_prototype", size="20mm", paper="a4", images=True)
    assert str(picture) in do.question.details[0]
    assert not Path("out").exists()
    do.answer("Print them")
    with Image.open(do.desk.printing.outcome.images[1]) as image:
        assert image.getpixel((9, 9)) == (0, 128, 128)
    assert printed(do, changes_only=True) == ({}, {})
    assert not do.question


@pytest.mark.parametrize("name", builtin_names())
def test_the_record_of_a_print_has_the_very_tiles(name, tmp_path):
    game = load_game(name)
    history = History(tmp_path / "game.toml")
    prints.record(history, 1, PrintOptions(), [game], [])
    history.close()
    recorded = history.draft(history.index.prints[0].games[0]).load()
    assert changes(stacks_of(recorded), stacks_of(game), 1, {}) == ([], [])


def test_the_form_remembers_the_size_and_paper(studio, canals):
    tab = studio("canals.toml", games=10)
    tab.click("#view-print")
    assert not tab("#only-changes").count()
    tab("[name=paper]").select_option("letter")
    tab.type("[name=size]", "2in")
    tab.shows("#printed.good", "34 tiles")
    tab.click("#view-tiles", '[aria-label="One more bend"]', "#view-print")
    assert [tab(f"[name={name}]").input_value() for name in ("size", "paper")] == ["2in", "letter"]
    tab.click("[name=changes_only]", "#print-button")
    tab.shows("#printed", ": 1 tile and")
