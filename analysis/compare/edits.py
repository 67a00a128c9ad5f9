"""What differs between two games: their tiles and their rules."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from ...games.deck import Deck, Row, design_key
from ...games.game import Game
from ...games.settings import dotted, write_value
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


class Edits(Frozen):
    """How one run's game differs from the first's."""

    run: int
    tiles: list[TileEdit]
    rules: list[RuleEdit]


def edits_of(before: Game, after: Game, counts: Sequence[int], run: int = 1) -> Edits:
    tiles = _tile_edits(before.deck, after.deck, before.rules.rotations)
    return Edits(run=run, tiles=tiles, rules=_rule_edits(before, after, counts))


def _tile_edits(before: Deck, after: Deck, rotations: int) -> list[TileEdit]:
    """The designs whose copies differ, so that renaming, splitting or turning a row is no change."""
    rows: dict[Hashable, Row] = {}
    copies: dict[Hashable, list[int]] = {}
    for side, deck in enumerate((before, after)):
        for design in deck.designs(rotations):
            key = design_key(design.rows[0], rotations)
            rows[key] = design.rows[0]
            copies.setdefault(key, [0, 0])[side] = design.copies
    return [
        TileEdit(row=rows[key].to_json(), before=old, after=new)
        for key, (old, new) in copies.items()
        if old != new
    ]


def _rule_edits(before: Game, after: Game, counts: Sequence[int]) -> list[RuleEdit]:
    """The rules that differ at these player counts. The opening tile counts as the rule "start"."""
    found: dict[tuple[str, str, str], list[int]] = {}
    for players in counts:
        for edit in _differing(before, after, players):
            found.setdefault(edit, []).append(players)
    return [RuleEdit(rule=rule, before=old, after=new, players=at) for (rule, old, new), at in found.items()]


def _differing(before: Game, after: Game, players: int) -> Iterator[tuple[str, str, str]]:
    old, new = (dotted(game.rules_for(players).to_json()) for game in (before, after))
    for rule in old | new:
        if rule != "players" and old.get(rule) != new.get(rule):
            yield rule, write_value(old.get(rule, "")), write_value(new.get(rule, ""))
    one, other = before.deck.start, after.deck.start
    if (one and one.face) != (other and other.face):
        yield "start", one.name if one else "", other.name if other else ""
