"""Follow a replay event by event, and call a foul at the first thing that the rules do not allow."""

from collections import Counter, deque
from fractions import Fraction

from . import scoring
from .deck import Deck
from .table import Table

DEFAULT_RULES = {
    "hand": 5,
    "open_hands": False,
    "set_aside": 0,
    "draw": "refill",
    "tiles_per_turn": 1,
    "one_kind_per_turn": False,
    "stuck": "pass",
    "keep_open": "off",
    "rotations": 4,
    "table": "unbounded",
    "rim": "blank",
    "match": {},
    "ending": "out",
    "equal_turns": False,
    "scoring": "fewest-tiles",
    "bonus": {},
    "ties": "shared",
    "rope": "piece",
    "rope_breaks_ties": True,
    "guessing": False,
    "match_points": {},
    "close_points": {},
    "hand_penalty": 0,
    "early_below": 0.5,
}


class Foul(AssertionError):
    """The replay breaks a rule, or reports something other than what happened."""


def referee(deck_text, rules, replay, random_seats=()):
    """Raise Foul unless the replay is a whole, legal game with the right result.

    Rules that are not given take their defaults. Where a turn lists its `choices`, they must be exactly the
    legal moves. `random_seats` (from 1) are also held to the habits of the random bot.
    Returns a count of the things that happened, by which tests know what they have covered.
    """
    game = Referee(deck_text, DEFAULT_RULES | rules, replay, random_seats)
    game.follow()
    return game.seen


class Referee:
    def __init__(self, deck_text, rules, replay, random_seats):
        self.deck = Deck(deck_text, rules["rotations"])
        self.rules, self.replay, self.random_seats = rules, replay, random_seats
        self.seats = range(1, replay["players"] + 1)
        self.pile = self.deck.counts.copy()
        self.hands = {seat: Counter() for seat in self.seats}
        self.earned = {seat: Counter() for seat in self.seats}
        self.turns = self.stuck_turns = 0
        self.seen = Counter()
        self.where = "the deal"

    def follow(self):
        self.deal()
        deadlock = self.play()
        self.where = "the end"
        self.require(self.turns == len(self.replay["turns"]), f"the game was over after {self.turns} turns")
        self.check_secrets()
        for key, value in self.result(deadlock).items():
            reported = self.replay["result"][key]
            self.require(reported == value, f"{key} should be {value}, not {reported}")

    def require(self, holds, complaint):
        if not holds:
            raise Foul(f"game {self.replay.get('number')}, {self.where}: {complaint}")

    def take(self, name, source, what):
        self.require(source[name] > 0, f"{what} has no '{name}'")
        source -= Counter([name])

    # ---- The game

    def deal(self):
        start, hands, aside = (self.replay[key] for key in ("start", "hands", "set_aside"))
        self.take(start, self.pile, "the deck")
        opener = self.deck.start or self.deck.first_row_like(start)
        self.require(start == opener, f"the table should open with '{opener}'")
        self.table = Table(self.deck, self.rules, self.deck.tiles[start])
        self.require([len(hand) for hand in hands] == [self.rules["hand"] for _ in self.seats], "a misdeal")
        for seat in self.seats:
            for name in hands[seat - 1]:
                self.take(name, self.pile, "the pile")
                self.hands[seat][name] += 1
        due = self.pile.total() if self.rules["set_aside"] == "rest" else self.rules["set_aside"]
        self.require(len(aside) == due, f"{due} tiles should be set aside")
        for name in aside:
            self.take(name, self.pile, "the pile")

    def play(self):
        """Follow turns to the end of the game. Returns the cause of its deadlock, or None."""
        ending = self.rules["ending"]
        while True:
            someone_out = ending == "out" and not all(self.hands.values())
            if ending == "last-round" and not self.pile:
                for _ in self.seats:
                    self.follow_turn(self.last_turn)
                return self.finish("last round")
            if ending == "all-laid" and not self.pile and not any(self.hands.values()):
                return self.finish("all laid")
            if someone_out and (self.seat_to_move() == 1 or not self.rules["equal_turns"]):
                return self.finish("out")
            if self.stalled():
                return self.finish("out, then stalled") if someone_out else self.deadlock()
            self.follow_turn(self.ordinary_turn)

    def seat_to_move(self):
        return self.turns % len(self.seats) + 1

    def can_lay(self, *holders):
        return self.table.has_move(self.deck.looks(name for holder in holders for name in holder))

    def stalled(self):
        if self.rules["stuck"] == "discard":
            return not self.table.has_move(self.table.any_design)
        if self.pile and self.rules["draw"] != "refill":
            return False
        if any(self.can_lay(hand) for hand in self.hands.values()):
            return False
        return not (self.rules["stuck"] == "swap" and self.can_lay(self.pile))

    def finish(self, how):
        self.seen[how] += 1

    def deadlock(self):
        if not self.table.open_ends:
            cause = "closed"
        else:
            cause = "starved" if self.table.has_move(self.table.any_design) else "trapped"
        self.seen[cause] += 1
        return cause

    # ---- A turn

    def follow_turn(self, steps):
        self.seat = self.seat_to_move()
        self.where = f"turn {self.turns + 1}, seat {self.seat}"
        self.require(self.turns < len(self.replay["turns"]), "the game is not over")
        turn = self.replay["turns"][self.turns]
        self.require(turn["seat"] == self.seat, f"seat {turn['seat']} plays out of turn")
        self.hand = self.hands[self.seat]
        self.events = deque(turn["events"])
        self.choices = deque(turn["choices"]) if "choices" in turn else None
        steps()
        self.require(not self.events, f"not allowed: {list(self.events)}")
        self.require(not self.choices, "choices are listed where there were none")
        self.turns += 1

    def ordinary_turn(self):
        draw = self.rules["draw"]
        if self.pile and (draw == "before" or (draw == "when-stuck" and not self.can_lay(self.hand))):
            self.draw()
        while draw == "until-playable" and self.pile and not self.can_lay(self.hand):
            self.draw()
        if not self.lay_tiles(least=1, most=self.rules["tiles_per_turn"]):
            if self.hand:
                self.be_stuck()
            else:
                self.seen["empty-handed turn"] += 1
        while draw == "refill" and self.pile and self.hand.total() < self.rules["hand"]:
            self.draw()

    def last_turn(self):
        self.lay_tiles(least=0, most=1)

    def next_is(self, action):
        return bool(self.events) and action in self.events[0]

    def demand(self, action):
        self.require(self.next_is(action), f"the player must {action}, but next comes {list(self.events)}")
        self.seen[action] += 1
        return self.events.popleft()

    def draw(self):
        name = self.demand("draw")["draw"]
        self.take(name, self.pile, "the pile")
        self.hand[name] += 1

    def lay_tiles(self, least, most):
        """Follow the turn's lays, and return how many there were."""
        laid, common = 0, self.deck.kinds  # the kinds that every tile of the turn has continued
        while laid < most:
            moves = set(self.table.moves(self.deck.looks(self.hand)))
            if self.rules["one_kind_per_turn"]:
                moves = {(cell, tile) for cell, tile in moves if common & self.table.kinds_facing(cell)}
            if not moves:
                break
            self.check_choices(moves)
            if laid >= least and not self.next_is("lay"):
                self.require(self.seat not in self.random_seats, "the random bot lays while it can")
                self.seen["stop"] += 1
                break
            event = self.demand("lay")
            cell, tile = self.read_move(event)
            self.require((cell, tile) in moves, f"an illegal move: {event}")
            common = common & self.table.kinds_facing(cell)
            self.lay(event["lay"], cell, tile)
            laid += 1
        self.seen["several in a turn"] += laid > 1
        return laid

    def lay(self, name, cell, tile):
        self.take(name, self.hand, "the hand")
        self.table.lay(cell, tile)
        if self.rules["scoring"] == "points":
            self.earned[self.seat].update(scoring.points_earned(self.table, cell, self.rules))

    def read_move(self, event):
        name = event["lay"]
        self.require(name in self.hand, f"the hand has no '{name}'")
        self.require(event["rotation"] in self.deck.rotations, f"a rotation that is not allowed: {event}")
        return (event["x"], event["y"]), self.deck.turned[name][event["rotation"]]

    def check_choices(self, moves):
        if self.choices is None:
            return
        self.require(self.choices, f"no choices are listed, but there are {len(moves)} legal moves")
        events = self.choices.popleft()
        listed = [self.read_move(event) for event in events]
        illegal = [event for event, move in zip(events, listed, strict=True) if move not in moves]
        self.require(not illegal, f"illegal moves are listed: {illegal}")
        self.require(len(listed) == len(set(listed)), "a move is listed twice")
        missing = moves.difference(listed)
        self.require(not missing, f"legal moves are not listed: {missing}")

    def be_stuck(self):
        self.stuck_turns += 1
        if self.rules["stuck"] == "discard":
            self.take(self.demand("discard")["discard"], self.hand, "the hand")
        elif self.rules["stuck"] == "swap" and self.pile:
            may_pass = self.seat not in self.random_seats and self.can_lay(*self.hands.values())
            if may_pass and not self.next_is("swap"):
                self.seen["swap declined"] += 1
            else:
                self.swap()
        else:
            self.seen["pass"] += 1

    def swap(self):
        event = self.demand("swap")
        self.take(event["swap"], self.hand, "the hand")
        self.take(event["for"], self.pile, "the pile")
        self.hand[event["for"]] += 1
        self.pile[event["swap"]] += 1

    # ---- The result

    def check_secrets(self):
        colours, guesses = self.replay["colours"], self.replay["guesses"]
        ropes_scored = self.rules["scoring"] == "longest-rope"
        self.require((colours is not None) == ropes_scored, "colours go with longest-rope")
        self.require((guesses is not None) == (ropes_scored and self.rules["guessing"]), "guesses are amiss")
        if colours is not None:
            different = len(colours) == len(self.deck.kinds & set(colours)) == len(self.seats)
            self.require(different, f"each player needs a different colour of the deck, not {colours}")
        if guesses is not None:
            self.require(len(guesses) == len(self.seats), "each player guesses")
            for seat, row in zip(self.seats, guesses, strict=True):
                named = self.deck.kinds - ({colours[seat - 1]} if seat in self.random_seats else set())
                others = row[: seat - 1] + row[seat:]
                whole = len(row) == len(self.seats) and row[seat - 1] is None
                self.require(whole and named.issuperset(others), f"seat {seat} cannot guess {row}")

    def result(self, deadlock):
        way = self.rules["scoring"]
        laid = len(self.table.tiles) - 1
        in_play = self.deck.counts.total() - 1 - len(self.replay["set_aside"])
        if self.rules["table"] != "unbounded":
            width, height = map(int, self.rules["table"].split("x"))
            in_play = min(in_play, width * height - 1)
        scores = [self.score(seat) + self.bonus(seat) for seat in self.seats]
        ropes = [self.rope(seat) for seat in self.seats] if way == "longest-rope" else None
        points = {
            source: sum(earned[source] for earned in self.earned.values())
            for source in ("tiles", "matches", "closes")
        }
        return {
            "turns": self.turns,
            "tiles_laid": laid,
            "stuck_turns": self.stuck_turns,
            "deadlock": deadlock,
            "early": deadlock is not None and laid < Fraction(str(self.rules["early_below"])) * in_play,
            "ropes": ropes,
            "aim": scoring.aim_met(self.table) if way == "knots-tied" else None,
            "points": points if way == "points" else None,
            "scores": scores,
            "winners": scoring.winners(scores, ropes, self.rules),
        }

    def score(self, seat):
        held = self.hands[seat].total()
        match self.rules["scoring"]:
            case "fewest-tiles":
                return -held
            case "longest-rope":
                return self.rope(seat) - held + self.right_guesses(seat)
            case "knots-tied":
                return scoring.knots_tied(self.table) - held - self.pile.total()
            case "points":
                return self.earned[seat].total() - self.rules["hand_penalty"] * held
            case "none":
                return 0

    def bonus(self, seat):
        bonus = self.rules["bonus"]
        return bonus.get(str(seat), 0) + (bonus.get("last", 0) if seat == self.seats[-1] else 0)

    def rope(self, seat):
        return scoring.rope(self.table, self.replay["colours"][seat - 1], self.rules["rope"])

    def right_guesses(self, seat):
        if self.replay["guesses"] is None:
            return 0
        pairs = zip(self.replay["guesses"][seat - 1], self.replay["colours"], strict=True)
        return sum(guess == colour for guess, colour in pairs)
