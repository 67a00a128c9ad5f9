"""Cases under the wider rules. Each group of rules is drawn to suit those drawn before it."""

from hypothesis import strategies as st

from ..deck import Deck
from ..rules import colours_on_offer, read_game
from .decks import decks
from .goals import PARAMETERS, goal_for_each_word, goals
from .plain import Case, any_of, one_in, rules_of_play, rules_of_scoring

# Each is legal at its default too, so it may be given for one player count alone.
BY_PLAYERS = ("market", "picks", "points_to_win", "rounds", "set_aside")


def goal_cases():
    """Draw squares with goals, followers, sites, symbols, strands by lane, redrawing and limits to a game."""
    return wider_cases(["square"], always={"goals"}, sometimes={"endings"})


def hex_cases():
    """Draw hexagons under any rules."""
    return wider_cases(["hex"], sometimes={"goals", "endings", "fit", "supply"})


def fit_cases():
    """Draw games with `loose`, `must_match` and `frame`."""
    return wider_cases(["square", "square", "domino", "hex"], always={"fit"}, sometimes={"goals"})


def supply_cases():
    """Draw games with a table each, markets, drafts and dominoes."""
    return wider_cases(["domino", "square"], always={"supply"}, sometimes={"goals", "fit"})


def match_list_cases():
    """Draw games with match lists, and a goal that pays for `matches`."""
    return wider_cases(["square", "domino", "hex"], always={"goals", "lists"}, sometimes={"fit"})


def mixed_cases():
    """Draw any legal mix of all the rules."""
    return wider_cases(["square", "hex", "domino", "square"], sometimes={"goals", "endings", "fit", "supply"})


@st.composite
def wider_cases(draw, shapes, always=frozenset(), sometimes=frozenset()):
    """Draw a Case of one of these shapes.

    It has the groups of rules named in `always`, and each of those in `sometimes` two times in three.
    """
    groups = always | {group for group in sorted(sometimes) if not draw(one_in(3))}
    shape = draw(any_of(*shapes))
    text = draw(decks(shape))
    deck = Deck(text, rotations=1)
    kinds = sorted(deck.kinds)
    rules = draw(rules_of_play(kinds)) | draw(rules_of_scoring(kinds))
    rules |= draw(rules_of_turns(rules)) | draw(rules_of_shape(shape))
    if "fit" in groups:
        rules |= draw(rules_of_fit(shape, kinds))
    if "supply" in groups:
        rules |= draw(rules_of_supply(rules))
    if "goals" in groups:
        rules |= draw(rules_of_goals(rules, Deck(text, rotations=1, unread=()), kinds))
    if "lists" in groups:
        rules |= draw(rules_of_lists(rules, kinds))
    if "endings" in groups and rules["draw"] != "draft":
        rules |= draw(rules_of_ending(rules))
    parameters = PARAMETERS if "goals" in groups else {}
    colours = colours_on_offer(*read_game(text, rules, parameters))
    players = draw(any_of(2, 3, 2, 1, 4, 5))
    if rules["scoring"] == "knots-tied":
        players = 1
    elif colours:
        players = min(players, len(colours))
    rules |= draw(rules_of_dealing(rules, deck, players))
    rules = {name: value for name, value in rules.items() if value is not None}
    by_players = draw(st.frozensets(any_of(*BY_PLAYERS))) & set(rules)
    return Case(text, rules, players, by_players, parameters)


@st.composite
def rules_of_turns(draw, rules):
    """Draw `stuck` and `ending` again, leaning towards games that use up the deck."""
    return {
        "stuck": draw(any_of("redraw", rules["stuck"], rules["stuck"])),
        "ending": draw(any_of("all-laid", "last-round", rules["ending"])),
    }


@st.composite
def rules_of_shape(draw, shape):
    """Draw a table and rotations that suit the shape. Tables are small, as a rim closes networks."""
    rules = {"shape": draw(any_of(None, shape)), "rim": draw(any_of("any", "any", "blank"))}
    if shape == "hex":
        rules["table"] = draw(any_of("unbounded", "hex2", "hex3", "unbounded", "hex2", "hex1"))
        return rules | {"rotations": draw(any_of(None, 6, 6, 3, 2, 1))}
    sides = any_of(5, 4, 6, 3, 7)  # room for an opening domino
    rules["table"] = f"{draw(sides)}x{draw(sides)}" if draw(one_in(2)) else "unbounded"
    if shape == "domino":
        return rules | {"rotations": draw(any_of(None, 4)), "keep_open": "off"}
    return rules | {"rotations": draw(any_of(None, 4, 4, 2, 1))}


@st.composite
def rules_of_fit(draw, shape, kinds):
    """Draw `loose`, `must_match` and `frame`, turning off `keep_open` where they refuse it."""
    rules = {}
    if draw(one_in(2)):
        rules["loose"] = " ".join(draw(st.lists(any_of(*kinds), min_size=1, unique=True) | st.just(["*"])))
    if draw(one_in(2)):
        rules |= {"must_match": "one", "keep_open": "off"}
    if shape != "hex" and draw(one_in(2)):
        width = draw(any_of(5, 4, 3, 2, 7))
        height = draw(any_of(5, 4, 3, 1, 7))
        rules |= {"frame": f"{width}x{height}", "keep_open": "off"}
    return rules


@st.composite
def rules_of_supply(draw, rules):
    """Draw a table each, a market or a draft, with the changes to `rules` that they need."""
    new = {}
    if draw(one_in(2)):
        new = {"tables": "own", "scoring": rules["scoring"].replace("longest-rope", "points")}
    source = draw(any_of("market", "draft", "market", "pile"))
    if source == "market":
        new["market"] = draw(any_of(3, 2, 1, 4, 12))
        new["market_refill"] = draw(any_of("when-empty", "at-once", None))
        new["stuck"] = rules["stuck"].replace("swap", "pass")
    if source == "draft":
        new |= {"draw": "draft", "stuck": "discard", "ending": "all-laid", "tiles_per_turn": 1}
        new["picks"] = draw(any_of(2, 1, None))
    return new


@st.composite
def rules_of_goals(draw, rules, deck, edge_kinds):
    """Draw goals, followers and tie-breaks. `deck` is read with its sites, unlike `edge_kinds`."""
    own = rules.get("tables") == "own"
    kinds = sorted(deck.kinds)
    followers = None if own or deck.shape == "domino" else draw(any_of(20, 7, None, 1, 3, 20))
    payees = ["followers", "followers", "followers"] if followers else []
    payees += ["player", "player"]
    if not own:
        payees += ["builders", "colour"]
    drawn = draw(st.lists(goals(kinds, edge_kinds, payees, own), min_size=3, max_size=7))
    if draw(st.booleans()):
        drawn += draw(goal_for_each_word(edge_kinds, payees, own))
    names = [f"goal{place}" for place in range(len(drawn))]
    new = {"scoring": "points", "goals": dict(zip(names, drawn, strict=True)), "followers": followers}
    new["open_colours"] = draw(st.booleans())
    new["close_points"] = draw(st.dictionaries(any_of(*kinds), st.integers(-2, 3), max_size=2))
    if draw(one_in(3)):
        new["tie_break"] = " ".join(draw(st.lists(any_of(*names), min_size=1, max_size=2, unique=True)))
    elif draw(one_in(4)):  # little else pays, so tie-breaks often decide
        new |= {"match_points": {}, "close_points": {}, "hand_penalty": 0, "bonus": {}}
        new["tie_break"] = " ".join(draw(st.permutations(names)))
    return new


@st.composite
def rules_of_lists(draw, rules, kinds):
    """Draw match lists, and add a goal that pays for `matches`.

    A list most often leaves out its own kind, as that of a head which meets only a tail does.
    """
    words = st.lists(any_of(*kinds[::-1], "*", "_"), min_size=1, max_size=2, unique=True).map(" ".join)
    return {
        "match": draw(st.dictionaries(any_of(*kinds), words, min_size=1, max_size=2)),
        "goals": rules["goals"] | {"agreeing": {"when": "laid", "points": "matches"}},
    }


@st.composite
def rules_of_ending(draw, rules):
    """Draw `rounds` and `points_to_win`."""
    return {
        "rounds": draw(any_of(None, 12, None, 8, 5, 1, 20)),
        "points_to_win": draw(any_of(None, 40, 15, 100, 4)) if rules["scoring"] == "points" else None,
    }


@st.composite
def rules_of_dealing(draw, rules, deck, players):
    """Draw `hand` and `set_aside` so as to leave a pile of at least a first line, or one tile."""
    tables = rules.get("tables", "shared")
    pile = deck.shuffled(tables).total()
    if not deck.start:  # the opening tiles then come from the pile
        pile -= players if tables == "own" else 1
    if rules["draw"] == "draft":
        return {"hand": 0, "set_aside": min(draw(any_of(0, 1, 5)), pile - 2 * players)}
    hand = min(draw(any_of(3, 2, 0, 1, 5)), pile // players // 2)
    if rules["draw"] == "refill" or rules["ending"] == "out":  # these refuse an empty hand
        hand = max(hand, 1)
    return {"hand": hand, "set_aside": draw(any_of(0, 0, 0, 0, 0, 1, 4, "rest" if hand > 2 else 0))}
