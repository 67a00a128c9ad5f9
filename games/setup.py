"""A deck and rules at one player count, checked to be playable.

A *design* is a set of rows that are one tile once turned. A *kind* is what an edge shows, such as road, and a
*colour* is a kind that a player draws and scores. docs/rules.md defines these and every rule.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from . import limits
from .errors import InputError, UnplayableError, plural
from .formulas.costs import Sizes
from .formulas.goal_formulas import Formula
from .formulas.resolving import Resolver
from .identity import identity_of
from .rules.board import Board, PrintedTile
from .rules.declarations import Rules
from .rules.goals import EVERY_KIND, Goal
from .rules.refusals import check_names, check_shape, refusals
from .rules.workload import workload_refusal
from .tiles.deck import Deck, Design, Row
from .tiles.shapes import cells_within


@dataclass(frozen=True)
class Setup:
    """All that fixes the odds of a game. Making one raises InputError unless the engine can play it."""

    name: str
    deck: Deck  # Of the designer's own columns, it takes in just those that these rules read.
    rules: Rules
    players: int

    def __post_init__(self) -> None:
        """Bring the rules and the deck into line, and refuse them if they cannot be played."""
        object.__setattr__(self, "rules", self.rules.for_deck(self.deck))
        check_shape(self.deck, self.rules)
        check_names(self.deck, self.rules)
        object.__setattr__(self, "deck", self.deck.reading(self.rules.own_columns))
        self._check_deck()
        if reason := self._why_unplayable():
            seats = "1 player" if self.players == 1 else f"{self.players} players"
            raise UnplayableError(f"{self.name} cannot be played by {seats}: {reason}")

    @cached_property
    def designs(self) -> list[Design]:
        """Return the deck's designs under the rotations that these rules allow."""
        return self.deck.designs(self.rules.rotations)

    @cached_property
    def identity(self) -> str:
        """Return a text that is equal for setups whose games are the same, at the same player count."""
        early_limit = self.early_limit if self.tiles_in_play < self.tiles_to_play else None
        return identity_of(self.deck, self.rules, [goal.name for goal in self.goals], early_limit)

    @cached_property
    def design_of(self) -> dict[str, int]:
        """Return each row's place in `designs`, by its name."""
        return {row.name: number for number, design in enumerate(self.designs) for row in design.rows}

    @cached_property
    def goals(self) -> list[Goal]:
        """Return the goals that are scored, in the order in which the engine numbers them."""
        return self.rules.scored_goals

    @cached_property
    def cards(self) -> list[int]:
        """Return the places in `goals` of those that are cards."""
        return [number for number, goal in enumerate(self.goals) if goal.card]

    @cached_property
    def conditions(self) -> dict[str, Formula]:
        """Return those of `may_lay`, `must_lay` and `again` that are set, by name."""
        return {name: placed.formula for name, placed in self.rules.conditions.items()}

    def resolved(self, formula: Formula) -> Formula:
        """Return one of this setup's formulas with its parameters, kinds, marks and goals as numbers."""
        marks = self.board.mark_names if self.board else []
        goals = [goal.name for goal in self.goals]
        return Resolver(self.rules.parameters, self.kinds, marks, goals).resolved(formula)

    @cached_property
    def board(self) -> Board | None:
        """Return the board of each table, or None if there is none."""
        return self.rules.board_layout

    @cached_property
    def printed(self) -> list[PrintedTile]:
        """Return the tiles that are printed on the board, as one reads."""
        return self.board.printed_tiles(self.deck) if self.board else []

    @cached_property
    def printed_rows(self) -> list[Row]:
        """Return the rows that the board prints. None of their copies is in the pile."""
        return list({tile.row.name: tile.row for tile in self.printed}.values())

    @property
    def has_opening(self) -> bool:
        """Return whether each table begins with an opening tile, as it does unless a board has no @."""
        return not self.board or self.board.has_opening

    @cached_property
    def tiles(self) -> int:
        """Return how many tiles the deck has, without the rows that are printed on the board."""
        return self.deck.tiles - sum(row.count for row in self.printed_rows)

    @cached_property
    def colours(self) -> list[str]:
        """Return the kinds from which each player draws a colour. It is empty if nothing scores by colour."""
        if self.rules.scoring == "longest-rope":
            return self.deck.kinds
        named = {kind for goal in self.goals if goal.to == "colour" for kind in goal.of}
        if EVERY_KIND in named:
            named = (named - {EVERY_KIND}) | set(self.deck.kinds)
        return sorted(named)

    @cached_property
    def kinds(self) -> list[str]:
        """Return the kinds as the engine numbers them: the colours, and then the deck's others."""
        return list(dict.fromkeys(self.colours + self.deck.kinds))

    @property
    def guessing(self) -> bool:
        """Return whether players guess each other's colours, which they can only in a game of ropes."""
        return self.rules.guessing and self.rules.scoring == "longest-rope"

    @property
    def tables(self) -> int:
        """Return how many tables there are."""
        return self.players if self.rules.tables == "own" else 1

    @property
    def openers(self) -> int:
        """Return how many of `tiles` go to open the tables.

        With a table each, the start row's count stands for the opening tiles, whatever it is: every table
        gets a copy, and none goes into the pile. A start row that is also printed is not among `tiles`.
        """
        if not self.has_opening or self.deck.start in self.printed_rows:
            return 0
        return self.deck.start.count if self.deck.start and self.rules.tables == "own" else self.tables

    def in_pile(self, design: Design) -> int:
        """Return a design's copies in the pile as it is first shuffled."""
        opens_tables = any(row.start for row in design.rows)
        copies = sum(row.count for row in design.rows if row not in self.printed_rows)
        return copies - self.openers if opens_tables else copies

    @property
    def line(self) -> int:
        """Return how many tiles are in a line of the draft, or 0 if there is no draft."""
        return self.players * self.rules.picks if self.rules.draw == "draft" else 0

    @property
    def undealt(self) -> int:
        """Return how many tiles are left once the tables are opened and the hands are dealt."""
        return self.tiles - self.openers - self.players * self.rules.hand

    @property
    def set_aside(self) -> int:
        """Return how many tiles are set aside, including any that are too few for a draft's whole line."""
        aside = self.undealt if self.rules.set_aside == "rest" else self.rules.set_aside
        return aside + max(self.undealt - aside, 0) % (self.line or 1)

    @property
    def tiles_to_play(self) -> int:
        """Return how many tiles neither open a table nor are set aside."""
        return self.tiles - self.openers - self.set_aside

    @property
    def tiles_in_play(self) -> int:
        """Return the most tiles that could be laid, given the room on the tables and the number of rounds."""
        rules = self.rules
        ceilings = [self.tiles_to_play]
        areas = [math.prod(size) for size in (rules.table_size, rules.frame_size) if size]
        if rules.table_radius:
            areas.append(cells_within(rules.table_radius))
        # One cell of each table is taken by its opening tile.
        ceilings += [self.tables * ((cells - 1) // self.deck.shape.cells) for cells in areas]
        if self.board:
            ceilings.append(self.tables * (self.board.empty_cells // self.deck.shape.cells))
        if rules.rounds and not rules.again:  # A round may have any number of extra turns.
            ceilings.append(rules.rounds * self.players * rules.tiles_per_turn)
        return min(ceilings)

    @cached_property
    def early_limit(self) -> int:
        """Return the number of tiles laid below which a deadlock is early.

        The share is taken as the decimal that was written: in floats, 0.07 of 100 would round up to 8.
        """
        return math.ceil(Fraction(repr(self.rules.early_below)) * self.tiles_in_play)

    @property
    def bonuses(self) -> list[int]:
        """Return the points that each seat is given by the rule `bonus`."""
        bonus = self.rules.bonus
        by_seat = [bonus.get(str(seat), 0) for seat in range(1, self.players + 1)]
        by_seat[-1] += bonus.get("last", 0)
        return by_seat

    def _check_deck(self) -> None:
        """Raise InputError if the deck is past one of the engine's limits, is empty, or lacks its start."""
        deck = self.deck
        faces = [half for design in self.designs for half in design.face.halves]
        edge_ends = max((sum(map(len, edge)) for edge in deck.edges), default=0)
        parts = max((max(len(face.pieces), len(face.symbols)) for face in faces), default=0)
        strand_ends = max((len(strand.ends) for face in faces for strand in face.strands), default=0)
        most_parts = limits.MAX_GOAL_STRANDS if self.rules.formulas or self.board else limits.MAX_STRANDS
        for number, limit, what in (
            (self.tiles, limits.MAX_TILES, "tiles"),
            (self.tiles + len(self.printed), limits.MAX_TILES, "tiles with those printed on the board"),
            (len(self.designs), limits.MAX_DESIGNS, "designs"),
            (len(deck.edges), limits.MAX_EDGES, "different edges"),
            (len(self.kinds), limits.MAX_KINDS, "kinds"),
            (edge_ends, limits.MAX_EDGE_ENDS, "ends on an edge"),
            (strand_ends, limits.MAX_STRAND_ENDS, "ends on a strand"),
            (parts, most_parts, "strands or symbols' places on a tile"),
        ):
            if number > limit:
                raise InputError(
                    f"{deck.source} has {number:,} {what}, and the limit is {limit:,} {what}. Use fewer."
                )
        if not deck.tiles:
            raise InputError(f"{deck.source} has no tiles. Give at least one row a count above 0.")
        if not self.tiles:
            raise InputError(f"{deck.source} has only tiles that the board prints. Add rows to lay.")
        if deck.start and not deck.start.count:
            place = ", ".join(filter(None, (deck.source, deck.start.place)))
            raise InputError(
                f"{place}: the start row '{deck.start.name}' has a count of 0. "
                "Give it a copy, or mark another row as start."
            )

    def _why_unplayable(self) -> str | None:
        """Return the first reason why the game cannot be played, with its mend, or None if it can."""
        rules = self.rules
        if reason := next(refusals(self.deck, rules, self.players), None):
            return reason
        if rules.scoring == "longest-rope" and self.players > len(self.colours):
            return (
                f"scoring = longest-rope needs a colour for each player, and {self.deck.source} has "
                f"{len(self.colours)}. Use fewer players, or add colours."
            )
        if self.players > len(self.colours) > 0:
            return (
                f"goals that pay colour need a kind for each player, and they name {len(self.colours)}. "
                "Use fewer players, or name more kinds."
            )
        # With set_aside = rest, that number is below 0 where the deal alone takes too many tiles.
        aside = max(self.set_aside, 0)
        if self.undealt < aside:
            # The example must suit the greatest player count too.
            largest_hand = (self.tiles - self.openers - aside) // max(*rules.players, self.players)
            example = f", as with --set hand={largest_hand}" if largest_hand > 0 else ""
            opening = f"The opening {plural('tile', self.tables)}, hand" if self.openers else "The rule hand"
            besides = " besides those that the board prints" if self.printed else ""
            return (
                f"too few tiles. {opening} = {rules.hand} for each player and set_aside = {aside} take "
                f"{self.tiles - self.undealt + aside:,}, and {self.deck.source} has {self.tiles:,}{besides}. "
                f"Add tiles, or lower hand or set_aside{example}."
            )
        return workload_refusal(rules, self.tiles_in_play, self._sizes)

    @property
    def _sizes(self) -> Sizes:
        """Return about the most tiles that a formula's sums visit. Tables are taken to grow alike."""
        rules = self.rules
        laid = math.ceil(self.tiles_in_play / self.tables)
        table = (laid + self.has_opening) * self.deck.shape.cells + len(self.printed)
        longest_row = max(rules.table_size or rules.frame_size or [table])
        if self.board:
            longest_row = max(len(set(coordinates)) for coordinates in zip(*self.board.cells, strict=True))
        return Sizes(table, min(longest_row, table), hand=max(rules.hand, 1))
