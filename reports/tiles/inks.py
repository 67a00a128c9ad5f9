"""How a deck's kinds and symbols are drawn: as its [look] says, or else as suits their names."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, cycle

from ...games.rules.declarations import Rules
from ...games.tiles.deck import Deck
from ...games.tiles.edges import BLANK, kinds_on
from ...games.tiles.faces import Face
from ...games.tiles.look import COLOURS, Look
from ...games.tiles.shapes import DOMINO
from .geometry import outline_of
from .glyphs import DARK, MOTIFS, SITES, SYMBOLS, TEXTURES, Glyph, Motif, Texture

_CARD = "#fbf6e9"
_ROUTE_WIDTH, _AMONG_AREAS = 14.5, 10.5

# Words for a kind, and the colour that they call for. Colour words come first: "red road".
_NAMED = {
    "red crimson scarlet czerwony rot rouge rojo rosso": COLOURS["red"],
    "blue navy niebieski blau bleu azul blu": COLOURS["blue"],
    "green zielony grün vert verde": COLOURS["green"],
    "yellow gold żółty gelb jaune amarillo giallo": COLOURS["yellow"],
    "orange amber": COLOURS["orange"],
    "purple violet": COLOURS["purple"],
    "pink magenta rose": COLOURS["pink"],
    "brown": COLOURS["brown"],
    "black": COLOURS["black"],
    "white snow ice": COLOURS["white"],
    "grey gray silver steel slate stone steam": COLOURS["grey"],
    "cyan teal turquoise": COLOURS["teal"],
    "river stream canal water rzeka fluss rivière río": "#3f95d6",
    "road street highway droga straße route": "#6b7078",
    "rail railway railroad track tory kolej": "#8a4a2b",
    "path trail lane footpath": "#c9a165",
    "pipe copper": "#b9703c",
    "wall fence": "#8c8073",
    "hedge vine moss leaf tree": "#4c8b3f",
    "clay brick terracotta monastery cloister abbey church chapel": "#c4623b",
    "lava fire hot": "#e2542a",
    "wild joker any": "#a04fc0",
    "field grass meadow plain park lawn pasture": "#c3dc96",
    "city town village": "#d9a871",
    "castle fort": "#cfc9c0",
    "forest wood jungle": "#4f8f58",
    "orchard garden grove": "#7fb562",
    "sea lake ocean oasis pond": "#7db7e0",
    "desert sand beach": "#ecd596",
    "wheat corn grain": "#eccb5a",
    "swamp marsh bog": "#a39873",
    "mine": "#57535a",
    "mountain rock ridge hill": "#a39c95",
}
_SPARE = [COLOURS[name] for name in "blue orange green purple red teal yellow pink brown".split()]  # noqa: SIM905
_OPEN_LAND = {"field", "grass", "meadow", "plain", "park", "lawn", "pasture"}
_WALLED = {"city", "town", "castle"}
_AREAS = {*_OPEN_LAND, *_WALLED, "village", "forest", "wood", "jungle", "orchard", "garden", "grove", "wheat"}
_AREAS |= {"sea", "lake", "ocean", "pond", "swamp", "marsh", "desert", "mountain"}


@dataclass(frozen=True)
class Ink:
    number: int  # from 1
    colour: str
    style: str  # route or area; ground, for the area that the card itself is; site, for a kind on no edge
    pattern: str  # an entry of TEXTURES for a route, or of MOTIFS for an area
    is_numbered: bool = False  # since the patterns ran out
    width: float = 0  # of a route. It is the same on every tile, so that routes meet exactly
    is_nested: bool = False  # a route that runs inside another in some lane
    is_open: bool = False  # land, which fills the room that other areas leave
    is_walled: bool = False


class Palette:
    """The inks and glyphs of some decks, for rows of count 0 too. `rules` are all that they are played by."""

    def __init__(self, decks: Sequence[Deck], look: Look, rules: Sequence[Rules]) -> None:
        faces = {half for deck in decks for row in deck.rows for half in row.face.halves}
        kinds = sorted({kind for face in faces for kind in face.kinds})
        scored = {kind for one in rules for kind in one.scored_among(kinds)}
        self.inks = _inks(kinds, faces, look, scored)
        self.sites = _chosen(sorted({face.site for face in faces} - {""}), SITES)
        names = {symbol.name for face in faces for symbol in face.symbols} - {"points"}  # shown as a number
        self.symbols = _chosen(sorted(names), SYMBOLS)
        goals = [goal for one in rules for goal in one.scored_goals]
        self.counted_by = {  # the kinds whose goals name each symbol
            name: {kind for goal in goals if name in goal.names for kind in filter(goal.covers, kinds)}
            for name in names
        }

    def follow(self, earlier: "Palette") -> list[str]:
        """Draw what `earlier` has too as it does, and the rest unlike that. Gives the names that change."""
        own, before = dict(self.inks), self._looks()
        old = {
            kind: ink for kind, ink in earlier.inks.items() if kind in own and ink.style == own[kind].style
        }
        colours = _following(_colours_of(own), _colours_of(old), _SPARE)
        patterns = dict.fromkeys(own, "")
        for table, styles in ((TEXTURES, ["route"]), (MOTIFS, ["area", "ground"])):
            patterns |= _following(_patterns_of(own, styles), _patterns_of(old, styles), table)
        numbers = count(len(earlier.inks) + 1)
        for kind, ink in own.items():
            number = old[kind].number if kind in old else next(numbers)
            width = min(ink.width, old[kind].width) if kind in old and not ink.is_nested else ink.width
            self.inks[kind] = replace(
                ink, number=number, colour=colours[kind], pattern=patterns[kind], width=width
            )
        self.sites = _following(self.sites, earlier.sites, SITES)
        self.symbols = _following(self.symbols, earlier.symbols, SYMBOLS)
        return sorted({name for name, _ in before - self._looks()})

    @property
    def ground(self) -> Ink | None:
        return next((ink for ink in self.inks.values() if ink.style == "ground"), None)

    @property
    def card(self) -> str:
        """The colour where no area lies."""
        return self.ground.colour if self.ground else _CARD

    def _looks(self) -> set[tuple[str, object]]:
        inks = ((kind, replace(ink, number=ink.number * ink.is_numbered)) for kind, ink in self.inks.items())
        return {*inks, *self.sites.items(), *self.symbols.items()}


def is_pale(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue > 160


def contrast(colour: str) -> str:
    """The colour of marks on this one."""
    return DARK if is_pale(colour) else "#fff"


def shade(colour: str, share: float) -> str:
    """The colour with this share of black mixed in, or of white if it is nearly black."""
    channels = bytes.fromhex(colour[1:])
    goal = 255 if max(channels) < 110 else 0
    return "#" + bytes(round(one + (goal - one) * share) for one in channels).hex()


def _inks(
    kinds: Sequence[str], faces: Collection[Face], look: Look, scored: Collection[str]
) -> dict[str, Ink]:
    styles, colours = _styles(kinds, faces, look, scored), _colours(kinds, look)
    routes = [kind for kind in kinds if styles[kind] == "route"]
    areas = [kind for kind in kinds if styles[kind] in ("area", "ground")]
    patterns = _chosen(routes, TEXTURES) | _chosen(areas, MOTIFS)
    if areas and len(routes) == 1 and patterns[routes[0]] == "dashes":  # a country road
        patterns[routes[0]] = "plain"
    numbered = routes * (len(routes) > len(TEXTURES)) + areas * (len(areas) > len(MOTIFS))
    widths, depths = _widths(routes, faces, _AMONG_AREAS if areas else _ROUTE_WIDTH)
    return {
        kind: Ink(
            number,
            colours[kind],
            styles[kind],
            patterns.get(kind, ""),
            is_numbered=kind in numbered,
            width=widths.get(kind, 0),
            is_nested=bool(depths.get(kind)),
            is_open=bool(_words(kind) & _OPEN_LAND),
            is_walled=bool(_words(kind) & _WALLED),
        )
        for number, kind in enumerate(kinds, 1)
    }


def _styles(
    kinds: Sequence[str], faces: Collection[Face], look: Look, scored: Collection[str]
) -> dict[str, str]:
    on_edges = {strand.kind for face in faces for strand in face.strands}
    on_dominoes = {kind for face in faces if face.shape == DOMINO for kind in face.kinds}
    styles = dict.fromkeys(kinds, "site")
    for kind in on_edges:
        is_area = kind in on_dominoes or _words(kind.split()[-1]) & _AREAS
        styles[kind] = look.get(kind, {}).get("style", "area" if is_area else "route")
    # Where a list says only `road` for an edge, land that never scores may as well run up to the road.
    edges = {edge for face in faces for edge in face.edges}
    if BLANK not in edges and any(all(styles[kind] == "route" for kind in kinds_on(one)) for one in edges):
        land = (k for k in kinds if styles[k] == "area" and _words(k) & _OPEN_LAND and k not in scored)
        if ground := next(land, None):
            styles[ground] = "ground"
    return styles


def _colours(kinds: Sequence[str], look: Look) -> dict[str, str]:
    given = {kind: look[kind]["colour"] for kind in kinds if "colour" in look.get(kind, {})}
    others = [kind for kind in kinds if kind not in given]
    wishes = [*given.values(), *(_wish(kind, _NAMED.items()) for kind in others)]
    spare = sorted(_SPARE, key=lambda colour: any(_alike(colour, wish) for wish in wishes if wish))
    return dict(zip([*given, *others], _granted(wishes, spare), strict=True)) | given


def _widths(
    routes: Sequence[str], faces: Iterable[Face], usual: float
) -> tuple[dict[str, float], dict[str, int]]:
    """Each route fits its narrowest lane. Those that share a lane have no order, so they are nested."""
    edges = {(face.shape, edge) for face in faces for edge in face.edges}
    shared = {lane for _, edge in edges for lane in edge if len(set(lane).intersection(routes)) > 1}
    depths: dict[str, int] = {}
    for kind in routes:
        if beside := {other for lane in shared if kind in lane for other in lane}:
            depths[kind] = max((depths[other] + 1 for other in beside if other in depths), default=0)
    levels, widths = max(depths.values(), default=0) + 1, dict.fromkeys(routes, usual)
    for shape, edge in edges:
        for kind in kinds_on(edge).intersection(routes):
            widths[kind] = min(widths[kind], 0.62 * outline_of(shape).lane_gap(len(edge)))
    for kind, depth in depths.items():
        widths[kind] *= 1.4 * (levels - depth) / levels
    return widths, depths


def _chosen(names: Sequence[str], table: Mapping[str, Texture | Motif | Glyph]) -> dict[str, str]:
    """An entry of the table for each name, and a different one while they last."""
    wishes = [_wish(name, ((entry.words, key) for key, entry in table.items())) for name in names]
    return dict(zip(names, _granted(wishes, list(table)), strict=True))


def _colours_of(inks: Mapping[str, Ink]) -> dict[str, str]:
    return {kind: ink.colour for kind, ink in inks.items()}


def _patterns_of(inks: Mapping[str, Ink], styles: Collection[str]) -> dict[str, str]:
    return {kind: ink.pattern for kind, ink in inks.items() if ink.style in styles}


def _following(own: Mapping[str, str], earlier: Mapping[str, str], spare: Iterable[str]) -> dict[str, str]:
    """For each name its earlier choice, or else its own, unless that is now taken and another is free."""
    kept = {name: earlier[name] for name in own if name in earlier}
    others = {name: one for name, one in own.items() if name not in kept}
    free = (one for one in spare if one not in (*kept.values(), *others.values()))
    return kept | {name: next(free, one) if one in kept.values() else one for name, one in others.items()}


def _words(name: str) -> set[str]:
    return {form for word in re.findall(r"[^\W\d_]+", name) for form in (word, word.removesuffix("s"))}


def _wish(name: str, choices: Iterable[tuple[str, str]]) -> str:
    own = _words(name)
    return next((choice for words, choice in choices if own.intersection(words.split())), "")


def _alike(one: str, other: str) -> bool:
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) < 70


def _granted(wishes: Sequence[str], spare: Sequence[str]) -> Iterator[str]:
    """Each wish goes to the first who makes it. The rest get what nobody wished for, while that lasts."""
    free = chain((one for one in spare if one not in wishes), cycle(spare))
    for place, wish in enumerate(wishes):
        yield wish if wish and wishes.index(wish) == place else next(free)
