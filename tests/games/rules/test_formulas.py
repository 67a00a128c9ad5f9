"""Formulas that see the table, as a designer writes them. What they pay is refereed with the kernel."""

import pytest

from tests.kernels.drawn import load
from tests.reference.refusals import refusal
from tests.reference.strategies import Case
from tests.reference.strategies.refused import FORMULA_REFUSED
from tilebalance import InputError, load_game
from tilebalance.games.formulas.goal_formulas import Name, Word
from tilebalance.games.formulas.ranges import Range, range_of
from tilebalance.games.formulas.translation import parse_formula
from tilebalance.games.formulas.words import WORDS

NEW_RULES = {"shared_cards", "secret_cards", "board", "may_lay", "must_lay", "again"}


def refused(settings, game="island"):
    """Return the message with which a game must be refused under these settings."""
    with pytest.raises(InputError) as error:
        load_game(game, settings=settings).setups()
    return str(error.value)


@pytest.mark.parametrize(
    "case", FORMULA_REFUSED, ids=lambda case: "-".join(refusal(case.deck, case.rules, case.players))
)
def test_a_mix_that_the_reference_refuses_is_refused_by_name(case):
    with pytest.raises(InputError) as error:
        load(case).setup(case.players)
    for name in refusal(case.deck, case.rules, case.players):
        assert name in str(error.value)


@pytest.mark.parametrize(
    ("key", "formula", "said"),
    [
        ("may_lay", "next_too(heron)", "Did you mean 'next_to'?"),
        ("may_lay", "next_to(herron)", "Did you mean 'heron'?"),
        ("may_lay", "your", "Did you mean 'yours'?"),
        ("may_lay", "next_to(marsh)", "It is a kind, so write has(marsh)"),
        ("may_lay", "hill", "It is a mark of the board, so write on(hill)"),
        ("may_lay", "next_to", "needs brackets: next_to(heron)"),
        ("may_lay", "next_to(deer, heron)", "like this: next_to(heron)"),
        ("may_lay", "has()", "like this: has(lake)"),
        ("may_lay", "has(wood or marsh)", "like this: has(lake)"),
        ("may_lay", "has(deep wood)", "Write _ for a space"),
        ("may_lay", "yours(1)", "takes no brackets"),
        ("may_lay", "deer + not hut", "put not in brackets"),
        ("may_lay", "!deer", "Write the words and, or and not"),
        ("may_lay", "score > 3", "only how the table would look"),
        ("may_lay", True, "a condition in quotes"),
        ("again", "paid(spring)", "Did you mean 'springs'?"),
        ("again", "springs", "It is a goal, so write paid(springs)"),
        ("again", "loop", "a goal with an of"),
        ("must_lay", "total(most(x))", "most stands inside total"),
        ("goals.herds.points", "has(wood)", "write total(has(wood))"),
        ("goals.herds.points", "wood", "write total(has(wood))"),
        ("goals.herds.points", "in_row(deer)", "a goal with each"),
        ("goals.herds.groups", "deer and yours", "the same for every player"),
        ("goals.springs.points", "total(closes(wood))", "Move it outside the brackets"),
        ("goals.springs.points", "in_hand(x)", "only symbols, has, sides and tiles"),
        ("goals.herds.card", "perhaps", "true or false"),
    ],
)
def test_a_wrong_formula_is_told_with_its_place_and_its_mend(key, formula, said):
    message = refused({key: formula})
    assert key in message and said in message


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"for_spring": 1.5}, "only whole numbers"),
        ({"goals.a b.points": "1", "goals.a_b.points": "1", "again": "paid(a_b)"}, "several goals"),
        ({"extra_turn": "hut"}, "That is again"),
        ({"secret_goals": 1}, "'Cards' in the manual"),
        ({"obstacles": 2}, "'Boards' in the manual"),
        ({"secret_cards": 4}, "too few cards"),
    ],
)
def test_a_wrong_setting_is_told(settings, said):
    assert said in refused(settings)


def test_paid_and_cards_need_points():
    assert "scoring = longest-rope has none" in refused({"again": "paid(ropes)"}, "knots")
    assert "cards are goals" in refused({"shared_cards": 1}, "knots")


@pytest.mark.parametrize(
    "text", ["a and b", "a or b", "not a", "not a == b", "a or b and not a", "a and b or 3", "(a or b) + 1"]
)
def test_and_or_and_not_give_1_or_0_with_pythons_precedence(text):
    expected = {
        "a and b": lambda a, b: a != 0 and b != 0,
        "a or b": lambda a, b: a != 0 or b != 0,
        "not a": lambda a, b: a == 0,
        "not a == b": lambda a, b: a != b,
        "a or b and not a": lambda a, b: a != 0 or b != 0,
        "a and b or 3": lambda a, b: 1,
        "(a or b) + 1": lambda a, b: 1 + (a != 0 or b != 0),
    }[text]
    for a in (-2, 0, 3):
        for b in (-2, 0, 3):
            box = {Name("a"): Range(a, a), Name("b"): Range(b, b)}
            assert range_of(parse_formula(text), box) == (expected(a, b), expected(a, b))


def test_every_words_example_is_a_formula_with_that_word():
    for name, word in WORDS.items():
        assert bool(word.example) == bool(word.takes)
        assert not word.example or parse_formula(word.example).result.name == name


def game_paying(points, column="gems", parameters=None):
    """Return a game with one goal for the tile just laid, whose deck has this column."""
    deck = f"name,count,north,east,south,west,{column}\nbend,30,red,red,,,\n"
    rules = {"scoring": "points", "goals": {"aim": {"when": "laid", "points": points}}}
    return load(Case(deck, rules, 2, parameters=parameters))


def test_a_column_or_a_parameter_takes_the_place_of_a_plain_word():
    setups = [
        game.setup(2)
        for game in (
            game_paying("round"),
            game_paying("round", "Round"),
            game_paying("round", "a", {"round": 4}),
        )
    ]
    assert [setup.resolved(setup.goals[0].points).result for setup in setups] == [
        Word("round"),
        Name("round"),
        4,
    ]
    assert ["formulas" in setup.rules.families() for setup in setups] == [True, False, False]
    assert len({setup.identity for setup in setups}) == 3


def test_another_deck_may_take_a_word_or_give_it_back():
    word, column = game_paying("x"), game_paying("x", "x")
    assert word.with_deck(column.deck).setup(2).identity == column.setup(2).identity
    assert column.with_deck(word.deck).setup(2).identity == word.setup(2).identity


def test_a_name_with_brackets_is_always_ours():
    setup = game_paying("total(total) + has(red)", "total", {"red": 7}).setup(2)
    assert setup.rules.own_columns.symbols == {"total"}
    assert "earns total(total) + has(red)" in setup.rules.sentences("goals")


def test_kinds_marks_goals_and_parameters_are_resolved():
    setup = load_game(
        "island", settings={"again": "on(spring, bog) + has(wood) + paid(herds) + for_spring"}
    ).setup(2)
    formula = setup.resolved(setup.conditions["again"])
    on, has, paid = formula.words
    assert [setup.board.mark_names[number] for number in on.numbers] == ["spring"]
    assert [setup.kinds[number] for number in has.numbers] == ["wood"]
    assert [setup.goals[number].name for number in paid.numbers] == ["herds"]
    assert formula.steps[-1].right == 2


def test_a_game_that_uses_nothing_new_keeps_its_engine_and_its_saved_rules():
    rules = load_game("guilds", settings={"goals.guild.points": "tiles and not loop"}).rules
    assert "formulas" not in rules.families()
    assert rules.all_values().keys() - rules.to_json().keys() == NEW_RULES
    assert "free_words" not in load_game("kingdomino-bonuses").rules.all_values()


@pytest.mark.parametrize(
    "settings",
    [
        {"again": "1"},
        {"goals.aim.points": "matches(road)", "goals.aim.when": "laid"},
        {"goals.aim.points": "1", "goals.aim.when": "laid", "goals.aim.take": "best"},
        {"goals.aim.points": "1", "goals.aim.each": "1"},
        {"goals.aim.points": "1", "goals.aim.card": "yes"},
    ],
)
def test_anything_new_needs_the_family_of_formulas(settings):
    assert "formulas" in load_game("guilds", settings=settings).rules.families()


def test_a_condition_may_name_a_parameter_and_a_symbol_under_any_scoring():
    deck = "name,count,north,east,south,west,lock\nplain,20,red,red,,,\nlock,9,red,red,,,2\n"
    game = load(
        Case(deck, {"again": "lock >= needed or closes(red)", "rounds": 2}, 2, parameters={"needed": 2})
    )
    setup = game.setup(2)
    assert (len(setup.designs), setup.tiles_in_play, setup.rules.scored_among(["red"])) == (2, 28, {"red"})
    assert "“lock >= 2 or closes(red)” holds has an extra turn" in setup.rules.sentences("again")
    assert game.with_settings({"needed": 3}).setup(2).identity != setup.identity


def test_the_rule_sheet_words_groups_cards_and_records():
    island = load_game("island", settings={"goals.hunters.points": "x if not -y else 2*for_spring"})
    said = island.rules.sentences("goals")
    assert "Herds (a card): at the end, each group of joined tiles with “deer” earns" in said
    assert "earns x if not -y else 2 × 2 for its owner" in said
    assert "paid only at the end" in load_game("canal-post").rules.sentences("goals")


@pytest.mark.parametrize(
    ("settings", "tiles_allowed", "tiles_refused"),
    [
        ({"goals.aim.each": "lanterns", "goals.aim.points": "on_table(lanterns)"}, 200, 400),
        ({"goals.aim.each": "lanterns", "goals.aim.points": "around(x * y + x * y + x)"}, 800, 1000),
        ({"goals.aim.of": "*", "goals.aim.to": "builders", "goals.aim.points": "on_table(1)"}, 200, 400),
        ({"may_lay": "on_table(next_to(lanterns)) < 99"}, 200, 500),
    ],
)
def test_too_much_work_for_the_deck_is_refused_at_once(settings, tiles_allowed, tiles_refused):
    assert load_game("guilds", settings={**settings, "size": tiles_allowed}).setup(2)
    message = refused({**settings, "size": tiles_refused}, "guilds")
    assert "look-ups a game" in message and f"The costliest is {list(settings)[-1]}" in message


def test_neighbours_and_groups_suit_the_largest_deck():
    herds = {"groups": "lanterns", "to": "builders", "points": "tiles"}
    settings = {"size": 2000, "may_lay": "not (lanterns and around(lanterns))", "goals": {"herds": herds}}
    assert load_game("guilds", settings=settings).setup(2).tiles == 2000
