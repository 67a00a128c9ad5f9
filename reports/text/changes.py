"""What a change of tiles or rules is, and what it did, in words.

`analysis/figures/differences.py` judges a change. A *shift* is a figure that moved by enough to notice, and
its *worth* says whether that is better or worse. The *line* of early jams is the number of tiles laid below
which a deadlock is early.

An *assessment* sums up one bot's games with and without a change. A *fault* is a bad verdict, such as unfair
seats. The worth "by-ties" is that of a gap which narrowed where most games are tied, and so is no gain.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...analysis.edits import RuleEdit, TileEdit
from ...analysis.figures.catalogue import CATALOGUE, HEADLINES
from ...analysis.figures.differences import Assessment, Fault, MovedLineChange, Shift, like_for_like
from ...analysis.figures.model import Figures
from ...analysis.stats.changes import Change
from ...analysis.stats.estimates import Estimate
from ...games.errors import listed
from .numbers import counted, figure, size_of, with_players
from .statements import Statement, tone_of
from .verdicts import SUBJECTS, answer

VERDICT_WORDS = {
    "up": "Higher",
    "down": "Lower",
    "slight": "Too small to notice",
    "same": "No real change",
    "undecided": "Cannot tell",
}
FAULT_LEADS = {True: "Now", False: "Still", None: "It is"}  # by whether the fault is new
WORTHS = {"better": "Better", "by-ties": "By ties", "worse": "Worse", "neutral": ""}  # in the order shown

_MOST_TILES_NAMED = 14  # about three lines' worth


def labels_of(names: Iterable[str]) -> str:
    """Return these figures' labels as a list for a sentence."""
    return listed(CATALOGUE[name].label.lower() for name in names)


def tile_statements(edits: Sequence[TileEdit], lost: str, gained: str) -> Iterator[Statement]:
    """Yield the tiles that go and those that come, under the labels `lost` and `gained`."""
    for label, sign in ((lost, -1), (gained, 1)):
        moved = sorted((edit for edit in edits if sign * edit.gain > 0), key=lambda edit: -abs(edit.gain))
        if moved:
            copies = (f"{abs(edit.gain)} × {edit.name}" for edit in moved)
            yield Statement(label, f"{listed(copies, most=_MOST_TILES_NAMED)}.")


def rule_statements(edits: Sequence[RuleEdit], counts: Sequence[int]) -> Iterator[Statement]:
    """Yield each rule that differs, as its new sentence for a rule sheet.

    `counts` are all the player counts that were played. A rule that differs at only some of them says so.
    """
    # Several settings may make up one sentence, which is then said once.
    alike: dict[tuple[str | int, ...], list[RuleEdit]] = {}
    for edit in edits:
        alike.setdefault((rule_words(edit), *edit.players), []).append(edit)
    for *others, edit in alike.values():
        text = rule_words(edit)
        if set(edit.players) != set(counts):
            text = f"Only {with_players(edit.players)}: {text}"
        if edit.old_sentence and edit.sentence:
            text += f" In place of: “{edit.old_sentence}”"
        # A `--set` code is shown only where one setting with a value gives the whole sentence.
        # The opening tile is set in the deck list, not by a rule.
        is_one_setting = edit.after and edit.sentence and edit.rule != "start" and not others
        yield Statement("New rule", text, code=f"{edit.key}={edit.after}" if is_one_setting else "")


def rule_words(edit: RuleEdit) -> str:
    """Return what to write on the rule sheet.

    Some values go without saying, and some rules have no sentence.
    """
    if edit.sentence:
        return edit.sentence
    if edit.old_sentence:
        return f"Strike out “{edit.old_sentence}”"
    return f"{edit.rule} from {edit.before or 'none'} to {edit.after or 'none'}."


def harm_statement(most: Mapping[str, float]) -> Statement:
    """Say which figures may have got worse. `most` has the largest possible harm, by figure's name."""
    harms = listed(f"{labels_of([name])} (up to {size_of(name, most[name])})" for name in most)
    return Statement("Unsure", f"It takes more games to rule out harm to {harms}.", "unsure")


def assessment_statements(assessment: Assessment, later: Sequence[Figures]) -> Iterator[Statement]:
    """Yield the headline figures that moved, any other that got worse, what is wrong, and what is in doubt.

    `later` are the figures with the change. The caller adds `moved_line`, once for all its bots.
    """
    # If none of these moved, the lesser figures that did are told instead.
    weighty = [shift for shift in assessment.shifts if shift.figure in HEADLINES or shift.worth == "worse"]
    for shift in sorted(weighty or assessment.shifts, key=lambda shift: list(WORTHS).index(shift.worth)):
        yield _shift(shift)
    for players, (old, new) in assessment.new_favourite.items():
        text = f"The advantage moves from seat {old} to seat {new} {with_players([players])}."
        yield Statement("Seats", text)
    for fault in assessment.faults:
        yield fault_statement(fault, later, FAULT_LEADS[fault.is_new])
    yield from _doubts(assessment, later)


def _shift(shift: Shift) -> Statement:
    """Say how far a figure moved where it moved most, and where else it moved the same way."""
    name = shift.figure
    change = like_for_like(shift.change)
    # A figure that moved only with the line of early jams is neither higher nor lower.
    way = VERDICT_WORDS[change.verdict] if change.is_noticeable else "Unclear"
    most_moved, *others = shift.players
    sentences = [
        f"{shift_subject(shift)}: {shift_move(shift)} {with_players([most_moved])}, "
        f"a change of {figure(name, change, change=True)}."
    ]
    if others:
        sentences.append(f"Likewise {with_players(others)}.")
    if shift.worth == "by-ties":
        sentences.append("That is no gain, since most games are tied.")
    return Statement(WORTHS[shift.worth] or way, " ".join(sentences), tone_of(shift.worth))


def from_to(name: str, before: Estimate, after: Estimate) -> str:
    """Return such as 'from 7.4 to 3.1 percentage points' for two estimates of this figure."""
    return f"from {figure(name, before).number} to {figure(name, after).value}"


def stalls_subject(change: MovedLineChange) -> str:
    """Return the name of early jams as both games are counted: up to the lower of their lines."""
    return f"Stalls before {counted(min(change.lines), 'tile')}"


def shift_subject(shift: Shift) -> str:
    """Return the name of what moved. Where the line of early jams moved, it names the line to go by."""
    if isinstance(shift.change, MovedLineChange):
        return stalls_subject(shift.change)
    return CATALOGUE[shift.figure].label


def shift_move(shift: Shift) -> str:
    """Return from what to what a figure moved. Early jams are counted on one line in both games."""
    change = shift.change
    if isinstance(change, MovedLineChange):
        return from_to(shift.figure, change.before_on_one_line, change.after_on_one_line)
    return from_to(shift.figure, shift.before, shift.after)


def moved_line(changes: Iterable[Change]) -> Iterator[Statement]:
    """Yield one statement that the line for early jams moved, if it did in any of these changes."""
    lines = dict.fromkeys(change.lines for change in changes if isinstance(change, MovedLineChange))
    if lines:
        # The line may differ by player count.
        moves = listed((f"from {old:,} to {counted(new, 'tile')}" for old, new in lines), last="or")
        text = f"The line for “early” moves {moves}, so both games are counted up to the lower one."
        yield Statement("Early jams", text)


def fault_statement(fault: Fault, results: Sequence[Figures], lead: str) -> Statement:
    """Say where a fault is, with the figures of these `results` where it is worst.

    `lead` opens the sentence, as "Still" does. A fault's player counts come with the worst first.
    """
    worst = next(figures for figures in results if figures.players == fault.players[0])
    sentences = [f"{lead} {fault.verdict} {with_players(fault.players)}."]
    if len(fault.players) > 1:
        sentences.append(f"With {worst.players}:")
    if at_worst := answer(fault.question, worst):
        sentences.append(at_worst.sentence)
    return Statement(SUBJECTS[fault.question], " ".join(sentences), tone_of(fault.verdict))


def _doubts(assessment: Assessment, later: Sequence[Figures]) -> Iterator[Statement]:
    """Yield what did not change, and what harm the games could not rule out.

    "No worse" is said only if no harm is left in doubt. A figure that is 0 in all the `later` games, as jams
    are where none can happen, goes without saying.
    """
    occurring = {
        name for figures in later for name, estimate in figures.estimates().items() if estimate.value
    }
    if not (assessment.same or assessment.shifts):
        yield Statement("Unsure", "These games are too few to tell whether anything changed.", "unsure")
        return
    if not assessment.shifts:
        yield Statement("Same", "No real change was found, or none that players would notice.")
    elif same := labels_of(name for name in assessment.same if name in HEADLINES and name in occurring):
        yield Statement("Same", f"No real change, or none that players would notice, in {same}.")
    if assessment.possible_harm:
        yield harm_statement(assessment.possible_harm)
    elif assessment.shifts and not assessment.worse and not any(fault.is_new for fault in assessment.faults):
        yield Statement("No worse", "No figure was found to get noticeably worse.")
