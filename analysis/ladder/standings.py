"""This module weighs skill against luck and against the seat, from a ladder's matches.

An *edge* is a share of the wins minus the fair share, which is one over the player count.
"""

from collections.abc import Sequence
from typing import Literal

from ..figures.model import Figures
from ..simulation.bots import parse_bots
from ..stats.changes import Pair, judge_changes
from ..stats.estimates import Estimate, widened
from .result import BetterPlay, LadderMatch, Standing


def strongest(bots: Sequence[str], matches: Sequence[LadderMatch]) -> str:
    """Return the highest of these bots that no lower one is shown to beat, in one player count's matches.

    `bots` begin with the one that is meant to be weakest, which is never returned.
    """
    beaten = {match.bot for match in matches if match.outcome == "weaker"}
    unbeaten = [bot for bot in bots[1:] if bot not in beaten]
    return unbeaten[-1] if unbeaten else bots[-1]


def standing_of(match: LadderMatch, among_equals: Figures, all_matches: Sequence[LadderMatch]) -> Standing:
    """Return the standing at a match's player count, where that is of the skilled bot against the weakest.

    `among_equals` are the figures with one bot in every seat.
    """
    fair_share = 1 / match.players
    skill_edge = match.win_share.shifted(-fair_share)
    seat_edge = _best_seats_edge(among_equals)
    games = min(match.games, among_equals.games)
    skill_lead = judge_changes({"lead": Pair(seat_edge, skill_edge)}, games)["lead"].verdict
    matters_more: Literal["skill", "seat", "undecided"] = "undecided"
    if skill_lead == "up":
        matters_more = "skill"
    elif skill_lead == "down" and seat_edge.low > 0:
        matters_more = "seat"
    return Standing(
        players=match.players,
        bot=match.bot,
        against=match.against,
        skill_edge=skill_edge,
        skill_share=skill_edge.divided(1 - fair_share),  # of the edge that winning every game would be
        equal_bot=among_equals.bot,
        best_seat=among_equals.best_seat,
        seat_edge=seat_edge,
        matters_more=matters_more,
        better_play=better_play(match.bot, all_matches),
    )


def better_play(bot: str, matches: Sequence[LadderMatch]) -> BetterPlay:
    """Return whether a higher bot beats this one.

    Only a bot that searches ahead is strong enough to show that nothing more is to be learnt.
    """
    challenges = [match for match in matches if match.against == bot]
    if any(match.outcome == "stronger" for match in challenges):
        return "found"
    searches = [match for match in challenges if _searches_ahead(match.bot)]
    beats_search = bool(searches) and all(match.outcome == "weaker" for match in searches)
    return "none" if _searches_ahead(bot) or beats_search else "unknown"


def _searches_ahead(bot: str) -> bool:
    return parse_bots(bot)[0].plays_games_out


def _best_seats_edge(figures: Figures) -> Estimate:
    """Return the best seat's win share above a fair one.

    That seat was picked for looking best, so its interval comes from intervals that hold for all at once.
    """
    edges = [widened(share, figures.players).shifted(-1 / figures.players) for share in figures.win_share]
    return Estimate(
        value=max(0, *(edge.value for edge in edges)),
        low=max(0, *(edge.low for edge in edges)),
        high=max(0, *(edge.high for edge in edges)),
    )
