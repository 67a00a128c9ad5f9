"""Goals about every subject, with records and cards among them."""

from hypothesis import strategies as st

from .plain import any_of, one_in
from .vocabulary import OF_THE_GAME, filled, patterns, payments

MOST_GOALS = 32  # that the rules allow
# Every game has this goal, which pays at each move, so that `score` and `paid` have something to tell.
STEADY_GOAL = {"early bird": {"when": "laid", "points": "touching"}}
# Each game has a goal with each of these keys. None stands for a goal about tiles, which has no such key.
KEYS = ("groups", "each", "lines", "of", None)
GOAL_NAMES = tuple(f"goal{place}" for place in range(len(KEYS)))
NAMES_IN_FORMULAS = ("early_bird", "early_bird", *GOAL_NAMES[:3])
# Its terms pass the limit on both sides, so the order of adding would show if a part were held within it.
SUM_PAST_THE_LIMIT = "on_table(700000 if (x + y) % 2 else -700000) // 100000"
SUBJECTS = {"of": "network", "each": "tile", "groups": "set", "lines": "set"}  # by a goal's key


@st.composite
def occasions(draw, key, vocabulary, payees, when=None):
    """Draw what a goal is about, and when and whom it pays: all its keys but `points`, `take` and `prizes`.

    `key` is one of KEYS. `payees` are the values of `to` that the game allows: on a table each, "player".
    """
    is_shared = "builders" in payees
    if key == "of":
        when = when or draw(any_of("closed", "laid", "end", "closed"))
        goal = {"of": "*", "to": draw(any_of(*payees))}
        if goal["to"] != "colour" and draw(one_in(2)):  # each player needs a colour
            goal["of"] = draw(any_of(*vocabulary.kinds))
    elif key:
        goal = {key: draw(patterns(vocabulary)), "to": "player"}
        if is_shared and draw(one_in(2)):
            goal["to"] = "builders"
    else:
        goal = {"to": "player"}
    goal["when"] = when or draw(any_of("laid", "end"))
    if is_shared and key not in (None, "each") and (goal["when"], goal["to"]) == ("end", "player"):
        goal["to"] = "builders"  # since a shared table has no owner
    return goal


def subject_of(goal):
    """Return the subject of a goal with these keys, as `Vocabulary.templates` names it."""
    about_tiles = "tile just laid" if goal["when"] == "laid" else "set"
    return next((SUBJECTS[key] for key in SUBJECTS if key in goal), about_tiles)


@st.composite
def goals(draw, key, vocabulary, payees, when=None):
    """Draw a goal for one of KEYS. With a `take` or `prizes`, one that is not paid at the end is a record."""
    goal = draw(occasions(key, vocabulary, payees, when))
    goal["points"] = draw(payments(subject_of(goal), vocabulary))
    if draw(one_in(3)):
        by_kind = ["best-of-each-kind"] * 2 if "of" in goal else []
        goal["take"] = draw(any_of("best", *by_kind))
    if draw(one_in(4)):
        goal["prizes"] = draw(st.lists(st.integers(1, 9), min_size=1, max_size=3))
    return goal


@st.composite
def goal_for_each_word(draw, vocabulary, payees):
    """Draw a goal for each word of one subject alone, so that a replay's `goals` shows each word apart."""
    occasion = draw(occasions(draw(any_of(None, *KEYS, "of")), vocabulary, payees))
    templates = vocabulary.templates(subject_of(occasion))
    templates += draw(st.permutations(vocabulary.usable(OF_THE_GAME)))
    return [occasion | {"points": draw(filled(template, vocabulary))} for template in templates]


@st.composite
def rules_of_goals(draw, vocabulary, rules, players):
    """Draw the goals, followers, tie-breaks and cards of a game that has these `rules` so far."""
    new = {"scoring": "points"}
    payees = ["player"]
    if rules.get("tables") != "own":
        if vocabulary.shape != "domino" and draw(one_in(3)):
            new["followers"] = draw(any_of(7, 2, 20))
            payees += ["followers", "followers"]
        if len(vocabulary.kinds) >= players:
            payees.append("colour")
        payees += ["builders", "builders"]
    drawn = dict(STEADY_GOAL)
    for name, key in zip(GOAL_NAMES, KEYS, strict=True):
        drawn[name] = draw(goals(key, vocabulary, payees))
    if draw(one_in(4)):
        drawn["limit"] = {"when": "laid", "points": SUM_PAST_THE_LIMIT}
    if draw(one_in(4)):
        new["tie_break"] = " ".join(GOAL_NAMES[: draw(any_of(1, 2))])
    if draw(one_in(2)):
        new |= {"shared_cards": draw(any_of(1, 0, 2)), "secret_cards": draw(any_of(1, 0, 1, 2 // players))}
        drawn |= draw(cards(vocabulary, payees, new, players))
    if not draw(one_in(3)):
        by_word = draw(goal_for_each_word(vocabulary, payees))[: MOST_GOALS - len(drawn)]
        drawn |= {f"word{place}": goal for place, goal in enumerate(by_word)}
    return new | {"goals": drawn}


@st.composite
def cards(draw, vocabulary, payees, rules, players):
    """Draw, by name, as many cards as the `rules` deal to so many players, and often one more."""
    payees = [to for to in payees if to not in ("followers", "colour")]
    when = "end" if rules["secret_cards"] else None
    count = rules["shared_cards"] + rules["secret_cards"] * players + draw(any_of(1, 0, 1))
    drawn = [draw(goals(draw(any_of(*KEYS)), vocabulary, payees, when)) for _ in range(count)]
    return {f"card{place}": goal | {"card": True} for place, goal in enumerate(drawn)}
