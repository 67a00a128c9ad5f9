"""A new folder for a designer to edit: a commented game file, and its deck list."""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, groupby
from pathlib import Path

from ..errors import InputError, listed
from ..game import Game
from ..reading.access import path_from, read_bytes
from ..reading.by_header import with_headers_for_numbers
from ..reading.options import ReadingOptions, toml_text
from ..reading.provenance import ReadRecipe
from ..rules.declarations import RULES, Rules, choices_of
from ..rules.goals import CHOICES, MEASURES, Goal
from ..rules.rule_types import write_players, write_words
from ..rules.settings import dotted
from ..tiles.look import EXAMPLE
from ..tiles.shapes import SHAPES
from .loading import BUILTIN_FOLDER
from .writing import deck_bytes

STARTER_DECK = BUILTIN_FOLDER / "starter.csv"
GAME_FILE, DECK_FILE = "game.toml", "tiles.csv"


def start_game(folder: Path, game: Game) -> tuple[Path, Path]:
    """Write `game` into `folder`, and give the game file and its deck list. No file is ever replaced.

    The designer's own workbook, or a list that is already in the folder, is used where it lies.
    """
    reading = _reading_in_place(game, folder)
    deck = game.files[-1] if reading else folder / DECK_FILE
    name = folder.resolve().name or game.name
    contents = {} if reading else {deck: deck_bytes(game.deck, formulas=True, folder=folder)}
    text = game_file_text(game, name, path_from(folder, deck), reading)
    _write_new(folder, {folder / GAME_FILE: text.encode("utf-8", "replace"), **contents})
    return folder / GAME_FILE, deck


def game_file_text(game: Game, name: str, deck: str, reading: ReadingOptions | None = None) -> str:
    """A commented game file. Without `reading`, its `deck` must be a clean copy of the game's."""
    states_shape = bool(reading) and "shape" in game.rules.model_fields_set  # the list may not show it
    # All that is left to say of a clean copy is which of its doubtful kinds are meant.
    reading = reading or ReadingOptions(same={kind: kind for kind in sorted(game.deck.confirmed)})
    return "\n".join(_game_file(game, name, deck, reading, states_shape)) + "\n"


def _reading_in_place(game: Game, folder: Path) -> ReadingOptions | None:
    """Return the settings to store for reading the game's list where it lies, or None if it needs a copy."""
    recipe = game.recipe
    deck = game.files[-1]
    if not isinstance(recipe, ReadRecipe):
        return None
    if not recipe.reading or recipe.counts or recipe.size or deck.parent == BUILTIN_FOLDER:
        return None
    stays = deck.suffix.lower() in (".xlsx", ".xlsm", ".ods") or folder.resolve() in deck.resolve().parents
    if not stays:
        return None
    return with_headers_for_numbers(recipe.reading, read_bytes(deck, str(deck)), str(deck))


def _write_new(folder: Path, contents: Mapping[Path, bytes]) -> None:
    if taken := [path for path in contents if os.path.lexists(path)]:
        raise InputError(f"{taken[0]} is already there, and init never overwrites. Choose another folder.")
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in contents.items():
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError as error:
        for path in written:
            path.unlink()
        raise InputError(f"{folder} cannot be written to: {error.strerror}. Choose another folder.") from None


def _game_file(
    game: Game, name: str, deck: str, reading: ReadingOptions, states_shape: bool
) -> Iterator[str]:
    yield "# A tilebalance game. Text after a # is a comment: remove a leading # to use that line,"
    yield "# and that of the [section] line above it, if it has one."
    if game.origin:
        yield from _comment(f"The deck began as that of {game.name}. {game.origin}")
    yield from ("", _line("name", name), _line("deck", deck, "the deck list, from this file's folder"))
    about = "`run` exits with 1 unless these surely hold"
    yield (
        _line("require", list(game.require), about)
        if game.require
        else _remark('# require = ["seat_gap<0.05"]', about)
    )
    yield _line(
        "bot", game.bot, "who plays unless --bot is given: random, casual, greedy, trained or lookahead"
    )
    yield _line("left_out", list(game.left_out), 'your rules that are not here: ["Mills give another turn"]')
    yield from ("", "[rules]")
    yield from _rules(game.rules, states_shape)
    yield from _goals(game)
    yield "# Rules that differ at some player counts."
    yield from _by_players(game) if game.rules_by_players else ('# [players."4-5"]', "# hand = 4", "")
    yield "# Named numbers for the deck list's counts and for goals, which may then say bends or 2*bends+1."
    used = game.parameters if any(row.formula for row in game.deck.rows) else game.rules.parameters
    yield from _section("parameters", used) if used else ("# [parameters]", "# bends = 4", "")
    yield "# How kinds are drawn: a colour, and route or area. It never changes the game."
    look = [f"{_key(k)} = {_inline(keys)}" for k, keys in game.look.items() if k in game.deck.listed_kinds]
    yield from ("[look]", *look, "") if look else ("# [look]", f"# village = {EXAMPLE}", "")
    yield "# How to read the deck list, where it cannot be told. `tilebalance check` says what is needed."
    yield from (
        _section("reading", reading.given())[:-1] if reading.given() else ("# [reading]", '# blank = ["0"]')
    )


def _rules(rules: Rules, states_shape: bool) -> Iterator[str]:
    values, shape = rules.to_json(), SHAPES[rules.shape]
    implied = {"shape": None if states_shape else shape.name, "rotations": shape.rotation_rules[0]}
    for topic, names in groupby((name for name in RULES if name != "goals"), lambda name: RULES[name].topic):
        yield f"# {topic}"
        for name in names:
            rule, choices = RULES[name], shape.rotation_rules if name == "rotations" else choices_of(name)
            about = rule.about + f": {_one_of(choices)}" * bool(choices)
            about += f" (with {rule.needs.text})" if rule.needs and rule.needs.warns else ""
            if values[name] == {}:
                yield _remark(f"# {name}.{rule.example}", about)
            elif values[name] == implied.get(name):  # so that it follows the deck list
                yield _remark(f"# {_line(name, values[name])}", about)
            else:
                yield from (_line(key, value, about) for key, value in dotted({name: values[name]}).items())
        yield ""


def _goals(game: Game) -> Iterator[str]:
    """Each under its sentence, and then one more to start from."""
    for goal in game.rules.all_goals:
        yield from goal_comment(goal)
        yield from _section(f"rules.goals.{_key(goal.name)}", game.rules.goals[goal.name])
    words = listed((*MEASURES["a network"][:4], "a parameter", "a column of yours"), last="or")
    example = (
        (
            "of",
            write_words(tuple(game.deck.kinds[:1])) or "road",
            'the kinds whose networks it pays for, or "*" for all',
        ),
        ("when", "closed", _one_of(CHOICES["when"])),
        ("to", "player", f"who is paid: {_one_of(CHOICES['to'])}"),
        ("points", "2 * tiles", f"a formula, which may use {words}"),
    )
    name = next(name for number in count(1) if (name := f"goal{number}") not in game.rules.goals)
    yield '# An example of a goal, which counts with scoring = "points". Give each goal a section and a name.'
    yield f"# [rules.goals.{name}]"
    yield from (_remark(f"# {_line(key, value)}", about) for key, value, about in example)
    yield ""


def goal_comment(goal: Goal) -> list[str]:
    return _comment(goal.sentence({}))


def _by_players(game: Game) -> Iterator[str]:
    alike: dict[tuple[str, ...], list[int]] = {}
    for players, changes in sorted(game.rules_by_players.items()):
        alike.setdefault(tuple(_line(key, value) for key, value in changes.items()), []).append(players)
    for lines, counts in alike.items():
        yield from (f'[players."{write_players(tuple(counts))}"]', *lines, "")


def _section(name: str, values: Mapping[str, object]) -> list[str]:
    return [f"[{name}]", *(_line(key, value) for key, value in dotted(values).items()), ""]


def _line(key: str, value: object, comment: str = "") -> str:
    parts = key.split(".", 1)
    parts[1:] = parts[1].rsplit(".", 1) if parts[0] == "goals" else parts[1:]
    return _remark(f"{'.'.join(map(_key, parts))} = {toml_text(value)}", comment)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml_text(name)


def _one_of(values: Iterable[object]) -> str:
    return listed(map(toml_text, values), most=20, last="or")


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap("".join(filter(str.isprintable, text)), 105)]


def _inline(table: Mapping[str, object]) -> str:
    return f"{{ {', '.join(f'{key} = {toml_text(value)}' for key, value in table.items())} }}"


def _remark(line: str, comment: str) -> str:
    return f"{line:<31} # {comment}" if comment else line
