"""A bot for `handmorra play --opponent bot.py`. It plays any game."""

import random

import handmorra


class Bot:
    """Fictitious play: the best answer to all that its rival has thrown so far."""

    def __init__(self, game: handmorra.Game) -> None:
        self.game = game
        self.seen = [0] * len(game.moves)

    def choose(self) -> str:
        gains = self.game.payoffs @ self.seen
        best = [
            move for move, gain in zip(self.game.moves, gains, strict=True) if gain == max(gains)
        ]
        return random.choice(best)

    def observe(self, own: str, other: str) -> None:
        self.seen[self.game.moves.index(other)] += 1
