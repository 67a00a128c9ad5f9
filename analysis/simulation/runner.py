"""Playing jobs in chunks, with progress, saving and Ctrl-C. Every command's games go through here.

A *job* is the first N games of a seed, and a *chunk* a range of them (`jobs.py`). Chunks are sized by the
clock, but are added to the job's *tally* of counts in order. So a tally always holds the first games, and the
figures do not depend on the timing.
"""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from types import TracebackType
from typing import Self

from ...kernels.native.library import on_compiling
from ..figures.measure import measure
from ..figures.model import Figures
from ..figures.tally import Tally
from ..storage.games_file import Columns
from ..threads import Threads, Workers
from ..training.trainer import train
from .bots import slowness
from .checkpoint import Checkpoint
from .jobs import Chunk, Job, play_chunk

TRAINING = "Teaching the bots this game"  # the label of that work

_SIDE_BY_SIDE = 12  # jobs that advance together, so that an interrupted run has some of each player count
_FIRST_CHUNK = 250_000  # tiles, of random play; later chunks go by measured speed
_MOST_GROWTH = 16  # from one chunk to the next, since a small chunk's speed is poorly measured
_TASKS_PER_WORKER = 2  # one to play and one waiting, so that no worker is ever idle
_SMALLEST_TAPER = 8  # the last chunks may be this many times smaller than the largest, and no more
_GLANCE = 0.1  # seconds between looks at the progress, and at whether to stop


class Progress:
    """A runner tells this how the games are going. Subclasses show it, and this one says nothing."""

    def compiling(self) -> None:
        """Hear that an engine is being compiled. It is called from any thread, and many times over."""

    def began(self, label: str, done: float) -> None:
        """Hear that a set of jobs begins, with this share of its work already saved."""

    def advanced(self, done: float) -> None:
        """Hear that this share of the current set of jobs is done."""

    def spent(self, share: float) -> None:
        """Hear how much of a search's budget is gone. A search plays many sets of jobs."""

    def waiting(self, reason: str) -> None:
        """Hear why no games can be played for now."""


@dataclass
class _Underway:
    """This is a job whose games are being handed out, and taken back in."""

    job: Job
    tally: Tally  # the job's first games, with none missing
    handed_out: int  # the number of the first game that no worker has been given
    speed: float = 0  # games a second on one worker
    largest: int = 0  # the games in the largest chunk so far
    waiting: dict[int, Chunk] = field(default_factory=dict)  # finished out of turn, by first game

    def next_size(self, seconds: float) -> int:
        """Return how many games should take one worker about `seconds`, from 1 to all that are left."""
        guess = _FIRST_CHUNK // (self.job.setup.deck.tiles * slowness(self.job.bots))
        size = min(int(self.speed * seconds), _MOST_GROWTH * self.largest) if self.speed else guess
        return max(min(size, self.job.games - self.handed_out), 1)


class Runner:
    """A runner plays jobs. Use it in a `with` block that includes whatever is done with the figures.

    Inside the block Ctrl-C only sets `interrupted`: `play` then returns the games so far, and plays no more.
    The KeyboardInterrupt is raised at the block's end, or at once by a second Ctrl-C.
    Setting `stop`, from any thread, interrupts it in the same way and raises nothing.
    """

    def __init__(
        self,
        threads: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
        checkpoint: Checkpoint | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        """Play on this number of `threads`, by default one a core, or on the Dask cluster at `scheduler`.

        `progress` is told how the games go, a `checkpoint` saves them, and setting `stop` interrupts them.
        """
        self._stop = stop or threading.Event()
        self.interrupted = False
        self._may_break_off = False
        self.checkpoint = checkpoint
        self.progress = progress or Progress()
        self._threads = Threads(threads)  # bots are trained on these, even where a cluster plays the games
        self._workers: Workers = self._threads
        if scheduler:
            from .cluster import Cluster

            self._workers = Cluster(scheduler, self.progress.waiting)
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        self._exits.callback(self._threads.close)
        self._exits.callback(self._workers.close)
        self._exits.enter_context(on_compiling(self.progress.compiling))
        # Only the main thread may set a handler, and one that the calling program has set is left alone.
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            usual_handler = signal.signal(signal.SIGINT, self._interrupt)
            self._exits.callback(signal.signal, signal.SIGINT, usual_handler)
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self._exits.close()
        # Ctrl-C was held back until now, unless another error is already on its way out.
        if self.interrupted and kind is None and not self._stop.is_set():
            raise KeyboardInterrupt

    def _interrupt(self, *_: object) -> None:
        """Handle Ctrl-C. Only a second one, or one during optional work, breaks off at once."""
        at_once = self.interrupted or self._may_break_off
        self.interrupted = True
        if at_once:
            raise KeyboardInterrupt

    @contextmanager
    def optional(self) -> Iterator[None]:
        """Mark slow work that the figures can do without. Ctrl-C leaves this block at once, and goes on."""
        self._may_break_off = True
        try:
            yield
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            self._may_break_off = False

    def train(self, jobs: Sequence[Job]) -> list[Job]:
        """Return the jobs with bots that have their weights, after any training.

        If the runner is interrupted, the list is empty.
        """
        courses = {course.fingerprint: course for job in jobs for course in job.courses}
        weights = {}
        for fingerprint, course in courses.items():
            if (known := course.known_weights()) is not None:
                weights[fingerprint] = known
        unknown = [course for fingerprint, course in courses.items() if fingerprint not in weights]
        self.interrupted |= self._stop.is_set()
        if unknown and not self.interrupted:
            self.progress.began(TRAINING, 0)
            weights |= train(unknown, self._threads, self._training_goes_on)
        if self.interrupted:
            self._threads.close()
            return []

        def ready(job: Job) -> Job:
            bots = (job.readied(bot, lambda course: weights[course.fingerprint]) for bot in job.bots)
            return replace(job, bots=tuple(bots)) if job.courses else job

        return [ready(job) for job in jobs]

    def _training_goes_on(self, done: float) -> bool:
        """Show how much of the training is done, and return whether it should go on."""
        self.progress.advanced(done)
        self.interrupted |= self._stop.is_set()
        return not self.interrupted

    def measure(self, jobs: Sequence[Job], label: str = "Playing") -> list[Figures | None]:
        """Play the jobs, and return the figures of each, or None if it was stopped before its first game."""
        tallies = zip(jobs, self.play(jobs, label), strict=True)
        return [measure(job.setup, job.bots, tally) if tally.games else None for job, tally in tallies]

    def play(
        self,
        jobs: Sequence[Job],
        label: str = "Playing",
        save: Callable[[Columns], None] | None = None,
        begun: Sequence[Tally] = (),
    ) -> list[Tally]:
        """Play the jobs, and return the tally of each. `label` is shown beside the progress.

        `save` is given a row for every game, in order. A checkpoint has no rows, so with `save` its games are
        played again. `begun` has a tally of each job's first games, and is added to in place.
        """
        tallies = list(begun) or [
            self.checkpoint.tally_for(job, bool(save)) if self.checkpoint else Tally() for job in jobs
        ]
        unfinished = [place for place, job in enumerate(jobs) if tallies[place].games < job.games]
        ready = self.train([jobs[place] for place in unfinished])
        # `ready` is empty after an interruption.
        queue = [
            _Underway(job, tallies[place], tallies[place].games)
            for place, job in zip(unfinished, ready, strict=False)
        ]
        work = sum(job.games * slowness(job.bots) for job in jobs) or 1
        done = sum(tally.games * slowness(job.bots) for job, tally in zip(jobs, tallies, strict=True))
        self.progress.began(label, done / work)
        # For each chunk that a worker has, its job and the number of its first game.
        running: dict[Future[Chunk], tuple[_Underway, int]] = {}
        while (queue or running) and not self.interrupted:
            while queue and len(running) < _TASKS_PER_WORKER * self._workers.count():
                self._hand_out(queue, running, raw=save is not None)
            for future in wait(running, timeout=_GLANCE, return_when=FIRST_COMPLETED).done:
                underway, first = running.pop(future)
                games = self._take_in(underway, first, future.result(), save)
                done += games * slowness(underway.job.bots)
            self._workers.check()
            self.progress.advanced(done / work)
            if self.checkpoint:
                self.checkpoint.save_when_due()
            self.interrupted |= self._stop.is_set()
        if self.interrupted:
            self._workers.close()
        return tallies

    def _hand_out(
        self, queue: list[_Underway], running: dict[Future[Chunk], tuple[_Underway, int]], raw: bool
    ) -> None:
        """Give a worker the next chunk of the job that is furthest behind, and note it as `running`."""
        side_by_side = range(min(len(queue), _SIDE_BY_SIDE))
        index = min(side_by_side, key=lambda place: queue[place].handed_out / queue[place].job.games)
        underway = queue[index]
        size = underway.next_size(self._workers.chunk_seconds)
        if len(queue) == 1 and self._workers.count() > 1:  # taper off, so that the workers finish together
            left = underway.job.games - underway.handed_out
            even_share = left // (_TASKS_PER_WORKER * self._workers.count())
            smallest = max(underway.largest // _SMALLEST_TAPER, 1)
            size = min(size, max(even_share, smallest))
        first = underway.handed_out
        running[self._workers.submit(play_chunk, underway.job, first, size, raw)] = underway, first
        underway.handed_out += size
        underway.largest = max(underway.largest, size)
        if underway.handed_out == underway.job.games:
            del queue[index]

    @staticmethod
    def _take_in(
        underway: _Underway, first: int, chunk: Chunk, save: Callable[[Columns], None] | None
    ) -> int:
        """Add a chunk to its job's tally as soon as all earlier ones are in, and return the games in it.

        `first` is the number of its first game.
        """
        underway.speed = chunk.tally.games / max(chunk.seconds, 1e-6)
        underway.waiting[first] = chunk
        while following := underway.waiting.pop(underway.tally.games, None):
            underway.tally.add(following.tally)
            if save:
                for columns in following.raw:
                    save(columns)
        return chunk.tally.games
