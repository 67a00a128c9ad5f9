"""What a change of tiles or rules is, and what it did, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...analysis.edits import RuleEdit, TileEdit
from ...analysis.figures.catalogue import CATALOGUE, HEADLINES
from ...analysis.figures.differences import Assessment, Fault, Shift
from ...analysis.figures.model import Figures
from ...games.errors import listed
from .numbers import figure, size_of, with_players
from .statements import Statement, tone_of
from .verdicts import SUBJECTS, answer

VERDICT_WORDS = {
    "up": "Higher",
    "down": "Lower",
    "slight": "Too small to notice",
    "same": "No real change",
    "undecided": "Cannot tell",
}
WORTHS = {"better": "Better", "by-ties": "By ties", "worse": "Worse", "neutral": ""}  # in the order shown


def labels_of(names: Iterable[str]) -> str:
    return listed(CATALOGUE[name].label.lower() for name in names)


def tile_statements(edits: Sequence[TileEdit], lost: str, gained: str) -> Iterator[Statement]:
    """The tiles that go and those that come, under these labels."""
    for label, sign in ((lost, -1), (gained, 1)):
        own = sorted((edit for edit in edits if sign * edit.gain > 0), key=lambda edit: -abs(edit.gain))
        if own:
            yield Statement(label, f"{listed((f'{abs(edit.gain)} × {edit.name}' for edit in own), most=14)}.")


def rule_statements(edits: Sequence[RuleEdit], counts: Sequence[int]) -> Iterator[Statement]:
    """Each rule that differs, as its new sentence for the rule sheet. `counts` are all that were played."""
    alike: dict[tuple[str | int, ...], list[RuleEdit]] = {}
    for edit in edits:
        alike.setdefault((rule_words(edit), *edit.players), []).append(edit)
    for *others, edit in alike.values():
        where = f"Only {with_players(edit.players)}: " * (set(edit.players) != set(counts))
        old = f" In place of: “{edit.old_sentence}”" * bool(edit.old_sentence and edit.sentence)
        is_one_setting = edit.after and edit.sentence and edit.rule != "start" and not others
        setting = f"{edit.key}={edit.after}" * bool(is_one_setting)
        yield Statement("New rule", where + rule_words(edit) + old, code=setting)


def rule_words(edit: RuleEdit) -> str:
    """Some values go without saying, and some rules have no sentence."""
    struck = f"Strike out “{edit.old_sentence}”" * bool(edit.old_sentence)
    return edit.sentence or struck or f"{edit.rule} from {edit.before or 'none'} to {edit.after or 'none'}."


def harm_statement(most: Mapping[str, float]) -> Statement:
    harms = listed(f"{labels_of([name])} (up to {size_of(name, most[name])})" for name in most)
    return Statement("Unsure", f"It takes more games to rule out harm to {harms}.", "unsure")


def assessment_statements(found: Assessment, later: Sequence[Figures]) -> Iterator[Statement]:
    """The headline figures that moved, any other that got worse, what is wrong, and what is in doubt."""
    shifts = [one for one in found.shifts if one.figure in HEADLINES or one.worth == "worse"]
    yield from map(_shift, sorted(shifts or found.shifts, key=lambda one: list(WORTHS).index(one.worth)))
    for players, (old, new) in found.new_favourite.items():
        text = f"The advantage moves from seat {old} to seat {new} {with_players([players])}."
        yield Statement("Seats", text)
    for fault in found.faults:
        yield fault_statement(fault, later, "Now" if fault.is_new else "Still")
    yield from _doubts(found)


def _shift(shift: Shift) -> Statement:
    name, way = shift.figure, VERDICT_WORDS[shift.change.verdict]
    old, new = figure(name, shift.before).number, figure(name, shift.after).value
    text = f"{CATALOGUE[name].label}: from {old} to {new}"
    text += f" {with_players(shift.players[:1])}, a change of {figure(name, shift.change, change=True)}."
    text += f" Also {way.lower()} {with_players(shift.players[1:])}." * (len(shift.players) > 1)
    text += " That is no gain, since most games are tied." * (shift.worth == "by-ties")
    return Statement(WORTHS[shift.worth] or way, text, tone_of(shift.worth))


def fault_statement(fault: Fault, results: Sequence[Figures], lead: str) -> Statement:
    """`lead` is a word such as "Still"."""
    worst = next(figures for figures in results if figures.players == fault.players[0])
    said = answer(fault.question, worst)
    text = f"{lead} {fault.verdict} {with_players(fault.players)}. "
    text += f"With {worst.players}: " * (len(fault.players) > 1) + (said.sentence if said else "")
    return Statement(SUBJECTS[fault.question], text, tone_of(fault.verdict))


def _doubts(found: Assessment) -> Iterator[Statement]:
    """To say that nothing changed, or nothing got worse, takes games enough to rule it out."""
    if not (found.same or found.shifts):
        yield Statement("Unsure", "These games are too few to tell whether anything changed.", "unsure")
        return
    if not found.shifts:
        yield Statement("Same", "No real change was found, or none that players would notice.")
    elif same := labels_of(name for name in found.same if name in HEADLINES):
        yield Statement("Same", f"No real change, or none that players would notice, in {same}.")
    if found.possible_harm:
        yield harm_statement(found.possible_harm)
    elif found.shifts and not found.worse and not any(fault.is_new for fault in found.faults):
        yield Statement("No worse", "No figure was found to get noticeably worse.")
