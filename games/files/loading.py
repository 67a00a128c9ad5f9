"""From GAME, which is a built-in's name, a game file or a bare deck list, to a `Game`.

Game files are applied from the furthest that is extended to the one that was named, and then the options. The
deck list is read once at the end, by `_PendingGame.finished`, since the rules tell which columns to look for.
"""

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

_MOST_GAMES_LISTED = 20
# For a bare deck list, a note gives the values of these rules, which sway the figures most.
_ASSUMED_RULES = ("players", "hand", "draw", "stuck", "keep_open", "rotations", "table", "ending", "scoring")


def builtin_names() -> list[str]:
    """Return the names of the built-in games, sorted."""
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
    """Load a game as `load_game` does, for one that was read before with the `earlier` options.

    Those have the form of `reading`, and hold for the game's own list. They apply to a new `deck` only where
    they fit it.
    """
    source = os.fspath(game)
    settings = settings or {}
    options = ReadingOptions.parse(reading or {})
    path = find_game(source, Path())
    is_game_file = path.suffix.lower() == ".toml"
    pending = _from_game_file(path, source, ()) if is_game_file else _from_list(path, source)
    pending = replace(pending, reading=pending.reading.updated(ReadingOptions.parse(earlier)))
    arguments = [source]
    if deck is not None:
        pending = pending.with_list(Path(deck), os.fspath(deck))
        arguments += ["--deck", os.fspath(deck)]
    if options.given():  # The list may now give another deck than the one that its origin speaks of.
        without_origin = replace(pending.game, origin="")
        pending = replace(pending, reading=pending.reading.updated(options), game=without_origin)
        arguments += options.arguments()
    # The rules among the settings are needed to read the list. Applying them again with the rest is harmless.
    loaded = pending.with_rules_among(settings).finished()
    loaded = replace(loaded, arguments=tuple(arguments)).with_settings(settings)
    if is_game_file:
        return loaded
    return replace(loaded, notices=(_assumed_rules(source, loaded.rules, settings),))


@dataclass(frozen=True)
class _PendingGame:
    """A game whose deck list is known but not yet read, since a later file or option may replace it.

    Attributes:
        game: The game so far, with an empty deck.
        path: The deck list, if there is one.
        source: The deck list as messages name it.
        generated: The rows of [[rows]], which follow the list's own.
        each: The words of [each].
        notices: What is to be said of how this came to be the deck.
        rules_source: The game file, as messages name it.
        look_sources: The file that gave each kind its look, for the looks that were given for this deck.
        replaced: The game as it was before it was given this deck.
    """

    game: Game
    path: Path | None = None
    source: str = ""
    reading: ReadingOptions = field(default_factory=ReadingOptions)
    parameters: Mapping[str, Number] = field(default_factory=dict)
    generated: tuple[WrittenRow, ...] = ()
    each: Mapping[str, list[str]] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    rules_source: str = ""
    look_sources: Mapping[str, str] = field(default_factory=dict)
    replaced: "_PendingGame | None" = None

    def with_list(self, path: Path | None, source: str) -> "_PendingGame":
        """Return the game with another deck list, or with None for a deck that is only [[rows]].

        What was said of the old deck is dropped, and the settings for reading it apply only where they fit.
        """
        return replace(
            self,
            game=replace(self.game, origin="", solo=""),
            path=path,
            source=source,
            reading=self.reading.where_it_fits(),
            generated=(),
            notices=(),
            look_sources={},
            replaced=self if self.path or self.generated else None,
        )

    def with_rules_among(self, settings: Mapping[str, object]) -> "_PendingGame":
        """Return the game with those of the settings that are rules.

        They may mend rules that would be refused, or tell how to read the list. A key that is also a
        parameter's name means the parameter.
        """
        given = {key: value for key, value in dotted(settings).items() if key.lower() not in self.parameters}
        changes = {key: value for key, value in given.items() if key.partition(".")[0] in RULES}
        if not changes:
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
        # The settings are kept only if the list and they alone would give this deck again.
        is_all_in_list = not (self.generated or self.each or self.reading.optional or has_kept_tile(deck))
        reading = self.reading if is_all_in_list else None
        recipe = ReadRecipe(deck, self.parameters, origin=game.origin, reading=reading, layout=layout)
        files = (*game.files, self.path) if self.path else game.files
        with place():
            game = replace(game, deck=deck, recipe=recipe, files=files)
        notices = (*game.notices, *idle_looks(self.look_sources, game.deck.listed_kinds))
        # Rows that only the rules tell apart have their names by now, and `count.` must find them.
        return replace(game, notices=notices, recipe=replace(recipe, written=game.deck, original=game.deck))

    def _hints(self) -> Hints:
        """Return what the rules tell the reader of the deck list."""
        game = self.game
        own = OwnColumns()
        for rules in game.all_rules():
            # Whether goals are scored makes no difference to which column is which.
            scored = rules.model_copy(update={"scoring": "points", "parameters": self.parameters})
            own = own.joined(scored.own_columns)
        shape = SHAPES[game.rules.shape] if "shape" in game.rules.model_fields_set else None
        return Hints(self.parameters, shape, own)

    def _deck(self, hints: Hints) -> tuple[Deck, ListLayout | None]:
        """Return the deck and its list's layout.

        A deck that the list replaces lends it the shape that questions ask about, and perhaps its opening
        tile.
        """
        replaced = self._replaced_deck()
        if not replaced:
            return self._own_deck(hints)
        deck, layout = self._own_deck(replace(hints, usual_shape=replaced.shape))
        return with_opening_tile(deck, replaced, self.game.all_rules()), layout

    def _replaced_deck(self) -> Deck | None:
        """Return the deck that this one's list replaces, or None if there is none or it cannot be read."""
        if self.path and self.replaced:
            with suppress(InputError):
                return self.replaced._deck(self.replaced._hints())[0]
        return None

    def _own_deck(self, hints: Hints) -> tuple[Deck, ListLayout | None]:
        """Return the deck that the list and the game files' rows make, and the list's layout."""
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
    """Return the encoding of one of our own files, as guessing takes longer than the rest of loading."""
    return "utf-8" if path.parent == BUILTIN_FOLDER else ""


def find_game(name: str, folder: Path) -> Path:
    """Return the path of the built-in game or the file in `folder` that has this name.

    A built-in's name wins over a file of that name, which `./NAME` reaches.
    """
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
            f"The built-in games are {listed(builtin_names(), most=_MOST_GAMES_LISTED)}."
        )
    return path


def _from_list(path: Path, source: str) -> _PendingGame:
    """Return the game of a bare deck list, which has the default rules."""
    return _PendingGame(Game(path.stem, Deck(()), Rules()), path, source)


def _from_game_file(path: Path, source: str, extending: tuple[Path, ...]) -> _PendingGame:
    """Return the game that a file describes. `extending` are the files that led to this one."""
    file = read_game_file(path, source, _known_encoding(path))
    pending = _with_deck_of(file, path, source, _extended(file, path, source, extending))
    game = pending.game.with_rules(file.rules, f"{source}, [rules]")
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
        pending,
        game=game,
        rules_source=source,
        look_sources={**pending.look_sources, **dict.fromkeys(look, source)},
        reading=pending.reading.updated(ReadingOptions.parse(file.reading, f"{source}, [reading]")),
        parameters={**pending.parameters, **file.checked_parameters(source)},
        generated=(*pending.generated, *written),
        each={**pending.each, **checked_each(file.each, source)},
    )


def _with_deck_of(file: GameFile, path: Path, source: str, parent: _PendingGame) -> _PendingGame:
    """Return the game that `file` extends, with the file's own deck if it has one."""
    if file.deck:
        deck = path.parent / file.deck.replace("\\", "/")
        is_builtin = path.parent == BUILTIN_FOLDER
        return parent.with_list(deck, f"the {path.stem} deck" if is_builtin else os.path.normpath(deck))
    if file.rows:
        notices = (_deck_replaced(source, file.extends),) if parent.path or parent.generated else ()
        return replace(parent.with_list(None, source), notices=notices)
    if file.each or file.parameters or file.reading:  # These make another deck of the same list.
        return replace(parent, game=replace(parent.game, origin=""))
    return parent


def _extended(file: GameFile, path: Path, source: str, extending: tuple[Path, ...]) -> _PendingGame:
    """Return the game that `file` starts from. `extending` are the files that led to this one."""
    if not file.extends:
        return _PendingGame(Game("", Deck(()), Rules()))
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
    """Return the note that a file's [[rows]] take the place of the deck of the game that it extends."""
    return Notice(
        "deck-replaced",
        f"{source}: its [[rows]] are the whole deck, and the tiles of {parent} are left out. To add to those "
        f"instead, copy them with tilebalance init FOLDER --from {shell_word(parent)}, and add rows there.",
        warning=False,
    )


def _assumed_rules(source: str, rules: Rules, settings: Mapping[str, object]) -> Notice:
    """Return the note of the default rules that a bare deck list gets, besides those in `settings`."""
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
