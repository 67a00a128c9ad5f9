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
