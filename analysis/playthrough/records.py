"""Recorded games as a file holds them: one replay object a line, of which only the moves are read."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, StrictInt, StrictStr, ValidationError

from ...games.errors import InputError
from ...games.reading.access import read_bytes

# For each kind of event, the keys that are read and the type of each.
EVENTS: dict[str, dict[str, type]] = {
    **{kind: {kind: str} for kind in ("draw", "discard", "show")},
    "lay": {"lay": str, "x": int, "y": int, "rotation": int},
    "swap": {"swap": str, "for": str},
    "take": {"take": str},
    "claim": {"claim": str, "at": str},
}

_NOT_SPACE = re.compile(r"\S")


class Turn(BaseModel):
    """A recorded turn says whose it was, and what happened in it."""

    seat: StrictInt
    events: list[dict[str, Any]] = []


class Cards(BaseModel):
    """These are the goal cards of a recorded game, by name: those turned up, and each seat's secret ones."""

    shared: list[StrictStr] = []
    secret: list[list[StrictStr]] = []


class GameRecord(BaseModel):
    """These are the keys of a replay that say what was dealt and played. All others are worked out afresh."""

    model_config = ConfigDict(extra="ignore")

    players: StrictInt
    turns: list[Turn]
    start: StrictStr | None = None
    starts: list[StrictStr] | None = None
    hands: list[list[StrictStr]] | None = None
    set_aside: list[StrictStr] | None = None
    colours: list[StrictStr] | None = None
    cards: Cards | None = None
    guesses: list[list[StrictStr | None]] | None = None
    market: list[StrictStr] | None = None
    first_picks: list[dict[str, Any]] | None = None
    played_under: StrictStr | None = None  # the studio's copy of the game, from this file's folder


def kind_of(event: dict[str, Any]) -> str:
    """Return an event's kind, such as "lay". It raises InputError unless the event is whole."""
    kind = next((kind for kind in EVENTS if kind in event), None)
    if kind is None:
        raise InputError(
            f"{json.dumps(event)[:80]} is no event. Each has one of the keys {', '.join(EVENTS)}."
        )
    for key, expected in EVENTS[kind].items():
        # `isinstance` would let true and false pass for whole numbers.
        if type(event.get(key)) is not expected:
            value = "text in quotes" if expected is str else "a whole number"
            raise InputError(f'a "{kind}" event needs "{key}": {value}.')
    return kind


def read_records(path: Path) -> Iterator[tuple[int, GameRecord]]:
    """Yield the line number on which each record of a file begins, and the record.

    A record may go on over several lines, as it does when an editor has indented it.
    """
    data = read_bytes(path, str(path))
    text = data.decode(json.detect_encoding(data), "replace")
    if not text.strip():
        raise InputError(f"{path} is empty. Write one game a line, as `replay --json` prints them.")
    position = 0
    line = 1
    while beginning := _NOT_SPACE.search(text, position):
        line += text.count("\n", position, beginning.start())
        try:
            value, position = json.JSONDecoder().raw_decode(text, beginning.start())
            record = GameRecord.model_validate(value)
        except ValidationError as error:
            mend = "Write it as `replay --json` prints one."
            raise InputError(f"{path}, line {line}: {_first_problem(error)}. {mend}") from None
        except (ValueError, RecursionError) as error:
            place = f"{path}, line {getattr(error, 'lineno', line)}"
            problem = getattr(error, "msg", "it is too deep or too long")
            raise InputError(f"{place}: this is not JSON ({problem}). Write one game a line.") from None
        yield line, record
        line += text.count("\n", beginning.start(), position)


def _first_problem(error: ValidationError) -> str:
    """Return where in a record the first wrong value is, and what is wrong with it."""
    problem = error.errors()[0]
    steps = [f"item {step + 1}" if isinstance(step, int) else f'"{step}"' for step in problem["loc"]]
    return f"{', '.join(steps)}: {problem['msg'].lower()}" if steps else "this is not a replay object"
