"""Tiles are rasterised, and what the eye would join is held against what the rules join."""

import io
import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from tilebalance import load_game
from tilebalance.games.rules.declarations import Rules
from tilebalance.games.tiles.deck import Deck, Row, written_face
from tilebalance.games.tiles.faces import Face, Strand
from tilebalance.games.tiles.shapes import HEX, SQUARE
from tilebalance.reports.tiles.faces import Picture
from tilebalance.reports.tiles.inks import Palette

SCALE = 2  # pixels to a unit
REACH = 66  # units from a tile's middle to its picture's edge
ACROSS = 10  # pictures in a row of the screenshot
SIZE = 2 * REACH * SCALE
STONE = "#efe6d2"  # of a bridge's walls
LANDS = [
    "field",
    "city",
    "forest",
    "road",
    "river",
    "field|road|field",
    "field|river|field",
    "city|field",
    "_",
]
ROUTES = ["red", "blue", "red", "red|blue", "blue|_|red", "red|red", "_"]


def plain_palette(deck, look=None):
    """Return a palette in which every kind is scored, and each route is all of one colour."""
    palette = Palette([deck], look or {}, [Rules(scoring="longest-rope")])
    for kind, ink in palette.inks.items():
        palette.inks[kind] = replace(ink, pattern="plain") if ink.style == "route" else ink
    return palette


def rasters(open_page, drawings):
    """Return each drawing's pixels, from one screenshot of them all."""
    box = f'width="{SIZE}" height="{SIZE}" viewBox="-{REACH} -{REACH} {2 * REACH} {2 * REACH}"'
    body = "".join(
        f'<svg {box} style="float:left" shape-rendering="crispEdges">{drawing}</svg>' for drawing in drawings
    )
    page = open_page(f'<!doctype html><body style="margin:0">{body}', ACROSS * SIZE)
    sheet = np.array(Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB"))
    corners = (divmod(number, ACROSS) for number in range(len(drawings)))
    return [sheet[down * SIZE :][:SIZE, across * SIZE :][:, :SIZE] for down, across in corners]


def coloured(raster, colour):
    """Return which pixels have exactly this colour."""
    return (raster == list(bytes.fromhex(colour[1:]))).all(axis=-1)


def pixel(raster, point):
    """Return what a raster has at a point of the tile."""
    return raster[int((point.imag + REACH) * SCALE), int((point.real + REACH) * SCALE)]


def probe(picture, end):
    """Return the point of a strand's end that lies just inside the rim."""
    return picture.outline.port(picture.face, end) - picture.outline.outward[end[0]] * 0.8


def cross(strand, other):
    """Return whether two strands' ends alternate round the tile, so that no drawing could keep them apart."""
    order = [end in strand.ends for end in sorted(strand.ends + other.ends)]
    return sum(a != b for a, b in zip(order, order[1:] + order[:1], strict=True)) > 2


def faults(picture, raster):
    """Yield each way in which the patches of colour on a tile disagree with its strands."""
    face = picture.face
    inks = picture.palette.inks
    patches = {kind: ndimage.label(coloured(raster, inks[kind].colour))[0] for kind in face.kinds}
    # These are the numbers of the patches at each strand's ends, where 0 is another colour.
    patches_of = {
        strand: {pixel(patches[strand.kind], probe(picture, end)) for end in strand.ends}
        for strand in face.strands
    }
    crossings = [pair for pair in combinations(face.strands, 2) if cross(*pair)]
    crossing_strands = {strand for pair in crossings for strand in pair}
    for strand, numbers in patches_of.items():
        if 0 in numbers:
            yield "an end is hidden", strand
        if len(numbers) > 1 and strand not in crossing_strands:
            yield "drawn apart", strand
    for strand, other in combinations(face.strands, 2):
        if strand.kind == other.kind and patches_of[strand] & patches_of[other] - {0}:
            yield "drawn joined", strand, other
    if len(crossings) == 1 and all(len(patches_of[strand]) > 1 for strand in crossings[0]):
        yield "neither passes over", *crossings[0]
    is_area_crossed = any(inks[strand.kind].style == "area" for strand in crossing_strands)
    if is_area_crossed and not coloured(raster, STONE).any():
        yield "no bridge", crossings


def drawn_faces(shape, edges, count, seed):
    """Yield random faces, each of up to three of these edges, with each kind's ends parted at random."""
    dice = random.Random(seed)
    for _ in range(count):
        few = dice.sample(edges, 3)
        face, _ = written_face(shape, [dice.choice(few) for _ in range(shape.sides)])
        strands = []
        for kind, ends, _ in face.strands:
            parts = dice.randint(1, len(ends))
            part_of = {end: dice.randrange(parts) for end in ends}
            strands += [
                Strand(kind, tuple(end for end in ends if part_of[end] == n)) for n in {*part_of.values()}
            ]
        yield Face(face.edges, tuple(sorted(strands)), shape)


def pictures_of(faces, look=None):
    """Return a picture of each face, all in one plain palette."""
    palette = plain_palette(Deck(tuple(Row(str(n), 1, face) for n, face in enumerate(faces))), look)
    return [Picture(face, palette) for face in faces]


def all_faults(open_page, pictures):
    """Return each fault of these pictures, with the face that has it."""
    images = rasters(open_page, [picture.land() + picture.upright() for picture in pictures])
    pairs = zip(pictures, images, strict=True)
    return [(picture.face, *fault) for picture, image in pairs for fault in faults(picture, image)]


def test_the_built_in_tiles_join_what_their_strands_join(open_page):
    pictures = []
    for name in ("carcassonne-full", "valleys", "ribbons", "orchards", "guilds", "courtyard", "pipeworks"):
        game = load_game(name)
        pictures += pictures_of([row.face for row in game.deck.rows], game.look)
    assert all_faults(open_page, pictures) == []


@pytest.mark.parametrize("shape", [SQUARE, HEX], ids=["squares", "hexagons"])
@pytest.mark.parametrize("edges", [LANDS, ROUTES], ids=["lands", "routes"])
def test_drawn_tiles_join_what_their_strands_join(open_page, shape, edges):
    assert all_faults(open_page, pictures_of(list(drawn_faces(shape, edges, 40, seed=1)))) == []


def test_one_meadow_bridges_the_forest_and_two_do_not(open_page):
    faces = [written_face(SQUARE, ["forest", "meadow"] * 2, cell)[0] for cell in ("", "E W")]
    palette = plain_palette(Deck((Row("", 1, faces[0]),)))
    joined, parted = rasters(open_page, [Picture(face, palette).land() for face in faces])
    meadows = [ndimage.label(coloured(image, palette.inks["meadow"].colour))[1] for image in (joined, parted)]
    assert meadows == [1, 2]
    assert coloured(joined, STONE).any()
    assert not coloured(parted, STONE).any()


@pytest.mark.parametrize("name", ["carcassonne-full", "valleys", "ribbons", "orchards"])
def test_a_follower_stands_on_its_own_strand(open_page, name):
    game = load_game(name)
    palette = plain_palette(game.deck, game.look)
    pictures = [Picture(row.face, palette) for row in game.deck.rows]
    images = rasters(open_page, [picture.land() for picture in pictures])
    for picture, raster in zip(pictures, images, strict=True):
        for strand in picture.face.strands:
            patches = ndimage.label(coloured(raster, palette.inks[strand.kind].colour))[0]
            at_ends = {pixel(patches, probe(picture, end)) for end in strand.ends}
            assert pixel(patches, picture.spot(0, strand)) in at_ends - {0}, (picture.face, strand)


@pytest.mark.parametrize("shape", [SQUARE, HEX], ids=["squares", "hexagons"])
def test_matching_edges_look_the_same_from_both_sides_and_in_the_bleed(open_page, shape):
    edges = ["field|road|field", "river|road|_", "road+river", "city|field", "field+road|river", "a|b|c|d|e"]
    faces = []
    for edge in edges:
        lanes = "|".join(edge.split("|")[::-1])
        faces.append(written_face(shape, [edge, "road", edge, *["city"] * (shape.sides - 3)])[0])
        faces.append(written_face(shape, [lanes, *["_"] * (shape.sides - 1)])[0])
    palette = plain_palette(Deck(tuple(Row(str(n), 1, face) for n, face in enumerate(faces))))
    images = rasters(open_page, [Picture(face, palette).land(bleed=8) for face in faces])
    half = int(SCALE * (Picture(faces[0], palette).outline.side / 2 - 4))
    for image, facing in zip(images[::2], images[1::2], strict=True):
        inside, beyond = ((REACH - 50) * SCALE + down for down in (0, -6 * SCALE))
        middle = slice(SIZE // 2 - half, SIZE // 2 + half)
        assert len(np.unique(image[inside, middle], axis=0)) > 1
        for line in (facing[inside, middle][::-1], image[beyond, middle], facing[beyond, middle][::-1]):
            for ink in palette.inks.values():
                differs = coloured(line, ink.colour) != coloured(image[inside, middle], ink.colour)
                assert not (differs[1:] & differs[:-1]).any()  # by more than a pixel
