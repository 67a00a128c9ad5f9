"""What a tuning says."""

from collections.abc import Iterator

from ...analysis.figures.conditions import Condition
from ...analysis.figures.differences import HIGHER_IS_BETTER, LOWER_IS_BETTER, is_share, tolerance
from ...analysis.simulation.variations import write_settings
from ...analysis.tune.result import TunedDeck, Tuning
from ...games.errors import listed
from ..run.advice import again, levelling_step
from ..text.lines import Line, change_lines, notable, requirement_lines, seat_lines, tile_lines
from ..text.numbers import counted, figure, label_of, number
from ..text.verdicts import colour_answer, games_played, jam_answer, play_label, seat_answer, with_players

# For each verdict: its figure, its bad value, a label for that, and its sentence.
_VERDICTS = {
    "seats": ("seat_gap", "unfair", "Seats", seat_answer),
    "colours": ("colour_gap", "unfair", "Colours", colour_answer),
    "early_deadlocks": ("early_deadlock_rate", "common", "Early jams", jam_answer),
}


def tune_facts(found: Tuning) -> str:
    search = f"{counted(found.decks_tried, 'deck')} tried in {counted(found.games_played, 'game')}"
    if not found.after.results:
        return search
    confirmed = f"{games_played(found.after.results)}, {play_label(found.after.results[0].bots)}"
    return f"{search}; confirmed on fresh seeds with {confirmed}" if found.decks_tried else confirmed


def tune_lines(found: Tuning) -> Iterator[Line]:
    for deck in found.decks:
        yield from _deck_lines(found, deck)
    if not (found.met or found.partial):
        yield _advice(found)
    elif found.met and (found.edits or found.settings):
        counts = (figures.players for figures in found.after.results)
        after = found.after.model_copy(update={"seed": 1})
        words = again(after, "run", counts, "--check-bots", "greedy", trial=True)
        yield Line(
            "Next", "Read the new deck's report, and see that it holds for better players.", "plain", words
        )


def _deck_lines(found: Tuning, deck: TunedDeck) -> Iterator[Line]:
    yield _outcome(found, deck)
    yield from tile_lines(deck.edits, "Remove", "Add")
    if deck.keeps_colours and deck.edits:
        text = "The colours were kept alike. A --target on colour_gap lets them differ within that limit."
        yield Line("Alike", text)
    if deck.settings:
        yield Line("Rules", f"Play with {write_settings(deck.settings)}. The deck list cannot hold that.")
    if deck.parameters:
        yield Line("Counts", f"The deck list's counts are those of {write_settings(deck.parameters)}.")
    yield from requirement_lines(deck.after.requirements)
    if deck.differences and (deck.edits or deck.settings):
        lines = change_lines(found.before, deck.after, deck.differences, notable(deck.differences))
        yield from sorted(lines, key=lambda line: ("good", "bad", "plain").index(line.tone))
        yield from seat_lines(found.before, deck.after, deck.differences)
        yield from _cost_lines(found, deck)
    if deck.deck_file:
        yield Line("Deck list", deck.deck_file)


def _cost_lines(found: Tuning, deck: TunedDeck) -> Iterator[Line]:
    """What the changes that were shown leave unsaid. "No worse" needs games enough to rule harm out."""
    verdicts, doubts = list(_verdict_lines(found, deck)), _doubts(found, deck)
    yield from verdicts
    if doubts:
        text = f"These games cannot rule out a change for the worse in {listed(doubts)}."
        yield Line("Unsure", f"{text} A larger --budget or --games would tell.", "unsure")
    elif not (deck.worse or any(line.tone == "bad" for line in verdicts)):
        yield Line("No worse", "No figure was found to get noticeably worse.")


def _verdict_lines(found: Tuning, deck: TunedDeck) -> Iterator[Line]:
    """Each verdict that is bad for the tuned deck, and whether it was so for the designer's."""
    aimed_at = {Condition.parse(text).figure for text in found.targets}
    for question, (name, bad, label, answer) in _VERDICTS.items():
        now = [one for one in deck.after.results if getattr(one.verdicts, question) == bad]
        was = {one.players: getattr(one.verdicts, question) for one in found.before.results}
        new = [one for one in now if was.get(one.players) != bad]
        if not now:
            continue
        worst = max(new or now, key=lambda one: getattr(one, name).value)
        where = with_players(one.players for one in new or now)
        said = answer(worst)
        text = f"{'Now' if new else 'Still'} {bad} {where}. "
        text += f"With {worst.players}: " * (len(new or now) > 1) + (said.sentence if said else "")
        if new and was.get(worst.players) == "undecided":
            text += (
                f" Your deck was undecided, at {figure(name, getattr(found.before[worst.players], name))}."
            )
        if new and name not in aimed_at:
            text += f" To guard against that, add a --target on {name}."
        yield Line(label, text, "bad" if new else "plain")


def _doubts(found: Tuning, deck: TunedDeck) -> list[str]:
    """Each undecided figure whose interval allows a noticeable harm, with the most that it allows."""
    harms: dict[str, float] = {}
    for one in deck.differences:
        before = found.before[one.players].estimates()
        for name, change in one.figures.items():
            harm = change.high if name in LOWER_IS_BETTER else -change.low if name in HIGHER_IS_BETTER else 0
            if change.verdict == "undecided" and harm > tolerance(name, before[name].value):
                harms[name] = max(harm, harms.get(name, 0))
    shown = {name for _, name in deck.worse}
    return [_up_to(name, harm) for name, harm in harms.items() if name not in shown]


def _up_to(name: str, harm: float) -> str:
    size = f"{number(100 * harm, 1)} points" if is_share(name) else number(harm, 1)
    return f"{label_of(name).lower()} (up to {size})"


def _outcome(found: Tuning, deck: TunedDeck) -> Line:
    resized = deck.tiles != found.before.parsed_deck.tiles
    scaled = f" from your deck scaled to {deck.tiles:,} tiles" if resized else ""
    changes = counted(deck.swaps, "swap") + scaled
    changes += f" and {counted(len(deck.settings), 'changed rule')}" if deck.settings else ""
    if found.partial:
        if not (deck.edits or deck.settings):
            return Line("Stopped", "No better deck than yours had been found yet.", "unsure")
        return Line("Stopped", f"The best deck so far has {changes}. It is not confirmed.", "unsure")
    if deck.met and not (deck.edits or deck.settings):
        return Line("Result", "Your deck already meets every target. Nothing needs to change.", "good")
    if deck.met:
        return Line("Result", f"Every target is met with {changes}.", "good")
    nearest = f"The nearest found has {changes}."
    if not (deck.edits or deck.settings):
        nearest = "The nearest found is your own."
    return Line("Result", f"No deck was shown to meet every target. {nearest}", "bad")


def _advice(found: Tuning) -> Line:
    failed = [one.text for one in found.after.requirements if one.status == "failed"]
    if not failed:
        counts = (figures.players for figures in found.after.results)
        games = max(one.games_needed or 0 for one in found.after.requirements)
        options = ["--games", str(games), *(word for text in found.targets for word in ("--require", text))]
        after = found.after.model_copy(update={"seed": 1})
        words = again(after, "run", counts, *options, trial=True) if games else []
        return Line(
            "Next",
            "This deck is close. Play it more, or search again with a larger --budget.",
            "plain",
            words,
        )
    figures = {Condition.parse(text).figure for text in failed}
    if figures & {"seat_gap", "first_player_advantage"}:
        widest = max(found.after.results, key=lambda one: one.seat_gap.value)
        if widest.verdicts.seats == "unfair":
            step = levelling_step(found.after.model_copy(update={"seed": 1}), widest)
            return Line("Next", f"Tiles seldom mend the seats. {step.text}", "plain", step.command)
    text = "Try a larger --budget, looser targets, or fewer locks and bounds."
    if figures & {"turns", "minutes", "tiles_laid"}:
        text += " Length mostly follows the deck's size: try other sizes with --vary size=LOW..HIGH:10."
    return Line("Next", text)
