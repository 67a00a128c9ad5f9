"""The words that designers head their columns with."""

import re
import unicodedata
from functools import lru_cache
from itertools import product

from ..tiles.shapes import HEX, SQUARE


def _words(text: str) -> list[str]:
    """Return the words of a text, which is easier to read than a list of them."""
    return text.split()


def _sets(*texts: str) -> list[list[str]]:
    """Return the words of each text, once for every way to choose among those that stand as `a|b`."""
    sets: list[list[str]] = []
    for text in texts:
        choices = [word.split("|") for word in text.split()]
        sets += map(list, product(*choices))
    return sets


# Each set has north, east, south and west, as `header_word` spells them. A header is read by whole sets where
# it can be, since one letter may differ between them: O is east in German and west in French.
NUMBERED_SIDES = [
    *_sets("side1 side2 side3 side4", "side0 side1 side2 side3"),
    *_sets("sidea b sidec d"),  # "Side B" is spelt just b, since it may also mean bottom; likewise d.
]
# The words of these sets may be mixed, as in "Top, E, Down, W".
MIXABLE_SIDES = _sets("north east south west", "top right bottom left", "up right down left", "n e s w")
ENGLISH_SIDES = [*MIXABLE_SIDES, *_sets("t r b l", "u r d l")]
# These give way to any other whole set: beside N, O, S and W, an L is a level, and not Portuguese for east.
LAST_RESORT_SIDES = _sets("n l s o")
SIDE_SETS = [
    *ENGLISH_SIDES,
    *_sets("upper right lower left", "n o s w", "n e s o", "n o z w"),
    *_sets("nord ost sud west", "norden osten suden westen", "oben rechts unten links"),  # German
    *_sets("nord est sud ouest", "haut|dessus droite|droit bas|dessous gauche"),  # French
    *_sets("norte este|leste sur|sul oeste"),  # Spanish and Portuguese
    *LAST_RESORT_SIDES,
    *_sets("arriba|superior derecha|derecho abajo|inferior izquierda|izquierdo"),
    *_sets("cima|acima|topo|superior direita|direito baixo|abaixo|base|inferior esquerda|esquerdo"),
    *_sets("nord est sud ovest", "alto|sopra|su destra|destro basso|sotto|giu sinistra|sinistro"),  # Italian
    *_sets("noord oost zuid west", "noorden oosten zuiden westen"),  # Dutch
    *_sets("boven rechts onder|beneden links"),
    *_sets("połnoc wschod południe zachod", "gora prawo|prawa doł lewo|lewa"),  # Polish
    *_sets("gorny|gorna prawy|prawa dolny|dolna lewy|lewa"),
    *_sets("edgen edgee edges edgew", "siden sidee sides sidew"),
    *NUMBERED_SIDES,
]
# These sets spell the sides out, so each of their words names one side wherever it stands.
WORDED_SIDES = [
    sides for sides in SIDE_SETS if len(sides[0]) > 1 and not sides[0].startswith(("edge", "side"))
]

# Each of these sets has a hexagon's sides, from side1.
HEX_FROM_ONE = _words("side1 side2 side3 side4 side5 side6")
HEX_FROM_ZERO = _words("side0 side1 side2 side3 side4 side5")
HEX_NUMBERED = [
    HEX_FROM_ONE,
    HEX_FROM_ZERO,
    *_sets("sidea b|sideb|edgeb sidec d|sided|edged e|sidee|edgee sidef"),
]
HEX_LETTERS = _words("a b c d e f")
HEX_COMPASS = _sets(
    *("n ne se s sw nw", "n no so s sw nw", "n ne se s so no"),  # flat tops
    "north northeast southeast south southwest northwest",
    "top topright bottomright bottom bottomleft topleft",
    "top|up upperright lowerright bottom|down lowerleft upperleft",
    *("ne e se sw w nw", "no o so sw w nw", "ne e se so o no"),  # pointed tops
    "northeast east southeast southwest west northwest",
    "topright right bottomright bottomleft left topleft",
    "upperright right lowerright lowerleft left upperleft",
)
SETS_OF = {SQUARE: SIDE_SETS, HEX: [*HEX_NUMBERED, *HEX_COMPASS, HEX_LETTERS]}

# Under these, a column is the names only if no name stands beside two different tiles.
VAGUE_NAMES = _words(
    "tiles cards tuile carte karte plattchen loseta ficha carta tessera peca tegel kaart kafelek karta "
    "domino label id tiletype cardtype type shape description"
)
# These words may head counts, but head something else more often: the tile's name, or its own number. So
# they give way to a plain word for the count, and are asked about unless another column has that part.
FIRST_MEANINGS = {"nombre": "name", "plattchen": "number"}
# For a word whose meaning differs by language, this has its meaning by the heading of the west side.
MEANINGS_BY_LANGUAGE = {
    "nombre": {
        **dict.fromkeys(_words("ouest gauche"), "count"),  # French
        **dict.fromkeys(_words("oeste izquierda izquierdo"), "name"),  # Spanish
    },
}
# These head the tiles' own numbers as often as counts.
VAGUE_COUNTS = [*_words("num tiles cards pieces stuck"), *FIRST_MEANINGS]
# These mean copies in Polish and Italian, but a copy in German and French, so they may head a note.
NOTES_OR_COUNTS = _words("kopie copie")

# These head the parts of a tile besides single sides. Of several that could be the name, the earliest wins.
COLUMN_WORDS = {
    "name": _words("name nom nombre nome naam nazwa tile card title design piece") + VAGUE_NAMES,
    "count": _words(
        "count counts qty qnty quantity copies amount cnt pcs howmany frequency freq "
        "numberoftiles numberofcards nooftiles numtiles numcards indeck inbox "
        "anzahl menge stuckzahl stk exemplare kopien quantite qte exemplaires cantidad copias ejemplares "
        "unidades quantita qta copie esemplari quantidade qtd exemplares aantal stuks exemplaren "
        "ilosc liczba sztuk sztuki szt kopie"
    )
    + VAGUE_COUNTS,
    "edges": _words("edges sides edge pattern"),
    "strands": _words("strands strand"),
    "start": _words("start starting starter opening"),
    "points": _words("points point pts vp vps score"),
    "tags": _words("tags tag"),
}
# The next three lists speak of a column of numbers in a list that has no word for the count.
# Under one of the first, numbers that recur are taken for counts.
NUMBER_WORDS = _words("# number no nr n total perset perdeck perbox pergame")
MEASURES_IF_EQUAL = _words("weight")  # Tiles all weigh the same, but weights that differ may be copies.
NOT_A_COUNT = _words("id index row page sheet image art cost price size year version level value set rank")

CORNERS = _words(
    "ne se sw nw northeast southeast southwest northwest topright bottomright bottomleft topleft "
    "upperright lowerright lowerleft upperleft"
)
MORE_SIDES = _words("side5 side6 side7 sidef sideg")  # A square has none of these.
SEVENTH_LETTER = "g"  # A header that goes on from F to this only letters its columns.
COULD_BE_KINDS = _words("edge")  # A row with no other known word may be a tile.

# These words add nothing to a heading that has others.
FILLERS = _words("edge side tile card of the is number no num victory terrain type")
KNOWN = {word for words in (*SIDE_SETS, *COLUMN_WORDS.values(), CORNERS, MORE_SIDES) for word in words}

_LETTERS_LOOKED_AT = 80  # A cell may be a long note, and no heading that we know is longer than this.
_UNITS = r"g|(?i:kg|gr|gram(me?)?s?|oz|lbs?|gsm|mm|cm|inch(es)?|px|eur|usd|gbp)|[€$£]"


def unaccented(text: str) -> str:
    """Return the text without its accents."""
    if text.isascii():
        return text
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    )


def spaced(header: str) -> str:
    """Return a header in small letters, with a gap where camelCase had a capital."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:_LETTERS_LOOKED_AT]).lower()


@lru_cache(maxsize=4096)
def header_word(header: str) -> str:
    """Return one spelling for a header: 'North edge (top)' is north, '# of copies' copies, 'Edge 1' side1."""
    plain = re.sub(r"/(?= ?(set|deck|box|game)$)", " per ", spaced(unaccented(header)))  # as in '# / set'
    before_brackets = re.sub(r"(?<=\S)\s*[(\[].*", "", plain)
    words = re.findall(r"[^\W_]+", before_brackets)
    whole = "".join(words)
    # B, D and E are left out of the letters, since "Side B" may be bottom, D down and E east.
    if numbered := re.fullmatch(r"(?:edge|side)([0-7acfg])|[es]([0-7])", whole):
        return f"side{numbered[1] or numbered[2]}"
    if whole in COLUMN_WORDS["count"]:  # "Number of tiles" is mostly fillers.
        return whole
    telling = "".join(word for word in words if word not in FILLERS) or whole or plain.strip()
    return re.sub(r"^(edge|side)(?=\w\w)|(?<=\w)(edge|side)$", "", telling)  # as in 'northedge'


def has_unit(header: str) -> bool:
    """Return whether a header ends in a unit of weight, length or money, as 'Weight (g)' does."""
    return bool(re.search(rf"([(\[/]|\bin) ?({_UNITS})\.? ?[)\]]?$", header[-_LETTERS_LOOKED_AT:]))


def is_reserved(header: str) -> bool:
    """Return whether a designer's own column with this header would confuse the reading of a clean list.

    A clean list has a column headed name and one for each side, which win over other words for those.
    """
    word = header_word(header)
    if word == "name" or word in COLUMN_WORDS["count"]:
        return True
    return word in KNOWN and word not in (*COLUMN_WORDS["name"], *COLUMN_WORDS["edges"])


def own_heading(header: str) -> str:
    """Return a header without the word that a clean list puts before a reserved one: 'own VP' is VP."""
    rest = header.removeprefix("own ")
    return rest if is_reserved(rest) else header
