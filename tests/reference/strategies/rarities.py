"""The rare things that games must come to, as the referee counts them, so that a test can assert each.

A word counts when it is not 0, in a payment that is not 0 or in a condition that holds.
"""

from ..scoring.formulas import GAME_WORDS, SUBJECT_WORDS, TILE_WORDS
from .plain import Case

# What some 40 drawn cases of each family come to.
RARITIES = {
    "formula_cases": {
        *(f"{word} in a goal" for word in {*SUBJECT_WORDS, *TILE_WORDS, *GAME_WORDS, "closes"} - {"on"}),
        *(f"tiles of a {noun}" for noun in ("network", "group", "line", "tile")),
        "sum in a sum",
        "nobody built it",
        "record takes best",
        "prize for a record",
        "shared card paid",
        "card out of play",
    },
    "board_cases": {
        "square board",
        "hex board",
        "domino board",
        "no opening tile",
        "printed tile turned",
        "closed before play",
        "closed on a printed tile",
        "laid beside a printed tile",
        "laid on a mark",
        "laid at a board's rim, any",
        "laid at a board's rim, blank",
        "on in a goal",
    },
    "condition_cases": {
        "may_lay forbade a move",
        "must_lay forbade a move",
        "must_lay held for no move",
        "extra turn",
        "extra turn of seat 1",
        "extra turn earned another",
    },
    "formula_mix_cases": {"goal paid", "laid on a mark", "may_lay forbade a move", "extra turn"},
}

DOMINOES = """name,count,half1,crowns1,half2,crowns2,rank,start
castle,1,castle,,,,,yes
well,1,sea,1,,,,
shore,9,sea,1,wood,,1,
forest,8,wood,2,wood,,2,
pond,4,sea,,,,3,
"""
SQUARES = """name,count,north,east,south,west,site,crowns,Y
bend,8,red,red,blue,blue,,1,
run,8,red,blue,red,blue,,,2
chapel,4,red,red,red,red,abbey,2,1
"""
EASY = {"loose": "*", "hand": 2, "ending": "all-laid", "stuck": "discard", "scoring": "points"}
DOMINO_WORDS = {
    "sides": "sides(wood)",
    "has": "has(sea)",
    "touching": "touching",
    "matches": "matches(wood)",
    "x": "x",
    "y": "y",
    "on": "on(mine)",
    "in_row": "in_row(crowns)",
    "in_column": "in_column(tiles)",
    "most": "most(touching)",
    "least": "least(x + y)",
    "total": "total(matches)",
    "next_to": "next_to(tiles)",
    "around": "around(yours)",
    "closes": "closes(sea, wood)",
}
MINES = """
.  mine  .       .     .  .
.  .     @       mine  .  .
#  mine  .       .     .  mine
.  .     [well]  .     .  .
"""

# Games made for what drawn ones seldom come to, each with what ten games of it must come to.
CORNERS = {
    "whole dominoes on a board each": (
        Case(
            DOMINOES,
            EASY
            | {"tables": "own", "board": MINES, "rim": "any"}
            | {
                "goals": {
                    **{
                        f"its_{word}": {"when": "laid", "points": text} for word, text in DOMINO_WORDS.items()
                    },
                    "held": {"when": "laid", "points": "in_hand(tiles + 10 * has(wood) + 20 * sides(sea))"},
                    "halves": {"each": "has(wood)", "when": "laid", "points": "touching + 10 * matches"},
                    "woods": {"groups": "has(wood)", "points": "tiles * crowns"},
                    "rows": {"lines": "not has(castle)", "points": "tiles * tiles"},
                    "crowned": {"each": "crowns", "points": "1 + yours"},
                    "border": {"points": "next_to(tiles)"},
                }
            },
            2,
        ),
        {
            *(f"{word} of a domino just laid" for word in DOMINO_WORDS),
            *(f"{key}, end, paid player" for key in ("each", "groups", "lines")),
            "each, laid, paid player",
            "tiles of a domino in hand",
            "next_to of a player",
            "a board each",
        },
    ),
    "a draft with tiles too few for a line": (
        Case(
            DOMINOES,
            EASY
            | {"draw": "draft", "hand": 0, "picks": 2}
            | {
                "goals": {
                    "clock": {"when": "laid", "points": "100 * round + pile + in_hand(1000)"},
                    "last": {"points": "100 * round + pile + score"},
                    "largest": {"of": "*", "when": "laid", "take": "best-of-each-kind", "points": "tiles"},
                    "limit": {"when": "laid", "points": "on_table(700000 if x % 2 else -700000) // 1000"},
                }
            },
            2,
        ),
        {
            "pile in a draft",
            "too few for a line",
            "record takes best-of-each-kind",
            "sum past the limit and back",
        },
    ),
    "builders and secret cards": (
        Case(
            SQUARES,
            EASY
            | {"secret_cards": 1}
            | {
                "goals": {
                    "herds": {
                        "groups": "crowns",
                        "when": "laid",
                        "to": "builders",
                        "points": "total(x * yours)",
                    },
                    "rows": {"lines": "1", "when": "laid", "to": "builders", "points": "score % 7 + y"},
                    "abbeys": {"of": "abbey", "when": "laid", "points": "next_to(tiles) + total(tiles)"},
                    "herd": {"card": True, "groups": "y", "to": "builders", "points": "next_to(1)"},
                    "row": {
                        "card": True,
                        "lines": "1",
                        "to": "builders",
                        "points": "tiles",
                        "prizes": [5, 2],
                    },
                }
            },
            2,
            by_players=frozenset({"secret_cards"}),
        ),
        {
            *(f"{key}, {when}, paid builders" for key in ("groups", "lines") for when in ("laid", "end")),
            "next_to of a site",
            "a column named as a word",
            "payees paid differently",
            "secret card paid",
            "secret card kept from a rival",
        },
    ),
    "extra turns before a last round": (
        Case(SQUARES, EASY | {"again": "crowns", "tiles_per_turn": 2, "ending": "last-round"}, 3),
        {
            "extra turn for an earlier tile",
            "last round opened by an extra turn",
            "no extra turn in a last round",
        },
    ),
    "extra turns, rounds and equal turns": (
        Case(
            SQUARES,
            EASY
            | {"again": "score % 2", "rounds": 3, "equal_turns": True, "points_to_win": 7}
            | {"goals": {"crowned": {"when": "laid", "points": "crowns"}}},
            2,
        ),
        {"score in again", "rounds with extra turns", "equal turns waited for an extra turn"},
    ),
    "a stall that differs by player": (
        Case(
            SQUARES,
            EASY | {"may_lay": "not around(yours)", "table": "3x3", "rim": "any", "stuck": "swap"},
            2,
        ),
        {"stuck by may_lay", "trapped by may_lay"},
    ),
    "ropes from the opening tile, not from a printed one": (
        Case(
            SQUARES,
            EASY | {"board": ". . . . .\n@ . . . [run]", "scoring": "longest-rope", "rope": "from-start"},
            2,
        ),
        {"laid beside a printed tile"},
    ),
}
