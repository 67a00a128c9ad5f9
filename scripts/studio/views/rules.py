"""The rules as the sentences of a rule sheet, with controls in them. All comes from their declarations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ....analysis.edits import RuleEdit, rule_edits
from ....games.editing.rules import key_of
from ....games.editing.toml_text import Key
from ....games.errors import Notice
from ....games.game import Game
from ....games.rules.declarations import RULES, Rules, choices_of, values_of
from ....games.rules.goals import CHOICES, MEASURES
from ....games.rules.refusals import unmet_needs
from ....games.rules.rule import ANY
from ....games.rules.settings import write_value
from ....reports.text.changes import rule_words
from ..place import Place
from .render import render

_NOT_CHOSEN = ("shape", "goals")  # the deck decides the one, and the other has forms of its own
_GOAL_WORDS = {
    key: {value: text.format("one").strip(" .") or tacit for value, text in CHOICES[key].items()}
    for key, tacit in (("when", ""), ("to", "for the player"), ("take", "Every one counts"))
}


class Control(NamedTuple):
    """A sentence with a box in it, or else a choice of sentences."""

    key: Key
    value: str
    before: str = ""
    after: str = ""
    choices: Mapping[str, str] = {}
    is_number: bool = False
    is_tacit: bool = False  # a rule sheet would leave it out


class Variant(NamedTuple):
    """A rule that differs at some player counts."""

    key: Key
    counts: list[int]
    sentence: str


def rules_view(game: Game, notices: Sequence[Notice], place: Place, refusal: str) -> str:
    players = place.scope if place.scope in game.rules.players else None
    rules = game.rules_for(players) if players else game.rules
    exceptions = _exceptions(game, [players] if players else game.rules.players)
    names = [name for name in RULES if name != "shape" and not (players and name == "players")]
    shown = [name for name in names if rules.applies(name) or name in exceptions]
    refusals = [refusal] if refusal else list(_refusals(game, players))
    return render(
        "rules.html",
        game=game,
        rules=rules,
        players=players,
        declared=RULES,
        controls={name: list(_controls(name, rules, game)) for name in shown},
        idle=[name for name in names if name not in shown],
        exceptions=exceptions,
        refusals={_blamed(text, shown, rules): text for text in reversed(refusals)},
        mends=dict(unmet_needs(rules)),
        notices=[notice for notice in notices if not (notice.rows or notice.word)],
        values_of=values_of,
        write_value=write_value,
        goal_words=_GOAL_WORDS,
        measures=MEASURES,
    )


def _controls(name: str, rules: Rules, game: Game) -> Iterator[Control]:
    rule, value = RULES[name], rules.to_json()[name]
    says = rule.says
    if name in _NOT_CHOSEN:
        return
    if callable(says) or not says:
        label = f"{rule.about[0].upper()}{rule.about[1:]}:"
        text = write_value(int(value) if isinstance(value, float) and value.is_integer() else value)
        yield Control((name,), text, label, rules.sentences(name), is_tacit=not (value and value != "none"))
    elif isinstance(value, dict):
        for entry, own in value.items():
            yield _boxed((name, entry), own, says.get(entry, says[ANY]).replace("{key}", "\0"), entry)
    elif ANY in says:
        control = _boxed((name,), value, says[ANY], is_tacit=not rules.sentences(name))
        has_words = any(isinstance(other, str) for other in says)
        yield control._replace(is_number=control.is_number and not has_words)
    else:
        values: Sequence[Any] = choices_of(name) or (False, True)
        values = game.deck.shape.rotation_rules if name == "rotations" else values
        choices = {write_value(one): says.get(one) or rule.tacit for one in values}
        yield Control((name,), write_value(value), choices=choices, is_tacit=not says.get(value))


def _boxed(key: Key, value: object, sentence: str, entry: str = "", is_tacit: bool = False) -> Control:
    before, _, after = sentence.replace("{s}", "s" * (value != 1)).partition("{}")
    before, after = (words.replace("\0", entry) for words in (before, after))
    return Control(key, write_value(value), before, after, {}, isinstance(value, int), is_tacit)


def _exceptions(game: Game, counts: Sequence[int]) -> dict[str, list[Variant]]:
    """By rule."""
    found: dict[tuple[str, str], tuple[RuleEdit, list[int]]] = {}
    for players in (players for players in counts if players in game.rules_by_players):
        for edit in rule_edits(game.rules, game.rules_for(players)):
            found.setdefault((edit.rule, edit.after), (edit, []))[1].append(players)
    by_rule: dict[str, list[Variant]] = {}
    for edit, own in found.values():
        key = key_of(edit.rule)
        by_rule.setdefault(key[0], []).append(Variant(key, own, rule_words(edit)))
    return by_rule


def _refusals(game: Game, players: int | None) -> Iterator[str]:
    """Of the player counts that are skipped while others can be played."""
    for notice in game.setups()[1]:
        if not players or f" by {players} player" in notice.text:
            yield notice.text.removeprefix("Skipped: ")


def _blamed(refusal: str, shown: Sequence[str], rules: Rules) -> str:
    """The rule to show it beside: the first that it names, or none."""
    named = re.findall(r"\w+(?= ?=|\.\w+\b)|(?<=Lower )\w+|(?<=Raise )\w+", refusal)
    return next((name for name in (*dict(unmet_needs(rules)), *named) if name in shown), "")
