"""How often each rival is beaten: by a script that knows its tell, and by recorded people."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.opponents.knowing_player import KnowingPlayer, Player, beats
from handmorra.games import GAME_NAMES, load_game
from handmorra.opponents.rivals import LADDER, RIVALS, SPARRING_PARTNER
from models.prior.people import Match, read_people

MATCHES = 1000
# Recorded rounds between the starts of one person's matches. A match to 5 takes about 12.
STRIDE = 40


class RecordedPlayer:
    """Repeats a person's recorded moves, so it cannot spot a tell as they might have."""

    def __init__(self, moves: Iterable[str]) -> None:
        self._moves = iter(moves)

    def choose(self) -> str:
        return next(self._moves)

    def observe(self, own: str, other: str) -> None:
        """The moves were made long ago."""


def recorded_player(people: list[Match], number: int) -> Player:
    """Everyone's opening comes first, and then later stretches of their play."""
    stretch, person = divmod(number, len(people))
    return RecordedPlayer(move for move, _ in people[person][stretch * STRIDE :])


def share(wins: Iterable[bool]) -> str:
    return f"{np.mean(list(wins)):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="*", default=[it.id for it in (*LADDER, SPARRING_PARTNER)])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--games", nargs="*", default=GAME_NAMES)
    parser.add_argument("--matches", type=int, default=MATCHES)
    args = parser.parse_args()
    people = [*read_people(args.data, "adaptive"), *read_people(args.data, "fixed")]
    seeds, rps = range(args.matches), load_game("rps")
    for rival in (RIVALS[name] for name in args.rivals):
        cells = {"people": share(beats(recorded_player(people, n), rival, rps, n) for n in seeds)}
        for game in map(load_game, args.games if rival in LADDER[:-1] else ()):
            cells[game.name] = share(
                beats(KnowingPlayer(game, rival.id, Random(n)), rival, game, n) for n in seeds
            )
        print(
            f"{rival.name:9}", *(f"{name} {cell:>6} " for name, cell in cells.items()), flush=True
        )


if __name__ == "__main__":
    main()
