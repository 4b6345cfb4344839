"""What the adaptive opponent keeps of a player: their last rounds together.

It learns them again at the next match. Unlike learnt weights, rounds keep their meaning whatever
a later version makes of them.
"""

import shlex
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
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
    # The computer's moves and the player's, oldest first, with spaces between. A name that holds a
    # space is quoted, as in a shell.
    own: str
    other: str


def rounds_to_json(game: Game, rounds: Indices) -> Json:
    own, other = (shlex.join(game.moves[move] for move in side) for side in rounds.T)
    return to_json(_StoredMemory(VERSION, game.key, own, other))


def rounds_from_json(game: Game, memory: object) -> list[tuple[int, int]]:
    """Raises ValueError, with the cause, unless `memory` is a sound one of this game."""
    stored = from_json(_StoredMemory, memory)
    if stored.version > VERSION:
        raise ValueError("the opponent's memory is from a newer handmorra, so upgrade")
    if stored.game != game.key:
        raise ValueError(f"the opponent's memory is not of {game.name}")
    own, other = _moves(game, stored.own), _moves(game, stored.other)
    if len(own) != len(other):
        raise ValueError("the opponent's memory has more moves of one side than of the other")
    return list(zip(own, other, strict=True))[-REMEMBERED_ROUNDS:]


def changed_memory(
    game: Game,
    rounds: Sequence[tuple[int, int]],
    struck: Sequence[tuple[str, str]],
    new: Sequence[tuple[str, str]],
) -> Json | None:
    """The memory of `rounds`, without the `struck` and with the `new`. None if it is empty."""
    newest_first, place = list(reversed(rounds)), game.moves.index
    for own, other in struck:
        with suppress(ValueError):  # It may have been forgotten already.
            newest_first.remove((place(own), place(other)))
    newest_first[:0] = [(place(own), place(other)) for own, other in reversed(new)]
    kept = newest_first[:REMEMBERED_ROUNDS][::-1]
    return rounds_to_json(game, np.array(kept)) if kept else None


def _moves(game: Game, text: str) -> list[int]:
    moves = shlex.split(text)
    if not set(moves) <= set(game.moves):
        raise ValueError(f"the opponent's memory holds something that is no move of {game.name}")
    return [game.moves.index(move) for move in moves]
