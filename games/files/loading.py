"""From GAME, which is a built-in's name, a game file or a bare deck list, to a `Game`."""

import os
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..errors import InputError, Notice, at, did_you_mean, listed, quoted, shell_word
from ..formulas.counts import Number
from ..game import Game
from ..reading.access import exists, neighbours
from ..reading.columns.layout import ListLayout
from ..reading.deck_list import DeckList, read_list
from ..reading.hints import Hints
from ..reading.options import ReadingOptions
from ..reading.provenance import ReadRecipe
from ..reading.rows.deck_rows import make_rows
from ..reading.rows.generated import WrittenRow, checked_each, repeated, with_written
from ..rules.declarations import RULES, Rules
from ..rules.settings import dotted, write_value
from ..rules.settings import parse_settings as parse_settings
from ..tiles.deck import Deck
from ..tiles.look import idle_looks, merged_look, read_look
from ..tiles.pictures import with_images
from ..tiles.shapes import SHAPES
from ..tiles.symbols import OwnColumns
from .game_file import GameFile, read_game_file
from .opening_tile import has_kept_tile, with_opening_tile

BUILTIN_FOLDER = Path(__file__).parents[1] / "builtin"
MAX_EXTENDS = 20

_ASSUMED_RULES = ("players", "hand", "draw", "stuck", "keep_open", "rotations", "table", "ending", "scoring")


def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN_FOLDER.glob("*.toml"))


def load_game(
    game: str | os.PathLike[str],
    *,
    deck: str | os.PathLike[str] | None = None,
    settings: Mapping[str, object] | None = None,
    reading: Mapping[str, object] | None = None,
) -> Game:
    """Load a built-in game, a game file or a bare deck list. Bad input raises InputError.

    `deck` takes the place of the game's deck list, and `settings` are those of `--set`. `reading` has the
    keys of a game file's [reading], with values as in that file or as on the command line.
    """
    return load_again(game, {}, deck, settings, reading)


def load_again(
    game: str | os.PathLike[str],
    earlier: Mapping[str, object],
    deck: str | os.PathLike[str] | None,
    settings: Mapping[str, object] | None,
    reading: Mapping[str, object] | None,
) -> Game:
    """`load_game`, for a game that was read with the `earlier` options. A new `deck` takes those that fit."""
    named = os.fspath(game)
    options = ReadingOptions.parse(reading or {})
    path = find_game(named, Path())
    draft = _from_game_file(path, named, ()) if path.suffix.lower() == ".toml" else _from_list(path, named)
    draft = replace(draft, reading=draft.reading.updated(ReadingOptions.parse(earlier)))
    arguments = [named]
    if deck is not None:
        draft = draft.with_list(Path(deck), os.fspath(deck))
        arguments += ["--deck", os.fspath(deck)]
    if options.given():
        draft = replace(draft, reading=draft.reading.updated(options), game=replace(draft.game, origin=""))
    loaded = replace(
        draft.with_rules_among(settings or {}).finished(), arguments=(*arguments, *options.arguments())
    )
    loaded = loaded.with_settings(settings or {})
    if path.suffix.lower() == ".toml":
        return loaded
    return replace(loaded, notices=(_assumed_rules(named, loaded.rules, settings or {}),))


@dataclass(frozen=True)
class _Draft:
    """A game whose deck list is known but not yet read, since a later file or option may replace it."""

    game: Game
    path: Path | None = None
    source: str = ""
    reading: ReadingOptions = field(default_factory=ReadingOptions)
    parameters: Mapping[str, Number] = field(default_factory=dict)
    generated: tuple[WrittenRow, ...] = ()  # from [[rows]]; they follow the list's own
    each: Mapping[str, list[str]] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()  # on how this came to be the deck
    rules_source: str = ""  # the game file, for messages
    look_sources: Mapping[str, str] = field(
        default_factory=dict
    )  # of the looks that were given for this deck
    replaced: "_Draft | None" = None  # the game as it was before it was given this deck

    def with_list(self, path: Path | None, source: str) -> "_Draft":
        """Another deck altogether, of which nothing said about the old one is known to hold."""
        game = replace(self.game, origin="", solo="")
        reading = self.reading.where_it_fits()
        fresh = replace(
            self,
            generated=(),
            notices=(),
            look_sources={},
            replaced=self if self.path or self.generated else None,
        )
        return replace(fresh, game=game, path=path, source=source, reading=reading)

    def with_rules_among(self, settings: Mapping[str, object]) -> "_Draft":
        """With the rules that `--set` gives: they too say how to read the list, and may mend the game."""
        given = {key: value for key, value in dotted(settings).items() if key.lower() not in self.parameters}
        if not (changes := {key: value for key, value in given.items() if key.partition(".")[0] in RULES}):
            return self
        source = f"{self.rules_source}, with --set" if self.rules_source else "--set"
        return replace(self, game=self.game.with_settings(changes), rules_source=source)

    def finished(self) -> Game:
        """Return the game, with its deck list read."""
        place = partial(at, self.rules_source) if self.rules_source else nullcontext
        with place():
            hints = self._hints()
        game = self.game
        deck, layout = self._deck(hints)
        is_all_in_list = not (self.generated or self.each or self.reading.optional or has_kept_tile(deck))
        reading = self.reading if is_all_in_list else None
        recipe = ReadRecipe(deck, self.parameters, origin=game.origin, reading=reading, layout=layout)
        with place():
            game = replace(game, deck=deck, recipe=recipe, files=(*game.files, *filter(None, [self.path])))
        notices = (*game.notices, *idle_looks(self.look_sources, game.deck.listed_kinds))
        # Rows that only the rules tell apart have their names by now, and `count.` must find them.
        return replace(game, notices=notices, recipe=replace(recipe, written=game.deck, original=game.deck))

    def _all_rules(self) -> list[Rules]:
        return [self.game.rules, *map(self.game.rules_for, self.game.rules_by_players)]

    def _hints(self) -> Hints:
        game = self.game
        own = OwnColumns()
        for rules in self._all_rules():
            # Whether goals are scored makes no difference to which column is which.
            scored = rules.model_copy(update={"scoring": "points", "parameters": self.parameters})
            own = own.joined(scored.own_columns)
        shape = SHAPES[game.rules.shape] if "shape" in game.rules.model_fields_set else None
        return Hints(self.parameters, shape, own)

    def _deck(self, hints: Hints) -> tuple[Deck, ListLayout | None]:
        """Return the deck and its list's layout. A list is read in the light of the deck that it replaces."""
        replaced = self._replaced_deck()
        if not replaced:
            return self._own_deck(hints)
        deck, layout = self._own_deck(replace(hints, usual_shape=replaced.shape))
        return with_opening_tile(deck, replaced, self._all_rules()), layout

    def _replaced_deck(self) -> Deck | None:
        """Return the deck that this one's list replaces. The game does not need it, so it may be missing."""
        if self.path and self.replaced:
            with suppress(InputError):
                return self.replaced._deck(self.replaced._hints())[0]
        return None

    def _own_deck(self, hints: Hints) -> tuple[Deck, ListLayout | None]:
        deck_list = DeckList([], {}, {}, [])
        if self.path:
            encoding = self.reading.encoding or _known_encoding(self.path)
            deck_list = read_list(self.path, self.source, replace(self.reading, encoding=encoding), hints)
        elif not self.generated:
            raise InputError(f'{self.game.files[-1]} names no deck list. Add deck = "tiles.csv" at its top.')
        raw_rows = repeated(with_written(deck_list.raw_rows, self.generated, hints), self.each, hints.own)
        rows, notices = make_rows(raw_rows, self.reading, hints)
        confirmed = frozenset(kind for row in rows for kind in row.written_kinds if kind in self.reading.same)
        notices = [*self.notices, *deck_list.notices, *notices]
        deck = Deck(
            tuple(rows), self.source, tuple(notices), deck_list.columns, confirmed, deck_list.own_columns
        )
        return with_images(deck, (self.path or self.game.files[-1]).parent), deck_list.layout


def _known_encoding(path: Path) -> str:
    """That of our own files. Guessing another's takes longer than all the rest of loading."""
    return "utf-8" if path.parent == BUILTIN_FOLDER else ""


def find_game(name: str, folder: Path) -> Path:
    """A built-in's name wins over a file of that name, which `./NAME` reaches."""
    if name in builtin_names():
        return BUILTIN_FOLDER / f"{name}.toml"
    path = folder / name
    if os.path.isdir(path):
        inside = sorted(path.glob("*.toml"))
        mend = f"Name a game file in it, such as {inside[0]}." if inside else "Name a file in it."
        raise InputError(f"{quoted(name)} is a folder. {mend}")
    if not exists(path):
        hint = did_you_mean(path.name.lower(), [*builtin_names(), *neighbours(path)])
        raise InputError(
            f"there is no file or built-in game '{name}'.{hint} "
            f"The built-in games are {listed(builtin_names(), most=20)}."
        )
    return path


def _from_list(path: Path, source: str) -> _Draft:
    return _Draft(Game(path.stem, Deck(()), Rules()), path, source)


def _from_game_file(path: Path, source: str, extending: tuple[Path, ...]) -> _Draft:
    file = read_game_file(path, source, _known_encoding(path))
    draft = _extended(file, path, source, extending)
    if file.deck:
        deck = path.parent / file.deck.replace("\\", "/")
        builtin = path.parent == BUILTIN_FOLDER
        draft = draft.with_list(deck, f"the {path.stem} deck" if builtin else os.path.normpath(deck))
    elif file.rows:
        notices = (_deck_replaced(source, file.extends),) if draft.path or draft.generated else ()
        draft = replace(draft.with_list(None, source), notices=notices)
    elif file.each or file.parameters or file.reading:  # these make another deck of the same list
        draft = replace(draft, game=replace(draft.game, origin=""))
    game = draft.game.with_rules(file.rules, f"{source}, [rules]")
    look = read_look(file.look, source, RULES)
    by_players = dict(game.rules_by_players)
    for players, changes in file.rules_by_players(source).items():
        by_players[players] = {**by_players.get(players, {}), **changes}
    game = replace(
        game,
        name=file.name or path.stem,
        title=file.title,
        origin=" ".join(file.origin.split()) or game.origin,
        solo=file.solo or game.solo,
        require=game.require if file.require is None else tuple(file.require),
        bot=file.bot.strip().lower() or game.bot,
        left_out=game.left_out if file.left_out is None else tuple(filter(str.strip, file.left_out)),
        look=merged_look(game.look, look),
        rules_by_players=by_players,
        notices=file.idle_sections(source, game.rules.players),
        files=(*game.files, path),
    )
    rotations = game.rules.rotations if "rotations" in game.rules.model_fields_set else None
    written = (WrittenRow(keys, source, number, rotations) for number, keys in enumerate(file.rows, 1))
    return replace(
        draft,
        game=game,
        rules_source=source,
        look_sources={**draft.look_sources, **dict.fromkeys(look, source)},
        reading=draft.reading.updated(ReadingOptions.parse(file.reading, f"{source}, [reading]")),
        parameters={**draft.parameters, **file.checked_parameters(source)},
        generated=(*draft.generated, *written),
        each={**draft.each, **checked_each(file.each, source)},
    )


def _extended(file: GameFile, path: Path, source: str, extending: tuple[Path, ...]) -> _Draft:
    """The game that `file` starts from. `extending` are the files that led to this one."""
    if not file.extends:
        return _Draft(Game("", Deck(()), Rules()))
    with at(f"{source}: extends"):
        parent = find_game(file.extends.replace("\\", "/"), path.parent)
    if parent.suffix.lower() != ".toml":
        raise InputError(
            f"{source}: extends takes a built-in game or a .toml file. A deck list goes in deck."
        )
    chain = (*extending, path.resolve())
    if parent.resolve() in chain:
        circle = " extends ".join(file.name for file in (*chain, parent))
        raise InputError(f"{source}: extends goes round in a circle: {circle}. Remove one of them.")
    if len(chain) > MAX_EXTENDS:
        raise InputError(f"{source}: extends is past the limit of {MAX_EXTENDS} files in a row. Merge some.")
    return _from_game_file(parent, file.extends if parent.parent == BUILTIN_FOLDER else str(parent), chain)


def _deck_replaced(source: str, parent: str) -> Notice:
    return Notice(
        "deck-replaced",
        f"{source}: its [[rows]] are the whole deck, and the tiles of {parent} are left out. To add to those "
        f"instead, copy them with tilebalance init FOLDER --from {shell_word(parent)}, and add rows there.",
        warning=False,
    )


def _assumed_rules(source: str, rules: Rules, settings: Mapping[str, object]) -> Notice:
    defaults = rules.to_json()
    assumed = ", ".join(
        f"{name}={write_value(defaults[name])}" for name in _ASSUMED_RULES if name not in settings
    )
    return Notice(
        "assumed-rules",
        f"{source} is a deck list without rules, so the default rules are assumed: {assumed or 'as set'}. "
        "If your game differs, so will its figures. Change a rule with --set, as in --set hand=7, or write "
        f"the rules down in a game file: tilebalance init my-game --from {shell_word(source)}",
        warning=False,
    )
