"""Each fault in a deck or its rules gives one warning, and a sound game gives none."""

import pytest

from tilebalance.games.checks.supply import Matching, ends_tendency
from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.tiles.edges import write_edge

SOUND = "name,count,north,east,south,west,start,points\nbend,9,road,road,,\nbridge,9,road,river,road,river\n"


def warnings(game):
    """Return the text of each warning that `check` gives, by its code."""
    return {notice.code: notice.text for notice in find_oddities(game) if notice.warning}


def goal(**keys):
    """Return the settings for one goal that pays for closed roads, with these keys changed."""
    return {"scoring": "points", "goals": {"g": {"of": "road", "when": "closed", "points": "tiles"} | keys}}


@pytest.mark.parametrize(
    ("rows", "settings", "code", "said"),
    [
        ("x,2,road,,road|river,", {}, "unmatched-edge", "needs 'river|road'"),
        ("x,1,road,city,,city", {}, "unmatched-edge", "'city', on 'x' (row 4)"),
        ("x,9,city,,road,road", {"rotations": 1}, "unmatched-edge", "'city' facing north"),
        ("x,8,road,,a|b,\ny,2,road,,b|a,", {}, "short-supply", "8 sides show the edge 'a|b', but only 2"),
        (
            "x,2,road,,raod,",
            {},
            "possible-typo",
            "'raod' is only on 'x' (row 4), and looks like a slip for 'road'",
        ),
        ("x,2,road,,rivers,", {}, "possible-typo", "'river'"),
        ("x,2,road,,river (dry),", {}, "possible-typo", "a slip for 'river'"),
        (
            "x,2,road,,roads,\ny,2,road,roads,,",
            {},
            "possible-typo",
            "'road' and 'roads' are read as different",
        ),
        ("x,2,road,,rívér,\ny,2,road,rívér,,", {}, "possible-typo", "'river' and 'rívér'"),
        ("x,2,road,,ri-ver,\ny,2,road,ri-ver,river,", {}, "possible-typo", "'ri-ver' and 'river'"),
        ("x,2,road,,FLUSS,\ny,2,road,fluß,fluss,\nz,2,fluß,,,", {}, "possible-typo", "'fluss' and 'fluß'"),
        ("x,2,road,,Wild,", {}, "joker-word", "match.wild=*"),
        ("x,2,road,,*,", {}, "joker-word", "match.*=*"),
        ("Start tile,1,road,,road,", {}, "start-unmarked", '--start "Start tile"'),
        ("x,2,road,,road/river,", {}, "kinds-run-together", "'road|river'"),
        ("x,2,road,,rail/canal,", {}, "kinds-run-together", "'rail|canal'"),
        ("x,2,road,,rail & canal,canal & rail", {}, "kinds-run-together", "'rail|canal'"),
        ("x,2,road,,roda,\ny,2,road,roda,,", {}, "possible-typo", "a slip for 'road'"),
        ("x,2,road,,grey,\ny,2,road,grey,gray,\nz,2,gray,,,", {}, "possible-typo", "'gray' and 'grey'"),
        ("", {"scoring": "points", "close_points.*": 1}, "unknown-kind", "* does not stand for every kind"),
        ("", {"scoring": "points", "match_points._": 1}, "unknown-kind", "match_points._"),
        ("x,2,road,,old town,", {"match.road": "road old town"}, "unknown-kind", '["old town"]'),
        ("bend,9,road,road,,", {}, "duplicate-row", "row 2 and row 4"),
        (
            "curve,1,,,road,road",
            {},
            "same-design",
            "'bend' (row 2) and 'curve' (row 4) are the same tile once turned",
        ),
        ("x,1,,,,", {}, "no-edges", "'x' (row 4)"),
        ("x,2,city,,city,\nhub,1,road,,,,yes", {}, "never-laid", "'x' (row 4) can never be laid"),
        ("x,2,city,,city,", {}, "split-deck", "2 groups"),
        ("", {"match.rod": "*"}, "unknown-kind", "Did you mean 'road'"),
        ("", {"match.road": "road lake"}, "unknown-kind", "'lake'"),
        ("", {"scoring": "points", "close_points.city": 1}, "unknown-kind", "close_points.city"),
        ("x,2,road,a+b,,", {"match.a": "*"}, "no-effect", "never alone on an edge"),
        ("", {"match_points.road": 1}, "no-effect", "without scoring = points"),
        ("x,2,road,,,,,3", {}, "no-effect", "gives tiles points"),
        ("", {"scoring": "points"}, "no-effect", "nothing here earns any"),
        ("", {"guessing": True}, "no-effect", "without scoring = longest-rope"),
        ("", {"rim": "any"}, "no-effect", "without a board, or a table"),
        ("", {"bonus.5": 1}, "no-effect", "no such seat"),
        ("", {"loose": "rivre"}, "unknown-kind", "loose names 'rivre'"),
        ("", goal(of="rood"), "unknown-kind", "Did you mean 'road'"),
        ("", goal(points="beside(rivers)"), "unknown-kind", "Did you mean 'river'"),
        ("x,2,road,,old town,", goal(of="old town"), "unknown-kind", "goals.g.of=old town,"),
        ("", goal(to="followers"), "no-effect", "with followers = 0"),
        ("", goal(points="points"), "no-effect", "0 on every tile"),
    ],
)
def test_one_fault_gives_one_warning(desk, rows, settings, code, said):
    given = warnings(desk.game(SOUND + rows, settings=settings))
    assert list(given) == [code]
    assert said in given[code]


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        ("", {}),
        ("start,1,road,road,,,yes", {}),  # One copy of a design is set apart to open the table.
        ("x,2,road,か,が,\ny,2,road,が,か,", {}),
        ("x,2,road,roads,,\ny,2,road,,roads,", {"match.roads": "roads"}),
        ("x,0,city,,,", {}),
        ("x,2,road,roam,,\ny,2,road,,roam,", {}),
        ("x,2,road,black & white,1/2,", {}),
        ("x,2,road,,old town,", {"match.road": "road, old town"}),
        ("curve,1,,road,road,", {"rotations": 2}),
        ("x,2,road,road1,,\ny,2,road,road2,,\nz,2,road1,road2,,", {}),
        ("joker,1,wild,,,", {"match.wild": "*"}),
        ("x,1,lake,,,", {"loose": "lake"}),
        ("x,1,lake|road,road,,\ny,1,road|hill,,,", {"loose": "lake hill"}),
        ("x,8,road,,a|b,\ny,2,road,,b|a,\nz,1,road,lake,,", {"must_match": "one"}),
        ("x,2,road,,old town,", goal(points="beside(old_town)", of="*")),
        ("x,2,road,head,,\ny,2,road,tail,,", {"match.head": "tail", "match.tail": "head"}),
    ],
)
def test_a_sound_deck_gives_none(desk, rows, settings):
    assert warnings(desk.game(SOUND + rows, settings=settings)) == {}


@pytest.mark.parametrize("kind", ["raod", "rail/canal", "rail, canal"])
def test_same_confirms_an_odd_kind(desk, kind):
    text = f'{SOUND}x,2,road,,"{kind}",'
    assert warnings(desk.game(text)) and not warnings(desk.game(text, same={kind: kind}))


def test_a_lone_tile_that_nothing_matches_is_never_laid(desk):
    assert list(warnings(desk.game(SOUND + "x,1,city,,city,"))) == ["unmatched-edge", "never-laid"]


def test_repeats_are_meant_where_each_tile_has_its_own_row(desk):
    assert warnings(desk.game("name,N,E,S,W\na,r,r,,\na,r,r,,\nb,,r,r,")) == {}


def test_a_rule_that_matters_at_one_player_count_is_not_idle(desk):
    desk.write(SOUND)
    text = 'deck = "tiles.csv"\nparameters.n = 1\nrules.hand_penalty = 1\nplayers.2.scoring = "points"'
    assert list(warnings(desk.game(text, "game.toml"))) == ["unused-parameter"]


def test_many_warnings_of_a_kind_are_counted(desk):
    rows = "".join(f"x{n},1,road,k{n},,\n" for n in range(30))
    texts = [notice.text for notice in find_oddities(desk.game(SOUND + rows)) if notice.warning]
    assert (len(texts), texts[-1]) == (9, "There are 22 more like the last.")


def test_supply_and_demand(desk):
    game = desk.game(SOUND + "x,3,a|b,,a|b,\ny,2,b|a,,,wild", settings={"match.wild": "river"})
    by_edge = {
        write_edge(edge.edge): (edge.demand, edge.supply, edge.tiles)
        for edge in Matching(game.deck, game.rules).supplies()
    }
    assert by_edge == {
        "a|b": (6, 2, 2),
        "b|a": (2, 6, 3),
        "river": (18, 20, 11),
        "road": (36, 36, 18),
        "wild": (2, 18, 9),
    }


HEXAGONS = "count,side1,side2,side3,side4,side5,side6\n2,a,,,a,,\n3,a,a,b,,,"


@pytest.mark.parametrize(
    ("text", "settings", "supplies", "change"),
    [
        (HEXAGONS, {}, [("a", 6, 10, 10, 5), ("b", 6, 3, 3, 3)], 0.6),
        (HEXAGONS, {"rotations": 3}, [("a", 3, 5, 5, 5), ("a", 3, 5, 5, 5), ("b", 3, 3, 0, 0)], 0.6),
        (HEXAGONS, {"loose": "b"}, [("a", 6, 10, 10, 5), ("b", 6, 3, 20, 5)], 0.6),
        ("count,half1,half2\n2,a,a\n1,a,b\n1,b,", {}, [("a", 4, 15, 15, 3), ("b", 4, 7, 7, 2)], 3.5),
    ],
)
def test_supply_and_demand_for_other_shapes(desk, text, settings, supplies, change):
    game = desk.game(text, settings=settings)
    figures = [
        (write_edge(edge.edge), len(edge.sides), edge.demand, edge.supply, edge.tiles)
        for edge in Matching(game.deck, game.rules).supplies()
    ]
    assert figures == supplies
    assert ends_tendency(game.deck)[0] == pytest.approx(change)


DRAFT = {"draw": "draft", "hand": 0, "stuck": "discard", "ending": "all-laid"}


@pytest.mark.parametrize(
    ("heading", "cell", "settings", "columns", "said"),
    [
        ("site", "inn", {}, "", ""),
        ("rank", "4", {}, "", ""),
        ("Building", "inn", {}, "site=Building", ""),
        ("site", "inn", goal(of="inn"), "", ""),
        ("rank", "4", DRAFT, "", ""),
        ("notes", "4", DRAFT, "", ""),
        ("site", "inn", goal(), "", "no goal pays for any"),
        ("site", "inn", {"scoring": "points", "close_points.inn": 1}, "", "only in a game with goals"),
        ("Building", "inn", {"scoring": "points", "hand_penalty": 1}, "site=Building", "('Building')"),
        ("rank", "4", {"market": 3}, "", "order only a draft"),
        ("Number", "4", DRAFT, "", "If column F ('Number') orders it"),
    ],
)
def test_a_site_or_rank_column_is_warned_of_only_where_it_seems_a_slip(
    desk, heading, cell, settings, columns, said
):
    game = desk.game(f"count,N,E,S,W,{heading}\n30,road,road,,,{cell}", settings=settings, columns=columns)
    told = " ".join(warnings(game).values())
    assert said in told and bool(told) == bool(said)


def test_rows_that_differ_only_in_what_other_rules_would_read_are_meant(desk):
    assert warnings(desk.game("name,count,half1,crowns1,half2,crowns2\nx,9,a,0,b,0\ny,9,a,1,b,0")) == {}
    assert list(warnings(desk.game("name,count,half1,half2\nx,9,a,b\ny,9,b,a"))) == ["same-design"]


def test_rows_that_differ_only_in_their_picture_were_not_typed_twice(desk):
    text = "Artwork,Outline (NESW),Quantity\na.png,MMDD,6\nb.png,MMDD,2\nc.png,DMDM,8"
    assert warnings(desk.game(text, columns="edges=2")) == {}
    assert list(warnings(desk.game(text.replace("b.png", "a.png"), columns="edges=2"))) == ["duplicate-row"]


@pytest.mark.parametrize(
    ("rows", "change", "said"),
    [("r,r,r,r\nr,r,,", 1, "open ends"), ("r,r,,", 0, "as many"), ("r,r,,\nr,,,", -0.5, "close ends")],
)
def test_whether_a_deck_opens_or_closes_ends(desk, rows, change, said):
    mean_change, words = ends_tendency(desk.deck(f"N,E,S,W\n{rows}"))
    assert mean_change == change and said in words
