"""The memory that the engine reserves, all of which Windows counts, follows the deck."""

import mmap

import pytest

from tests.kernels.drawn import load, referee_games
from tests.reference.strategies import Case
from tilebalance import load_game
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.kernels.machine import Machine
from tilebalance.kernels.packing import pack

MEGABYTE = 1 << 20
DOMINOES = "name,count,half1,half2\nsame,1000,a,a\nmixed,1000,a,b\n"
A_TABLE_EACH = {
    "scoring": "points",
    "goals": {"lands": {"of": "*", "when": "laid", "points": "tiles"}},
    "tables": "own",
    "ending": "all-laid",
    "must_match": "one",
}
SUPPLIES = [
    {"hand": 0, "draw": "draft", "picks": 2, "stuck": "discard"},
    {"hand": 1, "draw": "before", "stuck": "pass"},
    {"hand": 3, "draw": "refill", "stuck": "redraw"},
]


def reserved_by_a_machine(setup, monkeypatch):
    """Return the bytes that one thread asks of the system."""
    game = pack(setup)
    bots = Plan(bots="random").job(setup).bots
    sizes = []
    reserve = mmap.mmap

    def note_and_reserve(file, size, **flags):
        sizes.append(size)
        return reserve(file, size, **flags)

    monkeypatch.setattr(mmap, "mmap", note_and_reserve)
    Machine(game, bots, seed=1)
    return sum(sizes)


@pytest.mark.parametrize("supply", SUPPLIES)
def test_twelve_tables_share_the_largest_deck(supply, monkeypatch):
    setup = load(Case(DOMINOES, A_TABLE_EACH | supply, 12)).setup(12)
    assert MEGABYTE < reserved_by_a_machine(setup, monkeypatch) < 100 * MEGABYTE


def test_a_usual_game_reserves_little(monkeypatch):
    assert MEGABYTE < reserved_by_a_machine(load_game("kingdomino").setup(4), monkeypatch) < 32 * MEGABYTE


@pytest.mark.parametrize("supply", SUPPLIES)
@pytest.mark.parametrize(("cap", "road"), [("a,,,", "a,,a,"), (",,,a", ",a,,a")])
def test_a_table_has_room_for_its_whole_share_in_a_straight_line(supply, cap, road):
    deck = f"name,count,north,east,south,west,start\ncap,3,{cap},yes\nroad,60,{road},\n"
    case = Case(deck, A_TABLE_EACH | supply, 3)
    assert referee_games(load(case), case, ["greedy"], games=1)["lay"] == 60
