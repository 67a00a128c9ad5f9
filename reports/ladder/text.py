"""What a ladder says."""

from collections.abc import Iterator

from ...analysis.ladder.result import SEAT_GRADES, Ladder, Match, Standing
from ..text.numbers import counted, number, percent, with_players, written
from ..text.statements import Statement, TextTable, Tone

_GRADES = {
    "mostly-skill": "Mostly skill.",
    "skill-and-luck": "Skill and luck both count.",
    "mostly-luck": "Mostly luck.",
    "nearly-all-luck": "Nearly all luck.",
    "skill-beyond-bot": "Skill counts for more than {bot} shows, since a stronger bot beats it.",
    "luck-for-this-bot": "Simple skill gains little. A stronger player than {bot} may gain more.",
    "mostly-seat": "Mostly the seat.",
    "seat-and-luck": "The seat and luck both count.",
    "luck-then-seat": "Nearly all luck.",
    "unrewarded": "This game does not reward what the {bot} bot tries to do.",
    "undecided": "The games are too few to say how much skill counts.",
}
_LARGER = {
    "skill": "skill outweighs the seat",
    "seat": "the seat outweighs skill",
    "undecided": "neither is clearly the larger",
}


def facts(found: Ladder) -> str:
    games = sum(match.games for match in found.matches) + sum(solo.games for solo in found.solos)
    return f"{counted(games, 'game')} with the seats rotated, seed {found.seed}"


def table(found: Ladder) -> TextTable:
    rows = []
    for one in found.matches:
        wins = str(written(one.win_share, "share"))
        rows.append([str(one.players), one.bot, one.against, wins, percent(1 / one.players)])
    return TextTable(["Players", "One bot", "The others", "It wins", "Fair share"], rows)


def statements(found: Ladder) -> Iterator[Statement]:
    for one in found.standings:
        text = f"{_GRADES[one.grade].format(bot=one.bot)} {_wins(one)} {_against_seat(one)}"
        tone: Tone = "bad" if one.matters_more == "seat" else "plain"
        yield Statement(counted(one.players, "player"), text, tone)
    top = [match for match in found.matches if [match.against, match.bot] == found.bots[-2:]]
    if top and len(found.bots) > 2:
        yield Statement("Depth", _depth(top[0]))
    if found.solos:
        scores = "; ".join(f"{solo.bot} {written(solo.score)}" for solo in found.solos)
        yield Statement("Solo", f"With nobody to beat, skill shows in the average score: {scores}.")


def _wins(one: Standing) -> str:
    fair = 1 / one.players
    others = f"against a {one.against} one" if one.players == 2 else f"among {one.against} ones"
    text = f"A {one.bot} player {others} wins {percent(fair + one.skill_edge.value)} of games"
    seat = f"Among {one.equal_bot} players seat {one.best_seat} wins {percent(fair + one.seat_edge.value)}. "
    return f"{seat * (one.grade in SEAT_GRADES)}{text}, where luck alone gives {percent(fair)}."


def _against_seat(one: Standing) -> str:
    worth = f"({one.best_seat}) {written(one.seat_edge, 'gap').number}"
    if one.seat_edge.low <= 0:
        worth = f"at most {number(100 * one.seat_edge.high, 1)}"
    skill = written(one.skill_edge, "gap").value
    return f"Skill is worth {skill} and the best seat {worth}: {_LARGER[one.matters_more]}."


def _depth(match: Match) -> str:
    wins = f"{match.bot} wins {written(match.win_share, 'share')} against {match.against}"
    ending = {
        "stronger": ", so there is still more to learn once the obvious moves are known.",
        "weaker": ", which is less than its fair share.",
        "undecided": f". That may be luck; try --bot {match.against},{match.bot} and more --games.",
    }
    return f"{wins} {with_players([match.players])}{ending[match.outcome]}"
