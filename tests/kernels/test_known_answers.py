"""Answers that are known without playing, for a deck on which every tile fits everywhere."""

import math
from collections import Counter
from fractions import Fraction

import pytest

from tests.reference.big_decks import crossroads
from tests.reference.deck import Deck
from tests.reference.referee import DEFAULT_RULES
from tests.reference.table import Table
from tilebalance import load_game, replays, simulate
from tilebalance.analysis.simulation.plan import Plan

SEQUENCES = [4, 24, 176, 1504, 14560, 156768]  # of 1, 2, 3... moves: OEIS A007846
SHAPES = {  # the odds of each shape of four tiles in Eden growth: OEIS A367671 and A367672
    "L": Fraction(5, 14),
    "square": Fraction(2, 21),
    "T": Fraction(23, 84),
    "S": Fraction(4, 21),
    "I": Fraction(1, 12),
}


@pytest.fixture
def crossroads_game(tmp_path):
    def make(tiles, **settings):
        path = tmp_path / "crossroads.csv"
        path.write_text(crossroads(tiles), encoding="utf-8")
        return load_game("rivers-roads-rails", deck=path, settings=settings)

    return make


def shape_of(cells):
    """Return the letter that four joined cells make."""
    width, height = (len(set(along)) for along in zip(*cells, strict=True))
    if 1 in (width, height):
        return "I"
    if width == height:
        return "square"
    if any(sum(math.dist(cell, other) == 1 for other in cells) == 3 for cell in cells):
        return "T"
    longest_line = max(max(Counter(along).values()) for along in zip(*cells, strict=True))
    return "L" if longest_line == 3 else "S"


def reference_sequences(moves):
    """Yield the cells that each sequence of this many moves fills, and the odds that random play makes it."""
    deck = Deck(crossroads(100), rotations=4)
    table = Table(deck, DEFAULT_RULES | {"keep_open": "every-end"}, deck.tiles[deck.first_row_like("t0")])

    def grow(left, odds):
        if not left:
            yield list(table.tiles), odds
            return
        legal = list(table.moves(table.any_design))
        for cell, tile in legal:
            table.lay(cell, tile)
            yield from grow(left - 1, odds / len(legal))
            table.lift(cell)

    return grow(moves, Fraction(1))


def kernel_moves_after(machine, opening):
    """Return the kernel's legal moves once these have been made, in a game dealt afresh."""
    pauses = machine.journal(0, 1, pause_at=0)
    next(pauses)
    for move in opening:
        machine.state.decision = move
        next(pauses)
    return machine.legal_moves()


@pytest.mark.parametrize("players", range(1, 9))
@pytest.mark.parametrize("tiles", [90, 91, 97, 140])
def test_the_size_of_the_deck_picks_the_winner(crossroads_game, tiles, players):
    figures = simulate(crossroads_game(tiles), players=players, games=20, seed=1, bots="random")[players]
    winner = (tiles - 1) % players
    assert [share.value for share in figures.win_share] == [seat == winner for seat in range(players)]


def test_the_kernel_counts_the_move_sequences(crossroads_game):
    machine = Plan().job(crossroads_game(20).setup(1)).machine()
    openings = [()]
    for known in SEQUENCES:
        openings = [(*opening, move) for opening in openings for move in kernel_moves_after(machine, opening)]
        assert len(openings) == known


def test_the_kernel_counts_the_move_sequences_of_hexagons(tmp_path):
    path = tmp_path / "hexagons.csv"
    path.write_text("name,count,side1,side2,side3,side4,side5,side6\nany,20,a,a,a,a,a,a\n")
    machine = Plan().job(load_game(path, settings={"players": 1}).setup(1)).machine()
    openings = [()]
    for known in (6, 48, 468, 5328):  # OEIS A261834
        openings = [(*opening, move) for opening in openings for move in kernel_moves_after(machine, opening)]
        assert len(openings) == known


def test_the_reference_counts_the_move_sequences():
    assert [sum(1 for _ in reference_sequences(moves)) for moves in (1, 2, 3, 4)] == SEQUENCES[:4]


def test_the_reference_gives_the_exact_odds_of_each_shape():
    odds = Counter()
    for cells, chance in reference_sequences(3):
        odds[shape_of(cells)] += chance
    assert odds == SHAPES


def test_the_random_bot_makes_each_shape_at_its_odds(crossroads_game):
    games = 5000
    made = Counter()
    for replay in replays(crossroads_game(4, hand=3), range(games), players=1, seed=1):
        lays = [event for turn in replay["turns"] for event in turn["events"]]
        made[shape_of([(0, 0), *((lay["x"], lay["y"]) for lay in lays)])] += 1
    for shape, odds in SHAPES.items():
        assert abs(made[shape] - games * odds) < 4 * math.sqrt(games * odds * (1 - odds)), shape
