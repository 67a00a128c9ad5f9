"""The answer to each question at one player count, in a word and a sentence."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from ...analysis.figures.model import SEAT_TOLERANCE, Figures
from ...analysis.stats.estimates import Estimate, Spread, spread
from ...games.errors import listed
from ...games.rules import Rules
from .numbers import brief, counted, number, percent, written

Tone: TypeAlias = Literal["good", "bad", "unsure", "plain"]

TONES: dict[str | None, Tone] = {
    "fair": "good",
    "rare": "good",
    "impossible": "good",
    "unfair": "bad",
    "common": "bad",
    "undecided": "unsure",
    None: "plain",
}

# A deadlock's cause: a short name, and what it means.
CAUSES = {
    "starved": ("No match left", "some design could be laid, but no copy of it can be played"),
    "trapped": ("Walled in", "open ends remain, but no design in the deck could be laid at them"),
    "closed": ("Closed off", "the table has no open end"),
}

BOTS = {
    "random": "lays any legal tile",
    "casual": "often takes the best-looking move, and often any",
    "greedy": "takes the move that looks best now",
    "lookahead": "plays the game out in its head before each move",
}

MANY_TIES, MOSTLY_TIES = 0.25, 0.5  # tie rates that are worth a word, and that leave little of a contest
OFTEN_STUCK = 0.33  # of all turns


class Answer(NamedTuple):
    tone: Tone
    word: str
    sentence: str
    detail: str = ""  # a second sentence, of less weight


def seat_answer(figures: Figures) -> Answer | None:
    """None for one player, and where nobody wins."""
    verdict = figures.verdicts.seats
    if verdict is None:
        return None
    best, worst = (figures.win_share[seat - 1] for seat in (figures.best_seat, figures.worst_seat))
    most, least = _apart(best, worst)
    if verdict == "unfair":
        sentence = f"Seat {figures.best_seat} takes {most} of wins, seat {figures.worst_seat} {_only(least)}."
    else:
        sentence = f"Each seat takes {ends([least, most])} of wins."
    if len(set(figures.bots)) > 1:
        return Answer("plain", "Mixed bots", sentence, "Skill counts here as well as the seat.")
    detail = _doubt(figures.seat_gap) if verdict == "undecided" else _going_first(figures)
    if figures.tie_rate.low > MANY_TIES:
        detail += f" Ties: {percent(figures.tie_rate.value)}."
    if verdict == "fair" and is_mostly_tied(figures):
        return Answer("unsure", "Tied", sentence, detail)
    return Answer(TONES[verdict], verdict.capitalize(), sentence, detail)


def is_mostly_tied(figures: Figures) -> bool:
    return figures.verdicts.seats is not None and figures.tie_rate.low > MOSTLY_TIES


def jams_unseen(figures: Figures) -> bool:
    """Whether rules that cannot deadlock hide a table on which players are often stuck."""
    return figures.verdicts.early_deadlocks == "impossible" and figures.stuck_share > OFTEN_STUCK


def first_seat_effect(figures: Figures) -> int:
    """1 if going first helps and -1 if it hurts, beyond noise and by enough to make two players unfair."""
    edge, least = figures.first_player_advantage, SEAT_TOLERANCE / 2
    return 1 if edge.low > 0 and edge.value >= least else -1 if edge.high < 0 and edge.value <= -least else 0


def _going_first(figures: Figures) -> str:
    edge = figures.first_player_advantage
    neither = "matters little" if max(-edge.low, edge.high) < SEAT_TOLERANCE else "has no clear effect"
    effect = {1: "helps", -1: "hurts", 0: neither}[first_seat_effect(figures)]
    return f"Going first {effect}."


def colour_answer(figures: Figures) -> Answer | None:
    verdict = figures.verdicts.colours
    if not (verdict and figures.colours and figures.colour_gap):
        return None
    worst, *_, best = sorted(figures.colours, key=lambda colour: colour.win_share.value)
    most, least = _apart(best.win_share, worst.win_share)
    if verdict == "unfair":
        sentence = f"Colour {best.name} wins {most} of its games, {worst.name} {_only(least)}."
    else:
        sentence = f"Each colour wins {ends([least, most])} of its games."
    detail = _doubt(figures.colour_gap) if verdict == "undecided" else ""
    return Answer(TONES[verdict], verdict.capitalize(), sentence, detail)


def score_answer(figures: Figures, rules: Rules) -> Answer | None:
    """The spread of all players' scores, and the aim where there is one. None where nobody scores."""
    if rules.scoring == "none":
        return None
    scores = spread(figures.score_histogram)
    aim = f"The aim is met in {brief(figures.aim_rate)} of games." if figures.aim_rate else ""
    varies = len(scores.histogram) > 1
    sentence = f"Most scores are {usual_range(scores)}." if varies else "Every game has the same score."
    return Answer("plain", f"Score {number(scores.p50)}", sentence, aim)


def length_answer(figures: Figures) -> Answer:
    turns = figures.turns
    usually = f"Most take {usual_range(turns)}." if turns.p10 < turns.p90 else ""
    if not turns.p10 <= round(turns.value) <= turns.p90:
        usually = (
            f"Most take {usual_range(turns)}; a few far {'fewer' if turns.value < turns.p10 else 'more'}."
        )
    sentence = f"{counted(turns.value, 'turn')} on average."
    return Answer("plain", f"{minutes(figures.minutes.value)} min", sentence, usually)


def jam_answer(figures: Figures) -> Answer:
    verdict = figures.verdicts.early_deadlocks
    if jams_unseen(figures):
        sentence = f"{percent(figures.stuck_share)} of turns are stuck."
        return Answer("bad", "Stuck", sentence, "These rules cannot deadlock.")
    if verdict == "impossible":
        stuck = f"A jam shows only as stuck turns: {written(figures.stuck_turns).value} a game."
        return Answer("good", "Impossible", "These rules cannot deadlock.", stuck)
    early, late = figures.early_deadlock_rate, figures.late_deadlock_rate
    sentence = f"{percent(early.value)} of games jam early."
    if not early.value:
        sentence = f"No early jam seen; the chance is {brief(early)}."
    detail = f"{percent(late.value)} end late, with nothing to lay." if late.value else ""
    return Answer(TONES[verdict], verdict.capitalize(), sentence, detail)


def usual_range(found: Spread) -> str:
    """What 8 games in 10 stay within."""
    return ends(map(number, (found.p10, found.p90)))


def ends(ordered: Iterable[str]) -> str:
    """The first and the last, as "3 to 5", or just one if they are the same."""
    words = list(ordered)
    return " to ".join(dict.fromkeys(words[:1] + words[-1:]))


def minutes(value: float) -> str:
    return number(value, int(value < 0.95))


def with_players(counts: Iterable[int]) -> str:
    """'with 2–5 and 8 players'."""
    ordered, parts = sorted(set(counts)), []
    for _, pairs in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [count for _, count in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else [str(count) for count in run]
    return f"with {listed(parts, most=12)} player{'' if ordered == [1] else 's'}"


def games_played(results: Sequence[Figures]) -> str:
    """'5,000 games at each player count'."""
    games = [figures.games for figures in results]
    if len(games) == 1:
        return counted(games[0], "game")
    fewest = f"{number(min(games))} to " if min(games) < max(games) else ""
    return f"{fewest}{counted(max(games), 'game')} at each player count"


def play_label(bots: Sequence[str]) -> str:
    """'random play', 'greedy against random', or 'greedy, random and casual by seat'."""
    if len(set(bots)) == 1:
        return f"{bots[0]} play"
    return " against ".join(bots) if len(bots) == 2 else f"{listed(bots, most=len(bots))} by seat"


def _apart(best: Estimate, worst: Estimate) -> tuple[str, str]:
    """Two shares, with a decimal if they are close and the games were enough to tell them apart."""
    is_fine = best.value - worst.value < 2 * SEAT_TOLERANCE and best.high - best.low < SEAT_TOLERANCE
    decimals = 1 if is_fine else None
    return percent(best.value, decimals), percent(worst.value, decimals)


def _only(share: str) -> str:
    return "none" if share == "0%" else f"only {share}"


def _doubt(gap: Estimate) -> str:
    return f"The true gap may be {number(100 * gap.low, 1)} to {number(100 * gap.high, 1)} points."
