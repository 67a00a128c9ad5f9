"""This shares a cell out among its areas, so that each strand is one piece and no two touch.

An area is a kind that is drawn filled, such as a field, and a route is one drawn as a band, such as a road. A
strand is the ends of one kind that are joined inside the tile. The rim is the cell's outline, and each side
of it is divided into lanes. Points are complex numbers, as geometry.py explains.

The rim is cut into stretches, each of one area or of none. A region is the stretches of a strand, with a
chord from the end of each to the start of the next. The chords enclose gaps, which go to the lowest regions
beside them: a field runs up to a city's wall, and two fields meet along a divider, where a road may run.
"""

import cmath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...games.tiles.faces import Face, Strand
from .geometry import (
    EPSILON,
    Anchor,
    Curve,
    PointArray,
    distances,
    inside,
    outline_of,
    points_of,
    round_trip,
    spokes,
)
from .inks import Ink

OVERPASS_WIDTH = 17  # in a cell that is 100 wide
# These are the heights of regions: bare card, open land such as a field, any other area, and the foot of an
# overpass.
_BARE, _OPEN, _BUILT, _OVERPASS = range(4)
# A chord between opposite corners would be straight. Its ends are turned by this, 0.2 radians, to bow it.
_BOW = cmath.rect(1, 0.2)


class Slot(NamedTuple):
    """A slot is a part of one side, measured clockwise from its middle."""

    side: int
    start: float
    end: float
    strand: Strand | None  # None for bare card
    follows_route: bool = False  # whether it begins where a route meets the rim


Stretch: TypeAlias = list[Slot]  # neighbouring slots of one strand, clockwise


@dataclass(eq=False)
class Region:
    """A region is one piece of an area, or of bare card."""

    strand: Strand | None
    stretches: list[Stretch]
    height: int
    loop: list[Curve] = field(default_factory=list)  # clockwise

    @cached_property
    def points(self) -> PointArray:
        """Return sample points round the region."""
        return points_of(self.loop)


class Border(NamedTuple):
    """A border is a curve between two regions."""

    curve: Curve
    sides: tuple[Strand | None, Strand | None]  # the higher first


class Areas:
    """This has the regions of one cell, and the borders between them.

    A strand that would have to cross another has a region for each stretch, joined by an overpass.
    """

    def __init__(self, face: Face, inks: Mapping[str, Ink]) -> None:
        """Share out the cell of this face. `inks` say which kinds are areas, and which are open land."""
        self.face = face
        self.inks = inks
        self.outline = outline_of(face.shape)
        self.slots = [slot for side in range(face.shape.sides) for slot in self._slots(side)]
        self.borders: list[Border] = []
        self.junctions: list[list[Curve]] = []  # dividers, each running to the point where they meet
        crossing = self._crossing()
        self._stretches = self._cut(crossing)
        self.regions = self._regions(crossing)
        # These two know a stretch by its first slot.
        self._owner = {stretch[0]: region for region in self.regions for stretch in region.stretches}
        self._inland: dict[Slot, list[Curve]] = {}  # the way on from its end to its region's next
        for stretch in self._stretches:
            # Sharing a gap settles every stretch round it. A lone stretch is the whole rim, and leaves no
            # gap.
            if stretch[0] not in self._inland and len(self._stretches) > 1:
                self._share(self._gap(stretch))
        for region in self.regions:
            region.loop = [curve for stretch in region.stretches for curve in self._way_on(stretch)]
        self.overpasses = {strand: self._overpass(strand) for strand in crossing}

    @cached_property
    def obstacles(self) -> PointArray:
        """Return points along every border that is drawn, which is each between different strands."""
        return points_of(curve for curve, (higher, lower) in self.borders if higher != lower)

    def covers(self, strand: Strand, points: PointArray) -> NDArray[np.bool_]:
        """Return which of these points lie on the strand's area, its overpass included."""
        is_on = distances(points, points_of(self.overpasses.get(strand, ()))) < OVERPASS_WIDTH / 2
        for region in self.regions:
            if region.strand == strand:
                is_on |= inside(points, region.points)
        return is_on

    def strand_at(self, side: int, along: float) -> Strand | None:
        """Return the strand whose area reaches the rim `along` from the middle of `side`, if any does."""
        return next(slot.strand for slot in self.slots if slot.side == side and along <= slot.end)

    def is_split(self, strand: Strand, cuts: Sequence[tuple[int, float]]) -> bool:
        """Return whether a line that joins these places on the rim would cut the strand's area in two.

        The cuts, each a side and a distance along it, part the rim into arcs. A place's arc is the number
        of cuts before it, where the last arc is also the first.
        """
        middles = ((slot.side, (slot.start + slot.end) / 2) for slot in self.slots if slot.strand == strand)
        arcs = {sum(cut < middle for cut in cuts) % len(cuts) for middle in middles}
        return len(arcs) > 1

    def _slots(self, side: int) -> Iterator[Slot]:
        """Yield a side's slots, clockwise. Each half of a lane has one for each area in it.

        Areas that share a lane are mirrored about its middle, so that they meet those of a facing tile. A
        lane that has only a route is filled up to its middle by the areas of the lanes beside it.
        """
        lanes = self.face.edges[side] or ((),)  # a blank side counts as one empty lane
        areas = [self._areas_at(side, number, kinds) for number, kinds in enumerate(lanes)]
        for number, kinds in enumerate(lanes):
            is_first = number == 0
            is_last = number == len(lanes) - 1
            start = -self.outline.side / 2 if is_first else self.outline.along(number - 0.5, len(lanes))
            middle = self.outline.along(number, len(lanes))
            end = self.outline.side / 2 if is_last else self.outline.along(number + 0.5, len(lanes))
            has_route = any(self.inks[kind].style == "route" for kind in kinds)
            if has_route and not areas[number]:
                before = [] if is_first else areas[number - 1][:1]
                after = [] if is_last else areas[number + 1][:1]
            else:
                before = areas[number]
                after = areas[number][::-1]
            for owners, low, high in ((before, start, middle), (after, middle, end)):
                width = (high - low) / (len(owners) or 1)
                for place, owner in enumerate(owners or [None]):
                    at = low + place * width
                    yield Slot(side, at, at + width, owner, has_route and at == middle)

    def _areas_at(self, side: int, lane: int, kinds: Sequence[str]) -> list[Strand]:
        """Return the strand of each of a lane's `kinds` that is drawn as an area."""
        strands = {strand.kind: strand for strand in self.face.strands if (side, lane) in strand.ends}
        return [strands[kind] for kind in kinds if self.inks[kind].style == "area"]

    def _crossing(self) -> list[Strand]:
        """Return the strands that must pass over others, since their ends alternate round the rim.

        Strands are laid down greedily: those with most ends first and, among equals, built areas before open
        land. One that would split a strand which is already down must cross.
        """
        strands = [strand for strand in self.face.strands if self.inks[strand.kind].style == "area"]
        strands.sort(key=lambda strand: (-len(strand.ends), self.inks[strand.kind].is_open))
        down: list[Strand] = []
        for strand in strands:
            cuts = [(slot.side, slot.start) for slot in self.slots if slot.strand == strand]
            if not any(self.is_split(other, cuts) for other in down):
                down.append(strand)
        return [strand for strand in strands if strand not in down]

    def _cut(self, crossing: Sequence[Strand]) -> list[Stretch]:
        """Return the rim as stretches, clockwise. That of a `crossing` strand also ends at a route.

        The route then passes between two feet of the overpass, and not through one.
        """

        def continues(last: Slot, following: Slot) -> bool:
            """Return whether two neighbouring slots are of one stretch."""
            return last.strand == following.strand and not (
                following.follows_route and following.strand in crossing
            )

        stretches = [[self.slots[0]]]
        for slot in self.slots[1:]:
            if continues(stretches[-1][-1], slot):
                stretches[-1].append(slot)
            else:
                stretches.append([slot])
        # The rim is a ring, so the last stretch may be the beginning of the first.
        if len(stretches) > 1 and continues(stretches[-1][-1], self.slots[0]):
            stretches[0][:0] = stretches.pop()
        return stretches

    def _regions(self, crossing: Sequence[Strand]) -> list[Region]:
        """Return a region for each strand that stays down, and one for every other stretch."""
        regions: dict[Strand | Slot, Region] = {}
        for stretch in self._stretches:
            strand = stretch[0].strand
            if strand is None or strand in crossing:
                regions[stretch[0]] = Region(strand, [stretch], _OVERPASS if strand else _BARE)
            else:
                height = _OPEN if self.inks[strand.kind].is_open else _BUILT
                regions.setdefault(strand, Region(strand, [], height)).stretches.append(stretch)
        return list(regions.values())

    def _next_own(self, stretch: Stretch) -> Stretch:
        """Return the next stretch of the same region, clockwise."""
        stretches = self._owner[stretch[0]].stretches
        return stretches[(stretches.index(stretch) + 1) % len(stretches)]

    def _gap(self, first: Stretch) -> list[Stretch]:
        """Return the stretches whose chords enclose one gap, beginning with `first`.

        A chord ends at the start of a stretch. The stretch before that one ends there, so its chord is next.
        """
        gap = [first]
        while True:
            chord_goal = self._next_own(gap[-1])
            following = self._stretches[self._stretches.index(chord_goal) - 1]
            if following == first:
                return gap
            gap.append(following)

    def _departure(self, stretch: Stretch) -> Anchor:
        """Return where a stretch ends and its chord begins.

        That is measured as the start of the next stretch, so that curves which meet there agree exactly.
        """
        following = self._stretches[(self._stretches.index(stretch) + 1) % len(self._stretches)][0]
        return self.outline.anchor(following.side, following.start)

    def _chord(self, stretch: Stretch) -> Curve:
        """Return the curve from the end of a stretch to the start of its region's next."""
        goal = self._next_own(stretch)[0]
        start = self._departure(stretch)
        end = self.outline.anchor(goal.side, goal.start)
        is_diagonal = start.is_corner and abs(start.at + end.at) < EPSILON
        if is_diagonal:
            start = start._replace(way=start.way * _BOW)
            end = end._replace(way=end.way / _BOW)
        return Curve.between(start, end)

    def _share(self, gap: list[Stretch]) -> None:
        """Give a gap to the lowest regions beside it, the takers, and note the borders that this makes.

        Higher regions, the keepers, stop at their chords. The run of kept chords between two takers is split
        at its middle, and each taker borders the half next to it. From that middle a divider runs to the hub,
        where all the gap's dividers meet. Stretches are named here by their places in `gap`.
        """
        owners = [self._owner[stretch[0]] for stretch in gap]
        lowest = min(owner.height for owner in owners)
        takers = [place for place, owner in enumerate(owners) if owner.height == lowest]

        anchors = []  # where the divider after each taker begins
        halves_before: dict[int, list[tuple[Curve, Strand | None]]] = {}  # of chords, with their keepers
        halves_after: dict[int, list[tuple[Curve, Strand | None]]] = {}
        for taker, following in round_trip(takers):
            chords = (following - taker - 1) % len(gap)  # that are kept between the two
            halves = []
            for step in range(1, chords + 1):
                keeper = (taker + step) % len(gap)
                chord = self._chord(gap[keeper])
                self._inland[gap[keeper][0]] = [chord]
                halves += [(half, owners[keeper].strand) for half in chord.split()]
            halves_after[taker] = halves[:chords]
            halves_before[following] = halves[chords:]
            if chords % 2:  # the middle is halfway along a chord, and the divider sets out square to it
                at, way, _ = halves[chords - 1][0].arrival
                anchors.append(Anchor(at, way * -1j))
            else:  # it is on the rim
                anchors.append(self._departure(gap[(taker + 1 + chords // 2) % len(gap)]))

        dividers = spokes(anchors) if len(takers) > 1 else []
        for number, (taker, following) in enumerate(round_trip(takers)):
            strand = owners[taker].strand
            # A taker's outline goes along the kept chords on one side, in to the hub and out again, and along
            # those on the other side. It follows each chord in the direction opposite to its keeper's.
            before = [half.backwards for half, _ in reversed(halves_before[taker])]
            across = [dividers[number - 1], dividers[number].backwards] if dividers else []
            after = [half.backwards for half, _ in reversed(halves_after[taker])]
            self._inland[gap[taker][0]] = [*before, *across, *after]
            for half, higher in halves_before[taker] + halves_after[taker]:
                self.borders.append(Border(half, (higher, strand)))
            if dividers:
                self.borders.append(Border(dividers[number], (strand, owners[following].strand)))
        if dividers and lowest != _BARE:  # on bare card a divider parts nothing, so no route need follow it
            self.junctions.append(dividers)

    def _way_on(self, stretch: Stretch) -> Iterator[Curve]:
        """Yield the curves along a stretch of the rim, and then inland to its region's next stretch."""
        for side, group in groupby(stretch, lambda slot: slot.side):
            slots = list(group)
            yield Curve.straight(
                self.outline.on_side(side, slots[0].start), self.outline.on_side(side, slots[-1].end)
            )
        yield from self._inland.get(stretch[0], ())

    def _overpass(self, strand: Strand) -> list[Curve]:
        """Return the curves that join a crossing strand's regions, each from the middle of a chord."""
        chords = (self._chord(region.stretches[0]) for region in self.regions if region.strand == strand)
        middles = (chord.split()[0].arrival for chord in chords)
        # A quarter turn to the left of a clockwise outline points out of its region.
        return spokes([Anchor(at, way * -1j) for at, way, _ in middles])
