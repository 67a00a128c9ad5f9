"""`--vary KEY=VALUES`: the settings to try, and the game at each combination of them.

A value for a row's count is either *plain*, as in `count.cap=3`, or a *change* with a sign, as in
`count.cap=+1`.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from numbers import Integral
from typing import TypeAlias

from ...games.arguments import is_change
from ...games.errors import InputError, Notice, UnplayableError, quoted
from ...games.game import Game
from ...games.rules.settings import split_setting, write_value

Value: TypeAlias = bool | int | float | str
Vary: TypeAlias = Mapping[str, object] | str | Sequence[str]

MAX_POINTS = 2500  # more would take hours to play, and could not be read on a page

_NUMBER = r"[-+]?\d{1,18}(?:\.\d{1,9})?"
_RANGE = re.compile(rf"({_NUMBER})\s*\.\.\s*({_NUMBER})(?:\s*:\s*({_NUMBER}))?")


@dataclass(frozen=True)
class SettingsGrid:
    """A grid is every combination of some values for each of some settings."""

    values: Mapping[str, list[Value]]  # for each key

    @classmethod
    def parse(cls, vary: Vary, game: Game) -> "SettingsGrid":
        """Read "hand=2..8", a list of such, or {"hand": range(2, 9)}, and refuse what `game` cannot take."""
        values: dict[str, list[Value]] = {}
        for key, given in vary.items() if isinstance(vary, Mapping) else _pairs(vary):
            if key in values:
                raise InputError(f"--vary {key} is given twice. Give all its values at once: {key}=2,4..6.")
            values[key] = _values(key, given)
        if (points := math.prod(map(len, values.values()))) > MAX_POINTS:
            raise InputError(
                f"--vary makes {points:,} combinations, and the limit is {MAX_POINTS:,}. "
                "Vary fewer keys, or take longer steps: size=100..140:10."
            )
        for key, values_of_key in values.items():
            _check(game, key, values_of_key)
        return cls(values)

    def points(self) -> list[dict[str, Value]]:
        """Return every combination, with the last key changing fastest."""
        return [dict(zip(self.values, point, strict=True)) for point in product(*self.values.values())]

    def notices(self) -> Iterator[Notice]:
        """Warn where changes of a count are mixed with plain counts, since a plus is easily left out."""
        for key, values in self.values.items():
            plain = [value for value in values if not is_change(key, write_value(value))]
            if plain and plain != values:
                yield Notice(
                    "mixed-counts",
                    f"--vary {key} has changes and plain counts: {plain[0]} means that many copies in all. "
                    f"For a change, write +{plain[0]}.",
                )

    def options(self) -> list[str]:
        """Return the grid as it is typed on the command line."""
        return [
            word for key, values in self.values.items() for word in ("--vary", f"{key}={_written(values)}")
        ]


def write_settings(settings: Mapping[str, Value]) -> str:
    """Return the settings as text, such as "hand=7, keep_open=off"."""
    return ", ".join(f"{key}={write_value(value)}" for key, value in settings.items())


def _pairs(texts: str | Sequence[str]) -> Iterable[tuple[str, object]]:
    """Yield the key and the text of the values in each KEY=VALUES."""
    for text in [texts] if isinstance(texts, str) else texts:
        key, values = split_setting(text)
        if not (key and values):
            raise InputError(f"--vary {quoted(text)} is not KEY=VALUES. Write it like hand=2..8 or hand=3,5.")
        yield key, values


def _values(key: str, given: object) -> list[Value]:
    """Return one key's distinct values, from their text, or from one Python value or many."""
    if isinstance(given, str):
        parts = filter(None, map(str.strip, _split_outside_brackets(given)))
        words = [word for part in parts for word in _expanded(key, part)]
    else:
        values = list(given) if isinstance(given, Iterable) else [given]
        words = _words_for(key, values)
    if not words:
        raise InputError(f"--vary {key} has no values. Write them like {key}=2..8 or {key}=3,5.")
    return list(dict.fromkeys(_typed(key, word) for word in words))


def _split_outside_brackets(text: str) -> Iterator[str]:
    """Yield the parts between commas. One within round brackets is a formula's, as in has(lake, river)."""
    depth = 0
    start = 0
    for place, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        if letter == "," and depth <= 0:
            yield text[start:place]
            start = place + 1
    yield text[start:]


def _words_for(key: str, values: Sequence[object]) -> list[str]:
    """Return Python's values as they would be typed.

    An int cannot carry a plus, so if any count is below 0, all of them are taken as changes.
    """
    numbers = [int(value) for value in values if isinstance(value, Integral)]
    are_changes = key.startswith("count.") and min(numbers, default=0) < 0
    return [
        f"{value:+}" if are_changes and isinstance(value, Integral) else write_value(value)
        for value in values
    ]


def _expanded(key: str, text: str) -> list[str]:
    """Return each value of a range such as 100..140:10, or the text itself if it is no range."""
    if ".." not in text:
        return [text]
    refusal = InputError(
        f"--vary {key}: {quoted(text)} is not a range. Write the lower end first, and any step "
        "after a colon: 2..8, 100..140:10 or 0.3..0.6:0.1."
    )
    parsed = _RANGE.fullmatch(text)
    if not parsed:
        raise refusal
    low_text, high_text, step_text = parsed.groups()
    low = Decimal(low_text)
    high = Decimal(high_text)
    step = Decimal(step_text or 1)
    # The default step of 1 is surely not meant for a range such as 0.3..0.6.
    lacks_step = not step_text and bool(low % 1 or high % 1)
    if low > high or step <= 0 or lacks_step:
        raise refusal
    count = int((high - low) / step) + 1
    if count > MAX_POINTS:
        raise InputError(f"--vary {key}={text} has {count:,} values, and the limit is {MAX_POINTS:,}.")
    are_changes = is_change(key, low_text) or is_change(key, high_text)
    return [format(low + index * step, "+f" if are_changes else "f") for index in range(count)]


def _typed(key: str, word: str) -> Value:
    """Return a word as the number or truth that it is. A change of count stays text, to keep its sign."""
    if re.fullmatch(_NUMBER, word) and not is_change(key, word):
        return float(word) if "." in word else int(word)
    return {"true": True, "false": False}.get(word.lower(), word)


def _written(values: Sequence[Value]) -> str:
    """Return the values as they are typed, as a range if they are a run of whole numbers."""
    first = values[0]
    # `isinstance` would let True and False pass for whole numbers.
    if type(first) is int and len(values) > 2 and values == list(range(first, first + len(values))):
        return f"{first}..{values[-1]}"
    return ",".join(map(write_value, values))


def _check(game: Game, key: str, values: Sequence[Value]) -> None:
    """Refuse a key's values if one is a wrong word, which is a slip of the pen, or if all are out of range.

    A range may run past what a rule allows, and a value that is unplayable alone may be playable with another
    key's. So those are left for the study to judge, one combination at a time.
    """
    refusals = []
    for value in values:
        try:
            game.with_settings({key: value}, "--vary")
        except UnplayableError:
            pass
        except InputError as error:
            refusals.append(error)
            if isinstance(value, str):
                raise
    if len(refusals) == len(values):
        raise refusals[0]
