"""The five built-in games, and finding a game by its name or its file."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.games.custom import SUFFIX, read_game
from handmorra.games.game import Calling, Game, folded
from handmorra.games.morra import MorraGame
from handmorra.games.shapes import SHAPES, ShapeGame, Win
from handmorra.locale import N_
from handmorra.resources import data_path

_WINS = (
    Win("paper", "covers", "stone", N_("Paper covers the stone")),
    Win("paper", "covers", "well", N_("Paper covers the well")),
    Win("scissors", "cut", "paper", N_("Scissors cut paper")),
    Win("stone", "blunts", "scissors", N_("Stone blunts scissors")),
    Win("well", "swallows", "scissors", N_("Scissors fall into the well")),
    Win("well", "swallows", "stone", N_("Stone falls into the well")),
)
MORRA = MorraGame(
    name="morra",
    title=N_("Morra"),
    history=N_("Greeks and Romans knew it, and Phoenicians are said to have settled trades by it."),
    calling=Calling(fingers=(0, 1, 2, 3, 4, 5), is_total=True, fist=0),
    default_points=10,
)
_GAMES = (
    ShapeGame(
        name="well",
        title=N_("The well"),
        history=N_("By tradition it is played in silence, and the well's ring is held level."),
        shapes=SHAPES,
        wins=_WINS,
    ),
    ShapeGame(
        name="rps",
        title=N_("Classic"),
        history=N_("The three-shape game, by tradition played without a word."),
        shapes=("paper", "scissors", "stone"),
        wins=tuple(win for win in _WINS if "well" not in win),
    ),
    MORRA,
    MorraGame(
        name="murra",
        title=N_("Murra"),
        history=N_("Morra as Italy and Sardinia play it: face to face, palm up, and very fast."),
        calling=Calling(fingers=(1, 2, 3, 4, 5), is_total=True, fist=1),
        default_points=16,
    ),
    MorraGame(
        name="morra3",
        title=N_("Three-finger"),
        history=N_(
            "A textbook case of game theory, from J. D. Williams's The Compleat Strategyst."
        ),
        calling=Calling(fingers=(1, 2, 3), is_total=False, wins_sum=True, fist=None),
        default_points=15,
        stalemate_rounds=15,
    ),
)
GAME_NAMES = tuple(game.name for game in _GAMES)
EXAMPLE = "lizard-spock"


class UnknownGame(HandmorraError):
    """A word that is neither a game's name nor a game file's."""


@cache
def example_game() -> Game:
    """The game file that is shipped as an example."""
    return read_game(data_path(f"examples/{EXAMPLE}{SUFFIX}"))


def load_game(name: str | os.PathLike[str] | Game) -> Game:
    """The game in a TOML file, or the one called well, rps, morra, murra, morra3 or lizard-spock.

    The menu's titles serve as names too, in any case. A `Game` is returned as it is.
    """
    if isinstance(name, Game):
        return name
    text = os.fsdecode(name) if isinstance(name, os.PathLike) else str(name)
    if (isinstance(name, os.PathLike) or text.lower().endswith(SUFFIX)) and "\0" not in text:
        return read_game(Path(text))
    word = _plain(text)
    for game in _GAMES:
        if word in (game.name, _plain(game.title)):
            return game
    if word == _plain(EXAMPLE):
        return example_game()
    remedy = f"Choose from {', '.join(GAME_NAMES)}, {EXAMPLE}, or give a {SUFFIX} file."
    raise UnknownGame(f"There is no game called {name!r:.80}. {remedy}")


def in_menu_order(games: Iterable[Game]) -> list[Game]:
    """The built-in games in their order, and then the others by title."""
    places = {name: place for place, name in enumerate(GAME_NAMES)}
    return sorted(games, key=lambda it: (places.get(it.key, len(places)), folded(it.title), it.key))


def _plain(name: str) -> str:
    return folded(name).replace("-", "")
