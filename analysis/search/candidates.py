"""Changed versions of a game: other rules, perhaps by player count, another size or parameter, and swaps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ...games.errors import InputError
from ...games.game import Game
from ...games.rules.declarations import RULES
from ...games.rules.rule_types import write_players
from ...games.rules.settings import checked_rules, dotted
from ..simulation.variations import Value
from .limits import Group
from .space import DeckSpace

Settings = Mapping[str, Value]


def is_rule(key: str) -> bool:
    return key.partition(".")[0] in RULES


@dataclass(frozen=True)
class Candidate:
    """How a game differs from the designer's. Its parts are sorted, so that equal changes compare equal."""

    rules: tuple[tuple[int, str, Value], ...] = ()  # player count, key and value
    deck: tuple[tuple[str, Value], ...] = ()  # the size, parameters and `count.` keys
    counts: tuple[int, ...] | None = None  # each row's copies, once tiles have been swapped

    def rules_at(self, players: int) -> dict[str, Value]:
        return {key: value for count, key, value in self.rules if count == players}


ORIGINAL = Candidate()


class Candidates:
    """Makes the candidates of one game, for these player counts, and tells how large each change is."""

    def __init__(self, game: Game, players: Sequence[int], groups: Sequence[Group]) -> None:
        """A deck of another size keeps to `groups`, and no change moves a row that they lock."""
        self.original, self.players, self.groups = game, players, groups
        self._own = {count: dotted(game.rules_for(count).to_json()) for count in players}
        self._playable = game.setups()[0]
        self.game, self._dealt = cache(self._game), cache(self._with_deck_settings)

    def playable(self, candidate: Candidate) -> Game:
        """Its game, which must be known to have one."""
        game = self.game(candidate)
        assert game
        return game

    def changed(self, parent: Candidate, settings: Settings) -> Candidate:
        """`parent` with these settings too, at every player count."""
        rules = {key: value for key, value in settings.items() if is_rule(key)}
        own = {"size": self.original.deck.tiles, **self.original.parameters}
        deck = dict(parent.deck) | {key: value for key, value in settings.items() if key not in rules}
        kept = tuple(sorted((key, value) for key, value in deck.items() if value != own.get(key)))
        changed = replace(parent, deck=kept, counts=parent.counts if kept == parent.deck else None)
        return self.with_rules(changed, {count: parent.rules_at(count) | rules for count in self.players})

    def with_rules(self, parent: Candidate, by_players: Mapping[int, Settings]) -> Candidate:
        rules = ((count, *item) for count, own in by_players.items() for item in own.items())
        return replace(parent, rules=tuple(sorted(one for one in rules if not self._is_own(*one))))

    def undone(self, parent: Candidate) -> Iterable[Candidate]:
        """`parent` without each of its settings in turn."""
        for _, key, value in parent.rules:
            yield replace(parent, rules=tuple(one for one in parent.rules if one[1:] != (key, value)))
        for setting in parent.deck:
            yield replace(parent, deck=tuple(one for one in parent.deck if one != setting), counts=None)

    def settings(self, candidate: Candidate) -> dict[str, Value]:
        """As `--set` takes them. A rule for some player counts only has a key like "players.2-3.hand"."""
        found = {}
        for (key, value), counts in self._rule_changes(candidate).items():
            found[f"players.{write_players(counts)}.{key}" if counts else key] = value
        return found | dict(candidate.deck)

    def swaps(self, candidate: Candidate) -> int:
        """Tiles replaced, from the deck that its settings alone give."""
        game, (plain, _) = self.playable(candidate), self._dealt(candidate.deck)
        moved = [new.count - old.count for old, new in zip(plain.deck.rows, game.deck.rows, strict=True)]
        return max(sum(n for n in moved if n > 0), -sum(n for n in moved if n < 0))

    def size(self, candidate: Candidate) -> tuple[int, float]:
        """The number of settings and swaps; then, below 1, how far its numbers go and how fussy it is."""
        own = {"size": self.original.deck.tiles, **self.original.parameters, **self._own[self.players[0]]}
        changes, far = self._rule_changes(candidate), 0.0
        for key, new in (*changes, *candidate.deck):
            old = own.get(key, 0)
            if isinstance(new, int | float) and isinstance(old, int | float) and not isinstance(new, bool):
                far += abs(new - old) / (abs(old) + 10) + (new < 0) / 10
        far += sum(map(bool, changes.values())) / 2
        return len(changes) + len(candidate.deck) + self.swaps(candidate), far / (1 + far)

    def idea(self, candidate: Candidate) -> frozenset[object]:
        """What it changes, leaving out by how much. Proposals that differ have different ideas."""
        settings = (*(one[1:] for one in candidate.rules), *candidate.deck)
        parts = [(key, value) if isinstance(value, str) else key.partition(".")[0] for key, value in settings]
        return frozenset([*parts, *["swaps"] * (candidate.counts is not None)])

    def _is_own(self, players: int, key: str, value: Value) -> bool:
        """A table such as `bonus` has 0 for an entry that it lacks."""
        return self._own[players].get(key, 0) == value

    def _rule_changes(self, candidate: Candidate) -> dict[tuple[str, Value], tuple[int, ...]]:
        """Each key and value, with the player counts that have it, or none where it can be said of all."""
        found: dict[tuple[str, Value], tuple[int, ...]] = {}
        for count, key, value in candidate.rules:
            found[key, value] = (*found.get((key, value), ()), count)

        def holds(key: str, value: Value, count: int) -> bool:
            return candidate.rules_at(count).get(key, self._own[count].get(key, 0)) == value

        return {item: () if all(holds(*item, n) for n in self.players) else at for item, at in found.items()}

    def _with_deck_settings(self, settings: tuple[tuple[str, Value], ...]) -> tuple[Game, Game]:
        """The game under these settings, and the same with the nearest deck that keeps to the groups."""
        plain = game = self.original.with_settings(dict(settings))
        if "size" in dict(settings):
            space = DeckSpace(self.original, dict(settings), self.groups, [])
            game = plain.with_deck(space.deck(space.start))
        return plain, game

    def _game(self, candidate: Candidate) -> Game | None:
        """None where it breaks a lock, loses a player count, colour or draft, or only makes jams unseen."""
        try:
            game = self._dealt(candidate.deck)[1]
            if candidate.counts is not None:
                game = game.with_deck(game.deck.with_counts(list(candidate.counts)))
            changes = self._rule_changes(candidate)
            game = game.with_rules(dict(item for item, counts in changes.items() if not counts), game.name)
            by_players = dict(game.rules_by_players)
            for (key, value), count in ((item, n) for item, counts in changes.items() for n in counts):
                by_players[count] = {**by_players.get(count, {}), **checked_rules({key: value}, game.name)}
            game = replace(game, rules_by_players=by_players, arguments=())
            pairs = [(old, game.setup(old.players)) for old in self._playable]
        except InputError:
            return None
        locked = [row for group in self.groups if group.fewest == group.most for row in group.rows]
        is_sound = all(game.deck.rows[row].count == self.original.deck.rows[row].count for row in locked)
        is_sound &= all((new.colours, bool(new.line)) == (old.colours, bool(old.line)) for old, new in pairs)
        return (
            game
            if is_sound and all(new.rules.can_deadlock >= old.rules.can_deadlock for old, new in pairs)
            else None
        )
