"""The answer to each question at one player count, in a word and a sentence.

The *questions* are the keys of SUBJECTS. `analysis/figures/verdicts.py` judges them, and explains each word.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...analysis.figures.catalogue import FAIR_GAP
from ...analysis.figures.model import Figures, bot_name
from ...analysis.stats.estimates import Estimate, Spread, spread
from ...games.errors import listed
from .numbers import average, brief, counted, ends, minutes, number, percent, written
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


class WordedAnswer(NamedTuple):
    """An answer is a word for a badge, and one or two sentences to go beside it."""

    tone: Tone
    word: str
    sentence: str
    detail: str = ""  # a second sentence, of less weight


def answer(question: str, figures: Figures) -> WordedAnswer | None:
    """Word one bot's finding, or return None if the question does not arise, as for a lone player's seat."""
    verdict = figures.finding(question).worded
    if not verdict:
        return None
    word_it = {"seats": _seats, "colours": _colours, "early_deadlocks": _jams}[question]
    sentence, detail = word_it(figures, verdict)
    return WordedAnswer(tone_of(verdict), verdict.replace("-", " ").capitalize(), sentence, detail)


def _seats(figures: Figures, verdict: str) -> tuple[str, str]:
    """Return the sentence and the detail of this verdict on the seats."""
    if verdict == "tied":
        return f"{percent(figures.tie_rate.value)} of games are tied.", "That makes the seats look level."
    best = figures.best_seat
    worst = figures.worst_seat
    most, least = _apart(figures.win_share[best - 1], figures.win_share[worst - 1])
    # Under "mixed-bots" too, shares that are far apart are named by their seats.
    if "unfair" in (verdict, figures.verdicts.seats):
        sentence = f"Seat {best} takes {most} of wins, seat {worst} {_only(least)}."
    else:
        sentence = f"Each seat takes {ends([least, most])} of wins."
    if verdict == "mixed-bots":
        return sentence, "Skill counts here as well as the seat."

    judgement = figures.judgement
    if verdict == "undecided":
        detail = _doubt(figures.seat_gap)
    else:
        detail = f"Going first {_GOING_FIRST.get(judgement.going_first, judgement.going_first)}."
    if judgement.ties != "few":
        detail += f" Ties: {percent(figures.tie_rate.value)}."
    return sentence, detail


def _colours(figures: Figures, verdict: str) -> tuple[str, str]:
    """Return the sentence and the detail of this verdict on the colours."""
    assert figures.colours and figures.colour_gap
    worst, *_, best = sorted(figures.colours, key=lambda colour: colour.win_share.value)
    most, least = _apart(best.win_share, worst.win_share)
    if verdict == "unfair":
        return f"Colour {best.name} wins {most} of its games, {worst.name} {_only(least)}.", ""
    detail = _doubt(figures.colour_gap) if verdict == "undecided" else ""
    return f"Each colour wins {ends([least, most])} of its games.", detail


def _jams(figures: Figures, verdict: str) -> tuple[str, str]:
    """Return the sentence and the detail of this verdict on early jams."""
    if verdict == "stuck":
        return f"{percent(figures.stuck_share)} of turns are stuck.", "These rules cannot deadlock."
    if verdict == "impossible":
        stuck_turns = figures.stuck_turns.value
        detail = f"A game has {average(stuck_turns)} stuck turns." if round(stuck_turns, 1) else ""
        return "These rules cannot deadlock.", detail
    early = figures.early_deadlock_rate
    late = figures.late_deadlock_rate
    if early.value:
        sentence = f"{percent(early.value)} of games jam early."
    else:
        sentence = f"No early jam seen; the chance is {brief(early)}."
    detail = f"{percent(late.value)} end late, with nothing to lay." if late.value else ""
    return sentence, detail


def average_score(figures: Figures) -> str:
    """Write the mean of all players' scores. A lone player's has the digits that the tables give it."""
    if figures.solo_score:
        return written(figures.solo_score).number
    return average(spread(figures.score_histogram).value)


def score_answer(figures: Figures) -> WordedAnswer:
    """Return the mean and the spread of all players' scores, and the aim where there is one."""
    scores = spread(figures.score_histogram)
    sentence = (
        f"Most scores are {usual_range(scores)}." if scores.varies else "Every game has the same score."
    )
    aim = f"The aim is met in {brief(figures.aim_rate)} of games." if figures.aim_rate else ""
    return WordedAnswer("plain", f"Score {average_score(figures)}", sentence, aim)


def length_answer(figures: Figures) -> WordedAnswer:
    """Return how long a game lasts, in minutes and in turns."""
    turns = figures.turns
    word = f"{minutes(figures.minutes.value)} min"
    if not turns.varies and figures.games > 1:
        return WordedAnswer("plain", word, f"{counted(turns.value, 'turn')} in every game.")
    detail = f"Most take {usual_range(turns)}." if turns.p10 < turns.p90 else ""
    if not turns.p10 <= round(turns.value) <= turns.p90:
        others = "fewer" if turns.value < turns.p10 else "more"
        detail = f"Most take {usual_range(turns)}; a few far {others}."
    return WordedAnswer("plain", word, f"{counted(turns.value, 'turn')} on average.", detail)


def usual_range(values: Spread) -> str:
    """Return the range that 8 games in 10 stay within."""
    return ends(map(number, (values.p10, values.p90)))


def games_played(results: Sequence[Figures]) -> str:
    """Return such as '5,000 games at each player count'."""
    games = sorted(figures.games for figures in results)
    most = counted(games[-1], "game")
    if len(games) == 1:
        return most
    fewest = f"{number(games[0])} to " if games[0] < games[-1] else ""
    has_counts = len({figures.players for figures in results}) > 1
    return f"{fewest}{most} at each player count" if has_counts else f"{fewest}{most} each"


def play_label(bots: Sequence[str]) -> str:
    """Return such as 'random play', 'greedy against random', or 'greedy, random and casual by seat'."""
    if len(set(bots)) == 1:
        return f"{bots[0]} play"
    return " against ".join(bots) if len(bots) == 2 else f"{listed(bots, most=len(bots))} by seat"


def bots_described(bots: Sequence[str]) -> str:
    """Return a sentence on how each of these bots plays."""
    return " ".join(f"The {bot} bot {way_of_playing(bot)}." for bot in dict.fromkeys(bots))


def way_of_playing(bot: str) -> str:
    """Return how a bot plays, such as 'lays any legal tile'."""
    return _BOTS.get(bot_name(bot), "played")


def _apart(best: Estimate, worst: Estimate) -> tuple[str, str]:
    """Write two shares, with a decimal if they are close and the games were enough to tell them apart."""
    are_close = best.value - worst.value < 2 * FAIR_GAP
    is_precise = best.high - best.low < FAIR_GAP
    decimals = 1 if are_close and is_precise else None
    return percent(best.value, decimals), percent(worst.value, decimals)


def _only(share: str) -> str:
    """Return a written share as the poor one of two: "only 12%", or "none"."""
    return "none" if share == "0%" else f"only {share}"


def _doubt(gap: Estimate) -> str:
    """Return a sentence on how wide an undecided gap may be."""
    return f"The true gap may be {number(100 * gap.low, 1)} to {number(100 * gap.high, 1)} percentage points."
