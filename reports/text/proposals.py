"""This module words a change that a search found: what to do, and what it did under each bot.

An *assessment* sums up one bot's games with and without the change. `changes.py` explains shifts and their
worth. The *aims* are the figures that the search's targets name.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from ...analysis.figures.catalogue import HEADLINES, STANDARDS, Question
from ...analysis.figures.differences import Assessment, Shift, like_for_like
from ...analysis.search.result import TriedChange
from ...games.errors import listed
from .changes import (
    FAULT_LEADS,
    WORTHS,
    harm_statement,
    moved_line,
    rule_statements,
    shift_move,
    shift_subject,
    tile_statements,
)
from .numbers import counted, with_players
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
        # With no tile replaced beyond the scaling, the new size says it all.
        if not change.swaps:
            yield Statement("Deck", f"Scale the deck {sizes} in proportion.", code=f"size={change.tiles}")
            return
        yield Statement("Deck", f"Take the deck {sizes}, by these changes and no others:")
    yield from tile_statements(change.edits, "Remove", "Add")


def effect_statements(
    assessments: Mapping[str, Assessment],
    counts: Sequence[int],
    aims: Sequence[str] = (),
    headlines: Sequence[str] = HEADLINES,
) -> Iterator[Statement]:
    """Yield what moved of the `headlines` and the `aims`, all that got worse, and what else is wrong.

    `assessments` are by bot, over these player `counts`. Every bot is quoted, so that none is picked for
    flattering the change.
    """
    shifts: dict[tuple[str, str], dict[str, Shift]] = {}  # by worth and figure, and then by bot
    for bot, assessment in assessments.items():
        for shift in assessment.shifts:
            if shift.worth == "worse" or shift.figure in (*headlines, *aims):
                shifts.setdefault((shift.worth, shift.figure), {}).setdefault(bot, shift)
    for worth, label in WORTHS.items():
        for (own_worth, name), by_bot in shifts.items():
            if own_worth != worth:
                continue
            # Early jams are the deadlocks before a certain number of tiles, the *line*, which a change may
            # move. `like_for_like` counts both games up to the lower line. If no change is then left, the
            # figure moved only because the line did.
            # A gain's row already names the bots whose early jams fell only with the line.
            is_only_line = not any(like_for_like(shift.change).is_noticeable for shift in by_bot.values())
            if is_only_line and ("better", name) in shifts:
                continue
            text = _shift_words(by_bot, list(assessments), counts)
            if is_only_line:
                text += " That is no clear change."
            yield Statement(label or "Also", text, tone_of(worth))
    yield from moved_line(shift.change for by_bot in shifts.values() for shift in by_bot.values())
    yield from _faults(assessments, counts, aims)
    yield from _doubts(assessments)


def _shift_words(by_bot: Mapping[str, Shift], bots: Sequence[str], counts: Sequence[int]) -> str:
    """Return how a figure moved under each bot. A gain also names any of the `bots` that showed none.

    A figure is quoted at the one of these player `counts` where it moved most.
    """
    moves: dict[str, list[str]] = {}  # by subject, since the line of early jams may differ by player count
    for bot, shift in by_bot.items():
        where = _where(shift.players[:1], counts, [bot], bots)
        moves.setdefault(shift_subject(shift), []).append(f"{shift_move(shift)}{where}")
    text = " ".join(f"{subject}: {'; '.join(own_moves)}." for subject, own_moves in moves.items())
    unmoved = [bot for bot in bots if bot not in by_bot]
    if unmoved and any(shift.worth == "better" for shift in by_bot.values()):
        text += f" No gain was shown with {listed(unmoved, last='or')} play."
    return text


def _faults(
    assessments: Mapping[str, Assessment], counts: Sequence[int], aims: Sequence[str]
) -> Iterator[Statement]:
    """Yield each new fault, and each old one on a question that no aim is about, with where it shows."""
    aimed_at = {STANDARDS[name].question for name in aims if name in STANDARDS}
    faults: dict[tuple[Question, str, bool | None], dict[str, list[int]]] = {}
    for bot, assessment in assessments.items():
        for fault in assessment.faults:
            if fault.is_new or fault.question not in aimed_at:
                faults.setdefault((fault.question, fault.verdict, fault.is_new), {})[bot] = fault.players
    for (question, verdict, is_new), by_bot in faults.items():
        players = sorted({count for own_counts in by_bot.values() for count in own_counts})
        where = _where(players, counts, list(by_bot), list(assessments))
        text = f"{FAULT_LEADS[is_new]} {verdict}{where}."
        yield Statement(SUBJECTS[question], text, tone_of(verdict))


def possible_harm(assessments: Collection[Assessment]) -> dict[str, float]:
    """Return the most that each figure may have got worse by, unless one assessment is sure that it did."""
    worse = {shift.figure for assessment in assessments for shift in assessment.worse}
    harms: dict[str, float] = {}
    for assessment in assessments:
        for name, harm in assessment.possible_harm.items():
            if name not in worse:
                harms[name] = max(harm, harms.get(name, 0))
    return harms


def _doubts(assessments: Mapping[str, Assessment]) -> Iterator[Statement]:
    """Yield the harm that the games could not rule out or, if there is none at all, say that."""
    has_cost = any(
        assessment.worse or any(fault.is_new for fault in assessment.faults)
        for assessment in assessments.values()
    )
    if harms := possible_harm(assessments.values()):
        yield harm_statement(harms)
    elif assessments and not has_cost:
        yield Statement(
            "No worse", f"No figure got noticeably worse with {listed(assessments, last='or')} play."
        )


def _where(
    players: Sequence[int], counts: Sequence[int], bots: Sequence[str], all_bots: Sequence[str]
) -> str:
    """Return the like of ' with 2 players and greedy play', without what was the same in all the games.

    `players` and `bots` are where something was seen. `counts` and `all_bots` are all that were played.
    """
    if len(all_bots) == 1:
        return f" {with_players(players)}" if len(counts) > 1 else ""
    if len(counts) == 1:
        return f" with {listed(bots)} play"
    return f" {with_players(players)} and {listed(bots, last='or')} play"
