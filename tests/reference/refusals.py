"""The mixes of rules that the specification calls refused."""

from .board import OPENING, has_opening_tile, printed_on, rows_of
from .names import named_by
from .rules import MOVE_CONDITIONS, PATTERNS, colours_on_offer, read_game
from .scoring.formulas import GAME_WORDS, NETWORK_WORDS, SUBJECT_WORDS, SUMS, TILE_WORDS
from .tiles import Domino

LONGEST_FORMULA = 400  # characters
LONGEST_BOARD = 64  # rows, or columns
ONE_TILE_WORDS = {*SUBJECT_WORDS, *TILE_WORDS}
HELD_TILE_WORDS = {"has", "sides", "tiles"}
NEIGHBOUR_SUMS = {"next_to", "around"}  # the only sums that may stand in another


def refusal(deck_text, rules, players, parameters=None):
    """Return the two names of the first refused mix in this game, or None."""
    return next(iter(refusals(deck_text, rules, players, parameters)), None)


def refusals(deck_text, rules, players, parameters=None):
    """Return the two names of each refused mix. They are rules, or the key, value or word at fault."""
    deck, rules, goals = read_game(deck_text, rules, parameters)
    mixes = mixes_of_rules(deck, rules, goals, players) + mixes_of_cards(rules, goals, players)
    for goal in goals:
        mixes += mixes_of_goal(goal, rules)
    if rules["board"]:
        mixes += mixes_of_board(deck, rules)
    refused = [(first, second) for first, second, is_mixed in mixes if is_mixed]
    never = {"in_row", "in_column"} if deck.shape == "hex" else set()
    for rule, formula, allowed, banned in formulas_of(rules, goals):
        refused += [(rule, word) for word in sorted(words_refused(formula, allowed, banned | never))]
        if len(formula.text) > LONGEST_FORMULA:
            refused.append((rule, str(LONGEST_FORMULA)))
    return refused


def mixes_of_rules(deck, rules, goals, players):
    """Return (name, name, whether this game has the mix) for each mix of two rules that is refused."""
    hexagons = deck.shape == "hex"
    dominoes = deck.shape == "domino"
    own = rules["tables"] == "own"
    draft = rules["draw"] == "draft"
    keep_open = rules["keep_open"] != "off"
    ropes = rules["scoring"] == "longest-rope"
    colours = colours_on_offer(deck, rules, goals)
    too_few_colours = colours is not None and len(colours) < players
    pays_owner = any(goal.kinds is not None and (goal.when, goal.to) == ("end", "player") for goal in goals)
    # Under another scoring, goals without these keys are idle: game files that have them must still open.
    has_newer_goals = any(goal.get(key) for goal in rules["goals"].values() for key in (*PATTERNS, "card"))
    return [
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
        ("draw", "again", draft and rules["again"]),
        ("goals", "scoring", has_newer_goals and rules["scoring"] != "points"),
    ]


def mixes_of_goal(goal, rules):
    """Return the refused mixes of one goal's keys, as `mixes_of_rules` does."""
    by_kind = goal.take == "best-of-each-kind"
    if not goal.pattern:
        return [(goal.take, "of", by_kind and goal.is_record and goal.kinds is None)]
    written = rules["goals"][goal.name]
    other_keys = [key for key in ("of", *PATTERNS) if key != goal.pattern]
    has_no_payee = rules["tables"] == "shared" and (goal.when, goal.to) == ("end", "player")
    return [
        *((goal.pattern, key, written.get(key)) for key in other_keys),
        (goal.pattern, goal.when, goal.when == "closed"),
        (goal.pattern, goal.to, goal.to in ("followers", "colour")),
        (goal.pattern, goal.take, by_kind),
        (goal.pattern, "builders", has_no_payee and goal.pattern != "each"),
    ]


def mixes_of_cards(rules, goals, players):
    """Return the refused mixes of cards with other rules, as `mixes_of_rules` does."""
    cards = [goal for goal in goals if goal.card]
    needed = rules["shared_cards"] + rules["secret_cards"] * players
    mixes = [("secret_cards" if rules["secret_cards"] else "shared_cards", "card", len(cards) < needed)]
    for card in cards:
        mixes += [
            ("card", "tie_break", card.name in rules["tie_break"].split()),
            ("card", card.to, card.to in ("followers", "colour")),
            ("secret_cards", "when", rules["secret_cards"] and card.when != "end"),
        ]
    return mixes


def mixes_of_board(deck, rules):
    """Return the faults of a board, and its refused mixes with other rules, as `mixes_of_rules` does."""
    text = rules["board"]
    rows = rows_of(text)
    opens = has_opening_tile(text)
    mixes = [
        ("board", "table", rules["table"] != "unbounded"),
        ("board", "frame", rules["frame"]),
        ("board", OPENING, text.split().count(OPENING) > 1),
        ("board", OPENING, not opens and not printed_on(text)),
        ("board", "start", not opens and deck.start),
        ("board", "knots-tied", not opens and rules["scoring"] == "knots-tied"),
        ("board", str(LONGEST_BOARD), max([len(rows), *map(len, rows)]) > LONGEST_BOARD),
        ("board", "start", opens and deck.shape == "domino" and not deck.start),
        ("board", deck.start, isinstance(deck.tiles.get(deck.start), Domino)),
    ]
    for name, rotation in printed_on(text):
        tiles = [deck.tiles[row] for row in named_by([name], deck.rows)]
        is_one_cell = len(tiles) == 1 and not isinstance(tiles[0], Domino)
        mixes.append(("board", name, not is_one_cell or rotation >= len(deck.grid.sides)))
    return mixes


def formulas_of(rules, goals):
    """Yield (rule, formula, the words of its subject, those that it may not use even in a sum)."""
    just_laid = ONE_TILE_WORDS | {"closes"}
    for rule in MOVE_CONDITIONS:
        if rules[rule]:
            yield rule, rules[rule], just_laid, set() if rule == "again" else {"closes", *GAME_WORDS}
    for goal in goals:
        words = set(SUBJECT_WORDS)
        if goal.kinds is not None:
            words.update(NETWORK_WORDS)
        elif goal.pattern == "each":
            words = ONE_TILE_WORDS
        elif goal.is_about_tiles and goal.when == "laid":
            words = just_laid
        yield "goals", goal.formula, words, set()
        if goal.pattern:
            yield goal.pattern, goal.condition, ONE_TILE_WORDS, {"yours", *GAME_WORDS}


def words_refused(formula, allowed, banned, is_in_sum=False):
    """Return the words of a formula and its sums that are `banned`, or that their subject does not have.

    `allowed` are the words of the formula's own subject. Those of the game may stand beside them.
    """
    refused = (formula.words - allowed - set(GAME_WORDS)) | (formula.words & banned)
    sums_banned = set(SUMS) if is_in_sum else set(SUMS) - NEIGHBOUR_SUMS
    for name, term in formula.sums():
        inside = HELD_TILE_WORDS if name == "in_hand" else ONE_TILE_WORDS
        refused |= words_refused(term, inside, banned | sums_banned, is_in_sum=True)
    return refused
