import pytest

from tilebalance.games.files.loading import load_game


def all_designs(colours, rotations=4):
    return f"[rules]\nrotations = {rotations}\n[[rows]]\nall_designs = {list('abcdefghij'[:colours])}"


@pytest.mark.parametrize(
    ("colours", "rotations", "designs"),
    [(1, 4, 1), (2, 4, 6), (3, 4, 24), (4, 4, 70), (5, 4, 165), (3, 2, 45), (3, 1, 81)],  # OEIS A006528
)
def test_all_designs_makes_each_once(desk, colours, rotations, designs):
    deck = desk.deck(all_designs(colours, rotations), "game.toml")
    assert len(deck.rows) == len(deck.designs(rotations)) == deck.tiles == designs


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
def test_refusals(desk, text, said):
    assert said in desk.refusal(text, "game.toml")
