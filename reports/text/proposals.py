"""A change that a search found and fresh games tried: what to do, and what it did under each bot."""

from collections.abc import Iterator, Sequence

from ...analysis.figures.catalogue import HEADLINES, STANDARDS
from ...analysis.figures.differences import Shift
from ...analysis.search.result import TriedChange
from ...games.errors import listed
from .changes import WORTHS, harm_statement, labels_of, rule_statements, tile_statements
from .numbers import counted, figure, with_players
from .statements import Statement, tone_of
from .verdicts import SUBJECTS


def change_statements(change: TriedChange, counts: Sequence[int]) -> Iterator[Statement]:
    yield from rule_statements(change.rule_sheet, counts)
    for name, value in change.parameters.items():
        if all(edit.key != name for edit in change.rule_sheet):
            yield Statement("Parameter", f"Set {name} to {value}.")
    if "size" in change.settings:
        tiles = change.tiles - sum(edit.gain for edit in change.edits)
        swaps = f", and then swap {counted(change.swaps, 'tile')}" * bool(change.swaps)
        text = f"Scale the deck from {tiles:,} to {counted(change.tiles, 'tile')} in proportion{swaps}."
        yield Statement("Deck", text, code=f"size={change.tiles}")
    if change.swaps or "size" not in change.settings:
        yield from tile_statements(change.edits, "Remove", "Add")


def effect_statements(change: TriedChange, aims: Sequence[str] = ()) -> Iterator[Statement]:
    """What moved of the headline figures and the `aims`, all that got worse, and what else is wrong."""
    bots, said = list(change.assessments), dict[tuple[str, str], str]()
    for bot, found in change.assessments.items():
        for shift in found.shifts:
            if shift.worth == "worse" or shift.figure in (*HEADLINES, *aims):
                said.setdefault((shift.worth, shift.figure), _shift(shift) + _under(bot, bots))
    for worth, label in WORTHS.items():
        if text := "; ".join(words for (own, _), words in said.items() if own == worth):
            yield Statement(label or "Also", f"{text[0].upper()}{text[1:]}.", tone_of(worth))
    faults: dict[tuple[str, str], Statement] = {}
    for bot, fault in ((bot, fault) for bot, found in change.assessments.items() for fault in found.faults):
        text = f"{'Now' if fault.is_new else 'Still'} {fault.verdict} {with_players(fault.players)}"
        told = Statement(SUBJECTS[fault.question], f"{text}{_under(bot, bots)}.", tone_of(fault.verdict))
        if fault.is_new or fault.question not in (
            STANDARDS[name].question for name in aims if name in STANDARDS
        ):
            faults.setdefault((fault.question, fault.verdict), told)
    yield from faults.values()
    harms = sorted(
        (harm for found in change.assessments.values() for harm in found.possible_harm.items()),
        key=lambda harm: harm[1],
    )
    if doubts := {name: most for name, most in harms if ("worse", name) not in said}:
        yield harm_statement(doubts)
    elif bots and not any(worth == "worse" for worth, _ in said):
        yield Statement("No worse", f"No figure got noticeably worse with {listed(bots, last='or')} play.")


def _shift(shift: Shift) -> str:
    old, new = figure(shift.figure, shift.before).number, figure(shift.figure, shift.after).value
    return f"{labels_of([shift.figure])} from {old} to {new} {with_players(shift.players[:1])}"


def _under(bot: str, bots: Sequence[str]) -> str:
    return f" and {bot} play" * (len(bots) > 1)
