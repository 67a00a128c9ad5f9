"""A row of a deck list with its cells named but not yet understood. Generated rows take this form too."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entry:
    source: str
    place: str  # "row 7"
    cells: Mapping[str, str]  # by our names for the columns; the sides are always apart
    labels: Mapping[str, str] = field(default_factory=dict)  # for messages: "column C ('Up')"
    extra: tuple[tuple[str, str], ...] = ()

    def where(self, *columns: str) -> str:
        return ", ".join((self.source, self.place, *(self.labels.get(column, column) for column in columns)))
