"""Lists with a header: the part of a tile that each of its words points to.

A *part* is what a column holds, by our name for it, such as count or north. The designer's *own* columns are
all the others, of which the rules may read some as symbols, a site or a rank.

`layout.reading.columns` is the setting in which the designer names some columns, and `layout.hints` is what
the rules tell of the list. A *vague* heading may mean other things too, so its cells must bear it out.
"""

from ...formulas.parser import formula_name
from ...tiles.shapes import DOMINO
from ..header_words import COLUMN_WORDS, VAGUE_NAMES, own_heading
from ..options import COLUMNS, how_to_name
from ..sheet import SheetRow
from .counts import check_count_for_numbering, find_unnamed_count, likely_counts
from .halves import paired
from .headed_sides import find_headed_sides, settle_sides
from .layout import ListLayout

_PLAIN_PARTS = ("strands", "start", "points", "tags")  # Their headings alone tell which columns these are.


def find_headed_columns(layout: ListLayout, header: SheetRow) -> None:
    """Give each column of `layout` its part, going by `header`, or raise a question.

    The surest parts choose first, and the name takes what is left. A part that the setting `columns` names
    is never looked for.
    """
    given = layout.reading.columns
    find_headed_sides(layout, header)
    _find_own_columns(layout)
    if "count" not in given:
        layout.take("count", likely_counts(layout))
    for name in _PLAIN_PARTS:
        if name not in given:
            layout.take(name, layout.unused_under(COLUMN_WORDS[name]))
    if "name" not in given:
        _find_name(layout)
    settle_sides(layout, header)
    if "count" not in given:
        if "count" in layout.columns:
            check_count_for_numbering(layout)
        else:
            find_unnamed_count(layout)
    has_empty_corner = layout.unused.get(0) == ""  # The names then head the rows.
    if has_empty_corner and "name" not in given:
        layout.columns.setdefault("name", 0)


def _find_own_columns(layout: ListLayout) -> None:
    """Set apart the columns that the rules name, and any pairs for a domino's halves.

    They are the designer's own, whatever else their headings could mean.
    """
    given = set(map(formula_name, layout.reading.columns))
    names_of_halves = _names_of_halves(layout)
    candidates: dict[str, list[int]] = {}
    for column in range(layout.sheet.width):
        heading = layout.heading(column)
        name = formula_name(names_of_halves.get(column) or own_heading(heading))
        is_wanted = column in names_of_halves or layout.hints.own.has(name)
        # A heading such as "points" stays ours even if a formula names it, unless it is written "own points".
        is_ours = name in COLUMNS and own_heading(heading) == heading
        if is_wanted and name not in given and not is_ours:
            candidates.setdefault(name, []).append(column)
    for name, columns in candidates.items():
        column = layout.choose(name, columns)
        layout.own[name] = column
        if layout.word_over(column) in COLUMN_WORDS["points"] and "points" not in given:
            text = f"column {layout.label(column)} is a symbol, since a formula names it."
            mend = f"For laying a tile to earn it too, give {how_to_name({'points': layout.handle(column)})}."
            layout.sheet.note("assumed-columns", f"{text} {mend}", warning=False)


def _names_of_halves(layout: ListLayout) -> dict[int, str]:
    """Return a name such as crowns1 for each unused column that is one of a pair, in a list of dominoes."""
    if layout.shape != DOMINO:
        return {}
    return {
        column: f"{stem}{half}"
        for stem, pair in paired(layout.unused_headings).items()
        for half, column in enumerate(pair, 1)
        if stem
    }


def _find_name(layout: ListLayout) -> None:
    """Take the column with the plainest heading for a name. Under a vague one, its cells must fit too."""
    for word in COLUMN_WORDS["name"]:
        for column in layout.unused_under([word]):
            if word not in VAGUE_NAMES or _tells_tiles_apart(layout, column):
                layout.columns["name"] = column
                return


def _tells_tiles_apart(layout: ListLayout, column: int) -> bool:
    """Return whether no word in the column stands beside two different tiles."""
    rows = [row for row in layout.body if row[column]]
    named_tiles = {(row[column], *(row[side].lower() for side in layout.side_columns)) for row in rows}
    return len(named_tiles) == len({row[column] for row in rows})
