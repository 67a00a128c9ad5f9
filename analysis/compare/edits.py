"""What differs between two games: their tiles and their rules."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from ...games.errors import quoted
from ...games.game import Game
from ...games.rules.declarations import RULES, Rules
from ...games.rules.settings import dotted, write_value
from ...games.tiles.deck import Row, design_key
from ...games.tiles.symbols import OwnColumns
from ..stats.estimates import Frozen


class TileEdit(Frozen):
    row: dict[str, Any]  # as in a run's `deck`
    before: int  # copies
    after: int

    @property
    def name(self) -> str:
        return str(self.row["name"])

    @property
    def gain(self) -> int:
        return self.after - self.before


class RuleEdit(Frozen):
    rule: str
    before: str  # as `--set` takes it; empty where the rule was not given
    after: str
    players: list[int]  # the counts at which it differs in this way
    old_sentence: str = ""  # of the rule sheet; empty where the value goes without saying
    sentence: str = ""

    @property
    def key(self) -> str:
        """As `--set` takes it."""
        return self.rule.removeprefix("parameters.")


class Edits(Frozen):
    """How one run's game differs from the first's."""

    run: int
    tiles: list[TileEdit]
    rules: list[RuleEdit]


def edits_of(before: Game, after: Game, counts: Sequence[int], run: int = 1) -> Edits:
    tiles = _tile_edits(before, after)
    return Edits(run=run, tiles=tiles, rules=_by_players(before, after, counts))


def _read_by_both(before: Game, after: Game) -> OwnColumns:
    return before.deck.rows[0].read.shared(after.deck.rows[0].read)


def _tile_edits(before: Game, after: Game) -> list[TileEdit]:
    """The designs whose copies differ, so that renaming, splitting or turning a row is no change.

    Nor is a column that only one game's rules read: that is a change of rules.
    """
    columns = _read_by_both(before, after)
    rows: dict[Hashable, Row] = {}
    copies: dict[Hashable, list[int]] = {}
    for side, game in enumerate((before, after)):
        rotations = (before if game.deck.shape == before.deck.shape else game).rules.rotations
        for design in game.deck.designs(rotations):
            key = design_key(design.rows[0].reading(columns), rotations)
            rows[key] = max(design.rows, key=lambda row: row.count)  # not a lone opening tile just like it
            copies.setdefault(key, [0, 0])[side] += design.copies
    return [
        TileEdit(row=rows[key].to_json(), before=old, after=new)
        for key, (old, new) in copies.items()
        if old != new
    ]


def _by_players(before: Game, after: Game, counts: Sequence[int]) -> list[RuleEdit]:
    """The rules that differ at these player counts. The opening tile counts as the rule "start"."""
    found: dict[tuple[str, str, str], RuleEdit] = {}
    for players in counts:
        for edit in _differing(before, after, players):
            found.setdefault((edit.rule, edit.before, edit.after), edit).players.append(players)
    return list(found.values())


def rule_edits(before: Rules, after: Rules) -> Iterator[RuleEdit]:
    old, new = dotted(before.to_json()), dotted(after.to_json())
    for key in old | new:
        if key != "players" and old.get(key) != new.get(key):
            was, now = (write_value(values.get(key, "")) for values in (old, new))
            had, has = _sentences(before, key), _sentences(after, key)
            said, says = (
                " ".join(one for one in own if one not in other) for own, other in ((had, has), (has, had))
            )
            yield RuleEdit(rule=key, before=was, after=now, players=[], old_sentence=said, sentence=says)


def _differing(before: Game, after: Game, players: int) -> Iterator[RuleEdit]:
    yield from rule_edits(before.rules_for(players), after.rules_for(players))
    one, other, columns = before.deck.start, after.deck.start, _read_by_both(before, after)
    if (one and one.reading(columns).face) != (other and other.reading(columns).face):
        was, now = (row.name if row else "" for row in (one, other))
        said, says = (f"{quoted(name) if name else 'A random tile'} opens the table." for name in (was, now))
        yield RuleEdit(rule="start", before=was, after=now, players=[], old_sentence=said, sentence=says)


def _sentences(rules: Rules, key: str) -> list[str]:
    """Those that the key may bear on. A parameter bears on the goals."""
    name, _, entry = key.partition(".")
    if name in ("goals", "parameters"):
        return [goal.sentence(rules.parameters) for goal in rules.scored_goals]
    value = getattr(rules, name)
    return [RULES[name].sentences({at: value[at] for at in value if at == entry} if entry else value, rules)]
