"""Decks at the engine's limits, and past the sizes at which a set of designs outgrows a machine word."""

import itertools
import random

from .deck import read_tile
from .strategies.plain import write_deck


def rows_of(tiles, count=1):
    """Return the rows that `write_deck` takes, with `count` copies of each of these sets of edges."""
    return [(count, edges, "", False, 0) for edges in tiles]


def many_designs(designs):
    """Return a deck with one tile each of this many designs, picked from all that a few edges make."""
    # The fewer the edges, the more often tiles fit, so edges are added only as more designs are needed.
    palette = ["", "a", "b", "c", "a+b"]
    if designs > 130:
        palette += ["a|c", "c|a"]
    if designs > 200:
        palette += ["b|b"]
    edges_by_design = {}
    for edges in itertools.product(palette, repeat=4):
        tile = read_tile(dict(zip(("north", "east", "south", "west"), edges, strict=True)))
        design = frozenset(map(tile.turned, range(4)))
        edges_by_design.setdefault(design, edges)
    picked = random.Random(designs).sample(list(edges_by_design.values()), designs)
    return write_deck(rows_of(picked))


def sixty_four_kinds():
    """Return a deck in which each kind is on a straight and a bend, and shares a lane with the next kind."""
    shared = [f"k{n:02}+k{(n + 1) % 64:02}+k63" for n in range(64)]
    straights = [(edge, "k63", edge, "k00") for edge in shared]
    bends = [(edge, "k00", "k63", "") for edge in shared]
    return write_deck(rows_of(straights + bends))


def two_hundred_and_fifty_edges():
    """Return a deck in which two plain edges keep the game going, and each other edge has a partner."""
    pairs = itertools.islice(itertools.combinations("abcdefghijklmnopq", 2), 124)
    tiles = [(f"{left}|{right}", "a", f"{right}|{left}", "q") for left, right in pairs]
    return write_deck(rows_of(tiles, count=2) + rows_of([("a", "q", "", ""), ("a", "", "q", "")], count=10))


def one_way_street(side):
    """Return 2,000 tiles that can only be laid in one line, from the opening tile towards this side."""
    start = ["road" if other == side else "" for other in range(4)]
    return write_deck([(1, start, "", True, 0), (1999, ["road", "", "road", ""], "", False, 0)])


def crossroads(tiles):
    """Return a deck of this many tiles, each of which fits everywhere."""
    return write_deck(rows_of([["road"] * 4], count=tiles))


def wide_frontier(copies):
    """Return a deck whose open ends multiply, and whose few designs leave many cells unfillable."""
    tiles = ["a a a a", "a a b b", "a b a b", "b b b c", "c a _ a", "c c b a"]
    return write_deck(rows_of([tile.split() for tile in tiles], count=copies))
