"""Writing changed rules into a game file. A rule is named by its key: ("hand",), or ("bonus", "last")."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ..errors import InputError, at
from ..files.init import goal_comment
from ..formulas.counts import parameter_value
from ..game import Game
from ..rules.declarations import Rules
from ..rules.rule_types import parse_players
from ..tiles.edges import kind_name
from .draft import Draft
from .toml_text import Key, value_at


def key_of(setting: str) -> Key:
    """Of a rule as `--set` names it."""
    name, _, entry = setting.partition(".")
    return (name, *filter(None, entry.rsplit(".", 1) if name == "goals" else [entry]))


def with_rule(draft: Draft, key: Key, value: object, players: int | None = None) -> Draft:
    """Under [rules], or in the section for that player count alone."""
    written = Rules().changed({".".join(key): value}, str(draft.path)).to_json()[key[0]]
    if key[1:] and key[0] != "goals":
        key = (key[0], next(iter(written)))  # as the reader spells it
    value = value_at({key[0]: written}, key)
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    section = ("rules",) if players is None else ("players", str(players))
    return draft.with_values({_as_written(draft, (*section, *key)): value})


def without_entry(draft: Draft, key: Key) -> Draft:
    """Without a goal, or one entry of a table such as `bonus`, at any player count."""
    sections = [("rules",), *(("players", counts) for counts in draft.content.get("players", {}))]
    keys = [_as_written(draft, (*section, *key)) for section in sections]
    _check_is_own(draft, keys)
    return _without(draft, keys)


def without_exception(draft: Draft, key: Key, players: int) -> Draft:
    """With the usual rule at that player count. Others that share a section with it keep theirs."""
    sections = {counts: parse_players(counts) for counts in draft.content.get("players", {})}
    own = {counts: _as_written(draft, ("players", counts, *key)) for counts in sections}
    own = {counts: own[counts] for counts in sorted(own, key=lambda one: len(sections[one]))}
    _check_is_own(draft, [own[counts] for counts in own if players in sections[counts]])
    settled = {players}  # by a narrower section
    for counts, place in own.items():
        if (value := value_at(draft.content, place)) is not None:
            if players in sections[counts]:
                others = {("players", str(n), *key): value for n in sections[counts] if n not in settled}
                draft = _without(draft, [place]).with_values(others)
            settled.update(sections[counts])
    return draft


def with_settings(draft: Draft, game: Game, settings: Mapping[str, object]) -> Draft:
    """With the rules and parameters among the settings of a proposal. They hold at every player count, but
    for a key such as "players.2-3.hand"."""
    for setting, value in settings.items():
        if some := re.fullmatch(r"players\.([\d,-]+)\.(.+)", setting):
            for players in parse_players(some[1]):
                draft = with_rule(draft, key_of(some[2]), value, players)
        elif setting in game.parameters:
            draft = with_parameter(draft, setting, value)
        elif setting != "size" and not setting.startswith("count."):
            key, sections = key_of(setting), draft.content.get("players", {})
            draft = _without(draft, [_as_written(draft, ("players", counts, *key)) for counts in sections])
            draft = with_rule(draft, key, value)
    return draft


def with_parameter(draft: Draft, name: str, value: object) -> Draft:
    with at(name):
        number = parameter_value(value)
    written = int(number) if number == int(number) else float(number)
    return draft.with_values({_as_written(draft, ("parameters", name)): written})


def with_look(draft: Draft, kind: str, colour: str) -> Draft:
    key = _as_written(draft, ("look", kind))
    return draft.with_values(
        {(*key, "color" if value_at(draft.content, (*key, "color")) else "colour"): colour}
    )


def with_goal_comments(draft: Draft, old: Game, new: Game) -> Draft:
    """Where `init` wrote a goal's sentence above it, that follows the goal."""
    text, now = draft.text, {goal.name: goal_comment(goal) for goal in new.rules.all_goals}
    for goal in old.rules.all_goals:
        was, becomes = (
            "".join(f"{line}\n" for line in own) for own in (goal_comment(goal), now.get(goal.name, ()))
        )
        text = text.replace(was, becomes)
    return draft if text == draft.text else replace(draft, game_file=text.encode())


def _as_written(draft: Draft, key: Key) -> Key:
    """The key as the file spells it, since a kind's letter case does not count."""
    content, found = draft.content, list[str]()
    for part in key:
        there = value_at(content, tuple(found))
        known = there if isinstance(there, Mapping) and part not in there else ()
        found.append(next((name for name in known if kind_name(name) == kind_name(part)), part))
    return tuple(found)


def _without(draft: Draft, keys: list[Key]) -> Draft:
    """A table that is left empty goes too."""
    for key in keys:
        if value_at(content := draft.content, key) is not None:
            while len(key) > 2 and len(value_at(content, key[:-1])) == 1:
                key = key[:-1]
            draft = draft.with_values({key: None})
    return draft


def _check_is_own(draft: Draft, keys: list[Key]) -> None:
    content = draft.content
    if "extends" in content and all(value_at(content, key) is None for key in keys):
        raise InputError(
            f"That comes from {content['extends']}, which {draft.path} extends, so it cannot be taken out "
            "here. Give it another value instead."
        )
