import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tilebalance import InputError, Progress, load_game, simulate, suggest
from tilebalance.reports.suggest import text

RIVERS = "rivers-roads-rails"
JAMS = "line,14,a,,a,\nbend,14,a,a,,\nfork,0,a,a,,a\nend,8,a,,,\n"
EVERY_RULE = "hand,set_aside,draw,equal_turns,bonus,ties,size"
BONUS = load_game("knots", settings={"bonus.1": 3})
SMALL = {"players": 2, "budget": "60k", "bots": "random"}


@pytest.fixture(scope="module")
def rivers(tmp_path_factory):
    """The targets are looser than the standards, which take ten times the games to show."""
    targets = ["seat_gap<0.05", "early_deadlock_rate<0.07"]
    folder = tmp_path_factory.mktemp("rivers")
    return suggest(RIVERS, targets, players=2, budget="500k", bots="random", out=folder)


def test_rivers_roads_and_rails_is_mended_by_how_players_draw_and_a_smaller_deck(rivers):
    first = rivers.proposals[0]
    assert rivers.met and first.met and not rivers.before.met
    assert first.settings.keys() == {"draw", "size"} and first.tiles == first.settings["size"] < 140
    assert first.requirements[0].by_bot.keys() == {"random", "greedy"}
    assert [edit.old_sentence for edit in first.rule_sheet] == ["Begin each turn by drawing a tile."]
    for assessment in first.assessments.values():
        better = {shift.figure for shift in assessment.shifts if shift.worth == "better"}
        assert better >= {"seat_gap", "early_deadlock_rate"}


def test_proposals_differ_and_come_in_order(rivers):
    proposals = rivers.proposals
    order = [(not proposal.met, len(proposal.settings) + proposal.swaps) for proposal in proposals]
    assert order == sorted(order) and len(order) <= 3
    assert len({(str(proposal.settings), proposal.swaps) for proposal in proposals}) == len(order)


def test_the_words_quote_every_bot_and_the_table_has_intervals_from_as_many_games(rivers):
    statements = text.proposal_statements(rivers, 1, rivers.proposals[0])
    gap = next(statement.text for statement in statements if statement.text.startswith("Seat gap:"))
    assert "random play" in gap and "greedy play" in gap
    rows = text.table(rivers).rows
    assert len({row[2] for row in rows}) == 1
    assert all("(" in row[3].text for row in rows)


def test_a_proposals_files_play_the_games_that_it_reports(rivers):
    for proposal in rivers.proposals:
        (reported,) = proposal.after.results
        (check,) = proposal.after.bot_checks
        again = simulate(
            proposal.game_file, players=2, games=reported.games, seed=proposal.after.seed, bots="random"
        )
        assert (again.deck, again.rules) == (proposal.after.deck, proposal.after.rules)
        assert again[2].turns.value == pytest.approx(
            reported.turns.value, abs=reported.turns.high - reported.turns.low
        )
        assert check.bot == "greedy" and load_game(proposal.game_file).setups()[1] == []


def test_a_search_in_games_repeats_keeps_to_its_budget_and_confirms_on_fresh_seeds(jobs_played):
    first = suggest(BONUS, "seat_gap<0.1", threads=1, **SMALL)
    jobs_played.clear()
    result = suggest(BONUS, "seat_gap<0.1", threads=3, **SMALL)
    assert result == first and result.met
    assert sum(games for _, games in jobs_played) <= 60_000
    assert all(key.startswith("bonus.") for key in result.proposals[0].settings)
    for run in (result.before, *(proposal.after for proposal in result.proposals)):
        on_its_seed = sum(games for job, games in jobs_played if job.seed == run.seed)
        assert on_its_seed == sum(figures.games for figures in run.by_bot(2))


def test_a_game_that_meets_its_targets_is_left_alone():
    result = suggest("carcassonne", budget="20k", bots="random")
    assert (result.met, result.targets, result.proposals) == (True, ["early_deadlock_rate<0.05"], [])


def test_a_fault_that_only_the_skilled_bot_shows_is_not_passed_over():
    plan = {"players": 2, "budget": "200k", "bots": "random"}
    # The gap is about 7 points with greedy play and 1 with random, each measured here to within 2.
    result = suggest("orchards", "seat_gap<0.03", **plan, lock=f"*,{EVERY_RULE}")
    assert [target.bot for target in result.requirements if target.status == "failed"] == ["greedy"]
    assert not result.met


def test_the_games_own_requirements_take_the_place_of_the_standards(tmp_path):
    (tmp_path / "game.toml").write_text('extends = "knots"\nrequire = ["turns>5"]\n', "utf-8")
    result = suggest(tmp_path / "game.toml", "turns<90", players=2, budget=5000, bots="random")
    assert result.targets == ["turns>5", "turns<90"]


def test_level_seats_are_not_bought_with_ties(game_of):
    """Here `equal_turns` gives a gap of 0, with every game tied."""
    result = suggest(
        game_of("cross,61,a,a,a,a\n"), lock="size,set_aside,hand", players=2, budget="20k", bots="random"
    )
    assert not result.met and not result.proposals


def test_a_game_of_ties_is_not_said_to_need_nothing(game_of):
    result = suggest(game_of("cross,61,a,a,a,a\n", equal_turns=True), lock=EVERY_RULE, **SMALL)
    assert not result.met and "tie_rate<0.5" in result.targets


def test_with_every_rule_locked_it_swaps_the_rows_that_are_not(game_of):
    result = suggest(
        game_of(JAMS), "early_deadlock_rate<0.2", lock=[EVERY_RULE, "bend"], **SMALL | {"budget": "300k"}
    )
    (first,) = result.proposals
    gains = {edit.name: edit.gain for edit in first.edits}
    assert first.met and not first.settings and gains["fork"] > 0 and "bend" not in gains
    assert first.swaps == sum(gain for gain in gains.values() if gain > 0)


def test_a_deck_that_leans_to_one_colour_is_made_alike():
    skew = {"count.red bend": "+4", "count.blue bend": "-2", "count.green bend": "-2"}
    result = suggest(load_game("knots", settings=skew), "colour_gap<0.15", lock=EVERY_RULE, **SMALL)
    assert result.met
    assert result.proposals[0].after.deck == [row.to_json() for row in load_game("knots").deck.rows]


def test_bounds_and_equal_rows_hold_in_every_proposal(game_of):
    limits = {"lock": "hand,set_aside,draw", "bounds": ["fork=..4", "end=5.."], "equal": "line,bend"}
    result = suggest(game_of(JAMS), "early_deadlock_rate<0.3", **limits, **SMALL | {"budget": "200k"})
    assert result.proposals and "--equal" in result.command
    for proposal in result.proposals:
        counts = {row["name"]: row["count"] for row in proposal.after.deck}
        assert counts["fork"] <= 4 and counts["end"] >= 5 and counts["line"] == counts["bend"]


def test_a_parameter_is_varied_and_stays_one_in_the_files(tmp_path):
    (tmp_path / "d.csv").write_text(
        "name,count,north,east,south,west\nline,28,a,,a,\nend,ends,a,,,\n", "utf-8"
    )
    (tmp_path / "g.toml").write_text(
        'deck = "d.csv"\nleft_out = ["Tolls"]\n[parameters]\nends = 2\n', "utf-8"
    )
    result = suggest(
        tmp_path / "g.toml", "deadlock_rate<0.01", lock=EVERY_RULE, out=tmp_path / "new", **SMALL
    )
    proposal = next(change for change in result.proposals if "ends" in change.settings)  # a swap may do too
    proposed = load_game(proposal.game_file)
    assert proposal.met and proposal.settings == proposed.parameters and proposed.parameters["ends"] < 2
    assert proposed.left_out == ("Tolls",)


def test_a_rule_that_is_no_lever_is_tried_when_it_is_asked_for():
    result = suggest("knots", "turns>40", vary="tiles_per_turn=1,2", lock=f"*,{EVERY_RULE}", **SMALL)
    assert result.met and result.proposals[0].settings == {"tiles_per_turn": 1}


@pytest.mark.parametrize("name", ["carcassonne", "kingdomino", "knots-solo"])
def test_games_with_few_levers_are_searched_too(name):
    game = load_game(name)
    players = game.rules.players[0]
    asked = {"budget": 10_000, "bots": "random", "lock": "size"}
    most = 0.95 * simulate(game, players=players, games=50, bots="random")[players].turns.value
    assert suggest(game, f"turns<{most:.0f}", players=players, **asked).changes_tried


def test_it_stops_when_told_to_from_another_thread(tmp_path):
    stop = threading.Event()

    class Listener(Progress):
        shares = []

        def spent(self, share):
            self.shares.append(share)
            if len(self.shares) == 4:
                stop.set()

    asked = {**SMALL, "budget": "1M", "out": tmp_path, "progress": Listener(), "stop": stop}
    result = ThreadPoolExecutor(1).submit(suggest, BONUS, "seat_gap<0.1", **asked).result()
    assert result.partial and not result.met and 0 < Listener.shares[-1] < 0.5
    assert result.proposals
    for proposal in result.proposals:
        assert "so-far" in proposal.game_file and proposal.standing == "stopped"


@pytest.mark.parametrize(
    ("given", "mend"),
    [
        ({"lock": "hnad"}, "Did you mean 'hand'"),
        ({"bots": "greedy,random"}, "one name"),
        ({"bounds": "*=3.."}, "no deck of 49 tiles"),
        ({"alike": "pink,teal"}, "no two rows"),
        ({"budget": "soon"}, "give a time"),
        ({"targets": "aim_rate>0.5"}, "has no aim_rate"),
        (
            {"game": load_game("knots", settings={"scoring": "none"}), "targets": "seat_gap<0.1"},
            "nobody wins",
        ),
    ],
)
def test_bad_input_is_refused(given, mend):
    with pytest.raises(InputError, match=mend):
        suggest(**{"game": "knots"} | given)
