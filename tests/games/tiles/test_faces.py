"""Edges, strands and designs."""

import pytest

from tilebalance.games.errors import InputError
from tilebalance.games.tiles.deck import written_face
from tilebalance.games.tiles.edges import edges_match, parse_edge, write_edge
from tilebalance.games.tiles.shapes import HEX, SQUARE
from tilebalance.games.tiles.strands import make_face


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("_|Road|-", "road"),
        ("_|_", ""),
        ("_|_|rail", "_|_|rail"),
        ("_|a|_|_", "a|_"),
        ("b + a", "a+b"),
        ("\uff52\uff11", "r1"),
    ],
)
def test_an_edge_has_one_spelling(text, written):
    assert write_edge(parse_edge(text)) == written


@pytest.mark.parametrize(
    ("edge", "other", "matches"),
    [
        ("", "", True),
        ("a|b|_", "_|b|a", True),
        ("a|b|_", "a|b|_", False),
        ("wild", "a|b", True),
        ("wild", "wild", True),
        ("wild", "", False),
        ("head", "tail", True),
        ("head", "head", False),
        ("tail", "tail", True),
        ("red", "", True),
        ("red|_", "", False),
    ],
)
def test_which_edges_match(edge, other, matches):
    lists = {"wild": ["*"], "head": ["tail"], "red": ["red", "_"]}
    edges = [parse_edge(edge), parse_edge(other)]
    assert edges_match(*edges, lists) is edges_match(*edges[::-1], lists) is matches


def test_ends_that_no_group_covers_are_joined():
    face = make_face([parse_edge(edge) for edge in ("a+b", "a", "a|b", "a")], "E:knot")
    strands = [(strand.kind, strand.sides, strand.mark) for strand in face.strands]
    assert strands == [("a", (0, 2, 3), ""), ("a", (1,), "knot"), ("b", (0, 2), "")]


@pytest.mark.parametrize(
    ("strands", "said"),
    [("NS", "no kind"), ("NE N", "cover the a end"), ("NX", "not a strand"), ("N:bow", "unknown mark")],
)
def test_a_bad_strand(strands, said):
    with pytest.raises(InputError, match=said):
        make_face([parse_edge(edge) for edge in ("a", "a", "b", "")], strands)


def strands_of(edges, strands):
    """Return the kind and the ends of each strand of the tile with these cells."""
    face, _ = written_face(HEX if len(edges) == 6 else SQUARE, edges, strands)
    return [(strand.kind, strand.ends) for strand in face.strands]


def test_strands_name_lanes():
    assert strands_of(["f|r|f", "f", "f|r|f", "f"], "N3ES1 S3WN1") == [
        ("f", ((0, 0), (2, 2), (3, 0))),
        ("f", ((0, 2), (1, 0), (2, 0))),
        ("r", ((0, 1), (2, 1))),
    ]


def test_lanes_that_cancel_are_counted_as_written():
    assert strands_of(["_|a|a|_", "a", "", ""], "N3E") == strands_of(["a|a", "a", "", ""], "N2E")
    for strands, said in (("N1E", "no kind to carry"), ("N5E", r"the north edge is '_\|a\|a\|_'")):
        with pytest.raises(InputError, match=said):
            strands_of(["_|a|a|_", "a", "", ""], strands)


def test_a_hexagons_sides_are_letters():
    assert strands_of(["a", "a", "a", "", "", "a"], "af") == [
        ("a", ((0, 0), (5, 0))),
        ("a", ((1, 0), (2, 0))),
    ]
    with pytest.raises(InputError, match="as A, B, C, D, E or F"):
        strands_of(["a"] * 6, "NS")


def test_designs_follow_the_rotations_rule(desk):
    deck = desk.deck("N,E,S,W,points\na,,a,\n,a,,a\na,a,,\n,,a,a\n,,a,a,1")
    designs = {
        turns: [(design.copies, design.rotations) for design in deck.designs(turns)] for turns in (4, 2, 1)
    }
    assert designs[4] == [(2, (0, 1)), (2, (0, 1, 2, 3)), (1, (0, 1, 2, 3))]
    assert designs[2] == [(1, (0,)), (1, (0,)), (2, (0, 2)), (1, (0, 2))]
    assert designs[1] == [(1, (0,))] * 5
