"""What a deck and rules prove about the words of a goal's formula. Each limit holds in every game.

A formula's *words* are its variables, such as `tiles`, and a *box* gives each of some words a range. A
*strand* is the ends of one kind that a tile joins, and strands make *networks*. A *site* is a network with no
ends, in the middle of one tile.

A limit may be looser than the truth but never tighter, since goals.py tells the designer that a goal can
never pay if its formula is 0 within them all.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ..errors import quoted
from ..formulas.goal_formulas import BORDER_WORDS, Formula, Name, Term, Word
from ..formulas.parser import formula_name
from ..formulas.ranges import ONE, ZERO, Box, Range
from ..formulas.words import ONE_TILE, is_basic_word
from ..limits import MAX_POINTS
from ..rules.board import printed_name
from ..rules.declarations import Rules
from ..rules.goals import Goal
from ..tiles.deck import Deck, Row
from ..tiles.edges import BLANK, Edge, edges_agree, edges_match, kinds_on
from ..tiles.faces import Face, Strand
from ..tiles.shapes import DOMINO, cells_within
from .supply import outer_edges
from .term_ranges import TermRanges

_TILES: Term = Word("tiles")
_CLOSED: Term = Word("closed")
_OPEN_ENDS: Term = Word("open_ends")
_LOOP: Term = Word("loop")
_TOUCHING: Term = Word("touching")
_MATCHES: Term = Word("matches")


class Limit(NamedTuple):
    """Whenever the goal is paid, its words are within one of these boxes. With no box, it is never paid.

    `reason` says why, and `mend` what to do about it, in words for the warning.
    """

    boxes: Sequence[Box]
    reason: str
    mend: str = ""
    is_told_elsewhere: bool = False  # Another warning tells of it, and names the goal too.


class _Piece(NamedTuple):
    """A strand or a site, with the tile or the half of a domino that it lies on."""

    row: Row
    face: Face
    strand: Strand


class GoalLimits:
    """The limits of a game at one player count."""

    def __init__(self, deck: Deck, rules: Rules, players: int) -> None:
        self._deck = deck
        self.rules = rules
        self._players = players
        self.goals = rules.scored_goals
        self._board = rules.board_layout
        self._rows = [self._as_on_a_table(row) for row in deck.rows if row.count]
        self.ranges = TermRanges(deck, rules, players, self._most_on_a_table)

    def _as_on_a_table(self, row: Row) -> Row:
        """Return the row with the most copies that one table can have. For a printed row, the board says."""
        if not (self._board and self.rules.is_printed(row)):
            return row
        return replace(row, count=self._board.printed_copies[printed_name(row.name)] + row.start)

    def by_subject(self, goal: Goal) -> Iterator[list[Limit]]:
        """Yield the limits of each sort of thing that a goal pays for: its tiles, or each of its kinds.

        The limits in one list all hold at once. A kind that is both a site and a strand has a list for each.
        """
        common = [*self._parameter_limits(goal), *self._term_limits(goal)]
        if goal.prizes and not any(goal.prizes[: self._players]):
            common.append(Limit([], "every prize that a player could win is 0"))
        if goal.when == "closed":
            common.append(Limit([{_CLOSED: ONE}], "it pays only for networks that are closed"))
        if goal.condition:
            yield [*common, *self._picked_tiles_limits(goal, goal.condition)]
        elif not goal.of:
            tiles = self._laid_tile_limits(goal) if goal.when == "laid" else self._own_tiles_limits(goal)
            yield [*common, *tiles]
        for (kind, is_site), pieces in self._pieces.items():
            if goal.covers(kind):
                limits_of_sort = self._site_limits if is_site else self._strand_limits
                yield [
                    *common,
                    *limits_of_sort(goal, kind, pieces),
                    *self._network_limits(goal, kind, pieces),
                ]

    def _parameter_limits(self, goal: Goal) -> Iterator[Limit]:
        """Yield the one value of each parameter in the goal's formula."""
        for name in _outer_names(goal):
            if name in self.rules.parameters:
                value = int(self.rules.parameters[name])
                yield Limit([{Name(name): Range(value, value)}], f"the parameter {name} is {value}")

    def _term_limits(self, goal: Goal) -> Iterator[Limit]:
        """Yield the range of each term of a goal's points that no method here has more to say of."""
        for term in goal.points.words:
            if isinstance(term, Name):
                is_covered = goal.selector != "each" or term.name in self.rules.parameters
            else:
                is_covered = is_basic_word(term) and goal.selector != "each"
            if not is_covered:
                values = self.ranges.of(term, goal.subject)
                reason = f"{term.text} is {_in_words(values)}"
                yield Limit([{term: values}], reason, is_told_elsewhere=self.ranges.lacks(term))

    def _picked_tiles_limits(self, goal: Goal, condition: Formula) -> Iterator[Limit]:
        """Yield the limits of the tiles, groups or lines that a goal's condition picks."""
        if not self.ranges.may_hold(condition, ONE_TILE):
            reason = f"no tile meets its {goal.selector}, {quoted(condition.text)}"
            yield Limit([], reason, is_told_elsewhere=any(map(self.ranges.lacks, condition.words)))
        if goal.selector == "each":
            return
        fewest = 2 if goal.selector == "lines" else 1
        most = self._most_on_a_table
        holder = "a line" if goal.selector == "lines" else "a group"
        yield Limit([{_TILES: Range(fewest, most)}], f"{holder} has from {fewest} to {most:,} tiles")
        for name in self._symbols(goal):
            copies = (row.count * _copies(name, [half]) for row in self._rows for half in row.face.halves)
            yield self._symbol_limit(name, _sums_of(copies), holder)

    def _laid_tile_limits(self, goal: Goal) -> Iterator[Limit]:
        """Yield the limits of the tile just laid."""
        faces = [row.face for row in self._rows if self._can_be_laid(row)]
        sides = max((len(list(outer_edges(face))) for face in faces), default=0)
        cells = self._deck.shape.cells
        yield Limit([{_TILES: Range(1, cells)}], f"the tile just laid counts as at most {cells} for tiles")
        touching = [Range(count, count) for count in range(1, sides + 1)]
        yield Limit(
            [{_TOUCHING: count, _MATCHES: Range(0, count.high)} for count in touching],
            f"a tile touches others on 1 to {sides} sides, and matches counts only some of those",
        )
        agreement = {edges_agree(edge, other, self.rules.match) for edge, other in self._touching_edges}
        if True not in agreement:
            yield Limit([{_MATCHES: ZERO}], "no two edges that may touch count for matches")
        elif False not in agreement:
            boxes = [{_TOUCHING: count, _MATCHES: count} for count in touching]
            yield Limit(boxes, "every side that touches must match")
        for name in self._symbols(goal):
            copies = [_copies(name, face.halves) for face in faces]
            yield self._symbol_limit(
                name, Range(min(copies, default=0), max(copies, default=0)), "a tile that is laid"
            )

    def _own_tiles_limits(self, goal: Goal) -> Iterator[Limit]:
        """Yield the limits of all the tiles that a player laid."""
        most = self._most_on_a_table - 1  # Nobody lays the opening tile, or else the first printed one.
        yield Limit([{_TILES: Range(0, most)}], f"nobody can lay more than {most:,} tiles")
        for name in self._symbols(goal):
            copies = (
                row.count * _copies(name, row.face.halves) for row in self._rows if self._can_be_laid(row)
            )
            yield self._symbol_limit(name, _sums_of(copies), "all that a player lays")

    def _strand_limits(self, goal: Goal, kind: str, pieces: Sequence[_Piece]) -> Iterator[Limit]:
        """Yield the limits of a network that is made of strands."""
        network = f"a network of {quoted(kind)}"
        yield Limit(
            [
                {_CLOSED: ONE, _OPEN_ENDS: ZERO},
                {_CLOSED: ZERO, _OPEN_ENDS: Range(1, MAX_POINTS), _LOOP: ZERO},
            ],
            "a network is closed just when it has no open end, and a loop is closed",
        )
        halves = [(row, half) for row in self._rows for half in row.face.halves]
        carriers = [
            (row, half) for row, half in halves if any(strand.kind == kind for strand in half.strands)
        ]
        most = min(sum(row.count for row, _ in carriers), self._most_on_a_table)
        yield Limit([{_TILES: Range(1, most)}], f"{network} has from 1 to {most:,} tiles")
        if not any(len(piece.strand.ends) == 2 and self._turns_back(piece.strand) for piece in pieces):
            yield Limit(
                [{_LOOP: ZERO}], f"no tile has a bend of {quoted(kind)} with just two ends, as a loop needs"
            )
        if not self._can_close(kind):
            reason = f"{network} can never be closed, since no tile ends it or turns it back"
            yield Limit([{_CLOSED: ZERO}], reason, "Add a tile on which it ends.")
        for name in self._symbols(goal):
            copies = (row.count * _copies(name, [half], kind) for row, half in carriers)
            yield self._symbol_limit(name, _sums_of(copies), network)

    def _site_limits(self, goal: Goal, kind: str, pieces: Sequence[_Piece]) -> Iterator[Limit]:
        """Yield the limits of a site, which counts its own tile and those around it."""
        yield Limit([{_OPEN_ENDS: ZERO, _LOOP: ZERO}], "a site has no ends, and is no loop")
        surrounded = 1 + self._deck.shape.sides + len(self._deck.shape.corners)
        # Cells beyond the rim are not empty, so there a site closes with fewer tiles.
        closed = Range(1 if self._is_bounded else surrounded, surrounded)
        yield Limit(
            [{_CLOSED: ONE, _TILES: closed}, {_CLOSED: ZERO, _TILES: Range(1, surrounded - 1)}],
            f"a site counts at most {surrounded} tiles, and is closed when no cell around it is empty",
        )
        most = self._most_on_a_table
        yield Limit([{_TILES: Range(1, most)}], f"a table holds at most {most:,} tiles")
        for name in self._symbols(goal):  # A symbol that stands at an end does not count for a site.
            copies = [
                sum(symbol.copies for symbol in piece.face.symbols if symbol.name == name and not symbol.at)
                for piece in pieces
            ]
            yield self._symbol_limit(name, Range(min(copies), max(copies)), f"the site {quoted(kind)}")

    def _network_limits(self, goal: Goal, kind: str, pieces: Sequence[_Piece]) -> Iterator[Limit]:
        """Yield the limits that strands and sites share: when they are paid for, and what they border."""
        for word in goal.points.words:
            if word.name in BORDER_WORDS:
                yield from self._border_limits(word, kind, pieces)
        needs_laying = goal.when == "laid" or goal.to in ("followers", "builders")
        if needs_laying and not any(self._can_be_laid(piece.row) for piece in pieces):
            where = "opening or printed tiles" if self._board else "the opening tile"
            yield Limit([], f"{quoted(kind)} is only on {where}, which nobody lays")
        if (goal.when, goal.to) == ("end", "followers"):
            for other in self.goals:
                if (other.when, other.to) == ("closed", "followers") and other.covers(kind):
                    yield Limit(
                        [{_CLOSED: ZERO}],
                        f"goals.{other.name} sends the followers home from each {quoted(kind)} that closes, "
                        "so at the end they stand only on open ones",
                        "To pay for closed ones, give it when = closed.",
                    )

    def _border_limits(self, word: Term, kind: str, pieces: Sequence[_Piece]) -> Iterator[Limit]:
        """Yield what keeps `beside` or `beside_closed` at 0 for the networks that these pieces make."""
        named = [other for other, _ in self._pieces if formula_name(other) in word.arguments]
        others = set(named) - {kind}
        if not named:
            yield Limit([{word: ZERO}], f"no tile has {quoted(word.arguments[0])}", is_told_elsewhere=True)
        elif not others:
            yield Limit([{word: ZERO}], f"{quoted(kind)} never borders its own kind")
        elif others.isdisjoint(self._kinds_near(kind, pieces)):
            is_site = not pieces[0].strand.ends
            where = (
                "a site borders only its own tile"
                if is_site
                else "they share no tile, and their edges never touch"
            )
            yield Limit([{word: ZERO}], f"{quoted(kind)} never borders {quoted(min(others))} ({where})")
        elif word.name == "beside_closed" and not any(map(self._can_close, others)):
            reason = f"{quoted(min(others))} can never be closed, since no tile ends it or turns it back"
            yield Limit([{word: ZERO}], reason, "Add a tile on which it ends.")

    def _kinds_near(self, kind: str, pieces: Sequence[_Piece]) -> set[str]:
        """Return all the kinds that these pieces might border.

        They are those on the same tiles and, unless the pieces are sites, those on any edge that may touch an
        edge of `kind`.
        """
        near = {other for piece in pieces for other in piece.row.face.kinds}
        if pieces[0].strand.ends:
            near.update(*(kinds_on(other) for edge, other in self._touching_edges if kind in kinds_on(edge)))
        return near

    def _symbols(self, goal: Goal) -> list[str]:
        """Return the symbols in the goal's points, outside any sum."""
        return [name for name in _outer_names(goal) if name not in self.rules.parameters]

    def _symbol_limit(self, name: str, copies: Range, holder: str) -> Limit:
        """Return the limit that the symbol `name` is within `copies` for what `holder` describes."""
        is_nowhere = name not in self._deck.symbol_totals
        reason = f"{name} is {_in_words(copies)} for {holder}"
        return Limit([{Name(name): copies}], reason, is_told_elsewhere=is_nowhere)

    def _can_be_laid(self, row: Row) -> bool:
        """Return whether a row has copies that neither open a table nor are printed on it."""
        if self.rules.is_printed(row):
            return False
        return not row.start or (row.count > 1 and self.rules.tables != "own")

    def _can_close(self, kind: str) -> bool:
        """Return False only if every network of a kind must keep an open end.

        An end can be shut by the rim, or by an edge that lacks its kind. Failing those, every end must be
        joined, and then the strand that lies furthest out in any direction has to turn back. Sites close by
        being surrounded, and nothing is proved of dominoes, whose halves need not match each other.
        """
        if self._is_bounded or self._deck.shape == DOMINO or (kind, True) in self._pieces:
            return True
        if any(self._turns_back(piece.strand) for piece in self._pieces[kind, False]):
            return True
        return any(kind in kinds_on(edge) - kinds_on(other) for edge, other in self._touching_edges)

    def _turns_back(self, strand: Strand) -> bool:
        """Return whether a strand's ends lie within a run of half its tile's sides, as a bend's do."""
        sides = self._deck.shape.sides
        return any(
            all((side - first) % sides < sides // 2 for side in strand.sides) for first in strand.sides
        )

    @property
    def _is_bounded(self) -> bool:
        """Return whether the table has a border, against which an end is closed."""
        return bool(self.rules.table_size or self.rules.table_radius or self._board)

    @cached_property
    def _most_on_a_table(self) -> int:
        """Return the most tiles that a table can hold, counting the opening tile and each domino's halves."""
        rules = self.rules
        most = [sum(row.count * len(row.face.halves) for row in self._rows)]
        opening = self._deck.shape.cells  # The opening tile may overhang a frame.
        most += [max(math.prod(size), opening) for size in (rules.table_size, rules.frame_size) if size]
        if rules.table_radius:
            most.append(cells_within(rules.table_radius))
        if self._board:
            most.append(len(self._board.cells))
        if rules.rounds and not rules.again:
            laid = rules.rounds * self._players * rules.tiles_per_turn
            most.append(self._deck.shape.cells * (1 + laid) + len(self._board.printed if self._board else ()))
        return min(most)

    @cached_property
    def _pieces(self) -> dict[tuple[str, bool], list[_Piece]]:
        """Return the deck's pieces, by their kind and whether they are sites."""
        pieces: dict[tuple[str, bool], list[_Piece]] = {}
        for row in self._rows:
            for half in row.face.halves:
                for strand in half.pieces:
                    pieces.setdefault((strand.kind, not strand.ends), []).append(_Piece(row, half, strand))
        return pieces

    @cached_property
    def _touching_edges(self) -> list[tuple[Edge, Edge]]:
        """Return the pairs of the deck's edges that may lie against each other, each in both orders."""
        edges = self._deck.edges
        if any(BLANK in row.face.edges for row in self._rows):
            edges.append(BLANK)
        if self.rules.must_match == "one" or (self._board and self._board.printed):  # These need not match.
            return [(edge, other) for edge in edges for other in edges]
        struck = {edge: self.rules.without_loose(edge) for edge in edges}
        return [
            (edge, other)
            for edge in edges
            for other in edges
            if edges_match(struck[edge], struck[other], self.rules.match)
        ]


def _outer_names(goal: Goal) -> list[str]:
    """Return the parameters and symbols in a goal's points, outside any sum."""
    return [term.name for term in goal.points.words if isinstance(term, Name)]


def _in_words(values: Range) -> str:
    """Return a range in words that follow "is"."""
    return f"always {values.low:,}" if values.is_single else f"from {values.low:,} to {values.high:,}"


def _copies(name: str, halves: Iterable[Face], kind: str = "") -> int:
    """Return a symbol's copies on these faces; with a `kind`, only those that count for a strand of it."""
    return sum(
        symbol.copies
        for half in halves
        for symbol in half.symbols
        if symbol.name == name
        and (not kind or any(strand.kind == kind and symbol.counts_for(strand) for strand in half.strands))
    )


def _sums_of(copies: Iterable[int]) -> Range:
    """Return the range of the sum of any selection of these amounts, which may be below 0."""
    amounts = list(copies)
    return Range(sum(min(amount, 0) for amount in amounts), sum(max(amount, 0) for amount in amounts))
