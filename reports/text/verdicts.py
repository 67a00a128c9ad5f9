"""The answer to each question at one player count, in a word and a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from ...analysis.figures.catalogue import FAIR_GAP
from ...analysis.figures.model import Figures, bot_name
from ...analysis.stats.estimates import Estimate, Spread, spread
from ...games.errors import listed
from .numbers import brief, counted, ends, minutes, number, percent, written
from .statements import Tone, tone_of

SUBJECTS = {"seats": "Seats", "colours": "Colours", "early_deadlocks": "Early jams"}

# A deadlock's cause: a short name, and what it means.
CAUSES = {
    "starved": ("No match left", "some design could be laid, but no copy of it can be played"),
    "trapped": ("Walled in", "open ends remain, but no design in the deck could be laid at them"),
    "closed": ("Closed off", "the table has no open end"),
}

_BOTS = {
    "random": "lays any legal tile",
    "casual": "often takes the best-looking move, and often any",
    "greedy": "takes the move that looks best now",
    "trained": "has taught itself this game, by playing against itself",
    "lookahead": "plays the game out in its head before each move",
}
_GOING_FIRST = {"little": "matters little", "unclear": "has no clear effect"}


class Answer(NamedTuple):
    tone: Tone
    word: str
    sentence: str
    detail: str = ""  # a second sentence, of less weight


def answer(question: str, figures: Figures) -> Answer | None:
    """None where the question does not arise, as that of seats does not for one player."""
    if not (verdict := getattr(figures.judgement, question)):
        return None
    sentences = {"seats": _seats, "colours": _colours, "early_deadlocks": _jams}[question](figures, verdict)
    return Answer(tone_of(verdict), verdict.replace("-", " ").capitalize(), *sentences)


def _seats(figures: Figures, verdict: str) -> tuple[str, str]:
    best, worst, judged = figures.best_seat, figures.worst_seat, figures.judgement
    most, least = _apart(figures.win_share[best - 1], figures.win_share[worst - 1])
    sentence = f"Each seat takes {ends([least, most])} of wins."
    if "unfair" in (verdict, figures.verdicts.seats):
        sentence = f"Seat {best} takes {most} of wins, seat {worst} {_only(least)}."
    if verdict == "mixed-bots":
        return sentence, "Skill counts here as well as the seat."
    if verdict == "tied":
        return f"{percent(figures.tie_rate.value)} of games are tied.", "That makes the seats look level."
    first = f"Going first {_GOING_FIRST.get(judged.going_first, judged.going_first)}."
    ties = f" Ties: {percent(figures.tie_rate.value)}." * (judged.ties != "few")
    return sentence, (_doubt(figures.seat_gap) if verdict == "undecided" else first) + ties


def _colours(figures: Figures, verdict: str) -> tuple[str, str]:
    assert figures.colours and figures.colour_gap
    worst, *_, best = sorted(figures.colours, key=lambda colour: colour.win_share.value)
    most, least = _apart(best.win_share, worst.win_share)
    if verdict == "unfair":
        return f"Colour {best.name} wins {most} of its games, {worst.name} {_only(least)}.", ""
    doubt = _doubt(figures.colour_gap) * (verdict == "undecided")
    return f"Each colour wins {ends([least, most])} of its games.", doubt


def _jams(figures: Figures, verdict: str) -> tuple[str, str]:
    if verdict == "stuck":
        return f"{percent(figures.stuck_share)} of turns are stuck.", "These rules cannot deadlock."
    if verdict == "impossible":
        stuck = f"A jam shows only as stuck turns: {written(figures.stuck_turns).value} a game."
        return "These rules cannot deadlock.", stuck
    early, late = figures.early_deadlock_rate, figures.late_deadlock_rate
    sentence = f"{percent(early.value)} of games jam early."
    if not early.value:
        sentence = f"No early jam seen; the chance is {brief(early)}."
    return sentence, f"{percent(late.value)} end late, with nothing to lay." if late.value else ""


def score_answer(figures: Figures) -> Answer:
    """The spread of all players' scores, and the aim where there is one."""
    scores = spread(figures.score_histogram)
    aim = f"The aim is met in {brief(figures.aim_rate)} of games." if figures.aim_rate else ""
    varies = len(scores.histogram) > 1
    sentence = f"Most scores are {usual_range(scores)}." if varies else "Every game has the same score."
    return Answer("plain", f"Score {number(scores.p50)}", sentence, aim)


def length_answer(figures: Figures) -> Answer:
    turns = figures.turns
    usually = f"Most take {usual_range(turns)}." if turns.p10 < turns.p90 else ""
    if not turns.p10 <= round(turns.value) <= turns.p90:
        others = "fewer" if turns.value < turns.p10 else "more"
        usually = f"Most take {usual_range(turns)}; a few far {others}."
    sentence = f"{counted(turns.value, 'turn')} on average."
    return Answer("plain", f"{minutes(figures.minutes.value)} min", sentence, usually)


def usual_range(found: Spread) -> str:
    """What 8 games in 10 stay within."""
    return ends(map(number, (found.p10, found.p90)))


def games_played(results: Sequence[Figures]) -> str:
    """'5,000 games at each player count'."""
    games = sorted(figures.games for figures in results)
    fewest = f"{number(games[0])} to " * (games[0] < games[-1])
    return fewest + counted(games[-1], "game") + " at each player count" * (len(games) > 1)


def play_label(bots: Sequence[str]) -> str:
    """'random play', 'greedy against random', or 'greedy, random and casual by seat'."""
    if len(set(bots)) == 1:
        return f"{bots[0]} play"
    return " against ".join(bots) if len(bots) == 2 else f"{listed(bots, most=len(bots))} by seat"


def bots_described(bots: Sequence[str]) -> str:
    return " ".join(f"The {bot} bot {_BOTS.get(bot_name(bot), 'played')}." for bot in dict.fromkeys(bots))


def _apart(best: Estimate, worst: Estimate) -> tuple[str, str]:
    """Two shares, with a decimal if they are close and the games were enough to tell them apart."""
    decimals = 1 if best.value - worst.value < 2 * FAIR_GAP and best.high - best.low < FAIR_GAP else None
    return percent(best.value, decimals), percent(worst.value, decimals)


def _only(share: str) -> str:
    return "none" if share == "0%" else f"only {share}"


def _doubt(gap: Estimate) -> str:
    return f"The true gap may be {number(100 * gap.low, 1)} to {number(100 * gap.high, 1)} percentage points."
