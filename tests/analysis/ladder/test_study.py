import pytest

from tests.training import short_training  # noqa: F401
from tilebalance import InputError, ladder, load_game
from tilebalance.analysis.ladder.result import LadderMatch
from tilebalance.analysis.ladder.standings import better_play, strongest
from tilebalance.analysis.ladder.study import LadderStudy
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.stats.estimates import rate


def test_skill_shows_at_each_player_count():
    result = ladder("knots", players="2,3", bots="greedy,random", games=1500)
    assert result.summary[["players", "bot", "against", "games"]].values.tolist() == [
        [2, "greedy", "random", 1500],
        [3, "greedy", "random", 1500],
    ]
    assert all(match.win_share.low > 1 / match.players + 0.1 for match in result.matches)
    assert result.skill["matters_more"].tolist() == ["skill", "skill"]
    assert result.standings[0].skill_share.value == pytest.approx(2 * result.matches[0].win_share.value - 1)


def test_rotating_the_seats_cancels_a_seat_that_always_wins(game_of):
    result = ladder(game_of("all,42,a,a,a,a\n", "rivers-roads-rails"), players=3, bots="greedy", games=300)
    (match,) = result.matches
    (standing,) = result.standings
    assert [share.value for share in match.by_seat] == [0, 0, 1]
    assert match.win_share.value == pytest.approx(1 / 3)
    assert (standing.best_seat, standing.matters_more) == (3, "seat")
    assert result.to_json()["standings"][0]["grade"] == "mostly-seat"


def test_by_default_lookahead_plays_one_short_match():
    meetings = LadderStudy(load_game("rivers-roads-rails"), Plan(games="1M")).meetings
    (slow,) = [meeting for meeting in meetings if meeting.bot.plays_games_out]
    assert (slow.players, slow.against.name) == (2, "trained")
    assert sum(job.games for job in meetings[slow]) == 120
    assert {meeting.players for meeting in meetings} == set(range(2, 9))


def test_bots_are_ranked_whatever_their_order():
    result = ladder("knots", players=2, bots=["lookahead:4", "random", "lookahead:2"], games=2, threads=1)
    assert result.bots == ["random", "lookahead:2", "lookahead:4"] and len(result.matches) == 3


def test_a_solo_game_is_ranked_by_score():
    weak, strong = ladder("knots-solo", bots="greedy", games=500).solos
    assert (weak.bot, strong.bot) == ("random", "greedy") and strong.score.low > weak.score.high


def test_a_game_without_winners_is_refused():
    with pytest.raises(InputError, match="nobody wins"):
        ladder(load_game("knots", settings={"scoring": "none"}))


def test_luck_gets_the_credit_only_if_no_stronger_bot_does_better():
    (alone,) = ladder("knots", players=4, bots="greedy", games=2000).standings
    assert alone.skill_share.high < 0.3
    assert (alone.grade, alone.better_play) == ("luck-for-this-bot", "unknown")
    grades = [alone.model_copy(update={"better_play": word}).grade for word in ("found", "none")]
    assert grades == ["skill-beyond-bot", "mostly-luck"]


def match_of(bot, against, wins):
    return LadderMatch(players=2, bot=bot, against=against, games=120, win_share=rate(wins, 120), by_seat=[])


@pytest.mark.parametrize(
    ("challenger", "wins", "answer"),
    [
        ("lookahead:200", 94, "found"),
        ("lookahead:200", 60, "unknown"),
        ("lookahead:200", 26, "none"),
        ("trained", 26, "unknown"),
    ],
)
def test_only_a_bot_that_searches_can_show_that_there_is_no_better_play(challenger, wins, answer):
    assert better_play("greedy", [match_of(challenger, "greedy", wins)]) == answer


@pytest.mark.parametrize(("wins", "skilled"), [(94, "trained"), (60, "trained"), (26, "greedy")])
def test_a_bot_that_a_lower_one_beats_does_not_stand_for_skill(wins, skilled):
    assert strongest(["random", "greedy", "trained"], [match_of("trained", "greedy", wins)]) == skilled
