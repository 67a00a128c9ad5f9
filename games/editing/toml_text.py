"""Changing the values in a game file's text."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, TypeAlias

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from ..errors import InputError
from ..reading.options import long_toml_text
from ..rules.settings import dotted

TomlKey: TypeAlias = tuple[str, ...]  # It starts from the top of the file: ("rules", "bonus", "last").


def value_at(content: Mapping[str, Any], key: TomlKey) -> Any:
    """Return the value that a game file's content has at this key, or None if there is none."""
    value: Any = content
    for part in key:
        value = value.get(part) if isinstance(value, Mapping) else None
    return value


def with_values(text: str, values: Mapping[TomlKey, object]) -> str:
    """Return a game file's text with these values, where None takes a key out.

    Every comment that has a line to itself stays.
    """
    newline = "\r\n" if "\r\n" in text else "\n"
    old = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
    new = old
    for key, value in values.items():
        if value_at(tomllib.loads(new), key) != value:
            new = _with_value(new, key, value)
    return text if new == old else new.replace("\n", newline)


def _with_value(text: str, key: TomlKey, value: object) -> str:
    """Return the text with one value changed, or raise InputError if that cannot be done safely.

    Among dotted keys tomlkit may give a new section a wrong heading, so each result is read back. If it is
    wrong, the new tables are written in braces instead.
    """
    for in_braces in (False, True):
        with suppress(TOMLKitError, tomllib.TOMLDecodeError):
            document = tomlkit.parse(text)
            _put(document, key, value, in_braces)
            new = _tidied(text, document.as_string())
            if value_at(tomllib.loads(new), key) == value and _others(new, key) == _others(text, key):
                return new
    raise InputError(f"{'.'.join(key)} cannot be changed as this game file is laid out. Use a text editor.")


def _others(text: str, key: TomlKey) -> dict[str, object]:
    """Return all of a game file's values but those at or under `key`."""
    prefix = ".".join(key) + "."
    values = dotted(tomllib.loads(text))
    return {name: value for name, value in values.items() if not f"{name}.".startswith(prefix)}


def _put(document: tomlkit.TOMLDocument, key: TomlKey, value: object, in_braces: bool) -> None:
    """Set or delete a key in the document. With `in_braces`, no table that this adds gets a heading."""
    table: Any = document
    depth = 0
    while depth < len(key) - 1 and key[depth] in table:
        table = table[key[depth]]
        depth += 1
    if value is None:
        del table[key[-1]]
        return
    if isinstance(value, str) and "\n" in value:
        value = tomlkit.value(long_toml_text(value))
    in_braces |= isinstance(table, InlineTable)
    for end in range(len(key), depth, -1):  # The tables that are missing are built from the inside out.
        if isinstance(value, Mapping) and (in_braces or not _is_section(key[:end])):
            braces = tomlkit.inline_table()
            braces.update(value)
            value = braces
        value = {key[end - 1]: value}
    table.update(value)


def _is_section(key: TomlKey) -> bool:
    """Return whether a new table at this key gets a heading, rather than braces."""
    return len(key) == 1 or key[:2] == ("rules", "goals") or (len(key) == 2 and key[0] == "players")


def _tidied(old: str, new: str) -> str:
    """Return tomlkit's `new` text with the comments of `old` where their author would have them.

    tomlkit takes the comments between two sections for the first one's, but they head the second. So a new
    key goes above them, and they outlive a section that is taken out.
    """
    before = old.split("\n")
    after = new.split("\n")
    in_strings = _lines_in_strings(old)
    lines: list[str] = []
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for change, old_start, old_stop, new_start, new_stop in changes:
        added = after[new_start:new_stop]
        place = len(lines)
        if change == "insert" and not any(line.startswith("[") for line in added):
            added = list(filter(None, added))
            while place and _is_remark(lines[place - 1]):
                place -= 1
        elif change in ("delete", "replace"):
            removed = (before[number] for number in range(old_start, old_stop) if number not in in_strings)
            added += filter(_is_remark, removed)
        lines[place:place] = added
    tidy = "\n".join(lines)
    try:
        return tidy if tomllib.loads(tidy) == tomllib.loads(new) else new
    except tomllib.TOMLDecodeError:  # Such lines may also lie within a long string.
        return new


def _lines_in_strings(text: str) -> set[int]:
    """Return the numbers, from 0, of the lines that begin within a long string, as a board's rows do."""
    numbers: set[int] = set()
    for string in re.finditer(r"""(?s)= *("{3}|'{3}).*?\1""", text):
        first_line = text.count("\n", 0, string.start())
        numbers.update(range(first_line + 1, first_line + string[0].count("\n") + 1))
    return numbers


def _is_remark(line: str) -> bool:
    """Return whether a line is empty or only a comment."""
    return line.lstrip()[:1] in ("", "#")
