"""A designer's own pictures, in prints and on pages."""

import io
import json
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageDraw, PngImagePlugin

from tilebalance import InputError, load_game
from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.tiles import pictures as images
from tilebalance.reports.check.page import deck_page
from tilebalance.reports.tiles.artwork import fitted
from tilebalance.reports.tiles.drawing import TileArt
from tilebalance.reports.tiles.table import table_picture
from tilebalance.scripts.cli import exit_status

RED = (220, 0, 0)
BLUE = (0, 0, 220)


def painting(size=(200, 200)):
    """Return a picture that is red above and blue below."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0], size[1] // 2))
    return image


def is_near(pixel, colour):
    """Return whether a pixel has this colour, but for what JPEG loses."""
    return np.abs(np.array(pixel[:3], int) - colour).max() < 30


@pytest.fixture
def pictured(deck):
    """Write a deck list with a PNG, a JPEG from a phone and a row with no picture, and return its path."""
    Path("game/art").mkdir(parents=True)
    painting().save("game/art/bend.png")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # as a phone that was held upright saves it
    painting().transpose(Image.Transpose.ROTATE_90).save("game/art/end.JPG", exif=exif)
    rows = "bend,9,road,road,,,art\\bend.png\nend,9,road,,,,art/end.JPG\nfork,9,road,road,road,,"
    return deck(rows, "game/deck.csv", ",Picture")


def test_pictures_are_printed_the_right_way_up_with_bleed(printed, pictured):
    prototype = printed(pictured, "--images", "--tile", "2in")
    tiles = prototype.tiles()
    is_painted = [is_near(tile[20, 20], RED) and is_near(tile[-20, 20], BLUE) for tile in tiles]
    assert is_painted == [True] * 18 + [False] * 9
    with Image.open(prototype["images"][1]) as image:
        assert image.size == (675, 675)
        assert is_near(image.getpixel((0, 0)), RED)
        assert is_near(image.getpixel((674, 345)), BLUE)
    warnings = printed(pictured, "--tile", "20x30mm", "--set", "rotations=2")["warnings"]
    assert [warning["code"] for warning in warnings] == ["stretched-picture"]


@pytest.mark.parametrize(
    ("image", "colour"),
    [
        (Image.new("I;16", (9, 9), 128 * 257), (128, 128, 128)),
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), (255, 255, 255)),
        (Image.new("RGB", (9, 9), RED).quantize(), RED),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 35)), RED),
    ],
    ids=lambda value: getattr(value, "mode", ""),
)
def test_pictures_as_programs_save_them(tmp_path, image, colour):
    image.save(tmp_path / "a", "jpeg" if image.mode == "CMYK" else "png")
    shown, _ = fitted(tmp_path / "a", load_game("knots").deck.rows[0].face, (4, 4))
    assert is_near(shown.getpixel((2, 2)), colour)


def swapped_profile():
    """Return sRGB, but with blue as its first channel and red as its third."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")


def press_profile():
    """Return a CMYK profile under which every mix of inks without black is the green (67, 157, 71)."""
    ramp = bytes(range(256))
    lab = bytes([147, 128 - 40, 128 + 36])
    matrix = struct.pack(">9i", *np.eye(3, dtype=int).ravel() * 65536)
    table = b"mft1\0\0\0\0\4\3\2\0" + matrix + ramp * 4 + (lab + b"\0\x80\x80") * 8 + ramp * 3
    header = struct.pack(">I4x4s12s12x4s88x", 144 + len(table), b"\2\x10", b"prtrCMYKLab ", b"acsp")
    return header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize(
    ("image", "profile", "colour"),
    [
        (Image.new("CMYK", (9, 9), (196, 43, 255, 0)), press_profile(), (67, 157, 71)),
        (Image.new("RGB", (9, 9), RED), swapped_profile(), BLUE),
        (Image.new("RGB", (9, 9), RED).quantize(), swapped_profile(), BLUE),
        (Image.new("RGBA", (9, 9), (*RED, 128)), swapped_profile(), (127, 127, 237)),
        (Image.new("RGB", (9, 9), RED), b"no profile", RED),
        (Image.new("L", (9, 9), 90), press_profile(), (90, 90, 90)),
    ],
    ids=["cmyk", "rgb", "palette", "transparent", "damaged", "for other channels"],
)
def test_colour_profiles_are_converted_to_srgb(tmp_path, image, profile, colour):
    image.save(tmp_path / "a", "jpeg" if image.mode == "CMYK" else "png", icc_profile=profile)
    shown, _ = fitted(tmp_path / "a", load_game("knots").deck.rows[0].face, (4, 4))
    assert shown.getpixel((2, 2)) == pytest.approx(colour, abs=5)


def test_a_png_may_have_megabytes_of_metadata(pictured, monkeypatch):
    metadata = PngImagePlugin.PngInfo()
    metadata.add_itxt("XML:com.adobe.xmp", "<edit/>" * 500_000, zip=True)
    painting().save("game/art/bend.png", pnginfo=metadata)
    deck = load_game(pictured).deck
    assert not list(images.image_faults(deck))
    monkeypatch.setattr(images, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="MB of metadata"):
        fitted(deck.rows[0].image, deck.rows[0].face, (4, 4))
    monkeypatch.setattr(images, "MAX_FILE_BYTES", 2**23)
    assert is_near(fitted(deck.rows[0].image, deck.rows[0].face, (4, 4))[0].getpixel((0, 0)), RED)


def test_upright_dominoes_and_pointed_hexagons_are_turned(tmp_path):
    path = tmp_path / "a.png"
    painting((100, 200)).save(path)
    shown, stretch = fitted(path, load_game("kingdomino").deck.rows[1].face, (80, 40))
    assert is_near(shown.getpixel((10, 35)), RED)
    assert is_near(shown.getpixel((70, 5)), BLUE)
    assert stretch == 1
    pointed = Image.new("RGB", (200, 231), BLUE)
    ImageDraw.Draw(pointed).polygon([(100, 115), (100, 0), (200, 58)], RED)  # the upper right side
    pointed.save(path)
    shown, _ = fitted(path, load_game("valleys").deck.rows[1].face, (115, 100))
    assert [is_near(shown.getpixel((x, 4)), RED) for x in (27, 37, 78, 88)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("fault", "words"), [("gone", "is not there"), ("cut", "damaged"), ("text", "damaged"), ("huge", "limit")]
)
@pytest.mark.parametrize(("name", "row"), [("bend.png", 2), ("end.JPG", 3)])
def test_only_print_refuses_a_bad_picture(printed, refusal, pictured, monkeypatch, fault, words, name, row):
    path = Path("game/art", name)
    if fault == "gone":
        path.unlink()
    elif fault == "huge":
        monkeypatch.setattr(images, "MAX_IMAGE_PIXELS", 50_000)
        painting((300, 300)).save(path)
    else:
        path.write_bytes(path.read_bytes()[:-150] if fault == "cut" else b"<svg/>")
    error = refusal(pictured)
    game = load_game(pictured)
    [note] = [notice for notice in find_oddities(game) if notice.code == "bad-picture"]
    assert all(f"row {row}" in text and name in text and words in text for text in (error, note.text))
    assert not note.warning
    assert deck_page(game, []).count("<image") == 1
    assert printed(pictured, "--no-pictures")["tiles"] == 27


def test_which_column_has_the_pictures(deck):
    listed = deck("a,9,road,,,,a red barn,a.png", more=",picture,Obraz")
    assert not load_game(listed).deck.images
    assert load_game(listed, reading={"columns": "image=Obraz"}).deck.images == {
        "a": str(Path("a.png").absolute())
    }


def test_a_list_written_elsewhere_still_finds_its_pictures(pictured):
    assert exit_status(["init", "copies/second", "--from", pictured]) == 0
    assert load_game("copies/second/game.toml").deck.images == load_game(pictured).deck.images


def test_a_repainted_tile_is_a_change(printed, pictured):
    shutil.copytree("game", "old")
    painting((90, 90)).save("game/art/bend.png")
    prototype = printed(pictured, "--changes-from", "old/deck.csv", "--tile", "12mm")
    assert prototype["add"] == prototype["take_out"] == [{"name": "bend", "count": 9}]


def test_a_first_picture_is_a_change(printed, pictured):
    Path("old.csv").write_text(Path(pictured).read_text().replace("Picture", "notes"))
    prototype = printed(pictured, "--changes-from", "old.csv", "--tile", "12mm")
    assert [row["name"] for row in prototype["add"]] == ["bend", "end"]
    assert not printed(pictured, "--changes-from", "old.csv", "--no-pictures")["add"]


def test_a_picture_turns_with_its_tile_and_stands_beside_our_drawing(pictured, open_page):
    noise = np.random.default_rng(1).integers(0, 255, (900, 900, 3), np.uint8)
    Image.fromarray(noise).save("game/art/end.JPG")
    game = load_game(pictured)
    html = deck_page(game, [])
    assert len(html) < 80_000
    rows = open_page(html).locator(".gallery > li").all()
    assert [row.locator("svg.tile").count() for row in rows] == [2, 2, 1]
    art = TileArt.of_game(game)
    table = table_picture(art, [("bend", 0, 0, 1)], "", game.rules)
    page = open_page(f"<style>.first {{ fill: none }}</style>{table}{art.definitions()}")
    shot = Image.open(io.BytesIO(page.locator("svg.table").screenshot()))
    assert is_near(shot.getpixel((42, 42)), RED)
    assert is_near(shot.getpixel((16, 16)), BLUE)


def test_a_saved_run_shows_them_from_anywhere_while_they_last(pictured, monkeypatch, tmp_path):
    summary = json.loads((Path(__file__).parents[2] / "saved/run-format-1/summary.json").read_bytes())
    summary["images"] = {summary["deck"][1]["name"]: load_game(pictured).deck.images["bend"]}
    Path("summary.json").write_text(json.dumps(summary))
    monkeypatch.chdir("game")
    assert exit_status(["report", ".."]) == 0
    assert (tmp_path / "report.html").read_text("utf-8").count("<image") == 1
    Path("art/bend.png").unlink()
    assert exit_status(["report", ".."]) == 0
    html = (tmp_path / "report.html").read_text("utf-8")
    assert "<image" not in html
    assert "Our drawing stands in" in html
