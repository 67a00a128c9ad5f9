"""Keeping the answers under [reading] true when the designer moves the columns of their list."""

from ..reading.by_header import with_headers_for_numbers
from ..reading.options import ReadingOptions
from ..tiles.edges import kind_name
from .draft import Draft
from .toml_text import TomlKey


def with_columns_by_header(draft: Draft) -> Draft:
    """Return the same game, with each column that its game file numbers named by its header instead."""
    given = draft.content.get("reading")
    if not (isinstance(given, dict) and draft.deck_list and draft.deck_path):
        return draft
    reading = ReadingOptions.parse(given, f"{draft.path}, [reading]")
    stored = with_headers_for_numbers(reading, draft.deck_list, draft.deck_path.name)
    changes: dict[TomlKey, object] = {}
    if isinstance(given.get("columns"), dict):
        for written_name in given["columns"]:
            name = kind_name(written_name)
            if stored.columns[name] != reading.columns[name]:
                changes["reading", "columns", written_name] = stored.columns[name]
    if stored.only != reading.only:
        changes["reading", "only"] = stored.only
    return draft.with_values(changes)
