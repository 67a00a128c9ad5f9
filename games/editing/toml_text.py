"""Changing the values in a game file's text."""

import tomllib
from collections.abc import Mapping, MutableMapping
from difflib import SequenceMatcher
from typing import Any, TypeAlias

import tomlkit
from tomlkit.items import InlineTable

Key: TypeAlias = tuple[str, ...]  # from the top: ("rules", "bonus", "last")


def value_at(content: Mapping[str, Any], key: Key) -> Any:
    """None if there is none."""
    found: Any = content
    for part in key:
        found = found.get(part) if isinstance(found, Mapping) else None
    return found


def with_values(text: str, values: Mapping[Key, object]) -> str:
    """None takes a key out. Every comment that has a line to itself stays."""
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
    for key, value in values.items():
        if value_at(tomllib.loads(text), key) != value:
            document = tomlkit.parse(text)
            _put(document, key, value)
            text = _tidied(text, document.as_string())
    return text.replace("\n", newline)


def _put(document: tomlkit.TOMLDocument, key: Key, value: object) -> None:
    table: MutableMapping[str, Any] = document
    depth = 0
    while depth < len(key) - 1 and key[depth] in table:
        table, depth = table[key[depth]], depth + 1
    if value is None:
        del table[key[-1]]
        return
    for end in range(len(key), depth, -1):
        if isinstance(value, Mapping) and (isinstance(table, InlineTable) or not _is_section(key[:end])):
            entries, value = value, tomlkit.inline_table()
            value.update(entries)
        value = {key[end - 1]: value}
    table.update(value)  # type: ignore[call-overload]


def _is_section(key: Key) -> bool:
    """Whether a new table there gets a heading, rather than braces."""
    return len(key) == 1 or key[:2] == ("rules", "goals") or (len(key), key[0]) == (2, "players")


def _tidied(old: str, new: str) -> str:
    """tomlkit takes the comments between two sections for the first one's, but they head the second. So a
    new key goes above them, and they outlive a section that is taken out."""
    before, after, lines = old.split("\n"), new.split("\n"), list[str]()
    for change, start, stop, first, last in SequenceMatcher(None, before, after, False).get_opcodes():
        added, place = after[first:last], len(lines)
        if change == "insert" and not any(line.startswith("[") for line in added):
            added = list(filter(None, added))
            while place and _is_remark(lines[place - 1]):
                place -= 1
        elif change in ("delete", "replace"):
            added += filter(_is_remark, before[start:stop])
        lines[place:place] = added
    tidy = "\n".join(lines)
    try:
        return tidy if tomllib.loads(tidy) == tomllib.loads(new) else new
    except tomllib.TOMLDecodeError:  # such lines may also lie within a long string
        return new


def _is_remark(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")
