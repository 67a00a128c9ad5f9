"""Who played a run, and how well.

The *featured* figures are those that a report leads with: the skilled bot's, unless `--bot` named another.
*Careless* play is the random bot's.
"""

from collections.abc import Sequence

from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...analysis.skill.matches import CARELESS
from ..text.numbers import brief, with_players
from ..text.verdicts import bots_described, games_played, play_label, way_of_playing


def featured_play(result: Result) -> str:
    """Return who played the figures that the report leads with, such as 'skilled play (the trained bot)'.

    Play is called skilled only if the bot was shown to beat careless play at every player count.
    """
    counts_by_bot: dict[str, list[int]] = {}
    for figures in result.featured:
        counts_by_bot.setdefault(figures.bot, []).append(figures.players)
    has_shown_skill = not result.is_bot_given and all(map(result.has_shown_skill, result.counts))
    if len(counts_by_bot) > 1:
        bots = "; ".join(f"{bot} {with_players(counts)}" for bot, counts in counts_by_bot.items())
        return f"skilled play ({bots})" if has_shown_skill else f"played by {bots}"
    if has_shown_skill:
        return f"skilled play (the {result.featured[0].bot} bot)"
    return play_label(result.featured[0].bots)


def beside_featured(result: Result) -> dict[str, list[Figures]]:
    """Return the figures that the report does not lead with, by bot."""
    featured = {(figures.players, figures.bot) for figures in result.featured}
    others: dict[str, list[Figures]] = {}
    for figures in result.played:
        if (figures.players, figures.bot) not in featured:
            others.setdefault(figures.bot, []).append(figures)
    return others


def careless_figures(result: Result) -> list[Figures]:
    """Return the figures of careless play at each player count where they stand beside the featured ones."""
    return [careless for figures in result.featured if (careless := result.careless_beside(figures))]


def who_played(result: Result) -> str:
    """Describe the bots of the featured figures, and then each other bot that played."""
    described = [bot for figures in result.featured for bot in figures.bots]
    sentences = [bots_described(described)]
    for bot, played in beside_featured(result).items():
        # Mixed seats have no one way of playing, and a bot that is featured elsewhere is described already.
        if len(set(played[0].bots)) > 1 or bot in described:
            subject = play_label(played[0].bots).capitalize() + " also had"
        else:
            subject = f"The {bot} bot, which {way_of_playing(bot)}, also played"
        sentences.append(f"{subject} {games_played(played)}.")
        sentences.append(_aim_met(played))
    if result.conclusions and all(conclusion.is_unanimous for conclusion in result.conclusions):
        sentences.append("Each verdict holds whichever of them plays.")
    if {figures.bot for figures in result.played} == {CARELESS}:
        sentences.append("People do better, and the verdicts may then differ.")
    return " ".join(filter(None, sentences))


def _aim_met(played: Sequence[Figures]) -> str:
    """Return a sentence on how often one bot meets the game's aim at its first count, if it ever does."""
    figures = played[0]
    if not (figures.aim_rate and figures.aim_rate.value):
        return ""
    return f"It meets the aim in {brief(figures.aim_rate)} of games."
