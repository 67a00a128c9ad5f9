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
_LIKENESS_OF_A_SLIP = 0.75  # This is stricter than for a mere hint, since such a name is refused.


@dataclass(frozen=True)
class Hints:
    """Hints only settle doubts: a list that is plainly of squares is read so, whatever `shape` says.

    Attributes:
        parameters: The names that a count may use, with their values.
        shape: The value of the rule `shape`, if the game gives it.
        own: The designer's own columns that the rules read.
        usual_shape: The shape of the deck that this list replaces. It only changes the words of a question.
    """

    parameters: Mapping[str, Number] = field(default_factory=dict)
    shape: Shape | None = None
    own: OwnColumns = field(default_factory=OwnColumns)
    usual_shape: Shape | None = None

    def check_name(self, name: str, problem: str, known: tuple[str, ...] = COLUMNS) -> None:
        """Raise InputError, beginning with `problem`, if a column's name looks like a slip for a `known` one.

        Any other name may be given to a column of the designer's own.
        """
        if name in (*known, *_OWN_NAMES) or self.own.has(name):
            return
        hint = did_you_mean(name, (*known, *_OWN_NAMES), likeness=_LIKENESS_OF_A_SLIP)
        if hint or is_reserved(name):
            hint = hint or f" The usual ones are {', '.join(known)}."
            raise InputError(
                f"{problem} {quoted(name)}.{hint} If it is a symbol, name it in a formula first."
            )
