"""Marks, cards and conditions on moves that change nothing, or that stop all play."""

from collections.abc import Iterator, Sequence

from ..errors import Notice, did_you_mean, listed, quoted
from ..formulas.parser import name_in_brackets
from ..formulas.words import TILE_LAID, marks_in
from ..game import Game
from ..rules.declarations import Rules
from .goal_limits import GoalLimits

_MOST_MARKS_LISTED = 12


def idle_formulas(game: Game) -> Iterator[Notice]:
    """Yield a warning for each such thing. One that matters at some player count is not named."""
    by_players = {players: game.rules_for(players) for players in game.rules.players}
    yield from _odd_marks(list(by_players.values()))
    cards = list(dict.fromkeys(card.name for rules in by_players.values() for card in rules.cards))
    if cards and not any(rules.shared_cards or rules.secret_cards for rules in by_players.values()):
        yield Notice(
            "never-pays",
            f"No card is ever dealt, so {listed(f'goals.{name}' for name in cards)} can never pay. Set "
            "shared_cards or secret_cards, or drop card = true.",
        )
    may_hold: dict[tuple[str, str], bool] = {}
    for players, rules in by_players.items():
        for name, placed in rules.conditions.items():
            ranges = GoalLimits(game.deck, rules, players).ranges
            key = name, placed.formula.text
            may_hold[key] = may_hold.get(key, False) or ranges.may_hold(placed.formula, TILE_LAID)
    for (name, text), holds in may_hold.items():
        if not holds:
            yield _never_holds(name, text)


def _never_holds(name: str, text: str) -> Notice:
    """Return the warning that the rule `name` has a condition that no move can meet."""
    problem = f"{name} is {quoted(text)}, which holds for no tile of this game"
    if name == "may_lay":
        return Notice("never-laid", f"{problem}, so none can ever be laid. It must say where a tile may lie.")
    return Notice("no-effect", f"{problem}, so it changes nothing. Change it, or drop it.")


def _odd_marks(by_players: Sequence[Rules]) -> Iterator[Notice]:
    """Yield a warning for each mark that a formula names and no board has, and for those that none names."""
    boards = filter(None, (rules.board_layout for rules in by_players))
    marks = {mark: name_in_brackets(mark) for board in boards for mark in board.mark_names}
    formulas = [placed for rules in by_players for placed in rules.formulas]
    asked = [(placed.place, name) for placed in formulas for name in marks_in(placed.formula)]
    for place, name in asked:
        if name not in marks.values():
            hint = did_you_mean(name, marks.values())
            if not hint and marks:
                hint = f" Its marks are {listed(marks, _MOST_MARKS_LISTED)}."
            yield Notice(
                "unknown-mark",
                f"{place} asks about the mark {quoted(name)}, which no cell of a board has."
                + (hint or " Write that word on some cells of the rule board."),
            )
    names_asked = {name for _, name in asked}
    if idle := [mark for mark, name in marks.items() if name not in names_asked]:
        yield Notice(
            "no-effect",
            f"No formula asks about {listed(map(quoted, idle))} on the board, so such a cell is a plain one. "
            "Ask about a mark with on(), or write . for a plain cell, # for none, or a row's name in square "
            "brackets for a printed tile.",
        )
