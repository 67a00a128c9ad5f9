"""Every word of the formulas, as fits a subject, and formulas and conditions made of them.

A *template* is a word whose brackets are still to be filled, such as "has({kinds})".
"""

from typing import NamedTuple

from hypothesis import strategies as st

from ..refusals import LONGEST_FORMULA
from .goals import FORMS, formulas
from .plain import any_of, one_in

MARKS = ("swamp", "mine")
COUNTS = ("tiles", "crowns", "gems")
OF_A_HELD_TILE = (*COUNTS, "has({kinds})", "sides({kinds})")
OF_A_TILE = (*OF_A_HELD_TILE, "touching", "matches", "matches({kinds})", "x", "y", "on({mark})", "yours")
OF_A_NETWORK = (*COUNTS, "closed", "open_ends", "loop", "beside({kind})", "beside_closed({kind})")
NEIGHBOUR_SUMS = ("next_to({plain})", "around({plain})")
NEAR_SUMS = ("total({term})", "most({term})", "least({term})", "next_to({term})", "around({term})")
STRAIGHT_SUMS = ("in_row({term})", "in_column({term})")  # which hexagons do not have
TABLE_SUM = "on_table({term})"
PLAIN_OF_THE_GAME = ("players", "pile", "round", "score % 7", "paid({goal}) % 5")  # a sum may hold these
OF_THE_GAME = (*PLAIN_OF_THE_GAME, "in_hand({held})")

LOGIC = (
    "({} and {})",
    "({} or {})",
    "(not {})",
    "({} or {} and not {})",  # without inner brackets, so precedence counts
    "(not {} == {})",
)
FORMS_WITH_LOGIC = FORMS + LOGIC * 2
TERMS = ("{}", "{}", "{}", "{} + {}", "{} - 2", "{} * {}", "not {}", "{} or {}", "{} > {}")  # a sum's F
# Most tiles meet these, so that groups and lines form. The last two are at the mercy of their words.
CONDITIONS = ("{} or {}", "{} % 3 != 2", "not {} or {}", "{} >= {}", "{} + x + y != 1", "{}", "{} and not {}")


class Vocabulary(NamedTuple):
    """What the formulas of one game may name, and which words the formula being drawn may use."""

    kinds: tuple
    goals: tuple  # as a formula writes their names
    shape: str
    has_board: bool
    has_player: bool = True  # whether it may say `yours`
    has_game: bool = True  # whether it may use the words of the game
    is_often_read: bool = False  # then sums hold no sums, which the reference would take seconds over

    def for_placements(self):
        """Return the vocabulary of `may_lay` and `must_lay`."""
        return self._replace(has_game=False, is_often_read=True)

    def for_patterns(self):
        """Return the vocabulary of a goal's `each`, `groups` or `lines`."""
        return self.for_placements()._replace(has_player=False)

    def usable(self, templates):
        """Return the templates without those that are refused, or that would name nothing."""
        barred = set()
        if self.shape == "hex":
            barred.update(STRAIGHT_SUMS)
        if not self.has_board:
            barred.add("on({mark})")
        if not self.has_player:
            barred.add("yours")
        if not self.has_game:
            barred.update(OF_THE_GAME)
        if not self.goals:
            barred.add("paid({goal}) % 5")
        return [template for template in templates if template not in barred]

    def templates(self, subject):
        """Return the templates of a "network", a "tile", the "tile just laid", or another "set" of tiles."""
        own = {
            "network": OF_A_NETWORK,
            "tile": (*OF_A_TILE, *STRAIGHT_SUMS),
            "tile just laid": (*OF_A_TILE, *STRAIGHT_SUMS, "closes({kinds})"),
            "set": COUNTS,
        }
        return self.usable([*own[subject], *NEAR_SUMS, TABLE_SUM])


@st.composite
def filled(draw, template, vocabulary):
    """Draw the word that a template stands for."""
    kind = any_of(*vocabulary.kinds)
    # Some come twice: `yours`, by which payees differ, and the counts, which are what designers add up.
    plain = vocabulary.usable([*OF_A_TILE, "yours", *COUNTS, *PLAIN_OF_THE_GAME])
    nested = [] if vocabulary.is_often_read else NEIGHBOUR_SUMS * 2
    fillers = {
        "kind": lambda: kind,
        "kinds": lambda: st.lists(kind, min_size=1, max_size=2, unique=True).map(", ".join),
        "mark": lambda: any_of(*MARKS),
        "goal": lambda: any_of(*vocabulary.goals),
        "held": lambda: phrases(TERMS, [*OF_A_HELD_TILE, *OF_A_HELD_TILE, "pile"], vocabulary),
        "plain": lambda: phrases(TERMS, plain, vocabulary),
        "term": lambda: phrases(TERMS, [*plain, *nested], vocabulary),
    }
    blanks = {blank: draw(filler()) for blank, filler in fillers.items() if f"{{{blank}}}" in template}
    return template.format(**blanks)


@st.composite
def phrases(draw, forms, templates, vocabulary):
    """Draw one of the `forms`, with a word from the `templates` in each "{}"."""
    form = draw(any_of(*forms))
    words = [draw(filled(draw(any_of(*templates)), vocabulary)) for _ in range(form.count("{}"))]
    return form.format(*words)


@st.composite
def payments(draw, subject, vocabulary):
    """Draw a goal's `points`: a word of the subject plus a formula, so that it is seldom 0."""
    templates = vocabulary.templates(subject)
    words = [draw(filled(draw(any_of(*templates)), vocabulary)) for _ in range(2)]
    if draw(one_in(2)):
        words.append(draw(filled(draw(any_of(*vocabulary.usable(OF_THE_GAME))), vocabulary)))
    text = f"{words[0]} + {draw(formulas(words[1:], 2, FORMS_WITH_LOGIC))}"
    return text if len(text) <= LONGEST_FORMULA else words[0]


def patterns(vocabulary):
    """Return a strategy for the condition of a goal's `each`, `groups` or `lines`."""
    vocabulary = vocabulary.for_patterns()
    return phrases(CONDITIONS, vocabulary.templates("tile"), vocabulary)
