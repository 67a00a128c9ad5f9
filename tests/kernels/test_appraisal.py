"""A bot that tries its moves by the real rules takes them back whole, and sees the real score."""

import numpy as np
import pytest
from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference import strategies
from tests.training import short_training  # noqa: F401
from tilebalance import load_game
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.kernels.codes import DEALING, MAY_LAY, MUST_LAY
from tilebalance.kernels.features import LESSON_HEADING, MARGIN, ONE, feature_count
from tilebalance.kernels.machine import Machine
from tilebalance.kernels.native.records import fields_of

BUILT_INS = [
    "knots",
    "carcassonne-full",
    "kingdomino",
    "ribbons",
    "guilds",
    "orchards",
    "island",
    "canal-post",
]


def part_in_use(record, name, field):
    """Return a copy of as much of a field as is in use."""
    values = np.array(getattr(record, name))
    if field.used:
        axis, count = field.used
        values = values.take(range(getattr(record, count)), axis)
    return values.tobytes()


def snapshot(machine):
    """Return a copy of every field of the game itself. The bots' dice and the huge grid are left out."""
    ignored = {"bot_stream"}
    if machine.state.choice not in (MUST_LAY, MAY_LAY):
        ignored.add("permitted")  # it is worked out afresh before each tile is laid
    return {
        (place, name): part_in_use(record, name, field)
        for place, record in enumerate([machine.state, *machine.tables])
        for name, field in fields_of(type(record), record.sizes).items()
        if field.is_copied and name not in ignored
    }


def cells_in_play(machine):
    """Return the grid's word for each cell that has a tile or is open."""
    cells = []
    for table in machine.tables:
        cells += table.grid[table.tile_cell[: table.tiles]].tolist()
        cells += table.grid[table.open_cell[: table.open_count]].tolist()
    return cells


def count_harmless_choices(setup):
    """Check that thinking changes nothing at any choice of one game, and return how many there were."""
    machine = Plan(bots="trained").job(setup).machine()
    choices = 0
    for _ in machine.journal(0, 1, pause_at=0):
        if machine.state.choice != DEALING:
            before = snapshot(machine), cells_in_play(machine)
            machine.ask()
            assert (snapshot(machine), cells_in_play(machine)) == before
            choices += 1
    return choices


@pytest.mark.parametrize("name", BUILT_INS)
def test_thinking_leaves_a_built_in_game_as_it_was(name):
    assert count_harmless_choices(load_game(name).setup(2)) > 20


@pytest.mark.parametrize("cases", [strategies.mixed_cases, strategies.formula_mix_cases])
def test_thinking_leaves_drawn_games_as_they_were(cases):
    choices = []

    @drawn(20)
    @given(cases())
    def check(case):
        choices.append(count_harmless_choices(load(case).setup(case.players)))

    check()
    assert sum(choices) > 200


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("carcassonne-full", {}),
        ("kingdomino", {}),
        ("orchards", {}),
        ("kingdomino-bonuses", {}),
        ("canal-post", {}),
        ("island", {"secret_cards": 0, "shared_cards": 4}),
        ("guilds", {"open_colours": True, "hand_penalty": 0}),
    ],
)
def test_the_margin_after_the_last_move_is_the_real_one(name, settings):
    """The bot sums it network by network, and the end of the game scores it in quite another way."""
    games = 20
    job = Plan(bots="trained").job(load_game(name, settings=settings).setup(2))
    game = job.machine().game
    lesson_words = LESSON_HEADING + feature_count(game.sources)
    room = lesson_words * games * (2 * game.to_play + 2)
    machine = Machine(game, [job.readied(bot) for bot in job.bots], seed=1, lesson_words=room)
    rows = next(machine.batches(0, games))

    mind = machine.state.mind
    lessons = mind.lessons[: mind.lessons_end].reshape(-1, lesson_words)
    last_lessons = {int(lesson[0]): lesson for lesson in lessons}
    assert len(last_lessons) == games
    for number, lesson in last_lessons.items():
        seat = lesson[1]
        rivals_score = 0 if game.own_tables else rows.scores[1 - seat, number]
        assert lesson[LESSON_HEADING + MARGIN] == ONE * (rows.scores[seat, number] - rivals_score)
