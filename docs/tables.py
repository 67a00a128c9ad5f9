"""This rewrites the manual's tables that come from declarations. Run it with `python docs/tables.py`.

Such a table stands between the lines `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from tilebalance import load_game
from tilebalance.analysis.figures.catalogue import CATALOGUE
from tilebalance.games import limits
from tilebalance.games.files.loading import builtin_names
from tilebalance.games.formulas.costs import MAX_LOOK_UPS
from tilebalance.games.formulas.words import ONE_TILE, SUBJECTS, TILE_IN_HAND, WORDS
from tilebalance.games.rules.declarations import RULES, Rules, choices_of, values_of
from tilebalance.games.rules.refusals import NEEDED_VALUES
from tilebalance.games.rules.rule_types import write_players
from tilebalance.games.rules.settings import write_value

TableRows = Iterator[Sequence[str]]  # the header first

PAGES = sorted(Path(__file__).parent.glob("*.md"))
_REGION = re.compile(r"(<!-- generated: (\w+) -->\n).*?(?=<!-- end -->)", re.DOTALL)
# How a word is written, by what it takes in its brackets.
_USAGES = {
    "": "`{0}`",
    "kind": "`{0}(KIND)`",
    "kinds": "`{0}(KINDS)`",
    "any kinds": "`{0}`, `{0}(KINDS)`",
    "marks": "`{0}(MARKS)`",
    "goal": "`{0}(GOAL)`",
    "formula": "`{0}(F)`",
}


def _code(values: Iterable[object]) -> str:
    """Return these values as a game file writes them, each set as code."""
    return ", ".join(f"`{write_value(value)}`" for value in values)


def _needing(need: str | None) -> str:
    """Return the clause that says what a rule or figure needs, if it needs anything."""
    return f"; needs {need}" if need else ""


def _rules() -> TableRows:
    """Yield each rule with its default, its values and its meaning."""
    yield "rule", "default", "takes", "what it decides"
    for name, default in Rules().all_values().items():
        rule = RULES[name]
        meaning = rule.about.replace("*", r"\*") + _needing(rule.needs and rule.needs.text)
        takes = _code(choices_of(name)) or values_of(name).replace("*", r"\*")
        yield f"`{name}`", "" if default in ({}, "") else _code([default]), takes, meaning


def _needs() -> TableRows:
    """Yield the values of rules that can be played only with certain values of others."""
    yield "rule", "needs"
    for (rule, value), needed in NEEDED_VALUES.items():
        yield f"`{rule}={value}`", _code(f"{name}={other}" for name, other in needed.items())


def _words() -> TableRows:
    """Yield the words that a formula may use, and of what each can be asked."""
    yield "word", "is", "of"
    for name, word in WORDS.items():
        usage = _USAGES[word.takes].format(name)
        subjects = "a tile" if ONE_TILE in word.subjects else ", or ".join(word.subjects)
        if set(word.subjects) >= set(SUBJECTS) - {TILE_IN_HAND}:
            subjects = "anything"
        yield usage, word.meaning, "the game" if word.is_of_game else subjects


def _games() -> TableRows:
    """Yield the built-in games. One that we made up says in its origin what it is meant to show."""
    yield "game", "players", "deck", "what it is"
    for name in builtin_names():
        game = load_game(name)
        deck = f"{game.deck.tiles} {game.deck.shape.plural}"
        link = f"[`{name}`](../games/builtin/{name}.toml)"
        shown = re.search(r"to show (.*)\.", game.origin)
        about = f"An example of {shown[1]}" if shown else game.title
        yield link, write_players(game.rules.players), deck, about


def _figures() -> TableRows:
    """Yield the catalogue of figures. A dagger marks one that comes for each seat, colour or the like."""
    yield "figure", "in reports", "meaning"
    for name, figure in CATALOGUE.items():
        meaning = figure.meaning + _needing(figure.needs and figure.needs.words)
        yield f"`{name}` †" if figure.per else f"`{name}`", figure.label, meaning


def _limits() -> TableRows:
    """Yield the limits on games and files, filled in from the constants that enforce them."""
    numbers = vars(limits) | {"MAX_LOOK_UPS": MAX_LOOK_UPS}
    numbers |= {name: f"{size // 2**20} MB" for name, size in numbers.items() if name.endswith("_BYTES")}
    yield "what", "at most"
    for subject, most in {
        "a game": "{MAX_PLAYERS} players, {MAX_GOALS} goals, {MAX_SYMBOLS} symbols, "
        "{MAX_FORMULA_LENGTH} characters in a formula, {MAX_TABLE_SIDE:,} cells along the table",
        "a board": "{MAX_BOARD_SIDE} rows, {MAX_BOARD_SIDE} columns, {MAX_MARKS} different marks",
        "the work of formulas": "{MAX_LOOK_UPS:,} [look-ups](rules.md#the-work-of-formulas) in a game",
        "a deck": "{MAX_TILES:,} tiles, {MAX_DESIGNS:,} designs, {MAX_EDGES} different edges, "
        "{MAX_KINDS} kinds",
        "a tile": "{MAX_STRANDS} strands ({MAX_GOAL_STRANDS} with goals), {MAX_EDGE_ENDS} ends on an edge, "
        "{MAX_STRAND_ENDS} on a strand",
        "a list": "{MAX_ROWS:,} rows, {MAX_COLUMNS} columns, {MAX_CELLS:,} filled cells, "
        "{MAX_CELL_LETTERS} letters in a name, count or edge",
        "a text file, or a sheet once unpacked": "{MAX_TEXT_BYTES}, and twice that for all sheets",
        "a workbook": "{MAX_FILE_BYTES} with its pictures; {MAX_ELEMENTS:,} cells, values and formats; "
        "{MAX_STYLE_ELEMENTS:,} entries in its lists of formats and names",
    }.items():
        yield subject, most.format_map(numbers)


TABLES: dict[str, Callable[[], TableRows]] = {
    table.__name__[1:]: table for table in (_rules, _needs, _words, _games, _figures, _limits)
}


def _markdown(rows: TableRows) -> str:
    """Return the rows as a Markdown table, in which a cell's own bars are escaped."""
    header, *body = rows

    def line(row: Sequence[str]) -> str:
        """Return one row of the table."""
        return "| " + " | ".join(cell.replace("|", "&#124;") for cell in row) + " |\n"

    return line(header) + "|---" * len(header) + "|\n" + "".join(map(line, body))


def refreshed(page: str) -> str:
    """Return a page's text with each of its generated tables as it should now be."""
    return _REGION.sub(lambda region: region[1] + _markdown(TABLES[region[2]]()), page)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8", newline="\n")
