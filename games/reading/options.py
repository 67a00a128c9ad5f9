"""The [reading] settings, which settle how a deck list is read."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ..errors import InputError, Notice, at, did_you_mean, quoted, shell_word
from ..tiles.edges import kind_name, parse_edge, spelling
from ..tiles.shapes import SHAPES

EDGE_COLUMNS = tuple(name for shape in SHAPES.values() for name in shape.columns)
COLUMNS = ("name", "count", *EDGE_COLUMNS, "edges", "strands", "start", "points", "tags")
PLACEHOLDER = "?"  # In a message, this stands for what only the designer knows.


@dataclass(frozen=True)
class ReadingOptions:
    """The designer's answers on how to read a list, from [reading] or the command line.

    Attributes:
        sheet: The name or number of a workbook's sheet.
        columns: The header of each named column, or its number from 1.
        blank: The words that mean a blank side.
        same: The edge that each word stands for. A word has capitals only if it is given in several cases.
        only: COLUMN=VALUE, to keep only such rows.
        start: The name or number of the opening tile's row.
        encoding: The encoding of a text file.
        optional: The settings that were written for another list, and so are used only if they fit. Each is a
            key such as 'sheet', or one word of `blank` or `same`, such as 'blank.0'.
    """

    sheet: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    blank: tuple[str, ...] = ()
    same: Mapping[str, str] = field(default_factory=dict)
    only: str = ""
    start: str = ""
    encoding: str = ""
    optional: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, given: Mapping[str, object], where: str = "") -> Self:
        """Return the settings in `given`, whose values are in a game file's form or the command line's.

        `where` begins any error. Without it, an error names the command line's option.
        """
        values = {}
        for key, value in given.items():
            if key not in _PARSERS:
                hint = did_you_mean(key, _PARSERS) or f" The settings are {', '.join(_PARSERS)}."
                raise InputError(f"{where or 'reading'}: there is no setting {quoted(key)}.{hint}")
            if value is not None:
                with at(f"{where}, {key}" if where else f"--{key}"):
                    values[key] = _PARSERS[key](value)
        return cls(**values)

    def given(self) -> dict[str, Any]:
        """Return the settings that have a value, as a game file holds them."""
        return {key: value for key in _PARSERS if (value := getattr(self, key))}

    def updated(self, later: Self) -> Self:
        """Return these settings overridden by `later`.

        `columns`, `blank` and `same` keep their other entries, but optional `columns` are dropped whole, as
        they describe another list. Whatever `later` gives is no longer optional.
        """
        given = later.given()
        if later.columns and "columns" not in self.optional:
            given["columns"] = {**self.columns, **later.columns}
        redefined = set(map(kind_name, (*later.blank, *later.same)))
        given["blank"] = (*(word for word in self.blank if word not in redefined), *later.blank)
        kept = {word: edge for word, edge in self.same.items() if kind_name(word) not in redefined}
        given["same"] = {**kept, **later.same}
        merged = replace(self, **given)
        return replace(merged, optional=(self.optional & merged._parts()) - later._parts())

    def where_it_fits(self) -> Self:
        """Return the same settings, all made optional, for use on another list."""
        return replace(self, optional=self._parts())

    def _parts(self) -> frozenset[str]:
        """Return the name that `optional` would have for each setting that is given."""
        words = (f"{key}.{word}" for key in ("blank", "same") for word in getattr(self, key))
        return frozenset((*(self.given().keys() - {"blank", "same"}), *words))

    def arguments(self) -> list[str]:
        """Return the command-line options that give these settings."""
        arguments = []
        for key, value in self.given().items():
            words = [f"{name}={word}" for name, word in value.items()] if isinstance(value, dict) else value
            arguments += [f"--{key}", value if isinstance(value, str) else ",".join(words)]
        return arguments


def toml_text(value: object) -> str:
    """Return a value as TOML, whose strings, numbers, switches and lists are written as JSON's are."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # TOML forbids a bare DEL.


def long_toml_text(text: str) -> str:
    """Return a text as a TOML string that keeps its lines, and begins on the line after its quotes."""
    return '"""\n' + "\n".join(toml_text(line)[1:-1] for line in text.split("\n")) + '"""'


def how_to_set(key: str, option: str, toml: str = "") -> str:
    """Return the two ways to give the setting `key`, for the end of a message.

    `option` is its value on the command line. `toml` is that in a game file, which by default is `option` in
    quotes.
    """
    toml = toml or toml_text(option)
    return f"--{key} {shell_word(option)} (in a game file, {key} = {toml} under [reading])"


def how_to_name(columns: Mapping[str, str]) -> str:
    """Return the two ways to give these entries of the setting `columns`."""
    option = ",".join(f"{name}={column}" for name, column in columns.items())
    entries = (f"{name} = {_toml_column(column)}" for name, column in columns.items())
    return how_to_set("columns", option, f"{{ {', '.join(entries)} }}")


def _toml_column(column: str) -> str:
    """Return a column's header in quotes, or its number without them."""
    return column if column.isdecimal() or column == PLACEHOLDER else toml_text(column)


def how_to_equate(same: Mapping[str, str]) -> str:
    """Return the ways to give these entries of `same`. Only a game file can name a word with , or = in it."""
    entries = (f"{toml_text(word)} = {toml_text(edge)}" for word, edge in same.items())
    toml = f"{{ {', '.join(entries)} }}"
    if re.search("[,=]", "".join(same)):
        return f"same = {toml} under [reading] in a game file"
    return how_to_set("same", ",".join(f"{word}={edge}" for word, edge in same.items()), toml)


def how_to_confirm(kind: str) -> str:
    """Return the sentence on how to say that a doubtful word is meant as a kind."""
    return f"If it is a kind, {how_to_equate({kind: kind})} ends this warning."


def passed_over(source: str, reading: ReadingOptions, key: str, outcome: str) -> Notice:
    """Return the note that the optional setting `key` does not fit this list. `outcome` is what is done."""
    value = getattr(reading, key)
    setting = f"{key} = {quoted(value)}" if isinstance(value, str) else f"{key} setting"
    text = f"The game's {setting} is passed over for {source}: {outcome}. "
    return Notice("setting-passed-over", f"{text}To set it for this list, give --{key}.", warning=False)


def _text(value: object) -> str:
    """Return the value of a setting that is text. A whole number will do too."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"{quoted(str(value))} will not do. Give text, in quotes in a game file.")
    return str(value).strip()


def _words(value: object) -> tuple[str, ...]:
    """Return the kinds in a list, or in a text with commas between them."""
    items = value if isinstance(value, list | tuple) else [value]
    return tuple(kind_name(word) for item in items for word in _text(item).split(",") if word.strip())


def _pairs(value: object, example: str) -> dict[str, str]:
    """Return the entries of a table, or of texts such as `example`. A value may have commas in it."""
    if isinstance(value, Mapping):
        return {spelling(str(key)): _text(item) for key, item in value.items()}
    pairs = {}
    for item in value if isinstance(value, list | tuple) else [value]:
        # A comma parts two entries only if a KEY= follows it.
        for pair in filter(None, re.split(r",(?=[^,=]*=)", _text(item))):
            key, equals, word = pair.partition("=")
            if not (key.strip() and equals):
                raise InputError(f"{quoted(pair)} will not do. Write it like {example}.")
            pairs[spelling(key)] = word.strip()
    return pairs


def _columns(value: object) -> dict[str, str]:
    """Return the entries of `columns`, which must not still have a question's placeholders."""
    columns = {kind_name(name): given for name, given in _pairs(value, "count=Qty,north=Up").items()}
    for column in columns:
        if columns[column] == PLACEHOLDER:
            raise InputError(f"put the {column} column's number, from 1, in place of the {PLACEHOLDER}.")
    return columns


def _same(value: object) -> dict[str, str]:
    """Return the entries of `same`. A word keeps its letter case only if it is given in several."""
    same = _pairs(value, "shield=city")
    for edge in same.values():
        parse_edge(edge)
    cases = Counter(map(kind_name, same))
    return {word if cases[kind_name(word)] > 1 else kind_name(word): edge for word, edge in same.items()}


def _only(value: object) -> str:
    """Return the value of `only` as COLUMN=VALUE. A game file may give it as a table of one entry."""
    if isinstance(value, Mapping) and len(value) == 1:
        value = "".join(f"{column}={_text(word)}" for column, word in value.items())
    text = _text(value)
    if text and "=" not in text[1:]:
        raise InputError(f"{quoted(text)} will not do. Name a column and its value, like type=tile.")
    return text


def _encoding(value: object) -> str:
    """Return the name of an encoding of text, once Python is found to know it."""
    name = _text(value)
    try:
        b"a".decode(name or "ascii", "ignore")
    except (LookupError, ValueError):
        raise InputError(f"{quoted(name)} is not an encoding. Try utf-8, cp1250 or cp1252.") from None
    return name


_PARSERS: dict[str, Callable[[object], Any]] = {
    "sheet": _text,
    "columns": _columns,
    "blank": _words,
    "same": _same,
    "only": _only,
    "start": _text,
    "encoding": _encoding,
}
SETTINGS = tuple(_PARSERS)
