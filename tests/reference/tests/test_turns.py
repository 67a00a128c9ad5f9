"""Markets, drafts, redrawing, a table each and endings, worked out by hand."""

import pytest

from tests.reference.referee import Foul
from tests.reference.tests.scripted import drawn, lay, result_of, turn


def deck(lawns=0, dear=0, strays=0, homes=1):
    """Return a deck list with so many copies of each row. A stray fits nowhere."""
    return f"""name,count,north,east,south,west,points,rank,start
home,{homes},a,a,a,a,,,yes
lawn,{lawns},a,a,a,a,1,1,
dear,{dear},a,a,a,a,5,2,
stray,{strays},b,b,b,b,,3,
"""


def take(name, place=None):
    """Return the event of taking a tile from the market, or from this place in a line."""
    return {"take": name} | ({"place": place} if place else {})


SHOW = {"show": "lawn"}


def market_turns(first, second):
    """Return a game with a market, in which these events follow the first and the second take."""
    return [
        turn(1, take("dear"), *first, lay("dear", 1, 0)),
        turn(2, take("lawn"), *second, lay("lawn", 2, 0)),
        turn(1, take("lawn"), lay("lawn", 3, 0)),
        turn(2, take("lawn"), lay("lawn", 4, 0)),
    ]


def test_a_market_is_refilled_at_once_or_when_empty():
    turns = {"at-once": market_turns([SHOW], [SHOW]), "when-empty": market_turns([], [SHOW, SHOW])}
    for refill, other in (("at-once", "when-empty"), ("when-empty", "at-once")):
        rules = {"market": 2, "market_refill": refill}
        assert result_of(deck(3, 1), rules, turns[refill], market=["lawn", "dear"])["scores"] == [6, 2]
        with pytest.raises(Foul, match="turn 1"):
            result_of(deck(3, 1), rules, turns[other], market=["lawn", "dear"])
        with pytest.raises(Foul, match="the market has no 'dear'"):
            result_of(deck(3, 1), rules, turns[refill], market=["lawn", "lawn"])


# Seat 2 picks the lower rank, so moves first. The fifth tile is too few for a line.
DRAFT = {
    "market": ["lawn", "dear"],
    "first_picks": [{"seat": 1} | take("dear", 2), {"seat": 2} | take("lawn", 1)],
    "starts": ["home", "home"],
    "turns": [
        turn(2, SHOW, {"show": "stray"}, lay("lawn", 1, 0), take("stray", 2)),
        turn(1, lay("dear", 1, 0), take("lawn", 1)),
        turn(1, lay("lawn", 2, 0)),
        turn(2, {"discard": "stray"}),
    ],
}


def draft(**changes):
    """Return the result of DRAFT with these keys changed."""
    return result_of(deck(3, 1, 1, homes=4), {"draw": "draft", "tables": "own"}, **DRAFT | changes)


@pytest.mark.parametrize("aside", [[], ["lawn"]])
def test_a_draft_on_a_table_each(aside):
    result = draft(set_aside=aside)
    assert (result["scores"], result["stuck_turns"], result["deadlock"]) == ([6, 1], 1, None)


def changed_turn(place, new):
    """Return the change to DRAFT that puts a new turn at this place, from 0."""
    return {"turns": [new if at == place else old for at, old in enumerate(DRAFT["turns"])]}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"market": ["dear", "lawn"]}, "not in order of rank"),
        ({"market": ["lawn"]}, "2 tiles should be turned up"),
        ({"market": ["home", "lawn"]}, "the pile has no 'home'"),
        ({"starts": ["home"]}, "each table needs"),
        ({"first_picks": DRAFT["first_picks"][::-1]}, "picks out of turn"),
        ({"first_picks": DRAFT["first_picks"][:1]}, "must make a first pick"),
        (changed_turn(0, turn(2, {"show": "stray"}, SHOW)), "not in order of rank"),
        (changed_turn(0, turn(2, lay("lawn", 1, 0))), "must show"),
        (changed_turn(0, turn(1)), "out of turn"),
        (changed_turn(1, turn(1, lay("dear", 1, 0))), "must take"),
        (changed_turn(1, turn(1, lay("dear", 1, 0), take("stray", 2))), "not among the free tiles"),
        (changed_turn(1, turn(1, lay("dear", 2, 0))), "illegal move"),
    ],
)
def test_fouls_in_a_draft(changes, complaint):
    with pytest.raises(Foul, match=complaint):
        draft(**changes)


def test_a_redrawn_turn_is_stuck_only_if_nothing_is_laid():
    stray = [{"draw": "stray"}, {"discard": "stray"}]
    turns = [turn(1, *stray, {"draw": "lawn"}, lay("lawn", 1, 0)), turn(2, *stray, *stray)]
    assert result_of(deck(1, 0, 3), {"stuck": "redraw"}, turns)["stuck_turns"] == 1


@pytest.mark.parametrize(
    ("rules", "turns"),
    [
        ({"rounds": 2}, 4),
        ({"points_to_win": 2}, 3),
        ({"points_to_win": 2, "equal_turns": True}, 4),
        ({"points_to_win": 2, "bonus": {"last": 1}}, 2),
        ({"points_to_win": 2, "bonus": {"1": 2}}, 0),
        ({"rounds": 3, "ending": "last-round"}, 6),
    ],
)
def test_games_that_end_with_tiles_or_turns_to_spare(rules, turns):
    row = [drawn(number % 2 + 1, lay("lawn", number + 1, 0)) for number in range(turns)]
    assert result_of(deck(6), rules, row)["deadlock"] is None


@pytest.mark.parametrize(
    ("rules", "early"),
    [
        ({}, True),
        ({"table": "3x1", "rim": "any"}, False),
        ({"table": "4x1", "rim": "any"}, True),
        ({"frame": "3x1"}, False),
        ({"rounds": 1}, False),
        ({"rounds": 1, "tiles_per_turn": 2}, True),
    ],
)
def test_only_tiles_that_could_be_laid_are_in_play(rules, early):
    caps = "name,count,north,east,south,west,start\ncap,9,,,,a,yes\n"
    result = result_of(caps, rules, [drawn(1, lay("cap", -1, 0, 2))])
    assert (result["deadlock"], result["early"]) == ("closed", early)
