"""How each kind of route is drawn: a colour that suits its name, and a texture to go with it."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, cycle
from typing import Literal

from ...games.deck import Deck
from ...games.edges import BLANK, kinds_on, plain_kind

# A stroke along a route's middle: its width as a share of the route's, its dashes and their ends.
TEXTURES = {
    "plain": (0, "none", "butt"),
    "dashes": (0.17, "9 7", "butt"),
    "dots": (0.42, "0 11", "round"),
    "sleepers": (0.74, "3.5 6", "butt"),
    "stripe": (0.24, "none", "butt"),
    "blocks": (0.55, "11 9", "butt"),
    "dash-dot": (0.24, "12 7 0 7", "round"),
    "pairs": (0.74, "2.5 3 2.5 13", "butt"),
}

# Words for a kind, the colour that they call for, and any texture. Colour words come first: "red road".
_NAMED = (
    ("red crimson scarlet czerwony rot rouge rojo rosso", "#cf3b32", ""),
    ("blue navy niebieski blau bleu azul blu", "#2b66bd", ""),
    ("green zielony grün vert verde", "#2f9150", ""),
    ("yellow gold żółty gelb jaune amarillo giallo", "#efbb24", ""),
    ("orange amber", "#ea8428", ""),
    ("purple violet", "#8551b0", ""),
    ("pink magenta rose", "#e377ad", ""),
    ("brown", "#8a5a35", ""),
    ("black", "#26282c", ""),
    ("white snow ice", "#ffffff", ""),
    ("grey gray silver steel slate stone steam", "#90969e", ""),
    ("cyan teal turquoise", "#22a5ad", ""),
    ("river stream canal water rzeka fluss rivière río", "#3f95d6", "plain"),
    ("road street highway droga straße route", "#6b7078", "dashes"),
    ("rail railway railroad track tory kolej", "#8a4a2b", "sleepers"),
    ("path trail lane footpath", "#c9a165", "dots"),
    ("pipe copper", "#b9703c", "stripe"),
    ("wall fence", "#8c8073", "blocks"),
    ("hedge vine moss leaf", "#4c8b3f", ""),
    ("clay brick terracotta", "#c4623b", ""),
    ("lava fire hot", "#e2542a", ""),
    ("wild joker any", "#a04fc0", ""),
    ("field grass meadow plain", "#cfe2a8", ""),
    ("city town castle", "#d3a269", ""),
    ("forest wood", "#4f8f58", ""),
    ("sea lake ocean oasis", "#7db7e0", ""),
    ("desert sand", "#ecd596", ""),
    ("mountain rock ridge", "#a39c95", ""),
)
_BY_WORD = {word: (colour, texture) for words, colour, texture in _NAMED for word in words.split()}
_GROUNDS = ("field", "grass", "meadow", "plain")
_AREAS = (*_GROUNDS, "city", "town", "castle", "forest", "wood", "sea", "lake", "ocean", "desert", "mountain")
_SPARE = ("#2b66bd", "#ea8428", "#2f9150", "#8551b0", "#cf3b32", "#22a5ad", "#efbb24", "#e377ad", "#8a5a35")


@dataclass(frozen=True)
class Ink:
    number: int  # from 1
    colour: str
    texture: str
    shape: Literal["line", "area", "ground"]  # the ground is what a whole tile is made of, such as field

    @property
    def contrast(self) -> str:
        """The colour of marks on this one."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return "#3a3226" if 0.3 * red + 0.59 * green + 0.11 * blue > 160 else "#ffffff"


def choose_inks(decks: Sequence[Deck]) -> dict[str, Ink]:
    """An ink for every kind in these decks, in rows of count 0 too."""
    edges = {edge for deck in decks for row in deck.rows for edge in row.face.edges}
    kinds = sorted({kind for edge in edges for kind in kinds_on(edge)})
    in_lanes = {kind for edge in edges if not plain_kind(edge) for kind in kinds_on(edge)}
    wishes = [_wish(kind) for kind in kinds]
    wished = [colour for colour, _ in wishes]
    colours = _granted(
        wished, sorted(_SPARE, key=lambda spare: any(_alike(spare, one) for one in wished if one))
    )
    textures = _granted([texture for _, texture in wishes], list(TEXTURES))
    areas = [kind for kind in kinds if kind in _AREAS and kind not in in_lanes]
    ground = next((kind for kind in areas if kind in _GROUNDS and BLANK not in edges), None)
    return {
        kind: Ink(
            number, colour, texture, "ground" if kind == ground else "area" if kind in areas else "line"
        )
        for number, (kind, colour, texture) in enumerate(zip(kinds, colours, textures, strict=True), 1)
    }


def _wish(kind: str) -> tuple[str, str]:
    words = {form for word in re.findall(r"[^\W\d_]+", kind) for form in (word, word.removesuffix("s"))}
    return next((look for word, look in _BY_WORD.items() if word in words), ("", ""))


def _alike(one: str, other: str) -> bool:
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) < 70


def _granted(wishes: Sequence[str], spare: Sequence[str]) -> Iterator[str]:
    """Each wish goes to the first who makes it. The rest get what nobody wished for, while that lasts."""
    free = chain((one for one in spare if one not in wishes), cycle(spare))
    for place, wish in enumerate(wishes):
        yield wish if wish and wishes.index(wish) == place else next(free)
