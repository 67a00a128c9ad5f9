"""What a comparison says."""

from collections.abc import Iterator, Sequence

from ...analysis.compare.edits import RuleEdit
from ...analysis.compare.result import Comparison, Edits
from ...analysis.figures.differences import Difference
from ...games.errors import listed, quoted
from ..text.lines import HEADLINES, Line, change_lines, notable, requirement_lines, seat_lines, tile_lines
from ..text.numbers import counted, label_of
from ..text.verdicts import games_played, play_label, with_players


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
        yield from _edit_lines(found.labels[edits.run], edits, counts)
        lines = [*change_lines(first, later, own, notable(own)), *seat_lines(first, later, own)]
        rest = dict.fromkeys(name for one in own for name in one.figures if name != "minutes")
        yield from lines or change_lines(first, later, own, rest)
        yield from _unmoved(own)
        yield from requirement_lines(later.requirements)


def _edit_lines(label: str, edits: Edits, counts: Sequence[int]) -> Iterator[Line]:
    gained, lost = (sum(max(sign * edit.gain, 0) for edit in edits.tiles) for sign in (1, -1))
    swapped, net = min(gained, lost), gained - lost
    changes = [f"{counted(swapped, 'tile')} replaced"] * bool(swapped)
    changes += [f"{counted(abs(net), 'tile')} {'more' if net > 0 else 'fewer'}"] * bool(net)
    changes += [f"{counted(len(edits.rules), 'rule')} changed"] * bool(edits.rules)
    yield Line("Compared", f"{label} has {listed(changes) or 'the same tiles and rules'}.")
    yield from tile_lines(edits.tiles, "Gone", "New")
    if edits.rules:
        yield Line("Rules", f"{listed((_rule_words(edit, counts) for edit in edits.rules), most=12)}.")


def _rule_words(edit: RuleEdit, counts: Sequence[int]) -> str:
    where = f" {with_players(edit.players)}" if set(edit.players) != set(counts) else ""
    if edit.rule == "start":
        before, after = (quoted(name) if name else "a random one" for name in (edit.before, edit.after))
        return f"the opening tile from {before} to {after}{where}"
    return f"{edit.rule} from {edit.before or 'none'} to {edit.after or 'none'}{where}"


def _unmoved(found: Sequence[Difference]) -> Iterator[Line]:
    verdicts = {
        name: {one.figures[name].verdict for one in found if name in one.figures} for name in HEADLINES
    }
    same = [name for name, own in verdicts.items() if own and own <= {"same", "slight"}]
    unsure = [name for name, own in verdicts.items() if "undecided" in own and not own & {"up", "down"}]
    changes = [change for one in found for change in one.everything]
    if changes and all(change.verdict == "undecided" for change in changes):
        yield Line(
            "Unsure", "These games are too few to tell whether anything changed. Raise --games.", "unsure"
        )
        return
    is_quiet = bool(changes) and not any(change.real for change in changes)
    if is_quiet and not unsure:
        yield Line("Same", "No real change was found in any figure.", "good")
    elif same:
        yield Line("Same", f"No real change, or none that players would notice, in {_names(same)}.")
    if unsure:
        lead = "No real change was found, but these" if is_quiet else "These"
        text = f"{lead} games are too few to rule out a noticeable change in {_names(unsure)}. Raise --games."
        yield Line("Unsure", text, "unsure")


def _names(names: Sequence[str]) -> str:
    return listed(label_of(name).lower() for name in names)
