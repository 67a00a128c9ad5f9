"""A Case for each mix that is refused, in which nothing else is wrong."""

from .plain import Case

SQUARES = "name,count,north,east,south,west\nbend,15,red,red,blue,\nrun,15,blue,red,blue,\n"
HEXAGONS = "name,count,side1,side2,side3,side4,side5,side6\nstar,30,red,,red,,red,\n"
DOMINOES = "name,count,half1,half2,site\npair,30,red,blue,\n"
OWN = {"tables": "own"}
DRAFT = {"draw": "draft", "hand": 0, "stuck": "discard", "ending": "all-laid"}


def goal(**fields):
    """Return the rules of a game with one goal, which has these fields."""
    return {"scoring": "points", "goals": {"aim": {"points": "tiles"} | fields}}


REFUSED = [
    Case(SQUARES, {"hand": 0, "ending": "all-laid"}, 2),
    Case(SQUARES, {"hand": 0, "draw": "before"}, 2),
    Case(SQUARES, {"scoring": "knots-tied"}, 2),
    Case(SQUARES, {"scoring": "longest-rope"}, 3),
    Case(SQUARES, goal(of="red", to="colour"), 2),
    Case(SQUARES, goal(of="red"), 2),
    Case(SQUARES, {"must_match": "one", "keep_open": "one-end"}, 2),
    Case(SQUARES, {"frame": "5x5", "keep_open": "every-end"}, 2),
    Case(HEXAGONS, {"frame": "5x5"}, 2),
    Case(HEXAGONS, {"table": "5x5"}, 2),
    Case(DOMINOES, goal(of="red", to="followers") | {"followers": 3}, 2),
    Case(DOMINOES.replace("blue,", "blue,abbey"), goal(), 2),
    Case(DOMINOES, {"keep_open": "one-end"}, 2),
    Case(DOMINOES, {"rotations": 2}, 2),
    Case(SQUARES, OWN | goal(of="red", to="followers") | {"followers": 3}, 2),
    Case(SQUARES, OWN | goal(of="red", to="builders"), 2),
    Case(SQUARES, OWN | goal(of="red blue", to="colour"), 2),
    Case(SQUARES, OWN | {"scoring": "longest-rope"}, 2),
    Case(SQUARES, {"market": 3, "stuck": "swap"}, 2),
    Case(SQUARES, DRAFT | {"hand": 1}, 2),
    Case(SQUARES, DRAFT | {"stuck": "redraw"}, 2),
    Case(SQUARES, DRAFT | {"ending": "last-round"}, 2),
    Case(SQUARES, DRAFT | {"tiles_per_turn": 2}, 2),
    Case(SQUARES, DRAFT | {"market": 3}, 2),
    Case(SQUARES, DRAFT | {"rounds": 5}, 2),
    Case(SQUARES, DRAFT | {"scoring": "points", "points_to_win": 5}, 2),
    *(Case(SQUARES, goal(of="red", when="laid", points=word), 2) for word in ("touching", "matches")),
    *(Case(SQUARES, goal(points=word), 2) for word in ("touching", "matches")),
    *(
        Case(SQUARES, goal(when=when, points=word), 2)
        for when in ("laid", "end")
        for word in ("closed", "open_ends", "loop", "beside(red)", "beside_closed(red)")
    ),
]

CASTLED = "name,count,half1,half2,start\ncastle,1,red,,yes\npair,30,red,blue,\n"
STARTED = "name,count,north,east,south,west,start\nhub,1,red,red,red,red,yes\nbend,30,red,red,,,\n"
TOWERS = SQUARES + "old tower,1,red,,,\nold_tower,1,blue,,,\nruin,0,red,,,\n"
CARD = {"card": True}
WORDS_OF_THE_GAME = ("players", "pile", "round", "score", "paid(aim)", "in_hand(tiles)")
WORDS_OF_ONE_TILE = ("has(red)", "sides(red)", "matches(red)", "x", "y", "on(gold)", "yours", "in_row(1)")

# The mixes of formulas that see the table, cards, boards and conditions on moves.
FORMULA_REFUSED = [
    Case(SQUARES, goal(each="1") | {"scoring": "none"}, 2),
    Case(SQUARES, goal(points="1" + " + 1" * 100), 2),
    # Words that the subject or the place does not have
    *(Case(SQUARES, goal(points=word), 2) for word in (*WORDS_OF_ONE_TILE, "in_column(1)", "closes(red)")),
    *(Case(SQUARES, goal(of="red", when="laid", points=word), 2) for word in ("yours", "closes(red)")),
    *(Case(SQUARES, goal(each="1", when="laid", points=word), 2) for word in ("closed", "closes(red)")),
    *(Case(SQUARES, goal(**{key: "1"}, when="laid", points="touching"), 2) for key in ("groups", "lines")),
    *(Case(HEXAGONS, goal(when="laid", points=word), 2) for word in ("in_row(1)", "total(in_column(1))")),
    *(
        Case(SQUARES, goal(when="laid", points=points), 2)
        for points in (
            "total(closes(red))",
            "total(most(x))",
            "next_to(in_row(1))",
            "total(in_hand(1))",
            "total(next_to(around(1)))",
            "in_hand(touching)",
            "in_hand(yours)",
            "in_hand(next_to(1))",
        )
    ),
    Case(SQUARES, goal(of="red", when="laid", points="total(closed)"), 2),
    *(
        Case(SQUARES, goal(each=word), 2)
        for word in ("yours", "next_to(yours)", "closes(red)", "around(round)", *WORDS_OF_THE_GAME)
    ),
    *(
        Case(SQUARES, goal() | {rule: word}, 2)
        for rule in ("may_lay", "must_lay")
        for word in ("closes(red)", "next_to(score)", *WORDS_OF_THE_GAME)
    ),
    Case(SQUARES, {"again": "closed"}, 2),
    Case(SQUARES, DRAFT | {"again": "touching"}, 2),
    # Goals and cards
    Case(SQUARES, goal(of="red", each="1", when="laid"), 2),
    Case(SQUARES, goal(groups="1", lines="1", when="laid"), 2),
    *(
        Case(SQUARES, goal(**{key: "1", "when": "laid"} | keys), 2)
        for key in ("each", "groups", "lines")
        for keys in ({"when": "closed"}, {"to": "colour"}, {"to": "followers"}, {"take": "best-of-each-kind"})
    ),
    *(Case(SQUARES, goal(**{key: "1"}), 2) for key in ("groups", "lines")),
    Case(SQUARES, OWN | goal(groups="1", to="builders"), 2),
    Case(SQUARES, goal(when="laid", take="best-of-each-kind"), 2),
    Case(SQUARES, goal(**CARD) | {"shared_cards": 2}, 2),
    Case(SQUARES, goal(**CARD) | {"secret_cards": 1}, 2),
    Case(SQUARES, goal(**CARD) | {"shared_cards": 1, "tie_break": "aim"}, 2),
    Case(SQUARES, goal(**CARD, of="red", to="followers") | {"shared_cards": 1, "followers": 3}, 2),
    Case(SQUARES, goal(**CARD, of="red blue", to="colour") | {"shared_cards": 1}, 2),
    Case(SQUARES, goal(**CARD, when="laid") | {"secret_cards": 1}, 1),
    # Boards
    Case(SQUARES, {"board": ". @ .", "table": "5x5"}, 2),
    Case(SQUARES, {"board": ". @ .", "frame": "5x5"}, 2),
    Case(SQUARES, {"board": "@ . @"}, 2),
    Case(SQUARES, {"board": ". gold ."}, 2),
    Case(STARTED, {"board": ". [hub] ."}, 2),
    Case(SQUARES, {"board": ". [run] .", "scoring": "knots-tied"}, 1),
    *(Case(TOWERS, {"board": f"@ . [{name}]"}, 2) for name in ("old_tower", "ruin", "keep", "run:4")),
    Case(HEXAGONS + "hub,1,red,,,,,\n", {"board": "@ . [hub:6]"}, 2),
    Case(SQUARES, {"board": "@" + " ." * 64}, 2),
    Case(SQUARES, {"board": "@" + "\n." * 64}, 2),
    Case(DOMINOES, {"board": "@ . ."}, 2),
    Case(CASTLED.replace("red,,yes", "red,red,yes"), {"board": "@ . . ."}, 2),
    Case(CASTLED + "wall,1,red,red,\n", {"board": "@ . . [wall] ."}, 2),
]
