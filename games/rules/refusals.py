"""The mixes of rules and tiles that cannot be played. Each reason names both parts, and a mend."""

from collections.abc import Iterator, Sequence

from ..errors import InputError, did_you_mean, listed, quoted
from ..formulas.parser import formula_name
from ..limits import MAX_SYMBOLS
from ..tiles.deck import Deck, named
from ..tiles.shapes import DOMINO, HEX
from ..tiles.symbols import SOUTH_OR_YES, south_or_yes
from .declarations import Rules
from .goals import MEASURES, WORDS, Goal
from .settings import write_value

_MOST_NAMES_LISTED = 20

_DRAFT = {"hand": 0, "stuck": "discard", "ending": "all-laid", "tiles_per_turn": 1}
# For a rule's value, this has the only values of other rules that go with it.
NEEDED_VALUES: dict[tuple[str, str], dict[str, object]] = {
    ("draw", "draft"): {**_DRAFT, "market": 0, "rounds": 0, "points_to_win": 0},
    ("must_match", "one"): {"keep_open": "off"},
    ("shape", "hex"): {"frame": "none"},
    ("shape", "domino"): {"followers": 0, "keep_open": "off"},
    ("tables", "own"): {"followers": 0},
    ("stuck", "swap"): {"market": 0},
    ("keep_open", "one-end"): {"frame": "none"},
    ("keep_open", "every-end"): {"frame": "none"},
}


def check_shape(deck: Deck, rules: Rules) -> None:
    """Raise InputError unless the rules `shape` and `rotations` go with the deck's tiles."""
    shape = deck.shape
    if rules.shape != shape.name:
        raise InputError(
            f"shape = {rules.shape}, but {deck.source} is a list of {shape.plural}. "
            f"Drop the rule shape, or give the list the columns of that shape."
        )
    if rules.rotations not in shape.rotation_rules:
        raise InputError(
            f"rotations = {rules.rotations} does not go with shape = {shape.name}, which {deck.source} has. "
            f"Drop the rule rotations, or set it to {listed(shape.rotation_rules, last='or')}."
        )


def check_names(deck: Deck, rules: Rules) -> None:
    """Raise InputError unless every name in a formula is a word, a whole parameter or a column."""
    for goal in rules.scored_goals:
        for name in goal.names:
            place = f"goals.{goal.name}.points: in {quoted(goal.points.text)}, {quoted(name)}"
            if name in rules.parameters and not isinstance(rules.parameters[name], int):
                raise InputError(f"{place} is {rules.parameters[name]}, and a goal takes only whole numbers.")
            if name not in rules.parameters and name not in deck.symbols:
                known = [*MEASURES[goal.subject], *rules.parameters, *sorted(deck.symbols)]
                halves = ""
                if deck.shape == DOMINO:
                    halves = f" A domino's symbols are in two columns, {name}1 and {name}2."
                _refuse_our_column(deck, name, place)
                raise InputError(
                    f"{place} is no word, parameter or column of {deck.source}."
                    f"{did_you_mean(name, [*known, *WORDS]) or halves} It may use "
                    f"{listed(known, _MOST_NAMES_LISTED, last='or')}."
                )
    if len(rules.own_columns.symbols) > MAX_SYMBOLS:
        raise InputError(f"the goals name more columns than the limit of {MAX_SYMBOLS} symbols. Use fewer.")


def _refuse_our_column(deck: Deck, name: str, place: str) -> None:
    """Raise an InputError that begins with `place` if `name` is a column that we read as something else."""
    for ours, label in deck.columns.items():
        heading = label.partition(" ")[2]  # A label is like C ('Qty').
        if name in (ours, formula_name(heading)):
            raise InputError(
                f"{place} is column {label} of {deck.source}, which is read as {ours}. To count it as a "
                f"symbol, copy it to a column with another header, and name that."
            )


def check_south_and_north(deck: Deck, goals: Sequence[Goal], symbols: frozenset[str]) -> None:
    """Raise InputError if a symbol's S and N are unlikely to be sides, and so may be sí and no.

    That is so if every row has one of them, and an N is on a tile with no kind for which one of `goals`
    counts the symbol: nobody would put it there. A goal about tiles counts it anywhere, so then nothing
    shows.
    """
    for name in sorted(symbols):
        cells = [row.own_cells.get(name, "").lower() for row in deck.rows]
        counting = [goal for goal in goals if name in goal.names]
        if not (all(cells) and south_or_yes(cells, deck.shape) and all(goal.of for goal in counting)):
            continue
        for row, cell in zip(deck.rows, cells, strict=True):
            if cell == "n" and not any(goal.covers(kind) for goal in counting for kind in row.face.kinds):
                raise InputError(
                    f"{deck.source}, column {deck.label(name)}: every row has S or N, which could mean yes "
                    f"and no, or south and north. {named([row])} has N, but no kind for which a goal counts "
                    f"{name}. {SOUTH_OR_YES}"
                )


def unmet_needs(rules: Rules) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield each rule whose value does not go with those of others, and the values that would mend it."""
    for (rule, value), needed in NEEDED_VALUES.items():
        mends = {
            name: needed_value
            for name, needed_value in needed.items()
            if getattr(rules, name) != needed_value
        }
        if mends and getattr(rules, rule) == value:
            yield rule, mends


def refusals(deck: Deck, rules: Rules, players: int) -> Iterator[str]:
    """Yield each reason why this many players cannot play this deck under these rules."""
    for rule, mends in unmet_needs(rules):
        clashing = listed(f"{name} = {write_value(getattr(rules, name))}" for name in mends)
        mend = listed(f"{name}={value}" for name, value in mends.items())
        yield f"{rule} = {getattr(rules, rule)} does not go with {clashing}. Set {mend}, or change {rule}."
    if rules.hand == 0 and rules.draw == "refill":
        yield "with hand = 0 and draw = refill nobody ever holds a tile. Raise hand, or set draw=before."
    if rules.hand == 0 and rules.ending == "out":
        yield "with hand = 0 and ending = out it is over at once. Raise hand, or set ending=all-laid."
    if rules.scoring == "knots-tied" and players > 1:
        yield "scoring = knots-tied is for one player. Set players=1, or choose another scoring."
    table_of_other_shape = rules.table_size if deck.shape == HEX else rules.table_radius
    if table_of_other_shape:
        example = "hex4" if deck.shape == HEX else "9x9"
        yield (
            f"table = {rules.table} does not go with shape = {rules.shape}. Set one such as table={example}."
        )
    if deck.shape == DOMINO and deck.sites:
        row = next(row for row in deck.rows if row.count and row.face.site)
        yield f"shape = domino does not go with a site, which {quoted(row.name)} has. Empty the site column."
    opening = [deck.start] if deck.start else [row for row in deck.rows if row.count]
    # An opening domino lies on the middle cell and the one east of it, which takes a table 3 wide.
    if rules.table_size and rules.table_size[0] < 3 and any(row.face.second for row in opening):
        yield (
            f"table = {rules.table} has no room for the opening tile of shape = domino. Make it 3 or more "
            "wide."
        )
    yield from _table_refusals(rules)


def _table_refusals(rules: Rules) -> Iterator[str]:
    """Yield each reason why the scoring does not go with the rule `tables`."""
    is_own = rules.tables == "own"
    if is_own and rules.scoring == "longest-rope":
        yield "tables = own does not go with scoring = longest-rope. Change one."
    for goal in rules.scored_goals:
        if is_own and goal.to in ("builders", "colour"):
            yield f"tables = own does not go with goals.{goal.name}.to = {goal.to}. Let it pay player."
        if not is_own and goal.of and (goal.when, goal.to) == ("end", "player"):
            yield (
                f"goals.{goal.name} has when = end and to = player, who is the table's owner, but tables = "
                "shared. Let it pay followers, builders or colour, give it another when, or set tables=own."
            )
