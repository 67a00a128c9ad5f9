"""What a run found of goals, followers and the tiles on offer, in plain words."""

from collections.abc import Iterator

from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...games.errors import listed
from ..text.numbers import brief, counted, figure, number, percent, written
from ..text.statements import Tone
from ..text.verdicts import play_label


def goals(result: Result, figures: Figures, where: str) -> tuple[str, Tone] | None:
    """Of one player count, whose other bots have their say on the faults."""
    shares = sorted((figures.goal_shares or {}).items(), key=lambda goal: -goal[1].value)
    if not shares:
        return None
    parts = [
        f"{written(figures.goals[name]).value} from {name} ({percent(part.value)})"
        for name, part in shares
        if part.value
    ]
    faults: dict[str, list[str]] = {}
    for played in result.by_bot(figures.players):
        for fault in _goal_faults(played):
            faults.setdefault(fault, []).append(played.bot)
    said = [f"A player's points{where}, and their share of all: {listed(parts, 8)}."] * bool(parts)
    said += [f"With {listed(bots)} play, {fault}." for fault, bots in faults.items()]
    return " ".join(said), "unsure" if faults else "plain"


def _goal_faults(figures: Figures) -> Iterator[str]:
    judged = figures.judgement
    if judged.idle_goals:
        yield f"{listed(judged.idle_goals, 8)} never paid"
    for name in judged.deciding_goals:
        yield f"{name} alone decides games: the winner nearly always leads on it"


def followers(figures: Figures, where: str) -> str | None:
    if not (figures.followers_placed and figures.no_follower_rate):
        return None
    placed, empty = number(figures.followers_placed.value, 1), brief(figures.no_follower_rate)
    return (
        f"A player places {placed} followers in a game{where}, and has none left for {empty} of their tiles."
    )


def demand(figures: Figures, where: str) -> tuple[str, Tone] | None:
    if not (figures.feel and (found := figures.demand)):
        return None
    if found.is_blind:
        return "Random picking says nothing about which tiles are wanted from a market or a draft.", "unsure"
    taken = {design.name: design.taken for design in figures.feel.designs if design.taken}
    said = [
        f"{lead} {listed((f'{name} ({percent(taken[name].value)})' for name in names), 5)}."
        for lead, names in (
            ("Nearly everybody takes", found.coveted),
            ("Hardly anybody wants", found.shunned),
        )
        if names
    ]
    source = f"{counted(figures.feel.games, 'game')} of {play_label(figures.bots)}{where}"
    if not said:
        return f"In {source}, no tile is shown to be always taken, or never wanted.", "plain"
    return f"{' '.join(said)} That is how often each is taken when on offer, in {source}.", "plain"


def places(figures: Figures, where: str) -> str | None:
    if not (figures.place_win_share and figures.place_score) or "random" in figures.bots:
        return None
    ends = [
        f"{percent(figures.place_win_share[place].value)} of games, at "
        f"{figure('place_score', figures.place_score[place]).value}"
        for place in (0, -1)
    ]
    first = f"Those who take the first place in a line{where} win {ends[0]} points from the mean score"
    return f"{first}; those who take the last, {ends[1]}."
