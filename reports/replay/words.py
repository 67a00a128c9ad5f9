"""These are the phrases in which a replay tells what happened.

Events and payments are objects of `replay --json`, which docs/reference.md describes. A deed is what one
player does, worded to follow their name. Seats count from 1.
"""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ...games.errors import listed, plural
from ...games.limits import MAX_GOALS
from ...games.rules.goals import Goal
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...games.tiles.shapes import DOMINO, HEX
from ..text.numbers import counted, number
from ..tiles.geometry import outline_of
from ..tiles.table import TablePart
from .working import working

# These are the words for a payment's key "for", which it has unless a goal paid it.
SOURCES = {"tiles": "the tile’s points", "matches": "matched edges", "closes": "closing"}
EXTRA_TURN = "has an extra turn"  # This deed opens such a turn.

# These go clockwise from the east, as angles do where y grows south.
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
# These are by rotation: a square's or domino's, and then a hexagon's.
_QUARTERS = ("", ", turned right", ", turned round", ", turned left")
_SIXTHS = (
    "",
    ", turned 60° right",
    ", turned 120° right",
    ", turned round",
    ", turned 120° left",
    ", turned 60° left",
)
_BALANCED = 1  # in a cell 100 wide; ends whose sum is no longer than this cancel each other


class Phrase(NamedTuple):
    """A phrase is a whole sentence or, if it has a `seat`, one thing that the seat does."""

    text: str
    seat: int | None = None


def sentences(phrases: Iterable[Phrase], setup: Setup) -> Iterator[str]:
    """Yield the phrases as sentences. Deeds of one seat that follow each other make one sentence."""
    for seat, group in groupby(phrases, lambda phrase: phrase.seat):
        texts = [phrase.text for phrase in group]
        if seat:
            yield f"{player(seat, setup)} {'; '.join(texts)}."
        else:
            yield from texts


def player(seat: int, setup: Setup) -> str:
    """Return the words for a seat that begin a sentence. A lone player has no seat."""
    return f"Seat {seat}" if setup.players > 1 else "The player"


def deed(event: Mapping[str, Any], setup: Setup) -> str:
    """Return what a player did in an event that lays, swaps, takes, draws or discards a tile."""
    if "lay" in event:
        turned = (_SIXTHS if setup.deck.shape == HEX else _QUARTERS)[event["rotation"]]
        return f"lays {event['lay']} at ({event['x']}, {event['y']}){turned}"
    if "swap" in event:
        return f"swaps {event['swap']} for {event['for']}"
    if "take" in event:
        # Only a pick from a draft's line has a place.
        return f"picks {event['take']}" if "place" in event else f"takes {event['take']} from the market"
    return f"draws {event['draw']}" if "draw" in event else f"discards {event['discard']}"


def claim(row: Row, rotation: int, part: TablePart) -> str:
    """Return the deed of putting a follower on a part of this row, which was laid with this rotation.

    Where the tile has several strands of the kind, it says which way this one lies on the table.
    """
    text = f"puts a follower on the {part.kind}"
    if sum(piece.kind == part.kind for piece in row.face.pieces) == 1:
        return text
    outline = outline_of(row.face.shape)
    # The sum of the strand's ends, as vectors from the tile's middle, points to where it lies.
    way = sum(outline.port(row.face, end) for end in part.strand_on(row).ends) * outline.turn(rotation)
    if abs(way) <= _BALANCED:
        return f"{text} in the middle"
    eighth = round(cmath.phase(way) / math.tau * 8)  # a negative one counts back from the compass's end
    return f"{text} to the {_COMPASS[eighth]}"


def payment(paid: Mapping[str, Any], setup: Setup) -> str:
    """Return the sentences on one of a replay's payments: what it is for, where that lies, and its sum."""
    verb = "scores" if paid["points"] >= 0 else "loses"
    text = f"{player(paid['seat'], setup)} {verb} {number(abs(paid['points']))} for {source(paid)}"
    goal = next((goal for goal in setup.goals if goal.name == paid.get("goal")), None)
    if not (goal and goal.prizes):
        return text + _grounds(paid, goal, setup)
    ranked_by = paid["counted"]
    text += f", as the prize for a count of {number(sum(item['points'] for item in ranked_by))}"
    if len(ranked_by) == 1:
        return text + _grounds(ranked_by[0], goal, setup)
    return f"{text}, in {len(ranked_by):,} parts."


def _grounds(paid: Mapping[str, Any], goal: Goal | None, setup: Setup) -> str:
    """Return the end of a payment's sentence, which says what it is for, and then any sum behind it.

    `goal` is None for one of the simple kinds of points.
    """
    subject = _subject(paid, goal, setup)
    if "turn" in paid:  # of a record, which is paid long after it was set
        subject += f"{', ' if subject else ''}as noted in turn {paid['turn']}"
    text = f": {subject}." if subject else "."
    # A formula with no words is only a number, which has been told.
    if not (goal and paid["values"]):
        return text
    sum_in_words = working(goal.points, paid["values"], setup)
    if not subject:
        return f": {sum_in_words}."
    is_told = f" {sum_in_words}," in text or f" {sum_in_words}." in text  # as "4 tiles" has been
    return text if is_told else f"{text} That is {sum_in_words}."


def _subject(paid: Mapping[str, Any], goal: Goal | None, setup: Setup) -> str:
    """Return the network, tile, group or line that a payment is for, with its place.

    It is empty for the tile just laid and for a player's tiles, which need no place.
    """
    network = paid["network"]
    if not (network or (goal and goal.selector)):
        return ""
    cells = sorted({(part["x"], part["y"]) for part in network or paid["cells"]})
    if network and network[0]["at"] == "site":
        return f"{paid['kind']} at {cells[0]}"
    # A domino covers two cells, so its networks are measured in squares.
    unit = "square" if setup.deck.shape == DOMINO else "tile"
    if goal and goal.selector == "each":
        return f"the {unit} at {cells[0]}"
    if network:
        what = f"{paid['kind']} on"
    else:
        what = "a line of" if goal and goal.selector == "lines" else "a group of"
    preposition = "from" if len(cells) > 1 else "at"
    return f"{what} {counted(len(cells), unit)}, {preposition} {cells[0]}"


def cards_dealt(cards: Mapping[str, Any] | None, setup: Setup) -> Iterator[str]:
    """Yield a sentence on the shared cards, and one on each seat's secret ones. `cards` is the replay's."""
    if not cards:
        return
    if cards["shared"]:
        yield f"Everybody plays for the {_cards(cards['shared'])}."
    for seat, names in enumerate(cards["secret"], 1):
        if names:
            yield f"{player(seat, setup)} holds the secret {_cards(names)}."


def _cards(names: Sequence[str]) -> str:
    """Return such as "cards long roads and herds"."""
    return f"{plural('card', len(names))} {listed(map(goal_label, names), most=MAX_GOALS)}"


def source(paid: Mapping[str, Any]) -> str:
    """Return what a payment was for: its goal, or one of the simple kinds of points."""
    return goal_label(paid["goal"]) if "goal" in paid else SOURCES[paid["for"]]


def goal_label(name: str) -> str:
    """Return a goal's name as words."""
    return name.replace("_", " ")


def returned(seat: int, followers: int, setup: Setup) -> str:
    """Return a sentence that says that a seat takes back this number of `followers`."""
    how_many = "a follower" if followers == 1 else f"{followers} followers"
    return f"{player(seat, setup)} takes back {how_many}."


def with_copies(names: Iterable[str]) -> str:
    """Return a list of tiles' names, in which repeats are written as "bend ×2"."""
    return ", ".join(name if copies == 1 else f"{name} ×{copies}" for name, copies in Counter(names).items())
