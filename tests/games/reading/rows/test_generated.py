"""The rows that a game file generates with [[rows]], all_designs and [each]."""

import pytest

from tilebalance.games.files.loading import load_game


def all_designs(colours, rotations=4):
    """Return a game file whose deck is every design with this many colours of edge."""
    return f"[rules]\nrotations = {rotations}\n[[rows]]\nall_designs = {list('abcdefghij'[:colours])}"


@pytest.mark.parametrize(
    ("colours", "rotations", "designs"),
    [(1, 4, 1), (2, 4, 6), (3, 4, 24), (4, 4, 70), (5, 4, 165), (3, 2, 45), (3, 1, 81)],  # OEIS A006528
)
def test_all_designs_makes_each_once(desk, colours, rotations, designs):
    deck = desk.deck(all_designs(colours, rotations), "game.toml")
    assert len(deck.rows) == len(deck.designs(rotations)) == deck.tiles == designs


@pytest.mark.parametrize(
    ("rules", "colours", "designs"),
    [
        # These are the numbers of necklaces with six beads.
        *(('shape = "hex"', colours, designs) for colours, designs in enumerate((1, 14, 130, 700), 1)),
        *((f'shape = "hex"\nrotations = {turns}', 2, n) for turns, n in ((6, 14), (3, 24), (2, 36), (1, 64))),
        ('shape = "domino"', 7, 28),  # a double-six set
    ],
)
def test_all_designs_follows_the_shape(desk, rules, colours, designs):
    game = desk.game(all_designs(colours).replace("rotations = 4", rules), "game.toml")
    assert len(game.deck.rows) == len(game.deck.designs(game.rules.rotations)) == designs


def test_the_shape_of_all_designs_may_be_given_later_or_by_other_rows(desk):
    rows = '[[rows]]\nall_designs = ["a", "b"]'
    assert desk.game(rows, "base.toml", {"shape": "hex"}).deck.tiles == 14
    assert desk.deck('extends = "base.toml"\nrules.shape = "hex"', "game.toml").tiles == 14
    assert desk.deck(f'{rows}\n[[rows]]\nedges = "a b c a b c"', "game.toml").tiles == 15
    desk.write("side1,side2,side3,side4,side5,side6\na,b,c,a,b,c")
    assert desk.deck(f'deck = "tiles.csv"\n{rows}', "game.toml").tiles == 15


@pytest.mark.parametrize(
    "sides",
    [
        'edges = "r _ _ g r _"',
        'edges = "R__GR_"',
        'edges = ["r", "", "", "g", "r", ""]',
        'side1 = "r"\nside4 = "g"\nside5 = "r"',
    ],
)
def test_a_row_with_six_sides_is_a_hexagon(desk, sides):
    (row,) = desk.deck(f"[[rows]]\n{sides}", "game.toml").rows
    assert (row.face.shape.name, row.name) == ("hex", "r _ _ g r _")


def test_rows_give_sites_ranks_and_symbols(desk):
    text = """
        each.building = ["mill", "inn"]
        [rules]
        scoring = "points"
        draw = "draft"
        goals.all = { of = "*", when = "closed", points = "coins + flag" }
        [[rows]]
        edges = "a a _ _"
        site = "{building}"
        rank = 7
        coins = 2
        flag = true
        """
    rows = desk.deck(text, "game.toml").rows
    assert [(row.face.site, row.rank) for row in rows] == [("mill", 7), ("inn", 7)]
    assert rows[0].face.symbols == (("coins", (), 2), ("flag", (), 1))


def test_each_repeats_rows_of_the_list_and_of_the_game_file(desk):
    desk.write(
        "name,count,N,E,S,W,tags,art\nbend,n,{colour},{colour},,,{colour},{colour}.png\nhub,1,red,blue,,"
    )
    game = desk.game(
        """
        deck = "tiles.csv"
        parameters = { n = 2 }
        each = { colour = ["red", "blue"] }
        [[rows]]
        name = "knot in {colour}"
        edges = "{colour} _ _ _"
        strands = "N:knot"
        count = "n+1"
        """,
        "game.toml",
        settings={"n": 4, "count.red": "+1"},
    )
    counts = {row.name: row.count for row in game.deck.rows}
    assert counts == {"red bend": 5, "blue bend": 4, "hub": 1, "knot in red": 5, "knot in blue": 5}
    assert (game.deck.rows[1].face.kinds, game.deck.rows[1].extra) == ({"blue"}, (("art", "blue.png"),))


def test_two_lists_give_every_pair(desk):
    text = 'each = { a = ["x", "y"], b = ["p", "q", "r"] }\n[[rows]]\nnorth = "{a}"\nsouth = "{b}"'
    assert len({row.face for row in desk.deck(text, "game.toml").rows}) == 6


def test_generated_rows_are_part_of_the_deck_that_another_replaces(desk):
    game = desk.game('extends = "knots"\n' + all_designs(2), "game.toml")
    assert (game.deck.tiles, game.origin, game.rules.hand) == (6, "", 4)
    assert load_game("game.toml", deck=desk.write("N,E,S,W\nr,r,r,r")).deck.tiles == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (all_designs(8), "8 edges make 1,044 designs, past the limit"),
        ('[[rows]]\negdes = "a a a a"', "[[rows]] number 1: a row has no key 'egdes'. Did you mean 'edges'"),
        ('[[rows]]\nedges = "a a a a"\nnorth = "a"', "give the sides in one way"),
        ('[[rows]]\nedges = ["a", "a"]', "2 sides"),
        (all_designs(5).replace("rotations = 4", 'shape = "hex"'), "5 edges make 2,635 designs"),
        (all_designs(2, rotations=6), "rotations = 6 does not go with shape = square"),
        ('[[rows]]\nnorth = "a"\n[[rows]]\nside2 = "a"', "number 2: it has the sides of hexagons"),
        (
            '[[rows]]\nedges = "a a a a a a"\n[[rows]]\nedges = "a a a a"',
            "number 2: 'a a a a' is not six sides",
        ),
        ('[[rows]]\nhalf1 = "a"\nhalf2 = "a|b"', "number 1, half2: each half of a domino is one kind"),
        ('[[rows]]\nnorth = "a"\ncount = -1', "number 1, count: the count '-1' is negative"),
        ('each = { colour = ["a"] }\n[[rows]]\nnorth = "{color}"', "Did you mean 'colour'"),
        ('each = { colour = "red" }\n[[rows]]\nnorth = "a"', "takes a list of words"),
        (
            f'each = {{ a = {list(range(200))}, b = {list(range(200))} }}\n[[rows]]\nnorth = "{{a}}{{b}}"',
            "limit",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_row_is_refused_with_its_place(desk, text, said):
    assert said in desk.refusal(text, "game.toml")
