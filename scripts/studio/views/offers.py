"""This finds the tiles that are on offer in a game in progress: the market, or the lines of a draft.

In a draft, tiles are turned up in lines of `setup.line` each. Players pick from the newest line while they
lay the one before it, in its order. Places in a line count from 1.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....games.setup import Setup
from ....reports.replay.steps import Replay
from ..playtest import PlayerAction


class Offered(NamedTuple):
    """A tile is on offer in the market or in a line."""

    name: str
    seat: int | None = None  # that has picked it
    action: PlayerAction | None = None  # that takes it, if the viewer may


def offers(
    setup: Setup, record: Replay, market: Sequence[str], actions: Sequence[PlayerAction]
) -> Iterator[tuple[str, list[Offered]]]:
    """Yield the market, or what is left of a draft's last line and then the new one, each with a heading.

    `record` is the game so far, `market` the names in the market now, and `actions` those open to the viewer.
    """
    # A tile of a line is taken by its place, and one of the market by its name.
    takes = {action.get("place", action["take"]): action for action in actions if "take" in action}
    if not setup.line:
        if setup.rules.market:
            yield "Market", [Offered(name, None, takes.get(name)) for name in market]
        return
    drafted = _drafted(setup, record)
    new_line_start = len(drafted) - setup.line
    tiles_played = len(record["turns"])  # each turn, the one under way too, plays the next tile
    if tiles_played > new_line_start:  # the last line is being played, and no other follows
        if waiting := drafted[tiles_played:]:
            yield "Still to be laid", waiting
        return
    if waiting := drafted[tiles_played:new_line_start]:
        yield "Still to be laid", waiting
    new_line = enumerate(drafted[new_line_start:], 1)
    yield "The new line", [tile._replace(action=takes.get(position)) for position, tile in new_line]


def _drafted(setup: Setup, record: Replay) -> list[Offered]:
    """Return the tiles of every line so far, in order, each with any seat that has picked it."""
    drafted = [Offered(name) for name in record["market"]]
    events = [(pick["seat"], pick) for pick in record["first_picks"]]
    events += [(turn["seat"], event) for turn in record["turns"] for event in turn["events"]]
    for seat, event in events:
        if "show" in event:
            drafted.append(Offered(event["show"]))
        elif "take" in event:
            # A pick is always from the newest line.
            position = len(drafted) - setup.line + event["place"] - 1
            drafted[position] = drafted[position]._replace(seat=seat)
    return drafted
