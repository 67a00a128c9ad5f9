"""A run's figures and verdicts in the terminal, within 80 columns."""

import re
from collections.abc import Callable, Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...games.arguments import set_options
from ...reports.run.advice import Step, bot_check_step, next_steps
from ...reports.run.bots import bot_findings, who_played
from ...reports.run.text import changes_made, findings, remedies, sureness
from ...reports.text.commands import command_line
from ...reports.text.numbers import brief, number, percent
from ...reports.text.requirements import standings
from ...reports.text.verdicts import (
    Answer,
    colour_answer,
    games_played,
    jam_answer,
    jams_unseen,
    minutes,
    play_label,
    seat_answer,
    with_players,
)
from .console import out, plain, show

STYLES = {"good": "green", "bad": "red", "unsure": "yellow", "plain": ""}
_STATUS_STYLES = {"met": "green", "failed": "red", "undecided": "yellow"}
_LABEL = 12  # columns
_WIDEST = 100


def show_run(result: Result) -> None:
    show(result.title, "bold")
    if changes := changes_made(result):
        show(changes)
    show(f"{games_played(result.results)}, {play_label(result.results[0].bots)}, seed {result.seed}")
    if result.partial:
        show("These figures are partial: the run was stopped.", "yellow")
    show()
    show_figures(result.results)
    show()
    for topic, finding in findings(result).items():
        paragraph(topic, finding.text, STYLES[finding.tone])
        if topic == "Why":
            for counts, settings in remedies(result):
                paragraph("", f"{with_players(counts)[5:]}: {' '.join(set_options(settings))}")
    for line in standings(result.requirements):
        paragraph(
            line.status.capitalize(), f"{line.text} {line.where}: {line.found}", _STATUS_STYLES[line.status]
        )
    paragraph("How sure", sureness(result))
    checks = list(bot_findings(result))
    flipped = any(check.tone == "bad" for check in checks)
    paragraph("Players", " ".join([who_played(result), *(one.text for one in checks)]), "red" * flipped)
    if result.origin:
        paragraph("Deck", result.origin)
    if not result.partial:
        check = bot_check_step(result)
        steps = [step for step in next_steps(result) if step != check][:2] + [check] * bool(check)
        for label, step in zip(("Next", "Also", "Also"), filter(None, steps), strict=False):
            _show_step(label, step)


def show_figures(results: Sequence[Figures]) -> None:
    """A row for each player count."""
    columns: dict[str, Callable[[Figures], str | Text]] = {"Players": lambda one: str(one.players)}
    has_colours = any(one.verdicts.colours for one in results)
    if any(one.verdicts.seats for one in results):
        columns["Seats"] = lambda one: _verdict(seat_answer(one))
        if not has_colours:  # there is no room for both
            columns["Best\nseat"] = _of_seats(lambda one: f"{one.best_seat}: {_best_share(one)}")
        columns["Gap in\npoints"] = _of_seats(lambda one: _points(one, "seat_gap"))
        columns["Going\nfirst"] = _of_seats(lambda one: _points(one, "first_player_advantage"))
    if has_colours:
        columns["Colours"] = lambda one: _verdict(colour_answer(one))
    columns["Turns"] = lambda one: number(one.turns.value)
    columns["Minutes"] = lambda one: minutes(one.minutes.value)
    columns["Early\njams"] = _early_jams
    columns["Late\nends"] = lambda one: _rate(brief(one.late_deadlock_rate))
    show_table(columns, ([cell(one) for cell in columns.values()] for one in results))


def show_table(headings: Iterable[str], rows: Iterable[Sequence[str | Text]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_typed(cell)) if isinstance(cell, str) else cell for cell in row))
    # On a narrow screen, rather let the lines run over than break a word or a number.
    least = out.measure(table, options=out.options.update_width(_WIDEST)).minimum
    table.width = least if least > out.width else None
    show(table)


def paragraph(label: str, text: str, style: str = "") -> None:
    """Wrapped beside its label."""
    for line in Text(_typed(text)).wrap(out, max(min(out.width, _WIDEST) - _LABEL, 20)):
        line.rstrip()
        show(Text.assemble((label.ljust(_LABEL), f"bold {style}"), line))
        label = ""


def _show_step(label: str, step: Step) -> None:
    show()
    paragraph(label, step.text)
    if step.command:
        show(f"  {command_line(step.command)}", "cyan")


def _early_jams(figures: Figures) -> Text:
    text = "stuck" if jams_unseen(figures) else _rate(brief(figures.early_deadlock_rate))
    return Text(text, STYLES[jam_answer(figures).tone])


def _of_seats(cell: Callable[[Figures], str]) -> Callable[[Figures], str]:
    return lambda figures: cell(figures) if figures.verdicts.seats else ""


def _best_share(figures: Figures) -> str:
    return percent(figures.win_share[figures.best_seat - 1].value, _decimals(figures))


def _points(figures: Figures, name: str) -> str:
    return number(100 * figures.estimates()[name].value, _decimals(figures), signed=name != "seat_gap")


def _decimals(figures: Figures) -> int:
    """The same down a column, unlike those of a figure that stands beside its interval."""
    return int(figures.games >= 5000)


def _verdict(answer: Answer | None) -> Text:
    return Text(answer.word.lower(), STYLES[answer.tone]) if answer else Text()


def _rate(text: str) -> str:
    return re.sub("(above|over) ", ">", re.sub("(below|under) ", "<", text))


def _typed(text: str) -> str:
    """With the keyboard's minus, which every code page has."""
    return plain(text).replace("−", "-")
