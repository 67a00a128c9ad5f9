"""This module words a change that a search found: what to do, and what it did under each bot."""

from collections.abc import Iterator, Mapping, Sequence

from ...analysis.figures.catalogue import CATALOGUE, HEADLINES, STANDARDS
from ...analysis.figures.differences import Assessment, MovedLineChange, Shift
from ...analysis.search.result import TriedChange
from ...games.errors import listed
from .changes import WORTHS, harm_statement, rule_statements, tile_statements
from .numbers import counted, figure, with_players
from .statements import Statement, tone_of
from .verdicts import SUBJECTS

OUT_OF_TIME = "The search ran out of time on this computer, with more still to try."


def change_statements(change: TriedChange, counts: Sequence[int]) -> Iterator[Statement]:
    """Yield what to change in the rules and the deck. `counts` are the player counts that were played."""
    yield from rule_statements(change.rule_sheet, counts)
    for name, value in change.parameters.items():
        if all(edit.key != name for edit in change.rule_sheet):
            yield Statement("Parameter", f"Set {name} to {value}.")
    if "size" in change.settings:
        old_size = change.tiles - sum(edit.gain for edit in change.edits)
        sizes = f"from {old_size:,} to {counted(change.tiles, 'tile')}"
        if not change.swaps:
            yield Statement("Deck", f"Scale the deck {sizes} in proportion.", code=f"size={change.tiles}")
            return
        yield Statement("Deck", f"Take the deck {sizes}, by these changes and no others:")
    yield from tile_statements(change.edits, "Remove", "Add")


def effect_statements(assessments: Mapping[str, Assessment], aims: Sequence[str] = ()) -> Iterator[Statement]:
    """Yield what moved of the headline figures and the `aims`, all that got worse, and what else is wrong.

    `assessments` are by bot. Every bot is quoted, so that none is picked for flattering the change.
    """
    shifts: dict[tuple[str, str], dict[str, Shift]] = {}  # by worth and figure, and then by bot
    for bot, assessment in assessments.items():
        for shift in assessment.shifts:
            if shift.worth == "worse" or shift.figure in (*HEADLINES, *aims):
                shifts.setdefault((shift.worth, shift.figure), {}).setdefault(bot, shift)
    for worth, label in WORTHS.items():
        for (own_worth, name), by_bot in shifts.items():
            if own_worth == worth:
                yield Statement(label or "Also", _shift_words(name, by_bot, assessments), tone_of(worth))
    yield from _faults(assessments, aims)
    yield from _doubts(assessments)


def _shift_words(name: str, by_bot: Mapping[str, Shift], assessments: Mapping[str, Assessment]) -> str:
    """Return how a figure moved under each bot. A gain also names any bot under which none was shown."""
    moves = []
    for bot, shift in by_bot.items():
        move = f"from {figure(name, shift.before).number} to {figure(name, shift.after).value}"
        moves.append(f"{move} {with_players(shift.players[:1])}{_and_play(bot, assessments)}")
    text = f"{CATALOGUE[name].label}: {'; '.join(moves)}."
    moved_lines = {
        bot: shift.change for bot, shift in by_bot.items() if isinstance(shift.change, MovedLineChange)
    }
    if moved_lines:
        text += f" {_on_one_line(name, moved_lines)}"
    unmoved = [bot for bot in assessments if bot not in by_bot]
    if unmoved and any(shift.worth == "better" for shift in by_bot.values()):
        text += f" No gain was shown with {listed(unmoved, last='or')} play."
    return text


def _on_one_line(name: str, by_bot: Mapping[str, MovedLineChange]) -> str:
    """Return that the line of early jams moved, and what stalls did before the lower of the two lines."""
    old_line, new_line = next(iter(by_bot.values())).lines
    moves = []
    for bot, change in by_bot.items():
        before = figure(name, change.before_on_one_line).number
        after = figure(name, change.after_on_one_line).number
        moves.append(f"from {before} to {after} with {bot} play")
    return (
        f"The line of “early” moves from {old_line} to {new_line} tiles laid. "
        f"Stalls before {min(old_line, new_line)} tiles go {listed(moves)}."
    )


def _faults(assessments: Mapping[str, Assessment], aims: Sequence[str]) -> Iterator[Statement]:
    """Yield each new fault, and each old one on a question that no aim is about, once."""
    aimed_at = {STANDARDS[name].question for name in aims if name in STANDARDS}
    statements: dict[tuple[str, str, bool], Statement] = {}
    for bot, assessment in assessments.items():
        for fault in assessment.faults:
            if fault.is_new or fault.question not in aimed_at:
                lead = "Now" if fault.is_new else "Still"
                text = f"{lead} {fault.verdict} {with_players(fault.players)}{_and_play(bot, assessments)}."
                statement = Statement(SUBJECTS[fault.question], text, tone_of(fault.verdict))
                statements.setdefault((fault.question, fault.verdict, fault.is_new), statement)
    yield from statements.values()


def _doubts(assessments: Mapping[str, Assessment]) -> Iterator[Statement]:
    """Yield the harm that the games could not rule out or, if there is none at all, say that."""
    worse = {shift.figure for assessment in assessments.values() for shift in assessment.worse}
    possible_harm: dict[str, float] = {}
    for assessment in assessments.values():
        for name, harm in assessment.possible_harm.items():
            if name not in worse:
                possible_harm[name] = max(harm, possible_harm.get(name, 0))
    has_new_fault = any(fault.is_new for assessment in assessments.values() for fault in assessment.faults)
    if possible_harm:
        yield harm_statement(possible_harm)
    elif assessments and not worse and not has_new_fault:
        yield Statement(
            "No worse", f"No figure got noticeably worse with {listed(assessments, last='or')} play."
        )


def _and_play(bot: str, assessments: Mapping[str, Assessment]) -> str:
    return f" and {bot} play" if len(assessments) > 1 else ""
