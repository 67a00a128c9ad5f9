import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tilebalance import InputError, Progress, load_game, simulate, suggest
from tilebalance.analysis import threads as workers
from tilebalance.analysis.search.candidates import ORIGINAL, Candidates
from tilebalance.analysis.search.limits import Limits
from tilebalance.games.files.init import game_file_text

RIVERS = "rivers-roads-rails"
JAMS = "line,14,a,,a,\nbend,14,a,a,,\nfork,0,a,a,,a\nend,8,a,,,\n"
EVERY_RULE = "hand,set_aside,draw,equal_turns,bonus,ties,size"
BONUS = load_game("knots", settings={"bonus.1": 3})
SMALL = {"players": 2, "budget": "60k"}


@pytest.fixture(scope="module")
def rivers(tmp_path_factory):
    """The targets are looser than the standards, which take ten times the games to show."""
    targets = ["seat_gap<0.05", "early_deadlock_rate<0.07"]
    return suggest(RIVERS, targets, players=2, budget="500k", out=tmp_path_factory.mktemp("rivers"))


def test_rivers_roads_and_rails_is_mended_by_how_players_draw_and_a_smaller_deck(rivers):
    first = rivers.proposals[0]
    assert rivers.met and first.met and not rivers.before.met
    assert first.settings.keys() == {"draw", "size"} and first.tiles == first.settings["size"] < 140
    assert {one.bot for one in first.requirements} == {"random", "greedy"}
    assert [edit.old_sentence for edit in first.rule_sheet] == ["Begin each turn by drawing a tile."]
    for assessment in first.assessments.values():
        better = {shift.figure for shift in assessment.shifts if shift.worth == "better"}
        assert better >= {"seat_gap", "early_deadlock_rate"}


def test_proposals_differ_and_come_in_order(rivers):
    order = [(not one.met, len(one.settings) + one.swaps) for one in rivers.proposals]
    assert order == sorted(order) and len(order) <= 3
    assert len({(str(one.settings), one.swaps) for one in rivers.proposals}) == len(order)


def test_a_proposals_files_play_the_games_that_it_reports(rivers):
    for proposal in rivers.proposals:
        (reported,), (check,) = proposal.after.results, proposal.after.bot_checks
        again = simulate(
            proposal.game_file, players=2, games=reported.games, seed=proposal.after.seed, bots="random"
        )
        assert (again.deck, again.rules) == (proposal.after.deck, proposal.after.rules)
        assert again[2].turns.value == pytest.approx(
            reported.turns.value, abs=reported.turns.high - reported.turns.low
        )
        assert check.bot == "greedy" and load_game(proposal.game_file).setups()[1] == []


def test_a_search_in_games_repeats_keeps_to_its_budget_and_confirms_on_fresh_seeds(monkeypatch):
    chunks, play = [], workers.play_chunk
    first = suggest(BONUS, "seat_gap<0.1", threads=1, **SMALL)
    monkeypatch.setattr(workers, "play_chunk", lambda *given: chunks.append(given[:3]) or play(*given))
    found = suggest(BONUS, "seat_gap<0.1", threads=3, **SMALL)
    assert found == first and found.met and sum(count for *_, count in chunks) <= 60_000
    assert all(key.startswith("bonus.") for key in found.proposals[0].settings)
    reported = [one.games for proposal in found.proposals for one in proposal.after.by_bot(2)]
    seed = found.proposals[0].after.seed
    assert {job.games for job, _, _ in chunks if job.seed == seed} >= set(reported)
    assert sum(count for job, _, count in chunks if job.seed == seed) < found.games_played + sum(reported)


def test_a_game_that_meets_its_targets_is_left_alone():
    found = suggest("carcassonne", budget="20k")
    assert (found.met, found.targets, found.proposals) == (True, ["early_deadlock_rate<0.05"], [])


def test_a_fault_that_only_the_skilled_bot_shows_is_not_passed_over():
    plan = {"players": 2, "budget": "200k", "bots": "random"}
    found = suggest("orchards", "seat_gap<0.05", **plan, lock=f"*,{EVERY_RULE}")
    assert [one.bot for one in found.requirements if one.status == "failed"] == ["greedy"]
    assert not found.met


def test_the_games_own_requirements_take_the_place_of_the_standards(tmp_path):
    (tmp_path / "game.toml").write_text('extends = "knots"\nrequire = ["turns>5"]\n', "utf-8")
    assert suggest(tmp_path / "game.toml", "turns<90", players=2, budget=5000).targets == [
        "turns>5",
        "turns<90",
    ]


def test_level_seats_are_not_bought_with_ties(game_of):
    """Here `equal_turns` gives a gap of 0, with every game tied."""
    found = suggest(game_of("cross,61,a,a,a,a\n"), lock="size,set_aside,hand", players=2, budget="20k")
    assert not found.met and not found.proposals


def test_a_game_of_ties_is_not_said_to_need_nothing(game_of):
    found = suggest(game_of("cross,61,a,a,a,a\n", equal_turns=True), lock=EVERY_RULE, players=2, budget="60k")
    assert not found.met and "tie_rate<0.5" in found.targets


def test_with_every_rule_locked_it_swaps_the_rows_that_are_not(game_of):
    found = suggest(
        game_of(JAMS), "early_deadlock_rate<0.2", lock=[EVERY_RULE, "bend"], players=2, budget="300k"
    )
    (first,) = found.proposals
    gains = {edit.name: edit.gain for edit in first.edits}
    assert first.met and not first.settings and gains["fork"] > 0 and "bend" not in gains
    assert first.swaps == sum(gain for gain in gains.values() if gain > 0)


def test_a_deck_that_leans_to_one_colour_is_made_alike():
    skew = {"count.red bend": "+4", "count.blue bend": "-2", "count.green bend": "-2"}
    found = suggest(load_game("knots", settings=skew), "colour_gap<0.15", lock=EVERY_RULE, **SMALL)
    assert (
        found.met
        and found.proposals[0].after.deck == simulate("knots", players=2, games=1, bots="random").deck
    )


def test_a_parameter_is_varied_and_stays_one_in_the_files(tmp_path):
    (tmp_path / "d.csv").write_text(
        "name,count,north,east,south,west\nline,28,a,,a,\nend,ends,a,,,\n", "utf-8"
    )
    (tmp_path / "g.toml").write_text(
        'deck = "d.csv"\nleft_out = ["Tolls"]\n[parameters]\nends = 2\n', "utf-8"
    )
    found = suggest(tmp_path / "g.toml", "deadlock_rate<0.01", lock=EVERY_RULE, out=tmp_path / "new", **SMALL)
    proposal = next(one for one in found.proposals if "ends" in one.settings)  # a swap may do as well
    proposed = load_game(proposal.game_file)
    assert proposal.met and proposal.settings == proposed.parameters and proposed.parameters["ends"] < 2
    assert proposed.left_out == ("Tolls",)


def test_a_rule_that_is_no_lever_is_tried_when_it_is_asked_for():
    found = suggest("knots", "turns>40", vary="tiles_per_turn=1,2", lock=f"*,{EVERY_RULE}", **SMALL)
    assert found.met and found.proposals[0].settings == {"tiles_per_turn": 1}


def test_rules_by_player_count_are_written_as_sections(tmp_path):
    game = load_game("caravans")
    candidates = Candidates(game, [2, 3, 4], Limits().groups(game.deck))
    one = candidates.with_rules(
        ORIGINAL, {2: {"hand": 7, "ties": "later-seat"}, 3: {"hand": 7}, 4: {"hand": 7}}
    )
    assert candidates.settings(one) == {"hand": 7, "players.2.ties": "later-seat"}
    deck = game.files[-1].as_posix()
    (tmp_path / "new.toml").write_text(game_file_text(candidates.game(one), "new", deck), "utf-8")
    rules = [load_game(tmp_path / "new.toml").rules_for(players) for players in (2, 3, 4)]
    assert [(own.hand, own.ties) for own in rules] == [(7, "later-seat"), (7, "shared"), (7, "shared")]


@pytest.mark.parametrize(
    ("name", "settings"),
    [(RIVERS, {"size": 70}), ("knots", {"draw": "before"})],
    ids=["eight players could not be dealt", "jams would only go unseen"],
)
def test_changes_that_are_never_proposed(name, settings):
    game = load_game(name)
    candidates = Candidates(game, [2], Limits().groups(game.deck))
    assert candidates.game(candidates.changed(ORIGINAL, settings)) is None


@pytest.mark.parametrize("name", ["carcassonne", "kingdomino", "knots-solo"])
def test_games_with_few_levers_are_searched_too(name):
    game = load_game(name)
    players, asked = game.rules.players[0], {"budget": 10_000, "bots": "random", "lock": "size"}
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

    asked = {"players": 2, "budget": "1M", "out": tmp_path, "progress": Listener(), "stop": stop}
    found = ThreadPoolExecutor(1).submit(suggest, BONUS, "seat_gap<0.1", **asked).result()
    assert found.partial and not found.met and 0 < Listener.shares[-1] < 0.5
    assert found.proposals and all(
        "so-far" in one.game_file and not one.after.results for one in found.proposals
    )


@pytest.mark.parametrize(
    ("given", "mend"),
    [
        ({"lock": "hnad"}, "Did you mean 'hand'"),
        ({"bots": "greedy,random"}, "one name"),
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
