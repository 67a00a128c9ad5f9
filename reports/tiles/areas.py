"""How a cell is shared out among its areas, so that each strand is one piece and no two touch.

The rim is cut into stretches, each of one area or of none. A region is the stretches of a strand, with a
chord from the end of each to the start of the next. The chords enclose gaps, which go to the lowest regions
beside them: a field runs up to a city's wall, and two fields meet along a divider, where a road may run.
"""

import cmath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...games.tiles.faces import Face, Strand
from .geometry import Anchor, Curve, Points, distances, inside, outline_of, points_of, round_trip, spokes
from .inks import Ink

OVERPASS_WIDTH = 17
_BARE, _OPEN, _BUILT, _OVERPASS = range(4)  # the heights of regions
_BOW = cmath.rect(1, 0.2)  # of a chord from corner to corner that would be straight


class Slot(NamedTuple):
    """A part of one side, measured clockwise from its middle."""

    side: int
    start: float
    end: float
    strand: Strand | None  # None for bare card
    follows_route: bool = False


@dataclass(eq=False)
class Region:
    strand: Strand | None
    stretches: list[list[Slot]]
    height: int
    loop: list[Curve] = field(default_factory=list)  # clockwise

    @cached_property
    def points(self) -> Points:
        return points_of(self.loop)


class Border(NamedTuple):
    curve: Curve
    sides: tuple[Strand | None, Strand | None]  # the higher first


class Areas:
    """A strand that would have to cross another has a region for each stretch, joined by an overpass."""

    def __init__(self, face: Face, inks: Mapping[str, Ink]) -> None:
        self.face, self.inks, self.outline = face, inks, outline_of(face.shape)
        self.slots = [slot for side in range(face.shape.sides) for slot in self._slots(side)]
        self.borders: list[Border] = []
        self.junctions: list[list[Curve]] = []  # dividers, each running to the point where they meet
        crossing = self._crossing()
        self._stretches = self._cut(crossing)
        self.regions = self._regions(crossing)
        self._owner = {one[0]: region for region in self.regions for one in region.stretches}
        self._inland: dict[Slot, list[Curve]] = {}  # the way on from each stretch, by its first slot
        for stretch in self._stretches:
            if stretch[0] not in self._inland and len(self._stretches) > 1:
                self._share(self._gap(stretch))
        for region in self.regions:
            region.loop = [curve for stretch in region.stretches for curve in self._way_on(stretch)]
        self.overpasses = {strand: self._overpass(strand) for strand in crossing}

    @cached_property
    def obstacles(self) -> Points:
        """Points along every border that is drawn."""
        return points_of(curve for curve, (one, other) in self.borders if one != other)

    def covers(self, strand: Strand, points: Points) -> NDArray[np.bool_]:
        """Which of these points lie on its area."""
        is_on = distances(points, points_of(self.overpasses.get(strand, ()))) < OVERPASS_WIDTH / 2
        for region in self.regions:
            if region.strand == strand:
                is_on |= inside(points, region.points)
        return is_on

    def strand_at(self, side: int, along: float) -> Strand | None:
        """The one whose area reaches the rim there."""
        return next(slot.strand for slot in self.slots if slot.side == side and along <= slot.end)

    def is_split(self, strand: Strand, cuts: Sequence[tuple[int, float]]) -> bool:
        """Whether a line that joins these places on the rim would cut the strand's area in two."""
        own = ((slot.side, (slot.start + slot.end) / 2) for slot in self.slots if slot.strand == strand)
        return len({sum(cut < place for cut in cuts) % len(cuts) for place in own}) > 1

    def _slots(self, side: int) -> Iterator[Slot]:
        """Areas that share a lane are nested, and those beside a route's own lane run up to its middle."""
        edge, half = self.face.edges[side] or ((),), self.outline.side / 2
        strands = {(s.kind, lane): s for s in self.face.strands for at, lane in s.ends if at == side}
        areas = [[strands[k, n] for k in lane if self.inks[k].style == "area"] for n, lane in enumerate(edge)]
        for number, lane in enumerate(edge):
            has_route = any(self.inks[kind].style == "route" for kind in lane)
            start, middle, end = (self.outline.along(number + step, len(edge)) for step in (-0.5, 0, 0.5))
            start, end = start if number else -half, end if number + 1 < len(edge) else half
            before, after = areas[number], areas[number][::-1]
            if has_route and not before:
                before, after = (areas[n][:1] if 0 <= n < len(edge) else [] for n in (number - 1, number + 1))
            for owners, low, high in ((before, start, middle), (after, middle, end)):
                width = (high - low) / (len(owners) or 1)
                for place, owner in enumerate(owners or [None]):
                    at = low + place * width
                    yield Slot(side, at, at + width, owner, has_route and at == middle)

    def _crossing(self) -> list[Strand]:
        """The strands that must pass over others. Those with the most ends stay down, and then the built."""
        strands = [strand for strand in self.face.strands if self.inks[strand.kind].style == "area"]
        strands.sort(key=lambda strand: (-len(strand.ends), self.inks[strand.kind].is_open))
        down: list[Strand] = []
        for strand in strands:
            cuts = [(slot.side, slot.start) for slot in self.slots if slot.strand == strand]
            if not any(self.is_split(other, cuts) for other in down):
                down.append(strand)
        return [strand for strand in strands if strand not in down]

    def _cut(self, crossing: Sequence[Strand]) -> list[list[Slot]]:
        def goes_on(one: Slot, other: Slot) -> bool:
            return one.strand == other.strand and not (other.follows_route and other.strand in crossing)

        stretches = [[self.slots[0]]]
        for slot in self.slots[1:]:
            if goes_on(stretches[-1][-1], slot):
                stretches[-1].append(slot)
            else:
                stretches.append([slot])
        if len(stretches) > 1 and goes_on(stretches[-1][-1], self.slots[0]):
            stretches[0][:0] = stretches.pop()
        return stretches

    def _regions(self, crossing: Sequence[Strand]) -> list[Region]:
        regions: dict[Strand | Slot, Region] = {}
        for stretch in self._stretches:
            strand = stretch[0].strand
            if strand is None or strand in crossing:
                regions[stretch[0]] = Region(strand, [stretch], _OVERPASS if strand else _BARE)
            else:
                height = _OPEN if self.inks[strand.kind].is_open else _BUILT
                regions.setdefault(strand, Region(strand, [], height)).stretches.append(stretch)
        return list(regions.values())

    def _next_own(self, stretch: list[Slot]) -> list[Slot]:
        own = self._owner[stretch[0]].stretches
        return own[(own.index(stretch) + 1) % len(own)]

    def _gap(self, first: list[Slot]) -> list[list[Slot]]:
        """The stretches whose chords enclose one gap. Each chord ends where the next begins."""
        gap = [first]
        while (following := self._stretches[self._stretches.index(self._next_own(gap[-1])) - 1]) != first:
            gap.append(following)
        return gap

    def _departure(self, stretch: list[Slot]) -> Anchor:
        """Where its chord begins, as the next stretch round the rim measures it, so that both agree."""
        following = self._stretches[(self._stretches.index(stretch) + 1) % len(self._stretches)][0]
        return self.outline.anchor(following.side, following.start)

    def _chord(self, stretch: list[Slot]) -> Curve:
        goal = self._next_own(stretch)[0]
        one, other = self._departure(stretch), self.outline.anchor(goal.side, goal.start)
        if abs(one.at + other.at) < 1e-6 and one.is_corner:
            one, other = one._replace(way=one.way * _BOW), other._replace(way=other.way / _BOW)
        return Curve.between(one, other)

    def _share(self, gap: list[list[Slot]]) -> None:
        """Higher regions keep their chords. The lowest take the gap, each up to the middle of those."""
        owners = [self._owner[stretch[0]] for stretch in gap]
        lowest = min(owner.height for owner in owners)
        takers = [place for place, owner in enumerate(owners) if owner.height == lowest]
        anchors, befores, afters = [], {}, {}
        for taker, following in round_trip(takers):
            kept = [
                place % len(gap) for place in range(taker + 1, following + len(gap) * (following <= taker))
            ]
            halves = []
            for place in kept:
                self._inland[gap[place][0]] = [chord := self._chord(gap[place])]
                halves += [
                    Border(half, (owners[place].strand, owners[taker].strand)) for half in chord.split()
                ]
            afters[taker], befores[following] = halves[: len(kept)], halves[len(kept) :]
            if len(kept) % 2:
                at, way, _ = afters[taker][-1].curve.arrival
                anchors.append(Anchor(at, way * -1j))
            else:
                anchors.append(self._departure(gap[(taker + 1 + len(kept) // 2) % len(gap)]))
        dividers = spokes(anchors) if len(takers) > 1 else []
        for number, (taker, following) in enumerate(round_trip(takers)):
            own = owners[taker].strand
            across = [dividers[number - 1], dividers[number].backwards] if dividers else []
            before, after = (
                [half.curve.backwards for half in side[taker][::-1]] for side in (befores, afters)
            )
            self._inland[gap[taker][0]] = [*before, *across, *after]
            self.borders += [
                Border(half.curve, (half.sides[0], own)) for half in befores[taker] + afters[taker]
            ]
            self.borders += [
                Border(one, (own, owners[following].strand)) for one in dividers[number : number + 1]
            ]
        if dividers and lowest != _BARE:
            self.junctions.append(dividers)

    def _way_on(self, stretch: list[Slot]) -> Iterator[Curve]:
        """Along the rim, and then inland to the region's next stretch."""
        for side, group in groupby(stretch, lambda slot: slot.side):
            slots = list(group)
            yield Curve.straight(
                self.outline.on_side(side, slots[0].start), self.outline.on_side(side, slots[-1].end)
            )
        yield from self._inland.get(stretch[0], ())

    def _overpass(self, strand: Strand) -> list[Curve]:
        chords = (self._chord(region.stretches[0]) for region in self.regions if region.strand == strand)
        middles = (chord.split()[0].arrival for chord in chords)
        return spokes([Anchor(at, way * -1j) for at, way, _ in middles])
