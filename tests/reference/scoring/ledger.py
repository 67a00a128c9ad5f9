"""What each seat is paid under `scoring = "points"`, move by move and at the end."""

from collections import Counter
from functools import partial

from ..tiles import kinds_on
from . import words
from .followers import owners_on
from .formulas import LIMIT
from .networks import closed_by, networks_on


def taken(payments, take):
    """Return what a player keeps of the (kind, points) that an `end` goal would pay, under its `take`."""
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
    """What each seat has been paid, by source and by goal."""

    def __init__(self, rules, goals, seats, colours, seen):
        self.rules = rules
        self.goals = goals
        self.seats = seats
        self.colours = colours
        self.seen = seen
        self.by_source = {source: Counter() for source in ("tiles", "matches", "closes")}  # each by seat
        self.by_goal = {goal.name: Counter() for goal in goals}

    def earned(self, seat):
        """Return the seat's points so far. Tie-break goals earn none."""
        tie_breaks = self.rules["tie_break"].split()
        goals = [paid for name, paid in self.by_goal.items() if name not in tie_breaks]
        return sum(paid[seat] for paid in [*self.by_source.values(), *goals])

    def pay_move(self, table, seat, cell, look):
        """Pay for the look that the seat has just laid on this cell: tile, matches, closes and goals."""
        cells = list(look.cover(cell))
        closed = closed_by(table, cells)
        self.by_source["tiles"][seat] += look.points
        for edge, _ in table.contacts(cells):
            for kind in kinds_on(edge):
                self.by_source["matches"][seat] += self.rules["match_points"].get(kind, 0)
        for network in closed:
            self.by_source["closes"][seat] += self.rules["close_points"].get(network.kind, 0) * network.length
            self.seen["site closed"] += network.is_site
        networks = {"laid": networks_on(table, cells), "closed": closed}
        for goal in self.goals:
            if goal.when == "laid" and goal.kinds is None:
                points = self.value(goal, "tile", partial(words.of_tile, table, cells))
                self.by_goal[goal.name][seat] += points
            elif goal.when != "end":
                for payee, _, points in self.payments(goal, networks[goal.when], seat):
                    self.by_goal[goal.name][payee] += points

    def pay_end(self, tables):
        """Pay the `end` goals. `tables` has one for each seat, or one that all share."""
        for goal in self.goals:
            if goal.when == "end":
                self.pay_end_goal(goal, tables)

    def pay_end_goal(self, goal, tables):
        """Pay each seat what it takes of this goal's payments, or the prize that their sum wins."""
        owed = {seat: [] for seat in self.seats}
        for seat, kind, points in self.payments_at_end(goal, tables):
            owed[seat].append((kind, points))
        sums = [taken(payments, goal.take) for payments in owed.values()]
        sums_of_all = [taken(payments, "each") for payments in owed.values()]
        self.seen[f"take {goal.take}"] += sums != sums_of_all
        if goal.prizes:
            self.seen["prize"] += max(sums) > 0
            self.seen["prize tied"] += any(own > 0 and sums.count(own) > 1 for own in sums)
            sums = [prize(own, sums, goal.prizes) for own in sums]
        for seat, points in zip(self.seats, sums, strict=True):
            self.by_goal[goal.name][seat] += points

    def payments_at_end(self, goal, tables):
        """Return each (seat, kind, points) that an `end` goal would pay, before `take` and `prizes`."""
        if goal.kinds is None:
            return [(seat, None, self.value_of_tiles(goal, tables, seat)) for seat in self.seats]
        return [
            payment
            for owner, table in enumerate(tables, 1)
            for payment in self.payments(goal, networks_on(table, table.tiles), owner)
        ]

    def value_of_tiles(self, goal, tables, seat):
        """Return the goal's formula for all the tiles that the seat has laid."""
        laid = [
            tile for table in tables for cell, tile in table.tiles.items() if table.builders[cell] == seat
        ]
        return self.value(goal, "player", partial(words.of_tiles, laid))

    def payments(self, goal, networks, player):
        """Return (seat, kind, points) for each seat that the goal pays for each of these networks."""
        payments = []
        for network in networks:
            payees = self.payees(goal, network, player) if network.kind in goal.kinds else []
            if payees:
                subject = "site" if network.is_site else "network"
                points = self.value(goal, subject, partial(words.of_network, network))
                payments += [(payee, network.kind, points) for payee in payees]
        return payments

    def payees(self, goal, network, player):
        """Return the seats that the goal pays for a network. `player` is the mover, or the table's owner."""
        if goal.to == "player":
            return [player]
        if goal.to == "colour":
            return [seat for seat in self.seats if self.colours[seat - 1] == network.kind]
        if goal.to == "followers":
            shares = Counter(owners_on(network))
        else:
            builders = [network.table.builders[cell] for cell in network.cells]
            shares = Counter(seat for seat in builders if seat is not None)
        leaders = [seat for seat, share in shares.items() if share == max(shares.values())]
        self.seen[f"{goal.to} shared a majority"] += len(leaders) > 1
        self.seen[f"{goal.to} outnumbered"] += len(leaders) < len(shares)
        return leaders

    def value(self, goal, subject, meaning):
        """Return the goal's formula, where `meaning` gives its words.

        If it pays, the words that counted are noted in `seen`, as words of this `subject`.
        """
        counted = set()

        def word(name, *kind):
            """Return the value of a word, and note the word if that is not 0."""
            value = meaning(name, *kind)
            if value:
                counted.add(f"{name if name in goal.formula.words else 'symbol'} of a {subject}")
                counted.update(f"{name}({bordered})" for bordered in kind)
            return value

        points = goal.formula.value(word)
        if points:
            self.seen.update([*counted, f"{goal.when} paid {goal.to}"])
            self.seen["negative payment"] += points < 0
            self.seen["payment at the limit"] += abs(points) == LIMIT
        return points
