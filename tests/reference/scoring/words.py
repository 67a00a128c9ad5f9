"""What the words of a formula mean. `formulas` lists them, and `subjects` what they may be said of."""

from functools import partial

from ..names import named_by
from ..tiles import edges_agree, kinds_on
from .formulas import GAME_WORDS, LIMIT, NETWORK_WORDS, SUMS
from .networks import closed_by
from .result import bonus
from .subjects import held, on_cells


class Reading:
    """Works out formulas as the game stands, with `seat` as the player. That is None where there is none."""

    def __init__(self, game, seat):
        self.game = game
        self.seat = seat
        self.counted = set()  # the (word, noun of its subject) that were not 0
        self.rarities = set()  # other things by which tests know what they have covered

    def value(self, formula, subject):
        """Return the value of a formula about this subject."""
        return formula.value(partial(self.word, subject))

    def words_counted(self):
        """Return the words that have had a value other than 0. All symbols go by the word "symbol"."""
        return {word for word, _ in self.counted}

    def word(self, subject, name, *arguments):
        """Return the value of a word or symbol. `arguments` are the names in its brackets, or a sum's F."""
        if not arguments and name in self.game.deck.symbols:
            value = count_symbols(subject, name)
            name = "symbol"
        elif name in SUMS:
            value = self.sum(subject, name, *arguments)
        elif name in GAME_WORDS:
            value = self.of_game(name, arguments)
        elif name == "tiles":
            value = subject.network.length if subject.network else len(subject.tiles)
        elif name in NETWORK_WORDS:
            value = self.of_network(subject.network, name, arguments)
        else:
            value = self.of_tile(subject, name, arguments)
        if value:
            self.counted.add((name, subject.noun))
            if name not in SUMS:
                self.rarities.update(f"{name}({argument})" for argument in arguments)
        return value

    def sum(self, subject, name, term):
        """Return the value of the sum of this name, whose F is the formula `term`."""
        values = [self.value(term, tile) for tile in self.summed_over(subject, name)]
        if any(values) and term.words & set(SUMS):
            self.rarities.add("sum in a sum")
        if name == "most":
            return max(values, default=0)
        if name == "least":
            return min(values, default=0)
        if abs(sum(values)) < LIMIT < sum(value for value in values if value > 0):
            self.rarities.add("sum past the limit and back")
        return sum(values)

    def summed_over(self, subject, name):
        """Return the tiles that the sum of this name goes over, each as a subject."""
        if name == "in_hand":
            # A draft's tile is in the hand only from the start of its turn until it is laid or discarded.
            return [held(self.game.deck.tiles[row]) for row in self.game.hands[self.seat].elements()]
        return [on_cells("tile", subject.table, [cell]) for cell in cells_summed(subject, name)]

    def of_game(self, name, goal_names):
        """Return the value of a word of the game that is no sum."""
        game = self.game
        match name:
            case "players":
                return len(game.seats)
            case "pile":
                return game.supply.left_to_play()
            case "round":
                return game.round
            case "score":
                return bonus(game, self.seat) + game.ledger.earned(self.seat)
            case "paid":
                (goal,) = named_by(goal_names, game.ledger.by_goal)
                return game.ledger.by_goal[goal][self.seat]

    def of_network(self, network, name, kind_names):
        """Return the value of a word that only a network has."""
        kinds = named_by(kind_names, self.game.deck.kinds)
        bordering = [other for kind in kinds for other in network.bordering(kind)]
        match name:
            case "closed":
                return network.closed
            case "open_ends":
                return network.open_ends
            case "loop":
                return network.is_loop
            case "beside":
                return len(bordering)
            case "beside_closed":
                return sum(other.closed for other in bordering)

    def of_tile(self, subject, name, names):
        """Return the value of a word of one tile, or of a whole domino. `names` are kinds, or a mark."""
        table = subject.table
        cells = subject.tiles.keys()
        tiles = subject.tiles.values()
        kinds = named_by(names, self.game.deck.kinds) if names else self.game.deck.kinds
        match name:
            case "has":  # every kind on a side has a strand, and so has a site
                return any(strand.kind in kinds for tile in tiles for strand in tile.strands)
            case "sides":
                return sum(bool(kinds & kinds_on(edge)) for tile in tiles for edge in tile.edges)
            case "touching":
                return len(table.contacts(cells))
            case "matches":
                agreeing = [edges for edges in table.contacts(cells) if edges_agree(*edges, table.lists)]
                return sum(bool(kinds & (kinds_on(edge) | kinds_on(other))) for edge, other in agreeing)
            case "x":
                return north_west(cells)[0]
            case "y":
                return north_west(cells)[1]
            case "on":
                return any(table.mark(cell) in names for cell in cells)
            case "yours":
                return any(table.builders[cell] == self.seat for cell in cells)
            case "closes":
                return sum(network.kind in kinds for network in closed_by(table, cells))
        raise ValueError(f"not a word: {name}")


def north_west(cells):
    """Return the cell of one tile, or that of the half of a domino that lies north or west of the other."""
    return min(cells)


def count_symbols(subject, name):
    """Return how many copies of this symbol the subject has."""
    if subject.network:
        return subject.network.symbols(name)
    tiles = subject.tiles.values()
    return sum(symbol.copies for tile in tiles for symbol in tile.symbols if symbol.name == name)


def cells_summed(subject, name):
    """Return the cells of the different tiles on the table that the sum of this name goes over."""
    table = subject.table
    own = subject.tiles.keys()
    match name:
        case "total" | "most" | "least":
            return own
        case "on_table":  # a subject always lies on its player's table
            return table.tiles.keys()
        case "in_row":
            return [(x, y) for x, y in table.tiles if y == north_west(own)[1]]
        case "in_column":
            return [(x, y) for x, y in table.tiles if x == north_west(own)[0]]
        case "next_to":
            near = {table.beside(cell, side) for cell in own for side in table.grid.sides}
        case "around":
            near = {other for cell in own for other in table.grid.around(cell)}
    return [cell for cell in near if cell in table.tiles and cell not in own]
