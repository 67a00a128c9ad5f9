"""Writing changed rules into a game file. A rule is named by its key: ("hand",), or ("bonus", "last").

A `Draft` holds the bytes of a game's files. A rule stands under [rules], and an *exception* to it in a
section such as [players."4-5"], where a section for fewer player counts overrides a wider one.
"""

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
from .toml_text import TomlKey, value_at


def key_of(setting: str) -> TomlKey:
    """Return the key of a rule as `--set` names it. The name of a goal or a kind may have dots in it."""
    name, _, entry = setting.partition(".")
    parts = entry.rsplit(".", 1) if name == "goals" else [entry]
    return (name, *filter(None, parts))


def with_rule(draft: Draft, key: TomlKey, value: object, players: int | None = None) -> Draft:
    """Return the draft with this value under [rules] or, given `players`, in the section for that count."""
    # Passing the value through the rules checks it, and gives the form in which a file holds it.
    written = Rules().changed({".".join(key): value}, str(draft.path)).all_values()[key[0]]
    if key[1:] and key[0] != "goals":
        key = (key[0], next(iter(written)))  # The entry is now spelt as the reader spells it.
    value = value_at({key[0]: written}, key)
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    if key == ("board",) and value:
        value = f"{value}\n"  # The closing quotes get a line of their own.
    section = ("rules",) if players is None else ("players", str(players))
    return draft.with_values({_as_written(draft, (*section, *key)): value})


def without_entry(draft: Draft, key: TomlKey) -> Draft:
    """Return the draft without a goal, or one entry of a table such as `bonus`, at any player count."""
    sections = [("rules",), *(("players", counts) for counts in draft.content.get("players", {}))]
    keys = [_as_written(draft, (*section, *key)) for section in sections]
    _check_is_own(draft, keys)
    return _without(draft, keys)


def without_exception(draft: Draft, key: TomlKey, players: int) -> Draft:
    """Return the draft without any exception to this rule for `players`.

    The rule is taken out of each section that covers that count. The section's other counts keep its value in
    sections of their own, unless a narrower section already overrides it for them.
    """
    counts_in = {section: parse_players(section) for section in draft.content.get("players", {})}
    narrowest_first = sorted(counts_in, key=lambda section: len(counts_in[section]))
    key_in = {section: _as_written(draft, ("players", section, *key)) for section in narrowest_first}
    _check_is_own(draft, [key_in[section] for section in key_in if players in counts_in[section]])
    settled = {players}  # The counts for which a narrower section has the rule are added to this.
    for section in narrowest_first:
        value = value_at(draft.content, key_in[section])
        if value is None:
            continue
        if players in counts_in[section]:
            others = [count for count in counts_in[section] if count not in settled]
            draft = _without(draft, [key_in[section]])
            draft = draft.with_values({("players", str(count), *key): value for count in others})
        settled.update(counts_in[section])
    return draft


def with_settings(draft: Draft, game: Game, settings: Mapping[str, object]) -> Draft:
    """Return the draft of `game` with the rules and parameters among these settings.

    They hold at every player count, unless a key is like "players.2-3.hand".
    """
    for setting, value in settings.items():
        if for_some_counts := re.fullmatch(r"players\.([\d,-]+)\.(.+)", setting):
            for players in parse_players(for_some_counts[1]):
                draft = with_rule(draft, key_of(for_some_counts[2]), value, players)
        elif setting in game.parameters:
            draft = with_parameter(draft, setting, value)
        elif setting != "size" and not setting.startswith("count."):
            key = key_of(setting)
            sections = draft.content.get("players", {})
            draft = _without(draft, [_as_written(draft, ("players", counts, *key)) for counts in sections])
            draft = with_rule(draft, key, value)
    return draft


def with_parameter(draft: Draft, name: str, value: object) -> Draft:
    """Return the draft with this value for the parameter `name`."""
    with at(name):
        number = parameter_value(value)
    written = int(number) if number == int(number) else float(number)
    return draft.with_values({_as_written(draft, ("parameters", name)): written})


def with_look(draft: Draft, kind: str, colour: str) -> Draft:
    """Return the draft in which this kind is drawn in this colour."""
    key = _as_written(draft, ("look", kind))
    spelling = "color" if value_at(draft.content, (*key, "color")) else "colour"
    return draft.with_values({(*key, spelling): colour})


def with_goal_comments(draft: Draft, old: Game, new: Game) -> Draft:
    """Return the draft with any sentence that `init` wrote above a goal of `old` made true of `new`."""

    def comments(game: Game) -> dict[str, str]:
        return {goal.name: "\n".join(goal_comment(goal)) + "\n" for goal in game.rules.all_goals}

    text = draft.text
    new_comments = comments(new)
    for name, old_comment in comments(old).items():
        text = text.replace(old_comment, new_comments.get(name, ""))
    return draft if text == draft.text else replace(draft, game_file=text.encode())


def _as_written(draft: Draft, key: TomlKey) -> TomlKey:
    """Return the key as the file spells it, since a kind's letter case does not count."""
    written: TomlKey = ()
    for part in key:
        table = value_at(draft.content, written)
        if isinstance(table, Mapping) and part not in table:
            part = next((name for name in table if kind_name(name) == kind_name(part)), part)
        written = (*written, part)
    return written


def _without(draft: Draft, keys: list[TomlKey]) -> Draft:
    """Return the draft without these keys, and without any table in a section that this leaves empty."""
    for key in keys:
        content = draft.content
        if value_at(content, key) is not None:
            # Climb to the outermost table that holds nothing else, short of a top one such as [rules].
            while len(key) > 2 and len(value_at(content, key[:-1])) == 1:
                key = key[:-1]
            draft = draft.with_values({key: None})
    return draft


def _check_is_own(draft: Draft, keys: list[TomlKey]) -> None:
    """Raise InputError if the file has none of these keys, and so has the rule from one that it extends."""
    content = draft.content
    if "extends" in content and all(value_at(content, key) is None for key in keys):
        raise InputError(
            f"That comes from {content['extends']}, which {draft.path} extends, so it cannot be taken out "
            "here. Give it another value instead."
        )
