"""The answer to a question over all the bots that played, in a word and a few sentences.

A conclusion's *word* is its verdict, or a caveat in its place, and `by_bot` has each bot's own word
(`analysis/figures/conclusions.py`). "mixed-bots" marks games with different bots in the seats. The *trained
players* are the separate trainings of the `trained` bot.
"""

from collections.abc import Sequence

from ...analysis.figures.catalogue import CATALOGUE, FIGURE_OF
from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from ...analysis.skill.matches import CARELESS
from ...games.errors import listed
from .numbers import brief, figure, number, percent
from .statements import tone_of
from .verdicts import WordedAnswer, answer, play_label

DEPENDS = "how well people play"


def concluded(conclusion: Conclusion, played: Sequence[Figures]) -> WordedAnswer:
    """Word a conclusion. `played` are the figures behind it, with the ones to lead with first."""
    worded = _answer(conclusion, played)
    if "mixed-bots" in conclusion.by_bot.values() and conclusion.word != "mixed-bots":
        lead = "This run's own bots differ by seat, so its wins show skill too. Among equal players:"
        worded = worded._replace(sentence=f"{lead} {worded.sentence}")
    return worded._replace(detail=f"{worded.detail} {disagreement(conclusion, played)}".strip())


def disagreement(conclusion: Conclusion, played: Sequence[Figures]) -> str:
    """Return a sentence on how the trained players disagree, or nothing if they do not."""
    if not conclusion.trained_players_disagree:
        return ""
    question = conclusion.question
    players = next(dissenters for figures in played if (dissenters := figures.dissenters(question)))
    if question == "seats":
        by_seat = [[player.win_share[seat].value for player in players] for seat in range(conclusion.players)]
        # Name the seat on which they differ most. Rounding lets the first win a tie, as between two seats.
        shares = max(by_seat, key=lambda shares: round(max(shares) - min(shares), 9))
        how = f"seat {by_seat.index(shares) + 1} takes {listed(map(percent, shares))} of their wins"
    elif question == "colours":
        gaps = (number(100 * player.colour_gap.value, 1) for player in players if player.colour_gap)
        how = f"their best and worst colours are {listed(gaps)} percentage points apart"
    else:
        rates = (percent(player.early_deadlock_rate.value) for player in players)
        how = f"{listed(rates)} of their games jam early"
    return f"The {len(players)} trained players disagree: {how}."


def _answer(conclusion: Conclusion, played: Sequence[Figures]) -> WordedAnswer:
    """Answer in the words of a *witness*: the first bot whose own word is the conclusion's.

    Where there is none, or the bots do not settle the question, every bot's finding is given.
    """
    by_bot = conclusion.by_bot
    word = conclusion.word
    witness = next((figures for figures in played if by_bot[figures.bot] == word), played[0])
    own = answer(conclusion.question, witness)
    assert own
    if word == "unconfirmed":
        lead = f"With {play_label(witness.bots)}: {own.sentence}"
        return WordedAnswer(tone_of(word), "Pending", lead, "Skilled play has yet to agree.")
    findings = {
        figures.bot: _under(conclusion, figures) for figures in played if by_bot[figures.bot] != "mixed-bots"
    }
    if word == "depends-on-play":
        return WordedAnswer(
            tone_of(word), "Depends", f"It depends on {DEPENDS}.", " ".join(findings.values())
        )
    if len(played) == 1:
        return own
    if word == "undecided" and all(by_bot[bot] == word for bot in findings):
        return _all_undecided(conclusion, [figures for figures in played if figures.bot in findings])
    if word == "undecided" or by_bot[witness.bot] != word:
        return WordedAnswer(tone_of(word), word.capitalize(), " ".join(findings.values()))

    lead = "" if witness is played[0] else f"With {play_label(witness.bots)}: "
    # Beside the witness stands any bot that found otherwise, and the figure of careless play if there is one.
    has_figure = word not in ("impossible", "stuck", "tied")
    is_ever_seen = any(getattr(figures, FIGURE_OF[conclusion.question]).value for figures in played)
    others = []
    for figures in played:
        if by_bot[figures.bot] not in (word, "mixed-bots"):
            others.append(findings[figures.bot])
        elif figures.bot == CARELESS and figures is not witness and has_figure and is_ever_seen:
            others.append(f"With {play_label(figures.bots)}, {_figure_words(conclusion, figures)}.")
    return own._replace(sentence=lead + own.sentence, detail=" ".join([own.detail, *others]).strip())


def _all_undecided(conclusion: Conclusion, played: Sequence[Figures]) -> WordedAnswer:
    """Give each bot's figure, and the most that the true one may be under any of them."""
    name = FIGURE_OF[conclusion.question]
    estimates = [getattr(figures, name) for figures in played]
    others = (
        f"{figure(name, estimate).number} with {play_label(figures.bots)}"
        for figures, estimate in zip(played[1:], estimates[1:], strict=True)
    )
    first = f"{_figure_words(conclusion, played[0]).capitalize()} with {play_label(played[0].bots)}"
    most = max(estimate.high for estimate in estimates)
    bound = number(100 * most, 1) if CATALOGUE[name].unit == "gap" else percent(most)
    detail = f"The true figure may be as much as {bound}."
    return WordedAnswer(tone_of("undecided"), "Undecided", f"{listed([first, *others])}.", detail)


def _under(conclusion: Conclusion, figures: Figures) -> str:
    """Return one bot's finding, such as 'Rare with greedy play: 3.2% of games jam early.'"""
    word = conclusion.by_bot[figures.bot]
    play = play_label(figures.bots)
    if word == "stuck":
        return f"Stuck with {play}."
    if word == "fair" and conclusion.word != "fair":
        word = "level"  # "fair" is kept for a game on which all the bots agree
    return f"{word.capitalize()} with {play}: {_figure_words(conclusion, figures)}."


def _figure_words(conclusion: Conclusion, figures: Figures) -> str:
    """Return a clause with one bot's figure, such as 'the seat gap is 3.2 percentage points'."""
    if conclusion.question == "early_deadlocks":
        return f"{brief(figures.early_deadlock_rate)} of games jam early"
    name = FIGURE_OF[conclusion.question]
    clause = f"the {CATALOGUE[name].label.lower()} is {figure(name, getattr(figures, name)).value}"
    if conclusion.question == "seats" and conclusion.by_bot[figures.bot] == "unfair":
        return f"{clause}, in favour of seat {figures.best_seat}"
    return clause
