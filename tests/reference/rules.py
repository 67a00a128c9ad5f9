"""The rules' defaults, and a game's rules and deck as the rest of the engine takes them."""

from typing import NamedTuple

from .board import printed_on
from .deck import Deck, symbol_columns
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
    "board": "",
    "match": {},
    "loose": "",
    "must_match": "all",
    "may_lay": "",
    "must_lay": "",
    "again": "",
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
    "shared_cards": 0,
    "secret_cards": 0,
    "followers": 0,
    "early_below": 0.5,
}
DEFAULT_GOAL = {
    "of": "",
    "each": "",
    "groups": "",
    "lines": "",
    "when": "end",
    "to": "player",
    "take": "each",
    "prizes": [],
    "card": False,
}
PATTERNS = ("each", "groups", "lines")  # the keys by which a goal picks out tiles with a condition
MOVE_CONDITIONS = ("may_lay", "must_lay", "again")


class Goal(NamedTuple):
    """A goal in force. Its fields are the keys of a game file, but its kinds and formulas have been read."""

    name: str
    kinds: set | None  # None unless it is about networks
    pattern: str | None  # which of PATTERNS it has
    condition: Formula | None  # the value of that key
    when: str
    to: str
    formula: Formula
    take: str
    prizes: list
    card: bool

    @property
    def is_about_tiles(self):
        """Return whether its subject is the tile just laid or, at the end, all that a player laid."""
        return self.kinds is None and self.pattern is None

    @property
    def is_record(self):
        """Return whether its payments are worked out during play, but settled at the end."""
        return self.when != "end" and (bool(self.prizes) or self.take != "each")


def with_defaults(given, defaults=DEFAULT_RULES):
    """Return the given values, with a default for each that is absent or None."""
    return defaults | {name: value for name, value in given.items() if value is not None}


def kinds_named(words, deck):
    """Return the kinds that a list of words names. "*" stands for all of the deck's."""
    return deck.kinds if "*" in words.split() else set(words.split())


def read_game(deck_text, rules, parameters=None):
    """Return the deck, every rule, and the goals that are in force. Conditions on moves become Formulas."""
    parameters = parameters or {}
    columns = symbol_columns(deck_text)

    def read_formulas(given, keys):
        """Return a Formula for each of these keys that has a value."""
        return {key: Formula(str(given[key]), parameters, columns) for key in keys if given[key] != ""}

    rules = with_defaults(rules)
    if rules["frame"] == "none":
        rules["frame"] = None
    conditions = read_formulas(rules, MOVE_CONDITIONS)
    written = rules["goals"] if rules["scoring"] == "points" else {}
    written = {name: with_defaults(goal, DEFAULT_GOAL) for name, goal in written.items()}
    formulas = {name: read_formulas(goal, ("points", *PATTERNS)) for name, goal in written.items()}
    symbols = set()
    for by_key in (conditions, *formulas.values()):
        symbols.update(*(formula.symbols for formula in by_key.values()))
    unread = []
    if not written:
        unread.append("site")
    if rules["draw"] != "draft":
        unread.append("rank")
    printed = [tile.name for tile in printed_on(rules["board"])]
    deck = Deck(deck_text, rules["rotations"], rules["shape"], symbols, unread, parameters, printed)
    goals = [read_goal(name, goal | formulas[name], deck) for name, goal in written.items()]
    return deck, rules | conditions, goals


def read_goal(name, keys, deck):
    """Return the Goal that has these keys, whose formulas are already parsed."""
    pattern = next((key for key in PATTERNS if keys[key]), None)
    return Goal(
        name=name,
        kinds=kinds_named(keys["of"], deck) if keys["of"] else None,
        pattern=pattern,
        condition=keys.get(pattern),
        when=keys["when"],
        to=keys["to"],
        formula=keys["points"],
        take=keys["take"],
        prizes=keys["prizes"],
        card=keys["card"],
    )


def colours_on_offer(deck, rules, goals):
    """Return the kinds from which players draw their colours, or None in a game without colours."""
    if rules["scoring"] == "longest-rope":
        return deck.kinds
    named = [goal.kinds for goal in goals if goal.to == "colour" and goal.kinds is not None]
    return set().union(*named) if named else None
