"""A bound on what exploiting a rival can cost.

After Ganzfried and Sandholm, "Safe Opponent Exploitation". The bank holds a budget plus what the
mixes played so far won in expectation. No round can lose more than a share of it, so it never
empties, and the match's expected loss stays under the budget.
"""

import numpy as np

from handmorra.games import Game
from handmorra.theory import equilibrium_mix
from handmorra.theory.mixes import ROUNDING, Floats

# Points a match. The promise is 3, and the rest is room for rounding.
BUDGET = 2.999
# The stake follows Kelly's rule, a little short of it: of late, the mean gain over its mean square.
# A fixed share drains the bank while there is nothing to find, and a drained bank refills slowly.
KELLY_SHARE = 0.85
# As shares of the bank.
LEAST_STAKE = 0.03
MOST_STAKE = 0.45
# Where the estimates start: boldly, since people are predictable and matches are short.
FIRST_EDGE = 0.25
FIRST_SQUARE = 0.25
# Both estimates follow the last thirty rounds or so.
EDGE_RATE = 0.03


class Bank:
    """The points that may still be risked, and the share of them to stake by Kelly's rule."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._points = BUDGET
        self._edge = FIRST_EDGE
        self._square = FIRST_SQUARE

    def restrain(self, target: Floats) -> Floats:
        """The boldest blend of `target` and the equilibrium that risks only the stake."""
        worst = -float((target @ self._game.payoffs).min())
        kelly = max(worst * self._edge, 0) / max(self._square, ROUNDING)
        share = min(LEAST_STAKE + KELLY_SHARE * kelly, MOST_STAKE)
        safe = equilibrium_mix(self._game)
        room = np.maximum(safe @ self._game.payoffs, 0) + share * max(self._points, 0)
        cost = (safe - target) @ self._game.payoffs
        over = cost > room
        boldness = (room[over] / cost[over]).min(initial=1.0)
        return boldness * target + (1 - boldness) * safe

    def settle(self, target: Floats, mix: Floats, other: int) -> None:
        """Book what `mix` won on average against the move that came, leaving luck out."""
        gains = self._game.payoffs[:, other]
        self._points += float(mix @ gains)
        aimed = float(target @ gains)
        self._edge += EDGE_RATE * (aimed - self._edge)
        self._square += EDGE_RATE * (aimed**2 - self._square)
