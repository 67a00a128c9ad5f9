"""The mixes of rules that the specification calls refused."""

from .rules import colours_on_offer, read_game
from .scoring.formulas import WORDS


def refusal(deck_text, rules, players, parameters=None):
    """Return the two names of the first refused mix in this game, or None."""
    return next(iter(refusals(deck_text, rules, players, parameters)), None)


def refusals(deck_text, rules, players, parameters=None):
    """Return the two names of each refused mix. They are rules, but for `site` and a formula's word."""
    deck, rules, goals = read_game(deck_text, rules, parameters)
    hexagons = deck.shape == "hex"
    dominoes = deck.shape == "domino"
    own = rules["tables"] == "own"
    draft = rules["draw"] == "draft"
    keep_open = rules["keep_open"] != "off"
    ropes = rules["scoring"] == "longest-rope"
    colours = colours_on_offer(deck, rules, goals)
    too_few_colours = colours is not None and len(colours) < players
    pays_owner = any(goal.kinds is not None and (goal.when, goal.to) == ("end", "player") for goal in goals)
    mixes = [
        ("hand", "draw", rules["hand"] == 0 and rules["draw"] == "refill"),
        ("hand", "ending", rules["hand"] == 0 and rules["ending"] == "out"),
        ("scoring", "players", rules["scoring"] == "knots-tied" and players > 1),
        ("scoring" if ropes else "goals", "players", too_few_colours),
        ("goals", "tables", pays_owner and not own),
        ("must_match", "keep_open", rules["must_match"] == "one" and keep_open),
        ("frame", "keep_open", rules["frame"] and keep_open),
        ("frame", "shape", rules["frame"] and hexagons),
        ("shape", "table", hexagons and rules["table"][0].isdigit()),
        ("shape", "followers", dominoes and rules["followers"]),
        ("shape", "site", dominoes and any(row.get("site") for row in deck.rows.values())),
        ("shape", "keep_open", dominoes and keep_open),
        ("shape", "rotations", dominoes and rules["rotations"] not in (None, 4)),
        ("tables", "followers", own and rules["followers"]),
        ("tables", "goals", own and any(goal.to in ("builders", "colour") for goal in goals)),
        ("tables", "scoring", own and ropes),
        ("market", "stuck", rules["market"] and rules["stuck"] == "swap"),
        ("draw", "hand", draft and rules["hand"] != 0),
        ("draw", "stuck", draft and rules["stuck"] != "discard"),
        ("draw", "ending", draft and rules["ending"] != "all-laid"),
        ("draw", "tiles_per_turn", draft and rules["tiles_per_turn"] != 1),
        ("draw", "market", draft and rules["market"]),
        ("draw", "rounds", draft and rules["rounds"]),
        ("draw", "points_to_win", draft and rules["points_to_win"]),
    ]
    words = [("goals", word) for goal in goals for word in sorted(goal.formula.words - words_allowed(goal))]
    return [(first, second) for first, second, is_mixed in mixes if is_mixed] + words


def words_allowed(goal):
    """Return the words that this goal's formula may use, which depend on what the goal is about."""
    if goal.kinds is not None:
        return set(WORDS["network"])
    return set(WORDS["tile" if goal.when == "laid" else "player"])
