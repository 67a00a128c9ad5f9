"""Goals and their formulas as a designer writes them. What they pay is refereed with the kernel."""

import pytest

from tilebalance import InputError, load_game, simulate
from tilebalance.analysis.run.result import Result
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.games.rules.declarations import Rules


def refusal(settings):
    """Return the message with which Carcassonne must be refused under these settings."""
    with pytest.raises(InputError) as error:
        load_game("carcassonne-full", settings=settings).setups()
    return str(error.value)


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("2 * tils", "Did you mean 'tiles'?"),
        ("penant", "Did you mean 'pennant'?"),
        ("tiles / 2", "Divide with //"),
        ("0.5 * tiles", "whole numbers"),
        ("tiles ** 2", "no powers"),
        ("2 tiles", "Write every sign"),
        ("closed && loop", "Write the words and, or and not"),
        ("tiles = 2", "=="),
        ("1+" * 200 + "1", "limit of 400 characters"),
        ("beside", "needs a kind"),
        ("besides(city)", "Did you mean 'beside'?"),
        ("steps(tiles)", "steps(tiles, 1, 3, 6)"),
        ("touching", "measures the tile just laid"),
        ("__import__('os').getcwd()", "not a formula"),
        ("(" * 100, "not a formula"),
        ("", "not a formula"),
    ],
)
def test_a_bad_formula_is_refused_with_its_place(formula, said):
    message = refusal({"goals.cities.points": formula})
    assert "goals.cities" in message and said in message


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"goals.citys.points": "tiles"}, "Did you mean 'cities'?"),
        ({"goals.cities.pints": "tiles"}, "Did you mean 'points'?"),
        ({"goals.cities.when": "often"}, "end, laid or closed"),
        ({"goals.farms.prizes": "first"}, "whole numbers"),
        ({"goals.bridges.of": "road"}, "has no points"),
        ({"goals.cities.of": ""}, "has no of"),
        ({"tie_break": "farm"}, "Did you mean 'farms'?"),
        (
            {
                f"goals.g{n}.{key}": value
                for n in range(27)
                for key, value in (("points", 1), ("when", "laid"))
            },
            "32 goals",
        ),
        ({"meeples": 7}, "'Followers' in the manual"),
        ({"end_points": 1}, "'Goals' in the manual"),
    ],
)
def test_a_bad_goal_or_an_unknown_mechanism(settings, said):
    assert said in refusal(settings)


def test_a_formula_that_nests_comparisons_stays_short():
    formula = "1<(" * 30 + "tiles" + ")<9" * 30
    (goal,) = Rules(scoring="points").changed({"goals.deep.points": formula}, "").scored_goals
    assert len(goal.points.steps) == 90


def test_a_parameter_is_set_like_a_rule_and_saved_with_the_run():
    plain, dear = (load_game("guilds", settings={"street_worth": worth}) for worth in (1, 3))
    assert len({Plan().job(game.setup(2)).fingerprint for game in (plain, dear)}) == 2
    result = simulate(dear, players=2, games=10, bots="random")
    assert Result.model_validate(result.to_json()).rules_for(2).parameters == {"street_worth": 3}
    with pytest.raises(InputError, match="only whole numbers"):
        load_game("guilds", settings={"street_worth": 1.5})


def test_a_parameter_may_have_the_name_of_a_later_rule(tmp_path):
    (tmp_path / "tiles.csv").write_text("name,count,north,east,south,west\nbend,market*10,a,a,,\n")
    (tmp_path / "game.toml").write_text('deck = "tiles.csv"\n[parameters]\nmarket = 3\n')
    game = load_game(tmp_path / "game.toml", settings={"market": 4})
    assert (game.deck.tiles, game.rules.market) == (40, 0)


def test_the_rule_sheet_words_a_goal_with_its_parameters():
    said = load_game("guilds").rules.sentences("goals")
    assert "earns 2 × tiles for the player of its colour" in said and "then get 5 and 2" in said


def test_a_formula_is_spaced_evenly_so_that_no_sum_looks_bracketed():
    game = load_game("guilds", settings={"goals.guild.points": "street_worth*tiles+max(-1, lanterns)"})
    assert "earns 2 × tiles + max(-1, lanterns) for" in game.rules.sentences("goals")
