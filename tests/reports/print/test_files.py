"""The files that `print` writes: images with bleed, their counts, and only the changes."""

import csv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROWS = "bend,8,river,river,,\nturned,4,,river,river,\n=straight 河,9,river,,river,\nunused,0,river,,,"


def counts_of(prototype):
    """Return the rows of the CSV beside a prototype's images."""
    with open(prototype["counts"], encoding="utf-8-sig", newline="") as file:
        return [tuple(row.values()) for row in csv.DictReader(file)]


def test_images_have_bleed_and_their_counts(printed, deck):
    prototype = printed(deck(ROWS), "--images", "--tile", "2in")
    assert counts_of(prototype) == [
        ("01-bend.png", "bend", "12"),
        ("02-straight-河.png", "'=straight 河", "9"),
    ]
    assert [Path(path).name for path in prototype["images"]] == [row[0] for row in counts_of(prototype)]
    with Image.open(prototype["images"][1]) as image:
        assert image.size == (675, 675)
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        pixels = np.asarray(image).astype(int)
    for line in (pixels[0], pixels[38], pixels[-1]):
        river = np.flatnonzero(line[:, 2] - line[:, 0] > 80)
        assert (river.mean(), len(river)) == pytest.approx((337, 0.145 * 600), abs=1.5)


def test_oblong_cards_that_differ_by_a_quarter_turn_have_an_image_each(printed, deck):
    prototype = printed(deck(ROWS), "--images", "--tile", "2.5x3.5in")
    with Image.open(prototype["images"][0]) as image:
        assert (len(prototype["images"]), image.size) == (3, (825, 1125))


def test_a_rerun_replaces_only_our_own_files(printed, refusal, deck):
    options = [deck(ROWS), "--images", "--tile", "12mm", "--out", "here"]
    bend, straight = map(Path, printed(*options)["images"])
    Path("here/images/mine.png").write_bytes(b"a painting")
    assert printed(*options, "--set", "count.*straight*=0")["images"] == [str(bend)]
    assert not straight.exists()
    assert Path("here/images/mine.png").exists()
    for path in (bend, Path("here/prototype.pdf")):
        path.write_bytes(b"painted over")
        error = refusal(*options)
        assert str(path) in error
        assert "--force" in error
        assert path.read_bytes() == b"painted over"
        printed(*options, "--force")
    assert sorted(path.name for path in Path("here").iterdir()) == [
        ".written.json",
        "images",
        "prototype.pdf",
    ]


def test_a_picture_of_the_deck_is_never_written_over(printed, refusal, deck):
    printed(deck(ROWS), "--images", "--tile", "12mm", "--out", "here")
    pictured = deck("bend,8,river,river,,,here/images/01-bend.png", more=",image")
    assert "the game's own files" in refusal(pictured, "--images", "--out", "here", "--force")


def test_changes_are_the_tiles_to_add_and_take_out(printed, deck):
    old = deck("bend,8,road,road,,\nstraight,9,road,,road,\nend,5,road,,,", "old.csv")
    new = deck("curve,8,,road,road,\nstraight,12,road,,road,\nend,1,road,,,\nfork,2,road,road,road,")
    prototype = printed(new, "--changes-from", old, "--images")
    assert prototype["add"] == [{"name": "straight", "count": 3}, {"name": "fork", "count": 2}]
    assert prototype["take_out"] == [{"name": "end", "count": 4}]
    assert "Take out 4 × end" in prototype.text(1)
    assert prototype["tiles"] == len(prototype.tiles(first=2)) == 5
    assert [row[2] for row in counts_of(prototype)] == ["3", "2"]
    same = printed(new, "--changes-from", new)
    assert (same["tiles"], same["pages"]) == (0, 1)
    assert "are the same" in same.text()


def test_changes_from_a_saved_run(printed):
    saved = Path(__file__).parents[2] / "saved" / "run-format-1"
    prototype = printed("pipeworks", "--changes-from", str(saved), "--tile", "12mm")
    assert prototype["tiles"] == 61
    assert prototype["take_out"]


def test_added_tiles_match_the_old_although_a_kind_is_new(printed, deck):
    old = deck("a,30,silk,,silk,", "old.csv")
    new = deck("a,31,silk,,silk,\nb,1,hemp,,hemp,")  # hemp sorts first, and would take silk's look

    def images(*arguments):
        """Print, and return the bytes of each image."""
        prototype = printed(*arguments, "--images", "--tile", "12mm")
        return [Path(path).read_bytes() for path in prototype["images"]]

    [silk] = images(old)
    (added, hemp) = images(new, "--changes-from", old)
    assert added == silk != hemp
    assert images(new)[0] != silk
