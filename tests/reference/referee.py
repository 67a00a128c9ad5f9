"""Follow a replay event by event, and call a foul at the first thing that the rules do not allow."""

from collections import Counter, deque

from . import habits
from .game import Game
from .rules import DEFAULT_RULES as DEFAULT_RULES


class Foul(AssertionError):
    """The replay breaks a rule, or reports something other than what happened."""


def referee(deck_text, rules, replay, random_seats=(), parameters=None):
    """Raise Foul unless the replay is a whole, legal game with the right payments and result.

    Rules that are absent or None take their defaults. `shape`, `starts`, `result.goals` and a turn's `earned`
    are checked where present, and so are its `choices` and `claims`, which must be exactly the legal ones.
    `random_seats` (from 1) are also held to the habits of the random bot; see `habits.deviations`.
    Returns a count of the things that happened, by which tests know what they have covered.
    """
    game = Game(deck_text, rules, replay["players"], parameters)
    agent = Referee(game, replay, random_seats)
    agent.check_end(game.play(agent))
    return game.seen


class Referee:
    """Answers a game's questions from a replay."""

    def __init__(self, game, replay, random_seats):
        self.game, self.deck, self.seen = game, game.deck, game.seen
        self.replay, self.random_seats = replay, random_seats
        self.starts = replay.get("starts", [replay["start"]] * replay["players"])
        self.first_picks = deque(replay.get("first_picks") or [])
        self.where = "the deal"

    def require(self, holds, complaint):
        if not holds:
            raise Foul(f"game {self.replay.get('number')}, {self.where}: {complaint}")

    def agree(self, key, reported, value):
        self.require(reported == value, f"{key} should be {value}, not {reported}")

    def found_in(self, source, what, names):
        for name, copies in Counter(names).items():
            self.require(source[name] >= copies, f"{what} has no '{name}'")
        return names

    # ---- Before the first turn

    def opening(self, number, pile):
        self.require(number < len(self.starts), "each table needs an opening tile")
        (name,) = self.found_in(self.deck.counts, "the deck", [self.starts[number]])
        opener = self.deck.start or self.deck.first_row_like(name)
        self.require(name == opener, f"the table should open with '{opener}'")
        in_pile = any(pile[row] for row in self.deck.rows_like(name))
        self.require(self.deck.start or in_pile, f"the pile has no '{name}'")
        return name

    def hand(self, seat, pile, size):
        hands = self.replay["hands"]
        self.require([len(hand) for hand in hands] == [size for _ in self.game.seats], "a misdeal")
        return self.found_in(pile, "the pile", hands[seat - 1])

    def set_aside(self, pile, due, spare):
        """The `spare` tiles, too few for a line of a draft, may be listed or not."""
        names = self.replay["set_aside"]
        self.require(len(names) in (due, due + spare), f"{due} tiles should be set aside")
        self.seen["too few for a line"] += spare > 0
        return self.found_in(pile, "the pile", names)

    def first_shown(self, pile, size):
        names = self.replay.get("market") or []
        self.require(len(names) == size, f"{size} tiles should be turned up")
        return self.turned_up(pile, names)

    def turned_up(self, pile, names):
        self.found_in(pile, "the pile", names)
        ranks = [self.deck.tiles[name].rank for name in names]  # all 0, but in a draft
        self.require(ranks == sorted(ranks), f"the line is not in order of rank: {names}")
        return names

    def first_pick(self, seat, free):
        self.require(self.first_picks, f"seat {seat} must make a first pick")
        pick = self.first_picks.popleft()
        self.require(pick["seat"] == seat, f"seat {pick['seat']} picks out of turn")
        self.is_random = seat in self.random_seats
        return self.place_picked(pick, free)

    def colours(self, on_offer):
        colours = self.replay["colours"]
        self.require((colours is None) == (on_offer is None), "colours go with longest-rope or colour goals")
        if colours is not None:
            different = len(colours) == len(on_offer & set(colours)) == len(self.game.seats)
            self.require(different, f"each player needs a different colour of {on_offer}, not {colours}")
        return colours

    # ---- A turn

    def begin_turn(self, seat):
        self.where = f"turn {self.game.turns + 1}, seat {seat}"
        self.require(self.game.turns < len(self.replay["turns"]), "the game is not over")
        self.turn = self.replay["turns"][self.game.turns]
        self.require(self.turn["seat"] == seat, f"seat {self.turn['seat']} plays out of turn")
        self.is_random = seat in self.random_seats
        self.events = deque(self.turn["events"])
        self.lists = {key: deque(self.turn[key]) for key in ("choices", "claims") if key in self.turn}

    def end_turn(self, earned):
        self.require(not self.events, f"not allowed: {list(self.events)}")
        for key, lists in self.lists.items():
            self.require(not lists, f"{key} are listed where there were none")
        if "earned" in self.turn:
            self.agree("earned", self.turn["earned"], earned)
            self.seen["earned checked"] += any(earned)

    def next_is(self, action):
        return bool(self.events) and action in self.events[0]

    def demand(self, action):
        self.require(self.next_is(action), f"the player must {action}, but next comes {list(self.events)}")
        self.seen[action] += 1
        return self.events.popleft()

    def pick(self, action, source, what):
        (name,) = self.found_in(source, what, [self.demand(action)[action]])
        if self.is_random and action != "draw":
            designs = [self.deck.designs[other] for other in source.elements()]
            habits.note_commonest(
                self.seen, f"{action} the commonest design", self.deck.designs[name], designs
            )
        return name

    def show(self, pile, size):
        return self.turned_up(pile, [self.demand("show")["show"] for _ in range(size)])

    def pick_from_line(self, free):
        return self.place_picked(self.demand("take"), free)

    def place_picked(self, pick, free):
        place = pick.get("place")
        self.require(free.get(place) == pick["take"], f"{pick} is not among the free tiles, {free}")
        if self.is_random:
            habits.note(self.seen, "pick the first free tile", place == min(free), 1 / len(free))
            designs = {other: self.deck.designs[name] for other, name in free.items()}
            habits.note_commonest(self.seen, "pick the commonest design", designs[place], designs.values())
        return place

    def swap(self, hand, pile, may_pass):
        if may_pass and not self.is_random and not self.next_is("swap"):
            return None
        event = self.demand("swap")
        return self.found_in(hand, "the hand", [event["swap"]]) + self.found_in(
            pile, "the pile", [event["for"]]
        )

    def lay(self, hand, moves, may_stop):
        def read(event):
            self.found_in(hand, "the hand", [event["lay"]])
            self.require(event["rotation"] in self.deck.rotations, f"a rotation that is not allowed: {event}")
            return self.deck.move_of(event)

        self.check_list("choices", "move", read, moves)
        if may_stop and not self.next_is("lay"):
            self.require(not self.is_random, "the random bot lays while it can")
            return None
        event = self.demand("lay")
        self.require(read(event) in moves, f"an illegal move: {event}")
        if self.is_random:
            design = {look: self.deck.designs[name] for name in hand for look in self.deck.designs[name]}
            chosen, options = self.deck.designs[event["lay"]], [design[look] for _, look in moves]
            habits.note_commonest(self.seen, "lay the design with most moves", chosen, options)
        return event

    def claim(self, lay, free):
        """`free` holds the network of each strand that may be claimed."""
        strands = self.deck.strands_by_claim(lay)

        def read(event):
            self.require((event["claim"], event["at"]) in strands, f"'{lay['lay']}' has no such end: {event}")
            return strands[event["claim"], event["at"]]

        self.check_list("claims", "claim", read, set(free))
        strand = None
        if self.next_is("claim"):
            event = self.demand("claim")
            strand = read(event)
            self.require(strand in free, f"an illegal claim: {event}")
        if self.is_random:
            habits.note(self.seen, "put no follower", strand is None, 1 / (len(free) + 1))
            networks = [*free.values(), None]
            habits.note_commonest(
                self.seen, "claim the network with most strands", free.get(strand), networks
            )
        return strand

    def check_list(self, key, noun, read, legal):
        """The turn's next list under this key, if it has the key, must name each legal thing once."""
        if key not in self.lists:
            return
        self.require(self.lists[key], f"no {key} are listed, but there are {len(legal)} legal {noun}s")
        events = self.lists[key].popleft()
        listed = [read(event) for event in events]
        illegal = [event for event, thing in zip(events, listed, strict=True) if thing not in legal]
        self.require(not illegal, f"illegal {noun}s are listed: {illegal}")
        self.require(len(listed) == len(set(listed)), f"a {noun} is listed twice")
        missing = legal.difference(listed)
        self.require(not missing, f"legal {noun}s are not listed: {missing}")
        self.seen[f"{key} checked"] += 1

    # ---- The end

    def guesses(self, due):
        self.where = "the end"
        guesses, seats = self.replay["guesses"], self.game.seats
        self.require((guesses is not None) == due, "guesses are amiss")
        if due:
            self.require(len(guesses) == len(seats), "each player guesses")
            for seat, row in zip(seats, guesses, strict=True):
                own = {self.game.colours[seat - 1]} if seat in self.random_seats else set()
                others = row[: seat - 1] + row[seat:]
                whole = len(row) == len(seats) and row[seat - 1] is None
                named = (self.deck.kinds - own).issuperset(others)
                self.require(whole and named, f"seat {seat} cannot guess {row}")
        return guesses

    def check_end(self, result):
        replay, turns = self.replay, self.game.turns
        self.require(turns == len(replay["turns"]), f"the game was over after {turns} turns")
        self.require(not self.first_picks, f"first picks that are not allowed: {list(self.first_picks)}")
        self.agree("shape", replay.get("shape", self.deck.shape), self.deck.shape)
        self.agree("start", replay["start"], self.starts[0])
        if "starts" in replay:
            self.agree("the number of starts", len(self.starts), len(self.game.tables))
        for key, value in result.items():
            if key != "goals" or key in replay["result"]:
                self.agree(key, replay["result"][key], value)
        self.seen["goals checked"] += bool(replay["result"].get("goals"))
