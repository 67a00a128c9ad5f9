"""Every word of formulas is declared here, with its meaning and what it can be asked of.

A formula is about a *subject*, which is a set of tiles, and about a player. A *sum* is a word that takes a
formula F in its brackets, and works that out for each of some tiles. docs/rules.md has the full account,
under Formulas.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from .goal_formulas import Formula, Name, Sum, Term

# The subjects, as messages name them.
NETWORK = "a network"
TILE_LAID = "the tile just laid"
PLAYERS_TILES = "a player's tiles"
ONE_TILE = "one tile"
GROUP = "a group or line"
TILE_IN_HAND = "a tile in hand"
SUBJECTS = (NETWORK, TILE_LAID, PLAYERS_TILES, ONE_TILE, GROUP, TILE_IN_HAND)

_TILE_ON_TABLE = (TILE_LAID, ONE_TILE)
_ANY_TILE = (*_TILE_ON_TABLE, TILE_IN_HAND)
_ANY_ON_TABLE = (NETWORK, TILE_LAID, PLAYERS_TILES, ONE_TILE, GROUP)

# What stands in a word's brackets. "any kinds" may also have no brackets at all.
Brackets: TypeAlias = Literal["", "kind", "kinds", "any kinds", "marks", "goal", "formula"]


class Declaration(NamedTuple):
    """What one word means, and where it may stand.

    Attributes:
        meaning: Its row in the manual.
        sentence: Its entry in the glossary of a printed rule sheet, which is for players.
        subjects: What it can be asked of.
        takes: What stands in its brackets.
        example: How it is written, if it has brackets.
        is_of_game: Whether it tells of the game's progress, rather than of the table.
        is_basic: Whether the engine's family "extras" can work it out, with no more in its brackets than one
            kind that it must have.
    """

    meaning: str
    sentence: str
    subjects: tuple[str, ...]
    takes: Brackets = ""
    example: str = ""
    is_of_game: bool = False
    is_basic: bool = False


WORDS = {
    "tiles": Declaration(
        meaning="how many tiles it has",
        sentence="how many tiles it lies on",
        subjects=SUBJECTS,
        is_basic=True,
    ),
    "closed": Declaration(
        meaning="1 if it has no open end, else 0",
        sentence="1 if it is closed, or else 0",
        subjects=(NETWORK,),
        is_basic=True,
    ),
    "open_ends": Declaration(
        meaning="its ends that face an empty cell",
        sentence="its ends that face an empty place",
        subjects=(NETWORK,),
        is_basic=True,
    ),
    "loop": Declaration(
        meaning="1 if each of its strands has two ends and both are joined, else 0",
        sentence="1 if it is a ring with no branch, or else 0",
        subjects=(NETWORK,),
        is_basic=True,
    ),
    "beside": Declaration(
        meaning="how many networks of that kind it borders",
        sentence="how many networks of that kind it borders",
        subjects=(NETWORK,),
        takes="kind",
        example="beside(city)",
        is_basic=True,
    ),
    "beside_closed": Declaration(
        meaning="how many closed networks of that kind it borders",
        sentence="how many closed networks of that kind it borders",
        subjects=(NETWORK,),
        takes="kind",
        example="beside_closed(city)",
        is_basic=True,
    ),
    "has": Declaration(
        meaning="1 if one of those kinds is on a side, or is its site",
        sentence="1 if the tile shows that kind, or else 0",
        subjects=_ANY_TILE,
        takes="kinds",
        example="has(lake)",
    ),
    "sides": Declaration(
        meaning="how many of its sides carry one of those kinds",
        sentence="how many of the tile’s sides show that kind",
        subjects=_ANY_TILE,
        takes="kinds",
        example="sides(lake)",
    ),
    "touching": Declaration(
        meaning="its sides that touch a tile",
        sentence="the tile’s sides that touch another",
        subjects=_TILE_ON_TABLE,
        is_basic=True,
    ),
    "matches": Declaration(
        meaning="its touching sides where the two edges agree; with kinds, only where either carries one",
        sentence="the tile’s sides that touch another and share a kind with it; "
        "but a kind that has its own rule of what it meets counts only against those",
        subjects=_TILE_ON_TABLE,
        takes="any kinds",
        example="matches(lake)",
        is_basic=True,
    ),
    "x": Declaration(
        meaning="its column, counted east from the opening tile's 0",
        sentence="how many places the tile lies to the right of the opening tile, or below 0 to its left",
        subjects=_TILE_ON_TABLE,
    ),
    "y": Declaration(
        meaning="its row, counted south from the opening tile's 0",
        sentence="how many places the tile lies below the opening tile, or below 0 above it",
        subjects=_TILE_ON_TABLE,
    ),
    "on": Declaration(
        meaning="1 if the board marks its cell with one of those words",
        sentence="1 if the tile lies on a space with that mark, or else 0",
        subjects=_TILE_ON_TABLE,
        takes="marks",
        example="on(gold)",
    ),
    "yours": Declaration(
        meaning="1 if the player laid it",
        sentence="1 if you laid the tile, or else 0",
        subjects=_TILE_ON_TABLE,
    ),
    "closes": Declaration(
        meaning="how many networks of those kinds its move closed, sites too",
        sentence="how many networks of that kind the tile has just closed",
        subjects=(TILE_LAID,),
        takes="kinds",
        example="closes(road)",
    ),
    "in_row": Declaration(
        meaning="F added up over all the tiles of its row, itself too, across any gaps",
        sentence="what is in the brackets, added up over all the tiles in the tile’s row",
        subjects=_TILE_ON_TABLE,
        takes="formula",
        example="in_row(tower)",
    ),
    "in_column": Declaration(
        meaning="F added up over all the tiles of its column, itself too, across any gaps",
        sentence="what is in the brackets, added up over all the tiles in the tile’s column",
        subjects=_TILE_ON_TABLE,
        takes="formula",
        example="in_column(tower)",
    ),
    "total": Declaration(
        meaning="F added up over its tiles",
        sentence="what is in the brackets, added up over its tiles",
        subjects=_ANY_ON_TABLE,
        takes="formula",
        example="total(has(lake))",
    ),
    "most": Declaration(
        meaning="the highest F among its tiles, or 0 if it has none",
        sentence="the highest that any of its tiles has of what is in the brackets",
        subjects=_ANY_ON_TABLE,
        takes="formula",
        example="most(floors)",
    ),
    "least": Declaration(
        meaning="the lowest F among its tiles, or 0 if it has none",
        sentence="the lowest that any of its tiles has of what is in the brackets",
        subjects=_ANY_ON_TABLE,
        takes="formula",
        example="least(floors)",
    ),
    "next_to": Declaration(
        meaning="F added up over the tiles outside it that share a side with it",
        sentence="what is in the brackets, added up over the tiles that share a side with it",
        subjects=_ANY_ON_TABLE,
        takes="formula",
        example="next_to(heron)",
    ),
    "around": Declaration(
        meaning="F added up over the tiles outside it that share a side or a corner with it",
        sentence="what is in the brackets, added up over the tiles that share a side or a corner with it",
        subjects=_ANY_ON_TABLE,
        takes="formula",
        example="around(heron)",
    ),
    "on_table": Declaration(
        meaning="F added up over every tile on the player's table, opening and printed ones too",
        sentence="what is in the brackets, added up over every tile on the table",
        subjects=_ANY_ON_TABLE,
        takes="formula",
        example="on_table(heron)",
    ),
    "players": Declaration(
        meaning="how many players there are",
        sentence="how many are playing",
        subjects=SUBJECTS,
        is_of_game=True,
    ),
    "pile": Declaration(
        meaning="the tiles left in the pile and the market",
        sentence="how many tiles are left to draw",
        subjects=SUBJECTS,
        is_of_game=True,
    ),
    "round": Declaration(
        meaning="the round being played, from 1; at the end, the last one",
        sentence="the number of the round",
        subjects=SUBJECTS,
        is_of_game=True,
    ),
    "score": Declaration(
        meaning="the player's bonus and points so far",
        sentence="your points so far",
        subjects=SUBJECTS,
        is_of_game=True,
    ),
    "paid": Declaration(
        meaning="what that goal has paid the player so far",
        sentence="what that goal has paid you so far",
        subjects=SUBJECTS,
        takes="goal",
        example="paid(roads)",
        is_of_game=True,
    ),
    "in_hand": Declaration(
        meaning="F added up over the tiles in the player's hand",
        sentence="what is in the brackets, added up over the tiles in your hand",
        subjects=SUBJECTS,
        takes="formula",
        example="in_hand(tiles)",
        is_of_game=True,
    ),
}
# A parameter or a column with one of these names takes its place, so that a stored game keeps its meaning.
YIELDING_WORDS = frozenset(name for name, word in WORDS.items() if not word.takes and not word.is_basic)
NEIGHBOUR_SUMS = ("next_to", "around")  # Only these may stand inside another sum.


def words_of(subject: str) -> list[str]:
    """Return the words that can be asked of a subject."""
    return [name for name, word in WORDS.items() if subject in word.subjects]


def subject_inside(term: Sum) -> str:
    """Return what the formula in a sum's brackets is about."""
    return TILE_IN_HAND if term.name == "in_hand" else ONE_TILE


def words_in(formula: Formula) -> Iterator[tuple[Term, Declaration]]:
    """Yield each of our words in a formula, inside sums too, with its declaration."""
    return ((term, WORDS[term.name]) for term in formula.all_terms() if not isinstance(term, Name))


def kinds_in(formula: Formula) -> list[str]:
    """Return each kind that a formula names, as `formula_name` spells it."""
    return _arguments(formula, ("kind", "kinds", "any kinds"))


def marks_in(formula: Formula) -> list[str]:
    """Return each mark of the board that a formula names, as `formula_name` spells it."""
    return _arguments(formula, ("marks",))


def goals_in(formula: Formula) -> list[str]:
    """Return each goal that a formula names, as `formula_name` spells it."""
    return _arguments(formula, ("goal",))


def _arguments(formula: Formula, brackets: tuple[Brackets, ...]) -> list[str]:
    """Return each name that stands in brackets of these sorts, once."""
    terms = (term for term, word in words_in(formula) if word.takes in brackets)
    return list(dict.fromkeys(argument for term in terms for argument in term.arguments))


def is_basic(formula: Formula) -> bool:
    """Return whether the engine's family "extras" can work out every word of a formula."""
    return all(is_basic_word(term) for term, _ in words_in(formula))


def is_basic_word(term: Term) -> bool:
    """Return whether a term is one of our words, in a form that the family "extras" can work out."""
    if isinstance(term, Name):
        return False
    word = WORDS[term.name]
    return word.is_basic and not (word.takes == "any kinds" and term.arguments)
