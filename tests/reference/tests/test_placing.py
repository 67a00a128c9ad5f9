"""Designs and legal moves under the wider rules, counted by hand or known."""

import itertools

import pytest

from tests.reference.deck import Deck
from tests.reference.rules import read_game
from tests.reference.shapes import HEX
from tests.reference.table import Table

SQUARES = "name,count,north,east,south,west\n"
HEXAGONS = f"name,count,{','.join(HEX.columns)}\n"
DOMINOES = "name,count,half1,half2\n"


def count_moves(text, rules, laid=()):
    """Return how many moves the last row has. The first opens the table, and lies on the cells `laid`."""
    deck = Deck(text)
    first, *_, last = deck.tiles
    table = Table(deck, rules, deck.tiles[first])
    for cell in laid:
        table.lay(cell, deck.tiles[first])
    return len(list(table.moves(deck.designs[last])))


@pytest.mark.parametrize(("colours", "designs"), [("a", 1), ("ab", 14), ("abc", 130), ("abcd", 700)])
def test_hexagon_designs_are_necklaces(colours, designs):
    rows = [f"{''.join(six)},1,{','.join(six)}\n" for six in itertools.product(colours, repeat=6)]
    assert len(set(Deck(HEXAGONS + "".join(rows)).designs.values())) == designs


def test_move_sequences_of_a_hexagon_that_always_fits():
    deck = Deck(HEXAGONS + "all,9,a,a,a,a,a,a\n")
    table = Table(deck, {}, deck.tiles["all"])

    def sequences(length):
        total = 0
        for cell, tile in list(table.moves(table.any_design)):
            table.lay(cell, tile)
            total += sequences(length - 1) if length > 1 else 1
            table.lift(cell)
        return total

    assert [sequences(length) for length in (1, 2, 3, 4)] == [6, 48, 468, 5328]


def test_sites_symbols_and_ranks_part_designs_only_where_they_are_used():
    text = "name,count,north,east,south,west,site,rank,gems\nbare,1,a,,a,,,,0\n"
    text += "site,1,a,,a,,abbey,,\nranked,1,a,,a,,,4,\nnorth,1,a,,a,,,,N\nsouth,1,a,,a,,,,S1\n"

    def looks(**rules):
        """Return how many ways each design can lie under these rules."""
        deck, _, _ = read_game(text, {"scoring": "points"} | rules)
        return sorted(map(len, set(deck.designs.values())))

    assert looks() == [2]
    assert looks(draw="draft") == looks(goals={"any": {"points": "tiles"}}) == [2, 2]
    assert looks(goals={"any": {"points": "gems"}}) == [2, 2, 4]


@pytest.mark.parametrize(
    ("deck", "rules", "laid", "moves"),
    [
        (SQUARES + "one,1,wood|road,,,\ntwo,1,road|_,,,", {}, [], 0),
        (SQUARES + "one,1,wood|road,,,\ntwo,1,road|_,,,", {"loose": "wood"}, [], 1),
        (SQUARES + "one,1,wood|road,,,\ntwo,1,road,,,", {"loose": "wood"}, [], 0),
        (SQUARES + "one,1,wood|road|wood,,,\ntwo,1,road,,,", {"loose": "wood"}, [], 1),
        (SQUARES + "one,1,wood,,,\ntwo,1,road,,,", {"loose": "*"}, [], 4),
        (SQUARES + "one,1,a,a,a,a\ntwo,1,a,b,b,b", {}, [(1, 0), (1, 1)], 6),
        (SQUARES + "one,1,a,a,a,a\ntwo,1,a,b,b,b", {"must_match": "one"}, [(1, 0), (1, 1)], 8),
        (SQUARES + "one,1,a,a,a,a\ntwo,1,a,b,b,b", {"table": "3x3"}, [], 0),
        (SQUARES + "one,1,a,a,a,a\ntwo,1,a,b,b,b", {"table": "3x3", "must_match": "one"}, [], 4),
        (SQUARES + "one,1,a,a,a,a\ntwo,1,a,a,a,a", {"frame": "2x3"}, [(1, 0)], 4),
        (SQUARES + "one,1,a,a,a,a\ntwo,1,a,a,a,a", {"frame": "3x1"}, [(1, 0)], 2),
        (HEXAGONS + "one,1,a,a,a,a,a,a\ntwo,1,a,,,a,,", {}, [], 6),
        (HEXAGONS + "one,1,a,a,a,a,a,a\ntwo,1,a,,,a,,", {"table": "hex1"}, [], 0),
        (HEXAGONS + "one,1,a,a,a,a,a,a\ntwo,1,a,a,a,a,a,a", {"table": "hex1", "rim": "any"}, [(1, -1)], 5),
        (DOMINOES + "one,1,a,\ntwo,1,a,a", {}, [], 12),
        (DOMINOES + "one,1,a,\ntwo,1,a,b", {}, [], 12),
        (DOMINOES + "one,1,a,\ntwo,1,a,b", {"match": {"a": "*"}}, [], 24),
        (DOMINOES + "one,1,a,\ntwo,1,a,a", {"frame": "2x2"}, [], 8),
        (DOMINOES + "one,1,a,b\ntwo,1,b,", {}, [], 3),
    ],
)
def test_how_many_moves(deck, rules, laid, moves):
    assert count_moves(deck, rules, laid) == moves
