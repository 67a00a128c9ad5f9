"""Random games played by the reference engine itself, as replays."""

import random

from .game import Game


def random_replay(deck_text, rules, players, seed, parameters=None):
    """Return a whole replay of the random bot in every seat, with each turn's `choices` and `claims`."""
    game = Game(deck_text, rules, players, parameters)
    agent = RandomPlayer(game, seed)
    result = game.play(agent)
    start = next(iter(agent.replay["starts"]), None)
    return agent.replay | {"start": start, "result": result}


class RandomPlayer:
    """Answers a game's questions at random, and writes the answers down.

    Its methods are those of `Referee`, which says what each one asks.
    """

    def __init__(self, game, seed):
        self.game = game
        self.deck = game.deck
        self.random = random.Random(seed)
        self.replay = {
            "number": seed,
            "players": len(game.seats),
            "shape": game.deck.shape,
            "starts": [],
            "hands": [],
            "first_picks": [],
            "turns": [],
        }

    def some_of(self, source, size):
        """Return the names of `size` tiles, drawn from a Counter of copies without replacement."""
        return self.random.sample(sorted(source.elements()), size)

    def ranked(self, pile, size):
        """Return the names of `size` random tiles of the pile, in order of rank."""
        return sorted(self.some_of(pile, size), key=lambda name: self.deck.tiles[name].rank)

    def keep(self, key, value):
        """Write a value into the replay, and return it."""
        self.replay[key] = value
        return value

    def opening(self, number, pile):
        name = self.deck.start or self.deck.first_row_like(*self.some_of(pile, 1))
        self.replay["starts"].append(name)
        return name

    def hand(self, seat, pile, size):
        names = self.some_of(pile, size)
        self.replay["hands"].append(names)
        return names

    def set_aside(self, pile, due, spare):
        return self.keep("set_aside", self.some_of(pile, due + spare))

    def first_shown(self, pile, size):
        return self.keep("market", self.ranked(pile, size))

    def first_pick(self, seat, free):
        place = self.random.choice(list(free))
        self.replay["first_picks"].append({"seat": seat, "take": free[place], "place": place})
        return place

    def colours(self, on_offer):
        if not on_offer:
            return self.keep("colours", None)
        return self.keep("colours", self.random.sample(sorted(on_offer), len(self.game.seats)))

    def cards(self, names, shared, secret):
        if not names:
            return self.keep("cards", None)
        shuffled = self.random.sample(names, len(names))
        turned_up = [shuffled.pop() for _ in range(shared)]
        hands = [[shuffled.pop() for _ in range(secret)] for _ in self.game.seats]
        return self.keep("cards", {"shared": turned_up, "secret": hands})

    def begin_turn(self, seat):
        self.events = []
        self.turn = {"seat": seat, "events": self.events, "choices": [], "claims": []}

    def end_turn(self, earned):
        self.replay["turns"].append(self.turn | {"earned": earned})

    def pick(self, action, source, what):
        (name,) = self.some_of(source, 1)
        self.events.append({action: name})
        return name

    def show(self, pile, size):
        names = self.ranked(pile, size)
        self.events += [{"show": name} for name in names]
        return names

    def pick_from_line(self, free):
        place = self.random.choice(list(free))
        self.events.append({"take": free[place], "place": place})
        return place

    def swap(self, hand, pile, may_pass):
        (given,) = self.some_of(hand, 1)
        (drawn,) = self.some_of(pile, 1)
        self.events.append({"swap": given, "for": drawn})
        return given, drawn

    def lay(self, hand, moves, may_stop):
        ways = {
            look: (name, rotation)
            for name in sorted(hand)
            for rotation, look in self.deck.turned[name].items()
        }
        choices = []
        for name, rotation, (x, y) in sorted((*ways[look], cell) for cell, look in moves):
            east, south = self.deck.tiles[name].shift(rotation)
            choices.append({"lay": name, "x": x - east, "y": y - south, "rotation": rotation})
        self.turn["choices"].append(choices)
        chosen = self.random.choice(choices)
        self.events.append(chosen)
        return chosen

    def claim(self, lay, free):
        strands = self.deck.strands_by_claim(lay)
        ends = {strands[kind, at]: {"claim": kind, "at": at} for kind, at in sorted(strands)}
        claims = {strand: claim for strand, claim in ends.items() if strand in free}
        self.turn["claims"].append(list(claims.values()))
        strand = self.random.choice([*claims, None])
        if strand:
            self.events.append(claims[strand])
        return strand

    def guesses(self, due):
        def guess(seat, other):
            named = sorted(self.deck.kinds - {self.game.colours[seat - 1]})
            return None if other == seat else self.random.choice(named)

        seats = self.game.seats
        if not due:
            return self.keep("guesses", None)
        return self.keep("guesses", [[guess(seat, other) for other in seats] for seat in seats])
