"""Rules, settings and columns that change nothing, which is seldom what their designer meant."""

from collections.abc import Iterable, Iterator, Sequence

from ..errors import Notice, did_you_mean, listed, quoted, shell_word
from ..formulas.counts import parameters_in
from ..formulas.parser import name_in_brackets
from ..formulas.words import kinds_in
from ..game import Game
from ..reading.options import how_to_name, toml_text
from ..rules.declarations import RULES, Rules
from ..rules.rule_types import write_players
from ..tiles.deck import Deck
from ..tiles.edges import EMPTY_LANE, EVERY_EDGE, kind_name, plain_kind

_MOST_KINDS_LISTED = 12


def idle_rules(deck: Deck, by_players: Sequence[Rules]) -> list[Notice]:
    """Return warnings of kinds that the deck lacks, and of rules that are idle at every player count.

    `by_players` has the rules at each player count. A rule is idle if it changes nothing.
    """
    idle = [
        [*_without_effect(deck, rules), *_idle_goals(deck, rules), *_unread(deck, rules)]
        for rules in by_players
    ]
    always = [notice for notice in idle[0] if all(notice in others for others in idle)]
    return [*(notice for rules in by_players for notice in _absent_kinds(deck, rules)), *always]


def idle_settings(game: Game) -> Iterator[Notice]:
    """Yield a warning for each parameter that nothing uses, and each bonus for a seat that is never taken."""
    players = write_players(game.rules.players)
    written = game.recipe.written if game.recipe else game.deck
    used = {name for row in written.rows if row.formula for name in parameters_in(row.formula)}
    used.update(game.rules.parameters)
    for name in game.parameters:
        if name not in used:
            text = f"The parameter {name} changes nothing: no formula or count in {game.deck.source} uses it."
            yield Notice("unused-parameter", text)
    for seat in game.rules.bonus:
        if seat != "last" and int(seat) > max(game.rules.players):
            yield _no_effect(f"bonus.{seat} changes nothing, since players = {players} has no such seat.")


def _no_effect(text: str) -> Notice:
    """Return a warning that something changes nothing."""
    return Notice("no-effect", text)


def _without_effect(deck: Deck, rules: Rules) -> Iterator[Notice]:
    """Yield a warning for each rule that is set but does not apply, and for a scoring that pays nothing."""
    default = Rules()
    for name, rule in RULES.items():
        is_changed = getattr(rules, name) != getattr(default, name)
        if is_changed and rule.needs and rule.needs.warns and not rules.applies(name):
            yield _no_effect(
                f"The rule {name} changes nothing without {rule.needs.text}. Set that, or drop it."
            )
    rows = [row for row in deck.rows if row.count]
    has_points = any(row.points for row in rows)
    if has_points and rules.scoring != "points":
        yield _no_effect(
            f"{deck.source} gives tiles points, but nobody scores them without scoring = points."
        )
    pays_for_kinds = any(rules.match_points.values()) or any(rules.close_points.values())
    if rules.scoring == "points" and not (has_points or pays_for_kinds or rules.hand_penalty or rules.goals):
        yield _no_effect(
            "With scoring = points nothing here earns any, so all players tie. Add a points column to the "
            "deck list, or set match_points.KIND, close_points.KIND or hand_penalty."
        )
    has_knots = any(strand.mark == "knot" for row in rows for strand in row.face.strands)
    if rules.scoring == "knots-tied" and not has_knots:
        yield _no_effect(
            f"scoring = knots-tied counts knots, but no strand in {deck.source} is marked :knot."
        )


def _idle_goals(deck: Deck, rules: Rules) -> Iterator[Notice]:
    """Yield a warning for each symbol that is on no tile, and for sites that no goal speaks of."""
    goals = rules.scored_goals
    for name in sorted(rules.own_columns.symbols - deck.symbol_totals.keys()):
        users = listed(
            dict.fromkeys(placed.owner for placed in rules.formulas if name in placed.formula.names)
        )
        yield _no_effect(f"{users} counts {name}, which is 0 on every tile of {deck.source}. Fill it in.")
    is_site_used = any(goal.covers(site) for goal in goals for site in deck.sites)
    is_site_used |= _names_any(rules, deck.sites)
    if goals and deck.sites and not is_site_used:
        yield _no_effect(
            f"{deck.source} has the sites {listed(map(quoted, deck.sites))}, and no goal pays for any. Name "
            "one in a goal's of, or, if that column means something else, give "
            f"{how_to_name({'site': 'none'})}."
        )


def _names_any(rules: Rules, kinds: Iterable[str]) -> bool:
    """Return whether some formula has one of these kinds in a word's brackets."""
    named = {kind for placed in rules.formulas for kind in kinds_in(placed.formula)}
    return not named.isdisjoint(map(name_in_brackets, kinds))


def _unread(deck: Deck, rules: Rules) -> Iterator[Notice]:
    """Yield a warning if the list has sites or ranks that the rules do not read.

    Any list may have a column called site or rank, so it takes a sign that the rules were to read it: the
    setting `columns` gave it that name, a rule names one of the sites, or the game has a market, which may
    be mistaken for a draft.
    """
    rows = [row for row in deck.rows if row.count]
    sites = {kind_name(row.own_cells.get("site", "")) for row in rows} - {""}
    ranks = {kind_name(row.own_cells.get("rank", "")) for row in rows} - {""}
    # Naming a column is no such sign in a list that has no rules yet.
    named = deck.renamed_columns if rules.scoring == "points" else {}
    read = rules.own_columns
    is_named_by_a_rule = sites & {*rules.close_points, *rules.match_points} or _names_any(rules, sites)
    if sites and not read.site and ("site" in named or is_named_by_a_rule):
        yield _no_effect(
            f"{deck.source}: the sites in column {deck.label('site')} are read only in a game with goals and "
            f"scoring = points. Add a goal with of = {toml_text(min(sites))}."
        )
    if ranks and not read.rank and "rank" not in read.symbols and ("rank" in named or rules.market):
        yield _no_effect(
            f"{deck.source}: the ranks in column {deck.label('rank')} order only a draft. Set draw = draft, "
            "or drop them."
        )


def _absent_kinds(deck: Deck, rules: Rules) -> Iterator[Notice]:
    """Yield a warning for each kind that a rule names and the deck lacks, or that a match list cannot use."""
    tables = ("match", "match_points", "close_points")
    keys_and_kinds = [(f"{name}.{kind}", kind) for name in tables for kind in getattr(rules, name)]
    kinds = deck.kinds
    alone_on_an_edge = set(map(plain_kind, deck.edges))
    lists = {f"match.{kind}": words for kind, words in rules.match.items()} | {"loose": rules.loose}
    by_formula_name = {name_in_brackets(kind): kind for kind in kinds}
    for goal in rules.scored_goals:
        lists[f"goals.{goal.name}.of"] = goal.of
    for placed in rules.formulas:
        keys_and_kinds += [
            (placed.place, by_formula_name.get(kind, kind)) for kind in kinds_in(placed.formula)
        ]
    for key, words in lists.items():
        if split := _split_kind(words, kinds):
            mend = shell_word(f"{key}={split},")
            yield Notice(
                "unknown-kind",
                f"{key} reads {quoted(split)} as separate words. Put a comma after each kind, as in "
                f"--set {mend}, or in a game file write a list: {toml_text([split])}.",
            )
        else:
            keys_and_kinds += [(key, word) for word in words if word not in (EMPTY_LANE, EVERY_EDGE)]
    for key, kind in keys_and_kinds:
        if kind not in kinds:
            all_kinds = listed(kinds, _MOST_KINDS_LISTED) or "none"
            hint = did_you_mean(kind, kinds) or f" Its kinds are {all_kinds}."
            if kind == EVERY_EDGE and key.startswith(tables):
                hint = f" Left of the =, * does not stand for every kind: set each by name.{hint}"
            text = f"{key} names {quoted(kind)}, which changes nothing: {deck.source} has no such kind."
            yield Notice("unknown-kind", text + hint)
        elif key.startswith("match.") and kind not in alone_on_an_edge:
            yield _no_effect(
                f"{key} names {quoted(kind)}, which is never alone on an edge of {deck.source}. "
                "A match list speaks only of edges with one lane and one kind."
            )


def _split_kind(words: Sequence[str], kinds: Sequence[str]) -> str | None:
    """Return a kind such as 'red head' that a rule's `words` hold as two words, or None.

    It is not returned if each of those words is a kind too, as they may then be meant.
    """
    text = f" {' '.join(words)} "
    pieces = (kind for kind in kinds if kind not in words and f" {kind} " in text)
    return next((kind for kind in pieces if not set(kind.split()) <= set(kinds)), None)
