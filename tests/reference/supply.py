"""Where tiles come from: the deal, the pile, a market, and the lines of a draft."""

from collections import Counter


def remove(source, *names):
    source -= Counter(names)


class Supply:
    """`agent` names the tiles that chance or a player picks; see `Game.play`."""

    def __init__(self, deck, rules, seats, agent, seen):
        self.deck, self.rules, self.seats, self.agent, self.seen = deck, rules, seats, agent, seen
        self.pile = deck.shuffled(rules["tables"])
        self.market = Counter()
        self.line = []  # the names in a draft's newest line
        self.pickers = {}  # place in that line, from 1 -> seat
        self.line_size = rules["picks"] * len(seats) if rules["draw"] == "draft" else 0

    def left(self):
        """The tiles in the pile, as the rules count them."""
        return self.pile.total() + self.market.total()

    def out_of_pile(self, names):
        remove(self.pile, *names)
        return names

    # ---- Before the first turn

    def open_table(self, number):
        """The row as which this table's opening tile lies."""
        name = self.agent.opening(number, self.pile)
        if not self.deck.start:  # copies of one design are alike, so its earliest row gives one up
            remove(self.pile, next(row for row in self.deck.rows_like(name) if self.pile[row]))
        return name

    def deal(self, seat):
        return Counter(self.out_of_pile(self.agent.hand(seat, self.pile, self.rules["hand"])))

    def set_aside(self):
        due = self.pile.total() if self.rules["set_aside"] == "rest" else self.rules["set_aside"]
        spare = (self.pile.total() - due) % self.line_size if self.line_size else 0
        self.out_of_pile(self.agent.set_aside(self.pile, due, spare))

    def turn_up_first(self):
        size = min(self.line_size or self.rules["market"], self.pile.total())
        names = self.out_of_pile(self.agent.first_shown(self.pile, size))
        if self.line_size:
            self.line = names
            for seat in [*self.seats, *reversed(self.seats)][: self.line_size]:
                self.pickers[self.agent.first_pick(seat, self.free_places())] = seat
        else:
            self.market = Counter(names)

    # ---- Drawing

    def draw(self):
        if not self.rules["market"]:
            name = self.agent.pick("draw", self.pile, "the pile")
            remove(self.pile, name)
            return name
        name = self.agent.pick("take", self.market, "the market")
        remove(self.market, name)
        if self.pile and (self.rules["market_refill"] == "at-once" or not self.market):
            size = min(self.rules["market"] - self.market.total(), self.pile.total())
            self.market.update(self.out_of_pile(self.agent.show(self.pile, size)))
            self.seen[f"market refilled {self.rules['market_refill']}"] += 1
        self.seen["market ran out"] += not self.market
        return name

    # ---- A draft

    def end_round(self):
        """The (seat, name) for each tile of the line, in order. That line is then gone."""
        old = [(self.pickers[place], name) for place, name in enumerate(self.line, 1)]
        self.line, self.pickers = [], {}
        return old

    def turn_up_line(self):
        if self.pile.total() >= self.line_size:
            self.line = self.out_of_pile(self.agent.show(self.pile, self.line_size))
            self.seen["new line"] += 1
        else:
            self.pile.clear()  # too few for a line, so they count as set aside

    def free_places(self):
        return {place: name for place, name in enumerate(self.line, 1) if place not in self.pickers}

    def pick_from_line(self, seat):
        self.pickers[self.agent.pick_from_line(self.free_places())] = seat
