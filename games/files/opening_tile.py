"""A game's own opening tile, kept for a deck list that has none, as a list of Kingdomino has no castle."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import Notice, listed, quoted
from ..formulas.parser import formula_name
from ..formulas.words import kinds_in
from ..reading.options import how_to_set
from ..rules.declarations import Rules
from ..tiles.deck import Deck, Row, named, names_of, with_distinct_names

_KEPT = "opening-tile-kept"


def with_opening_tile(deck: Deck, replaced: Deck, by_players: Sequence[Rules]) -> Deck:
    """Return `deck` with the opening tile of the deck that it replaces, if the rules need that tile.

    They do if `deck` marks no opening tile, and they name a kind that only that tile had. If some row of
    `deck` has such a kind, it is probably the opening tile unmarked, so there is a warning instead.
    `by_players` has the rules at each player count.
    """
    opening = replaced.start
    if deck.start or not opening or deck.shape != replaced.shape:
        return deck
    kinds_of_others = {kind for row in replaced.rows if not row.start for kind in row.written_kinds}
    named_kinds = {formula_name(kind) for rules in by_players for kind in _kinds_named(rules)}
    needed = {kind for kind in opening.written_kinds - kinds_of_others if formula_name(kind) in named_kinds}
    if not needed:
        return deck
    if stand_ins := [row for row in deck.rows if row.count and needed & row.written_kinds]:
        return replace(deck, notices=(*deck.notices, _unmarked_warning(deck, stand_ins, replaced)))
    rows, renamed = with_distinct_names([*deck.rows, _as_row_of(deck, opening, replaced)], deck.source)
    note = Notice(
        _KEPT,
        f"{deck.source} marks no opening tile, so {quoted(opening.name)} is kept from {replaced.source}: the "
        f"rules name {listed(map(quoted, sorted(needed)))}, which only that tile has. To open with another, "
        "write yes on its row, in a column headed start.",
        warning=False,
    )
    return replace(deck, rows=(rows[-1], *rows[:-1]), notices=(*deck.notices, *renamed, note))


def has_kept_tile(deck: Deck) -> bool:
    """Return whether the deck's opening tile is kept from another, and so is not in its own list."""
    return any(notice.code == _KEPT for notice in deck.notices)


def _kinds_named(rules: Rules) -> set[str]:
    """Return every kind that a rule or a goal names."""
    kinds = {*rules.match, *rules.match_points, *rules.close_points, *rules.loose}
    kinds.update(*rules.match.values())
    for goal in rules.scored_goals:
        kinds.update(goal.of)
    for placed in rules.formulas:
        kinds.update(kinds_in(placed.formula))
    return kinds - {"*"}


def _as_row_of(deck: Deck, opening: Row, replaced: Deck) -> Row:
    """Return one copy of the opening tile, with its filled cells under the new list's headings.

    Its empty cells are dropped, or they would pass for columns that the new list lacks.
    """
    headings = {formula_name(heading): heading for row in deck.rows for heading, _ in row.extra}
    extra = tuple(
        (headings.get(formula_name(heading), heading), cell) for heading, cell in opening.extra if cell
    )
    return replace(opening, count=1, formula="", extra=extra, place=f"{opening.place} of {replaced.source}")


def _unmarked_warning(deck: Deck, rows: list[Row], replaced: Deck) -> Notice:
    """Return the warning that these rows are like the replaced deck's opening tile, but are not marked."""
    return Notice(
        "start-unmarked",
        f"{deck.source}: no row is marked as start, so {named(rows)} is shuffled in with the rest, though in "
        f"{replaced.source} such a tile opens the table. If it does here, give "
        f"{how_to_set('start', rows[0].name)}.",
        rows=names_of(rows),
    )
