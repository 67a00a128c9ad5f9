"""The rules of a game: one validated value for each."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, ValidationError

from .edges import EMPTY_LANE, kind_name
from .errors import InputError, did_you_mean
from .limits import MAX_PLAYERS, MAX_POINTS, MAX_TABLE_SIDE


def parse_players(value: object) -> tuple[int, ...]:
    """Read player counts, written as 2, "2,4", "2-8" or a list, into an ascending tuple."""
    if isinstance(value, Mapping):  # as [rules.players."4-5"] gives
        given = re.match(r"\d[^.]*", str(next(iter(value), "")))
        raise InputError(
            "this takes only player counts. Rules that differ by player count go in a game file's section "
            f'of their own: write [players."{given[0] if given else "4-5"}"], with nothing before players.'
        )
    several = isinstance(value, Iterable) and not isinstance(value, str)
    text = ",".join(map(str, value)) if several else str(value)  # type: ignore[call-overload]
    counts: set[int] = set()
    for part in text.split(","):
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


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _rotations(value: object) -> object:
    return int(value) if isinstance(value, str) else _not_a_switch(value)


def _table(value: object) -> str:
    text = str(value).replace(" ", "").lower()
    if text == "unbounded":
        return text
    found = re.fullmatch(r"0*([1-9]\d{0,99})[x×]0*([1-9]\d{0,99})", text)
    if not found:
        raise ValueError("not a table")
    if max(int(found[1]), int(found[2])) > MAX_TABLE_SIDE:
        raise InputError(f"that is past the limit of {MAX_TABLE_SIDE:,} tiles along a side. Write unbounded.")
    return f"{found[1]}x{found[2]}"


def _seat(value: object) -> str:
    seat = str(value).strip().lower()
    if seat != "last" and not (seat.isdecimal() and int(seat) >= 1):
        raise InputError(f"'{value}' is not a seat. Write a seat's number, from 1, or 'last'.")
    return seat if seat == "last" else str(int(seat))


def _match_list(value: object) -> tuple[str, ...]:
    """Words apart by spaces, or by commas where a kind has a space in it."""
    words = value
    if isinstance(value, str):
        words = [word for word in value.split("," if "," in value else None) if word.strip()]
    if not isinstance(words, list | tuple):
        raise ValueError("not a list of words")
    return tuple(EMPTY_LANE if word == "-" else kind_name(str(word)) for word in words)


def _write_match_list(words: tuple[str, ...]) -> str | list[str]:
    return list(words) if any(" " in word for word in words) else " ".join(words)


Word = BeforeValidator(_word)
Count = Annotated[int, Field(ge=0), BeforeValidator(_not_a_switch)]
Positive = Annotated[int, Field(ge=1), BeforeValidator(_not_a_switch)]
Points = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS), BeforeValidator(_not_a_switch)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_not_a_switch)]
Players = Annotated[tuple[int, ...], BeforeValidator(parse_players), PlainSerializer(write_players)]
Kind = Annotated[str, Field(min_length=1), BeforeValidator(kind_name)]
Seat = Annotated[str, BeforeValidator(_seat)]
MatchList = Annotated[tuple[str, ...], BeforeValidator(_match_list), PlainSerializer(_write_match_list)]

_SWITCH = "true or false"
_COUNT = "a whole number, 0 or more"
_POINTS = f"a whole number from -{MAX_POINTS:,} to {MAX_POINTS:,}"


class Rules(BaseModel):
    """A value for each rule, as docs/rules.md defines them. A description says what the rule takes."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    players: Players = Field(default=(2, 3, 4), description='player counts, such as 2, "2,4" or "2-5"')
    hand: Count = Field(default=5, description=_COUNT)
    open_hands: bool = Field(default=False, description=_SWITCH)
    set_aside: Annotated[Count | Literal["rest"], Word] = Field(default=0, description=f"{_COUNT}, or rest")
    draw: Annotated[Literal["refill", "before", "when-stuck", "until-playable"], Word] = Field(
        default="refill", description="refill, before, when-stuck or until-playable"
    )
    tiles_per_turn: Positive = Field(default=1, description="a whole number, 1 or more")
    one_kind_per_turn: bool = Field(default=False, description=_SWITCH)
    stuck: Annotated[Literal["pass", "discard", "swap"], Word] = Field(
        default="pass", description="pass, discard or swap"
    )
    keep_open: Annotated[Literal["off", "one-end", "every-end"], Word] = Field(
        default="off", description="off, one-end or every-end"
    )
    rotations: Annotated[Literal[4, 2, 1], BeforeValidator(_rotations)] = Field(
        default=4, description="4, 2 or 1"
    )
    table: Annotated[str, BeforeValidator(_table)] = Field(
        default="unbounded", description="unbounded, or a width and height of 1 or more, such as 12x9"
    )
    rim: Annotated[Literal["blank", "any"], Word] = Field(default="blank", description="blank or any")
    match: dict[Kind, MatchList] = Field(
        default={}, description='kinds, _ or *, for each kind: match.wild = "*"'
    )
    ending: Annotated[Literal["out", "last-round", "all-laid"], Word] = Field(
        default="out", description="out, last-round or all-laid"
    )
    equal_turns: bool = Field(default=False, description=_SWITCH)
    scoring: Annotated[Literal["fewest-tiles", "longest-rope", "knots-tied", "points", "none"], Word] = Field(
        default="fewest-tiles", description="fewest-tiles, longest-rope, knots-tied, points or none"
    )
    bonus: dict[Seat, Points] = Field(default={}, description=f"{_POINTS}, for each seat: bonus.last = 1")
    ties: Annotated[Literal["shared", "earlier-seat", "later-seat"], Word] = Field(
        default="shared", description="shared, earlier-seat or later-seat"
    )
    rope: Annotated[Literal["piece", "from-start", "all"], Word] = Field(
        default="piece", description="piece, from-start or all"
    )
    rope_breaks_ties: bool = Field(default=True, description=_SWITCH)
    guessing: bool = Field(default=False, description=_SWITCH)
    match_points: dict[Kind, Points] = Field(
        default={}, description=f"{_POINTS}, for each kind: match_points.road = 1"
    )
    close_points: dict[Kind, Points] = Field(
        default={}, description=f"{_POINTS}, for each kind: close_points.city = 2"
    )
    hand_penalty: Points = Field(default=0, description=_POINTS)
    early_below: Number = Field(default=0.5, ge=0, le=1, description="a share from 0 to 1, such as 0.5")
    seconds_per_turn: Number = Field(
        default=15, gt=0, le=86_400, description="a number of seconds, above 0 and at most a day's"
    )

    @property
    def table_size(self) -> tuple[int, int] | None:
        """Width and height, or None for a table with no rim."""
        width, _, height = self.table.partition("x")
        return (int(width), int(height)) if height else None

    @property
    def can_deadlock(self) -> bool:
        """False where players draw until the pile is empty and the last round then ends the game."""
        return not (self.ending == "last-round" and self.draw != "refill" and self.stuck != "discard")

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def changed(self, changes: Mapping[str, object], where: str) -> "Rules":
        """These rules with `changes`, whose keys may be dotted (`bonus.last`); `where` begins any error.

        A table such as `bonus` gains the entries given and keeps its others.
        """
        rules = self
        for key, value in changes.items():
            rules = rules._with(key, value, where)
        return rules

    def _with(self, key: str, value: object, where: str) -> "Rules":
        name, dot, entry = key.partition(".")
        if name not in Rules.model_fields:
            hint = (
                did_you_mean(name, Rules.model_fields) or f" The rules are {', '.join(Rules.model_fields)}."
            )
            raise InputError(f"{where}: there is no rule '{name}'.{hint}")
        try:
            new = getattr(Rules.model_validate({name: {entry: value} if dot else value}), name)
        except ValidationError as error:
            cause = error.errors()[0].get("ctx", {}).get("error")
            takes = f"{name} takes {Rules.model_fields[name].description}."
            problem = cause if isinstance(cause, InputError) else f"{value!r} will not do: {takes}"
            raise InputError(f"{where}: {key}: {problem}") from None
        return self.model_copy(update={name: getattr(self, name) | new if isinstance(new, dict) else new})
