"""Where tiles come from: the deal, the pile, a market, and the lines of a draft."""

from collections import Counter


def remove(source, *names):
    """Take one copy of each named tile out of a Counter, in place."""
    source -= Counter(names)


class Supply:
    """The tiles that are in no hand and on no table. `agent` names those picked; see `Game.play`."""

    def __init__(self, deck, rules, seats, agent, seen):
        self.deck = deck
        self.rules = rules
        self.seats = seats
        self.agent = agent
        self.seen = seen
        self.pile = deck.shuffled(rules["tables"])
        self.market = Counter()
        self.line = []  # the names in a draft's newest line
        self.pickers = {}  # place in that line, from 1 -> seat
        self.line_size = rules["picks"] * len(seats) if rules["draw"] == "draft" else 0

    def left(self):
        """Return how many tiles are left to draw. The rules count a market's among them."""
        return self.pile.total() + self.market.total()

    def left_to_play(self):
        """Return the word `pile`. A draft's tiles that are too few for a line never count, listed or not."""
        too_few = self.pile.total() % self.line_size if self.line_size else 0
        return self.left() - too_few

    def out_of_pile(self, names):
        """Take these tiles out of the pile, and return them."""
        remove(self.pile, *names)
        return names

    # ---- Before the first turn

    def open_table(self, number):
        """Return the row as which the opening tile of this table lies. Tables count from 0."""
        name = self.agent.opening(number, self.pile)
        if not self.deck.start:  # copies of one design are alike, so its earliest row gives one up
            remove(self.pile, next(row for row in self.deck.rows_like(name) if self.pile[row]))
        return name

    def deal(self, seat):
        """Return the seat's first hand."""
        names = self.agent.hand(seat, self.pile, self.rules["hand"])
        return Counter(self.out_of_pile(names))

    def set_aside(self):
        """Take out the tiles that `set_aside` asks for, and any that would not fill a draft's line."""
        due = self.pile.total() if self.rules["set_aside"] == "rest" else self.rules["set_aside"]
        spare = (self.pile.total() - due) % self.line_size if self.line_size else 0
        self.out_of_pile(self.agent.set_aside(self.pile, due, spare))

    def turn_up_first(self):
        """Turn up the first market, or a draft's first line, from which the seats then pick."""
        size = min(self.line_size or self.rules["market"], self.pile.total())
        names = self.out_of_pile(self.agent.first_shown(self.pile, size))
        if self.line_size:
            self.line = names
            there_and_back = [*self.seats, *reversed(self.seats)]
            for seat in there_and_back[: self.line_size]:
                place = self.agent.first_pick(seat, self.free_places())
                self.pickers[place] = seat
        else:
            self.market = Counter(names)

    # ---- Drawing

    def draw(self):
        """Return the tile drawn from the pile or taken from the market, which is refilled if due."""
        if not self.rules["market"]:
            name = self.agent.pick("draw", self.pile, "the pile")
            remove(self.pile, name)
            return name
        name = self.agent.pick("take", self.market, "the market")
        remove(self.market, name)
        if self.pile and (self.rules["market_refill"] == "at-once" or not self.market):
            size = min(self.rules["market"] - self.market.total(), self.pile.total())
            shown = self.agent.show(self.pile, size)
            self.market.update(self.out_of_pile(shown))
            self.seen[f"market refilled {self.rules['market_refill']}"] += 1
        self.seen["market ran out"] += not self.market
        return name

    # ---- A draft

    def end_round(self):
        """Clear the line, and return the (seat, name) of each of its tiles, in order."""
        old = [(self.pickers[place], name) for place, name in enumerate(self.line, 1)]
        self.line = []
        self.pickers = {}
        return old

    def turn_up_line(self):
        """Turn up a draft's next line, if the pile can fill one."""
        if self.pile.total() >= self.line_size:
            self.line = self.out_of_pile(self.agent.show(self.pile, self.line_size))
            self.seen["new line"] += 1
        else:
            self.pile.clear()  # too few for a line, so they count as set aside

    def free_places(self):
        """Return the tile at each place of the line that nobody has picked."""
        return {place: name for place, name in enumerate(self.line, 1) if place not in self.pickers}

    def pick_from_line(self, seat):
        """Let the seat pick a free tile of the line, for its next turn."""
        place = self.agent.pick_from_line(self.free_places())
        self.pickers[place] = seat
