"""Goals that can never pay. A goal is named only where that is proved, and with the facts that prove it.

A `Limit`, from goal_limits.py, is a fact about the values that the words of a formula can have when the goal
is paid. It lists *boxes*, each a range for some of the words, one of which must hold.
"""

from collections.abc import Iterator, Sequence

from ..errors import Notice, quoted
from ..formulas.ranges import ANY_VALUE, Box, Range, may_pay
from ..formulas.words import is_basic_word
from ..game import Game
from ..limits import MAX_POINTS
from ..rules.goals import Goal
from .goal_limits import GoalLimits, Limit

_MOST_REASONS = 4  # A goal about every kind may have a reason for each.

# How the two warnings begin. A saved run has only their text to say which goal they are about.
_NEVER_PAYS = "goals.{} can never pay."
_NO_FOLLOWERS = "goals.{} pays followers, and with followers = 0 nobody has any."


def goals_that_never_pay(game: Game) -> Iterator[Notice]:
    """Yield a warning for each goal that pays nobody at any player count that has it."""
    # Under the same rules, more players only ever widen the limits, so the most stand for the others.
    most_players = {
        repr(game.rules_by_players.get(players, {})): players for players in sorted(game.rules.players)
    }
    by_name: dict[str, list[tuple[Goal, GoalLimits]]] = {}
    for players in most_players.values():
        limits = GoalLimits(game.deck, game.rules_for(players), players)
        for goal in limits.goals:
            by_name.setdefault(goal.name, []).append((goal, limits))
    for versions in by_name.values():
        if not any(_may_ever_pay(goal, limits) for goal, limits in versions):
            goal, limits = versions[0]
            if goal.to == "followers" and not limits.rules.followers:
                yield _no_followers(goal)
            elif warning := _warning(goal, _proof(goal, limits)):
                yield warning


def is_said_never_to_pay(goal_name: str, notices: Sequence[Notice]) -> bool:
    """Return whether one of these notices is the warning that the goal of this name can never pay."""
    beginnings = _NEVER_PAYS.format(goal_name), _NO_FOLLOWERS.format(goal_name)
    return any(notice.text.startswith(beginnings) for notice in notices)


def _may_ever_pay(goal: Goal, limits: GoalLimits) -> bool:
    """Return whether a goal may pay for anything that it is about."""
    if goal.to == "followers" and not limits.rules.followers:
        return False
    return any(_may_pay_within(goal, of_subject) for of_subject in limits.by_subject(goal))


def _no_followers(goal: Goal) -> Notice:
    """Return the warning of a goal that pays followers in a game that has none."""
    return Notice(
        "no-effect",
        f"{_NO_FOLLOWERS.format(goal.name)} Give each player some, as in followers = 7, or let it pay "
        "someone else.",
    )


def _proof(goal: Goal, limits: GoalLimits) -> list[Limit]:
    """Return the limits that keep a goal from ever paying, with none to spare.

    For each thing that the goal is about, every limit is tried in turn, and dropped if the rest still prove
    it. The proof is empty if the formula is 0 whatever its words are.
    """
    subjects = list(limits.by_subject(goal))
    if not subjects:
        return [Limit([], "no tile has its kinds", is_told_elsewhere=True)]
    proof = []
    for needed in subjects:
        for limit in list(needed):
            others = [other for other in needed if other is not limit]
            if not _may_pay_within(goal, others):
                needed = others
        proof += needed
    return proof


def _may_pay_within(goal: Goal, limits: Sequence[Limit]) -> bool:
    """Return whether a goal may pay while all these limits hold."""
    # A basic word is never below 0, but any other term may be.
    counts = Range(0, MAX_POINTS)
    boxes: list[Box] = [{word: counts if is_basic_word(word) else ANY_VALUE for word in goal.points.words}]
    for limit in limits:
        overlaps = (_overlap(box, allowed) for box in boxes for allowed in limit.boxes)
        boxes = [box for box in overlaps if not any(values.is_empty for values in box.values())]
    # Only a value above 0 competes for a prize.
    return any(may_pay(goal.points, box, only_gains=bool(goal.prizes)) for box in boxes)


def _overlap(box: Box, other: Box) -> Box:
    """Return the box of the values that both allow. A word that one lacks may have any value there."""
    return {**box, **{word: values.within(box.get(word, ANY_VALUE)) for word, values in other.items()}}


def _warning(goal: Goal, proof: Sequence[Limit]) -> Notice | None:
    """Return the words for a proof, or None where they would tell the designer nothing new."""
    has_side_effect = goal.to == "colour" or (goal.when, goal.to) == ("closed", "followers")
    if has_side_effect and not goal.points.words and not proof:
        return None  # It is there to add colours, or to send followers home.
    if proof and all(limit.is_told_elsewhere for limit in proof):
        return None
    reasons = list(dict.fromkeys(limit.reason for limit in proof))
    if len(reasons) > _MOST_REASONS:
        reasons[_MOST_REASONS:] = ["so on for its other kinds"]
    points = quoted(goal.points.text)
    ranks = ", and only more than 0 wins a prize" if goal.prizes else ""
    if reasons:
        why = f"Its points are {points}{ranks}, but {', and '.join(reasons)}."
    else:
        why = f"Its points, {points}, are {'never above' if goal.prizes else 'always'} 0{ranks}."
    mend = next((limit.mend for limit in proof if limit.mend), "Change the goal, or drop it.")
    return Notice("never-pays", f"{_NEVER_PAYS.format(goal.name)} {why} {mend}")
