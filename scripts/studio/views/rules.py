"""This view shows the rules as a rule sheet's sentences, with controls in them, from their declarations.

Each rule is declared in games/rules/declarations.py. Its `says` has a sentence for each value, or one under
ANY for all values, or is a function. In a sentence, {} is the value, {s} a plural's ending and {key} the key
of an entry in a table. A refusal is the reason why the game cannot be played.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ....analysis.edits import rule_edits
from ....games.editing.rules import key_of
from ....games.editing.toml_text import TomlKey
from ....games.errors import Notice
from ....games.game import Game
from ....games.rules.declarations import RULES, Rules, choices_of, values_of
from ....games.rules.goals import CHOICES, MEASURES, SELECTORS
from ....games.rules.refusals import unmet_needs
from ....games.rules.rule import ANY
from ....games.rules.settings import write_value
from ....reports.text.changes import rule_words
from ..place import TabPlace
from .art import art_of
from .render import render

_NOT_CHOSEN = ("shape", "goals", "board")  # the deck decides the shape, and the others have their own forms
# These are the words for each value of a goal's choices. The value that a rule sheet leaves unsaid gets some.
_GOAL_WORDS = {
    key: {value: text.format("one").strip(" .") or tacit for value, text in CHOICES[key].items()}
    for key, tacit in (("when", ""), ("to", "for the player"), ("take", "Every one counts"))
}
_GOAL_WORDS["card"] = {"false": "It is in every game", "true": "It is a card, in play if turned up or dealt"}
# These are the words for each key that says what a goal is about. A goal with none is about tiles.
_SUBJECT_WORDS = {
    "": "About the tile just laid, or all of a player’s tiles",
    "of": "About the networks of",
    **{key: f"About each {words.format('').strip()}" for key, (_, words) in SELECTORS.items()},
}


class Control(NamedTuple):
    """A control is a sentence with a box in it, or else a choice of sentences."""

    key: TomlKey  # the rule's name, and then any entry's
    value: str
    before: str = ""  # the words on each side of the box
    after: str = ""
    choices: Mapping[str, str] = {}  # the sentence for each value, as that is written
    is_number: bool = False
    is_tacit: bool = False  # a rule sheet would leave it out


class RuleException(NamedTuple):
    """This is a rule that differs at some player counts."""

    key: TomlKey
    counts: list[int]
    sentence: str


def rules_view(game: Game, notices: Sequence[Notice], place: TabPlace, refusal: str) -> str:
    """Return the rules for the tab's player count, or for all, with the `notices` that are about no row.

    `refusal` is why the game cannot be played at all, if it cannot.
    """
    players = place.scope if place.scope in game.rules.players else None
    rules = game.rules_for(players) if players else game.rules
    exceptions = _exceptions(game, [players] if players else game.rules.players)
    # The rule `players` cannot differ by player count.
    names = [name for name in RULES if name != "shape" and not (players and name == "players")]
    shown = [name for name in names if rules.applies(name) or name in exceptions]
    refusals = [refusal] if refusal else list(_refusals(game, players))
    blamed = {_blamed(text, shown, rules): text for text in reversed(refusals)}  # a rule's first one stays
    return render(
        "rules.html",
        game=game,
        rules=rules,
        players=players,
        declared=RULES,
        controls={name: list(_controls(name, rules, game)) for name in shown},
        idle=[name for name in names if name not in shown],
        exceptions=exceptions,
        refusals=blamed,
        mends=dict(unmet_needs(rules)),
        notices=[notice for notice in notices if not (notice.rows or notice.word)],
        values_of=values_of,
        write_value=write_value,
        goal_words=_GOAL_WORDS,
        subject_words=_SUBJECT_WORDS,
        measures=MEASURES,
        art=art_of(game),
        shows_board=bool(rules.board) and not refusal,  # a refusal may be of a tile that it prints
    )


def _controls(name: str, rules: Rules, game: Game) -> Iterator[Control]:
    """Yield a rule's controls, whose form follows from how its declaration words its values."""
    rule = RULES[name]
    value = rules.all_values()[name]
    says = rule.says
    if name in _NOT_CHOSEN:
        return
    if callable(says) or not says:  # no sentence has a place for the value, so a box stands before them all
        label = f"{rule.about[0].upper()}{rule.about[1:]}:"
        text = write_value(int(value) if isinstance(value, float) and value.is_integer() else value)
        yield Control((name,), text, label, rules.sentences(name), is_tacit=not (value and value != "none"))
    elif isinstance(value, dict):  # a table, with a sentence for each entry
        for entry, entry_value in value.items():
            yield _boxed((name, entry), entry_value, says.get(entry, says[ANY]), entry)
    elif ANY in says:  # one sentence for any value
        control = _boxed((name,), value, says[ANY], is_tacit=not rules.sentences(name))
        # A rule that also takes a word, as set_aside takes "rest", needs a box for text.
        has_words = any(isinstance(other, str) for other in says)
        yield control._replace(is_number=control.is_number and not has_words)
    else:  # a sentence for each of a few values
        values: Sequence[object] = choices_of(name) or (False, True)
        if name == "rotations":  # only some of its values go with the deck's shape
            values = game.deck.shape.rotation_rules
        choices = {write_value(choice): says.get(choice) or rule.tacit for choice in values}
        yield Control((name,), write_value(value), choices=choices, is_tacit=not says.get(value))


def _boxed(key: TomlKey, value: object, sentence: str, entry: str = "", is_tacit: bool = False) -> Control:
    """Return a declared sentence with a box for its value. `entry` fills in the key of a rule's table."""
    plural = "" if value == 1 else "s"
    before, _, after = sentence.replace("{s}", plural).partition("{}")
    # The entry is the designer's text, so it goes in last, and none of it is taken for a placeholder.
    before, after = (words.replace("{key}", entry) for words in (before, after))
    return Control(key, write_value(value), before, after, {}, isinstance(value, int), is_tacit)


def _exceptions(game: Game, counts: Sequence[int]) -> dict[str, list[RuleException]]:
    """Return, by rule, how it differs at these player counts. Counts that differ alike are put together."""
    by_change: dict[tuple[str, str], RuleException] = {}
    for players in counts:
        if players in game.rules_by_players:
            for edit in rule_edits(game.rules, game.rules_for(players)):
                exception = RuleException(key_of(edit.rule), [], rule_words(edit))
                by_change.setdefault((edit.rule, edit.after), exception).counts.append(players)
    by_rule: dict[str, list[RuleException]] = {}
    for exception in by_change.values():
        by_rule.setdefault(exception.key[0], []).append(exception)
    return by_rule


def _refusals(game: Game, players: int | None) -> Iterator[str]:
    """Yield why player counts are skipped while others can be played: this one, or all of them."""
    for notice in game.setups()[1]:
        # Such a notice reads "Skipped: GAME cannot be played by 3 players: ...".
        if not players or f" by {players} player" in notice.text:
            yield notice.text.removeprefix("Skipped: ")


def _blamed(refusal: str, shown: Sequence[str], rules: Rules) -> str:
    """Return the shown rule beside which a refusal belongs, or "" if there is none.

    A rule whose value does not go with those of others comes first, and then the first that the text names.
    """
    # A refusal names a rule as in "hand = 4", "match.red", "Lower hand" or "Raise hand".
    named = re.findall(r"\w+(?= ?=|\.\w+\b)|(?<=Lower )\w+|(?<=Raise )\w+", refusal)
    return next((name for name in (*dict(unmet_needs(rules)), *named) if name in shown), "")
