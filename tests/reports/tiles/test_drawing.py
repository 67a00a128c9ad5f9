"""The drawings of tiles and tables, read as SVG."""

import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from tilebalance import load_game
from tilebalance.games.files.loading import builtin_names
from tilebalance.games.limits import MAX_PLAYERS, MAX_SYMBOLS
from tilebalance.games.rules.declarations import Rules
from tilebalance.games.tiles.deck import Deck, Row, written_face
from tilebalance.games.tiles.faces import Symbol
from tilebalance.games.tiles.shapes import HEX, SHAPES, SQUARE
from tilebalance.games.tiles.symbols import OwnColumns
from tilebalance.reports.tiles.drawing import TileArt
from tilebalance.reports.tiles.geometry import outline_of
from tilebalance.reports.tiles.printing import printed_tile
from tilebalance.reports.tiles.table import TableView


def row(*edges, strands=""):
    """Return a row with these edges from the north on. Any other sides are blank."""
    return Row(
        f"{edges} {strands}", 1, written_face(SQUARE, (*edges, "", "", "")[: SQUARE.sides], strands)[0]
    )


def art_of(*rows, **options):
    """Return the art for a deck of these rows."""
    return TileArt(Deck(rows), **options)


def drawn(art, tile):
    """Return the SVG of a row, as it would be printed."""
    return printed_tile(tile, art.palette, 45).svg


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_the_cell_beyond_each_side_touches_it_lane_for_lane(shape):
    outline = outline_of(shape)
    for side, step in enumerate(shape.steps):
        theirs = outline.centre(step) + outline.on_side(shape.opposite(side), outline.along(2, 3))
        assert outline.on_side(side, outline.along(0, 3)) == pytest.approx(theirs)
    assert outline.on_side(0, outline.along(0, 3)).real < 0  # on top, the first lane is the western one


def test_strands_and_marks_are_told_apart():
    rows = [row(*["red"] * 4, strands=cell) for cell in ("", "NE SW", "NS EW", "N:knot", "N:loose", "N")]
    assert len({drawn(art_of(*rows), tile) for tile in rows}) == len(rows)


def test_colours_suit_names_unless_the_look_says_otherwise():
    tile = row("red rope", "Rivers", "green", "grass")
    inks = art_of(tile).inks
    strongest = {
        kind: max(range(3), key=bytes.fromhex(ink.colour[1:]).__getitem__) for kind, ink in inks.items()
    }
    assert [strongest[kind] for kind in ("red rope", "green", "rivers")] == [0, 1, 2]
    assert len({ink.colour for ink in inks.values()}) == 4
    inks = art_of(
        tile, look={"rivers": {"colour": "#123456", "style": "area"}, "grass": {"style": "route"}}
    ).inks
    assert (inks["rivers"].colour, inks["rivers"].style, inks["grass"].style) == ("#123456", "area", "route")


def test_land_runs_up_to_a_plain_road_only_while_it_never_scores():
    tile = row("road", "field", "road", "field")
    scored = art_of(tile, rules=[Rules(scoring="points", close_points={"field": 1})])
    assert [art.inks["field"].style for art in (art_of(tile), scored)] == ["ground", "area"]
    assert [meaning for _, meaning in art_of(tile).key()] == ["field", "road"]
    assert [meaning for _, meaning in scored.key()][2].startswith("bridge")


@pytest.mark.parametrize("name", builtin_names())
def test_no_two_kinds_differ_by_colour_alone(name):
    inks = TileArt.of_game(load_game(name)).inks.values()
    assert len({ink.pattern for ink in inks}) == len(inks)


@pytest.mark.parametrize(("style", "patterns"), [("route", 8), ("area", 15)])
def test_kinds_are_numbered_once_patterns_run_out(style, patterns):
    rows = [row(f"kind {number:02}") for number in range(patterns + 1)]
    look = {kind: {"style": style} for tile in rows for kind in tile.face.kinds}
    assert f">{patterns + 1}</text>" in drawn(art_of(*rows, look=look), rows[-1])
    assert "<text" not in drawn(art_of(*rows[:-1], look=look), rows[0])


def test_every_symbol_and_seat_looks_different():
    names = ["crown", "crowns", *(f"thing{number}" for number in range(MAX_SYMBOLS - 2))]
    rows = [Row(name, 1, replace(row("road").face, symbols=(Symbol(name, (), 1),))) for name in names]
    art = art_of(*rows)
    assert len({drawn(art, tile) for tile in rows}) == MAX_SYMBOLS
    assert set(names) < {meaning for _, meaning in art.key()}
    assert len(set(art.seat_colours(MAX_PLAYERS))) == MAX_PLAYERS


def test_a_symbol_stands_at_its_end_as_marks_or_as_a_number():
    def with_gems(cell):
        """Return the stamps and the SVG of a road between two fields, with this cell for its gems."""
        plain = row("field|road|field", "field", "field|road|field", "field", strands="N3ES1 S3WN1")
        tile = replace(plain, extra=(("gems", cell),)).reading(OwnColumns(symbols=frozenset({"gems"})))
        art = art_of(tile)
        return art.picture(tile).layouts[0].stamps, drawn(art, tile)

    (west, road, side), _ = with_gems("N1 N2 S")
    assert (west.plate, road.plate, side.plate) == ("", "end", "side")
    assert west.disc.at.real < -10
    assert west.disc.at.imag < -20
    assert road.disc.at == pytest.approx(-36j, abs=5)
    assert side.disc.at == pytest.approx(36j, abs=5)
    gem = 'fill="#5fd3e6"'
    assert [with_gems(cell)[1].count(gem) for cell in "1237"] == [1, 2, 3, 1]
    assert ">7</text>" in with_gems("7")[1]


def test_carcassonne_has_pennants_in_its_cities_and_roads_that_end_somewhere():
    art = TileArt.of_game(load_game("carcassonne-full"))
    layouts = {name: art.picture(tile).layouts[0] for name, tile in art.rows.items()}
    endings = {name: [spur.ending for spur in layout.routes.spurs] for name, layout in layouts.items()}
    assert (endings["city gate"], endings["crossroads"]) == (["gate"], ["junction"] * 4)
    assert layouts["cloister with road"].routes.spurs[0].curves[0].end == layouts["cloister"].site.at == 0
    assert not any("stop" in names for names in endings.values())
    pennants = [(layout, stamp) for layout in layouts.values() for stamp in layout.stamps]
    assert len(pennants) == 6
    for layout, stamp in pennants:
        city = next(strand for strand in layout.face.strands if strand.kind == "city")
        assert layout.areas.covers(city, np.array([stamp.disc.at])).all()
        assert not stamp.plate


@pytest.mark.parametrize(
    ("name", "height", "size"),
    [
        ("carcassonne-full", None, (40, 40)),
        ("caravans", 56, (40, 56)),
        ("valleys", None, (46.19, 40)),
        ("kingdomino", None, (80, 40)),
    ],
)
def test_a_printed_tile_is_plain_svg_of_its_true_size(name, height, size):
    game = load_game(name)
    palette = TileArt.of_game(game).palette
    for tile in game.deck.rows[1:]:
        printed = printed_tile(tile, palette, 40, height, bleed=3)
        image = ElementTree.fromstring(printed.svg)
        tags = {part.tag.partition("}")[2] for part in image.iter()}
        assert tags <= {"svg", "g", "path", "circle", "rect", "text"}
        assert not {key for part in image.iter() for key in part.attrib} & {"class", "style", "id", "filter"}
    stated = [float(image.get(key).removesuffix("mm")) for key in ("width", "height")]
    with_bleed = pytest.approx([length + 6 for length in size], abs=0.01)
    assert stated == with_bleed
    assert [printed.width, printed.height] == with_bleed
    xs, ys = zip(*printed.corners, strict=True)
    assert (min(xs), min(ys), max(xs) - 3, max(ys) - 3) == pytest.approx((3, 3, *size), abs=0.01)


def test_holes_and_new_tiles_take_their_shape_from_their_edges():
    art = TileArt.of_game(load_game("ribbons"))
    hole = art.hole(["red", None, "", None, None, "blue"])
    assert hole.count("<use") == 3
    assert "red at side1, blank at side3, blue at side6" in hole
    assert 'class="tile hex"' in art.new_tile(["red"] * HEX.sides)
    assert "forest and lake" in TileArt.of_game(load_game("kingdomino")).new_tile(["forest", "lake"])


@pytest.mark.parametrize(
    ("name", "settings", "moves", "cells"),
    [
        ("kingdomino", {}, [], 81),
        ("kingdomino", {}, [("domino 1", 1, 0, 0), ("domino 2", 0, -1, 3)], 7 * 7),
        ("orchards", {"table": "3x9"}, [("lawn", 0, 1, 0)], 3 * 6),
        ("ribbons", {"table": "hex2"}, [], 19),
        ("courtyard", {"table": "999999x4"}, [], 0),
    ],
)
def test_a_table_shows_the_room_that_rim_and_frame_leave(name, settings, moves, cells):
    game = load_game(name, settings=settings)
    view = TableView(TileArt.of_game(game), game.rules)
    for move in [(game.deck.rows[0].name, 0, 0, 0), *moves]:
        view.lay(*move)
    frames = ElementTree.fromstring(view.picture("")).findall(".//g[@class='frame']/path")
    assert sum(frame.get("d").count("z") for frame in frames) == cells


def test_the_deck_page_needs_no_slow_library():
    script = (
        "import sys, tilebalance; from tilebalance.reports.check.page import deck_page;"
        "assert 'end knot' in deck_page(tilebalance.load_game('knots'), []);"
        "assert not {'numba', 'pandas', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
