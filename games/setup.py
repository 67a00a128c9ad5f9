"""A deck and rules at one player count, checked to be playable."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from . import limits
from .errors import InputError, UnplayableError
from .identity import identity_of
from .rules.declarations import Rules
from .rules.goals import EVERY_KIND, Goal
from .rules.refusals import check_names, check_shape, refusals
from .tiles.deck import Deck, Design


@dataclass(frozen=True)
class Setup:
    """All that fixes the odds of a game. Making one raises InputError unless the engine can play it."""

    name: str
    deck: Deck  # with just the own columns that these rules read
    rules: Rules
    players: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.rules.for_shape(self.deck.shape))
        check_shape(self.deck, self.rules)
        check_names(self.deck, self.rules)
        object.__setattr__(self, "deck", self.deck.reading(self.rules.own_columns))
        self._check_deck()
        if reason := self._why_unplayable():
            seats = "1 player" if self.players == 1 else f"{self.players} players"
            raise UnplayableError(f"{self.name} cannot be played by {seats}: {reason}")

    @cached_property
    def designs(self) -> list[Design]:
        return self.deck.designs(self.rules.rotations)

    @cached_property
    def identity(self) -> str:
        early_limit = self.early_limit if self.tiles_in_play < self.tiles_to_play else None
        return identity_of(self.deck, self.rules, [goal.name for goal in self.goals], early_limit)

    @cached_property
    def design_of(self) -> dict[str, int]:
        """Each row's place in `designs`, by its name."""
        return {row.name: number for number, design in enumerate(self.designs) for row in design.rows}

    @cached_property
    def goals(self) -> list[Goal]:
        return self.rules.scored_goals

    @cached_property
    def colours(self) -> list[str]:
        """The kinds that players draw their colours from; none unless ropes or goals pay them."""
        if self.rules.scoring == "longest-rope":
            return self.deck.kinds
        named = {kind for goal in self.goals if goal.to == "colour" for kind in goal.of}
        return sorted(named - {EVERY_KIND} | set(self.deck.kinds if EVERY_KIND in named else ()))

    @cached_property
    def kinds(self) -> list[str]:
        """As the engine numbers them: the colours, and then the deck's other kinds."""
        return list(dict.fromkeys(self.colours + self.deck.kinds))

    @property
    def guessing(self) -> bool:
        return self.rules.guessing and self.rules.scoring == "longest-rope"

    @property
    def tables(self) -> int:
        return self.players if self.rules.tables == "own" else 1

    @property
    def openers(self) -> int:
        """How many of the deck's tiles go to open the tables."""
        return self.deck.start.count if self.deck.start and self.rules.tables == "own" else self.tables

    def in_pile(self, design: Design) -> int:
        """Its copies in the pile as first shuffled."""
        return design.copies - self.openers * any(row.start for row in design.rows)

    @property
    def line(self) -> int:
        """The tiles in a line of the draft; 0 if there is none."""
        return self.players * self.rules.picks if self.rules.draw == "draft" else 0

    @property
    def undealt(self) -> int:
        """Tiles left once the tables are opened and the hands are dealt."""
        return self.deck.tiles - self.openers - self.players * self.rules.hand

    @property
    def set_aside(self) -> int:
        """With those that are too few for a whole line."""
        aside = self.undealt if self.rules.set_aside == "rest" else self.rules.set_aside
        return aside + max(self.undealt - aside, 0) % (self.line or 1)

    @property
    def tiles_to_play(self) -> int:
        """Those that neither open a table nor are set aside."""
        return self.deck.tiles - self.openers - self.set_aside

    @property
    def tiles_in_play(self) -> int:
        """The most that could be laid, given the room on the tables and the number of rounds."""
        rules, most = self.rules, [self.tiles_to_play]
        cells = [math.prod(size) for size in (rules.table_size, rules.frame_size) if size]
        cells += [3 * radius * (radius + 1) + 1 for radius in [rules.table_radius] if radius]
        most += [self.tables * ((room - 1) // self.deck.shape.cells) for room in cells]
        most += [rules.rounds * self.players * rules.tiles_per_turn] * bool(rules.rounds)
        return min(most)

    @cached_property
    def early_limit(self) -> int:
        """A deadlock with fewer tiles laid than this is early."""
        return math.ceil(Fraction(repr(self.rules.early_below)) * self.tiles_in_play)

    @property
    def bonuses(self) -> list[int]:
        bonus = self.rules.bonus
        by_seat = [bonus.get(str(seat), 0) for seat in range(1, self.players + 1)]
        by_seat[-1] += bonus.get("last", 0)
        return by_seat

    def _check_deck(self) -> None:
        deck, faces = self.deck, [half for design in self.designs for half in design.face.halves]
        parts = max((max(len(face.pieces), len(face.symbols)) for face in faces), default=0)
        strand_ends = max((len(strand.ends) for face in faces for strand in face.strands), default=0)
        most_parts = limits.MAX_GOAL_STRANDS if self.goals else limits.MAX_STRANDS
        for found, limit, what in (
            (deck.tiles, limits.MAX_TILES, "tiles"),
            (len(self.designs), limits.MAX_DESIGNS, "designs"),
            (len(deck.edges), limits.MAX_EDGES, "different edges"),
            (len(self.kinds), limits.MAX_KINDS, "kinds"),
            (
                max((sum(map(len, edge)) for edge in deck.edges), default=0),
                limits.MAX_EDGE_ENDS,
                "ends on an edge",
            ),
            (strand_ends, limits.MAX_STRAND_ENDS, "ends on a strand"),
            (parts, most_parts, "strands or symbols' places on a tile"),
        ):
            if found > limit:
                raise InputError(
                    f"{deck.source} has {found:,} {what}, and the limit is {limit:,} {what}. Use fewer."
                )
        if not deck.tiles:
            raise InputError(f"{deck.source} has no tiles. Give at least one row a count above 0.")
        if deck.start and not deck.start.count:
            place = ", ".join(filter(None, (deck.source, deck.start.place)))
            raise InputError(
                f"{place}: the start row '{deck.start.name}' has a count of 0. "
                "Give it a copy, or mark another row as start."
            )

    def _why_unplayable(self) -> str | None:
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
        aside = max(self.set_aside, 0)
        if self.undealt < aside:
            fits = (self.deck.tiles - self.openers - aside) // max(*rules.players, self.players)
            example = f", as with --set hand={fits}" if fits > 0 else ""
            return (
                f"too few tiles. The opening tile{'s' * (self.tables > 1)}, hand = {rules.hand} for each "
                f"player and set_aside = {aside} take {self.deck.tiles - self.undealt + aside:,}, and "
                f"{self.deck.source} has {self.deck.tiles:,}. Add tiles, or lower hand or "
                f"set_aside{example}."
            )
        return None
