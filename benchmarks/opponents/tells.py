"""How often a script that knows a rival's tell beats it, in seeded matches to the usual points."""

import argparse
from collections import Counter
from random import Random
from statistics import mean
from typing import Protocol

from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.rivals import LADDER, RIVALS, make_opponent
from handmorra.opponents.tells import answer_to, cycle_signs, favourite_sign, shown_signs
from handmorra.referee.setup import Setup
from handmorra.referee.state import Table


class Player(Protocol):
    def choose(self) -> str: ...

    def observe(self, own: str, other: str) -> None: ...


def beats(player: Player, opponent: Opponent) -> bool:
    """Whether the player wins one match to the game's default points. A stalemate is no win."""
    game = opponent.game
    table = Table.from_setup(Setup(game=game, points=game.default_points, tempo=game.default_tempo))
    while table.result is None:
        mine, theirs = player.choose(), opponent.choose()
        table = table.after(game.points(mine, theirs))
        player.observe(mine, theirs)
        opponent.observe(theirs, mine)
    return table.result.winner == 0


class KnowingPlayer:
    """Where the hint leaves a choice, such as its own fingers, it chooses at random."""

    def __init__(self, game: Game, rival: str, chance: Random) -> None:
        self._game, self._rival, self._chance = game, rival, chance
        self._signs = shown_signs(game)
        # The last round: our sign, the rival's, and whether the rival scored.
        self._last: tuple[str, str, bool] | None = None
        self._shown: Counter[str] = Counter()
        self._guessed: Counter[str] = Counter()

    def choose(self) -> str:
        game, expected = self._game, self._expected_sign() or self._chance.choice(self._signs)
        if not game.calling:
            return answer_to(game, expected)
        fingers = list(self._signs)
        if self._rival == "vendetta" and self._last:
            fingers.remove(self._last[0])
        if self._rival == "adapted":
            fingers, expected = [self._rarest(self._shown)], self._rarest(self._guessed)
        return game.move_from(self._chance.choice(fingers), guess=int(expected))

    def observe(self, own: str, other: str) -> None:
        game = self._game
        self._last = game.split(own)[0], game.split(other)[0], game.points(own, other)[1] > 0
        self._shown[self._last[0]] += 1
        if game.calling:
            self._guessed[game.parts["guess"][game.moves.index(own)]] += 1

    def _expected_sign(self) -> str | None:
        game, cycle = self._game, cycle_signs(self._game)
        if self._rival == "rocco":
            return favourite_sign(game)
        if self._last is None:
            return cycle[0] if self._rival == "rondo" else None
        mine, theirs, has_scored = self._last
        match self._rival:
            case "mimi":
                return mine
            case "rondo":
                return cycle[(cycle.index(theirs) + 1) % len(cycle) if theirs in cycle else 0]
            case "lucky":
                return theirs if has_scored else self._signs[self._signs.index(theirs) - 1]
            case "vendetta" if not game.calling:
                return answer_to(game, mine)
            case "adapted" if not game.calling:
                return answer_to(game, self._shown.most_common(1)[0][0])
        return None

    def _rarest(self, counts: Counter[str]) -> str:
        return min(self._signs, key=lambda sign: (counts[sign], self._chance.random()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="*", default=[rival.id for rival in LADDER[:-1]])
    parser.add_argument("--games", nargs="+", default=GAME_NAMES)
    parser.add_argument("--matches", type=int, default=1000)
    args = parser.parse_args()
    for rival in args.rivals:
        for game in map(load_game, args.games):
            wins = mean(
                beats(KnowingPlayer(game, rival, Random(seed)), make_opponent(rival, game, seed))
                for seed in range(args.matches)
            )
            print(f"{RIVALS[rival].name:9} {game.name:7} {wins:6.1%}", flush=True)


if __name__ == "__main__":
    main()
