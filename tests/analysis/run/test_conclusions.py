import pytest

from tilebalance import InputError, compare, load_game, replay, simulate, sweep
from tilebalance.analysis.figures.conclusions import conclusions_of
from tilebalance.analysis.stats.estimates import Estimate


def seats(result):
    return next(answer for answer in result.to_json()["conclusions"] if answer["question"] == "seats")


def test_a_game_that_is_fair_for_random_players_and_unfair_for_greedy_ones():
    result = simulate("orchards", players=2, games=30_000, bots="random", check_bots="greedy")
    assert result.bot_checks[0].games == 6000
    conclusion = seats(result)
    assert (conclusion["verdict"], conclusion["by_bot"]) == (
        "depends-on-play",
        {"random": "fair", "greedy": "unfair"},
    )


def test_what_one_bot_finds_unfair_is_unfair_though_the_other_is_undecided():
    conclusion = seats(simulate("orchards", players=2, games=5000, bots="random", check_bots="greedy"))
    assert (conclusion["verdict"], conclusion["by_bot"]) == (
        "unfair",
        {"random": "undecided", "greedy": "unfair"},
    )


@pytest.fixture(scope="module")
def figures():
    return simulate("knots", players=2, games=200, bots="random")[2]


def played(figures, bot, verdict, first=0.5):
    """Make up one bot's figures, with this verdict on the seats and this share for the first."""
    shares = [Estimate(value=share, low=share - 0.01, high=share + 0.01) for share in (first, 1 - first)]
    gaps = {"fair": (0, 0.01), "undecided": (0, 0.05), "unfair": (0.05, 0.3)}
    low, high = gaps[verdict]
    seat_gap = Estimate(value=(low + high) / 2, low=low, high=high)
    return figures.model_copy(update={"bots": [bot] * 2, "seat_gap": seat_gap, "win_share": shares})


@pytest.mark.parametrize(
    ("weak", "skilled", "verdict"),
    [
        (("fair",), ("fair",), "fair"),
        (("fair",), ("undecided",), "undecided"),
        (("unfair", 0.6), ("fair",), "depends-on-play"),
        (("unfair", 0.6), ("unfair", 0.55), "unfair"),
        (("unfair", 0.6), ("unfair", 0.4), "depends-on-play"),
    ],
)
def test_how_the_bots_verdicts_combine(figures, weak, skilled, verdict):
    conclusion, *_ = conclusions_of([played(figures, "random", *weak), played(figures, "greedy", *skilled)])
    assert conclusion.verdict == verdict
    assert conclusion.is_unanimous == (weak[0] == skilled[0] == verdict)


def test_ties_and_games_without_winners_are_never_fair(game_of):
    game = game_of("cross,61,a,a,a,a\n", equal_turns=True)
    tied = seats(simulate(game, players=2, games=1000, bots="random"))
    assert (tied["verdict"], tied["caveat"]) == ("undecided", "tied")
    unscored = simulate(load_game("knots", settings={"scoring": "none"}), players=2, games=100, bots="random")
    assert [conclusion.question for conclusion in unscored.conclusions] == ["early_deadlocks"]


def test_mixed_bots_leave_the_seats_to_the_others():
    result = simulate("knots", bots="greedy,random", games=20_000, check_bots="random")
    assert result[2].verdicts.seats == "unfair"
    assert seats(result)["verdict"] == result.bot_checks[0].verdicts.seats != "unfair"


def test_a_game_file_names_its_bot_and_what_it_leaves_out(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "knots"\nbot = "Greedy"\nleft_out = ["Mills"]\n', "utf-8")
    file = tmp_path / "b.toml"
    file.write_text('extends = "a.toml"\n', "utf-8")
    few = {"players": 2, "games": 20}
    result = simulate(file, **few)
    assert result.results == simulate("knots", bots="greedy", **few).results and result.left_out == ["Mills"]
    assert "--bot" not in result.command and "--bot" in simulate(file, bots="random", **few).command
    assert replay(file)["bots"] == sweep(file, "hand=3", **few).points[0].results[0].bots == ["greedy"] * 2
    assert [run[2].bot for run in compare(file, "knots", **few).runs] == ["greedy", "random"]


@pytest.mark.parametrize(
    ("line", "mend"), [('"gredy"', r"toml: bot: .*'greedy'"), ('"a,b"', "one bot's name")]
)
def test_a_bad_bot_is_refused_with_its_file(line, mend, tmp_path):
    (tmp_path / "a.toml").write_text(f'extends = "knots"\nbot = {line}\n', "utf-8")
    with pytest.raises(InputError, match=mend):
        simulate(tmp_path / "a.toml")
