"""This module draws the page of `ladder`.

A *standing* has the worth of skill and of the best seat at one player count. Each is an *edge*: a share of
the wins minus the fair share, which is 1 / players.
"""

from collections.abc import Iterator

from ...analysis.ladder.result import SKILL_GRADES, Ladder
from ...analysis.stats.estimates import Estimate, exactly
from ..html.render import study_page
from ..plots.estimates import CaptionedPlot, estimates_plot


def page(result: Ladder) -> str:
    """Return the page's HTML."""
    return study_page(result, plots=list(_plots(result)), grades=SKILL_GRADES)


def _plots(result: Ladder) -> Iterator[CaptionedPlot]:
    """Yield skill against the seat and against luck, by player count, and any lone player's scores."""
    counts = [str(standing.players) for standing in result.standings]
    if counts:
        edges = {
            "skill": {str(standing.players): standing.skill_edge for standing in result.standings},
            "best seat": {str(standing.players): standing.seat_edge for standing in result.standings},
        }
        image = estimates_plot(edges, counts, "players", "gap", signed=True, marks=[0])
        yield image, "Skill against the seat", "Percentage points of win share above a fair one."

        weakest = result.bots[0]
        wins: dict[str, dict[str, Estimate]] = {}
        for match in result.matches:
            if match.against == weakest:
                wins.setdefault(match.bot, {})[str(match.players)] = match.win_share
        wins["luck alone"] = {players: exactly(1 / int(players)) for players in counts}
        image = estimates_plot(wins, counts, "players", "share", joined=True)
        yield image, "Skill against luck", f"Wins of one bot among {weakest} ones."
    if result.solos:
        scores = {solo.bot: solo.score for solo in result.solos}
        yield estimates_plot({"": scores}, list(scores), "bot", "number"), "Solo score", "On average."
