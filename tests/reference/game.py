"""The course of a game: who must or may do what, and when it ends."""

from collections import Counter
from fractions import Fraction
from functools import partial

from . import conditions, coverage
from .board import has_opening_tile
from .rules import colours_on_offer, read_game
from .scoring import followers
from .scoring.ledger import Ledger
from .scoring.result import bonus, standings
from .shapes import cells_of
from .supply import Supply, remove
from .table import Table


class Game:
    """One game, played by the rules. While a turn lasts, `seat`, `hand` and `table` are the mover's."""

    def __init__(self, deck_text, rules, players, parameters=None):
        self.deck, self.rules, self.goals = read_game(deck_text, rules, parameters)
        self.seats = range(1, players + 1)
        self.seat = 0  # between turns, the seat that moved last
        self.round = 0
        self.extra_turn_is_due = False
        self.is_last_round = False
        self.turns = 0
        self.stuck_turns = 0
        self.tiles_laid = 0
        self.seen = Counter()  # the things that happened, by which tests know what they have covered

    def play(self, agent):
        """Play to the end, and return a replay's `result`.

        Whatever is left to chance or to a player is asked of `agent`, with the options that the rules
        allow. A `Referee` reads the answers from a replay; a `RandomPlayer` makes them up.
        """
        self.agent = agent
        self.set_up()
        is_draft = self.rules["draw"] == "draft"
        ending = self.play_draft() if is_draft else self.play_in_turn()
        self.seen[ending] += 1
        guesses_are_due = self.rules["scoring"] == "longest-rope" and self.rules["guessing"]
        self.guesses = agent.guesses(guesses_are_due)
        self.ledger.pay_end()
        coverage.note_end(self, ending)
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
        """Open the tables, deal, set tiles aside, turn up the first tiles and give out colours and cards."""
        self.supply = Supply(self.deck, self.rules, self.seats, self.agent, self.seen)
        own_tables = self.rules["tables"] == "own"
        table_count = len(self.seats) if own_tables else 1
        self.tables = [self.open_table(number) for number in range(table_count)]
        self.table_of = {seat: self.tables[seat - 1 if own_tables else 0] for seat in self.seats}
        self.hands = {seat: self.supply.deal(seat) for seat in self.seats}
        self.supply.set_aside()
        self.dealt_and_left = self.rules["hand"] * len(self.seats) + self.supply.left()
        self.supply.turn_up_first()
        self.colours = self.agent.colours(colours_on_offer(self.deck, self.rules, self.goals))
        names = [goal.name for goal in self.goals if goal.card]
        cards = self.agent.cards(names, self.rules["shared_cards"], self.rules["secret_cards"])
        self.ledger = Ledger(self, cards)

    def open_table(self, number):
        """Return the table with this number, from 0, as it lies before the first turn."""
        opening_tile = None
        if has_opening_tile(self.rules["board"]):
            opening_tile = self.deck.tiles[self.supply.open_table(number)]
        table = Table(self.deck, self.rules, opening_tile)
        coverage.note_board(self.seen, table)
        return table

    # ---- Rounds and endings

    def play_in_turn(self):
        """Play seat by seat until the game ends, and return how it ended."""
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
            self.take_next_turn(self.ordinary_turn)

    def play_last_round(self):
        """Give each seat one turn in which it may lay a tile, and return how the game ended."""
        self.is_last_round = True
        self.seen["last round opened by an extra turn"] += self.extra_turn_is_due
        for _ in self.seats:
            if limit := self.limit_reached():
                self.seen["last round cut short"] += 1
                return limit
            self.take_next_turn(partial(self.lay_tiles, least=0, most=1))
        return "last round"

    def play_draft(self):
        """Play line by line, in the order of the picks, and return how the game ended."""
        while old_line := self.supply.end_round():
            self.round += 1
            for place, (seat, name) in enumerate(old_line, 1):
                self.take_turn(seat, partial(self.draft_turn, name, opens_round=place == 1))
        return "draft over"

    def seat_to_move(self):
        """Return the seat whose turn comes next, outside a draft."""
        return self.seat if self.extra_turn_is_due else self.seat % len(self.seats) + 1

    def round_is_to_begin(self):
        """Return whether the next turn is one of seat 1 that is not an extra turn, outside a draft."""
        return self.seat_to_move() == 1 and not self.extra_turn_is_due

    def may_end_now(self):
        """Return whether `equal_turns` lets the game end before the next turn."""
        if not self.rules["equal_turns"]:
            return True
        self.seen["equal turns waited for an extra turn"] += self.extra_turn_is_due
        return self.round_is_to_begin()

    def limit_reached(self):
        """Return the ending that `rounds` or `points_to_win` brings about now, or None."""
        rounds = self.rules["rounds"]
        target = self.rules["points_to_win"]
        if rounds and self.round == rounds and self.round_is_to_begin():
            self.seen["rounds with extra turns"] += self.turns > rounds * len(self.seats)
            return "rounds"
        if target and any(self.ledger.earned(seat) + bonus(self, seat) >= target for seat in self.seats):
            if self.may_end_now():
                return "points to win"
            self.seen["played on for equal turns"] += 1
        return None

    def can_lay(self, seat, names=None):
        """Return whether a tile of the seat's hand, or of the rows in `names`, has a move for that seat."""
        looks = self.deck.looks(self.hands[seat] if names is None else names)
        return any(conditions.allowed_moves(self, seat, looks))

    def some_design_fits(self):
        """Return whether any design of the deck has a move for any seat, wherever its copies are."""
        designs = self.deck.shuffled(self.rules["tables"])
        return any(self.can_lay(seat, designs) for seat in self.seats)

    def stalled(self):
        """Return whether no tile can ever be laid again, however the players draw, swap or discard."""
        if self.rules["stuck"] in ("discard", "redraw"):
            return not self.some_design_fits()
        if self.supply.left() and self.rules["draw"] != "refill":
            return False
        if any(map(self.can_lay, self.seats)):
            return False
        swappers = [seat for seat in self.seats if self.rules["stuck"] == "swap" and self.hands[seat]]
        return not any(self.can_lay(seat, self.supply.pile) for seat in swappers)

    def cause_of_deadlock(self):
        """Return why a stalled game stalled: no open end, no fitting tile left, or no fitting design."""
        if not any(table.open_ends for table in self.tables):
            return "closed"
        return "starved" if self.some_design_fits() else "trapped"

    def is_early(self):
        """Return whether fewer than `early_below` of the tiles in play were laid.

        The tiles in play are those dealt or left to draw, or fewer if there is room or time for fewer.
        """
        rules = self.rules
        cells_per_tile = 2 if self.deck.shape == "domino" else 1
        limits = [self.dealt_and_left]
        for bound in {rules["table"], rules["frame"]} - {"unbounded", None, ""}:
            room = (cells_of(bound) - 1) // cells_per_tile  # one cell is the opening tile's
            limits.append(room * len(self.tables))
        if board := self.tables[0].board:
            limits.append(len(board.empty_at_start) // cells_per_tile * len(self.tables))
        if rules["rounds"] and not rules["again"]:
            limits.append(rules["rounds"] * len(self.seats) * rules["tiles_per_turn"])
        share = Fraction(str(rules["early_below"]))
        is_early = self.tiles_laid < share * min(limits)
        self.seen["late for want of room"] += not is_early and self.tiles_laid < share * self.dealt_and_left
        return is_early

    # ---- A turn

    def take_next_turn(self, steps):
        """Give the turn to the seat that is to move, outside a draft. `steps()` plays it."""
        seat = self.seat_to_move()
        is_extra = self.extra_turn_is_due
        self.round += self.round_is_to_begin()
        self.extra_turn_is_due = False
        self.take_turn(seat, steps)
        self.seen["extra turn"] += is_extra
        self.seen["extra turn of seat 1"] += is_extra and seat == 1
        self.seen["extra turn earned another"] += is_extra and self.extra_turn_is_due

    def take_turn(self, seat, steps):
        """Give the seat a turn, which `steps()` plays."""
        self.seat = seat
        self.hand = self.hands[seat]
        self.table = self.table_of[seat]
        self.agent.begin_turn(seat)
        steps()
        self.agent.end_turn([self.ledger.earned(other) for other in self.seats])
        self.turns += 1

    def ordinary_turn(self):
        """Draw, lay and refill as the rule `draw` says."""
        draw = self.rules["draw"]
        left = self.supply.left
        if left() and (draw == "before" or (draw == "when-stuck" and not self.can_lay(self.seat))):
            self.draw()
        while draw == "until-playable" and left() and not self.can_lay(self.seat):
            self.draw()
        self.lay_or_be_stuck()
        while draw == "refill" and left() and self.hand.total() < self.rules["hand"]:
            self.draw()

    def draft_turn(self, name, opens_round):
        """Lay the tile that was picked last round, and pick the next. The first mover turns up the line."""
        if opens_round:
            self.supply.turn_up_line()
        self.hand[name] += 1
        self.lay_or_be_stuck()
        if self.supply.line:
            self.supply.pick_from_line(self.seat)

    def draw(self):
        """Draw one tile into the mover's hand."""
        self.hand[self.supply.draw()] += 1

    def lay_or_be_stuck(self):
        """Lay at least one tile if any fits, redrawing where the rules allow. If none does, be stuck."""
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
        """Count a stuck turn, and discard, swap or pass as the rule `stuck` says."""
        self.stuck_turns += 1
        if self.rules["may_lay"]:
            self.seen["stuck by may_lay"] += any(self.table.moves(self.deck.looks(self.hand)))
        if self.rules["stuck"] in ("discard", "redraw"):
            self.discard()
            self.seen["nothing to redraw"] += self.rules["stuck"] == "redraw"
        elif self.rules["stuck"] == "swap" and self.supply.pile:
            self.swap()
        else:
            self.seen["pass"] += 1

    def discard(self):
        """Discard a tile of the mover's choice."""
        name = self.agent.pick("discard", self.hand, "the hand")
        remove(self.hand, name)

    def swap(self):
        """Swap a tile with one from the pile. The mover may decline while somebody can still lay."""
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
        """Lay up to `most` tiles, and return how many. The mover may stop after `least`."""
        laid = 0
        common = self.deck.kinds  # the kinds that every tile of the turn has continued
        while laid < most:
            looks = self.deck.looks(self.hand)
            coverage.note_options(self.seen, self.table, looks)
            moves = set(conditions.allowed_moves(self, self.seat, looks))
            if self.rules["one_kind_per_turn"]:
                moves = {move for move in moves if common & self.table.kinds_continued(*move)}
            moves = conditions.compulsory_moves(self, self.seat, moves)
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
        """Carry out a replay's "lay": place the tile, offer a follower, pay, and see what follows."""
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
            returned = followers.send_home(self.table, cell, self.goals)
            self.seen["follower returned"] += returned
        if self.rules["again"]:
            self.test_again(list(look.cover(cell)))

    def test_again(self, cells):
        """Give the mover an extra turn if `again` holds for the tile just laid on these cells."""
        if not conditions.holds(self, "again", self.seat, cells):
            self.seen["extra turn for an earlier tile"] += self.extra_turn_is_due
        elif self.is_last_round:
            self.seen["no extra turn in a last round"] += 1
        else:
            self.extra_turn_is_due = True

    def offer_follower(self, lay, cell):
        """Let the mover put a follower on the tile just laid, if one is in hand and a strand is free."""
        if followers.placed(self.table, self.seat) == self.rules["followers"]:
            self.seen["no follower left"] += 1
            return
        free = followers.free_strands(self.table, cell, self.goals)
        if not free:
            return
        strand = self.agent.claim(lay, free)
        if strand:
            self.table.followers[cell, strand] = self.seat
            self.seen["site claimed"] += not strand.ends
        else:
            self.seen["claim declined"] += 1
