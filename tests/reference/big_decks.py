"""Decks at the engine's limits, and past the sizes at which a set of designs outgrows a machine word."""

import itertools
import random

from .deck import read_tile
from .strategies.plain import write_deck


def rows_of(tiles, count=1):
    return [(count, edges, "", False, 0) for edges in tiles]


def many_designs(designs):
    """One tile each of this many designs, picked from all that eight edges make."""
    edges = ["", "a", "b", "c", "a+b", "a|c", "c|a"] + ["b|b"] * (designs > 200)
    few = edges[: 5 if designs <= 130 else None]
    unlike = {}
    for four in itertools.product(few, repeat=4):
        tile = read_tile(dict(zip(("north", "east", "south", "west"), four, strict=True)))
        unlike.setdefault(frozenset(map(tile.turned, range(4))), four)
    return write_deck(rows_of(random.Random(designs).sample(list(unlike.values()), designs)))


def sixty_four_kinds():
    """Each kind runs on a straight and on a bend, and shares a lane with the next kind."""
    shared = [f"k{n:02}+k{(n + 1) % 64:02}+k63" for n in range(64)]
    tiles = [(edge, "k63", edge, "k00") for edge in shared] + [(edge, "k00", "k63", "") for edge in shared]
    return write_deck(rows_of(tiles))


def two_hundred_and_fifty_edges():
    """Two plain edges keep the game going, and each of the others has its partner on some tile."""
    pairs = itertools.islice(itertools.combinations("abcdefghijklmnopq", 2), 124)
    tiles = [(f"{one}|{other}", "a", f"{other}|{one}", "q") for one, other in pairs]
    return write_deck(rows_of(tiles, count=2) + rows_of([("a", "q", "", ""), ("a", "", "q", "")], count=10))


def one_way_street(side):
    """2,000 tiles that can only be laid in one line, from the opening tile towards this side."""
    start = ["road" if other == side else "" for other in range(4)]
    return write_deck([(1, start, "", True, 0), (1999, ["road", "", "road", ""], "", False, 0)])


def crossroads(tiles):
    """Every tile fits everywhere."""
    return write_deck(rows_of([["road"] * 4], count=tiles))


def wide_frontier(copies):
    """Few blank edges, so open ends multiply; and few designs, so that many cells cannot be filled."""
    tiles = ["a a a a", "a a b b", "a b a b", "b b b c", "c a _ a", "c c b a"]
    return write_deck(rows_of([tile.split() for tile in tiles], count=copies))
