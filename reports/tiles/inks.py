"""This decides how a deck's kinds and symbols are drawn: as its [look] says, or else as suits their names.

A kind is what an edge can show, such as road or field. It is drawn as a route, which is a band like a road;
as an area, which is filled like a field; or as a site, which is a building. Each side of a tile is divided
into lanes, and a lane holds one kind or several. Routes that share a lane are nested: each is drawn as a
narrower band on top of the last. [look] is the table of the game file in which the designer chooses colours
and styles.
"""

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

# Widths are in the units of a cell that is 100 wide.
ROUTE_WIDTH = 14.5
_WIDTH_AMONG_AREAS = 10.5  # thinner, to leave the areas their room
_LANE_SHARE = 0.62  # of the distance between lanes that a route may fill, so that neighbours stay apart
# The outermost of nested routes is wider by this factor, so that each shows. Times _LANE_SHARE it is below 1,
# so that the route still fits its lane.
_OUTERMOST_GROWS = 1.4

# These are on the scale of a colour's channels, from 0 to 255.
_PALE_LUMA = 160  # above this, dark marks show better than white ones
_NEARLY_BLACK = 110  # with no channel above this, a darker shade would not show
_ALIKE_DISTANCE = 70  # colours that lie nearer than this are easily confused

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
    """An ink is how one kind is drawn."""

    number: int  # the kind's own, from 1
    colour: str
    style: str  # route or area; ground, for the area that the card itself is; site, for a kind on no edge
    pattern: str  # an entry of TEXTURES for a route, or of MOTIFS for an area
    is_numbered: bool = False  # tiles show its number, since there are more kinds than patterns
    width: float = 0  # of a route. It is the same on every tile, so that routes meet exactly
    is_nested: bool = False  # a route that runs inside another in some lane
    is_open: bool = False  # land, which fills the room that other areas leave
    is_walled: bool = False  # an area that is drawn with a wall round it, as a city is


class Palette:
    """A palette has the inks and glyphs of some decks, for their rows of count 0 too."""

    def __init__(self, decks: Sequence[Deck], look: Look, rules: Sequence[Rules]) -> None:
        """Choose the inks and glyphs that `look` leaves open.

        `rules` are all those that the decks are played by, and tell which kinds score and count symbols.
        """
        faces = {half for deck in decks for row in deck.rows for half in row.face.halves}
        kinds = sorted({kind for face in faces for kind in face.kinds})
        scored = {kind for rule_set in rules for kind in rule_set.scored_among(kinds)}
        self.inks = _inks(kinds, faces, look, scored)
        self.sites = _chosen(sorted({face.site for face in faces} - {""}), SITES)
        names = {symbol.name for face in faces for symbol in face.symbols} - {"points"}  # shown as a number
        self.symbols = _chosen(sorted(names), SYMBOLS)
        goals = [goal for rule_set in rules for goal in rule_set.scored_goals]
        self.counted_by = {  # the kinds whose goals name each symbol
            name: {kind for goal in goals if name in goal.names for kind in filter(goal.covers, kinds)}
            for name in names
        }

    def follow(self, earlier: "Palette") -> list[str]:
        """Change this palette so that tiles drawn with it match those printed with `earlier`.

        What both have is drawn as before, and what is new avoids those colours and patterns while others are
        free. Return the names of the kinds and symbols whose look this changes.
        """
        looks_before = self._looks()
        inks = dict(self.inks)
        kept = {
            kind: ink for kind, ink in earlier.inks.items() if kind in inks and ink.style == inks[kind].style
        }
        colours = _following(_colours_of(inks), _colours_of(kept), _SPARE)
        patterns = dict.fromkeys(inks, "")
        for table, styles in ((TEXTURES, ["route"]), (MOTIFS, ["area", "ground"])):
            patterns |= _following(_patterns_of(inks, styles), _patterns_of(kept, styles), table)
        new_numbers = count(len(earlier.inks) + 1)
        for kind, ink in inks.items():
            number = kept[kind].number if kind in kept else next(new_numbers)
            # A route keeps its old width unless a lane is now too narrow for it. A nested one keeps its new
            # width, which is set against those of the routes round it.
            width = min(ink.width, kept[kind].width) if kind in kept and not ink.is_nested else ink.width
            self.inks[kind] = replace(
                ink, number=number, colour=colours[kind], pattern=patterns[kind], width=width
            )
        self.sites = _following(self.sites, earlier.sites, SITES)
        self.symbols = _following(self.symbols, earlier.symbols, SYMBOLS)
        return sorted({name for name, _ in looks_before - self._looks()})

    @property
    def ground(self) -> Ink | None:
        """Return the ink of the area that the card itself stands for, if there is one."""
        return next((ink for ink in self.inks.values() if ink.style == "ground"), None)

    @property
    def card(self) -> str:
        """Return the colour where no area lies."""
        return self.ground.colour if self.ground else _CARD

    def _looks(self) -> set[tuple[str, object]]:
        """Return each name with all that shows of it on a tile. A number shows only once patterns run out."""
        inks = ((kind, ink if ink.is_numbered else replace(ink, number=0)) for kind, ink in self.inks.items())
        return {*inks, *self.sites.items(), *self.symbols.items()}


def is_pale(colour: str) -> bool:
    """Return whether a colour, written as #rrggbb, is pale by its luma (the weights of Rec. 601)."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue > _PALE_LUMA


def contrast(colour: str) -> str:
    """Return the colour for marks on this one."""
    return DARK if is_pale(colour) else "#fff"


def tint(colour: str, share: float) -> str:
    """Return the colour mixed with this share of white."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(channel + (255 - channel) * share) for channel in channels).hex()


def shade(colour: str, share: float) -> str:
    """Return the colour with this share of black mixed in, or of white if it is nearly black."""
    channels = bytes.fromhex(colour[1:])
    goal = 255 if max(channels) < _NEARLY_BLACK else 0
    return "#" + bytes(round(channel + (goal - channel) * share) for channel in channels).hex()


def _inks(
    kinds: Sequence[str], faces: Collection[Face], look: Look, scored: Collection[str]
) -> dict[str, Ink]:
    """Return each kind's ink. `scored` are the kinds that earn points."""
    styles = _styles(kinds, faces, look, scored)
    colours = colours_of_names(kinds, look)
    routes = [kind for kind in kinds if styles[kind] == "route"]
    areas = [kind for kind in kinds if styles[kind] in ("area", "ground")]
    patterns = _chosen(routes, TEXTURES) | _chosen(areas, MOTIFS)
    if areas and len(routes) == 1 and patterns[routes[0]] == "dashes":  # a lone road needs no texture
        patterns[routes[0]] = "plain"
    numbered = set()
    if len(routes) > len(TEXTURES):
        numbered.update(routes)
    if len(areas) > len(MOTIFS):
        numbered.update(areas)
    widths, depths = _widths(routes, faces, _WIDTH_AMONG_AREAS if areas else ROUTE_WIDTH)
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
    """Return each kind's style: route, area, ground or site.

    A kind on no edge is a site. Unless `look` says otherwise, a kind is an area if it is on a domino or the
    last word of its name is one of _AREAS, so "forest path" is a route. `scored` are the kinds that earn
    points.
    """
    on_edges = {strand.kind for face in faces for strand in face.strands}
    on_dominoes = {kind for face in faces if face.shape == DOMINO for kind in face.kinds}
    styles = dict.fromkeys(kinds, "site")
    for kind in on_edges:
        is_area = kind in on_dominoes or _words(kind.split()[-1]) & _AREAS
        styles[kind] = look.get(kind, {}).get("style", "area" if is_area else "route")
    # Where a list says only `road` for an edge, the card would be bare beside the road. So one open land that
    # never scores becomes the ground, which is the card's colour. That is not done if any edge is blank,
    # since a blank edge would then look like that land.
    edges = {edge for face in faces for edge in face.edges}
    has_bare_routes = any(all(styles[kind] == "route" for kind in kinds_on(edge)) for edge in edges)
    if has_bare_routes and BLANK not in edges:
        for kind in kinds:
            if styles[kind] == "area" and _words(kind) & _OPEN_LAND and kind not in scored:
                styles[kind] = "ground"
                break
    return styles


def colours_of_names(kinds: Sequence[str], look: Look) -> dict[str, str]:
    """Return each kind's colour: the designer's, that of its name, or a spare one unlike those."""
    by_designer = {kind: look[kind]["colour"] for kind in kinds if "colour" in look.get(kind, {})}
    others = [kind for kind in kinds if kind not in by_designer]
    wishes = [*by_designer.values(), *(_wish(kind, _NAMED.items()) for kind in others)]
    # Spare colours that could be confused with a wished one come last.
    spare = sorted(_SPARE, key=lambda colour: any(_alike(colour, wish) for wish in wishes if wish))
    # The designer's colours go in again last, since they hold even where two kinds have the same one.
    return dict(zip([*by_designer, *others], _granted(wishes, spare), strict=True)) | by_designer


def _widths(
    routes: Sequence[str], faces: Iterable[Face], usual: float
) -> tuple[dict[str, float], dict[str, int]]:
    """Return each route's width, and the depth of nesting of those that ever share a lane.

    A route has the `usual` width, unless its narrowest lane in any of the `faces` allows less. Routes that
    share a lane have no left or right, so they are nested in the order of `routes`. Depth 0 is the outermost,
    and a route is one deeper than the deepest earlier route that it shares a lane with.
    """
    edges = {(face.shape, edge) for face in faces for edge in face.edges}
    shared_lanes = {lane for _, edge in edges for lane in edge if len(set(lane).intersection(routes)) > 1}
    depths: dict[str, int] = {}
    for kind in routes:
        if beside := {other for lane in shared_lanes if kind in lane for other in lane}:
            depths[kind] = max((depths[other] + 1 for other in beside if other in depths), default=0)
    widths = dict.fromkeys(routes, usual)
    for shape, edge in edges:
        for kind in kinds_on(edge).intersection(routes):
            widths[kind] = min(widths[kind], _LANE_SHARE * outline_of(shape).lane_gap(len(edge)))
    # Nested routes get narrower in even steps, from the outermost inward.
    levels = max(depths.values(), default=0) + 1
    for kind, depth in depths.items():
        widths[kind] *= _OUTERMOST_GROWS * (levels - depth) / levels
    return widths, depths


def _chosen(names: Sequence[str], table: Mapping[str, Texture | Motif | Glyph]) -> dict[str, str]:
    """Return a key of the table for each name: one that suits it, and a different one while they last."""
    wishes = [_wish(name, ((entry.words, key) for key, entry in table.items())) for name in names]
    return dict(zip(names, _granted(wishes, list(table)), strict=True))


def _colours_of(inks: Mapping[str, Ink]) -> dict[str, str]:
    """Return each kind's colour."""
    return {kind: ink.colour for kind, ink in inks.items()}


def _patterns_of(inks: Mapping[str, Ink], styles: Collection[str]) -> dict[str, str]:
    """Return the pattern of each kind that has one of these styles."""
    return {kind: ink.pattern for kind, ink in inks.items() if ink.style in styles}


def _following(
    choices: Mapping[str, str], earlier: Mapping[str, str], spare: Iterable[str]
) -> dict[str, str]:
    """Return a choice for each name in `choices`, keeping the `earlier` one where it has one.

    A new name keeps its own choice. If an earlier name has that, it gets an unused `spare` one while any is
    left.
    """
    kept = {name: earlier[name] for name in choices if name in earlier}
    new = {name: choice for name, choice in choices.items() if name not in kept}
    in_use = {*kept.values(), *new.values()}
    free = (choice for choice in spare if choice not in in_use)
    for name, choice in new.items():
        if choice in kept.values():
            new[name] = next(free, choice)
    return kept | new


def _words(name: str) -> set[str]:
    """Return the words of a name, each also without any plural s."""
    return {form for word in re.findall(r"[^\W\d_]+", name) for form in (word, word.removesuffix("s"))}


def _wish(name: str, choices: Iterable[tuple[str, str]]) -> str:
    """Return the first choice that a word of `name` calls for, or "" if none does.

    Each of the `choices` is its words, separated by spaces, and then the choice itself.
    """
    name_words = _words(name)
    return next((choice for words, choice in choices if name_words.intersection(words.split())), "")


def _alike(colour: str, other: str) -> bool:
    """Return whether two colours are easily confused, by their distance in RGB."""
    return math.dist(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:])) < _ALIKE_DISTANCE


def _granted(wishes: Sequence[str], spare: Sequence[str]) -> Iterator[str]:
    """Yield a choice for each of the `wishes`, where "" is no wish.

    A wish is granted the first time that it is made. The rest get the `spare` choices that nobody wished for
    and, once those run out, all the spare ones over again.
    """
    free = chain((choice for choice in spare if choice not in wishes), cycle(spare))
    for place, wish in enumerate(wishes):
        yield wish if wish and wishes.index(wish) == place else next(free)
