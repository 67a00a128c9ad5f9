"""What each seat is paid under `scoring = "points"`, move by move and at the end."""

from collections import Counter
from functools import partial

from ..tiles import kinds_on
from . import words
from .followers import owners_on
from .formulas import LIMIT
from .networks import closed_by, networks_on


def taken(payments, take):
    """What a player keeps of the (kind, points) that an `end` goal would pay."""
    if take == "best":
        return max((points for _, points in payments), default=0)
    if take == "best-of-each-kind":
        kinds = {kind for kind, _ in payments}
        return sum(max(points for other, points in payments if other == kind) for kind in kinds)
    return sum(points for _, points in payments)


def prize(own, everyone, prizes):
    """The prize for one of the players' sums."""
    if own <= 0:
        return 0
    ahead, level = sum(other > own for other in everyone), everyone.count(own)
    return sum(prizes[ahead : ahead + level]) // level


class Ledger:
    def __init__(self, rules, goals, seats, colours, seen):
        self.rules, self.goals, self.seats, self.colours, self.seen = rules, goals, seats, colours, seen
        self.by_source = {source: Counter() for source in ("tiles", "matches", "closes")}  # each by seat
        self.by_goal = {goal.name: Counter() for goal in goals}

    def earned(self, seat):
        """So far. Tie-break goals earn no points."""
        goals = [paid for name, paid in self.by_goal.items() if name not in self.rules["tie_break"].split()]
        return sum(paid[seat] for paid in [*self.by_source.values(), *goals])

    def pay_move(self, table, seat, cell, look):
        cells = list(look.cover(cell))
        closed = closed_by(table, cells)
        self.by_source["tiles"][seat] += look.points
        for edge, _ in table.contacts(cells):
            self.by_source["matches"][seat] += sum(
                self.rules["match_points"].get(k, 0) for k in kinds_on(edge)
            )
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
        """`tables` has one for each seat, or one that all share."""
        for goal in self.goals:
            if goal.when == "end":
                payments = self.payments_at_end(goal, tables)
                owed = [[payment[1:] for payment in payments if payment[0] == seat] for seat in self.seats]
                sums = [taken(own, goal.take) for own in owed]
                self.seen[f"take {goal.take}"] += goal.take != "each" and sums != [
                    taken(o, "each") for o in owed
                ]
                if goal.prizes:
                    self.seen["prize"] += max(sums) > 0
                    self.seen["prize tied"] += any(own > 0 and sums.count(own) > 1 for own in sums)
                    sums = [prize(own, sums, goal.prizes) for own in sums]
                self.by_goal[goal.name].update(dict(zip(self.seats, sums, strict=True)))

    def payments_at_end(self, goal, tables):
        if goal.kinds is None:
            return [(seat, None, self.value_of_tiles(goal, tables, seat)) for seat in self.seats]
        return [
            payment
            for owner, table in enumerate(tables, 1)
            for payment in self.payments(goal, networks_on(table, table.tiles), owner)
        ]

    def value_of_tiles(self, goal, tables, seat):
        laid = [
            tile for table in tables for cell, tile in table.tiles.items() if table.builders[cell] == seat
        ]
        return self.value(goal, "player", partial(words.of_tiles, laid))

    def payments(self, goal, networks, player):
        """(seat, kind, points) for each player whom the goal pays for each of these networks."""
        payments = []
        for network in networks:
            if network.kind in goal.kinds and (payees := self.payees(goal, network, player)):
                points = self.value(
                    goal, "site" if network.is_site else "network", partial(words.of_network, network)
                )
                payments += [(payee, network.kind, points) for payee in payees]
        return payments

    def payees(self, goal, network, player):
        if goal.to == "player":
            return [player]
        if goal.to == "colour":
            return [seat for seat in self.seats if self.colours[seat - 1] == network.kind]
        builders = [network.table.builders[cell] for cell in network.cells]
        shares = Counter(owners_on(network) if goal.to == "followers" else filter(None, builders))
        leaders = [seat for seat, share in shares.items() if share == max(shares.values())]
        self.seen[f"{goal.to} shared a majority"] += len(leaders) > 1
        self.seen[f"{goal.to} outnumbered"] += len(leaders) < len(shares)
        return leaders

    def value(self, goal, subject, meaning):
        """The goal's formula, where `meaning` gives its words. What pays is counted, with its words."""
        counted = set()

        def word(name, *kind):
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
