"""The rules' defaults, and a game's rules and deck as the rest of the engine takes them."""

from typing import NamedTuple

from .deck import Deck
from .scoring.formulas import Formula

DEFAULT_RULES = {
    "hand": 5,
    "open_hands": False,
    "set_aside": 0,
    "draw": "refill",
    "market": 0,
    "market_refill": "at-once",
    "picks": 1,
    "tiles_per_turn": 1,
    "one_kind_per_turn": False,
    "stuck": "pass",
    "keep_open": "off",
    "shape": None,
    "rotations": None,
    "tables": "shared",
    "table": "unbounded",
    "rim": "blank",
    "frame": None,
    "match": {},
    "loose": "",
    "must_match": "all",
    "ending": "out",
    "equal_turns": False,
    "rounds": None,
    "points_to_win": None,
    "scoring": "fewest-tiles",
    "bonus": {},
    "ties": "shared",
    "rope": "piece",
    "rope_breaks_ties": True,
    "guessing": False,
    "open_colours": False,  # like `open_hands`, it changes only what bots may know
    "match_points": {},
    "close_points": {},
    "hand_penalty": 0,
    "goals": {},
    "tie_break": "",
    "followers": 0,
    "early_below": 0.5,
}
DEFAULT_GOAL = {"of": "", "when": "end", "to": "player", "take": "each", "prizes": []}


class Goal(NamedTuple):
    """A goal in force. Its fields are the keys of a game file, but `of` and `points` have been read."""

    name: str
    kinds: set | None  # None for a goal about tiles
    when: str
    to: str
    formula: Formula
    take: str
    prizes: list


def with_defaults(given, defaults=DEFAULT_RULES):
    """Return the given values, with a default for each that is absent or None."""
    return defaults | {name: value for name, value in given.items() if value is not None}


def kinds_named(words, deck):
    """Return the kinds that a list of words names. "*" stands for all of the deck's."""
    return deck.kinds if "*" in words.split() else set(words.split())


def read_game(deck_text, rules, parameters=None):
    """Return the deck, every rule, and the goals that are in force."""
    rules = with_defaults(rules)
    if rules["frame"] == "none":
        rules["frame"] = None
    written = rules["goals"] if rules["scoring"] == "points" else {}
    written = {name: with_defaults(goal, DEFAULT_GOAL) for name, goal in written.items()}
    formulas = {name: Formula(str(goal["points"]), parameters or {}) for name, goal in written.items()}
    symbols = set().union(*(formula.symbols for formula in formulas.values()))
    unread = []
    if not written:
        unread.append("site")
    if rules["draw"] != "draft":
        unread.append("rank")
    deck = Deck(deck_text, rules["rotations"], rules["shape"], symbols, unread)
    goals = [
        Goal(
            name,
            kinds_named(goal["of"], deck) if goal["of"] else None,
            goal["when"],
            goal["to"],
            formulas[name],
            goal["take"],
            goal["prizes"],
        )
        for name, goal in written.items()
    ]
    return deck, rules, goals


def colours_on_offer(deck, rules, goals):
    """Return the kinds from which players draw their colours, or None in a game without colours."""
    if rules["scoring"] == "longest-rope":
        return deck.kinds
    named = [goal.kinds for goal in goals if goal.to == "colour"]
    return set().union(*named) if named else None
