"""The course of a game: who must or may do what, and when it ends."""

from collections import Counter
from fractions import Fraction

from . import coverage
from .rules import colours_on_offer, read_game
from .scoring import followers
from .scoring.ledger import Ledger
from .scoring.result import bonus, standings
from .shapes import cells_of
from .supply import Supply, remove
from .table import Table


class Game:
    def __init__(self, deck_text, rules, players, parameters=None):
        self.deck, self.rules, self.goals = read_game(deck_text, rules, parameters)
        self.seats = range(1, players + 1)
        self.turns = self.stuck_turns = self.tiles_laid = 0
        self.seen = Counter()  # the things that happened, by which tests know what they have covered

    def play(self, agent):
        """Play to the end, and return a replay's `result`.

        Whatever is left to chance or to a player is asked of `agent`, with the options that the rules
        allow. A `Referee` reads the answers from a replay; a `RandomPlayer` makes them up.
        """
        self.agent = agent
        self.set_up()
        ending = self.play_draft() if self.rules["draw"] == "draft" else self.play_in_turn()
        self.seen[ending] += 1
        self.guesses = agent.guesses(self.rules["scoring"] == "longest-rope" and self.rules["guessing"])
        self.ledger.pay_end(self.tables)
        deadlock = ending if ending in ("closed", "starved", "trapped") else None
        return {
            "turns": self.turns,
            "tiles_laid": self.tiles_laid,
            "stuck_turns": self.stuck_turns,
            "deadlock": deadlock,
            "early": deadlock is not None and self.is_early(),
            **standings(self),
        }

    def set_up(self):
        self.supply = Supply(self.deck, self.rules, self.seats, self.agent, self.seen)
        own = self.rules["tables"] == "own"
        starts = [self.supply.open_table(number) for number in range(len(self.seats) if own else 1)]
        self.tables = [Table(self.deck, self.rules, self.deck.tiles[start]) for start in starts]
        self.table_of = {seat: self.tables[seat - 1 if own else 0] for seat in self.seats}
        self.hands = {seat: self.supply.deal(seat) for seat in self.seats}
        self.supply.set_aside()
        self.dealt_and_left = self.rules["hand"] * len(self.seats) + self.supply.left()
        self.supply.turn_up_first()
        self.colours = self.agent.colours(colours_on_offer(self.deck, self.rules, self.goals))
        self.ledger = Ledger(self.rules, self.goals, self.seats, self.colours, self.seen)

    # ---- Rounds and endings. Each way of playing returns how the game ended.

    def play_in_turn(self):
        ending = self.rules["ending"]
        while True:
            someone_out = ending == "out" and not all(self.hands.values())
            if limit := self.limit_reached():
                return limit
            if ending == "last-round" and not self.supply.left():
                return self.play_last_round()
            if ending == "all-laid" and not self.supply.left() and not any(self.hands.values()):
                return "all laid"
            if someone_out and self.may_end_now():
                return "out"
            if self.stalled():
                return "out, then stalled" if someone_out else self.cause_of_deadlock()
            self.take_turn(self.seat_to_move(), self.ordinary_turn)

    def play_last_round(self):
        for _ in self.seats:
            if limit := self.limit_reached():
                self.seen["last round cut short"] += 1
                return limit
            self.take_turn(self.seat_to_move(), self.lay_tiles, 0, 1)
        return "last round"

    def play_draft(self):
        while old_line := self.supply.end_round():
            for place, (seat, name) in enumerate(old_line, 1):
                self.take_turn(seat, self.draft_turn, name, place == 1)
        return "draft over"

    def seat_to_move(self):
        return self.turns % len(self.seats) + 1

    def may_end_now(self):
        return self.seat_to_move() == 1 or not self.rules["equal_turns"]

    def limit_reached(self):
        rounds, target = self.rules["rounds"], self.rules["points_to_win"]
        if rounds and self.turns >= rounds * len(self.seats):
            return "rounds"
        if target and any(self.ledger.earned(seat) + bonus(self, seat) >= target for seat in self.seats):
            if self.may_end_now():
                return "points to win"
            self.seen["played on for equal turns"] += 1
        return None

    def can_lay(self, seat, names=None):
        """Whether a tile of the seat's hand, or of these rows, has a legal move on the seat's table."""
        return self.table_of[seat].has_move(self.deck.looks(self.hands[seat] if names is None else names))

    def some_design_fits(self):
        return any(table.has_move(table.any_design) for table in self.tables)

    def stalled(self):
        if self.rules["stuck"] in ("discard", "redraw"):
            return not self.some_design_fits()
        if self.supply.left() and self.rules["draw"] != "refill":
            return False
        if any(map(self.can_lay, self.seats)):
            return False
        swappers = [seat for seat in self.seats if self.rules["stuck"] == "swap" and self.hands[seat]]
        return not any(self.can_lay(seat, self.supply.pile) for seat in swappers)

    def cause_of_deadlock(self):
        if not any(table.open_ends for table in self.tables):
            return "closed"
        return "starved" if self.some_design_fits() else "trapped"

    def is_early(self):
        rules, limits = self.rules, [self.dealt_and_left]
        for bound in {rules["table"], rules["frame"]} - {"unbounded", None, ""}:
            room = (cells_of(bound) - 1) // (2 if self.deck.shape == "domino" else 1)
            limits.append(room * len(self.tables))
        if rules["rounds"]:
            limits.append(rules["rounds"] * len(self.seats) * rules["tiles_per_turn"])
        share = Fraction(str(rules["early_below"]))
        self.seen["late for want of room"] += share * min(limits) <= self.tiles_laid < share * limits[0]
        return self.tiles_laid < share * min(limits)

    # ---- A turn

    def take_turn(self, seat, steps, *arguments):
        self.seat, self.hand, self.table = seat, self.hands[seat], self.table_of[seat]
        self.agent.begin_turn(seat)
        steps(*arguments)
        self.agent.end_turn([self.ledger.earned(other) for other in self.seats])
        self.turns += 1

    def ordinary_turn(self):
        draw, left = self.rules["draw"], self.supply.left
        if left() and (draw == "before" or (draw == "when-stuck" and not self.can_lay(self.seat))):
            self.draw()
        while draw == "until-playable" and left() and not self.can_lay(self.seat):
            self.draw()
        self.lay_or_be_stuck()
        while draw == "refill" and left() and self.hand.total() < self.rules["hand"]:
            self.draw()

    def draft_turn(self, name, opens_round):
        if opens_round:
            self.supply.turn_up_line()
        self.hand[name] += 1
        self.lay_or_be_stuck()
        if self.supply.line:
            self.supply.pick_from_line(self.seat)

    def draw(self):
        self.hand[self.supply.draw()] += 1

    def lay_or_be_stuck(self):
        while not self.lay_tiles(least=1, most=self.rules["tiles_per_turn"]):
            if not self.hand:
                self.seen["empty-handed turn"] += 1
                return
            if self.rules["stuck"] != "redraw" or not self.supply.left():
                self.be_stuck()
                return
            self.discard()
            self.draw()
            self.seen["redraw"] += 1

    def be_stuck(self):
        self.stuck_turns += 1
        if self.rules["stuck"] in ("discard", "redraw"):
            self.discard()
            self.seen["nothing to redraw"] += self.rules["stuck"] == "redraw"
        elif self.rules["stuck"] == "swap" and self.supply.pile:
            self.swap()
        else:
            self.seen["pass"] += 1

    def discard(self):
        remove(self.hand, self.agent.pick("discard", self.hand, "the hand"))

    def swap(self):
        pile = self.supply.pile
        swapped = self.agent.swap(self.hand, pile, may_pass=any(map(self.can_lay, self.seats)))
        if swapped:
            given, drawn = swapped
            remove(self.hand, given)
            remove(pile, drawn)
            self.hand[drawn] += 1
            pile[given] += 1
        else:
            self.seen["swap declined"] += 1

    def lay_tiles(self, least, most):
        """Returns how many were laid."""
        laid, common = 0, self.deck.kinds  # the kinds that every tile of the turn has continued
        while laid < most:
            looks = self.deck.looks(self.hand)
            coverage.note_options(self.seen, self.table, looks)
            moves = set(self.table.moves(looks))
            if self.rules["one_kind_per_turn"]:
                moves = {move for move in moves if common & self.table.kinds_continued(*move)}
            if not moves:
                break
            lay = self.agent.lay(self.hand, moves, may_stop=laid >= least)
            if not lay:
                self.seen["stop"] += 1
                break
            common = common & self.table.kinds_continued(*self.deck.move_of(lay))
            self.lay(lay)
            laid += 1
        self.seen["several in a turn"] += laid > 1
        return laid

    def lay(self, lay):
        cell, look = self.deck.move_of(lay)
        remove(self.hand, lay["lay"])
        self.table.lay(cell, look, self.seat)
        self.tiles_laid += 1
        coverage.note_move(self.seen, self.table, cell, look)
        if self.rules["followers"]:
            self.offer_follower(lay, cell)
        if self.rules["scoring"] == "points":
            self.ledger.pay_move(self.table, self.seat, cell, look)
        if self.rules["followers"]:
            self.seen["follower returned"] += followers.send_home(self.table, cell, self.goals)

    def offer_follower(self, lay, cell):
        if followers.placed(self.table, self.seat) == self.rules["followers"]:
            self.seen["no follower left"] += 1
        elif free := followers.free_strands(self.table, cell, self.goals):
            if strand := self.agent.claim(lay, free):
                self.table.followers[cell, strand] = self.seat
                self.seen["site claimed"] += not strand.ends
            else:
                self.seen["claim declined"] += 1
