"""What a comparison says."""

from collections.abc import Iterator, Sequence

from ..analysis.differences import Difference
from ..analysis.edits import RuleEdit, TileEdit
from ..analysis.findings.comparison import Comparison
from ..games.errors import listed
from .lines import HEADLINES, Line, change_lines, requirement_lines, seat_lines
from .numbers import figure, label_of, number
from .verdicts import games_played, play_label, with_players


def compare_facts(found: Comparison) -> str:
    results = [figures for run in found.runs for figures in run.results]
    played = listed(dict.fromkeys(play_label(figures.bots) for figures in results))
    return f"{games_played(results)}, {played}, against {found.labels[0]}" if results else ""


def compare_lines(found: Comparison) -> Iterator[Line]:
    yield from requirement_lines(found.runs[0].requirements, f"{found.labels[0]}: ")
    for edits in found.edits:
        first, later = found.runs[0], found.runs[edits.run]
        own = [one for one in found.differences if one.run == edits.run]
        counts = [figures.players for figures in later.results]
        changes = [
            *(rule_edit_words(edit, counts) for edit in edits.rules),
            *map(tile_edit_words, edits.tiles),
        ]
        sizes = first.parsed_deck.tiles, later.parsed_deck.tiles
        changes[:0] = [f"{sizes[1]:,} tiles for {sizes[0]:,}"] * (sizes[0] != sizes[1])
        what = f"differs in this: {listed(changes, most=9)}" if changes else "has the same tiles and rules"
        yield Line("Compared", f"{found.labels[edits.run]} {what}.")
        lines = [*change_lines(first, later, own, HEADLINES), *seat_lines(first, later, own)]
        rest = dict.fromkeys(
            name for one in own for name in one.figures if name not in (*HEADLINES, "minutes")
        )
        yield from lines or change_lines(first, later, own, rest)
        yield from _score_lines(own)
        yield from _unmoved(own)
        yield from requirement_lines(later.requirements)


def tile_edit_words(edit: TileEdit) -> str:
    return f"{edit.name} {number(edit.gain, signed=True)}"


def rule_edit_words(edit: RuleEdit, counts: Sequence[int]) -> str:
    where = f" {with_players(edit.players)}" if set(edit.players) != set(counts) else ""
    return f"{edit.rule} from {edit.before or 'none'} to {edit.after or 'none'}{where}"


def _score_lines(found: Sequence[Difference]) -> Iterator[Line]:
    for one in found:
        if one.players == 1 and one.score[0].verdict in ("up", "down"):
            yield Line("Score", f"The solo score changes by {figure('score', one.score[0], change=True)}.")


def _unmoved(found: Sequence[Difference]) -> Iterator[Line]:
    verdicts = {
        name: {one.figures[name].verdict for one in found if name in one.figures} for name in HEADLINES
    }
    same = [name for name, own in verdicts.items() if own and own <= {"same", "slight"}]
    unsure = [name for name, own in verdicts.items() if "undecided" in own and not own & {"up", "down"}]
    if found and not any(change.real for one in found for change in one.everything):
        yield Line("Same", "No real change was found in any figure.", "good")
    elif same:
        yield Line("Same", f"No real change, or none that players would notice, in {_names(same)}.")
    if unsure:
        text = f"These games are too few to rule out a noticeable change in {_names(unsure)}. Raise --games."
        yield Line("Unsure", text, "unsure")


def _names(names: Sequence[str]) -> str:
    return listed(label_of(name).lower() for name in names)
