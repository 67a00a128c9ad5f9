"""A candidate is a changed game: other rules, perhaps by player count, other deck settings, and swaps.

A *swap* replaces one tile with another. A *group* is rows of the deck that must keep equal counts, within
bounds (`limits.py`).
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, TypeAlias

from ...games.errors import InputError
from ...games.game import Game
from ...games.rules.declarations import RULES
from ...games.rules.rule_types import write_players
from ...games.rules.settings import checked_rules, dotted
from ...games.setup import Setup
from ..simulation.variations import Value
from .limits import RowGroup
from .space import DeckSpace

Settings: TypeAlias = Mapping[str, Value]
Setting: TypeAlias = tuple[str, Value]

# These weigh how far a change reaches, which only breaks ties between changes of as many settings and swaps.
_SMALL_NUMBER = 10  # added to a number's old value, so that going from 0 to 1 is no endless step
_REACH_OF_NEGATIVE = 0.1  # players like a penalty less than a bonus
_REACH_OF_EXCEPTION = 0.5  # a rule for only some player counts is harder to remember


class RuleAtCount(NamedTuple):
    """A rule has this value at one player count."""

    players: int
    key: str
    value: Value


@dataclass(frozen=True)
class Candidate:
    """A candidate says how a game differs from the designer's. Its parts are sorted, to compare equal."""

    rules: tuple[RuleAtCount, ...] = ()
    deck: tuple[Setting, ...] = ()  # the size, parameters and `count.` keys
    counts: tuple[int, ...] | None = None  # each row's copies, once tiles have been swapped

    def rules_at(self, players: int) -> dict[str, Value]:
        """Return the rules that it changes at this player count."""
        return {rule.key: rule.value for rule in self.rules if rule.players == players}


class ChangeSize(NamedTuple):
    """This says how large a change is. The smaller of two sorts first."""

    steps: int  # settings and swaps
    reach: float  # from 0 to 1: how far its numbers go, and how fussy it is


ORIGINAL = Candidate()


def is_rule(key: str) -> bool:
    """Return whether a key of `--set` names a rule or an entry of one, and not a setting of the deck."""
    return key.partition(".")[0] in RULES


class Candidates:
    """This makes the candidates of one game, and tells how large each change is."""

    def __init__(self, game: Game, players: Sequence[int], groups: Sequence[RowGroup]) -> None:
        """Prepare changes to `game` at these player counts. Every changed deck keeps to the `groups`."""
        self.original = game
        self.players = players
        self.groups = groups
        self.game = cache(self._game)
        self._dealt = cache(self._with_deck_settings)
        self._own_rules = {count: dotted(game.rules_for(count).all_values()) for count in players}
        self._own_deck_settings = {"size": game.size, **game.parameters}
        self._own_setups, _ = game.setups()

    def playable(self, candidate: Candidate) -> Game:
        """Return the game of a candidate that is known to have one."""
        game = self.game(candidate)
        assert game
        return game

    def changed(self, parent: Candidate, settings: Settings) -> Candidate:
        """Return `parent` with these settings too, at every player count. A new deck loses its swaps."""
        rules = {key: value for key, value in settings.items() if is_rule(key)}
        deck = dict(parent.deck) | {key: value for key, value in settings.items() if key not in rules}
        differing = {key: value for key, value in deck.items() if value != self._own_deck_settings.get(key)}
        if differing != dict(parent.deck):
            parent = replace(parent, deck=tuple(sorted(differing.items())), counts=None)
        return self.with_rules(parent, {count: parent.rules_at(count) | rules for count in self.players})

    def with_rules(self, parent: Candidate, by_players: Mapping[int, Settings]) -> Candidate:
        """Return `parent` with these rules for each player count in place of its own."""
        rules = [
            RuleAtCount(players, key, value)
            for players, settings in by_players.items()
            for key, value in settings.items()
            if value != self._own_rule(players, key)
        ]
        return replace(parent, rules=tuple(sorted(rules)))

    def undone(self, parent: Candidate) -> Iterator[Candidate]:
        """Yield `parent` without each of its settings in turn."""
        for _, key, value in parent.rules:
            kept_rules = tuple(rule for rule in parent.rules if (rule.key, rule.value) != (key, value))
            yield replace(parent, rules=kept_rules)
        for setting in parent.deck:
            kept_settings = tuple(other for other in parent.deck if other != setting)
            yield replace(parent, deck=kept_settings, counts=None)

    def settings(self, candidate: Candidate) -> dict[str, Value]:
        """Return its settings as `--set` takes them, or like "players.2-3.hand" for some player counts."""
        settings = {}
        for (key, value), counts in self._rule_changes(candidate).items():
            settings[f"players.{write_players(counts)}.{key}" if counts else key] = value
        return settings | dict(candidate.deck)

    def swaps(self, candidate: Candidate) -> int:
        """Return how many tiles it replaces in the deck that its settings alone give."""
        plain, _ = self._dealt(candidate.deck)
        rows = zip(plain.deck.rows, self.playable(candidate).deck.rows, strict=True)
        gains = [new.count - old.count for old, new in rows]
        return max(sum(gain for gain in gains if gain > 0), -sum(gain for gain in gains if gain < 0))

    def size(self, candidate: Candidate) -> ChangeSize:
        """Return how large a change it is."""
        rule_changes = self._rule_changes(candidate)
        # The designer's rule may differ by player count. A change of it reaches as far as it does at most.
        reaches: dict[Setting, float] = {}
        for players, key, value in candidate.rules:
            reach_here = _reach(self._own_rule(players, key), value)
            reaches[key, value] = max(reaches.get((key, value), 0), reach_here)
        for key, value in candidate.deck:
            reaches[key, value] = _reach(self._own_deck_settings.get(key, 0), value)
        reach = sum(reaches.values())
        reach += _REACH_OF_EXCEPTION * sum(1 for counts in rule_changes.values() if counts)
        return ChangeSize(len(reaches) + self.swaps(candidate), reach / (1 + reach))

    def idea(self, candidate: Candidate) -> frozenset[object]:
        """Return what it changes, leaving out by how much. Proposals that differ have different ideas."""
        settings = [*((rule.key, rule.value) for rule in candidate.rules), *candidate.deck]
        parts: set[object] = set() if candidate.counts is None else {"swaps"}
        for key, value in settings:
            is_choice = isinstance(value, str)  # each choice of a rule is an idea of its own
            parts.add((key, value) if is_choice else key.partition(".")[0])
        return frozenset(parts)

    def _own_rule(self, players: int, key: str) -> object:
        """Return the designer's value of a rule. A table such as `bonus` has 0 for an entry that it lacks."""
        return self._own_rules[players].get(key, 0)

    def _rule_changes(self, candidate: Candidate) -> dict[Setting, tuple[int, ...]]:
        """Return each changed rule with the player counts that have it, or none if it can be said of all."""
        counts_with: dict[Setting, tuple[int, ...]] = {}
        for players, key, value in candidate.rules:
            counts_with[key, value] = (*counts_with.get((key, value), ()), players)
        for key, value in counts_with:
            values = [
                candidate.rules_at(count).get(key, self._own_rule(count, key)) for count in self.players
            ]
            if all(other == value for other in values):
                counts_with[key, value] = ()
        return counts_with

    def _keeps_to_groups(self, game: Game) -> bool:
        return all(group.allows(game.deck) for group in self.groups)

    def _with_deck_settings(self, settings: tuple[Setting, ...]) -> tuple[Game, Game]:
        """Return the game under these settings, and the same with the nearest deck that keeps to the groups.

        The deck is moved only where rounding to a size, or the designer's own deck, breaks the groups.
        """
        plain = self.original.with_settings(dict(settings))
        if "size" not in dict(settings) and self._keeps_to_groups(self.original):
            return plain, plain
        space = DeckSpace(self.original, dict(settings), self.groups, [])
        return plain, plain.with_deck(space.deck(space.start))

    def _game(self, candidate: Candidate) -> Game | None:
        """Return the candidate's game, or None if it cannot be played or must not be proposed."""
        if candidate == ORIGINAL:  # the yardstick is played even if it breaks the groups
            return replace(self.original, arguments=())
        try:
            game = self._build(candidate)
            is_same_game = all(_is_same_game(old, game.setup(old.players)) for old in self._own_setups)
        except InputError:
            return None
        return game if is_same_game and self._keeps_to_groups(game) else None

    def _build(self, candidate: Candidate) -> Game:
        """Return the designer's game with the candidate's changes. Raises InputError if one is refused."""
        _, game = self._dealt(candidate.deck)
        if candidate.counts is not None:
            game = game.with_deck(game.deck.with_counts(list(candidate.counts)))
        changes = self._rule_changes(candidate)
        game = game.with_rules(dict(setting for setting, counts in changes.items() if not counts), game.name)
        by_players = dict(game.rules_by_players)
        for (key, value), counts in changes.items():
            for count in counts:
                by_players[count] = {**by_players.get(count, {}), **checked_rules({key: value}, game.name)}
        return replace(game, rules_by_players=by_players, arguments=())


def _is_same_game(old: Setup, new: Setup) -> bool:
    """Return whether a change keeps the colours and any draft, and does not only make jams go unseen."""
    hides_jams = old.rules.can_deadlock and not new.rules.can_deadlock
    return new.colours == old.colours and bool(new.line) == bool(old.line) and not hides_jams


def _reach(old: object, new: Value) -> float:
    """Return how far a setting moves a number, against its size. A switch or a word reaches no distance."""
    if isinstance(new, bool | str) or not isinstance(old, int | float):
        return 0
    distance = abs(new - old) / (abs(old) + _SMALL_NUMBER)
    return distance + _REACH_OF_NEGATIVE if new < 0 else distance
