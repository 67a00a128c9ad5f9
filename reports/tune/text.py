"""What a tuning says."""

from collections.abc import Iterator

from ...analysis.figures.conditions import overall_status
from ...analysis.simulation.variations import write_settings
from ...analysis.tune.result import TunedDeck, Tuning
from ..text.changes import assessment_statements, rule_statements, tile_statements
from ..text.commands import follow_up, repeated
from ..text.numbers import counted
from ..text.statements import Statement, Tone, requirement_statements
from ..text.verdicts import games_played, play_label


def facts(found: Tuning) -> str:
    search = f"{counted(found.decks_tried, 'deck')} tried in {counted(found.games_played, 'game')}"
    if not found.after.results:
        return search
    confirmed = f"{games_played(found.after.results)}, {play_label(found.after.results[0].bots)}"
    return f"{search}; confirmed on fresh seeds with {confirmed}" if found.games_played else confirmed


def statements(found: Tuning) -> Iterator[Statement]:
    for deck, assessment in zip(found.decks, found.assessments, strict=True):
        yield Statement("Stopped" if found.partial else "Result", *_outcome(found, deck), opens=True)
        yield from tile_statements(deck.edits, "Remove", "Add")
        if deck.keeps_colours and deck.edits:
            text = "The colours were kept alike. A --target on colour_gap lets them differ within that limit."
            yield Statement("Alike", text)
        if deck.settings:
            yield from rule_statements(deck.rule_sheet, deck.after.counts)
            yield Statement(
                "Rules", f"No deck list holds a rule, so play it with {write_settings(deck.settings)}."
            )
        if deck.parameters:
            yield Statement("Counts", f"The counts are those of {write_settings(deck.parameters)}.")
        yield from requirement_statements(deck.after.requirements)
        yield from _second_bot(deck)
        if deck.differences and deck.is_changed:
            yield from assessment_statements(assessment, deck.after.results)
        if deck.deck_file:
            yield Statement("Deck list", deck.deck_file)
    if not found.partial and (found.is_changed or not found.met or found.lost_under_second_bot):
        yield _next_step(found)


def _second_bot(deck: TunedDeck) -> Iterator[Statement]:
    if deck.second_bot:
        bot, unmet = deck.second_bot[0].bot, [one for one in deck.second_bot if one.status != "met"]
        if deck.lost_under_second_bot:
            yield Statement("Lost", f"A target that is met here is lost with {bot} play.", "bad")
        elif not unmet:
            yield Statement("Holds", f"Every target is met with {bot} play{' too' * deck.met}.", "good")
        yield from requirement_statements(unmet, f"With {bot} play: ")


def _outcome(found: Tuning, deck: TunedDeck) -> tuple[str, Tone]:
    changes = counted(deck.swaps, "swap")
    if deck.tiles != found.before.parsed_deck.tiles:
        changes += f" from your deck scaled to {deck.tiles:,} tiles"
    changes += f" and {counted(len(deck.settings), 'changed rule')}" if deck.settings else ""
    if found.partial:
        so_far = f"The best deck so far has {changes}. It is not confirmed."
        return so_far if deck.is_changed else "No better deck than yours had been found yet.", "unsure"
    if deck.met:
        already = "Your deck already meets every target."
        text = f"Every target is met with {changes}." if deck.is_changed else already
        return (
            (f"{text} But that depends on who plays.", "unsure")
            if deck.lost_under_second_bot
            else (text, "good")
        )
    nearest = f"has {changes}" if deck.is_changed else "is your own"
    return f"No deck was shown to meet every target. The nearest found {nearest}.", "bad"


def _next_step(found: Tuning) -> Statement:
    after = found.after.model_copy(update={"seed": 1})
    if found.lost_under_second_bot or overall_status(after.requirements) == "failed":
        words = follow_up(found.before, "suggest", *repeated("--target", found.targets))
        return Statement(
            "Next", "Search rules and tiles together, for weak and skilled players.", "plain", words
        )
    if found.met:
        return Statement("Next", "Read the new deck's report.", "plain", follow_up(after, "run", trial=True))
    games = max(one.games_needed or 0 for one in after.requirements)
    words = follow_up(after, "run", "--games", games, *repeated("--require", found.targets), trial=True)
    text = "These games are too few to tell. Play the deck more, or search again with a larger --budget."
    return Statement("Next", text, "plain", words if games else ())
