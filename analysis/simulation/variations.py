"""`--vary KEY=VALUES`: the settings to try, and the game at each combination of them."""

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

MAX_POINTS = 2500

_NUMBER = r"[-+]?\d{1,18}(?:\.\d{1,9})?"
_RANGE = re.compile(rf"({_NUMBER})\s*\.\.\s*({_NUMBER})(?:\s*:\s*({_NUMBER}))?")


@dataclass(frozen=True)
class SettingsGrid:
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
        for key, own in values.items():
            _check(game, key, own)
        return cls(values)

    def points(self) -> list[dict[str, Value]]:
        """Every combination, with the last key changing fastest."""
        return [dict(zip(self.values, point, strict=True)) for point in product(*self.values.values())]

    def notices(self) -> Iterator[Notice]:
        for key, values in self.values.items():
            plain = [value for value in values if not is_change(key, write_value(value))]
            if plain and plain != values:
                yield Notice(
                    "mixed-counts",
                    f"--vary {key} has changes and plain counts: {plain[0]} means that many copies in all. "
                    f"For a change, write +{plain[0]}.",
                )

    def options(self) -> list[str]:
        texts = (f"{key}={_written(values)}" for key, values in self.values.items())
        return [word for text in texts for word in ("--vary", text)]


def write_settings(settings: Mapping[str, Value]) -> str:
    """Such as "hand=7, keep_open=off"."""
    return ", ".join(f"{key}={write_value(value)}" for key, value in settings.items())


def _pairs(texts: str | Sequence[str]) -> Iterable[tuple[str, object]]:
    for text in [texts] if isinstance(texts, str) else texts:
        key, values = split_setting(text)
        if not (key and values):
            raise InputError(f"--vary {quoted(text)} is not KEY=VALUES. Write it like hand=2..8 or hand=3,5.")
        yield key, values


def _values(key: str, given: object) -> list[Value]:
    if isinstance(given, str):
        words = [word for part in given.split(",") if part.strip() for word in _expanded(key, part.strip())]
    else:
        values = list(given) if isinstance(given, Iterable) else [given]
        # Python's numbers cannot carry a plus, so one below 0 makes changes of them all.
        signed = key.startswith("count.") and any(
            isinstance(one, Integral) and int(one) < 0 for one in values
        )
        words = [f"{one:+}" if signed and isinstance(one, Integral) else write_value(one) for one in values]
    if not words:
        raise InputError(f"--vary {key} has no values. Write them like {key}=2..8 or {key}=3,5.")
    return list(dict.fromkeys(_typed(key, word) for word in words))


def _expanded(key: str, text: str) -> list[str]:
    if ".." not in text:
        return [text]
    found = _RANGE.fullmatch(text)
    low, high, step = (Decimal(number or 1) for number in found.groups()) if found else (Decimal(0),) * 3
    if not found or low > high or step <= 0 or (not found[3] and (low % 1 or high % 1)):
        raise InputError(
            f"--vary {key}: {quoted(text)} is not a range. Write the lower end first, and any step "
            "after a colon: 2..8, 100..140:10 or 0.3..0.6:0.1."
        )
    count = int((high - low) / step) + 1
    if count > MAX_POINTS:
        raise InputError(f"--vary {key}={text} has {count:,} values, and the limit is {MAX_POINTS:,}.")
    relative = is_change(key, found[1]) or is_change(key, found[2])
    return [format(low + index * step, "+f" if relative else "f") for index in range(count)]


def _typed(key: str, word: str) -> Value:
    """A change of count stays text, since its sign is what makes it a change."""
    if re.fullmatch(_NUMBER, word) and not is_change(key, word):
        return float(word) if "." in word else int(word)
    return {"true": True, "false": False}.get(word.lower(), word)


def _written(values: Sequence[Value]) -> str:
    first, last = values[0], values[-1]
    if type(first) is int and len(values) > 2 and values == list(range(first, first + len(values))):
        return f"{first}..{last}"
    return ",".join(map(write_value, values))


def _check(game: Game, key: str, values: Sequence[Value]) -> None:
    """A wrong word is a slip of the pen. A number out of range only marks its points, unless all are."""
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
