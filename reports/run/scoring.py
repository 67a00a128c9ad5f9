"""What a run found of goals, cards, followers and the tiles on offer, in plain words.

Each function speaks of one player count. Its `where` is such as " with 3 players", or "" if the run has no
other count. *Blind picking* takes any tile on offer with equal chance, as the random bot does.
"""

from typing import NamedTuple

from ...analysis.figures.model import DesignFigures, Figures
from ...analysis.run.result import Result
from ...games.checks.goals import is_said_never_to_pay
from ...games.errors import listed
from ...games.limits import MAX_GOALS
from ..text.numbers import brief, counted, figure, number, percent, written
from ..text.statements import Tone
from ..text.verdicts import play_label

_MOST_GOALS_NAMED = 8  # or kinds, in one sentence
_MOST_TILES_NAMED = 4


class Preference(NamedTuple):
    """These are some designs that players prefer, or some that they avoid."""

    heading: str
    designs: list[DesignFigures]


def goals(result: Result, figures: Figures, where: str) -> tuple[str, Tone] | None:
    """Say what each goal pays, which kinds earn that, and what is wrong with any goal."""
    if not figures.goal_shares:
        return None
    faults = goal_faults(result, figures, "")
    sentences = [_points_by_goal(figures, where), *_points_by_kind(figures, where), faults]
    return " ".join(filter(None, sentences)), "unsure" if faults else "plain"


def _points_by_goal(figures: Figures, where: str) -> str:
    """Return a sentence with the goals that pay, the largest first, or nothing if none does.

    The cards come last and count as one, since each is in only some of the games.
    """
    shares = figures.goal_shares or {}
    paying = sorted((name for name in shares if shares[name].value), key=lambda name: -shares[name].value)
    if not paying:
        return ""
    if figures.sole_goal:
        return f"All points come from {figures.sole_goal}."
    parts = [
        f"{written(figures.goals[name]).value} from {name} ({percent(shares[name].value)})"
        for name in paying
        if name not in figures.card_games
    ]
    if paying_cards := [name for name in paying if name in figures.card_games]:
        points = sum(figures.goals[name].value for name in paying_cards)
        part = sum(shares[name].value for name in paying_cards)
        parts.append(f"{number(points, 1)} from the cards ({percent(part)})")
    return f"A player's points{where}, and their share of all: {listed(parts, _MOST_GOALS_NAMED)}."


def _points_by_kind(figures: Figures, where: str) -> list[str]:
    """Return a sentence for each goal that pays for several kinds."""
    sentences = []
    for goal, by_kind in figures.kind_points.by_goal.items() if figures.kind_points else ():
        parts = (f"{written(points).value} for {kind}" for kind, points in by_kind.items())
        # Where a goal pays all the points, the sentence before has named it, but not the player count.
        subject = f"In a game{where}, a player" if goal == figures.sole_goal else f"From {goal}, a player"
        sentences.append(f"{subject} gets about {listed(parts, _MOST_GOALS_NAMED)}.")
    return sentences


def goal_faults(result: Result, figures: Figures, where: str) -> str:
    """Name the goals that never paid or that alone decide games, under any bot at these figures' count.

    The bots are named unless all found the same. A goal that a warning says can never pay is left to that
    warning, which also gives the reason and the mend.
    """
    all_played = result.by_bot(figures.players)
    bots_by_fault: dict[str, list[str]] = {}
    for played in all_played:
        judgement = played.judgement
        faults = [
            f"the goal {name} alone decides games: the winner nearly always leads on it"
            for name in judgement.deciding_goals
        ]
        idle = [name for name in judgement.idle_goals if not is_said_never_to_pay(name, result.warnings)]
        if idle:
            noun = "goal" if len(idle) == 1 else "goals"
            faults.insert(0, f"the {noun} {listed(idle, _MOST_GOALS_NAMED)} never paid")
        for fault in faults:
            bots_by_fault.setdefault(fault, []).append(played.bot)
    sentences = []
    for fault, bots in bots_by_fault.items():
        whose = f"in {listed(bots)} play" if len(bots) < len(all_played) else ""
        setting = (whose + where).strip()
        sentence = f"{setting}, {fault}." if setting else f"{fault}."
        sentences.append(sentence[0].upper() + sentence[1:])
    return " ".join(sentences)


def cards(figures: Figures, where: str) -> str | None:
    """Say what each card pays when it is in play, the most first, and name any that never was."""
    points = figures.card_points or {}
    sentences = []
    if points:
        most_first = sorted(points, key=lambda name: -points[name].value)
        parts = listed((f"{written(points[name]).value} from {name}" for name in most_first), MAX_GOALS)
        sentences.append(f"When a card is in play{where}, a player who has it gets {parts}.")
    if unplayed := [name for name, games in figures.card_games.items() if not games]:
        sentences.append(f"No game had {listed(unplayed, _MOST_GOALS_NAMED, 'or')} in play.")
    return " ".join(sentences) or None


def followers(figures: Figures, where: str) -> str | None:
    """Say how many followers a player places, and how often there is none left."""
    if not (figures.followers_placed and figures.no_follower_rate):
        return None
    placed = f"A player places {number(figures.followers_placed.value, 1)} followers in a game{where}"
    if not figures.no_follower_rate.value:
        return f"{placed}, and was never seen to run out."
    return f"{placed}, and has none left for {brief(figures.no_follower_rate)} of their tiles."


def preferences(figures: Figures) -> list[Preference]:
    """Return the designs that players want most and those they want least, where they surely have any.

    Those that are nearly always or hardly ever taken are named if there are any, and otherwise the few at
    each end.
    """
    if not (figures.feel and figures.demand):
        return []
    demand = figures.demand
    by_name = {design.name: design for design in figures.feel.designs}
    wanted = (
        ("Nearly everybody takes", demand.coveted) if demand.coveted else ("Most wanted", demand.most_wanted)
    )
    avoided = (
        ("Hardly anybody wants", demand.shunned) if demand.shunned else ("Least wanted", demand.least_wanted)
    )
    return [
        Preference(heading, [by_name[name] for name in names])
        for heading, names in (wanted, avoided)
        if names
    ]


def demand_source(figures: Figures, where: str) -> str:
    """Say what the rates of taking rest on, or why no tile is named as wanted."""
    assert figures.feel and figures.demand
    if figures.demand.is_blind:
        return "Random picking says nothing about which tiles are wanted from a market or a draft."
    games = f"{counted(figures.feel.games, 'game')} of {play_label(figures.bots)}{where}"
    if not preferences(figures):
        return f"In {games}, no tile is shown to be taken more or less often than by blind picking."
    return f"Each rate is how often the tile is taken when on offer, in {games}."


def demand(result: Result, figures: Figures, where: str) -> tuple[str, Tone] | None:
    """Name the most and least wanted tiles, if players ever choose which to take."""
    if not figures.demand:
        return None
    names = result.usual_names(figures.players)
    sentences = []
    for heading, designs in preferences(figures):
        rates = (f"{names[design.name]} ({_take_rate(design)})" for design in designs)
        sentences.append(f"{heading}: {listed(rates, _MOST_TILES_NAMED)}.")
    sentences.append(demand_source(figures, where))
    return " ".join(sentences), "unsure" if figures.demand.is_blind else "plain"


def _take_rate(design: DesignFigures) -> str:
    """Return such as '81%; blindly 33%'."""
    assert design.taken and design.taken_blindly
    return f"{percent(design.taken.value)}; blindly {percent(design.taken_blindly)}"


def places(figures: Figures, where: str) -> str | None:
    """Say how the takers of the first and last places in a draft's line end the game, if they choose."""
    wins = figures.place_win_share
    leads = figures.place_score
    # The random bot picks its place blindly, which says nothing of what a place is worth.
    if not (wins and leads) or "random" in figures.bots:
        return None
    return (
        f"Those who take the first place in a line{where} win {percent(wins[0].value)} of games, "
        f"at {figure('place_score', leads[0]).value} points from the mean score; "
        f"those who take the last, {percent(wins[-1].value)}, at {figure('place_score', leads[-1]).value}."
    )
