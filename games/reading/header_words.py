"""The words that designers head their columns with."""

import re
import unicodedata
from functools import lru_cache
from itertools import product

from ..tiles.shapes import HEX, SQUARE


def _words(text: str) -> list[str]:
    return text.split()


def _sets(*texts: str) -> list[list[str]]:
    """Every way to choose among the words that stand as `a|b`."""
    return [list(one) for text in texts for one in product(*(word.split("|") for word in text.split()))]


# North, east, south and west, as `header_word` spells them. A header is read by whole sets where it can be,
# since one letter may differ between them: O is east in German and west in French.
NUMBERED_SIDES = [
    *map(_words, ("side1 side2 side3 side4", "side0 side1 side2 side3")),
    _words("sidea b sidec d"),  # 'Side B' and 'Side D' may also be bottom and down
]
SIDE_SETS = [
    *_sets("north east south west", "top right bottom left", "up right down left"),
    *_sets("n e s w", "t r b l", "u r d l", "upper right lower left", "n o s w", "n e s o", "n o z w"),
    *_sets("nord ost sud west", "norden osten suden westen", "oben rechts unten links"),  # German
    *_sets("nord est sud ouest", "haut|dessus droite|droit bas|dessous gauche"),  # French
    *_sets("norte este|leste sur|sul oeste", "n l s o"),  # Spanish and Portuguese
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
WORDED_SIDES = [one for one in SIDE_SETS if len(one[0]) > 1 and not one[0].startswith(("edge", "side"))]
MIXABLE_SIDES = SIDE_SETS[:4]
PORTUGUESE_INITIALS = _words("n l s o")
FRENCH_WEST, SPANISH_WEST = _words("ouest gauche"), _words("oeste izquierda izquierdo")

# A hexagon's sides likewise, from side1.
HEX_NUMBERED = [
    *map(_words, ("side1 side2 side3 side4 side5 side6", "side0 side1 side2 side3 side4 side5")),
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

VAGUE_NAMES = _words(
    "tiles cards tuile carte karte plattchen loseta ficha carta tessera peca tegel kaart kafelek karta "
    "domino label id tiletype cardtype type shape description"
)
# These head names first of all: nombre is a number only in French, and Plättchen is one tile or several.
NAMES_OR_COUNTS = _words("nombre plattchen")
VAGUE_COUNTS = _words("num tiles cards pieces stuck") + NAMES_OR_COUNTS  # or the tiles' own numbers
NOTES_OR_COUNTS = _words("kopie copie")  # copies in Polish and Italian, but a copy in German and French

# The other columns. Of several that could be the name, the earliest word here wins.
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
NUMBER_WORDS = _words("# number no nr n total perset perdeck perbox pergame")  # counts, or tiles' numbers
NOT_A_COUNT = _words("id index row page sheet image art cost price size year version level value set rank")
CORNERS = _words(
    "ne se sw nw northeast southeast southwest northwest topright bottomright bottomleft topleft "
    "upperright lowerright lowerleft upperleft"
)
MORE_SIDES = _words("side5 side6 side7 sidef sideg")  # than a square has

FILLERS = _words("edge side tile card of the is number no num victory terrain type")
KNOWN = {word for words in (*SIDE_SETS, *COLUMN_WORDS.values(), CORNERS, MORE_SIDES) for word in words}


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def spaced(header: str) -> str:
    """In small letters, with a gap where camelCase had a capital."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:80]).lower()


@lru_cache(maxsize=4096)
def header_word(header: str) -> str:
    """One spelling for a header: 'North edge (top)' is north, '# of copies' copies, and 'Edge 1' side1."""
    plain = re.sub(r"/(?= ?(set|deck|box|game)$)", " per ", spaced(unaccented(header)))  # as in '# / set'
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=\S)\s*[(\[].*", "", plain))
    if numbered := re.fullmatch(r"(?:edge|side)([0-7acfg])|[es]([0-7])", "".join(words)):
        return f"side{numbered[1] or numbered[2]}"
    if "".join(words) in COLUMN_WORDS["count"]:
        return "".join(words)
    word = "".join([word for word in words if word not in FILLERS] or words) or plain.strip()
    return re.sub(r"^(edge|side)(?=\w\w)|(?<=\w)(edge|side)$", "", word)  # as in 'northedge'


def has_unit(header: str) -> bool:
    """Whether a header ends in a unit of weight, length or money, as 'Weight (g)' does."""
    unit = r"g|(?i:kg|gr|gram(me?)?s?|oz|lbs?|gsm|mm|cm|inch(es)?|px|eur|usd|gbp)|[€$£]"
    return bool(re.search(rf"([(\[/]|\bin) ?({unit})\.? ?[)\]]?$", header[-80:]))


def is_reserved(header: str) -> bool:
    """Whether a designer's own column with this header would confuse the reading of a clean list."""
    word = header_word(header)
    harmless = word in COLUMN_WORDS["name"][1:] + COLUMN_WORDS["edges"] and word not in COLUMN_WORDS["count"]
    return not harmless and word in KNOWN


def own_heading(header: str) -> str:
    """Without the word that a written list puts before a reserved header: 'own VP' is VP."""
    rest = header.removeprefix("own ")
    return rest if is_reserved(rest) else header
