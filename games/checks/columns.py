"""Columns of the deck list that the rules do not read as their designer may expect."""

from collections.abc import Iterator, Sequence

from ..errors import Notice, listed, quoted
from ..formulas.words import WORDS, YIELDING_WORDS
from ..game import Game
from ..reading.cells import is_whole_number
from ..reading.columns.layout import ListLayout
from ..reading.columns.numbering import SHORT_RUN
from ..reading.header_words import NUMBER_WORDS, header_word, spaced
from ..reading.majority import mostly
from ..reading.options import how_to_name
from ..reading.provenance import layout_of
from ..rules.declarations import Rules
from ..tiles.deck import Deck
from ..tiles.symbols import SOUTH_OR_YES, south_or_yes

_LIKE_RANKS = {*NUMBER_WORDS, "num", "order", "priority", "initiative", "id", "index", "value", "rank"}


def odd_columns(game: Game, by_players: Sequence[Rules]) -> Iterator[Notice]:
    """Yield a warning for each column that is hidden, passed over or open to another meaning.

    `by_players` has the rules at each player count. A warning may come once for each, and the caller drops
    repeats.
    """
    for rules in by_players:
        yield from _hidden_names(game, rules)
        yield from _south_or_yes(game.deck, rules)
        if rules.own_columns.rank and (layout := layout_of(game)):
            yield from _unranked_draft(game.deck, layout)


def _hidden_names(game: Game, rules: Rules) -> Iterator[Notice]:
    """Yield each name in a formula that has several meanings.

    A basic word wins, then a parameter, then a column, and last any other word. That last is told of only in
    a game that has such words, since any other was not written with them in mind.
    """
    owners_by_name: dict[str, dict[str, None]] = {}
    for placed in rules.formulas:
        for term in placed.formula.all_terms():
            if term.text == term.name:  # One with brackets is always ours.
                owners_by_name.setdefault(term.name, {})[placed.owner] = None
    for name, owners in owners_by_name.items():
        meanings = []
        if name in game.parameters:
            meanings.append(f"the parameter {name} = {game.parameters[name]}")
        if column := _column_called(game.deck, name):
            meanings.append(f"column {column} of {game.deck.source}")
        if name in WORDS and WORDS[name].is_basic:
            meanings.insert(0, f"the word {name} ({WORDS[name].meaning})")
        elif name in YIELDING_WORDS and "formulas" in rules.families():
            meanings.append(f"the word {name} ({WORDS[name].meaning})")
        if len(meanings) > 1:
            used, *hidden = meanings
            yield Notice(
                "hidden-name",
                f"In {listed(owners)}, {quoted(name)} is {used}, and not {listed(hidden, last='or')}. "
                f"Rename the {'column' if column else 'parameter'}, and if that is the one meant, write its "
                "new name in the formula.",
            )


def _column_called(deck: Deck, name: str) -> str:
    """Return the label of the column that a formula could count by this name, or an empty text."""
    if name == "points":  # Every deck has points, if only of 0.
        return deck.columns.get(name, quoted(name)) if any(row.points for row in deck.rows) else ""
    if name not in deck.symbols:
        return ""
    halves = [deck.own_columns[half] for half in (f"{name}1", f"{name}2") if half in deck.own_columns]
    return deck.own_columns.get(name) or listed(halves) or quoted(name)


def _south_or_yes(deck: Deck, rules: Rules) -> Iterator[Notice]:
    """Yield a warning for each symbol whose cells are only S and N."""
    for name in sorted(rules.own_columns.symbols):
        if south_or_yes([row.own_cells.get(name, "") for row in deck.rows], deck.shape):
            text = f"{deck.source}, column {deck.label(name)}: S and N are read as south and north."
            yield Notice("south-or-yes", f"{text} {SOUTH_OR_YES}")


def _unranked_draft(deck: Deck, layout: ListLayout) -> Iterator[Notice]:
    """Yield a warning if the list has no ranks, but has numbers that could order a draft.

    The setting `columns` ends it, whether that names a column for rank or says that there is none.
    """
    if "rank" in layout.reading.columns or any(row.own_cells.get("rank") for row in deck.rows if row.count):
        return
    numbers = [column for column in layout.unused_or_name if _could_be_ranks(layout, column)]
    if numbers:
        column = max(numbers, key=lambda column: _is_headed_like_ranks(layout, column))
        yield Notice(
            "no-ranks",
            f"{deck.source} has no rank column, so each line of the draft stays as it is drawn. If column "
            f"{layout.label(column)} orders it, give {how_to_name({'rank': layout.handle(column)})}. If none "
            "does, rank=none ends this warning.",
        )


def _could_be_ranks(layout: ListLayout, column: int) -> bool:
    """Return whether most of a column is whole numbers, under a header for ranks or mostly different."""
    cells = layout.tile_cells(column)
    numbers = [cell for cell in cells if is_whole_number(cell)]
    if not mostly(map(is_whole_number, cells)):
        return False
    mostly_differ = len(numbers) >= SHORT_RUN and 2 * len(set(numbers)) > len(numbers)
    return _is_headed_like_ranks(layout, column) or mostly_differ


def _is_headed_like_ranks(layout: ListLayout, column: int) -> bool:
    """Return whether a column's heading has a word for a number or an order."""
    heading = layout.heading(column)
    return not _LIKE_RANKS.isdisjoint((header_word(heading), *spaced(heading).split()))
