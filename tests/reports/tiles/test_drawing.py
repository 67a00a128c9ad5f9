import re
import subprocess
import sys

import pytest

from tilebalance import load_game
from tilebalance.games.deck import Deck, Row
from tilebalance.games.edges import parse_edge
from tilebalance.games.files.loading import builtin_names
from tilebalance.games.shapes import SQUARE
from tilebalance.games.strands import make_face
from tilebalance.reports.tiles.drawing import TileArt
from tilebalance.reports.tiles.faces import draw_face
from tilebalance.reports.tiles.inks import choose_inks


def face(*edges, strands=""):
    return make_face([parse_edge(edge) for edge in (*edges, "", "", "")[: SQUARE.sides]], strands)


def inks_for(*faces):
    return choose_inks([Deck(tuple(Row(str(number), 1, one) for number, one in enumerate(faces)))])


def ports(drawn, inks, kind):
    """Where a kind's routes meet the tile's edge."""
    paths = re.findall(
        rf'class="k{inks[kind].number}"[^>]*><path class="gap" d="([^"]*)"', draw_face(drawn, inks)
    )
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", " ".join(paths))]
    return {point for point in zip(numbers[::2], numbers[1::2], strict=True) if 50 in map(abs, point)}


@pytest.mark.parametrize("side", range(SQUARE.sides))
def test_lanes_run_clockwise_and_meet_those_of_a_matching_edge(side):
    mine, theirs = face("river|road|_").turned(side), face("_|road|river").turned(side + 2)
    inks = inks_for(mine)
    outward = -1j * 1j**side
    [(x, y)] = ports(mine, inks, "river")
    assert complex(x, y) == outward * (50 - 26j)  # on the north side, the first lane is the western one
    assert ports(theirs, inks, "river") == {(x - 100 * outward.real, y - 100 * outward.imag)}


def test_strands_and_marks_are_told_apart():
    faces = [face(*["red"] * 4, strands=cell) for cell in ("", "NE SW", "NS EW", "N:knot", "N:loose", "N")]
    assert len({draw_face(one, inks_for(*faces)) for one in faces}) == len(faces)


def test_colours_suit_names():
    inks = inks_for(face("red rope", "Rivers", "green", "zorp"))
    strongest = {
        kind: max(range(3), key=bytes.fromhex(ink.colour[1:]).__getitem__) for kind, ink in inks.items()
    }
    assert [strongest[kind] for kind in ("red rope", "green", "rivers")] == [0, 1, 2]
    assert len({ink.colour for ink in inks.values()}) == 4


@pytest.mark.parametrize("name", builtin_names())
def test_no_two_kinds_differ_by_colour_alone(name):
    inks = TileArt(load_game(name).deck).inks.values()
    assert len({(ink.texture, ink.shape) for ink in inks}) == len(inks)


def test_kinds_are_numbered_once_textures_run_out():
    faces = [face(f"kind {letter}") for letter in "abcdefghi"]
    assert ">9</text>" in draw_face(faces[-1], inks_for(*faces))
    assert "<text" not in draw_face(faces[0], inks_for(*faces[:8]))


def test_the_deck_page_needs_no_slow_library():
    script = (
        "import sys, tilebalance; from tilebalance.reports.check.page import deck_page;"
        "assert 'end knot' in deck_page(tilebalance.load_game('knots'), []);"
        "assert not {'numba', 'pandas', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
