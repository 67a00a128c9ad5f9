"""What a tuning says."""

from collections.abc import Iterator

from ..analysis.findings.tuning import TunedDeck, Tuning
from ..analysis.grid import write_settings
from .advice import again
from .lines import Line, change_lines, notable, requirement_lines, seat_lines, tile_lines
from .numbers import counted
from .verdicts import games_played, play_label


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
        words = again(found.after.model_copy(update={"seed": 1}), "run", counts, "--check-bots", "greedy")
        yield Line(
            "Next", "Read the new deck's report, and see that it holds for better players.", "plain", words
        )


def _deck_lines(found: Tuning, deck: TunedDeck) -> Iterator[Line]:
    yield _outcome(found, deck)
    yield from tile_lines(deck.edits, "Remove", "Add")
    if deck.settings:
        yield Line("Rules", f"Play with {write_settings(deck.settings)}. The deck list cannot hold that.")
    if deck.parameters:
        yield Line("Counts", f"The deck list's counts are those of {write_settings(deck.parameters)}.")
    yield from requirement_lines(deck.after.requirements)
    if deck.differences and (deck.edits or deck.settings):
        lines = change_lines(found.before, deck.after, deck.differences, notable(deck.differences))
        yield from sorted(lines, key=lambda line: ("good", "bad", "plain").index(line.tone))
        yield from seat_lines(found.before, deck.after, deck.differences)
        if not deck.worse:
            yield Line("No worse", "No figure was found to get noticeably worse.")
    if deck.deck_file:
        yield Line("Deck list", deck.deck_file)


def _outcome(found: Tuning, deck: TunedDeck) -> Line:
    resized = deck.tiles != found.before.parsed_deck.tiles
    scaled = f" from your deck scaled to {deck.tiles:,} tiles" if resized else ""
    changes = counted(deck.swaps, "swap") + scaled
    changes += f" and {counted(len(deck.settings), 'changed rule')}" if deck.settings else ""
    if found.partial:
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
        words = again(found.after.model_copy(update={"seed": 1}), "run", counts, *options) if games else []
        return Line(
            "Next",
            "This deck is close. Play it more, or search again with a larger --budget.",
            "plain",
            words,
        )
    text = "Try a larger --budget, looser targets, or fewer locks and bounds."
    if any(one.lower().startswith(("seat_gap", "first_player")) for one in failed):
        text += " Tiles seldom mend the seats: let it move a rule too, as in --vary bonus.1=0..2."
    elif any(one.lower().startswith(("turns", "minutes", "tiles_laid")) for one in failed):
        text += " Length mostly follows the deck's size: try --vary size=LOW..HIGH:10."
    return Line("Next", text)
