"""The games in the user's folder, and finding a game by whatever it is called."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.games.catalogue import UnknownGame, example_game
from handmorra.games.game import folded
from handmorra.games.game_file import SUFFIX, read_game
from handmorra.storage import home

DEFAULT_GAME = "well"


def games_folder() -> Path:
    return home() / "games"


def own_games(warn: Callable[[str], None]) -> tuple[Game, ...]:
    """The shipped example, then the folder's games by file name. Bad files go to `warn`."""
    games: dict[str, Game] = {}
    for found in (example_game(), *_in_folder().values()):
        if isinstance(found, Game):
            games[found.key] = found
        else:
            warn(found)
    return tuple(games.values())


def game_by_key(key: str) -> Game:
    """The game that a setting names, or the default one if its file has gone or changed."""
    if key in GAME_NAMES:
        return load_game(key)
    own = (game for game in own_games(lambda _: None) if game.key == key)
    return next(own, load_game(DEFAULT_GAME))


def find_game(text: str, warn: Callable[[str], None] | None = None) -> Game:
    """As `load_game`, or else the game in the user's folder with that title or file name.

    `warn` is told if the file's encoding had to be guessed.
    """
    if text.lower().endswith(SUFFIX):
        return read_game(Path(text), warn)
    try:
        return load_game(text)
    except UnknownGame:
        for path, found in _in_folder().items():
            is_titled = isinstance(found, Game) and folded(found.title) == folded(text)
            if is_titled or folded(path.stem) == folded(text):
                return read_game(path, warn)
        raise


def _in_folder() -> dict[Path, Game | str]:
    """Each file's game, or what is wrong with it."""
    found: dict[Path, Game | str] = {}
    for path in sorted(games_folder().glob("[!.]*")):
        try:
            if path.suffix.lower() == SUFFIX and path.is_file():
                facts = path.stat()
                found[path] = _read(path, facts.st_mtime_ns, facts.st_size)
        except OSError:
            continue  # It has just been deleted, or its folder may not be entered.
    return found


@lru_cache(maxsize=1024)
def _read(path: Path, modified: int, size: int) -> Game | str:
    """A file is parsed again only when its time or size has changed."""
    try:
        return read_game(path)
    except HandmorraError as error:
        return str(error)
