"""Keeping a deck list's totals in step with its counts."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..reading.cells import is_comment
from ..reading.columns.layout import ListLayout
from ..reading.rows.totals import summed_parts
from ..reading.sheet import SheetRow
from ..reading.total_words import is_called_total, mentions_total, stated_total
from .cells import FileRow

CopiesByRow = Mapping[FileRow, int]  # Its keys are the rows that are tiles.


def correct_totals(
    records: Sequence[FileRow], layout: ListLayout, old: CopiesByRow, new: CopiesByRow
) -> None:
    """Give each total or subtotal that was right under the `old` counts its sum under the `new`.

    `records` are the list's rows, still with those of any tiles that are to be removed. A total is taken to
    add up the first run of tiles from `summed_parts` that it agreed with. One that was wrong is left alone.
    """
    tiles = [record for record in records if record in old or record in new]
    column = layout.columns["count"]
    totals = list(_totals(records, layout, set(tiles)))
    for (total, _), parts in zip(totals, summed_parts(tiles, [above for _, above in totals]), strict=True):
        stated = stated_total(total[column])
        for part in parts:
            if stated == sum(old.get(tile, 0) for tile in part):
                copies = sum(new.get(tile, 0) for tile in part)
                if copies != stated:
                    total[column] = re.sub(r"\d+([.,]\d{3})*", str(copies), total[column], count=1)
                break


def _totals(
    records: Sequence[FileRow], layout: ListLayout, tiles: set[FileRow]
) -> Iterator[tuple[FileRow, int]]:
    """Yield each row that may be a total, with the number of rows of tiles above it.

    Of the rows between the same tiles, only those that most plainly say so are totals. So beside
    'Total, 22', neither 'Sleeves, 22' nor 'Total cost, 22' is one.
    """
    gaps: dict[int, dict[FileRow, SheetRow]] = {}  # The candidates are grouped by the tiles above them.
    above = 0
    for record in records:
        row = SheetRow(0, [cell.strip() for cell in record.cells])
        if record in tiles:
            above += 1
        elif stated_total(row[layout.columns["count"]]) is not None and not is_comment(row):
            gaps.setdefault(above, {})[record] = row
    has_named_total = any(mentions_total(row) for gap in gaps.values() for row in gap.values())
    for above, gap in gaps.items():
        called = [record for record, row in gap.items() if is_called_total(row)]
        mentioned = [record for record, row in gap.items() if mentions_total(row)]
        unnamed = [record for record, row in gap.items() if len(row.filled) == 1]
        # The reader takes a last row for the total, whatever its name, for as long as it adds up.
        is_last = above == len(tiles) and not has_named_total
        by_its_sum = [
            record
            for record, row in gap.items()
            if is_last and not any(row[column] for column in layout.side_columns)
        ]
        for record in called or mentioned[:1] or unnamed[:1] or by_its_sum[-1:]:
            yield record, above
