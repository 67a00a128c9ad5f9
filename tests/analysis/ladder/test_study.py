import pytest

from tilebalance import InputError, ladder, load_game
from tilebalance.analysis.ladder.result import Match
from tilebalance.analysis.ladder.study import LadderStudy, _better_play
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.stats.estimates import rate


def test_skill_shows_at_each_player_count():
    found = ladder("knots", players="2,3", bots="greedy,random", games=1500)
    assert found.summary[["players", "bot", "against", "games"]].values.tolist() == [
        [2, "greedy", "random", 1500],
        [3, "greedy", "random", 1500],
    ]
    assert all(match.win_share.low > 1 / match.players + 0.1 for match in found.matches)
    assert found.skill["matters_more"].tolist() == ["skill", "skill"]
    assert found.standings[0].skill_share.value == pytest.approx(2 * found.matches[0].win_share.value - 1)


def test_rotating_the_seats_cancels_a_seat_that_always_wins(game_of):
    found = ladder(game_of("all,42,a,a,a,a\n", "rivers-roads-rails"), players=3, bots="greedy", games=300)
    ((match,), (standing,)) = found.matches, found.standings
    assert [share.value for share in match.by_seat] == [0, 0, 1]
    assert match.win_share.value == pytest.approx(1 / 3)
    assert (standing.best_seat, standing.matters_more) == (3, "seat")
    assert found.to_json()["standings"][0]["grade"] == "mostly-seat"


def test_by_default_lookahead_plays_one_short_match():
    jobs = LadderStudy(load_game("rivers-roads-rails"), Plan(games="1M"))._jobs
    slow = {
        (players, bot.name, against.name): own for (players, bot, against), own in jobs.items() if bot.budget
    }
    assert list(slow) == [(2, "lookahead", "greedy")]
    assert sum(job.games for job in slow[2, "lookahead", "greedy"]) == 120
    assert {players for players, _, _ in jobs} == set(range(2, 9))


def test_bots_are_ranked_whatever_their_order():
    found = ladder("knots", players=2, bots=["lookahead:4", "random", "lookahead:2"], games=2, threads=1)
    assert found.bots == ["random", "lookahead:2", "lookahead:4"] and len(found.matches) == 3


def test_a_solo_game_is_ranked_by_score():
    weak, strong = ladder("knots-solo", bots="greedy", games=500).solos
    assert (weak.bot, strong.bot) == ("random", "greedy") and strong.score.low > weak.score.high


def test_a_game_without_winners_is_refused():
    with pytest.raises(InputError, match="nobody wins"):
        ladder(load_game("knots", settings={"scoring": "none"}))


def test_luck_gets_the_credit_only_if_no_stronger_bot_does_better():
    (alone,) = ladder("knots", players=4, bots="greedy", games=2000).standings
    assert alone.skill_share.high < 0.3 and (alone.grade, alone.better_play) == (
        "luck-for-this-bot",
        "unknown",
    )
    beaten = Match(
        players=2, bot="lookahead:200", against="greedy", games=120, win_share=rate(94, 120), by_seat=[]
    )
    assert _better_play("greedy", [beaten]) == "found" and _better_play("lookahead:200", [beaten]) == "none"
    grades = [alone.model_copy(update={"better_play": found}).grade for found in ("found", "none")]
    assert grades == ["skill-beyond-bot", "mostly-luck"]
