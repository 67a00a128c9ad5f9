"""Differences between the figures of independent runs, and what they amount to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from pydantic import ConfigDict, model_validator

from ..stats.changes import Change, Pair, judge_changes
from ..stats.estimates import Estimate, Frozen
from .catalogue import CATALOGUE, SINGLE, STANDARDS, Question, parts_of
from .model import Figures
from .tables import Records, wide

# "by-ties" is a gap that narrowed in a game that is mostly tied, which is no gain.
Worth: TypeAlias = Literal["better", "worse", "neutral", "by-ties"]


class Changes(Frozen):
    """Has a further field for each figure: a Change, or a list or dictionary of them as the figure has."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Change | list[Change] | dict[str, Change]]

    players: int

    @model_validator(mode="before")
    @classmethod
    def _without_computed(cls, saved: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in saved.items() if key not in cls.model_computed_fields}

    @property
    def figures(self) -> dict[str, Change]:
        """Those of the figures that are one estimate."""
        return {name: one for name, one in self.__pydantic_extra__.items() if isinstance(one, Change)}

    def parts(self) -> dict[tuple[str, str], Change]:
        """As `Figures.parts`."""
        found = self.__pydantic_extra__
        return {(name, of): one for name in CATALOGUE for of, one in parts_of(name, found.get(name))}


class Difference(Changes):
    """One run minus the first, at one player count."""

    run: int  # its place in the list of runs, from 0

    @property
    def everything(self) -> list[Change]:
        return list(self.parts().values())


def differences(
    first: Sequence[Figures], later: Mapping[int, Sequence[Figures]], families: int = 1
) -> list[Difference]:
    """Each later run, by its number, minus the first, at every player count that the two share."""
    baselines = {figures.players: figures for figures in first}
    shared = [(run, one) for run, results in later.items() for one in results if one.players in baselines]
    pairs = {}
    for run, figures in shared:
        before = baselines[figures.players].parts()
        for (name, of), after in figures.parts().items():
            if CATALOGUE[name].compared and (old := before.get((name, of))):
                least = CATALOGUE[name].noticeable(old.value)
                pairs[run, figures.players, name, of] = Pair(old, after, least)
    games = min((min(one.games, baselines[one.players].games) for _, one in shared), default=0)
    fields: dict[tuple[int, int], dict[str, Any]] = {}
    for (run, players, name, of), change in judge_changes(pairs, games, families).items():
        own = fields.setdefault((run, players), {"run": run, "players": players})
        if isinstance(getattr(baselines[players], name), list):
            own.setdefault(name, []).append(change)
        else:
            own[name] = {**own.get(name, {}), of: change} if of else change
    return [Difference(**fields[key]) for key in sorted(fields)]


def side_by_side(
    before: Figures, after: Figures, found: Difference
) -> Iterator[tuple[str, str, Estimate, Estimate, Change]]:
    """Each figure, what it is of, its estimate in the two runs, and the change."""
    old, new = before.parts(), after.parts()
    return ((*key, old[key], new[key], change) for key, change in found.parts().items())


def difference_rows(before: Figures, after: Figures, found: Difference) -> Records:
    for figure, of, old, new, change in side_by_side(before, after, found):
        estimates = wide([("before", old), ("after", new), ("change", change)])
        yield {"figure": figure, "of": of, **estimates, "verdict": change.verdict}


def worth_of(name: str, change: Change, after: Figures | None = None) -> Worth:
    figure = CATALOGUE[name]
    harm = figure.harm(change.value) if change.verdict in ("up", "down") else 0
    if harm < 0 and figure.unit == "gap" and after and after.judgement.ties == "most":
        return "by-ties"
    return "worse" if harm > 0 else "better" if harm < 0 else "neutral"


class Shift(Frozen):
    """A figure that moved one way by enough to notice. The estimates are from where it moved most."""

    figure: str
    worth: Worth
    players: list[int]  # where it moved most comes first
    before: Estimate
    after: Estimate
    change: Change


class Fault(Frozen):
    """A bad verdict on the later run."""

    question: Question
    verdict: str
    players: list[int]  # the worst first; if it is new at any, only those
    is_new: bool


class Assessment(Frozen):
    """What a change did, over all the player counts."""

    shifts: list[Shift] = []
    faults: list[Fault]
    mended: list[Fault]  # those of the first run, where the later one has a good verdict
    new_favourite: dict[int, tuple[int, int]]  # by player count: the seat that was favoured, and that now is
    same: list[str] = []  # figures with no change that players would notice
    possible_harm: dict[str, float] = {}  # by how much, at most, each may have got noticeably worse

    @property
    def worse(self) -> list[Shift]:
        return [shift for shift in self.shifts if shift.worth == "worse"]


def assess(first: Sequence[Figures], later: Sequence[Figures], found: Sequence[Difference]) -> Assessment:
    """`found` are the differences of `later` from `first`."""
    before, after = ({figures.players: figures for figures in results} for results in (first, later))
    pairs = [(before[one.players], after[one.players]) for one in found]
    moves = {b.players: (a.best_seat, b.best_seat) for a, b in pairs if favours_another_seat(a, b)}
    assessment = Assessment(faults=list(_faults(pairs)), mended=list(_mended(pairs)), new_favourite=moves)
    for name in SINGLE:
        changes = [
            (one.figures[name], getattr(old, name), new)
            for one, (old, new) in zip(found, pairs, strict=True)
            if name in one.figures and old.tells(name) and new.tells(name)
        ]
        _add_figure(assessment, name, sorted(changes, key=lambda one: -abs(one[0].value)))
    return assessment


def _add_figure(found: Assessment, name: str, changes: Sequence[tuple[Change, Estimate, Figures]]) -> None:
    figure, shifts = CATALOGUE[name], dict[tuple[str, Worth], Shift]()
    for change, old, later in changes:
        worth, harm = worth_of(name, change, later), max(figure.harm(change.low), figure.harm(change.high))
        if change.verdict in ("up", "down"):
            now = getattr(later, name)
            new = Shift(figure=name, worth=worth, players=[], before=old, after=now, change=change)
            shifts.setdefault((change.verdict, worth), new).players.append(later.players)
        elif change.verdict == "undecided" and harm > figure.noticeable(old.value):
            found.possible_harm[name] = max(harm, found.possible_harm.get(name, 0))
    found.shifts.extend(shifts.values())
    if any(shift.worth == "worse" for shift in shifts.values()):
        found.possible_harm.pop(name, None)
    if changes and all(change.verdict in ("same", "slight") for change, _, _ in changes):
        found.same.append(name)


def favours_another_seat(first: Figures, second: Figures) -> bool:
    """Return whether both are unfair, and clearly in favour of different seats."""
    is_unfair = first.judgement.seats == second.judgement.seats == "unfair"
    return is_unfair and rank_seats_apart(first.win_share, second.win_share)


def rank_seats_apart(first: Sequence[Estimate], second: Sequence[Estimate]) -> bool:
    """Return whether, in each of two lists of win shares, the best seat surely beats the other's best."""
    seats = range(len(first))
    best_of_first = max(seats, key=lambda seat: first[seat].value)
    best_of_second = max(seats, key=lambda seat: second[seat].value)
    return (
        first[best_of_first].low > first[best_of_second].high
        and second[best_of_second].low > second[best_of_first].high
    )


def _mended(pairs: Sequence[tuple[Figures, Figures]]) -> Iterator[Fault]:
    good = {standard.question: (standard.good, "impossible") for standard in STANDARDS.values()}
    words = {new.players: dict(new.judgement) for _, new in pairs}
    for fault in faults_of([old for old, _ in pairs]):
        if counts := [
            count for count in fault.players if words[count][fault.question] in good[fault.question]
        ]:
            yield fault.model_copy(update={"players": counts})


def faults_of(results: Sequence[Figures]) -> list[Fault]:
    return list(_faults([(figures, figures) for figures in results]))


def _faults(pairs: Sequence[tuple[Figures, Figures]]) -> Iterator[Fault]:
    for name, (question, _, _, bad) in STANDARDS.items():
        for verdict in (bad, "tied", "stuck"):
            now = [(old, new) for old, new in pairs if getattr(new.judgement, question) == verdict]
            fresh = [(old, new) for old, new in now if getattr(old.judgement, question) != verdict]
            if worst := sorted((new for _, new in fresh or now), key=lambda one: -getattr(one, name).value):
                players = [figures.players for figures in worst]
                yield Fault(question=question, verdict=verdict, players=players, is_new=bool(fresh))
