"""Whether the rules alone, with no help from the tiles, pick the winning seat.

The test is to play the same rules with as many tiles, all of which fit everywhere. Nothing is then left
to chance: the sizes of the deck and the hands decide who lays most and who goes out first.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...games.errors import InputError
from ...games.rules.settings import write_value
from ...games.setup import Setup
from ...games.tiles.deck import Deck, Row
from ...games.tiles.edges import parse_edge
from ...games.tiles.shapes import SQUARE
from ...games.tiles.strands import make_face
from ...kernels.machine import Bot, Machine
from ...kernels.packing import pack
from ..figures.applicability import has_points
from ..figures.model import Figures, RulesDecide

_FITS_EVERYWHERE = make_face([parse_edge("route")] * SQUARE.sides)


def rules_decide(setup: Setup, figures: Figures) -> RulesDecide | None:
    """Goals, other shapes and a draft need more of the tiles than that they fit, so they get no such test."""
    if figures.verdicts.seats != "unfair" or setup.goals or setup.line or setup.deck.shape is not SQUARE:
        return None
    winners, scores = _plain_game(setup, {})
    if figures.best_seat not in winners or len(winners) == setup.players:
        return None
    levelling = (change for change in _remedies(setup, scores, figures) if _levels(setup, change))
    settings = [
        [f"{key}={write_value(value)}" for key, value in change.items()] for change in islice(levelling, 2)
    ]
    return RulesDecide(seats=winners, levelled_by=settings)


def _plain_game(setup: Setup, change: dict[str, object]) -> tuple[list[int], list[int]]:
    """Its winners, from 1, and scores. Every tile is worth a point, and ropes, being luck, are left out."""
    change = dict(change)
    size = change.pop("size", setup.deck.tiles)
    assert isinstance(size, int)
    scoring = "points" if has_points(setup) else "fewest-tiles"
    plain = {
        "match": {},
        "match_points": {},
        "close_points": {},
        "loose": (),
        "keep_open": "off",
        "rim": "any",
    }
    rules = setup.rules.changed(change, setup.name).model_copy(update={**plain, "scoring": scoring})
    deck = Deck((Row("plain", size, _FITS_EVERYWHERE, points=1),))
    game = pack(Setup(setup.name, deck, rules, setup.players))
    rows = next(Machine(game, [Bot("random")] * setup.players, 1).batches(0, 1))
    winners = [seat + 1 for seat in range(setup.players) if rows.winners[0] >> seat & 1]
    return winners, rows.scores[: setup.players, 0].tolist()


def _levels(setup: Setup, change: dict[str, object]) -> bool:
    try:
        return len(_plain_game(setup, change)[0]) == setup.players
    except InputError:
        return False


def _remedies(setup: Setup, scores: list[int], figures: Figures) -> Iterator[dict[str, object]]:
    """The smallest changes first."""
    equal: dict[str, object] = {"equal_turns": True} if setup.rules.ending == "out" else {}
    equal = {} if setup.rules.equal_turns else equal
    if setup.rules.ties != "shared":
        yield {"ties": "shared"}
    if equal:
        yield equal
    for step in range(1, setup.players // 2 + 1):
        for size in (setup.deck.tiles + step, setup.deck.tiles - step):
            yield equal | {"size": size}
    behind, real = max(scores) - np.array(scores), np.array([score.value for score in figures.score])
    if np.abs(behind - (real.max() - real)).max() < 0.5:  # or the bonus would miss in the real game
        had = setup.rules.bonus
        yield {f"bonus.{seat}": had.get(str(seat), 0) + n for seat, n in enumerate(behind.tolist(), 1) if n}
