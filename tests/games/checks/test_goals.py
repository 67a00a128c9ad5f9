"""A goal that can never pay is named with the reason, and no other goal ever is."""

import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kernels.drawn import drawn, load
from tests.reference import strategies
from tests.reference.scoring.formulas import Formula
from tests.reference.strategies import Case
from tests.reference.strategies.goals import PARAMETERS, formulas
from tilebalance import load_game, replays
from tilebalance.games.checks.goals import goals_that_never_pay
from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.files.loading import builtin_names
from tilebalance.games.formulas.goal_formulas import Name
from tilebalance.games.formulas.ranges import Range, may_pay
from tilebalance.games.formulas.translation import parse_formula

DECK = """name,count,north,east,south,west,site,gems,relics,start
gate,1,road,river,road,river,well,,1,yes
bridge,6,road,river,road,river,,N,,
bend,6,road,road,,,,,,
cap,4,city,,road,,abbey,N,,
"""
CITIES = {"of": "city", "when": "closed", "to": "followers", "points": "tiles"}
RULES = {"scoring": "points", "followers": 3, "hand": 1, "ending": "all-laid", "stuck": "discard"}


def goal(points, of=None, when="laid", **more):
    """Return the keys of a goal."""
    return {"points": points, "when": when, **({"of": of} if of else {}), **more}


def at_end(points, of, **more):
    """Return the keys of a goal that pays followers at the end."""
    return goal(points, of, "end", to="followers", **more)


def game_with(tested, **rules):
    """Return a game of DECK whose goals are CITIES and `tested`."""
    goals = {"cities": CITIES, "tested": tested}
    return load(Case(DECK, RULES | {"goals": goals} | rules, 2, parameters={"rate": 0}))


@pytest.mark.parametrize(
    ("tested", "why"),
    [
        (at_end("3 * closed", "city"), "goals.cities sends the followers home from each 'city' that closes"),
        (at_end("tiles if open_ends == 0 else 0", "city"), "sends the followers home"),
        (goal("open_ends", "road", "closed"), "only for networks that are closed"),
        (goal("1 - closed", "abbey", "closed"), "only for networks that are closed"),
        (goal("tiles", "river", "closed"), "'river' can never be closed"),
        (goal("beside_closed(river)", "road"), "'river' can never be closed"),
        (goal("loop", "city"), "as a loop needs"),
        (goal("loop + open_ends", "abbey"), "a site has no ends"),
        (goal("tiles > 9", "abbey"), "a site counts at most 9 tiles"),
        (goal("tiles // 5", "city"), "'city' has from 1 to 4 tiles"),
        (goal("beside(road)", "road"), "never borders its own kind"),
        (goal("beside(city)", "river"), "'river' never borders 'city'"),
        (goal("beside(river)", "abbey"), "a site borders only its own tile"),
        (goal("gems", "river"), "gems is always 0 for a network of 'river'"),
        (goal("gems", "abbey"), "gems is always 0 for the site 'abbey'"),
        (goal("relics"), "relics is always 0 for a tile that is laid"),
        (goal("relics", when="end"), "relics is always 0 for all that a player lays"),
        (at_end("5", "well"), "only on the opening tile"),
        (goal("steps(matches - 4, 10)"), "on 1 to 4 sides"),
        (goal("tiles > 20", when="end"), "nobody can lay more than 16 tiles"),
        (goal("rate * tiles", "road"), "the parameter rate is 0"),
        (goal("(tiles > 5) * (tiles < 3)", "road"), "are always 0"),
        (at_end("-tiles", "road", prizes=[5]), "only more than 0 wins a prize"),
        (at_end("tiles", "road", prizes=[0, 0]), "every prize"),
    ],
)
def test_a_goal_that_can_never_pay_is_named_with_the_reason(tested, why):
    (notice,) = (notice for notice in find_oddities(game_with(tested)) if notice.code == "never-pays")
    assert notice.warning and notice.text.startswith("goals.tested can never pay") and why in notice.text


@pytest.mark.parametrize(
    ("tested", "rules"),
    [
        (at_end("3 * closed", "city road"), {}),
        (goal("3 * closed", "city", to="followers"), {}),
        (goal("3 * closed", "city", "end", to="builders"), {}),
        (goal("tiles", "river", "closed"), {"table": "3x3", "rim": "any"}),
        (goal("tiles", "river", "closed"), {"loose": "river"}),
        (goal("beside(city)", "abbey"), {}),
        (goal("touching - matches"), {}),
        (goal("-tiles", "road"), {}),
    ],
)
def test_a_goal_that_is_nearly_such_pays_and_is_not_named(tested, rules):
    game = game_with(tested, **rules)
    assert not list(goals_that_never_pay(game))
    assert any(any(told["result"]["goals"]["tested"]) for told in replays(game, range(300), players=2))


@pytest.mark.parametrize("tested", [goal("tiles", "citty"), goal("beside(citty)", "road")])
def test_a_misspelt_kind_is_told_once(tested):
    notices = [notice for notice in find_oddities(game_with(tested)) if "goals.tested" in notice.text]
    assert [notice.code for notice in notices] == ["unknown-kind"]


def test_a_goal_of_no_points_may_be_there_to_send_followers_home():
    assert not list(goals_that_never_pay(game_with(goal("0", "road", "closed", to="followers"))))


def test_a_site_that_is_only_bordered_is_not_called_idle():
    assert not any(
        "has the sites" in notice.text for notice in find_oddities(game_with(goal("beside(abbey)", "road")))
    )


@pytest.mark.parametrize("name", builtin_names())
def test_every_built_in_goal_may_pay(name):
    assert not list(goals_that_never_pay(load_game(name)))


def test_ranges_agree_with_trying_every_value():
    verdicts = Counter()
    ranges = st.tuples(st.integers(-3, 3), st.integers(0, 3)).map(lambda pair: Range(pair[0], sum(pair)))

    @drawn(200)
    @given(formulas(["gems", "crowns"], 3), ranges, ranges, st.booleans())
    def agree(text, gems, crowns, only_gains):
        box = {Name(name): Range(value, value) for name, value in PARAMETERS.items()}
        box |= {Name("gems"): gems, Name("crowns"): crowns}
        points = itertools.product(*(range(low, high + 1) for low, high in (gems, crowns)))
        values = [Formula(text, PARAMETERS).value({"gems": a, "crowns": b}.get) for a, b in points]
        pays = max(values) > 0 if only_gains else any(values)
        assert may_pay(parse_formula(text), box, only_gains) == pays
        verdicts[pays] += 1

    agree()
    assert min(verdicts[True], verdicts[False]) > 20


def named_in_played_games(cases, examples, games):
    """Return how many goals of drawn games were named, and how many paid. No goal may be both."""
    seen = Counter()

    @drawn(examples)
    @given(cases)
    def check(case):
        game = load(case).with_settings({"players": case.players})
        named = {notice.text.split()[0].removeprefix("goals.") for notice in goals_that_never_pay(game)}
        paid = set()
        for told in replays(game, range(games), players=case.players, bots="random"):
            paid |= {name for name, points in told["result"]["goals"].items() if any(points)}
            paid |= {payment.get("goal") for turn in told["turns"] for payment in turn.get("payments", ())}
        assert not named & paid
        seen.update(named=len(named), paid=len(paid), unpaid=len(case.rules["goals"].keys() - paid))

    check()
    return seen


def test_no_goal_that_is_named_pays_in_games_of_drawn_rules():
    seen = named_in_played_games(
        strategies.goal_cases() | strategies.match_list_cases(), examples=30, games=5
    )
    assert seen["named"] > 10 and seen["paid"] > 100


def test_a_goal_that_pays_at_some_player_count_is_not_named():
    case = Case(DECK, RULES | {"goals": {"cities": CITIES}}, 2, by_players=frozenset({"followers"}))
    assert not list(goals_that_never_pay(load(case)))
    assert list(goals_that_never_pay(load(case).with_settings({"players": "3-5"})))

    game = game_with(goal("tiles > 6", "road"), rounds=1)  # A road grows by one tile for each player.
    assert not list(goals_that_never_pay(game))
    assert list(goals_that_never_pay(game.with_settings({"players": "2-5"})))
