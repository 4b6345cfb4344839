"""The adaptive opponent against scripted players, as a share of what knowing the script gains."""

import argparse

import numpy as np

from handmorra.games import Game, load_game
from handmorra.opponents.duel import Duel, duels_of
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.rivals import make_opponent
from handmorra.theory.mixes import Floats, scoring_moves

NOISE = 0.2
SCRIPTS = (
    "favourite",
    # A cycle of three keeps its own time through the noise, or goes on from what was shown.
    "cycle",
    "cycle from last",
    # Win-stay-lose-shift: to the next value unless it won, to the next only if it lost, or to
    # any other. "By part" judges fingers and guess each by its own success.
    "win-stay",
    "lose-shift",
    "win-stay, any shift",
    "win-stay by part",
)

FIRST_ROUND, LAST_ROUND = 20, 60


class ScriptedPlayer:
    def __init__(self, game: Game, script: str, chance: np.random.Generator) -> None:
        self._game, self._script = game, script
        self._duels = duels_of(game)
        self._cycles = [chance.permutation(len(d.gains))[:3].tolist() for d in self._duels]
        self._last: tuple[int, int] | None = None
        self._rounds = 0

    def mix(self) -> Floats:
        mix = scoring_moves(self._game)
        for duel, cycle in zip(self._duels, self._cycles, strict=True):
            intent = self._intent(duel, cycle)
            mix = mix * (duel.theirs.members @ ((1 - NOISE) * intent + NOISE / len(intent)))
        return mix

    def observe(self, own: int, other: int) -> None:
        self._last = own, other
        self._rounds += 1

    def _intent(self, duel: Duel, cycle: list[int]) -> Floats:
        only = np.eye(len(duel.gains))
        if self._last is None or self._script == "favourite":
            return only[cycle[0]]
        own, other = self._last
        value = duel.theirs.of_move[own]
        if self._script == "cycle":
            return only[cycle[self._rounds % 3]]
        if self._script == "cycle from last":
            return only[cycle[(cycle.index(value) + 1) % 3 if value in cycle else 0]]
        gain = self._game.payoffs[own, other]
        if self._script == "win-stay by part":
            gain = -duel.gains[duel.ours.of_move[other], value]
        if gain > 0 or (gain == 0 and self._script == "lose-shift"):
            return only[value]
        if self._script == "win-stay, any shift":
            return (1 - only[value]) / (len(only) - 1)
        return only[(value + 1) % len(only)]


def gains_against(opponent: Opponent, script: str, seed: int, rounds: int) -> Floats:
    """By round: the opponent's expected gain, and that of a rival who knows the script."""
    game, chance = opponent.game, np.random.default_rng([seed, 1])
    player = ScriptedPlayer(game, script, chance)
    gains = []
    for _ in range(rounds):
        mix = player.mix()
        answers = game.payoffs @ mix
        gains.append((opponent.mix() @ answers, answers.max()))
        own, other = opponent.choose(), chance.choice(len(mix), p=mix)
        opponent.observe(own, game.moves[other])
        player.observe(other, game.moves.index(own))
    return np.array(gains)


def share_of_best(name: str, script: str, seeds: range) -> float:
    game = load_game(name)
    matches = [
        gains_against(make_opponent("adaptive", game, seed), script, seed, LAST_ROUND)
        for seed in seeds
    ]
    gained, best = np.array(matches)[:, FIRST_ROUND - 1 :].sum(axis=(0, 1))
    return float(gained / best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.matches)
    games = ("well", "morra", "murra", "morra3")
    print(f"{'':20}", *(f"{name:>7}" for name in games))
    for script in SCRIPTS:
        shares = (f"{share_of_best(name, script, seeds):7.0%}" for name in games)
        print(f"{script:20}", *shares, flush=True)


if __name__ == "__main__":
    main()
