"""What each seat is paid under `scoring = "points"`, move by move and at the end."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from .. import coverage
from ..tiles import kinds_on
from . import subjects
from .followers import owners_on
from .networks import closed_by, networks_on
from .words import Reading


class Payment(NamedTuple):
    """What a goal's formula comes to, for one subject and one payee."""

    seat: int
    kind: str | None  # that of the network paid for, if it is for one
    points: int


def taken(payments, take):
    """Return what a player keeps of the (kind, points) that a goal would pay, under its `take`."""
    if take == "best":
        return max((points for _, points in payments), default=0)
    if take == "best-of-each-kind":
        kinds = {kind for kind, _ in payments}
        return sum(max(points for other, points in payments if other == kind) for kind in kinds)
    return sum(points for _, points in payments)


def prize(own, everyone, prizes):
    """Return the prize for one player's sum among everyone's. Level players share their places' prizes."""
    if own <= 0:
        return 0
    ahead = sum(other > own for other in everyone)
    level = everyone.count(own)
    return sum(prizes[ahead : ahead + level]) // level


class Ledger:
    """What each seat has been paid, by source and by goal. `cards` is a replay's value of that name."""

    def __init__(self, game, cards):
        self.game = game
        self.rules = game.rules
        self.seats = game.seats
        self.seen = game.seen
        self.holders = {}  # the name of each secret card -> the seat that holds it
        self.goals = game.goals  # those in play
        if cards:
            self.holders = {name: seat for seat in self.seats for name in cards["secret"][seat - 1]}
            dealt = {*cards["shared"], *self.holders}
            self.goals = [goal for goal in game.goals if not goal.card or goal.name in dealt]
            self.seen["card out of play"] += len(self.goals) < len(game.goals)
        self.by_source = {source: Counter() for source in ("tiles", "matches", "closes")}  # each by seat
        self.by_goal = {goal.name: Counter() for goal in game.goals}
        self.kept = {goal.name: [] for goal in self.goals}  # the payments that wait to be settled at the end

    def earned(self, seat):
        """Return the seat's points so far. Tie-break goals earn none."""
        tie_breaks = self.rules["tie_break"].split()
        goals = [paid for name, paid in self.by_goal.items() if name not in tie_breaks]
        return sum(paid[seat] for paid in [*self.by_source.values(), *goals])

    # ---- Paying

    def pay_move(self, table, seat, cell, look):
        """Pay for the look that the seat has just laid on this cell: tile, matches, closes and goals."""
        cells = list(look.cover(cell))
        closed = closed_by(table, cells)
        # Formulas may read `score` and `paid`, so all are worked out before anything is paid.
        due = [
            (goal, self.payments(goal, self.subjects_of_move(goal, table, cells, closed), seat))
            for goal in self.goals
            if goal.when != "end"
        ]
        self.by_source["tiles"][seat] += look.points
        for edge, _ in table.contacts(cells):
            for kind in kinds_on(edge):
                self.by_source["matches"][seat] += self.rules["match_points"].get(kind, 0)
        for network in closed:
            self.by_source["closes"][seat] += self.rules["close_points"].get(network.kind, 0) * network.length
            self.seen["site closed"] += network.is_site
        for goal, payments in due:
            if goal.is_record:
                self.kept[goal.name] += payments
            else:
                for payment in payments:
                    self.by_goal[goal.name][payment.seat] += payment.points

    def pay_end(self):
        """Pay the `end` goals and the records. All are worked out before any is paid."""
        for goal in self.goals:
            if goal.when == "end":
                self.kept[goal.name] = self.payments_at_end(goal)
        for goal in self.goals:
            if goal.when == "end" or goal.is_record:
                self.settle(goal)

    def settle(self, goal):
        """Pay each seat what it takes of the payments kept for this goal, or the prize that this wins."""
        owed = {seat: [] for seat in self.seats}
        for seat, kind, points in self.kept[goal.name]:
            owed[seat].append((kind, points))
        sums = [taken(payments, goal.take) for payments in owed.values()]
        sums_of_all = [taken(payments, "each") for payments in owed.values()]
        self.seen[f"take {goal.take}"] += sums != sums_of_all
        self.seen[f"record takes {goal.take}"] += goal.is_record and sums != sums_of_all
        if goal.prizes:
            self.seen["prize"] += max(sums) > 0
            self.seen["prize for a record"] += goal.is_record and max(sums) > 0
            self.seen["prize tied"] += any(own > 0 and sums.count(own) > 1 for own in sums)
            sums = [prize(own, sums, goal.prizes) for own in sums]
        holder = self.holders.get(goal.name)
        for seat, points in zip(self.seats, sums, strict=True):
            if holder in (None, seat):
                self.by_goal[goal.name][seat] += points
            else:
                self.seen["secret card kept from a rival"] += points != 0

    # ---- Working out what a goal would pay

    def subjects_of_move(self, goal, table, cells, closed):
        """Return what a goal is about, after a move on these cells that has `closed` these networks."""
        if goal.when == "closed":
            return self.networks_of(goal, closed)
        if goal.is_about_tiles:
            return [subjects.just_laid(table, cells)]
        return self.subjects_through(goal, table, cells)

    def subjects_through(self, goal, table, cells):
        """Return the goal's networks, single tiles, groups or lines that lie on any of these cells."""
        if goal.kinds is not None:
            return self.networks_of(goal, networks_on(table, cells))
        reading = Reading(self.game, seat=None)

        @cache
        def belongs(cell):
            """Return whether the cell has a tile that meets the goal's condition."""
            if cell not in table.tiles:
                return False
            return reading.value(goal.condition, subjects.on_cells("tile", table, [cell])) != 0

        return subjects.patterns_through(table, cells, goal.pattern, belongs)

    def networks_of(self, goal, networks):
        """Return those of the networks that have one of the goal's kinds, as subjects."""
        return [subjects.of_network(network) for network in networks if network.kind in goal.kinds]

    def payments_at_end(self, goal):
        """Return each payment that an `end` goal would make, before `take` and `prizes`."""
        payments = []
        if goal.is_about_tiles:
            for seat, table in self.game.table_of.items():
                payments += self.payments(goal, [subjects.laid_by(table, seat)], seat)
            return payments
        for number, table in enumerate(self.game.tables, 1):
            owner = number if self.rules["tables"] == "own" else None
            payments += self.payments(goal, self.subjects_through(goal, table, table.tiles), owner)
        return payments

    def payments(self, goal, paid_for, player):
        """Return the goal's payment to each payee of each subject `paid_for`. See `payees` for `player`."""
        payments = []
        for subject in paid_for:
            kind = subject.network.kind if subject.network else None
            amounts = set()
            for payee in self.payees(goal, subject, player):
                reading = Reading(self.game, payee)
                points = reading.value(goal.formula, subject)
                coverage.note_payment(self.seen, goal, subject, reading, points)
                payments.append(Payment(payee, kind, points))
                amounts.add(points)
            self.seen["payees paid differently"] += len(amounts) > 1
        return payments

    def payees(self, goal, subject, player):
        """Return the seats that the goal pays for a subject.

        `player` is the mover, or at the end the seat whose tiles or table it is. A shared table is nobody's,
        and there only `each` may pay the player: the one builder of its tile.
        """
        if goal.to == "player" and player is not None:
            return [player]
        if goal.to == "colour":
            return [seat for seat in self.seats if self.game.colours[seat - 1] == subject.network.kind]
        if goal.to == "followers":
            shares = Counter(owners_on(subject.network))
        else:
            builders = [subject.table.builders[cell] for cell in subject.tiles]
            shares = Counter(seat for seat in builders if seat is not None)
            self.seen["nobody built it"] += not shares
        leaders = [seat for seat, share in shares.items() if share == max(shares.values())]
        self.seen[f"{goal.to} shared a majority"] += len(leaders) > 1
        self.seen[f"{goal.to} outnumbered"] += len(leaders) < len(shares)
        return leaders
