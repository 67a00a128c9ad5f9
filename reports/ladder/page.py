"""The page of a ladder."""

from collections.abc import Iterator

from ...analysis.ladder.result import SKILL_GRADES, Ladder
from ...analysis.stats.estimates import Estimate, exactly
from ..html.render import study_page
from ..plots.estimates import Panel, estimates_plot


def page(found: Ladder) -> str:
    return study_page(found, plots=list(_plots(found)), grades=SKILL_GRADES)


def _plots(found: Ladder) -> Iterator[Panel]:
    counts = [str(standing.players) for standing in found.standings]
    if counts:
        edges = {
            "skill": {str(one.players): one.skill_edge for one in found.standings},
            "best seat": {str(one.players): one.seat_edge for one in found.standings},
        }
        image = estimates_plot(edges, counts, "players", "gap", signed=True, marks=[0])
        yield image, "Skill against the seat", "Percentage points of win share above a fair one."
        wins: dict[str, dict[str, Estimate]] = {}
        for match in (match for match in found.matches if match.against == found.bots[0]):
            wins.setdefault(match.bot, {})[str(match.players)] = match.win_share
        wins["luck alone"] = {players: exactly(1 / int(players)) for players in counts}
        image = estimates_plot(wins, counts, "players", "share", joined=True)
        yield image, "Skill against luck", f"Wins of one bot among {found.bots[0]} ones."
    if found.solos:
        scores = {solo.bot: solo.score for solo in found.solos}
        yield estimates_plot({"": scores}, list(scores), "bot", "number"), "Solo score", "On average."
