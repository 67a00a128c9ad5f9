"""This works out the sum behind each final score.

The game must be finished. docs/rules.md gives each way of scoring. A rope is a network of a player's colour,
and seats count from 1.
"""

from collections import Counter
from typing import NamedTuple

from . import words
from .steps import Playback

_FRAYED_END_POINTS = -2  # under knots-tied


class Term(NamedTuple):
    """A term is one part of a score."""

    label: str
    points: int


def score_terms(playback: Playback, seat: int) -> list[Term]:
    """Return terms that add up to a seat's score.

    Ropes and goals are listed even where they come to 0, but for the cards that the seat did not play for.
    """
    setup = playback.setup
    replay = playback.replay
    result = replay["result"]
    cards = [*replay["cards"]["shared"], *replay["cards"]["secret"][seat - 1]] if replay["cards"] else []
    always_listed = [
        _goal_term(playback, goal.name, seat)
        for goal in setup.goals
        if not goal.breaks_ties and (goal.name in cards or not goal.card)
    ]
    if result["ropes"]:
        always_listed.append(Term(f"{replay['colours'][seat - 1]} rope", result["ropes"][seat - 1]))

    tiles_held = sum(not card.went for card in playback.hands[seat - 1])
    # Under fewest-tiles, longest-rope and knots-tied, each tile in hand costs one point.
    penalty = setup.rules.hand_penalty if setup.rules.scoring == "points" else 1
    others = [
        *_simple_points(playback, seat),
        Term("right guesses", _right_guesses(playback, seat)),
        Term("seat bonus" if setup.players > 1 else "bonus", setup.bonuses[seat - 1]),
        Term("tiles in hand", -tiles_held * penalty),
    ]
    if setup.rules.scoring == "knots-tied":
        others = _knots_terms(playback) + others
        # A replay does not count the open ends, but they are all that is left of the score. This scoring has
        # one player, and no goals or ropes.
        others.append(Term("open ends", result["scores"][0] - sum(term.points for term in others)))
    return always_listed + [term for term in others if term.points]


def tie_breaks(playback: Playback, seat: int) -> list[Term]:
    """Return the seat's totals under the goals that only break ties."""
    return [_goal_term(playback, goal.name, seat) for goal in playback.setup.goals if goal.breaks_ties]


def _goal_term(playback: Playback, goal: str, seat: int) -> Term:
    """Return what a seat was paid in all under one goal."""
    return Term(words.goal_label(goal), playback.replay["result"]["goals"][goal][seat - 1])


def _simple_points(playback: Playback, seat: int) -> list[Term]:
    """Return what a seat was paid outside any goal: for tiles, for matches and for closing."""
    totals: Counter[str] = Counter()
    for turn in playback.replay["turns"]:
        for payment in turn.get("payments", ()):
            if payment["seat"] == seat and "for" in payment:
                totals[words.source(payment)] += payment["points"]
    return [Term(label, points) for label, points in totals.items()]


def _right_guesses(playback: Playback, seat: int) -> int:
    """Return how many of the other players' colours a seat guessed."""
    replay = playback.replay
    if not replay["guesses"]:
        return 0
    pairs = zip(replay["guesses"][seat - 1], replay["colours"], strict=True)
    return sum(guess == colour for guess, colour in pairs)


def _knots_terms(playback: Playback) -> list[Term]:
    """Return the terms that `knots-tied` gives for the marks on the table, and for tiles never drawn."""
    names = [playback.replay["start"], *(step.lay[0] for step in playback.steps if step.lay)]
    marks = Counter(strand.mark for name in names for strand in playback.rows[name].face.strands)
    # Tiles in the market count as part of the pile.
    pile = playback.step.pile + sum(not card.went for card in playback.market)
    return [
        Term("end knots", marks["knot"]),
        Term("frayed ends", _FRAYED_END_POINTS * marks["loose"]),
        Term("tiles in the pile", -pile),
    ]
