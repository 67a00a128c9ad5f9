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
    result = game.play(agent)
    agent.check_end(result)
    return game.seen


class Referee:
    """Answers a game's questions from a replay, and raises Foul if an answer is not allowed.

    Tiles go by the names of their rows. A pile, hand or market is a Counter of those, which an agent never
    changes.
    """

    def __init__(self, game, replay, random_seats):
        self.game = game
        self.deck = game.deck
        self.seen = game.seen
        self.replay = replay
        self.random_seats = random_seats
        self.starts = replay.get("starts", [replay["start"]] * replay["players"])
        self.first_picks = deque(replay.get("first_picks") or [])
        self.where = "the deal"

    def require(self, holds, complaint):
        """Raise Foul with this complaint, and the place in the game, unless the condition holds."""
        if not holds:
            raise Foul(f"game {self.replay.get('number')}, {self.where}: {complaint}")

    def agree(self, key, reported, value):
        """Require that what the replay reported under this key is the true value."""
        self.require(reported == value, f"{key} should be {value}, not {reported}")

    def require_in(self, source, what, names):
        """Require that `source` holds these tiles. `what` names it in the complaint."""
        for name, copies in Counter(names).items():
            self.require(source[name] >= copies, f"{what} has no '{name}'")

    # ---- Before the first turn

    def opening(self, number, pile):
        """Return the opening tile of the table with this number, from 0."""
        self.require(number < len(self.starts), "each table needs an opening tile")
        name = self.starts[number]
        self.require_in(self.deck.counts, "the deck", [name])
        opener = self.deck.start or self.deck.first_row_like(name)
        self.require(name == opener, f"the table should open with '{opener}'")
        in_pile = any(pile[row] for row in self.deck.rows_like(name))
        self.require(self.deck.start or in_pile, f"the pile has no '{name}'")
        return name

    def hand(self, seat, pile, size):
        """Return the `size` tiles that the seat is dealt."""
        hands = self.replay["hands"]
        self.require([len(hand) for hand in hands] == [size] * len(self.game.seats), "a misdeal")
        self.require_in(pile, "the pile", hands[seat - 1])
        return hands[seat - 1]

    def set_aside(self, pile, due, spare):
        """Return the `due` tiles set aside. `spare` more, too few for a draft's line, may be listed too."""
        names = self.replay["set_aside"]
        self.require(len(names) in (due, due + spare), f"{due} tiles should be set aside")
        self.seen["too few for a line"] += spare > 0
        self.require_in(pile, "the pile", names)
        return names

    def first_shown(self, pile, size):
        """Return the `size` tiles of the first market, or of a draft's first line."""
        names = self.replay.get("market") or []
        self.require(len(names) == size, f"{size} tiles should be turned up")
        return self.turned_up(pile, names)

    def turned_up(self, pile, names):
        """Require that these tiles come from the pile in order of rank, and return them."""
        self.require_in(pile, "the pile", names)
        ranks = [self.deck.tiles[name].rank for name in names]  # all 0, but in a draft
        self.require(ranks == sorted(ranks), f"the line is not in order of rank: {names}")
        return names

    def first_pick(self, seat, free):
        """Return the place that the seat picks in the first line. `free` has the tile at each free place."""
        self.require(self.first_picks, f"seat {seat} must make a first pick")
        pick = self.first_picks.popleft()
        self.require(pick["seat"] == seat, f"seat {pick['seat']} picks out of turn")
        self.is_random = seat in self.random_seats
        return self.place_picked(pick, free)

    def colours(self, on_offer):
        """Return each seat's colour from those on offer, or None in a game without colours."""
        colours = self.replay["colours"]
        self.require((colours is None) == (on_offer is None), "colours go with longest-rope or colour goals")
        if colours is not None:
            different = len(colours) == len(on_offer & set(colours)) == len(self.game.seats)
            self.require(different, f"each player needs a different colour of {on_offer}, not {colours}")
        return colours

    def cards(self, names, shared, secret):
        """Return which cards of `names` are turned up and which each seat holds, or None if there are none.

        `shared` cards must be turned up, and each seat must hold `secret` cards.
        """
        cards = self.replay.get("cards")
        self.require((cards is None) == (not names), "cards go with goals that are cards")
        if cards is None:
            return None
        self.agree("the number of shared cards", len(cards["shared"]), shared)
        sizes = [len(hand) for hand in cards["secret"]]
        self.agree("the numbers of secret cards", sizes, [secret] * len(self.game.seats))
        dealt = [name for hand in (cards["shared"], *cards["secret"]) for name in hand]
        self.require_in(Counter(names), "the deck of cards", dealt)
        habits.note(self.seen, "deal the first card", names[0] in dealt, len(dealt) / len(names))
        return cards

    # ---- A turn

    def begin_turn(self, seat):
        """Move on to the replay's next turn, which must be this seat's."""
        self.where = f"turn {self.game.turns + 1}, seat {seat}"
        self.require(self.game.turns < len(self.replay["turns"]), "the game is not over")
        self.turn = self.replay["turns"][self.game.turns]
        self.require(self.turn["seat"] == seat, f"seat {self.turn['seat']} plays out of turn")
        self.is_random = seat in self.random_seats
        self.events = deque(self.turn["events"])
        self.lists = {key: deque(self.turn[key]) for key in ("choices", "claims") if key in self.turn}

    def end_turn(self, earned):
        """Require that the turn holds nothing more, and that each seat has `earned` what the replay says."""
        self.require(not self.events, f"not allowed: {list(self.events)}")
        for key, lists in self.lists.items():
            self.require(not lists, f"{key} are listed where there were none")
        if "earned" in self.turn:
            self.agree("earned", self.turn["earned"], earned)
            self.seen["earned checked"] += any(earned)

    def next_is(self, action):
        """Return whether the turn's next event is of this kind, such as "lay"."""
        return bool(self.events) and action in self.events[0]

    def demand(self, action):
        """Take and return the turn's next event, which must be of this kind."""
        self.require(self.next_is(action), f"the player must {action}, but next comes {list(self.events)}")
        self.seen[action] += 1
        return self.events.popleft()

    def pick(self, action, source, what):
        """Return the tile of `source` that is drawn, taken or discarded. `what` names the source."""
        name = self.demand(action)[action]
        self.require_in(source, what, [name])
        if self.is_random and action != "draw":
            designs = [self.deck.designs[other] for other in source.elements()]
            habits.note_commonest(
                self.seen, f"{action} the commonest design", self.deck.designs[name], designs
            )
        return name

    def show(self, pile, size):
        """Return the `size` tiles that are turned up from the pile."""
        return self.turned_up(pile, [self.demand("show")["show"] for _ in range(size)])

    def pick_from_line(self, free):
        """Return the place that the mover picks in the line. `free` has the tile at each free place."""
        return self.place_picked(self.demand("take"), free)

    def place_picked(self, pick, free):
        """Return the place that a "take" names, which must be free and hold the tile that it names."""
        place = pick.get("place")
        self.require(free.get(place) == pick["take"], f"{pick} is not among the free tiles, {free}")
        if self.is_random:
            habits.note(self.seen, "pick the first free tile", place == min(free), 1 / len(free))
            designs = {other: self.deck.designs[name] for other, name in free.items()}
            habits.note_commonest(self.seen, "pick the commonest design", designs[place], designs.values())
        return place

    def swap(self, hand, pile, may_pass):
        """Return the tile given up and the tile drawn, or None if the mover may decline and does."""
        if may_pass and not self.is_random and not self.next_is("swap"):
            return None
        event = self.demand("swap")
        self.require_in(hand, "the hand", [event["swap"]])
        self.require_in(pile, "the pile", [event["for"]])
        return event["swap"], event["for"]

    def lay(self, hand, moves, may_stop):
        """Return the "lay" of one of the legal `moves`, or None if the mover may stop and does."""

        def read(event):
            """Return the (cell, look) that a "lay" means."""
            self.require_in(hand, "the hand", [event["lay"]])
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
            chosen = self.deck.designs[event["lay"]]
            options = [design[look] for _, look in moves]
            habits.note_commonest(self.seen, "lay the design with most moves", chosen, options)
        return event

    def claim(self, lay, free):
        """Return the strand claimed on the tile just laid, or None. `free` has each free strand's network."""
        strands = self.deck.strands_by_claim(lay)

        def read(event):
            """Return the strand that a "claim" means."""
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
        """Require that the turn's next list under this key, if it has the key, names each legal thing once.

        `read` turns an entry of the list into such a thing, and `noun` says what it is.
        """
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
        """Return each seat's guess at each other seat's colour, or None where no guesses are `due`."""
        self.where = "the end"
        guesses = self.replay["guesses"]
        seats = self.game.seats
        self.require((guesses is not None) == due, "guesses are amiss")
        if due:
            self.require(len(guesses) == len(seats), "each player guesses")
            for seat, row in zip(seats, guesses, strict=True):
                # The random bot never guesses its own colour.
                ruled_out = {self.game.colours[seat - 1]} if seat in self.random_seats else set()
                of_others = row[: seat - 1] + row[seat:]
                is_whole = len(row) == len(seats) and row[seat - 1] is None
                names_kinds = (self.deck.kinds - ruled_out).issuperset(of_others)
                self.require(is_whole and names_kinds, f"seat {seat} cannot guess {row}")
        return guesses

    def check_end(self, result):
        """Require that the replay ends here, and with this result."""
        replay = self.replay
        turns = self.game.turns
        self.require(turns == len(replay["turns"]), f"the game was over after {turns} turns")
        self.require(not self.first_picks, f"first picks that are not allowed: {list(self.first_picks)}")
        self.agree("shape", replay.get("shape", self.deck.shape), self.deck.shape)
        opened = [table for table in self.game.tables if table.opening_cells]
        self.agree("start", replay["start"], self.starts[0] if opened else None)
        if "starts" in replay:
            self.agree("the number of starts", len(self.starts), len(opened))
        for key, value in result.items():
            if key != "goals" or key in replay["result"]:
                self.agree(key, replay["result"][key], value)
        self.seen["goals checked"] += bool(replay["result"].get("goals"))
