"""What a rule's declaration is made of, and the kinds of value that rules take."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainSerializer

from ..errors import InputError, listed
from ..limits import MAX_FOLLOWERS, MAX_MARKET, MAX_PLAYERS, MAX_POINTS, MAX_TABLE_SIDE
from ..tiles.edges import EMPTY_LANE, EVERY_EDGE, kind_name

if TYPE_CHECKING:
    from .declarations import Rules

ANY = ...  # in `Rule.says`: every other value
_EDGE_WORDS = {EVERY_EDGE: "any edge but a blank one", EMPTY_LANE: "a blank edge"}


class Needs(NamedTuple):
    """What other rules must be for a rule to matter."""

    text: str
    holds: Callable[["Rules"], object]
    warns: bool = True  # whether `check` warns of a value that is set in vain


def needs(rule: str, *values: str) -> Needs:
    return Needs(f"{rule} = {' or '.join(values)}", lambda rules: getattr(rules, rule) in values)


@dataclass(frozen=True)
class Takes:
    """The values of a type, in words."""

    text: str


@dataclass(frozen=True, eq=False)
class Rule:
    """All that is said of a rule: by `init`, `check`, the rule sheet, forms and the manual.

    `says` has its sentence for each value, or for each entry of a table such as `bonus`; an empty one goes
    without saying. In it {} is the value, {s} a plural's ending and {key} the entry's key. Or it is a
    function that words the whole rule. A rule whose type has no `Takes` is a choice among those values.
    """

    topic: Literal["Deal", "Turn", "Laying", "End", "Score", "Report"]
    about: str
    says: Mapping[Any, str] | Callable[["Rules"], str]
    needs: Needs | None = None
    example: str = ""  # of a table's entry
    lever: bool = False  # whether `suggest` tries other values unasked; a table must be one of points by seat
    tacit: str = ""  # what goes without saying, which a form must say all the same

    def sentences(self, value: object, rules: "Rules") -> str:
        says = self.says
        if callable(says):
            return says(rules)
        entries = value.items() if isinstance(value, Mapping) else [(value, value)]
        return " ".join(_filled(says.get(key, says.get(ANY, "")), key, entry) for key, entry in entries)


def _filled(sentence: str, key: object, value: object) -> str:
    if isinstance(value, tuple):
        value = listed((_EDGE_WORDS.get(word, word) for word in value), most=64) or "nothing"
    return sentence.format(value, s="s" * (value != 1), key=key)


def parse_players(value: object) -> tuple[int, ...]:
    """Read player counts, written as 2, "2,4", "2-8" or a list, into an ascending tuple."""
    if isinstance(value, Mapping):  # as [rules.players."4-5"] gives
        given = re.match(r"\d[^.]*", str(next(iter(value), "")))
        raise InputError(
            "this takes only player counts. Rules that differ by player count go in a game file's section "
            f'of their own: write [players."{given[0] if given else "4-5"}"], with nothing before players.'
        )
    text = ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else value
    counts: set[int] = set()
    for part in str(text).split(","):
        found = re.fullmatch(r"\s*(\d{1,99})\s*(?:(?:-|–|\.\.)\s*(\d{1,99})\s*)?", part)
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high:
            raise InputError(f"'{text}' is not a player count. Write it like 2, 2,4 or 2-8.")
        if high > MAX_PLAYERS:
            raise InputError(f"{high} players is past the limit of {MAX_PLAYERS} players. Ask for fewer.")
        counts.update(range(low, high + 1))
    return tuple(sorted(counts))


def write_players(counts: tuple[int, ...]) -> str:
    unbroken = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]}-{counts[-1]}" if unbroken else ",".join(map(str, counts))


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("true or false is not a number")
    return value


def _rectangle(value: object, without: str) -> str:
    text = str(value).replace(" ", "").lower()
    if text in ("unbounded", without):
        return without
    found = re.fullmatch(r"0*([1-9]\d{0,99})[x×]0*([1-9]\d{0,99})", text)
    if not found:
        raise ValueError("not a rectangle")
    if max(int(found[1]), int(found[2])) > MAX_TABLE_SIDE:
        raise InputError(f"that is past the limit of {MAX_TABLE_SIDE:,} tiles along a side. Write {without}.")
    return f"{found[1]}x{found[2]}"


def _table(value: object) -> str:
    found = re.fullmatch(r"\s*hex\s*0*([1-9]\d{0,8})\s*", str(value).lower())
    return f"hex{found[1]}" if found else _rectangle(value, "unbounded")


def _frame(value: object) -> str:
    return _rectangle("none" if str(value).lower() in ("", "off") else value, "none")


def width_and_height(text: str) -> tuple[int, int] | None:
    width, _, height = text.partition("x")
    return (int(width), int(height)) if width.isdecimal() else None


def _seat(value: object) -> str:
    seat = str(value).strip().lower()
    if seat != "last" and not (seat.isdecimal() and int(seat) >= 1):
        raise InputError(f"'{value}' is not a seat. Write a seat's number, from 1, or 'last'.")
    return seat if seat == "last" else str(int(seat))


def read_words(value: object) -> tuple[str, ...]:
    """Words apart by spaces, or by commas where a kind has a space in it."""
    words = value
    if isinstance(value, str):
        words = [word for word in value.split("," if "," in value else None) if word.strip()]
    if not isinstance(words, list | tuple):
        raise ValueError("not a list of words")
    return tuple(EMPTY_LANE if word == "-" else kind_name(str(word)) for word in words)


def write_words(words: tuple[str, ...]) -> str | list[str]:
    return list(words) if any(" " in word for word in words) else " ".join(words)


_NUMBER = BeforeValidator(_not_a_switch)
_LOWER = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_POINTS = f"a whole number from -{MAX_POINTS:,} to {MAX_POINTS:,}"

Word = Annotated[str, _LOWER]
Whole = Annotated[int, _NUMBER]
Switch = Annotated[bool, Takes("true or false")]
Count = Annotated[Whole, Field(ge=0), Takes("a whole number, 0 or more")]
Positive = Annotated[Whole, Field(ge=1), Takes("a whole number, 1 or more")]
CountOrRest = Annotated[Count | Literal["rest"], _LOWER, Takes("a whole number, 0 or more, or rest")]
Points = Annotated[Whole, Field(ge=-MAX_POINTS, le=MAX_POINTS), Takes(_POINTS)]
Share = Annotated[float, Field(ge=0, le=1), _NUMBER, Takes("a share from 0 to 1, such as 0.5")]
Seconds = Annotated[float, Field(gt=0, le=86_400), _NUMBER, Takes("seconds, above 0 and at most a day's")]
TableSize = Annotated[str, BeforeValidator(_table), Takes("unbounded, sides of 1 or more (12x9), or hex4")]
Frame = Annotated[str, BeforeValidator(_frame), Takes("none, or sides of 1 or more: 5x5")]
Followers = Annotated[Whole, Field(ge=0, le=MAX_FOLLOWERS), Takes(f"a whole number up to {MAX_FOLLOWERS}")]
Market = Annotated[Whole, Field(ge=0, le=MAX_MARKET), Takes(f"a whole number up to {MAX_MARKET}")]
Target = Annotated[Whole, Field(ge=0, le=10**9), Takes("a whole number, or 0 for none")]
Players = Annotated[
    tuple[int, ...],
    BeforeValidator(parse_players),
    PlainSerializer(write_players),
    Takes('player counts, such as 2, "2,4" or "2-5"'),
]
Kind = Annotated[str, Field(min_length=1), BeforeValidator(kind_name)]
Words = Annotated[tuple[str, ...], BeforeValidator(read_words), PlainSerializer(write_words)]
Kinds = Annotated[Words, Takes("kinds, or * for all")]
Names = Annotated[Words, Takes("names of goals")]
WordsByKind = Annotated[dict[Kind, Words], Takes("kinds, _ or *, for each kind")]
PointsByKind = Annotated[dict[Kind, Points], Takes(f"{_POINTS}, for each kind")]
PointsBySeat = Annotated[
    dict[Annotated[str, BeforeValidator(_seat)], Points], Takes(f"{_POINTS}, for each seat")
]
