"""This module measures each design by ablation, at constant deck size.

A design's effect is the deck as it is, minus the deck in which other tiles take the place of all its copies.
To take out one copy would not do: the first copy of a harmful design often does most of the harm.

A *design* is all the rows that play alike, and is named by the row with the most copies. A *kind* is what an
edge shows, such as a road. *Stand-ins* are the other tiles, drawn for each game (`simulation/stand_ins.py`).
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from ...games.errors import InputError, Notice, quoted
from ..figures.model import Figures
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..simulation.stand_ins import StandIns
from ..stats.changes import Pair, judge_changes
from .result import DesignEffect

_BASELINE_GAMES = 4  # times those of each other deck, since every one of them is set against it


class Ablation:
    """An ablation holds the decks to try at one player count. A design goes by its place in `designs`."""

    def __init__(self, job: Job) -> None:
        """Make a job like this one without each design. One that the game needs gets a notice instead."""
        self.job = job
        self.as_it_is = replace(job, games=_BASELINE_GAMES * job.games)
        self.designs = [design for design in job.setup.designs if job.setup.in_pile(design)]
        if len(self.designs) < 2:
            raise InputError(
                f"{job.setup.deck.source} has only one design to draw, so none can take another's place. "
                "Add a design, or see what the deck's size does with: sweep --vary size=LOW..HIGH."
            )
        self._copies = [job.setup.in_pile(design) for design in self.designs]
        self._row_numbers = {id(row): number for number, row in enumerate(job.setup.deck.rows)}
        self._designs_with_kind = Counter(kind for design in job.setup.designs for kind in design.face.kinds)
        self.without: dict[int, Job] = {}
        self.notices = []
        for place, design in enumerate(self.designs):
            try:
                self.without[place] = self._job_without(place)
            except InputError as refusal:
                self.notices.append(
                    Notice("design-needed", f"Without {quoted(design.usual_row.name)}, {refusal}")
                )

    def counts_with(self, gains: Mapping[int, int]) -> list[int]:
        """Return each row's count once these designs have made these `gains`, which may be negative.

        A design of several rows loses from each in turn, and never its opening tile. A row that the
        board prints neither gains nor loses.
        """
        counts = [row.count for row in self.job.setup.deck.rows]
        for place, gain in gains.items():
            for row in self.designs[place].rows:
                if row in self.job.setup.printed_rows:
                    continue
                step = max(gain, row.start - row.count)
                counts[self._row_numbers[id(row)]] += step
                gain -= step
        return counts

    def effects(self, baseline: Figures, without: Mapping[int, Figures | None]) -> dict[int, DesignEffect]:
        """Return each design's effect, from the figures of the deck as it is and `without` each design.

        All designs and figures are tested together.
        """
        pairs = {
            (place, name): Pair(estimate, getattr(baseline, name))
            for place, figures in without.items()
            if figures
            for name, estimate in figures.estimates().items()
        }
        fields: dict[int, dict[str, object]] = {}
        for (place, name), change in judge_changes(pairs, self.job.games).items():
            design = {"name": self.designs[place].usual_row.name, "copies": self._copies[place]}
            fields.setdefault(place, {"players": baseline.players, **design})[name] = change
        return {place: DesignEffect.model_validate(own_fields) for place, own_fields in fields.items()}

    def _job_without(self, place: int) -> Job:
        """Return the job in which a design's copies go to the others, in proportion to their own.

        Raises InputError where the deck could not be played, as when a colour loses its last tile.
        """
        setup = self.job.setup
        copies = self._copies[place]
        holder = place  # the design whose copies hold the stand-ins' places
        if any(self._designs_with_kind[kind] == 1 for kind in self.designs[place].face.kinds):
            # A deck that loses a kind is another setup, in which any other design can hold the places.
            holder = 1 if place == 0 else 0
            counts = self.counts_with({place: -copies, holder: copies})
            setup = replace(setup, deck=setup.deck.with_counts(counts))
        return replace(
            self.job,
            setup=setup,
            seed=fresh_seed(self.job.seed, setup.players, "without", place),
            stand_ins=StandIns(setup.design_of[self.designs[holder].name], copies),
            # Bots that learnt the whole deck can play any with the same kinds, which spares a training.
            trained_on=self.job.setup if setup.kinds == self.job.setup.kinds else None,
        )
