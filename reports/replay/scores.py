"""The sum behind each final score."""

from collections import Counter
from typing import NamedTuple

from . import words
from .steps import Playback


class Term(NamedTuple):
    label: str
    points: int


def score_terms(playback: Playback, seat: int) -> list[Term]:
    """They add up to the seat's score. Goals and ropes are listed even where they come to 0."""
    setup, replay, rules = playback.setup, playback.replay, playback.setup.rules
    result, terms = replay["result"], []
    for goal in setup.goals:
        if not goal.breaks_ties:
            terms.append(Term(words.goal_label(goal.name), result["goals"][goal.name][seat - 1]))
    if result["ropes"]:
        terms.append(Term(f"{replay['colours'][seat - 1]} rope", result["ropes"][seat - 1]))
    paid = Counter[str]()
    for payment in (one for turn in replay["turns"] for one in turn.get("payments", ())):
        if payment["seat"] == seat and "for" in payment:
            paid[words.source(payment)] += payment["points"]
    guesses = zip(replay["guesses"][seat - 1], replay["colours"], strict=True) if replay["guesses"] else ()
    right, held = (
        sum(guess == colour for guess, colour in guesses),
        sum(not one.went for one in playback.hands[seat - 1]),
    )
    others = [
        *(Term(*one) for one in paid.items()),
        Term("right guesses", right),
        Term("seat bonus" if setup.players > 1 else "bonus", setup.bonuses[seat - 1]),
        Term("tiles in hand", -held * (rules.hand_penalty if rules.scoring == "points" else 1)),
    ]
    if rules.scoring == "knots-tied":
        others = _knots_terms(playback) + others
        others.append(Term("open ends", result["scores"][0] - sum(term.points for term in others)))
    return terms + [term for term in others if term.points]


def tie_breaks(playback: Playback, seat: int) -> list[Term]:
    setup, totals = playback.setup, playback.replay["result"]["goals"]
    return [
        Term(words.goal_label(one.name), totals[one.name][seat - 1]) for one in setup.goals if one.breaks_ties
    ]


def _knots_terms(playback: Playback) -> list[Term]:
    names = [playback.replay["start"], *(step.lay[0] for step in playback.steps if step.lay)]
    marks = Counter(strand.mark for name in names for strand in playback.rows[name].face.strands)
    pile = playback.step.pile + sum(not card.went for card in playback.market)
    return [
        Term("end knots", marks["knot"]),
        Term("frayed ends", -2 * marks["loose"]),
        Term("tiles in the pile", -pile),
    ]
