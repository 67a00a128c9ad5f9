"""Deck lists of any shape, with strands by lane, sites, symbols and ranks.

Every list has all of these columns, so that a game which must not read one is tested too.
"""

import itertools

from hypothesis import strategies as st

from ..deck import ends_by_name, ends_of_group
from ..shapes import GRIDS
from .plain import KINDS, any_of, backwards, one_in

LEAST_PILE = 24  # enough for five players to open a table each and pick twice from a line
SITE = "abbey"  # the commonest kind of site, which is on no edge
SYMBOLS = ("crowns", "Gems")
NUMBERS = any_of("", "", "1", "yes", "2", "3", "0")
POINTS = any_of("", "", "", "1", "2", "-1")
RANKS = any_of("1", "", "2", "3", "3", "7", "40")
STYLES = ((2,), (1,), (1, 2, 2, 3), (1, 1, 2), ())  # the ends of a tile's strands; with none, all are joined
# Most of these have a kind in several lanes, or lanes that cancel.
PATTERNS = (
    "A|B|A",
    "A|B",
    "A|A",
    "A|_|A",
    "_|A|_",
    "A|B|_",
    "_|A|B|_",
    "A+B",
    "A+B|A",
    "A|A|B",
    "A|B|C",
    "A|_",
)


def write_rows(rows):
    """Return a deck list of these rows, which are dicts with the same keys."""
    lines = [rows[0].keys(), *(row.values() for row in rows)]
    return "".join(",".join(map(str, cells)) + "\n" for cells in lines)


@st.composite
def palettes(draw, kinds, most):
    """Draw edges of these kinds, each with its partner. `most` keeps them few, so that tiles often fit."""
    plain_edges = draw(st.integers(1, min(len(kinds), most)))
    edges = list(kinds[:plain_edges])
    for _ in range(draw(st.integers(0, most - 1))):
        shuffled = draw(st.permutations(kinds))
        filling = str.maketrans(dict(zip("ABC", itertools.cycle(shuffled))))
        edge = draw(any_of(*PATTERNS)).translate(filling)
        edges += [edge, backwards(edge)]
    blanks = len(edges) * draw(any_of(1, 0, 0, 2)) // 2
    return edges + [""] * blanks


@st.composite
def strand_cells(draw, named, styles):
    """Draw a `strands` cell that parts each kind's ends into caps, arcs and forks.

    `named` comes from `ends_by_name`, and `styles` draws one of STYLES. A group that would cover an end again
    is left out.
    """
    sizes = draw(styles)
    if not sizes:
        return ""
    covered = set()
    groups = []
    for kind in sorted({kind for ends in named.values() for kind, _, _ in ends}):
        places = [place for place, ends in named.items() if any(end[0] == kind for end in ends)]
        places = draw(st.permutations(places))
        while places:
            size = draw(any_of(*sizes))
            chosen = places[:size]
            places = places[size:]
            if draw(one_in(4)):  # whole sides
                chosen = dict.fromkeys(place[0] for place in chosen)
            ends = ends_of_group("".join(chosen), named)
            if not ends & covered:
                covered |= ends
                groups.append("".join(chosen) + draw(any_of("", "", "", "", ":knot", ":loose")))
    return " ".join(groups)


def symbol_cells(named):
    """Return a strategy for a symbol's cell: a number, or places among the `named` ends."""
    places = [place for place, ends in named.items() if ends]
    if not places:
        return NUMBERS
    ends = st.lists(any_of(*places, *(place[0] for place in places)), min_size=1, max_size=3)
    return NUMBERS | ends.map(" ".join)


@st.composite
def faces(draw, grid, palette, styles, sites, earlier):
    """Draw a new face, or an `earlier` one turned, which shares its design unless one cell is drawn anew."""
    if earlier and draw(one_in(4)):
        face = draw(st.sampled_from(earlier))
        steps = draw(st.sampled_from(grid.sides))
        letters = str.maketrans(grid.letters, grid.letters[steps:] + grid.letters[:steps])
        face = face | {column: face[grid.columns[side - steps]] for side, column in enumerate(grid.columns)}
        face |= {column: face[column].translate(letters) for column in ("strands", *SYMBOLS)}
        anew = {draw(any_of(None, "site", "rank", *SYMBOLS))}
    else:
        # Edges that repeat round the tile make rotations that look alike.
        period = draw(any_of(len(grid.sides), len(grid.sides), len(grid.sides) // 2, 1))
        edges = [draw(st.sampled_from(palette)) for _ in range(period)]
        edges[0] = edges[0] or palette[0]
        face = {column: edges[side % period] for side, column in enumerate(grid.columns)}
        anew = {"strands", "site", "rank", "points", *SYMBOLS}
    named = ends_by_name(face, grid)
    cells = {"strands": strand_cells(named, styles), "site": sites, "rank": RANKS, "points": POINTS}
    cells |= dict.fromkeys(SYMBOLS, symbol_cells(named))
    return face | {column: draw(cell) for column, cell in cells.items() if column in anew}


@st.composite
def domino_faces(draw, kinds, earlier):
    """Draw a new face, or an `earlier` one with its halves swapped."""
    if earlier and draw(one_in(5)):
        face = draw(st.sampled_from(earlier))
        if face["half2"]:
            other_half = str.maketrans("12", "21")
            return {column: face[column.translate(other_half)] for column in face}
    face = {"half1": draw(any_of(*kinds)), "half2": "" if draw(one_in(6)) else draw(any_of(*kinds))}
    for half in "12":
        face |= {name + half: draw(NUMBERS) if face["half" + half] else "" for name in SYMBOLS}
    return face | {"rank": draw(RANKS), "points": draw(POINTS)}


@st.composite
def decks(draw, shape):
    """Draw a deck list of this shape, with at least LEAST_PILE tiles besides those of the opening row."""
    kinds = KINDS[: draw(any_of(2, 3, 2, 1, 4))]
    drawn = []
    if shape == "domino":
        face = domino_faces(kinds, drawn)
    else:
        palette = draw(palettes(kinds, most=2 if shape == "hex" else 3))
        styles = any_of(*STYLES[: draw(any_of(5, 1, 2, 5))])  # arcs alone make loops
        sites = any_of("", SITE, "", "", SITE, "mill", kinds[0])
        face = faces(GRIDS[shape], palette, styles, sites, drawn)
    for _ in range(draw(any_of(7, 4, 6, 9))):
        drawn.append(draw(face))
    if draw(one_in(2)):  # so that scores can be level
        drawn = [face | {"points": ""} for face in drawn]
    start = draw(st.none() | st.integers(0, len(drawn) - 1))
    counts = [draw(any_of(5, 0, 1, 3, 4, 6, 8)) for _ in drawn]
    opening = start or 0
    counts[opening] = max(counts[opening], 1)
    others = [place for place in range(len(counts)) if place != start]
    while sum(counts[place] for place in others) < LEAST_PILE:
        scarcest = min(others, key=counts.__getitem__)
        counts[scarcest] += 4
    return write_rows(
        [
            {"name": f"t{place}", "count": count, **face, "start": "yes" if place == start else ""}
            for place, (count, face) in enumerate(zip(counts, drawn, strict=True))
        ]
    )
