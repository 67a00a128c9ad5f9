"""What a game's rules tell the reader of its deck list."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import InputError, did_you_mean, quoted
from ..formulas.counts import Number
from ..tiles.shapes import Shape
from ..tiles.symbols import OwnColumns
from .header_words import is_reserved
from .options import COLUMNS

_OWN_NAMES = ("site", "rank", "image")


@dataclass(frozen=True)
class Hints:
    """They only settle doubts: a list that is plainly of squares is read so, whatever `shape` says."""

    parameters: Mapping[str, Number] = field(default_factory=dict)  # that a count may name
    shape: Shape | None = None  # where that rule is given
    own: OwnColumns = field(default_factory=OwnColumns)
    usual_shape: Shape | None = None  # of the deck that this list replaces; it only words a question

    def check_name(self, name: str, problem: str, known: tuple[str, ...] = COLUMNS) -> None:
        """Any name may be given to a column of the designer's own, unless it looks like a slip for ours."""
        if name in (*known, *_OWN_NAMES) or self.own.has(name):
            return
        hint = did_you_mean(name, (*known, *_OWN_NAMES), likeness=0.75)
        if hint or is_reserved(name):
            hint = hint or f" The usual ones are {', '.join(known)}."
            raise InputError(f"{problem} {quoted(name)}.{hint} If it is a symbol, name it in a goal first.")
