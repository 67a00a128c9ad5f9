"""Goals about networks and tiles, with formulas that use their plain words and all the arithmetic."""

from hypothesis import strategies as st

from ..rules import DEFAULT_GOAL
from .decks import SITE
from .plain import any_of, one_in

BORDERS = ("beside", "beside_closed")
WORDS = {  # what these goals say of each subject, besides its symbols; `vocabulary` draws the other words
    "network": ("tiles", "closed", "open_ends", "loop", *BORDERS),
    "tile": ("tiles", "touching", "matches"),
    "player": ("tiles",),
}
PARAMETERS = {"rate": 3, "extra": 0}
NUMBERS = ("1", "2", "3", "0", "5", "-1", "-4", "999999", *PARAMETERS)
SYMBOLS = ("crowns", "gems", "CROWNS")  # in other letter cases than their columns, too
SIGNS = ("+", "+", "+", "*", "*", "-", "//", "%")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
FORMS = (
    *(f"{{}} {sign} {{}}" for sign in SIGNS),  # without brackets, so precedence counts
    *(f"({{}} {sign} {{}})" for sign in SIGNS),
    *(f"({{}} {sign} {{}})" for sign in COMPARISONS),
    "({} < {} <= {})",
    "-{}",
    "+{}",
    "min({}, {})",
    "max({}, {}, {})",
    "({} if {} else {})",
    "steps({}, 1, 3, 6)",
    "steps({}, {}, {})",
    "({} * 700000 * {} - 999990)",  # meets the limit on the way
)


@st.composite
def formulas(draw, words, depth=2, forms=FORMS):
    """Draw a formula of these words and some numbers, with `forms` nested at most `depth` deep."""
    if depth == 0 or draw(one_in(4)):
        return draw(any_of(*NUMBERS) if draw(one_in(4)) else any_of(*words))
    form = draw(any_of(*forms))
    operands = [draw(formulas(words, depth - 1, forms)) for _ in range(form.count("{}"))]
    return form.format(*operands)


def words_of(subject, edge_kinds):
    """Return what a formula may say of this subject: its words, a few borders and the symbols."""
    bordered = [*edge_kinds[:2], SITE]
    borders = [f"{word}({kind})" for word in WORDS[subject] if word in BORDERS for kind in bordered]
    return [word for word in WORDS[subject] if word not in BORDERS] + borders + list(SYMBOLS)


def points(words):
    """Return a strategy for a goal's `points`.

    Half are a word, alone or plus a formula, so that a wrong value is seldom hidden.
    """
    word = any_of(*words)
    return st.one_of(
        st.tuples(word, formulas(words, 1)).map(" + ".join), formulas(words), word, formulas(words, 3)
    )


def times_to_pay(to, own_tables):
    """Return a strategy for the `when` of a goal about networks that pays `to`.

    At the end, a network on a shared table belongs to no one player.
    """
    if to == "player" and not own_tables:
        return any_of("closed", "laid")
    return any_of("end", "closed", "laid", "end")


@st.composite
def goal_for_each_word(draw, edge_kinds, payees, own_tables):
    """Draw a goal for each word alone, so that a replay's `goals` shows each word's sum apart."""
    to = draw(any_of(*payees))
    subjects = {
        "network": {"of": "*", "when": draw(times_to_pay(to, own_tables)), "to": to},
        "tile": {"when": "laid"},
        "player": {},
    }
    return [
        goal | {"points": word}
        for subject, goal in subjects.items()
        for word in words_of(subject, edge_kinds)
    ]


@st.composite
def goals(draw, kinds, edge_kinds, payees, own_tables):
    """Draw one goal that pays one of `payees`. Some of its defaults are left out.

    It may be about any of `kinds`, sites included. Its borders name `edge_kinds`.
    """
    to = draw(any_of(*payees))
    if to == "player" and draw(one_in(2)):
        goal = {"when": draw(any_of("laid", "end"))}
        subject = "tile" if goal["when"] == "laid" else "player"
    else:
        named = st.lists(any_of(*kinds), min_size=1, unique=True).map(" ".join)
        goal = {"of": draw(st.just("*") | named), "when": draw(times_to_pay(to, own_tables))}
        subject = "network"
    goal |= {"to": to, "points": draw(points(words_of(subject, edge_kinds)))}
    if goal["when"] == "end":
        goal["take"] = draw(any_of("each", "best", "best-of-each-kind"))
        if draw(one_in(3)):
            goal["prizes"] = draw(st.lists(st.integers(0, 9), min_size=1, max_size=3))
    spelt_out = draw(one_in(3))
    return {key: value for key, value in goal.items() if spelt_out or value != DEFAULT_GOAL.get(key)}
