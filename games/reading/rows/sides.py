"""What stands under the sides of a list, by which an edge is told from a title or a sum."""

from collections import Counter
from functools import cached_property

from ...tiles.edges import kind_name
from ..columns.layout import ListLayout
from ..columns.packed_sides import split_sides
from ..sheet import SheetRow


class SideCells:
    """This counts the words under a list's sides. Edges come again in other rows, and titles do not."""

    def __init__(self, layout: ListLayout) -> None:
        self._shape = layout.shape
        self.columns = layout.side_columns
        self._cells = Counter(kind_name(row[column]) for row in layout.body for column in self.columns)

    def of(self, row: SheetRow) -> list[str]:
        """Return the row's filled cells under the sides."""
        return [row[column] for column in self.columns if row[column]]

    def uses(self, cell: str) -> int:
        """Return how many cells under the sides have this text."""
        return self._cells[kind_name(cell)]

    def has_part_used_elsewhere(self, cell: str) -> bool:
        """Return whether a cell of packed sides has a side that another cell has too."""
        sides = split_sides(kind_name(cell), self._shape)
        return any(self._packed_sides[side] > sides.count(side) for side in sides)

    @cached_property
    def _packed_sides(self) -> Counter[str]:
        """Return how often each edge is a part of a cell, where one column holds all the sides."""
        return Counter(side for cell in self._cells.elements() for side in split_sides(cell, self._shape))
