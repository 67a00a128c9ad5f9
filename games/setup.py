"""A deck and rules at one player count, checked to be playable."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from .deck import Deck, Design
from .errors import InputError, UnplayableError
from .limits import MAX_DESIGNS, MAX_EDGES, MAX_KINDS, MAX_TILES
from .rules import Rules


@dataclass(frozen=True)
class Setup:
    """All that fixes the odds of a game. Making one raises InputError unless the engine can play it."""

    name: str
    deck: Deck
    rules: Rules
    players: int

    def __post_init__(self) -> None:
        self._check_deck()
        if reason := self._why_unplayable():
            seats = "1 player" if self.players == 1 else f"{self.players} players"
            raise UnplayableError(f"{self.name} cannot be played by {seats}: {reason}")

    @cached_property
    def designs(self) -> list[Design]:
        return self.deck.designs(self.rules.rotations)

    @cached_property
    def colours(self) -> list[str]:
        """The secret colours that players draw from; none unless ropes are scored."""
        return self.deck.kinds if self.rules.scoring == "longest-rope" else []

    @property
    def guessing(self) -> bool:
        return self.rules.guessing and self.rules.scoring == "longest-rope"

    @property
    def undealt(self) -> int:
        """Tiles left once the table is opened and the hands are dealt."""
        return self.deck.tiles - 1 - self.players * self.rules.hand

    @property
    def set_aside(self) -> int:
        return self.undealt if self.rules.set_aside == "rest" else self.rules.set_aside

    @property
    def tiles_in_play(self) -> int:
        """The most that could be laid: those that are not set aside, or as many as the table has room for."""
        tiles, size = self.deck.tiles - 1 - self.set_aside, self.rules.table_size
        return min(tiles, math.prod(size) - 1) if size else tiles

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
        deck = self.deck
        for found, limit, what in (
            (deck.tiles, MAX_TILES, "tiles"),
            (len(self.designs), MAX_DESIGNS, "designs"),
            (len(deck.edges), MAX_EDGES, "different edges"),
            (len(deck.kinds), MAX_KINDS, "kinds"),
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
        if rules.hand == 0 and rules.draw == "refill":
            return "with hand = 0 and draw = refill nobody ever holds a tile. Raise hand, or set draw=before."
        if rules.hand == 0 and rules.ending == "out":
            return "with hand = 0 and ending = out it is over at once. Raise hand, or set ending=all-laid."
        if rules.scoring == "knots-tied" and self.players > 1:
            return "scoring = knots-tied is for one player. Set players=1, or choose another scoring."
        if rules.scoring == "longest-rope" and self.players > len(self.colours):
            return (
                f"scoring = longest-rope needs a colour for each player, and {self.deck.source} has "
                f"{len(self.colours)}. Use fewer players, or add colours."
            )
        aside = max(self.set_aside, 0)
        if self.undealt < aside:
            fits = (self.deck.tiles - 1 - aside) // max(*rules.players, self.players)
            example = f", as with --set hand={fits}" if fits > 0 else ""
            return (
                f"too few tiles. The opening tile, hand = {rules.hand} for each player and set_aside = "
                f"{aside} take {self.deck.tiles - self.undealt + aside:,}, and {self.deck.source} has "
                f"{self.deck.tiles:,}. Add tiles, or lower hand or set_aside{example}."
            )
        return None
