"""The types of value that rules take, and how each is read from a game file or the command line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, TypeAdapter, ValidationError

from ..errors import InputError, quoted
from ..formulas.translation import parse_formula
from ..limits import MAX_FOLLOWERS, MAX_GOALS, MAX_MARKET, MAX_PLAYERS, MAX_POINTS, MAX_TABLE_SIDE
from ..tiles.edges import EMPTY_LANE, kind_name
from .board import read_board

LINE_BREAK = "\\n"  # These two characters stand for one in a setting, which must fit on a line.

_SECONDS_IN_A_DAY = 86_400
_MAX_TARGET = 10**9  # A number of rounds or a winning score must fit in 32 bits.


@dataclass(frozen=True)
class Takes:
    """This annotation of a type says in words which values it takes, for errors and the manual."""

    text: str


def parse_players(value: object) -> tuple[int, ...]:
    """Read player counts, written as 2, "2,4", "2-8" or a list, into an ascending tuple."""
    if isinstance(value, Mapping):
        raise _misplaced_section(value)
    text = str(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        text = ",".join(map(str, value))
    counts: set[int] = set()
    for part in text.split(","):
        bounds = re.fullmatch(r"\s*(\d{1,99})\s*(?:(?:-|–|\.\.)\s*(\d{1,99})\s*)?", part)
        # A part that is not a count becomes 0, which is refused.
        fewest, most = (int(bounds[1]), int(bounds[2] or bounds[1])) if bounds else (0, 0)
        if not 1 <= fewest <= most:
            raise InputError(f"'{text}' is not a player count. Write it like 2, 2,4 or 2-8.")
        if most > MAX_PLAYERS:
            raise InputError(f"{most} players is past the limit of {MAX_PLAYERS} players. Ask for fewer.")
        counts.update(range(fewest, most + 1))
    return tuple(sorted(counts))


def _misplaced_section(section: Mapping[object, object]) -> InputError:
    """Return the error for a section headed [rules.players."4-5"], which gives `players` a table."""
    first_key = str(next(iter(section), ""))
    counts = re.match(r"\d[^.]*", first_key)
    return InputError(
        "this takes only player counts. Rules that differ by player count go in a game file's section "
        f'of their own: write [players."{counts[0] if counts else "4-5"}"], with nothing before players.'
    )


def write_players(counts: tuple[int, ...]) -> str:
    """Return ascending player counts as a range such as 2-4 or, if they have a gap, as 2,4."""
    is_unbroken = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]}-{counts[-1]}" if is_unbroken else ",".join(map(str, counts))


def players_in_words(counts: Iterable[int]) -> str:
    """Return ascending player counts as "1 player" or "2-4 players"."""
    written = write_players(tuple(counts))
    return "1 player" if written == "1" else f"{written} players"


def read_words(value: object) -> tuple[str, ...]:
    """Return the kinds in a list or a text. In a text, commas part them if it has any, and else spaces."""
    words = value
    if isinstance(value, str):
        separator = "," if "," in value else None
        words = [word for word in value.split(separator) if word.strip()]
    if not isinstance(words, list | tuple):
        raise ValueError("not a list of words")
    return tuple(EMPTY_LANE if word == "-" else kind_name(str(word)) for word in words)


def write_words(words: tuple[str, ...]) -> str | list[str]:
    """Return the words as one text, or as a list if a space inside one would be taken for a separator."""
    return list(words) if any(" " in word for word in words) else " ".join(words)


def width_and_height(text: str) -> tuple[int, int] | None:
    """Return the sides of a valid `table` or `frame` such as 12x9, or None if it is no rectangle."""
    width, _, height = text.partition("x")
    return (int(width), int(height)) if width.isdecimal() else None


def _read_rectangle(value: object, no_limit: str) -> str:
    """Return one spelling of a size such as 12x9. `no_limit` is the rule's own word for having none."""
    text = str(value).replace(" ", "").lower()
    if text in ("unbounded", no_limit):
        return no_limit
    sides = re.fullmatch(r"0*([1-9]\d{0,99})[x×]0*([1-9]\d{0,99})", text)
    if not sides:
        raise ValueError("not a rectangle")
    if max(int(sides[1]), int(sides[2])) > MAX_TABLE_SIDE:
        raise InputError(
            f"that is past the limit of {MAX_TABLE_SIDE:,} tiles along a side. Write {no_limit}."
        )
    return f"{sides[1]}x{sides[2]}"


def _read_table(value: object) -> str:
    """Return one spelling of a table's size: unbounded, a rectangle, or a radius such as hex4."""
    radius = re.fullmatch(r"\s*hex\s*0*([1-9]\d{0,8})\s*", str(value).lower())
    return f"hex{radius[1]}" if radius else _read_rectangle(value, "unbounded")


def _read_frame(value: object) -> str:
    """Return one spelling of a frame's size: none, or a rectangle."""
    return "none" if str(value).lower() in ("", "off") else _read_rectangle(value, "none")


def _read_seat(value: object) -> str:
    """Return one spelling of a seat: its number from 1, or last."""
    seat = str(value).strip().lower()
    if seat == "last":
        return seat
    if not seat.isdecimal() or int(seat) < 1:
        raise InputError(f"'{value}' is not a seat. Write a seat's number, from 1, or 'last'.")
    return str(int(seat))


def with_line_breaks(value: object) -> object:
    """Return a value as it was meant, if it is a text in which LINE_BREAK stands for a line break."""
    return value.replace(LINE_BREAK, "\n") if isinstance(value, str) else value


def read_condition(value: object) -> str:
    """Return the text of a condition, which is empty for none, or raise InputError if it is no formula."""
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise InputError('this takes a condition in quotes, such as "has(lake)". For every tile, write "1".')
    text = " ".join(str(with_line_breaks(value)).split())
    return parse_formula(text).text if text else ""


def read_switch(value: object, key: str) -> bool:
    """Return the value of `key`, spelt as a rule that takes true or false may be, or raise InputError."""
    try:
        return TypeAdapter(bool).validate_python(value)
    except ValidationError:
        raise InputError(f"{quoted(str(value))} will not do: {key} takes true or false.") from None


def _refuse_switch(value: object) -> object:
    """Pass on any value but true or false, which pydantic would take for 1 or 0."""
    if isinstance(value, bool):
        raise ValueError("true or false is not a number")
    return value


_NUMBER = BeforeValidator(_refuse_switch)
_LOWER = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_POINTS = f"a whole number from -{MAX_POINTS:,} to {MAX_POINTS:,}"

# These two have no `Takes`, so a rule of either type is a choice among the values that have a sentence.
Choice = Annotated[str, _LOWER]
Whole = Annotated[int, _NUMBER]

Switch = Annotated[bool, Takes("true or false")]
Count = Annotated[Whole, Field(ge=0), Takes("a whole number, 0 or more")]
Positive = Annotated[Whole, Field(ge=1), Takes("a whole number, 1 or more")]
CountOrRest = Annotated[Count | Literal["rest"], _LOWER, Takes("a whole number, 0 or more, or rest")]
Points = Annotated[Whole, Field(ge=-MAX_POINTS, le=MAX_POINTS), Takes(_POINTS)]
Share = Annotated[float, Field(ge=0, le=1), _NUMBER, Takes("a share from 0 to 1, such as 0.5")]
Seconds = Annotated[
    float, Field(gt=0, le=_SECONDS_IN_A_DAY), _NUMBER, Takes("seconds, above 0 and at most a day's")
]
TableSize = Annotated[
    str, BeforeValidator(_read_table), Takes("unbounded, sides of 1 or more (12x9), or hex4")
]
FrameSize = Annotated[str, BeforeValidator(_read_frame), Takes("none, or sides of 1 or more: 5x5")]
Followers = Annotated[Whole, Field(ge=0, le=MAX_FOLLOWERS), Takes(f"a whole number up to {MAX_FOLLOWERS}")]
Market = Annotated[Whole, Field(ge=0, le=MAX_MARKET), Takes(f"a whole number up to {MAX_MARKET}")]
Cards = Annotated[Whole, Field(ge=0, le=MAX_GOALS), Takes(f"a whole number up to {MAX_GOALS}")]
Condition = Annotated[str, BeforeValidator(read_condition), Takes("a condition about the tile just laid")]
BoardText = Annotated[
    str,
    BeforeValidator(lambda value: read_board(with_line_breaks(value))),
    Takes("rows of cells, each on a line of its own"),
]
Target = Annotated[Whole, Field(ge=0, le=_MAX_TARGET), Takes("a whole number, or 0 for none")]
PlayerCounts = Annotated[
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
    dict[Annotated[str, BeforeValidator(_read_seat)], Points], Takes(f"{_POINTS}, for each seat")
]
