"""What a ladder says."""

from collections.abc import Iterator

from ...analysis.ladder.result import Ladder, Match, Standing
from ..text.lines import Line, Table
from ..text.numbers import counted, percent, written
from ..text.verdicts import with_players

# What to say once skill decides at least this share of the games.
_GRADES = (
    (0.6, "Mostly skill."),
    (0.3, "Skill and luck both count."),
    (0.1, "Mostly luck."),
    (-9, "Nearly all luck."),
)
# Likewise for the best seat, where it is the larger.
_SEAT_GRADES = ((0.6, "Mostly the seat."), (0.1, "The seat and luck both count."), (-9, "Nearly all luck."))


def ladder_facts(found: Ladder) -> str:
    games = sum(match.games for match in found.matches) + sum(solo.games for solo in found.solos)
    return f"{counted(games, 'game')} with the seats rotated, seed {found.seed}"


def ladder_lines(found: Ladder) -> Iterator[Line]:
    for standing in found.standings:
        lead = _seat_first(standing) if _seat_leads(standing) else _against_luck(standing)
        text = f"{lead} {_against_seat(standing)}"
        yield Line(
            counted(standing.players, "player"), text, "bad" if standing.matters_more == "seat" else "plain"
        )
    top = [match for match in found.matches if [match.against, match.bot] == found.bots[-2:]]
    if top and len(found.bots) > 2:
        yield Line("Depth", _depth(top[0]))
    if found.solos:
        scores = "; ".join(f"{solo.bot} {written(solo.score)}" for solo in found.solos)
        yield Line("Solo", f"With nobody to beat, skill shows in the average score: {scores}.")


def _seat_leads(standing: Standing) -> bool:
    """What skill does not decide is not all luck, where the seat decides as much."""
    return standing.matters_more == "seat" or (
        standing.matters_more == "undecided" and standing.seat_edge.low / (1 - 1 / standing.players) >= 0.1
    )


def _seat_first(standing: Standing) -> str:
    fair, edge = 1 / standing.players, standing.seat_edge.value
    grade = next(words for least, words in _SEAT_GRADES if edge / (1 - fair) >= least)
    return (
        f"{grade} Among {standing.equal_bot} players seat {standing.best_seat} wins {percent(fair + edge)} "
        f"of games, where a fair share is {percent(fair)}. {_skill_wins(standing)}."
    )


def _skill_wins(standing: Standing) -> str:
    others = (
        f"against a {standing.against} one" if standing.players == 2 else f"among {standing.against} ones"
    )
    wins = percent(1 / standing.players + standing.skill_edge.value)
    return f"A {standing.bot} player {others} wins {wins} of games"


def _against_luck(standing: Standing) -> str:
    share = standing.skill_share
    wins = f"{_skill_wins(standing)}, where luck alone gives {percent(1 / standing.players)}."
    if share.high < 0:
        return f"{wins} This game does not reward what the {standing.bot} bot tries to do."
    if share.high - share.low > 0.3:
        return f"{wins} The games are too few to say how much of that is skill."
    return f"{next(words for least, words in _GRADES if share.value >= least)} {wins}"


def _against_seat(standing: Standing) -> str:
    skill, seat = (written(edge, "points").value for edge in (standing.skill_edge, standing.seat_edge))
    worth = f"the best seat ({standing.best_seat}) {seat}"
    if standing.seat_edge.low <= 0:
        worth = f"the best seat at most {100 * standing.seat_edge.high:.1f} points"
    verdict = {
        "skill": "skill outweighs the seat",
        "seat": "the seat outweighs skill",
        "undecided": "neither is clearly the larger",
    }[standing.matters_more]
    return f"Skill is worth {skill} and {worth}: {verdict}."


def _depth(match: Match) -> str:
    fair, share = 1 / match.players, match.win_share
    text = (
        f"{match.bot} wins {written(share, 'share')} against {match.against} {with_players([match.players])}"
    )
    if share.low > fair:
        return f"{text}, so there is still more to learn once the obvious moves are known."
    if share.high < fair:
        return f"{text}, which is less than its fair share."
    return f"{text}. That may be luck; to find out, add --bot {match.against},{match.bot} and more --games."


def ladder_table(found: Ladder) -> Table:
    rows = [
        [
            str(one.players),
            one.bot,
            one.against,
            str(written(one.win_share, "share")),
            percent(1 / one.players),
        ]
        for one in found.matches
    ]
    return ["Players", "One bot", "The others", "It wins", "Fair share"], rows
