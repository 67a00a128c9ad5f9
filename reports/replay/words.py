"""The phrases in which a replay tells what happened."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...games.tiles.shapes import DOMINO, HEX
from ..text.numbers import counted, number
from ..tiles.geometry import outline_of
from ..tiles.table import Part

SOURCES = {"tiles": "the tile’s points", "matches": "matched edges", "closes": "closing"}

_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_QUARTERS = ("", ", turned right", ", turned round", ", turned left")
_SIXTHS = (
    "",
    ", turned 60° right",
    ", turned 120° right",
    ", turned round",
    ", turned 120° left",
    ", turned 60° left",
)


class Said(NamedTuple):
    """A whole sentence, or with a `seat`, one thing that it does."""

    text: str
    seat: int | None = None


def sentences(said: Iterable[Said], setup: Setup) -> Iterator[str]:
    """Deeds that follow each other make one sentence."""
    for seat, group in groupby(said, lambda one: one.seat):
        texts = [one.text for one in group]
        yield from [f"{player(seat, setup)} {'; '.join(texts)}."] if seat else texts


def player(seat: int, setup: Setup) -> str:
    return f"Seat {seat}" if setup.players > 1 else "The player"


def deed(event: Mapping[str, Any], setup: Setup) -> str:
    if "lay" in event:
        turned = (_SIXTHS if setup.deck.shape == HEX else _QUARTERS)[event["rotation"]]
        return f"lays {event['lay']} at ({event['x']}, {event['y']}){turned}"
    if "swap" in event:
        return f"swaps {event['swap']} for {event['for']}"
    if "take" in event:
        return f"picks {event['take']}" if "place" in event else f"takes {event['take']} from the market"
    return f"draws {event['draw']}" if "draw" in event else f"discards {event['discard']}"


def claim(row: Row, rotation: int, part: Part) -> str:
    """Where the tile has several strands of the kind, it says which way this one lies on the table."""
    strand, face, outline = part.strand_on(row), row.face, outline_of(row.face.shape)
    text = f"puts a follower on the {part.kind}"
    if sum(one.kind == part.kind for one in face.pieces) == 1:
        return text
    way = sum(outline.port(face, end) for end in strand.ends) * outline.turn(rotation)
    eighth = round(cmath.phase(way) / math.tau * 8)
    return f"{text} {f'to the {_COMPASS[eighth]}' if abs(way) > 1 else 'in the middle'}"


def payment(paid: Mapping[str, Any], setup: Setup) -> str:
    amount = f"{'scores' if paid['points'] >= 0 else 'loses'} {number(abs(paid['points']))}"
    text = f"{player(paid['seat'], setup)} {amount} for {source(paid)}"
    if not (network := paid["network"]):
        return f"{text}."
    cells = sorted({(one["x"], one["y"]) for one in network})
    size = counted(len(cells), "square" if setup.deck.shape == DOMINO else "tile")
    where = "at" if network[0]["at"] == "site" else f"on {size}, {'from' if cells[1:] else 'at'}"
    return f"{text}: {paid['kind']} {where} {cells[0]}."


def source(paid: Mapping[str, Any]) -> str:
    return goal_label(paid["goal"]) if "goal" in paid else SOURCES[paid["for"]]


def goal_label(name: str) -> str:
    return name.replace("_", " ")


def returned(seat: int, followers: int, setup: Setup) -> str:
    return f"{player(seat, setup)} takes back {'a follower' if followers == 1 else f'{followers} followers'}."


def with_copies(names: Iterable[str]) -> str:
    return ", ".join(name if copies == 1 else f"{name} ×{copies}" for name, copies in Counter(names).items())
