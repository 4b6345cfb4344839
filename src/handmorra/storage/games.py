"""The games in the user's folder, and finding a game by whatever it is called."""

import os
from itertools import chain
from pathlib import Path

from handmorra.errors import HandmorraError, Warn
from handmorra.games import GAME_NAMES, Game, folded, load_game
from handmorra.games.catalogue import EXAMPLE, example_game
from handmorra.games.custom import SUFFIX, read_game, slug_of
from handmorra.storage import home

DEFAULT_GAME = "well"


def games_folder() -> Path:
    return home() / "games"


def own_games(warn: Warn) -> tuple[Game, ...]:
    """The shipped example, then the folder's games by file name. Bad files go to `warn`."""
    games = (example_game(), *(_game_in(path, warn) for path in _files()))
    return tuple({game.key: game for game in games if game}.values())


def game_by_key(key: str) -> Game:
    """The game that a setting names, or the default one if its file has gone or changed."""
    if key in GAME_NAMES:
        return load_game(key)
    # A file is usually named as its game, whose key begins with the name. Then one is read.
    name = key.rpartition("-")[0]
    likeliest_first = sorted(_files(), key=lambda path: slug_of(path.stem) != name)
    own = chain(map(_game_in, likeliest_first), [example_game()])
    return next((game for game in own if game and game.key == key), load_game(DEFAULT_GAME))


def find_game(text: str, warn: Warn | None = None) -> Game:
    """The game in the user's folder with that title or file name, or else as `load_game`.

    A built-in game's short name, such as rps, is always its own. `warn` is told if that hides a
    file, and if a file's encoding had to be guessed.
    """
    if text.lower().endswith(SUFFIX):
        return read_game(Path(text), warn)
    path = next((path for path in _files() if _is_called(path, text)), None)
    if path is None:
        return load_game(text)
    if folded(text) not in (*GAME_NAMES, EXAMPLE):
        return read_game(path, warn)
    game, hidden = load_game(text), _game_in(path)
    if warn and not (hidden and hidden.key == game.key):
        warn(f"{text!r} is a built-in game, so that one is used. For your own, give {path}.")
    return game


def _is_called(path: Path, text: str) -> bool:
    game = _game_in(path)
    return folded(text) in (folded(path.stem), game and folded(game.title))


def _files() -> list[Path]:
    return sorted(filter(os.path.isfile, games_folder().glob("[!.]*.[Tt][Oo][Mm][Ll]")))


def _game_in(path: Path, warn: Warn = lambda _: None) -> Game | None:
    try:
        return read_game(path, warn)
    except HandmorraError as error:
        warn(str(error))
        return None
