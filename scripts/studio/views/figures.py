"""The figures of the version that is shown, beside the baseline's; and those of every version."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ....analysis.figures.catalogue import AT_A_GLANCE, CATALOGUE, HEADLINES
from ....analysis.figures.differences import differences, worth_of
from ....analysis.figures.model import Figures
from ....analysis.stats.changes import Change
from ....reports.text.changes import VERDICT_WORDS, WORTHS
from ....reports.text.conclusions import concluded
from ....reports.text.numbers import Written, figure
from ....reports.text.skill import skill_statement
from ....reports.text.statements import Statement, Tone, requirement_statements, tone_of
from ....reports.text.verdicts import SUBJECTS, Answer
from ..history import Index
from ..place import Place
from .render import render

if TYPE_CHECKING:
    from ....analysis.run.live import LiveRun
    from ....analysis.skill.panels import Panel

_MAIN = (*HEADLINES, *AT_A_GLANCE, "win_share")


class Line(NamedTuple):
    """One figure. It has a verdict only once both runs are finished."""

    name: str
    of: str
    now: Written
    baseline: Written | None = None
    verdict: str = ""
    tone: Tone | None = None  # where the change is real and can be noticed

    @property
    def is_main(self) -> bool:
        return self.name in _MAIN


def figures_view(run: "LiveRun | None", baseline: "LiveRun | None", place: Place, **more: Any) -> str:
    """Return the panel of figures. They are the game's own bot's, and the verdicts are all the bots'."""
    results = run.figures if run else []
    is_done = bool(run and results and results[0].games == run.games)
    chosen = next(
        (figures for figures in results if figures.players == place.players), results[0] if results else None
    )
    panels = run.panels if run and is_done else []
    answers = {panel.own.players: _answers(panel) for panel in panels}
    chosen_panel = next((panel for panel in panels if chosen and panel.own.players == chosen.players), None)
    requirements = [requirement for panel in panels for requirement in panel.requirements()]
    return render(
        "figures.html",
        run=run,
        results=results,
        is_done=is_done,
        chosen=chosen,
        other_bots=[
            old.bot for old in (baseline.figures[:1] if baseline else ()) if chosen and old.bot != chosen.bot
        ],
        answers=answers,
        subjects={
            question: word
            for question, word in SUBJECTS.items()
            if any(getattr(figures.verdicts, question) for figures in results)
        },
        awaiting=[panel.own.players for panel in panels if not panel.is_complete],
        skill=chosen_panel and _skill(chosen_panel),
        lines=list(_lines(chosen, results, is_done, baseline, baseline is run)) if chosen else [],
        requirements=list(requirement_statements(requirements)),
        **more,
    )


def _answers(panel: "Panel") -> dict[str, Answer]:
    """Return the answer to each question at one player count, leading with the game's own bot."""
    return {conclusion.question: concluded(conclusion, panel.played) for conclusion in panel.conclusions()}


def _skill(panel: "Panel") -> Statement | None:
    """Say how the skilled bot does against weaker play, once it has been picked."""
    skilled_bots = {panel.own.players: panel.skilled_bot} if panel.skilled_bot else {}
    return skill_statement(skilled_bots, panel.matches)


def _lines(
    now: Figures, results: Sequence[Figures], is_done: bool, baseline: "LiveRun | None", is_same: bool
) -> Iterator[Line]:
    """`is_same` says that the two play the very same games, so that nothing is left to test."""
    is_settled = is_done and baseline is not None and baseline.is_done
    first = baseline.figures if baseline else []
    old = next((one.parts() for one in first if one.players == now.players), {})
    found = differences(first, {1: results}) if is_settled and not is_same else []
    changes = next((one.parts() for one in found if one.players == now.players), {})
    for (name, of), estimate in now.parts().items():
        before = old.get((name, of))
        is_ever_seen = name in _MAIN or estimate.value or (before and before.value)
        if now.tells(name) and CATALOGUE[name].compared and is_ever_seen:
            line = Line(name, of, figure(name, estimate), figure(name, before) if before else None)
            if change := changes.get((name, of)):
                line = _judged(line, change, now)
            yield line._replace(verdict=VERDICT_WORDS["same"]) if is_settled and is_same else line


def _judged(line: Line, change: Change, now: Figures) -> Line:
    if change.verdict not in ("up", "down"):
        return line._replace(verdict=VERDICT_WORDS[change.verdict])
    worth = worth_of(line.name, change, now)
    return line._replace(verdict=WORTHS[worth] or VERDICT_WORDS[change.verdict], tone=tone_of(worth))


def versions_view(index: Index, place: Place) -> str:
    """`index` has the versions, each with a glance at its figures by player count."""
    counts = sorted({players for version in index.versions for players in version.glances})
    players = place.players if place.players in counts else min(counts, default=0)
    glances = [version.glances[players] for version in index.versions if players in version.glances]
    names = [name for name in HEADLINES if any(name in glance.estimates for glance in glances)]
    return render("versions.html", index=index, players=players, names=names)
