"""The adaptive opponent, and greenberg, against the 43 RoShamBo competition bots."""

import argparse

import numpy as np

from benchmarks.opponents.roshambo import BOT_NAMES, THROWS, Bot, seed_bots
from handmorra.games import load_game
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.rivals import make_opponent

GAME = load_game("rps")


def play(player: Opponent | Bot, rival: Bot) -> float:
    """Wins minus losses over one match."""
    total = 0.0
    for _ in range(THROWS):
        own, other = player.choose(), rival.choose()
        player.observe(own, other)
        rival.observe(other, own)
        total += GAME.payoffs[GAME.moves.index(own), GAME.moves.index(other)]
    return total


def sweep(player_name: str, seed: int) -> list[float]:
    """One match against each bot, every match on a seed of its own."""
    returns = []
    for match_seed, name in enumerate(BOT_NAMES, start=seed * len(BOT_NAMES)):
        seed_bots(match_seed)
        is_bot = player_name in BOT_NAMES
        player = Bot(player_name) if is_bot else make_opponent(player_name, GAME, match_seed)
        returns.append(play(player, Bot(name)))
    return returns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10, help="against each bot, at least 2")
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    for name in ("adaptive", "greenberg"):
        returns = np.array([sweep(name, args.seed + match) for match in range(args.matches)])
        error = np.sqrt(returns.var(axis=0, ddof=1).sum() / args.matches) / len(BOT_NAMES)
        means = returns.mean(axis=0)
        print(
            f"{name:10} {means.mean():6.1f} ± {error:.1f} per {THROWS} throws; "
            f"worst {means.min():.0f}, against {BOT_NAMES[means.argmin()]}",
            flush=True,
        )


if __name__ == "__main__":
    main()
