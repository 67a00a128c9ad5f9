"""This module lists what differs between two games: their tiles and their rules.

A *design* is all the rows of a deck list that play alike, if need be once turned (`games/tiles/deck.py`).
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from ..games.errors import quoted
from ..games.game import Game
from ..games.rules.declarations import RULES, Rules
from ..games.rules.settings import dotted, write_value
from ..games.tiles.deck import Row, design_key
from ..games.tiles.symbols import OwnColumns
from .stats.estimates import Frozen


class TileEdit(Frozen):
    """A design has another number of copies."""

    row: dict[str, Any]  # as in a run's `deck`
    before: int  # copies
    after: int

    @property
    def name(self) -> str:
        """Return the name of the design's row."""
        return str(self.row["name"])

    @property
    def gain(self) -> int:
        """Return the copies gained, which are below 0 for a loss."""
        return self.after - self.before


class RuleEdit(Frozen):
    """A rule has another value, at some player counts or all."""

    rule: str
    before: str  # as `--set` takes it; empty where the rule was not given
    after: str
    players: list[int]  # the counts at which it differs in this way
    old_sentence: str = ""  # of the rule sheet; empty where the value goes without saying
    sentence: str = ""

    @property
    def key(self) -> str:
        """Return the rule's name as `--set` takes it."""
        return self.rule.removeprefix("parameters.")


class Edits(Frozen):
    """These are all the ways in which one run's game differs from the first run's."""

    run: int  # its place in the list of runs, from 0
    tiles: list[TileEdit]
    rules: list[RuleEdit]


def edits_of(before: Game, after: Game, counts: Sequence[int], run: int = 1) -> Edits:
    """Return how the game `after` differs from the game `before`.

    Rules are compared at the player counts in `counts`. `run` is the later game's place in a comparison.
    """
    return Edits(run=run, tiles=_tile_edits(before, after), rules=_rule_edits_by_count(before, after, counts))


def rule_edits(before: Rules, after: Rules) -> Iterator[RuleEdit]:
    """Yield each rule that differs, with the sentences of the rule sheet that go and come.

    The caller fills in each edit's `players`. The rule `players` is left out, since it only says which counts
    are played.
    """
    old_values = dotted(before.to_json())
    new_values = dotted(after.to_json())
    for key in old_values | new_values:
        if key == "players" or old_values.get(key) == new_values.get(key):
            continue
        old_sentences = _sentences(before, key)
        new_sentences = _sentences(after, key)
        yield RuleEdit(
            rule=key,
            before=write_value(old_values.get(key, "")),
            after=write_value(new_values.get(key, "")),
            players=[],
            old_sentence=" ".join(sentence for sentence in old_sentences if sentence not in new_sentences),
            sentence=" ".join(sentence for sentence in new_sentences if sentence not in old_sentences),
        )


def _columns_read_by_both(before: Game, after: Game) -> OwnColumns:
    """Return the designer's own columns that the rules of both games read.

    The same columns are read of every row in a deck, so its first row speaks for all.
    """
    return before.deck.rows[0].read.shared(after.deck.rows[0].read)


def _tile_edits(before: Game, after: Game) -> list[TileEdit]:
    """Return the designs whose copies differ, so that renaming, splitting or turning a row is no change.

    A column that only one game's rules read is ignored too, since that difference is a change of rules.
    """
    columns = _columns_read_by_both(before, after)
    rows: dict[Hashable, Row] = {}
    copies: dict[Hashable, list[int]] = {}  # before and after
    for side, game in enumerate((before, after)):
        # Both decks must agree on which tiles are the same turned round, so the first game's rule decides.
        # Tiles of different shapes are never the same, and each deck then keeps its own rule.
        deciding_game = before if game.deck.shape == before.deck.shape else game
        rotations = deciding_game.rules.rotations
        for design in game.deck.designs(rotations):
            key = design_key(design.rows[0].reading(columns), rotations)
            rows[key] = design.usual_row
            copies.setdefault(key, [0, 0])[side] += design.copies
    return [
        TileEdit(row=rows[key].to_json(), before=old, after=new)
        for key, (old, new) in copies.items()
        if old != new
    ]


def _rule_edits_by_count(before: Game, after: Game, counts: Sequence[int]) -> list[RuleEdit]:
    """Return each rule that differs once, with all the player counts at which it differs in that way."""
    merged: dict[tuple[str, str, str], RuleEdit] = {}
    for players in counts:
        edits = rule_edits(before.rules_for(players), after.rules_for(players))
        for edit in (*edits, *_opening_tile_edit(before, after)):
            # The first such edit is kept, and collects the player counts.
            merged.setdefault((edit.rule, edit.before, edit.after), edit).players.append(players)
    return list(merged.values())


def _opening_tile_edit(before: Game, after: Game) -> Iterator[RuleEdit]:
    """Yield a change of the opening tile, if there is one, as an edit of the rule "start"."""
    columns = _columns_read_by_both(before, after)
    old_row = before.deck.start
    new_row = after.deck.start
    old_face = old_row.reading(columns).face if old_row else None
    new_face = new_row.reading(columns).face if new_row else None
    if old_face != new_face:
        yield RuleEdit(
            rule="start",
            before=old_row.name if old_row else "",
            after=new_row.name if new_row else "",
            players=[],
            old_sentence=_opening_sentence(old_row),
            sentence=_opening_sentence(new_row),
        )


def _opening_sentence(row: Row | None) -> str:
    """Return the rule sheet's sentence on which tile is laid first."""
    tile = quoted(row.name) if row else "A random tile"
    return f"{tile} opens the table."


def _sentences(rules: Rules, key: str) -> list[str]:
    """Return the rule sheet's sentences that this key may bear on. A parameter bears on any formula."""
    name, _, entry = key.partition(".")
    if name in ("goals", "parameters"):
        of_goals = [goal.sentence(rules.parameters) for goal in rules.scored_goals]
        return [*of_goals, *map(rules.sentences, rules.conditions)] if name == "parameters" else of_goals
    value = getattr(rules, name)
    if entry:  # of a table, such as `bonus.1`
        value = {entry: value[entry]} if entry in value else {}
    return [RULES[name].sentences(value, rules)]
