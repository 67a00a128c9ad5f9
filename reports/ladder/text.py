"""This module words what `ladder` finds.

A *standing* sets skill against luck and against the best seat at one player count, and its *grade* says which
decides the games. An *edge* is a share of the wins minus the fair share, which is 1 / players.
"""

from collections.abc import Iterator

from ...analysis.ladder.result import SEAT_GRADES, Ladder, LadderMatch, Standing
from ..text.numbers import brief, counted, number, percent, with_players, written
from ..text.statements import Statement, TextTable, Tone

_GRADES = {
    "mostly-skill": "Mostly skill.",
    "skill-and-luck": "Skill and luck both count.",
    "mostly-luck": "Mostly luck.",
    "nearly-all-luck": "Nearly all luck.",
    "skill-beyond-bot": "Skill counts for more than {bot} shows, since a stronger bot beats it.",
    "luck-for-this-bot": "Luck decides most games for {bot}. A stronger player may find more.",
    "mostly-seat": "Mostly the seat.",
    "seat-and-luck": "The seat and luck both count.",
    "luck-then-seat": "Nearly all luck.",
    "unrewarded": "This game does not reward what the {bot} bot tries to do.",
    "undecided": "The games are too few to say how much skill counts.",
}
_LARGER = {
    "skill": "the seat matters less than skill",
    "seat": "the seat matters more than skill",
    "undecided": "neither is clearly the larger",
}


def facts(result: Ladder) -> str:
    """Return one line on what was played."""
    games = sum(match.games for match in result.matches) + sum(solo.games for solo in result.solos)
    rotated = " with the seats rotated" if result.matches else ""
    return f"{counted(games, 'game')}{rotated}, seed {result.seed}"


def table(result: Ladder) -> TextTable:
    """Return a row for each match."""
    rows = []
    for match in result.matches:
        wins = str(written(match.win_share, "share"))
        rows.append([str(match.players), match.bot, match.against, wins, percent(1 / match.players)])
    return TextTable(["Players", "One bot", "The others", "It wins", "Fair share"], rows)


def statements(result: Ladder) -> Iterator[Statement]:
    """Yield what decides games at each player count, how deep the game is, and any lone player's scores."""
    for standing in result.standings:
        grade = _GRADES[standing.grade].format(bot=standing.bot)
        tone: Tone = "bad" if standing.matters_more == "seat" else "plain"
        text = f"{grade} {_wins(standing)} {_against_seat(standing)}"
        yield Statement(counted(standing.players, "player"), text, tone)
    if result.top_match:
        yield Statement("Depth", _depth(result.top_match))
    if result.solos:
        scores = "; ".join(f"{solo.bot} {written(solo.score)}" for solo in result.solos)
        yield Statement("Solo", f"With nobody to beat, skill shows in the average score: {scores}.")


def _wins(standing: Standing) -> str:
    """Return how often skill wins and, where the grade is about the seat, how often the best seat does."""
    fair_share = 1 / standing.players
    others = (
        f"against a {standing.against} one" if standing.players == 2 else f"among {standing.against} ones"
    )
    wins = brief(standing.skill_edge.shifted(fair_share))
    by_luck = percent(fair_share)
    text = f"A {standing.bot} player {others} wins {wins} of games, where luck alone gives {by_luck}."
    if standing.grade not in SEAT_GRADES:
        return text
    seat_wins = percent(fair_share + standing.seat_edge.value)
    return f"Among {standing.equal_bot} players seat {standing.best_seat} wins {seat_wins}. {text}"


def _against_seat(standing: Standing) -> str:
    """Return what skill and the best seat are each worth. A seat that may be worth nothing is not named."""
    seat = f"seat {standing.best_seat} is worth {written(standing.seat_edge, 'gap').number}"
    if standing.seat_edge.low <= 0:
        seat = f"no seat is worth more than {number(100 * standing.seat_edge.high, 1)}"
    skill = written(standing.skill_edge, "gap").value
    return f"Skill is worth {skill}, and {seat}: {_LARGER[standing.matters_more]}."


def _depth(match: LadderMatch) -> str:
    """Return what the match of the two highest bots says of how much there is to learn."""
    wins = f"The {match.bot} bot wins {written(match.win_share, 'share')} against {match.against}"
    endings = {
        "stronger": ", so there is still more to learn once the obvious moves are known.",
        "weaker": ", which is less than its fair share.",
        "undecided": f". That may be luck; try --bot {match.against},{match.bot} and more --games.",
    }
    return f"{wins} {with_players([match.players])}{endings[match.outcome]}"
