"""These views show the figures of the shown version beside the baseline's, and those of every version.

The baseline is the version that the shown one is compared with. A run holds a version's games so far, and its
`results` are the figures of the game's own bot at each player count. A `Panel` has the figures of every bot
at one count, on which the verdicts rest; the panel of figures is the part of the page. A glance is the few
figures that the history stores beside a version.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....analysis.figures.catalogue import AT_A_GLANCE, CATALOGUE, HEADLINES
from ....analysis.figures.differences import differences, worth_of
from ....analysis.figures.model import Figures
from ....analysis.run.live import LiveRun
from ....analysis.simulation.bots import BOT_NAMES
from ....analysis.simulation.plan import Plan
from ....analysis.skill.panels import Panel
from ....analysis.stats.changes import Change
from ....reports.text.changes import VERDICT_WORDS, WORTHS
from ....reports.text.conclusions import concluded
from ....reports.text.numbers import Written, figure
from ....reports.text.skill import skill_statement
from ....reports.text.statements import Statement, Tone, requirement_statements, tone_of
from ....reports.text.verdicts import SUBJECTS, WordedAnswer
from ..history_index import Index
from ..measuring import Measuring
from ..place import TabPlace
from ..workspace import Workspace
from .render import render

_MAIN = (*HEADLINES, *AT_A_GLANCE, "win_share")  # the others are under "More figures"


class FigureLine(NamedTuple):
    """A line of the panel shows one figure. It has a verdict only once both runs are finished."""

    name: str
    of: str  # the seat, colour or goal, for a figure that has one for each
    now: Written
    baseline: Written | None = None
    verdict: str = ""
    tone: Tone | None = None  # where the change is real and can be noticed

    @property
    def is_main(self) -> bool:
        """Tell whether the line is shown without being asked for."""
        return self.name in _MAIN


def figures_view(measuring: Measuring, workspace: Workspace, place: TabPlace, origin: str, plan: Plan) -> str:
    """Return the panel of figures. They are the game's own bot's, and the verdicts are all the bots'.

    `origin` says where a copy of a built-in game comes from, and `plan` has the number of games.
    """
    run = measuring.last_good_run
    baseline = measuring.baseline
    results = run.figures if run else []  # read once, since another thread replaces the list
    is_done = bool(run and results and results[0].games == run.games)
    panels = {panel.own.players: panel for panel in run.panels} if run and is_done else {}
    chosen = _at_count(results, place.players) or next(iter(results), None)

    lines = []
    other_bots = []
    skill = None
    if chosen:
        lines = list(_lines(chosen, results, is_done, baseline, is_same=baseline is run))
        if baseline and baseline.figures and baseline.figures[0].bot != chosen.bot:
            other_bots = [baseline.figures[0].bot]
        if chosen.players in panels:
            skill = _skill(panels[chosen.players])
    subjects = {
        question: word
        for question, word in SUBJECTS.items()
        if any(getattr(figures.verdicts, question) for figures in results)
    }
    requirements = [requirement for panel in panels.values() for requirement in panel.requirements()]
    return render(
        "figures.html",
        measuring=measuring,
        workspace=workspace,
        run=run,
        shown_version=measuring.last_good.number if measuring.last_good else 0,
        is_stale=run is not measuring.run,
        is_done=is_done,
        results=results,
        chosen=chosen,
        lines=lines,
        other_bots=other_bots,
        subjects=subjects,
        answers={players: _answers(panel) for players, panel in panels.items()},
        awaiting=[players for players, panel in panels.items() if not panel.is_complete],
        skill=skill,
        requirements=list(requirement_statements(requirements)),
        origin=origin,
        games=plan.games,
        bots=BOT_NAMES,
    )


def _at_count(results: Sequence[Figures], players: int | None) -> Figures | None:
    """Return the figures at this player count, if there are any."""
    return next((figures for figures in results if figures.players == players), None)


def _answers(panel: Panel) -> dict[str, WordedAnswer]:
    """Return the answer to each question at one player count, leading with the game's own bot."""
    return {conclusion.question: concluded(conclusion, panel.played) for conclusion in panel.conclusions()}


def _skill(panel: Panel) -> Statement | None:
    """Say how the skilled bot does against weaker play, once it has been picked."""
    skilled_bots = {panel.own.players: panel.skilled_bot} if panel.skilled_bot else {}
    return skill_statement(skilled_bots, panel.matches)


def _lines(
    now: Figures, results: Sequence[Figures], is_done: bool, baseline: LiveRun | None, is_same: bool
) -> Iterator[FigureLine]:
    """Yield a line for each figure of `now`, which is one of the shown run's `results`.

    `is_same` says that the baseline plays the very same games, so that nothing is left to test.
    """
    is_settled = is_done and baseline is not None and baseline.is_done
    baseline_results = baseline.figures if baseline else []
    baseline_figures = _at_count(baseline_results, now.players)
    baseline_estimates = baseline_figures.parts() if baseline_figures else {}
    changes = {}
    if is_settled and not is_same:
        # All player counts are tested together, as in `compare`. The shown version is its run number 1.
        for difference in differences(baseline_results, {1: results}):
            if difference.players == now.players:
                changes = difference.parts()

    for (name, of), estimate in now.parts().items():
        before = baseline_estimates.get((name, of))
        # A lesser figure that is 0 in both versions is left out.
        is_worth_showing = name in _MAIN or estimate.value or (before and before.value)
        if not (now.tells(name) and CATALOGUE[name].compared and is_worth_showing):
            continue
        line = FigureLine(name, of, figure(name, estimate), figure(name, before) if before else None)
        if is_settled and is_same:
            line = line._replace(verdict=VERDICT_WORDS["same"])
        elif change := changes.get((name, of)):
            line = _judged(line, change, now)
        yield line


def _judged(line: FigureLine, change: Change, now: Figures) -> FigureLine:
    """Return the line with its verdict on a change, and a tone if the change is real."""
    if change.verdict not in ("up", "down"):
        return line._replace(verdict=VERDICT_WORDS[change.verdict])
    worth = worth_of(line.name, change, now)
    return line._replace(verdict=WORTHS[worth] or VERDICT_WORDS[change.verdict], tone=tone_of(worth))


def versions_view(index: Index, place: TabPlace) -> str:
    """Return the list of the versions in `index`, each with its main figures at one player count."""
    counts = sorted({players for version in index.versions for players in version.glances})
    players = place.players if place.players in counts else min(counts, default=0)
    glances = [version.glances[players] for version in index.versions if players in version.glances]
    names = [name for name in HEADLINES if any(name in glance.estimates for glance in glances)]
    return render("versions.html", index=index, players=players, names=names)
