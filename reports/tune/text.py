"""This module words what `tune` finds.

A *swap* replaces one tile with another. A deck is only *screened* until the skilled bot, which stands for
good players, has played it. With `--bot` there is no skilled bot, and a *second bot*, unlike the named one,
plays only to be reported. A result is `partial` if the search was stopped.
"""

from collections.abc import Iterator

from ...analysis.figures.conditions import Condition
from ...analysis.simulation.variations import write_settings
from ...analysis.tune.result import TunedDeck, Tuning
from ...games.errors import listed
from ..text.changes import rule_statements, tile_statements
from ..text.commands import follow_up, repeated
from ..text.numbers import counted, with_players
from ..text.proposals import OUT_OF_TIME, effect_statements
from ..text.statements import Statement, Tone, requirement_statements
from ..text.verdicts import games_played, play_label


def facts(result: Tuning) -> str:
    """Return one line on what was played."""
    screened = f"{counted(result.decks_tried, 'deck')} screened in {counted(result.games_played, 'game')}"
    after = result.after
    if not after.results:
        return screened
    played = f"{games_played(after.results)}, {play_label(after.results[0].bots)}"
    if after.bot_checks:
        played += (
            f", with {listed(dict.fromkeys(figures.bot for figures in after.bot_checks))} play beside it"
        )
    return f"{screened}; then on fresh seeds {played}" if result.games_played else played


def statements(result: Tuning) -> Iterator[Statement]:
    """Yield each deck's changes and what they did, and then what to do next."""
    aims = [Condition.parse(text).figure for text in result.targets]
    for deck in result.decks:
        text, tone = _outcome(result, deck)
        yield Statement("Stopped" if result.partial else "Result", text, tone, opens=True)
        yield from _changes(deck)
        yield from requirement_statements(deck.after.requirements)
        if not deck.after.skilled_bots:  # where the skilled bot decides, the requirements speak for it
            yield from _second_bot(deck)
        if deck.is_changed:
            yield from effect_statements(result.assessments_by_bot(deck), deck.after.counts, aims)
        # At these player counts only one bot has figures.
        lacking_skill = deck.after.counts_only_screened()
        if lacking_skill and not result.partial:
            yield Statement("Screened", f"The skilled bot did not play it {with_players(lacking_skill)}.")
        if deck.deck_file:
            note = "" if deck.is_changed else " (your own deck, unchanged)"
            yield Statement("Deck list", f"{deck.deck_file}{note}")
    yield from _next_step(result)


def _changes(deck: TunedDeck) -> Iterator[Statement]:
    """Yield the tiles and rules that change."""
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


def _second_bot(deck: TunedDeck) -> Iterator[Statement]:
    """Yield how the targets stand under a second bot that has no say in whether they are met."""
    if not deck.second_bot or deck.after.awaits_skill:
        return
    bot = deck.second_bot[0].bot
    unmet = [target for target in deck.second_bot if target.status != "met"]
    if deck.lost_under_second_bot:
        yield Statement("Lost", f"A target that is met here is lost with {bot} play.", "bad")
    elif not unmet:
        yield Statement("Holds", f"Every target is met with {bot} play{' too' if deck.met else ''}.", "good")
    yield from requirement_statements(unmet, f"With {bot} play: ")


def _outcome(result: Tuning, deck: TunedDeck) -> tuple[str, Tone]:
    """Return whether the deck meets the targets, and with how many changes."""
    changes = counted(deck.swaps, "swap")
    if deck.tiles != result.before.size:
        changes += f" from your deck scaled to {deck.tiles:,} tiles"
    if deck.settings:
        changes += f" and {counted(len(deck.settings), 'changed rule')}"

    if result.partial:
        if deck.is_changed:
            return f"The best deck so far has {changes}. It is not confirmed.", "unsure"
        return "No better deck than yours had been found yet.", "unsure"
    if deck.met:
        text = (
            f"Every target is met with {changes}."
            if deck.is_changed
            else "Your deck already meets every target."
        )
        return (
            (f"{text} But that depends on who plays.", "unsure")
            if deck.lost_under_second_bot
            else (text, "good")
        )
    if deck.is_only_screened:
        return f"A deck with {changes} misses no target so far, but it was only screened.", "unsure"

    text = "No deck was shown to meet every target"
    if deck.is_nearer:
        text += f". One with {changes} comes nearer."
    elif deck.is_changed:
        text += f". The one tried has {changes}, and was not shown to come nearer than yours."
    else:
        text += ", or to come nearer than your own."
    return (f"{text} {OUT_OF_TIME}" if result.ran_out_of_time else text), "bad"


def _next_step(result: Tuning) -> Iterator[Statement]:
    """Yield what to do next, if anything."""
    # The search derived its own seeds. The suggested commands take the default one instead.
    after = result.after.model_copy(update={"seed": 1})
    if result.next_step == "suggest":
        command = follow_up(
            result.before.model_copy(update={"seed": 1}), "suggest", *repeated("--target", result.targets)
        )
        yield Statement(
            "Next", "Search rules and tiles together, for weak and skilled players.", "plain", command
        )
    elif result.next_step == "read-report":
        yield Statement("Next", "Read the new deck's report.", "plain", follow_up(after, "run", trial=True))
    elif result.next_step == "play-more":
        games = max(target.games_needed or 0 for target in after.requirements)
        command = follow_up(
            after, "run", "--games", games, *repeated("--require", result.targets), trial=True
        )
        text = "These games are too few to tell. Play the deck more, or search again with a larger --budget."
        yield Statement("Next", text, "plain", command if games else ())
