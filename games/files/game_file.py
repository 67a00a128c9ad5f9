"""One game file: its TOML, checked for shape. `loading` follows `extends` and reads the deck."""

import keyword
import re
import tomllib
import unicodedata
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..errors import InputError, Notice, at, did_you_mean, quoted
from ..formulas.counts import Number, parameter_value
from ..reading.access import read_bytes
from ..reading.options import SETTINGS
from ..reading.sheets.encodings import UNICODE, guess_encoding
from ..rules.declarations import FIRST_RULES, RULES
from ..rules.rule_types import parse_players, write_players
from ..rules.settings import checked_rules

_TEXT = "text in quotes"
_TOML_ADVICE = (
    'Words and ranges go in straight quotes, as in draw = "before"; true and false are in small letters; '
    "paths use /; a key is given once."
)
_Texts = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]

# Each key that is often misplaced has the heading of the section that takes it, and what to say anywhere
# else. The heading is empty for the top of the file, and None if no section takes the key.
_HOMES: dict[str, tuple[str | None, str]] = {
    **dict.fromkeys(
        ("deck", "extends", "require", "bot", "left_out"),
        ("", "belongs above the first section. Move it up."),
    ),
    **dict.fromkeys(SETTINGS, ("[reading]", "belongs under [reading]. Put that line above it, with no #.")),
    "size": (None, "is not kept in a game file. Give it with a command, as in --set size=60."),
    "count": (None, "belongs in the deck list. To change it for one command, give --set count.NAME=2."),
}


class GameFile(BaseModel):
    """The keys of a game file. Each field's description says what the key takes, for errors."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    name: str = Field(default="", description=_TEXT)
    title: str = Field(default="", description=_TEXT)
    origin: str = Field(default="", description=_TEXT)
    solo: str = Field(default="", description=_TEXT)
    extends: str = Field(default="", description="a built-in game's name or a game file's path, in quotes")
    deck: str = Field(default="", description="a deck list's path, in quotes")
    require: _Texts | None = Field(default=None, description='a list such as ["seat_gap<0.05"]')
    bot: str = Field(
        default="", pattern=r"^[^,]*$", description='one bot\'s name in quotes, such as "greedy"'
    )
    left_out: _Texts | None = Field(default=None, description='a list such as ["Mills may be moved"]')
    rules: dict[str, Any] = Field(default={}, description="a section, begun by the line [rules]")
    players: dict[str, dict[str, Any]] = Field(
        default={},
        description='sections such as [players."4-5"]. The rule players = "2-5" goes under [rules]',
    )
    parameters: dict[str, Any] = Field(default={}, description="a section, begun by the line [parameters]")
    look: dict[str, Any] = Field(default={}, description="a section, begun by the line [look]")
    reading: dict[str, Any] = Field(default={}, description="a section, begun by the line [reading]")
    each: dict[str, Any] = Field(default={}, description="a section, begun by the line [each]")
    rows: list[dict[str, Any]] = Field(default=[], description="sections, each begun by the line [[rows]]")

    def rules_by_players(self, source: str) -> dict[int, dict[str, object]]:
        """Return the changes to the rules at each player count. Errors name the file `source`.

        A section for some of another's player counts overrides it, wherever in the file it stands.
        """
        sections = [_section(counts, rules, source) for counts, rules in self.players.items()]
        sections.sort(key=lambda section: -len(section.players))  # The narrowest is applied last.
        for wide, narrow in combinations(sections, 2):
            _refuse_clash(wide, narrow, source)
        changes: dict[int, dict[str, object]] = {}
        for section in sections:
            for count in section.players:
                changes.setdefault(count, {}).update(section.rules)
        return changes

    def idle_sections(self, source: str, players: tuple[int, ...]) -> tuple[Notice, ...]:
        """Return a warning for each section whose player counts all lie outside `players`."""
        return tuple(
            Notice(
                "no-effect",
                f'{source}: [players."{counts}"] lies outside this file\'s players = {write_players(players)}'
                ". Widen players under [rules], or drop the section.",
            )
            for counts in self.players
            if set(parse_players(counts)).isdisjoint(players)
        )

    def checked_parameters(self, source: str) -> dict[str, Number]:
        """Return the parameters by their names in formulas, or raise an InputError that names `source`."""
        parameters: dict[str, Number] = {}
        for written, value in self.parameters.items():
            name = unicodedata.normalize("NFKC", written).lower()
            with at(f"{source}, [parameters], {written}"):
                # A later rule's name is allowed, so that a stored file which uses it still loads.
                if name in {*FIRST_RULES, "size", "count", "min", "max", *parameters}:
                    raise InputError("this name is taken. Give the parameter another.")
                if not name.isidentifier() or keyword.iskeyword(name):
                    raise InputError("this cannot be a name. Use one word, such as bends or long_bends.")
                parameters[name] = parameter_value(value)
        return parameters


class _Section(NamedTuple):
    """One [players."4-5"] section, with its counts and its changes to the rules."""

    heading: str
    players: set[int]
    rules: dict[str, object]


def _section(counts: str, rules: dict[str, Any], source: str) -> _Section:
    """Return the section for these player counts, once its counts and rules are found valid."""
    heading = f'[players."{counts}"]'
    with at(f"{source}, {heading}"):
        if "players" in rules:
            raise InputError("players cannot differ by player count. Move it under [rules].")
        players = set(parse_players(counts))
    return _Section(heading, players, checked_rules(rules, f"{source}, {heading}"))


def _refuse_clash(wide: _Section, narrow: _Section, source: str) -> None:
    """Raise InputError if two sections disagree at some player count, and neither lies within the other."""
    shared_counts = wide.players & narrow.players
    if not shared_counts or narrow.players < wide.players:
        return
    for key, value in narrow.rules.items():
        if wide.rules.get(key, value) != value:
            raise InputError(
                f"{source}: {wide.heading} and {narrow.heading} give {key} different values for "
                f"{min(shared_counts)} players. Take that count out of one."
            )


def read_game_file(path: Path, source: str, encoding: str = "") -> GameFile:
    """Return the game file at `path`, which errors call `source`. An empty `encoding` is guessed."""
    content = _read_toml(path, source, encoding)
    _refuse_misplaced(content, source)
    try:
        return GameFile.model_validate(content)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
    if key in GameFile.model_fields:
        raise InputError(f"{source}: {key} takes {GameFile.model_fields[key].description}.")
    hint = did_you_mean(key, GameFile.model_fields) or f" Its keys are {', '.join(GameFile.model_fields)}."
    if key in RULES:
        hint = " It is a rule: move it below the line [rules]."
    raise InputError(f"{source}: a game file has no key {quoted(key)}.{hint}")


def _refuse_misplaced(content: dict[str, Any], source: str) -> None:
    """Raise InputError for a key in the wrong section.

    A line that is added at the end, or uncommented without its heading, falls into the section above.
    """
    players = content.get("players")
    sections = {f"[{name}]": content.get(name) for name in ("rules", "reading", "parameters")}
    if isinstance(players, dict):
        sections |= {f'[players."{counts}"]': rules for counts, rules in players.items()}
    for heading, section in {"": content, **sections}.items():
        if not isinstance(section, dict):
            continue
        for key, value in section.items():
            home, mend = _HOMES.get(key, (heading, ""))
            # A number may be a parameter that happens to have such a name.
            is_parameter = heading == "[parameters]" and isinstance(value, int | float)
            if home != heading and not is_parameter:
                place = f"{source}, {heading}" if heading else source
                raise InputError(f"{place}: {key} {mend}")


def decoded(data: bytes, source: str, encoding: str = "") -> str:
    """Return the text of a game file, which errors call `source`. It must be in some form of Unicode."""
    try:
        return data.decode(encoding or guess_encoding(data, UNICODE))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def _read_toml(path: Path, source: str, encoding: str) -> dict[str, Any]:
    """Return a file's TOML, or raise an InputError that shows the line at fault and a likely mend."""
    lines = re.split(r"\r\n?|\n", decoded(read_bytes(path, source), source, encoding))
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+), column (\d+)", str(error))
        row, column = map(int, place.groups()) if place else (len(lines), 1)
        at_fault = f" The line is {quoted(lines[row - 1].strip())}." if place else ""
        mend = _lookalike(lines[row - 1], column) or _TOML_ADVICE
        raise InputError(f"{source} is not valid TOML: {error}.{at_fault} {mend}") from None


def _lookalike(line: str, column: int) -> str:
    """Return advice on an unseen or typographic character in the line, if it has one.

    Web pages and word processors put these in. The one at `column`, where the parser stopped, is tried first,
    and then any outside quotes and comments.
    """
    bare = re.sub(r""""[^"]*"|'[^']*'|#.*""", lambda text: " " * len(text[0]), line)
    at_fault = enumerate(line[column - 1 : column], column)
    for at_column, letter in (*at_fault, *enumerate(bare, 1)):
        unseen = letter != "\t" and (not letter.isprintable() or unicodedata.category(letter) == "Mn")
        plain = letter.isascii() or (letter.isalpha() and unicodedata.is_normalized("NFKC", letter))
        if unseen or not plain:
            name = unicodedata.name(letter, "control character").lower()
            mend = "Delete it, or type a plain space." if unseen else 'Type a plain one, such as " or -.'
            return f"Column {at_column} has the character U+{ord(letter):04X}, {name}. {mend}"
    return ""
