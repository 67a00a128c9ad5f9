"""A game as a designer describes it: a deck list, rules, and any settings that change them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .errors import InputError, Notice, UnplayableError, at, did_you_mean, quoted
from .formulas.counts import Number
from .recipe import Recipe
from .rules.declarations import Rules
from .rules.refusals import check_names, check_shape, check_south_and_north
from .rules.rule_types import parse_players, write_players
from .rules.settings import check_key, checked_rules, dotted, write_value
from .setup import Setup
from .tiles.deck import Deck
from .tiles.look import Look
from .tiles.symbols import OwnColumns


@dataclass(frozen=True)
class Game:
    """Made by `load_game`. It never changes: `with_settings` and `with_deck` give new games."""

    name: str
    deck: Deck  # with parameters, `count.` and `size` applied
    rules: Rules
    rules_by_players: Mapping[int, Mapping[str, object]] = field(default_factory=dict)  # validated changes
    require: tuple[str, ...] = ()
    title: str = ""  # for headings, where `name` is a handle such as "rivers-roads-rails"
    origin: str = ""  # where the deck comes from; shown wherever its results are
    solo: str = ""  # the game to point to when this one is asked for one player
    notices: tuple[Notice, ...] = ()  # what loading assumed, besides the deck's own notices
    files: tuple[Path, ...] = ()  # every file that it was read from
    arguments: tuple[str, ...] = ()  # GAME and the options that load it again on the command line
    recipe: Recipe | None = field(default=None, compare=False, repr=False)  # how `deck` came about
    bot: str = "random"  # who plays, unless a command names another
    left_out: tuple[str, ...] = ()  # rules of the real game that are not described
    look: Look = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Bring the rules and the deck into line: each tells how to read the other."""
        if not self.deck.rows:  # it is still being loaded
            return
        object.__setattr__(self, "rules", self.rules.for_shape(self.deck.shape))
        by_players = [self.rules_for(players) for players in self.rules_by_players]
        known = {**self.rules.parameters, **self.parameters}
        named = {
            name for rules in (self.rules, *by_players) for goal in rules.all_goals for name in goal.names
        }
        values = {"parameters": {name: value for name, value in known.items() if name in named}}
        object.__setattr__(self, "rules", self.rules.model_copy(update=values))
        read = OwnColumns()
        for rules in (self.rules, *by_players):
            check_shape(self.deck, rules)
            check_names(self.deck, rules.model_copy(update={"parameters": known}))
            read = read.joined(rules.model_copy(update=values).own_columns)
        object.__setattr__(self, "deck", self.deck.reading(read))
        goals = [goal for rules in (self.rules, *by_players) for goal in rules.scored_goals]
        check_south_and_north(self.deck, goals, read.symbols)

    def rules_for(self, players: int) -> Rules:
        return self.rules.changed(self.rules_by_players.get(players, {}), self.name)

    def setup(self, players: int) -> Setup:
        """The game at one player count, which must be within its `players` rule."""
        if players not in self.rules.players:
            wider = write_players(tuple(sorted({*self.rules.players, players})))
            mend = f"To try it all the same, add --set players={wider}."
            if players == 1 and self.solo:
                mend = f"Its solo variant is the game '{self.solo}'."
            raise InputError(
                f"{self.name} has players = {write_players(self.rules.players)}, not {players}. {mend}"
            )
        return Setup(self.name, self.deck, self.rules_for(players), players)

    def setups(self, players: object = None) -> tuple[list[Setup], list[Notice]]:
        """The game at the counts asked for, or at all that can be played, with a notice for the rest."""
        if players is not None:
            return [self.setup(count) for count in parse_players(players)], []
        setups, refusals = [], []
        for count in self.rules.players:
            try:
                setups.append(self.setup(count))
            except UnplayableError as refusal:
                refusals.append(refusal)
        if not setups:
            raise refusals[0]
        return setups, [Notice("players-skipped", f"Skipped: {refusal}") for refusal in refusals]

    def with_deck(self, deck: Deck) -> "Game":
        """The same rules with exactly this deck. No command loads the result, so it has no `arguments`."""
        recipe = self._recipe.starting_from(deck)
        arguments = self.arguments if deck == self.deck else ()
        return replace(self, deck=deck, recipe=recipe, origin=recipe.origin_of(deck), arguments=arguments)

    def with_settings(self, settings: Mapping[str, object], option: str = "--set") -> "Game":
        """The game after `--set KEY=VALUE` for each entry. A rule set so holds at every player count."""
        settings = dotted(settings)
        recipe, changes = self._recipe, {}
        for key, value in settings.items():
            if recipe.takes(key):
                with at(f"{option} {key}={write_value(value)}"):
                    recipe = recipe.changed(key, value)
            else:
                check_key(key, recipe.parameters, option)
                changes[key] = value
        self._refuse_misspelt_goals(changes, option)
        others: dict[str, Any] = {}
        if len(changes) < len(settings):
            deck = recipe.deck()
            others = {"deck": deck, "recipe": recipe, "origin": recipe.origin_of(deck)}
        game = self.with_rules(changes, option, **others) if settings else self
        added = (word for key, value in settings.items() for word in ("--set", f"{key}={write_value(value)}"))
        return replace(game, arguments=(*self.arguments, *added) if self.arguments else ())

    def with_rules(self, changes: Mapping[str, object], where: str, **others: Any) -> "Game":
        """The game with these rules at every player count, and `others` fields. `where` begins any error."""
        changes = checked_rules(changes, where)
        by_players = {
            players: kept
            for players, own in self.rules_by_players.items()
            if (kept := {key: value for key, value in own.items() if key not in changes})
        }
        rules = self.rules.changed(changes, where)
        with at(where):
            return replace(self, rules=rules, rules_by_players=by_players, **others)

    def _refuse_misspelt_goals(self, changes: Mapping[str, object], option: str) -> None:
        """One key for a goal that is nearly another's name would quietly add a goal."""
        names = [key.removeprefix("goals.").rpartition(".")[0] for key in changes if key.startswith("goals.")]
        for name in names:
            hint = did_you_mean(name, self.rules.goals, likeness=0.7)
            if hint and name not in self.rules.goals and names.count(name) == 1:
                raise InputError(
                    f"{option}: there is no goal {quoted(name)}.{hint} To add one, give its when too."
                )

    @property
    def parameters(self) -> Mapping[str, Number]:
        return self._recipe.parameters

    @property
    def _recipe(self) -> Recipe:
        return self.recipe or Recipe(self.deck, origin=self.origin, original=self.deck)
