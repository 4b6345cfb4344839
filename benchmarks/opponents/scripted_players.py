"""Players who follow a simple script, on each part of a move apart, with some noise."""

import numpy as np

from handmorra.games import Game
from handmorra.opponents import Opponent
from handmorra.opponents.duel import Duel, duels_of
from handmorra.theory.mixes import Floats
from handmorra.theory.parts import scoring_moves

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
