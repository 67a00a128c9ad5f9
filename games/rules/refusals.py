"""The mixes of rules and tiles that cannot be played. Each reason names both parts, and a mend."""

from collections.abc import Iterator, Sequence

from ..errors import InputError, did_you_mean, listed, plural, quoted
from ..formulas.goal_formulas import Name
from ..formulas.parser import formula_name, name_in_brackets
from ..formulas.scopes import PlacedFormula
from ..formulas.translation import FUNCTIONS
from ..formulas.words import GROUP, WORDS, goals_in
from ..limits import MAX_GOALS, MAX_SYMBOLS
from ..tiles.deck import Deck, named
from ..tiles.shapes import DOMINO, HEX
from ..tiles.symbols import SOUTH_OR_YES, south_or_yes
from .declarations import Rules
from .goals import Goal
from .settings import write_value

_MOST_NAMES_LISTED = 40

_CARD_RULES = ("shared_cards", "secret_cards")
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
    """Raise InputError unless all that the formulas name is there, and suits the deck's shape."""
    for placed in rules.formulas:
        for term, sums in placed.terms():
            if isinstance(term, Name):
                _check_name(deck, rules, placed, term.name, placed.subject_within(sums))
            elif term.name in ("in_row", "in_column") and deck.shape == HEX:
                raise InputError(
                    f"{placed.where} {term.name} does not go with shape = hex, which has no rows and "
                    "columns. For straight lines of hexagons, give a goal lines."
                )
        for name in goals_in(placed.formula):
            _check_goal_name(rules, placed, name)
    if len(rules.own_columns.symbols) > MAX_SYMBOLS:
        raise InputError(
            f"the formulas name more columns than the limit of {MAX_SYMBOLS} symbols. Use fewer."
        )


def _check_name(deck: Deck, rules: Rules, placed: PlacedFormula, name: str, subject: str) -> None:
    """Raise InputError unless `name`, which is asked of `subject`, is a whole parameter or a column."""
    place = f"{placed.where} {quoted(name)}"
    if name in rules.parameters and not isinstance(rules.parameters[name], int):
        raise InputError(f"{place} is {rules.parameters[name]}, and a formula takes only whole numbers.")
    if name in rules.parameters or name in deck.symbols:
        return
    _refuse_our_column(deck, name, place)
    problem = f"{place} is no word, parameter or column of {deck.source}."
    if name in FUNCTIONS:
        raise InputError(f"{place} needs brackets: {FUNCTIONS[name]}.")
    if hint := _brackets_hint(deck, rules, name, subject):
        raise InputError(f"{problem} {hint}")
    own_names = [*rules.parameters, *sorted(deck.symbols)]
    known = [*own_names, *placed.usable_words(subject)]
    halves = f" A domino's symbols are in two columns, {name}1 and {name}2." if deck.shape == DOMINO else ""
    raise InputError(
        f"{problem}{did_you_mean(name, [*own_names, *WORDS]) or halves} It may use "
        f"{listed(known, _MOST_NAMES_LISTED, last='or')}."
    )


def _brackets_hint(deck: Deck, rules: Rules, name: str, subject: str) -> str:
    """Return how to ask about `name` if it is a kind, a mark or a goal, or else an empty text."""
    board = rules.board_layout
    for what, word, names in (
        ("a kind", "has", [kind for row in deck.rows for kind in row.written_kinds]),
        ("a mark of the board", "on", board.mark_names if board else []),
        ("a goal", "paid", list(rules.goals)),
    ):
        if name in map(name_in_brackets, names):
            asked = f"{word}({name})" if subject in WORDS[word].subjects else f"total({word}({name}))"
            return f"It is {what}, so write {asked}."
    return ""


def _check_goal_name(rules: Rules, placed: PlacedFormula, name: str) -> None:
    """Raise InputError unless `paid(name)` names just one scored goal."""
    if rules.scoring != "points":
        raise InputError(
            f"{placed.where} paid asks about a goal, and scoring = {rules.scoring} has none. Set "
            "scoring=points, or take it out."
        )
    names = [name_in_brackets(goal) for goal in rules.goals]
    if names.count(name) > 1:
        raise InputError(f"{placed.where} paid({name}) could mean several goals. Rename one.")
    if name not in names:
        hint = did_you_mean(name, names) or f" The goals are {listed(names, MAX_GOALS) or 'none so far'}."
        raise InputError(f"{placed.where} paid names {quoted(name)}, which is no goal.{hint}")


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
        is_for_networks = bool(counting) and all(goal.of and goal.is_basic for goal in counting)
        if not (all(cells) and south_or_yes(cells, deck.shape) and is_for_networks):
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
    if rules.again and rules.draw == "draft":
        yield "again does not go with draw = draft, in which the line gives the turns. Change one."
    # A basic goal that is not scored gets only a warning, so that every stored game still plays.
    if rules.scoring != "points" and (goals := [goal for goal in rules.all_goals if not goal.is_basic]):
        yield f"goals.{goals[0].name} does not go with scoring = {rules.scoring}. Set scoring=points."
    yield from _table_refusals(rules)
    yield from _card_refusals(rules, players)
    yield from _board_refusals(deck, rules)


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
        if not is_own and goal.subject == GROUP and (goal.when, goal.to) == ("end", "player"):
            yield (
                f"goals.{goal.name} has {goal.selector} with when = end and to = player, who is the table's "
                "owner, but tables = shared. Let it pay builders, give it when = laid, or set tables=own."
            )


def _card_refusals(rules: Rules, players: int) -> Iterator[str]:
    """Yield each reason why the cards cannot be dealt to this many players."""
    cards = rules.cards
    needed = rules.shared_cards + players * rules.secret_cards
    dealt = listed(f"{name} = {getattr(rules, name)}" for name in _CARD_RULES if getattr(rules, name))
    if needed and rules.scoring != "points":
        yield f"{dealt} cannot go with scoring = {rules.scoring}, as cards are goals. Set scoring=points."
    if needed > len(cards):
        yield (
            f"too few cards. With {dealt} it takes {needed}, and card = true is on {len(cards)} "
            f"{plural('goal', len(cards))}. Add such goals, or deal fewer."
        )
    for card in cards:
        if rules.secret_cards and card.when != "end":
            yield (
                f"secret_cards does not go with the card goals.{card.name}, whose when = {card.when} would "
                "give it away. Give it when = end, or use shared_cards alone."
            )


def _board_refusals(deck: Deck, rules: Rules) -> Iterator[str]:
    """Yield each reason why the board does not go with the other rules, or with the deck."""
    board = rules.board_layout
    if not board:
        return
    for name, unset in (("table", "unbounded"), ("frame", "none")):
        if getattr(rules, name) != unset:
            yield f"board does not go with {name} = {getattr(rules, name)}. Set {name}={unset}."
    if not board.has_opening and deck.start:
        yield (
            f"board has no @, so there is no place for the start row {quoted(deck.start.name)}. Write @ "
            "where it lies, or empty its start cell."
        )
    if not board.has_opening and rules.scoring == "knots-tied":
        yield "board has no @, and scoring = knots-tied needs an opening tile. Write @ where it lies."
    if deck.shape != DOMINO:
        return
    if board.has_opening and not deck.start:
        yield "with shape = domino, the @ of board needs a start row. Mark a row with no half2 as start."
    on_one_cell = [tile.row for tile in board.printed_tiles(deck)] + ([deck.start] if deck.start else [])
    for row in on_one_cell:
        if row.face.second:
            yield (
                f"board has one cell for {quoted(row.name)}, which has two halves under shape = domino. "
                "Empty its half2."
            )
