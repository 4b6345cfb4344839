"""What the adaptive opponent keeps of a player: their last rounds together.

It learns them again at the next match. Unlike learnt weights, rounds keep their meaning whatever
a later version makes of them.
"""

from msgspec import Struct

from handmorra.games import Game
from handmorra.schema import Json, from_json, to_json
from handmorra.theory.mixes import Indices

VERSION = 1
# About fifteen matches, which take a small fraction of a second to learn again.
REMEMBERED_ROUNDS = 200


class _StoredMemory(Struct):
    version: int
    game: str
    # The computer's moves and the player's, oldest first, with spaces between.
    own: str
    other: str


def rounds_to_json(game: Game, rounds: Indices) -> Json:
    own, other = (" ".join(game.moves[move] for move in side) for side in rounds.T)
    return to_json(_StoredMemory(VERSION, game.name, own, other))


def rounds_from_json(game: Game, memory: object) -> list[tuple[int, int]]:
    """Raises ValueError, with the cause, unless `memory` is a sound one of this game."""
    stored = from_json(_StoredMemory, memory)
    if stored.version > VERSION:
        raise ValueError("the opponent's memory is from a newer handmorra, so upgrade")
    if stored.game != game.name:
        raise ValueError(f"the opponent's memory is not of {game.name}")
    own, other = _moves(game, stored.own), _moves(game, stored.other)
    if len(own) != len(other):
        raise ValueError("the opponent's memory has more moves of one side than of the other")
    return list(zip(own, other, strict=True))[-REMEMBERED_ROUNDS:]


def _moves(game: Game, text: str) -> list[int]:
    if not set(text.split()) <= set(game.moves):
        raise ValueError(f"the opponent's memory holds something that is no move of {game.name}")
    return [game.moves.index(move) for move in text.split()]
