"""This module reads what `compare` is given: games, saved runs, and deck lists under the first's rules."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias

from ...games.arguments import options_in, settings_in
from ...games.errors import InputError
from ...games.files.loading import builtin_names, load_again, load_game
from ...games.game import Game
from ...games.rules.declarations import Rules
from ...games.rules.settings import dotted
from ..run.result import Result, load_result
from ..simulation.plan import GameOrName

Compared: TypeAlias = GameOrName | Result


@dataclass(frozen=True)
class Overrides:
    """These options apply to every game that is played. They are as `load_game` takes them."""

    deck: str | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    reading: Mapping[str, object] = field(default_factory=dict)

    def load(self, game: str, deck: str | None = None) -> Game:
        """Load the game of this name or path with these options, and with any other `deck` list."""
        return load_game(game, deck=deck or self.deck, settings=self.settings, reading=self.reading)


@dataclass(frozen=True)
class ComparedGame:
    """This is one of the games in a comparison."""

    label: str
    game: Game
    saved: Result | None = None  # its figures, if it has been played already
    named: bool = False  # whether `label` loads the game


def read_compared(given: Compared, first: ComparedGame | None, overrides: Overrides) -> ComparedGame:
    """Return what was `given` as a game to compare. A bare deck list takes the rules of any `first` game."""
    if isinstance(given, Game):
        return ComparedGame(" ".join(given.arguments) or given.name, given)
    if isinstance(given, Result):
        return ComparedGame(" ".join(given.arguments) or given.game, _game_of(given), given)
    name = os.fspath(given)
    if _is_saved_run(name):
        saved = load_result(name)
        return ComparedGame(name, _game_of(saved), saved)
    if not first or not os.path.isfile(name) or _has_rules(name):
        return ComparedGame(name, overrides.load(name), named=True)
    if first.named:
        return ComparedGame(name, overrides.load(first.label, name))
    game = _under_rules_of(first, name, overrides.reading)
    return ComparedGame(name, game.with_settings(overrides.settings))


def _is_saved_run(name: str) -> bool:
    is_folder = name not in builtin_names() and os.path.isfile(Path(name, "summary.json"))
    return is_folder or name.lower().endswith(".json")


def _has_rules(name: str) -> bool:
    return name in builtin_names() or name.lower().endswith(".toml")


def _game_of(saved: Result) -> Game:
    """Return the game that a saved run played, from the run alone."""
    return Game(
        name=saved.game,
        deck=saved.parsed_deck.showing(saved.images),
        rules=Rules.model_validate(saved.rules),
        rules_by_players={players: dotted(rules) for players, rules in saved.rules_by_players.items()},
        require=tuple(dict.fromkeys(requirement.text for requirement in saved.requirements)),
        title=saved.title,
        origin=saved.origin,
        bot=saved.game_bot,
        left_out=tuple(saved.left_out),
        look=saved.look,
    )


def _under_rules_of(first: ComparedGame, deck: str, reading: Mapping[str, object]) -> Game:
    """Return the first game with another deck list, which is read as its own was, with its parameters.

    Only the reading and parameters come from the game file, whose rules may have changed since a saved run.
    The first's `count.` and `size` are changes to its own deck, and do not carry over.
    """
    game = first.game
    arguments = first.saved.arguments if first.saved else game.arguments
    sources = [*arguments[:1], *map(str, game.files)]
    source = next(filter(_has_rules, reversed(sources)), deck)
    if source not in builtin_names() and not os.path.exists(source):
        raise InputError(
            f"{first.label} was played from {source}, which says how to read {deck} and is not there now. "
            f"Compare from the folder where that run was made, or name a game file whose deck is {deck}."
        )
    earlier_reading = {
        option.removeprefix("--"): value
        for option, value in options_in(arguments)
        if option not in ("--set", "--deck")
    }
    settings = settings_in(arguments)
    # The shape and the goals tell the reader which columns to look for.
    hints = {key: value for key, value in settings.items() if key.startswith(("shape", "goals."))}
    loaded = load_again(source, earlier_reading, deck, hints, reading)
    values = {**settings, **game.parameters}
    loaded = loaded.with_settings(
        {key: value for key, value in values.items() if key.lower() in loaded.parameters}
    )
    return replace(
        game, deck=loaded.deck, recipe=loaded.recipe, origin=loaded.origin, files=loaded.files, arguments=()
    )
