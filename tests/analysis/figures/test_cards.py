"""The figures of cards, extra turns and boards, worked out again from replays in the plainest way."""

from statistics import fmean

import pytest

from tests.analysis.figures.test_goals import winners_lead
from tests.marsh import CARDS, marsh
from tilebalance import replays, simulate
from tilebalance.reports.run.text import topics
from tilebalance.reports.studies import page_of

PLAYERS = 2
PRINTED = [(0, 0), (-3, 1)]


def played(games, **settings):
    """Return the result of a few random games, and the replays of the same games."""
    game = marsh(**settings)
    result = simulate(game, players=PLAYERS, games=games, bots="random")
    return result, list(replays(game, range(games), players=PLAYERS, bots="random"))


def seats_with(card, replay):
    """Return the seats, from 0, that play for a card in one game."""
    cards = replay["cards"]
    return [seat for seat in range(PLAYERS) if card in cards["shared"] + cards["secret"][seat]]


def test_a_card_is_measured_only_where_it_is_in_play():
    result, games = played(40, **{"goals.huts.points": "-3 * hut"})
    figures = result[PLAYERS]
    for card in CARDS:
        in_play = [game for game in games if seats_with(card, game)]
        assert 0 < figures.card_games[card] == len(in_play) < len(games)
        means = [
            fmean(game["result"]["goals"][card][seat] for seat in seats_with(card, game)) for game in in_play
        ]
        assert figures.card_points[card].value == pytest.approx(fmean(means))
        leads = [winners_lead(game["result"]["goals"][card], game["result"]["winners"]) for game in in_play]
        assert figures.goal_separation[card].value == pytest.approx(fmean(leads))
    assert figures.card_points["huts"].high < 0
    assert figures.judgement.idle_goals == ["dragons"]


def test_a_card_that_no_game_had_is_not_called_idle():
    result, [game] = played(1, secret_cards=0)
    unplayed = [card for card in CARDS if not seats_with(card, game)]
    assert len(unplayed) == 4
    assert not set(unplayed) & {*result[PLAYERS].judgement.idle_goals, *result[PLAYERS].card_points}
    assert f"No game had {', '.join(unplayed[:3])} or {unplayed[3]} in play." in topics(result)["Cards"].text
    assert "What each card pays" in page_of(result)


def test_extra_turns_and_the_size_of_a_table_with_printed_tiles():
    result, games = played(40)
    figures = result[PLAYERS]
    extra = [sum(turn.get("extra", False) for turn in game["turns"]) for game in games]
    assert figures.extra_turns.value == pytest.approx(fmean(extra))
    assert 0 < figures.extra_turn_rate.value == pytest.approx(fmean(extra) / figures.turns.value)
    lengths = []
    for game in games:
        lays = [event for turn in game["turns"] for event in turn["events"] if "lay" in event]
        cells = PRINTED + [(lay["x"], lay["y"]) for lay in lays]
        lengths.append(max(max(along) - min(along) + 1 for along in zip(*cells, strict=True)))
    assert figures.feel.table_length.value == pytest.approx(fmean(lengths))


def test_a_jam_before_any_tile_is_blamed_on_the_condition():
    result, _ = played(20, may_lay="0")
    figures = result[PLAYERS]
    jams = figures.feel.early_jams
    assert (figures.tiles_laid.value, jams.games, jams.barred.value, jams.rescues) == (0, 20, 1, [])
    assert figures.examples[0].table == []
    assert "but the rule may_lay forbids it" in page_of(result)
