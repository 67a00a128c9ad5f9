"""No bot's choice changes when all that is hidden from it is dealt again."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.kernels.drawn import BOTS
from tests.training import short_training  # noqa: F401
from tilebalance import load_game
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.kernels.codes import DEALING, GUESS

POINTS = {"scoring": "points", "close_points.city": 2, "close_points.road": 1, "players": 2}
CARDS = POINTS | {
    "hand": 2,
    "open_hands": False,
    "size": 30,
    "secret_cards": 1,
    "goals.held": {"of": "*", "when": "laid", "to": "builders", "points": "3 * in_hand(sides(city))"},
    "goals.cities": {"card": True, "each": "has(city)", "points": "2 * next_to(has(city))"},
    "goals.roads": {"card": True, "lines": "has(road)", "to": "builders", "points": "3 * tiles"},
    "goals.east": {"card": True, "points": "total(x)", "prizes": [9]},
    "goals.west": {"card": True, "points": "total(-x)"},
}
SECRETIVE = {
    "knots": ("knots", {"guessing": True, "set_aside": 4}, 3),
    "discards": ("knots", {"stuck": "discard", "hand": 2, "rope": "from-start"}, 2),
    "closed hands": ("rivers-roads-rails", {"open_hands": False, "size": 60, "set_aside": 9}, 3),
    "open hands": ("rivers-roads-rails", {"size": 60, "set_aside": 9}, 2),
    "points": ("carcassonne", POINTS | {"hand": 2, "open_hands": False, "size": 30, "set_aside": 5}, 2),
    "goals for colours": ("guilds", {"set_aside": 5}, 3),
    "followers": ("carcassonne-full", {"hand": 1, "open_hands": False, "size": 40, "set_aside": 5}, 2),
    "a market": ("orchards", {"hand": 1, "set_aside": 5}, 2),
    "a draft": ("kingdomino", {}, 3),
    "secret cards": ("carcassonne", CARDS, 2),
}


def unseen_tiles(machine, setup, closed_hands):
    """Return the design of each tile whose place the chooser does not know. `closed_hands` are seats."""
    state = machine.state
    seen = state.pile[state.pile_size - state.market_size : state.pile_size].tolist()
    seen += state.drafted[: state.shown].tolist()
    if not setup.line:  # in a draft, every tile that is in play has been in a line
        first_from_pile = 1 if setup.deck.start else 0
        for table in machine.tables:
            seen += (
                table.tile_orientation[first_from_pile : table.tiles] // machine.game.sizes.lanes
            ).tolist()
        for seat in set(range(setup.players)) - set(closed_hands):
            seen += Counter(dict(enumerate(state.copies[seat].tolist()))).elements()
        if not closed_hands:
            seen += state.discarded[: state.discards].tolist()
    every_tile = Counter(machine.game.pile[: machine.game.pile_size].tolist())
    return list((every_tile - Counter(seen)).elements())


def redeal_secrets(machine, setup, shuffler):
    """Change all that the chooser cannot see, and return whether any other hand or colour did change."""
    state = machine.state
    chooser = state.guesser if state.choice == GUESS else state.seat
    rivals = [seat for seat in range(setup.players) if seat != chooser]
    closed_hands = [] if setup.rules.open_hands else rivals
    hands_before = state.copies.copy()
    colours_before = state.colour.copy()

    tiles = unseen_tiles(machine, setup, closed_hands)
    shuffler.shuffle(tiles)
    face_down = state.pile_size - state.market_size
    state.pile[:face_down] = [tiles.pop() for _ in range(face_down)]
    for seat in closed_hands:
        hand = [tiles.pop() for _ in range(state.hand_size[seat])]
        state.copies[seat] = np.bincount(hand, minlength=len(state.copies[seat]))
        state.holds[0, seat] = sum(1 << design for design in set(hand))
    if closed_hands:
        state.discarded[: state.discards] = [tiles.pop() for _ in range(state.discards)]
    if setup.colours and not state.final_round_turns:
        other_colours = [colour for colour in range(len(setup.colours)) if colour != state.colour[chooser]]
        state.colour[rivals] = shuffler.sample(other_colours, len(rivals))
    if setup.rules.secret_cards:  # one for each player
        unseen_cards = [1 << card for card in setup.cards if not state.cards_held[chooser] >> card & 1]
        state.cards_held[rivals] = shuffler.sample(unseen_cards, len(rivals))
    state.pile_stream = shuffler.getrandbits(63)
    return (hands_before != state.copies).any() or (colours_before != state.colour).any()


def decision_at(job, number, choices, meddle=None):
    """Return the bot's answer after so many choices of a game, or None if the game is over by then.

    `meddle` may change the machine just before it is asked.
    """
    machine = job.machine()
    pauses = machine.journal(number, 1, pause_at=0)
    for _ in range(choices + 1):
        next(pauses)
        if machine.state.choice == DEALING:
            return None
    if meddle:
        meddle(machine)
    return machine.ask()


@pytest.mark.parametrize("bot", [*BOTS[:-1], pytest.param(BOTS[-1], marks=pytest.mark.slow)])  # `lookahead`
@pytest.mark.parametrize("case", SECRETIVE)
def test_no_bot_cheats(case, bot):
    name, settings, players = SECRETIVE[case]
    job = Plan(bots=bot).job(load_game(name, settings=settings).setup(players))
    shuffler = random.Random(1)
    changes = []

    def meddle(machine):
        changes.append(redeal_secrets(machine, job.setup, shuffler))

    for choices in range(48):
        number = choices % 3
        assert decision_at(job, number, choices, meddle) == decision_at(job, number, choices)
    assert len(changes) > 10
    assert any(changes) == (case not in ("open hands", "a draft"))


@pytest.mark.parametrize("bot", ["greedy", "trained"])
def test_a_bot_does_use_an_open_hand(bot):
    """So the test above would notice a bot that looks."""
    job = Plan(bots=bot).job(load_game("rivers-roads-rails").setup(2))

    def change_the_next_hand(machine):
        every_design = (1 << machine.game.designs) - 1
        machine.state.holds[0, 1 - machine.state.seat] ^= every_design

    honest = [decision_at(job, 0, choices) for choices in range(30)]
    assert [decision_at(job, 0, choices, change_the_next_hand) for choices in range(30)] != honest
