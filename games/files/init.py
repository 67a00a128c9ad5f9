"""A new folder for a designer to edit: a commented game file, and its deck list."""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, groupby
from pathlib import Path

from ..errors import InputError, listed
from ..formulas.words import NETWORK, WORDS, words_of
from ..game import Game
from ..reading.access import path_from, read_bytes
from ..reading.by_header import with_headers_for_numbers
from ..reading.options import ReadingOptions, long_toml_text, toml_text
from ..reading.provenance import ReadRecipe
from ..rules.declarations import MOST_CHOICES_LISTED, RULES, Rules, choices_of, example_of
from ..rules.goals import CHOICES, SELECTORS, Goal
from ..rules.rule_types import write_players, write_words
from ..rules.settings import dotted
from ..tiles.look import EXAMPLE
from ..tiles.shapes import SHAPES, Shape
from .loading import BUILTIN_FOLDER
from .writing import deck_bytes

STARTER_DECK = BUILTIN_FOLDER / "starter.csv"
GAME_FILE = "game.toml"
DECK_FILE = "tiles.csv"

_COMMENT_WIDTH = 105  # Comments that have lines to themselves are wrapped at this width.
_REMARK_COLUMN = 31  # Comments after a value line up here, which is past the end of most rules.


def start_game(folder: Path, game: Game) -> tuple[Path, Path]:
    """Write `game` into `folder`, and return the game file and its deck list. No file is ever replaced.

    The designer's own workbook, or a list that is already in the folder, is used where it lies.
    """
    reading = _reading_in_place(game, folder)
    deck = game.files[-1] if reading else folder / DECK_FILE  # A game's last file is its deck list.
    name = folder.resolve().name or game.name
    contents = {} if reading else {deck: deck_bytes(game.deck, formulas=True, folder=folder)}
    text = game_file_text(game, name, path_from(folder, deck), reading)
    _write_new(folder, {folder / GAME_FILE: text.encode("utf-8", "replace"), **contents})
    return folder / GAME_FILE, deck


def game_file_text(game: Game, name: str, deck: str, reading: ReadingOptions | None = None) -> str:
    """Return the text of a commented game file.

    Args:
        game: The game whose rules, look and parameters it gives.
        name: The name that it gives the game.
        deck: The path of the deck list, from the game file's folder.
        reading: How to read that list. Without this, it must be a clean copy of the game's deck.
    """
    states_shape = bool(reading) and "shape" in game.rules.model_fields_set  # The list may not show it.
    # All that is left to say of a clean copy is which of its doubtful kinds are meant.
    reading = reading or ReadingOptions(same={kind: kind for kind in sorted(game.deck.confirmed)})
    return "\n".join(_game_file(game, name, deck, reading, states_shape)) + "\n"


def _reading_in_place(game: Game, folder: Path) -> ReadingOptions | None:
    """Return the settings to store for reading the game's list where it lies, or None if it needs a copy.

    It needs one if it is a built-in's, if reading it again would not give this deck, or if it is a text file
    outside `folder`. A workbook may lie anywhere, since a CSV would lose its formulas and its other sheets.
    """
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
    """Write all these new files into `folder`, or else raise InputError and leave none of them."""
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
    """Yield the lines of a game file. A section that the game does not use is shown as a comment."""
    yield from _top(game, name, deck)
    yield from ("", "[rules]")
    yield from _rules(game.rules, states_shape)
    yield from _goals(game)

    yield "# Rules that differ at some player counts."
    if game.rules_by_players:
        yield from _by_players(game)
    else:
        yield from ('# [players."4-5"]', "# hand = 4", "")

    yield "# Named numbers for the deck list's counts and for formulas, which may say bends or 2*bends+1."
    # Where no count is a formula, only the parameters that goals name are still of use.
    has_formulas = any(row.formula for row in game.deck.rows)
    if parameters := game.parameters if has_formulas else game.rules.parameters:
        yield from (*_section("parameters", parameters), "")
    else:
        yield from ("# [parameters]", "# bends = 4", "")

    yield "# How kinds are drawn: a colour, and route or area. It never changes the game."
    if kinds := [kind for kind in game.look if kind in game.deck.listed_kinds]:
        yield "[look]"
        yield from (f"{_key(kind)} = {_inline(game.look[kind])}" for kind in kinds)
    else:
        yield from ("# [look]", f"# village = {EXAMPLE}")
    yield ""

    yield "# How to read the deck list, where it cannot be told. `tilebalance check` says what is needed."
    if reading.given():
        yield from _section("reading", reading.given())
    else:
        yield from ("# [reading]", '# blank = ["0"]')


def _top(game: Game, name: str, deck: str) -> Iterator[str]:
    """Yield the lines above the first section."""
    yield "# A tilebalance game. Text after a # is a comment: remove a leading # to use that line,"
    yield "# and that of the [section] line above it, if it has one."
    if game.origin:
        yield from _comment(f"The deck began as that of {game.name}. {game.origin}")
    yield ""
    yield _line("name", name)
    yield _line("deck", deck, "the deck list, from this file's folder")
    about = "`run` exits with 1 unless these surely hold"
    if game.require:
        yield _line("require", list(game.require), about)
    else:
        yield _remark('# require = ["seat_gap<0.05"]', about)
    yield _line(
        "bot", game.bot, "who plays unless --bot is given: random, casual, greedy, trained or lookahead"
    )
    yield _line("left_out", list(game.left_out), 'your rules that are not here: ["Mills may be moved"]')


def _rules(rules: Rules, states_shape: bool) -> Iterator[str]:
    """Yield a line for each rule but the goals, topic by topic.

    A value that the deck list implies is left as a comment, so that it goes on following the list. With
    `states_shape`, the shape is not such a value.
    """
    values = rules.all_values()
    shape = SHAPES[rules.shape]
    implied = {"shape": None if states_shape else shape.name, "rotations": shape.rotation_rules[0]}
    for topic, names in groupby((name for name in RULES if name != "goals"), lambda name: RULES[name].topic):
        yield f"# {topic}"
        for name in names:
            about = _about_rule(name, shape)
            if RULES[name].example and not values[name]:
                yield _remark(f"# {example_of(name)}", about)
            elif name == "board":
                yield from (f"# board: {about}", _line(name, rules.board))
            elif values[name] == implied.get(name):
                yield _remark(f"# {_line(name, values[name])}", about)
            else:
                yield from (_line(key, value, about) for key, value in dotted({name: values[name]}).items())
        yield ""


def _about_rule(name: str, shape: Shape) -> str:
    """Return the comment on a rule: what it means, its choices for this shape, and what it needs."""
    rule = RULES[name]
    about = rule.about
    if choices := shape.rotation_rules if name == "rotations" else choices_of(name):
        about += f": {_one_of(choices)}"
    if rule.needs and rule.needs.warns:
        about += f" (with {rule.needs.text})"
    return about


def _goals(game: Game) -> Iterator[str]:
    """Yield each goal's section under its sentence, and then an example to start another from."""
    for goal in game.rules.all_goals:
        yield from goal_comment(goal)
        yield from _section(f"rules.goals.{_key(goal.name)}", game.rules.goals[goal.name])
        yield ""
    plain_words = [name for name in words_of(NETWORK) if WORDS[name].is_basic and not WORDS[name].takes]
    words = listed((*plain_words, "a parameter", "a column of yours"), last="or")
    kind = write_words(tuple(game.deck.kinds[:1])) or "road"
    example = (
        ("of", kind, 'the kinds whose networks it pays for, or "*" for all'),
        ("when", "closed", _one_of(CHOICES["when"])),
        ("to", "player", f"who is paid: {_one_of(CHOICES['to'])}"),
        ("points", "2 * tiles", f"a formula, which may use {words}"),
    )
    names = (f"goal{number}" for number in count(1))
    name = next(name for name in names if name not in game.rules.goals)
    yield '# An example of a goal, which counts with scoring = "points". Give each goal a section and a name.'
    yield f"# [rules.goals.{name}]"
    yield from (_remark(f"# {_line(key, value)}", about) for key, value, about in example)
    yield from _comment(
        f"To pay for tiles instead of networks, put {listed(SELECTORS, last='or')} in place of its of, "
        'as in groups = "deer". A goal with card = true pays only when it is dealt. The manual, in '
        "docs/game-files.md, has a line for each kind of sentence on a rule sheet."
    )
    yield ""


def goal_comment(goal: Goal) -> list[str]:
    """Return the lines of the comment that says a goal in words."""
    return _comment(goal.sentence({}))


def _by_players(game: Game) -> Iterator[str]:
    """Yield a section for each set of player counts that have the same changes to the rules."""
    alike: dict[tuple[str, ...], list[int]] = {}
    for players, changes in sorted(game.rules_by_players.items()):
        lines = tuple(_line(key, value) for key, value in changes.items())
        alike.setdefault(lines, []).append(players)
    for lines, counts in alike.items():
        yield from (f'[players."{write_players(tuple(counts))}"]', *lines, "")


def _section(name: str, values: Mapping[str, object]) -> list[str]:
    """Return the heading and the lines of a section."""
    return [f"[{name}]", *(_line(key, value) for key, value in dotted(values).items())]


def _line(key: str, value: object, comment: str = "") -> str:
    """Return the line that gives a dotted key its value. The name of a kind or goal may have dots too."""
    table, *entry = key.split(".", 1)
    if entry and table == "goals":
        entry = entry[0].rsplit(".", 1)
    written_key = ".".join(map(_key, (table, *entry)))
    if key == "board" and value:  # The file shows it as it lies.
        return "board = " + long_toml_text(f"{value}\n")
    return _remark(f"{written_key} = {toml_text(value)}", comment)


def _key(name: str) -> str:
    """Return one part of a key, in quotes if TOML needs them."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml_text(name)


def _one_of(values: Iterable[object]) -> str:
    """Return the choices among some values, as a game file writes them."""
    return listed(map(toml_text, values), most=MOST_CHOICES_LISTED, last="or")


def _comment(text: str) -> list[str]:
    """Return a text as the lines of a comment, without any character that could end one."""
    return [f"# {line}" for line in textwrap.wrap("".join(filter(str.isprintable, text)), _COMMENT_WIDTH)]


def _inline(table: Mapping[str, object]) -> str:
    """Return a table in braces, on one line."""
    return f"{{ {', '.join(f'{key} = {toml_text(value)}' for key, value in table.items())} }}"


def _remark(line: str, comment: str) -> str:
    """Return a line with a comment after it, if there is one."""
    return f"{line:<{_REMARK_COLUMN}} # {comment}" if comment else line
