"""Which words a formula may use, given where it stands. words.py explains subjects and sums."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError, listed, quoted
from .goal_formulas import Formula, Name, Sum, Term
from .words import (
    NEIGHBOUR_SUMS,
    NETWORK,
    TILE_IN_HAND,
    TILE_LAID,
    WORDS,
    subject_inside,
    words_of,
)

WORDS_OF_THE_GAME = frozenset(name for name, word in WORDS.items() if word.is_of_game)


class PlacedFormula(NamedTuple):
    """A formula of a game, and where it stands.

    Attributes:
        place: Its key, as `--set` names it, such as "goals.herons.each".
        subject: What it is about, outside any sum.
        barred: The words that it may not use anywhere, although its subject has them.
        why_barred: The reason, as a clause about the key.
    """

    place: str
    formula: Formula
    subject: str
    barred: frozenset[str] = frozenset()
    why_barred: str = ""

    @property
    def where(self) -> str:
        """Return the beginning of a message about something in the formula."""
        return f"{self.place}: in {quoted(self.formula.text)},"

    @property
    def owner(self) -> str:
        """Return the goal or the rule that it belongs to, such as "goals.herons"."""
        return self.place.rpartition(".")[0] or self.place

    def usable_words(self, subject: str) -> list[str]:
        """Return the words that may stand in it where the subject is this one."""
        return [name for name in words_of(subject) if name not in self.barred]

    def terms(self) -> Iterator[tuple[Term, tuple[Sum, ...]]]:
        """Yield each term, with the sums that it stands inside, the outermost first."""
        return _terms(self.formula, ())

    def subject_within(self, sums: tuple[Sum, ...]) -> str:
        """Return what a term is about that stands inside these sums."""
        return subject_inside(sums[-1]) if sums else self.subject

    def check_words(self) -> None:
        """Raise InputError for the first of our words that may not stand where it does."""
        for term, sums in self.terms():
            if not isinstance(term, Name) and (problem := self._problem(term, sums)):
                raise InputError(f"{self.where} {problem}")

    def _problem(self, term: Term, sums: tuple[Sum, ...]) -> str:
        """Return why a word may not stand inside these sums, with the mend, or an empty text if it may."""
        name = term.name
        if name in self.barred:
            return f"the word {name} cannot be used: {self.why_barred}. Take it out."
        if isinstance(term, Sum) and sums and (len(sums) > 1 or name not in NEIGHBOUR_SUMS):
            return (
                f"{name} stands inside {sums[-1].name}. A sum may hold next_to or around but no other sum, "
                "and those then hold none. Move it outside the brackets."
            )
        subject = self.subject_within(sums)
        homes = WORDS[name].subjects
        if subject in homes:
            return ""
        whose = f"inside {sums[-1].name} the formula" if sums else "this formula"
        return (
            f"the word {name} measures {listed(homes, last='or')}, and {whose} is about {subject}. "
            f"{self._mend(term, subject, is_inside_sum=bool(sums))}"
        )

    def _mend(self, term: Term, subject: str, is_inside_sum: bool) -> str:
        """Return what to do about a word that cannot be asked of `subject`."""
        homes = WORDS[term.name].subjects
        is_goals_points = self.place.endswith(".points")
        if subject == TILE_IN_HAND:
            return "Such a tile has only symbols, has, sides and tiles."
        if is_inside_sum and self.subject in homes:
            return "Move it outside the brackets."
        if homes == (NETWORK,):
            return "Give the goal an of." if is_goals_points else "Use it in the points of a goal with an of."
        if homes == (TILE_LAID,):
            return "Use it in again, or in the points of a goal with when = laid that is about that tile."
        if isinstance(term, Sum):
            return "Use it in a goal with each, which is about one tile at a time."
        return f"To add it up over the tiles, write total({term.text})."


def _terms(formula: Formula, sums: tuple[Sum, ...]) -> Iterator[tuple[Term, tuple[Sum, ...]]]:
    """Yield each term of a formula that stands inside `sums`, with all the sums around that term."""
    for term in formula.words:
        yield term, sums
        if isinstance(term, Sum):
            yield from _terms(term.body, (*sums, term))
