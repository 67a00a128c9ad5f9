"""The sentences that head a finding, on its page and in the terminal alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...analysis.compare.edits import TileEdit
from ...analysis.figures.conditions import Requirement
from ...analysis.figures.differences import (
    HIGHER_IS_BETTER,
    LOWER_IS_BETTER,
    Change,
    Difference,
    is_worse,
)
from ...analysis.run.result import Result
from ...analysis.stats.estimates import Estimate
from ...games.errors import listed
from .numbers import figure, label_of, unit_of
from .requirements import standings
from .verdicts import Tone, with_players

Table = tuple[list[str], list[list[str]]]  # headings and rows

# The figures that get a sentence and a plot, in this order. The others are in the tables.
HEADLINES = (
    "seat_gap",
    "colour_gap",
    "solo_score",
    "turns",
    "early_deadlock_rate",
    "deadlock_rate",
    "aim_rate",
)
STATUS_TONES: dict[str, Tone] = {"met": "good", "failed": "bad", "undecided": "unsure"}
VERDICT_WORDS = {
    "up": "Higher",
    "down": "Lower",
    "slight": "Too small to notice",
    "same": "No real change",
    "undecided": "Cannot tell",
}


class Line(NamedTuple):
    label: str  # at most 11 letters
    text: str
    tone: Tone = "plain"
    command: Sequence[str] = ()  # the words after `tilebalance`


def tone_of(name: str, change: Change) -> Tone:
    if change.verdict not in ("up", "down") or name not in (*LOWER_IS_BETTER, *HIGHER_IS_BETTER):
        return "plain"
    return "bad" if is_worse(name, change) else "good"


def requirement_lines(requirements: Sequence[Requirement], of: str = "") -> Iterator[Line]:
    for line in standings(requirements):
        words = f"{of}{line.text} {line.where}: {line.found}."
        yield Line(line.status.capitalize(), words, STATUS_TONES[line.status])


def tile_lines(edits: Sequence[TileEdit], lost: str, gained: str) -> Iterator[Line]:
    """The tiles that go and those that come, under these labels."""
    for label, sign in ((lost, -1), (gained, 1)):
        own = sorted((edit for edit in edits if sign * edit.gain > 0), key=lambda edit: -abs(edit.gain))
        if own:
            yield Line(label, f"{listed((f'{abs(edit.gain)} × {edit.name}' for edit in own), most=14)}.")


def notable(found: Sequence[Difference]) -> list[str]:
    """The headline figures, and any other that got worse."""
    worse = (name for one in found for name, change in one.figures.items() if is_worse(name, change))
    return list(dict.fromkeys([*HEADLINES, *worse]))


def change_lines(
    first: Result, later: Result, found: Sequence[Difference], names: Iterable[str]
) -> Iterator[Line]:
    """A line for each way in which each of these figures moved enough to notice."""
    for name in names:
        for verdict in ("down", "up"):
            moved = [one for one in found if name in one.figures and one.figures[name].verdict == verdict]
            if not moved:
                continue
            most = max(moved, key=lambda one: abs(one.figures[name].value))
            change, tone = most.figures[name], tone_of(name, most.figures[name])
            old, new = (figure(name, run[most.players].estimates()[name]).value for run in (first, later))
            text = f"{label_of(name)}: from {old} to {new} {with_players([most.players])}"
            text += f", a change of {figure(name, change, change=True)}."
            if others := [one.players for one in moved if one is not most]:
                text += f" Also {VERDICT_WORDS[verdict].lower()} {with_players(others)}."
            yield Line({"good": "Better", "bad": "Worse"}.get(tone, VERDICT_WORDS[verdict]), text, tone)


def seat_lines(first: Result, later: Result, found: Sequence[Difference]) -> Iterator[Line]:
    """The gap may stay as it was while the favour passes to another seat."""
    moves = []
    for one in found:
        before, after = first[one.players], later[one.players]
        is_clear = one.win_share[after.best_seat - 1].verdict == "up" and after.verdicts.seats == "unfair"
        if is_clear and before.verdicts.seats == "unfair" and before.best_seat != after.best_seat:
            moves.append(
                f"from seat {before.best_seat} to seat {after.best_seat} {with_players([one.players])}"
            )
    if moves:
        yield Line("Seats", f"The advantage moves {'; '.join(moves)}.")


def column_heading(name: str, change: bool = False) -> str:
    """For a table in the terminal, whose cells leave out the word "points"."""
    in_points = unit_of(name) == "points" or (change and unit_of(name) == "share")
    return label_of(name) + "\nin points" * in_points


def cell(name: str, estimate: Estimate | None, change: bool = False) -> str:
    return figure(name, estimate, change).value.partition(" point")[0] if estimate else ""
