"""Which kinds earn the points of a goal that covers several, from the payments in a run's first games.

A *kind* is a sort of route or area, such as "road". A *network* is joined pieces of one kind.
"""

from collections import Counter, defaultdict

from ...games.setup import Setup
from ..figures.model import KindPoints
from ..playthrough.game_state import replay_job
from ..simulation.jobs import Job
from ..stats.estimates import Estimate, mean

# Replays are slow, so this many tiles are played in all: about a second's worth.
_SAMPLE_TILES = 8000
# A replay lists a whole network at each payment, so its cost can grow with the square of the deck.
_LARGEST_DECK = 250


def measure_kinds(job: Job, played: int) -> KindPoints | None:
    """Return a player's points from each kind, in the first of the games that a job has `played`.

    It is None unless some goal pays networks of several kinds, and the deck is small enough to replay.
    """
    setup = job.setup
    goals = _goals_of_several_kinds(setup)
    if not goals or setup.deck.tiles > _LARGEST_DECK:
        return None
    games = min(played, _SAMPLE_TILES // setup.deck.tiles)
    # By goal and then by kind, what all the players were paid in each game.
    paid: dict[str, dict[str, list[int]]] = {goal: defaultdict(lambda: [0] * games) for goal in goals}
    for number, replay in enumerate(replay_job(job, range(games))):
        during_play = [payment for turn in replay["turns"] for payment in turn.get("payments", ())]
        for payment in (*during_play, *replay["result"]["payments"]):
            # A payment has a kind only if it lists a network.
            if payment.get("goal") in paid and "kind" in payment:
                paid[payment["goal"]][payment["kind"]][number] += payment["points"]
    by_goal = {
        goal: _mean_by_kind(by_kind, setup.players) for goal, by_kind in paid.items() if len(by_kind) > 1
    }
    return KindPoints(games=games, by_goal=by_goal) if by_goal else None


def _goals_of_several_kinds(setup: Setup) -> list[str]:
    """Return the goals that pay for networks of more than one kind.

    A prize is paid for no one network, and a card is in too few of these games to tell.
    """
    return [
        goal.name
        for goal in setup.goals
        if not (goal.breaks_ties or goal.prizes or goal.card) and sum(map(goal.covers, setup.deck.kinds)) > 1
    ]


def _mean_by_kind(paid: dict[str, list[int]], players: int) -> dict[str, Estimate]:
    """Return one player's mean points from each kind, the largest first, from all players' in each game."""
    means = {kind: mean(Counter(by_game)).divided(players) for kind, by_game in paid.items()}
    return dict(sorted(means.items(), key=lambda item: -abs(item[1].value)))
