"""Differences between the figures of independent runs, and what they amount to.

A *part* is one estimate of a figure, keyed by the figure's name and what it is "of": "seat 2", say, or "" for
the whole game. The *line* of early jams is the number of tiles laid below which a deadlock is early.
`stats/changes.py` explains a change's verdict.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import ConfigDict, model_validator

from ..stats.changes import FEWEST_GAMES, Change, Pair, judge_changes
from ..stats.estimates import Estimate, Frozen
from .catalogue import CATALOGUE, FIGURE_OF, LENGTHS, SINGLE, STANDARDS, Question, parts_of
from .model import Figures
from .tables import Records, wide

# "by-ties" is a gap that narrowed in a game that is mostly tied, which is no gain.
Worth: TypeAlias = Literal["better", "worse", "neutral", "by-ties"]

_EARLY_JAMS = FIGURE_OF["early_deadlocks"]
_ON_ONE_LINE = "on one line"  # what the second test of early jams is "of", where the line moved


class MovedLineChange(Change):
    """This is a change in early jams between two games that draw the line of "early" in different places.

    A smaller deck has a lower line, and so fewer early jams even if it plays no better. Its worth therefore
    goes by the stalls before the lower of the two lines, which are early in both games.
    """

    lines: tuple[int, int]  # the line of the first game, and of the later one
    before_on_one_line: Estimate  # the share of games that stall before the lower line
    after_on_one_line: Estimate
    on_one_line: Change


class Changes(Frozen):
    """This has a further field for each figure: a Change, or a list or dictionary as the figure has."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, MovedLineChange | Change | list[Change] | dict[str, Change]]

    players: int

    @model_validator(mode="before")
    @classmethod
    def _without_computed(cls, saved: dict[str, Any]) -> dict[str, Any]:
        """Drop the saved values of a subclass's computed fields, which would be taken for figures."""
        return {key: value for key, value in saved.items() if key not in cls.model_computed_fields}

    @property
    def figures(self) -> dict[str, Change]:
        """The changes of those figures that are one estimate."""
        return {name: value for name, value in self.__pydantic_extra__.items() if isinstance(value, Change)}

    def parts(self) -> dict[tuple[str, str], Change]:
        """Return every change, by its figure and what it is of: "" for the whole game, or "seat 2"."""
        by_name = self.__pydantic_extra__
        return {(name, of): change for name in CATALOGUE for of, change in parts_of(name, by_name.get(name))}


class Difference(Changes):
    """A difference is one run minus the first, at one player count."""

    run: int  # its place in the list of runs, from 0

    @property
    def everything(self) -> list[Change]:
        """The change of every part of every figure."""
        return list(self.parts().values())


class Shift(Frozen):
    """A shift is a figure that moved one way by enough to notice. The estimates are where it moved most."""

    figure: str
    worth: Worth
    players: list[int]  # where it moved most comes first
    before: Estimate
    after: Estimate
    change: MovedLineChange | Change


class Fault(Frozen):
    """A fault is a bad verdict on the later run."""

    question: Question
    verdict: str
    players: list[int]  # the worst first; if it is new at any, only those
    is_new: bool | None  # None if the first run was undecided, and the figure is not shown to have changed


class Assessment(Frozen):
    """An assessment says what a change did, over all the player counts."""

    shifts: list[Shift] = []
    faults: list[Fault]
    mended: list[Fault]  # those of the first run, where the later one has a good verdict
    new_favourite: dict[int, tuple[int, int]]  # by player count: the seat that was favoured, and that now is
    same: list[str] = []  # figures with no change that players would notice
    possible_harm: dict[str, float] = {}  # by how much, at most, each may have got noticeably worse

    @property
    def worse(self) -> list[Shift]:
        """The shifts that do harm."""
        return [shift for shift in self.shifts if shift.worth == "worse"]


class _RunsAtCount(NamedTuple):
    """These are two runs' figures at one player count, and the changes in those that mean something."""

    before: Figures
    after: Figures
    changes: Mapping[str, Change]


def differences(
    first: Sequence[Figures], later: Mapping[int, Sequence[Figures]], families: int = 1
) -> list[Difference]:
    """Return each `later` run, by its number, minus the `first`, at every player count that the two share.

    All the changes are tested together, so that the chance of any false alarm is 5%. A caller that makes
    several such tests gives their number as `families`, and they share that chance.
    """
    baselines = {figures.players: figures for figures in first}
    shared = {
        (run, after.players): (baselines[after.players], after)
        for run, results in later.items()
        for after in results
        if after.players in baselines
    }
    # A `place` is a run's number and a player count.
    pairs = {place: _pairs_to_test(before, after) for place, (before, after) in shared.items()}
    all_pairs = {(place, part): pair for place in pairs for part, pair in pairs[place].items()}
    fewest_games = min((figures.games for runs in shared.values() for figures in runs), default=0)
    judged = judge_changes(all_pairs, fewest_games, families)
    return [
        _difference(place[0], *shared[place], {part: judged[place, part] for part in pairs[place]})
        for place in sorted(shared)
    ]


def _pairs_to_test(before: Figures, after: Figures) -> dict[tuple[str, str], Pair]:
    """Return the two estimates of each part that both runs have, by its figure and what it is of."""
    old_parts = before.parts()
    pairs = {}
    for (name, of), new in after.parts().items():
        if CATALOGUE[name].compared and (old := old_parts.get((name, of))):
            pairs[name, of] = Pair(old, new, CATALOGUE[name].noticeable(old.value))
    # Where the line moved, early jams get a second test on the lower line: see `MovedLineChange`. A game that
    # cannot deadlock has none on any line.
    if before.early_limit != after.early_limit and before.can_deadlock and after.can_deadlock:
        line = min(before.early_limit, after.early_limit)
        tolerance = pairs[_EARLY_JAMS, ""].tolerance
        pairs[_EARLY_JAMS, _ON_ONE_LINE] = Pair(
            before.stalls_before(line), after.stalls_before(line), tolerance
        )
    return pairs


def _difference(
    run: int, before: Figures, after: Figures, changes: Mapping[tuple[str, str], Change]
) -> Difference:
    """Gather the changes of parts into a field for each figure, of the shape that the figure has."""
    fields: dict[str, Any] = {}
    for (name, of), change in changes.items():
        # This part comes last, so it replaces the plain change of early jams.
        if (name, of) == (_EARLY_JAMS, _ON_ONE_LINE):
            lines = before.early_limit, after.early_limit
            fields[name] = MovedLineChange(
                **dict(changes[name, ""]),
                lines=lines,
                before_on_one_line=before.stalls_before(min(lines)),
                after_on_one_line=after.stalls_before(min(lines)),
                on_one_line=change,
            )
        elif name in LENGTHS and _has_one_length(before, name) and _has_one_length(after, name):
            # Every pair of games differed by just this much, so there is no spread to give an interval for.
            fields[name] = change.model_copy(update={"low": change.value, "high": change.value})
        elif isinstance(getattr(before, name), list):
            fields.setdefault(name, []).append(change)
        elif of:
            fields.setdefault(name, {})[of] = change
        else:
            fields[name] = change
    return Difference(run=run, players=after.players, **fields)


def _has_one_length(figures: Figures, name: str) -> bool:
    """Return whether enough games were played to tell, and all were alike in this figure of length."""
    length = figures.tiles_laid if name == "tiles_laid" else figures.turns  # minutes follow from turns
    return figures.games >= FEWEST_GAMES and not length.varies


def side_by_side(
    before: Figures, after: Figures, difference: Difference
) -> Iterator[tuple[str, str, Estimate, Estimate, Change]]:
    """Yield each figure's name, what it is of, its estimate in the two runs, and the change."""
    old_parts = before.parts()
    new_parts = after.parts()
    for (name, of), change in difference.parts().items():
        yield name, of, old_parts[name, of], new_parts[name, of], change


def difference_rows(before: Figures, after: Figures, difference: Difference) -> Records:
    """Yield a row of summary.csv for each figure that was compared."""
    for name, of, old, new, change in side_by_side(before, after, difference):
        estimates = wide([("before", old), ("after", new), ("change", change)])
        yield {"figure": name, "of": of, **estimates, "verdict": change.verdict}


def like_for_like(change: Change) -> Change:
    """Return the change by which a figure's worth is judged: on one line, if the line of early jams moved."""
    return change.on_one_line if isinstance(change, MovedLineChange) else change


def worth_of(name: str, change: Change, after: Figures | None = None) -> Worth:
    """Return whether a change in this figure is a gain or a loss.

    `after` are the later run's figures. If most of its games tie, a gap that narrowed is no gain.
    """
    figure = CATALOGUE[name]
    judged = like_for_like(change)
    harm = figure.harm(judged.value) if judged.is_noticeable else 0
    if harm > 0:
        return "worse"
    if harm == 0 or figure.harm(change.value) >= 0:  # a gain must show on the game's own line as well
        return "neutral"
    if figure.unit == "gap" and after and after.judgement.ties == "most":
        return "by-ties"
    return "better"


def assess(
    first: Sequence[Figures], later: Sequence[Figures], differences_from_first: Sequence[Difference]
) -> Assessment:
    """Sum up what a change did, from the figures without and with it and the differences between them."""
    before_at = {figures.players: figures for figures in first}
    after_at = {figures.players: figures for figures in later}
    counts = []
    for difference in differences_from_first:
        before = before_at[difference.players]
        after = after_at[difference.players]
        changes = {
            name: change
            for name, change in difference.figures.items()
            if before.tells(name) and after.tells(name)
        }
        counts.append(_RunsAtCount(before, after, changes))

    return Assessment(
        shifts=[shift for name in SINGLE for shift in _shifts(name, counts)],
        faults=list(_faults(counts)),
        mended=list(_mended(counts)),
        new_favourite={
            after.players: (before.best_seat, after.best_seat)
            for before, after, _ in counts
            if favours_another_seat(before, after)
        },
        same=[name for name in SINGLE if _is_same(name, counts)],
        possible_harm={name: harm for name in SINGLE if (harm := _possible_harm(name, counts))},
    )


def _shifts(name: str, counts: Sequence[_RunsAtCount]) -> list[Shift]:
    """Return a shift for each way that this figure moved, with the player counts at which it did so."""
    compared = [count for count in counts if name in count.changes]
    # The first count to make a shift gives it its estimates, so the largest change comes first.
    compared.sort(key=lambda count: -abs(count.changes[name].value))
    shifts: dict[tuple[str, Worth], Shift] = {}
    for before, after, changes in compared:
        change = changes[name]
        worth = worth_of(name, change, after)
        # Early jams can be worse on one line, though the game's own figure has not moved.
        if not (change.is_noticeable or worth == "worse"):
            continue
        way = change.verdict if worth == "neutral" else like_for_like(change).verdict
        if (way, worth) not in shifts:
            shifts[way, worth] = Shift(
                figure=name,
                worth=worth,
                players=[],
                before=getattr(before, name),
                after=getattr(after, name),
                change=change,
            )
        shifts[way, worth].players.append(after.players)
    return list(shifts.values())


def _is_same(name: str, counts: Sequence[_RunsAtCount]) -> bool:
    """Return whether this figure was compared, and surely did not move noticeably at any player count."""
    changes = [count.changes[name] for count in counts if name in count.changes]
    verdicts = {judged.verdict for change in changes for judged in (change, like_for_like(change))}
    return bool(verdicts) and verdicts <= {"same", "slight"}


def _possible_harm(name: str, counts: Sequence[_RunsAtCount]) -> float:
    """Return the most that an undecided figure may have got worse by, or 0 if that would not be noticed.

    It is also 0 where the figure surely got worse at some player count, since there is then no doubt to tell.
    """
    figure = CATALOGUE[name]
    harms = []
    for before, after, changes in counts:
        if name not in changes:
            continue
        if worth_of(name, changes[name], after) == "worse":
            return 0
        change = like_for_like(changes[name])
        # The worse end of the interval.
        harm = max(figure.harm(change.low), figure.harm(change.high))
        if change.verdict == "undecided" and harm > figure.noticeable(getattr(before, name).value):
            harms.append(harm)
    return max(harms, default=0)


def favours_another_seat(first: Figures, second: Figures) -> bool:
    """Return whether both are unfair, and clearly in favour of different seats."""
    are_unfair = first.finding("seats").worded == second.finding("seats").worded == "unfair"
    return are_unfair and rank_seats_apart(first.win_share, second.win_share)


def rank_seats_apart(first: Sequence[Estimate], second: Sequence[Estimate]) -> bool:
    """Return whether two lists of win shares surely disagree on the best seat.

    In each list, its own best seat's interval must lie wholly above that of the other list's best seat.
    """
    seats = range(len(first))
    best_of_first = max(seats, key=lambda seat: first[seat].value)
    best_of_second = max(seats, key=lambda seat: second[seat].value)
    return (
        first[best_of_first].low > first[best_of_second].high
        and second[best_of_second].low > second[best_of_first].high
    )


def faults_of(results: Sequence[Figures]) -> list[Fault]:
    """Return the bad verdicts on one run.

    The run is compared with itself, so no fault is new.
    """
    return list(_faults([_RunsAtCount(figures, figures, {}) for figures in results]))


def _faults(counts: Sequence[_RunsAtCount]) -> Iterator[Fault]:
    """Yield each bad verdict on the later run, with the player counts at which it holds.

    If the fault is new at some counts, only those are named. "tied" and "stuck" are faults too: most games
    tie, or players often cannot lay.
    """
    for name, standard in STANDARDS.items():
        question = standard.question
        for verdict in (standard.bad, "tied", "stuck"):
            faulty = [count for count in counts if count.after.finding(question).worded == verdict]
            newness = [_is_new(count, name, verdict) for count in faulty]
            newly_faulty = [count for count, is_new in zip(faulty, newness, strict=True) if is_new]
            named = [count.after for count in newly_faulty or faulty]
            named.sort(key=lambda figures: -getattr(figures, name).value)
            if named:
                players = [figures.players for figures in named]
                is_new = None if None in newness and not newly_faulty else bool(newly_faulty)
                yield Fault(question=question, verdict=verdict, players=players, is_new=is_new)


def _is_new(count: _RunsAtCount, name: str, verdict: str) -> bool | None:
    """Return whether the later run's bad verdict on a figure is new, or None if that may be luck."""
    standard = STANDARDS[name]
    earlier = count.before.finding(standard.question).worded
    change = count.changes.get(name)
    if earlier == "undecided" and verdict == standard.bad and not (change and change.real):
        return None
    return earlier != verdict


def _mended(counts: Sequence[_RunsAtCount]) -> Iterator[Fault]:
    """Yield each fault of the first run that the later one is free of, with the counts at which it is."""
    compared_at = {count.after.players: count for count in counts}
    for fault in faults_of([count.before for count in counts]):
        mended_at = [players for players in fault.players if _mends(compared_at[players], fault.question)]
        if mended_at:
            yield fault.model_copy(update={"players": mended_at})


def _mends(count: _RunsAtCount, question: Question) -> bool:
    """Return whether the later run has a good verdict, and not just because the line of early jams moved."""
    name = FIGURE_OF[question]
    change = count.changes.get(name)
    if isinstance(change, MovedLineChange) and worth_of(name, change) != "better":
        return False
    return count.after.finding(question).worded in (STANDARDS[name].good, "impossible")
