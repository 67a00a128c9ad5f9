"""A game as a designer describes it: a deck list, rules, and any settings that change them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .arguments import set_options
from .errors import InputError, Notice, UnplayableError, at, did_you_mean, quoted
from .formulas.counts import Number
from .recipe import Recipe
from .rules.board import printed_name
from .rules.declarations import Rules
from .rules.refusals import check_names, check_shape, check_south_and_north
from .rules.rule_types import parse_players, write_players
from .rules.settings import check_key, checked_rules, dotted, write_value
from .setup import Setup
from .tiles.deck import Deck
from .tiles.look import Look
from .tiles.symbols import OwnColumns

_LIKENESS_OF_A_SLIP = 0.7  # A new goal whose name is this near to another's is taken to be misspelt.


@dataclass(frozen=True)
class Game:
    """A game, as `load_game` makes it. It never changes: `with_settings` and `with_deck` give new games.

    Attributes:
        name: A handle, such as "rivers-roads-rails".
        deck: The deck, with parameters, `count.` and `size` applied.
        rules: The rules that hold unless `rules_by_players` changes them.
        rules_by_players: The valid changes to the rules at each player count that has any.
        require: The conditions that a run must meet.
        title: The name for headings.
        origin: Where the deck comes from, which is shown wherever its results are.
        solo: The game to point to when this one is asked for one player.
        notices: What loading assumed, besides the deck's own notices.
        files: Every file that it was read from.
        arguments: GAME and the options that load it again on the command line.
        recipe: How `deck` came about.
        bot: Who plays, unless a command names another.
        left_out: The rules of the real game that are not described.
        look: How its kinds are drawn.
    """

    name: str
    deck: Deck
    rules: Rules
    rules_by_players: Mapping[int, Mapping[str, object]] = field(default_factory=dict)
    require: tuple[str, ...] = ()
    title: str = ""
    origin: str = ""
    solo: str = ""
    notices: tuple[Notice, ...] = ()
    files: tuple[Path, ...] = ()
    arguments: tuple[str, ...] = ()
    recipe: Recipe | None = field(default=None, compare=False, repr=False)
    bot: str = "random"
    left_out: tuple[str, ...] = ()
    look: Look = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Bring the rules and the deck into line, and raise InputError if they do not go together.

        The deck gives the rules their default `shape` and `rotations`. The rules, at all player counts
        together, say which of the designer's own columns become part of the tiles.
        """
        if not self.deck.rows:  # It is still being loaded.
            return
        # The deck may be new, so which names are free for our words is worked out afresh.
        unbound = self.rules.for_shape(self.deck.shape).model_copy(update={"free_words": frozenset()})
        object.__setattr__(self, "rules", unbound)
        # The rules keep only the parameters that a formula names, since the others act through the deck
        # alone. `check_names` is still shown them all, so that its error can suggest any.
        parameters = {**self.rules.parameters, **self.parameters}
        named = {name for rules in self.all_rules() for name in rules.names}
        in_formulas = {name: value for name, value in parameters.items() if name in named}
        object.__setattr__(self, "rules", self.rules.model_copy(update={"parameters": in_formulas}))
        free_words = frozenset().union(*(rules.for_deck(self.deck).free_words for rules in self.all_rules()))
        object.__setattr__(self, "rules", self.rules.model_copy(update={"free_words": free_words}))
        all_rules = self.all_rules()
        own_columns = OwnColumns()
        for rules in all_rules:
            check_shape(self.deck, rules)
            check_names(self.deck, rules.model_copy(update={"parameters": parameters}))
            own_columns = own_columns.joined(rules.own_columns)
        object.__setattr__(self, "deck", self.deck.reading(own_columns))
        goals = [goal for rules in all_rules for goal in rules.scored_goals]
        check_south_and_north(self.deck, goals, own_columns.symbols)

    def all_rules(self) -> list[Rules]:
        """Return the usual rules, and those of each player count that changes them."""
        return [self.rules, *map(self.rules_for, self.rules_by_players)]

    def rules_for(self, players: int) -> Rules:
        """Return the rules that hold for this many players."""
        return self.rules.changed(self.rules_by_players.get(players, {}), self.name)

    def setup(self, players: int) -> Setup:
        """Return the game at one player count, which must be within its `players` rule."""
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
        """Return the game at each count in `players`, which is written as that rule is.

        By default they are all the counts that can be played, and a notice tells of each that cannot.
        """
        if players is not None:
            return [self.setup(count) for count in parse_players(players)], []
        setups = []
        refusals = []
        for count in self.rules.players:
            try:
                setups.append(self.setup(count))
            except UnplayableError as refusal:
                refusals.append(refusal)
        if not setups:
            raise refusals[0]
        return setups, [Notice("players-skipped", f"Skipped: {refusal}") for refusal in refusals]

    def with_deck(self, deck: Deck) -> "Game":
        """Return the same rules with exactly this deck. No command loads that, so it has no `arguments`."""
        recipe = self._recipe.starting_from(deck)
        arguments = self.arguments if deck == self.deck else ()
        return replace(self, deck=deck, recipe=recipe, origin=recipe.origin_of(deck), arguments=arguments)

    def with_settings(self, settings: Mapping[str, object], option: str = "--set") -> "Game":
        """Return the game after `--set KEY=VALUE` for each entry. A rule set so holds at every player count.

        Errors name the command line's `option`.
        """
        settings = dotted(settings)
        recipe = self._recipe
        rule_changes = {}
        for key, value in settings.items():
            if recipe.takes(key):
                with at(f"{option} {key}={write_value(value)}"):
                    recipe = recipe.changed(key, value)
            else:
                check_key(key, recipe.parameters, option)
                rule_changes[key] = value
        self._refuse_misspelt_goals(rule_changes, option)
        deck_changes: dict[str, Any] = {}
        recipe = replace(recipe, printed=self._printed_names(rule_changes, option))
        is_scaled_anew = recipe.size is not None and recipe.printed != self._recipe.printed
        if is_scaled_anew or len(rule_changes) < len(settings):  # The other settings went to the recipe.
            deck = recipe.deck()
            deck_changes = {"deck": deck, "recipe": recipe, "origin": recipe.origin_of(deck)}
        game = self.with_rules(rule_changes, option, **deck_changes) if settings else self
        added = set_options(f"{key}={write_value(value)}" for key, value in settings.items())
        return replace(game, arguments=(*self.arguments, *added) if self.arguments else ())

    def with_rules(self, changes: Mapping[str, object], where: str, **others: Any) -> "Game":
        """Return the game with these changes to its rules, at every player count.

        `others` are new values for its other fields, and `where` begins any error.
        """
        changes = checked_rules(changes, where)
        # A player count loses its own value for a changed rule, which would override the new one.
        by_players = {
            players: kept
            for players, own in self.rules_by_players.items()
            if (kept := {key: value for key, value in own.items() if key not in changes})
        }
        rules = self.rules.changed(changes, where)
        with at(where):
            return replace(self, rules=rules, rules_by_players=by_players, **others)

    def _printed_names(self, changes: Mapping[str, object], option: str) -> frozenset[str]:
        """Return the `printed_name` of each row that any board prints, once the rules have these changes."""
        all_rules = self.all_rules()
        if "board" in changes:
            all_rules = [self.rules.changed({"board": changes["board"]}, option)]
        boards = filter(None, (rules.board_layout for rules in all_rules))
        return frozenset(name for board in boards for name in board.printed_copies)

    @property
    def printed_rows(self) -> frozenset[str]:
        """Return the names of the rows that a board prints at any player count, as the deck list has them."""
        printed = self._printed_names({}, self.name)
        return frozenset(row.name for row in self.deck.rows if printed_name(row.name) in printed)

    @property
    def size(self) -> int:
        """Return the deck's tiles as the setting `size` counts them: without the rows that a board prints."""
        printed = self.printed_rows
        return sum(row.count for row in self.deck.rows if row.name not in printed)

    def _refuse_misspelt_goals(self, changes: Mapping[str, object], option: str) -> None:
        """Raise InputError if a setting names a goal that does not exist, but is spelt nearly like one.

        It would silently add a goal. A new name that is given several keys is taken to be meant.
        """
        names = [key.removeprefix("goals.").rpartition(".")[0] for key in changes if key.startswith("goals.")]
        for name in names:
            hint = did_you_mean(name, self.rules.goals, likeness=_LIKENESS_OF_A_SLIP)
            if hint and name not in self.rules.goals and names.count(name) == 1:
                raise InputError(
                    f"{option}: there is no goal {quoted(name)}.{hint} To add one, give its when too."
                )

    @property
    def parameters(self) -> Mapping[str, Number]:
        """Return the named numbers that counts and formulas may use."""
        return self._recipe.parameters

    @property
    def _recipe(self) -> Recipe:
        """Return the recipe, or for a game that was made without one, that of its deck as it is."""
        return self.recipe or Recipe(self.deck, origin=self.origin, original=self.deck)
