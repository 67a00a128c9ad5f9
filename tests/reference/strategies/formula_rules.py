"""Cases with formulas that see the table, cards, boards and conditions on moves.

Each is a case of the wider rules without goals, to which these rules are added.
"""

import re
from dataclasses import replace

from hypothesis import strategies as st

from ..deck import Deck
from ..rules import MOVE_CONDITIONS, PATTERNS
from .boards import on_a_board
from .formula_goals import NAMES_IN_FORMULAS, rules_of_goals
from .goals import PARAMETERS
from .plain import Case, any_of, one_in
from .vocabulary import OF_THE_GAME, Vocabulary, phrases
from .wider import rules_of_ending, wider_cases

SHAPES = ("square", "domino", "hex")
# `may_lay` must mostly hold, or games would be short. Remainders make each depend on a word's exact value.
MAY_LAY = (
    "({} + x + 2 * y) % 4",
    "({} + {}) % 3 != 2 or x % 2",
    "not {} or {} or touching > 1",
    "({} + x) % 3 != 1",
    "next_to(yours) or on_table(yours) <= tiles or {} % 2",  # a player's tiles keep together
)
MUST_LAY = ("({} + {}) % 2", "{} >= 2", "touching >= 2 and {}", "{} and not {}", "{} % 3 == 1")
AGAIN = ("({} + {}) % 3 == 1", "{} % 2", "{} and not {}", "{} > {}")


def formula_cases():
    """Draw games with goals about every subject, records and cards, on no board and with no conditions."""
    return extended_cases(always={"goals"})


def board_cases():
    """Draw games on boards, most of them with such goals."""
    return extended_cases(always={"board"}, sometimes={"goals"})


def condition_cases():
    """Draw games with `may_lay`, `must_lay` or `again`, under any scoring, and with limits to a game."""
    return extended_cases(always={"conditions", "endings"}, sometimes={"goals", "board"})


def formula_mix_cases():
    """Draw any legal mix of these rules with all the earlier ones."""
    return extended_cases(sometimes={"goals", "board", "conditions", "endings"}, earlier={"fit", "supply"})


@st.composite
def extended_cases(draw, always=frozenset(), sometimes=frozenset(), earlier=frozenset({"supply"})):
    """Draw a Case in any shape.

    It has the groups of rules named in `always`, and each of those in `sometimes` two times in three. So it
    does each of the `earlier` groups, which are those of `wider_cases`.
    """
    groups = always | {group for group in sorted(sometimes) if not draw(one_in(3))}
    case = draw(wider_cases(SHAPES, sometimes=earlier))
    text = case.deck
    rules = dict(case.rules)
    if not draw(one_in(3 if "fit" in earlier else 8)):
        rules |= draw(rules_of_long_games(rules))
    if "board" in groups:
        text, rules = draw(on_a_board(text, rules))
    deck = Deck(text, rotations=1, unread=() if "goals" in groups else ("site",))
    goal_names = NAMES_IN_FORMULAS if "goals" in groups else ()
    # Kinds of edges come first, as Hypothesis leans to the first and they are the commoner.
    edge_kinds = Deck(text, rotations=1).kinds
    kinds = (*sorted(edge_kinds), *sorted(deck.kinds - edge_kinds))
    vocabulary = Vocabulary(kinds, goal_names, deck.shape, has_board="board" in groups)
    if "goals" in groups:
        rules |= draw(rules_of_goals(vocabulary, rules, case.players))
    if "conditions" in groups:
        rules |= draw(rules_of_conditions(vocabulary, rules))
    if "endings" in groups and rules["draw"] != "draft" and draw(one_in(2)):
        rules |= draw(rules_of_ending(rules))
        if rules["rounds"] == 1:  # too short a game to show much
            rules["rounds"] = 4
    rules = {name: value for name, value in rules.items() if value is not None}
    # Secret cards would run short with more players, so they are always for this player count alone.
    by_players = {*case.by_players, "secret_cards", draw(any_of(None, "shared_cards", *MOVE_CONDITIONS))}
    case = Case(text, rules, case.players, frozenset(by_players & set(rules)), PARAMETERS)
    return draw(with_own_names(case)) if draw(one_in(5)) else case


@st.composite
def rules_of_long_games(draw, rules):
    """Draw rules under which most tiles fit and get laid, so that formulas meet a full table."""
    new = {"loose": "*", "keep_open": "off", "set_aside": 0, "rim": draw(any_of("any", "blank"))}
    if rules["table"] == "hex1":
        new["table"] = "hex2"
    if rules["ending"] == "out" and rules["draw"] != "refill":  # else the game is over with the first hand
        new["ending"] = "last-round"
    if rules["stuck"] == "pass" and draw(one_in(2)):
        new["stuck"] = "redraw"
    if rules["draw"] in ("when-stuck", "until-playable") and draw(one_in(2)):
        new["draw"] = "before"
    return new


@st.composite
def rules_of_conditions(draw, vocabulary, rules):
    """Draw one or more of `may_lay`, `must_lay` and `again`. The last is refused with a draft."""
    placing = vocabulary.for_placements()
    placed = placing.templates("tile")
    laid = vocabulary.templates("tile just laid") + vocabulary.usable(OF_THE_GAME) + ["closes({kinds})"] * 3
    conditions = {
        "may_lay": phrases(MAY_LAY, placed, placing),
        "must_lay": phrases(MUST_LAY, placed, placing),
    }
    if rules["draw"] != "draft":
        conditions["again"] = phrases(AGAIN, laid, vocabulary)
    chosen = [rule for rule in conditions if not draw(one_in(3))] or ["may_lay"]
    return {rule: draw(conditions[rule]) for rule in chosen}


@st.composite
def with_own_names(draw, case):
    """Draw the case with its column "Gems" and parameter "rate" renamed as words, over which they win."""
    column = draw(any_of("Round", "Yours", "Y", "Most"))
    parameter = draw(any_of("pile", "x", "score"))

    def renamed(keys, names):
        """Return those of the `keys` that are in `names`, with their formulas rewritten."""
        formulas = {name: keys[name] for name in names if name in keys}
        return {
            name: re.sub(r"\brate\b", parameter, re.sub(r"\bgems\b", column.lower(), text))
            for name, text in formulas.items()
        }

    rules = case.rules | renamed(case.rules, MOVE_CONDITIONS)
    if "goals" in rules:
        goals = rules["goals"].items()
        rules["goals"] = {name: goal | renamed(goal, ("points", *PATTERNS)) for name, goal in goals}
    parameters = {parameter if name == "rate" else name: value for name, value in case.parameters.items()}
    return replace(case, deck=case.deck.replace("Gems", column), rules=rules, parameters=parameters)
