"""Mixed strategies of a symmetric game: a move's parts, best responses, and the equilibrium.

Linear programming gives an optimal mix. The search for more entropy then moves only among optimal
mixes, so that however it is rounded, and wherever it stops, no rival gains.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handmorra.games import Game, Shared

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
# A gain a round under this is rounding, as when thirds are summed.
ROUNDING = 1e-12
# Keeps the logarithm finite while the search tries a step too far.
_LEAST_SHARE = 1e-12


def softmax(scores: NDArray[np.floating[Any]]) -> NDArray[Any]:
    """Probabilities in proportion to `exp(scores)`, along the last axis."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def best_gain(game: Game, mix: Floats) -> float:
    """What a best response takes from `mix`, in points a round."""
    gain = float((game.payoffs @ mix).max())
    return gain if gain > ROUNDING else 0.0


def adapted_mix(game: Game, mix: Floats) -> Floats:
    """Each move in proportion to its gain against `mix`, or the equilibrium if none gains."""
    gains = game.payoffs @ mix
    gains = np.where(gains > ROUNDING, gains, 0.0)
    return gains / gains.sum() if gains.any() else equilibrium_mix(game).copy()


@cache
def equilibrium_mix(game: Game) -> Floats:
    """The optimal mix of greatest entropy, read-only. The game is symmetric, so its value is 0."""
    inner = _inner_mix(game.payoffs)
    played = inner > inner @ game.payoffs
    mix = np.zeros(len(inner))
    mix[played] = _most_varied(inner[played], game.payoffs[played], played)
    mix.flags.writeable = False
    return mix


def _inner_mix(payoffs: Floats) -> Floats:
    """A strictly complementary optimum: it either plays each move or gains against it."""
    from scipy.optimize import linprog

    size = len(payoffs)
    # The unknowns are the mix and a margin, which each move's share plus its gain must reach.
    no_loss = np.column_stack([-payoffs.T, np.zeros(size)])
    margins = np.column_stack([-payoffs.T - np.eye(size), np.ones(size)])
    found = linprog(
        np.append(np.zeros(size), -1),
        A_ub=np.vstack([no_loss, margins]),
        b_ub=np.zeros(2 * size),
        A_eq=[np.append(np.ones(size), 0)],
        b_eq=[1],
    )
    return found.x[:size]


def _most_varied(start: Floats, rows: Floats, played: NDArray[np.bool_]) -> Floats:
    """`start` and `rows` hold the played moves only. Every optimal mix ties against those."""
    from scipy.linalg import null_space
    from scipy.optimize import minimize

    ways = null_space(np.vstack([rows[:, played].T, np.ones(len(start))]), rcond=1e-9)
    if not ways.size:
        return start
    # What must not fall below zero: each share, and the gain against each move that is not played.
    limits = np.vstack([np.eye(len(start)), rows[:, ~played].T])
    room, use = limits @ start, limits @ ways

    def negated_entropy(step: Floats) -> tuple[float, Floats]:
        mix = np.maximum(start + ways @ step, _LEAST_SHARE)
        return float(mix @ np.log(mix)), np.log(mix) @ ways

    step = minimize(
        negated_entropy,
        np.zeros(ways.shape[1]),
        jac=True,
        method="SLSQP",
        constraints={"type": "ineq", "fun": lambda step: room + use @ step, "jac": lambda _: use},
        options={"ftol": 1e-15, "maxiter": 500},
    ).x
    overshoot = max(1.0, (-(use @ step) / room).max())
    return start + ways @ step / overshoot


@dataclass(frozen=True, eq=False)
class Part(Shared):
    """One of the choices that make up a move."""

    name: str
    # The values that a move able to score may have. A guess of 8 fingers is not among them.
    values: tuple[str, ...]
    # For each move, the index of its value, or `len(values)` for any other.
    of_move: Indices
    # Moves by values: 1 where the move has that value.
    members: Floats


def scoring_moves(game: Game) -> Floats:
    """1 for each move that can score, and 0 for a call that cannot come true.

    Any shape is a move in earnest, also one that beats nothing.
    """
    if not game.calling:
        return np.ones(len(game.moves))
    return np.where(game.payoffs.max(axis=1) > 0, 1.0, 0.0)


@cache
def parts_of(game: Game) -> tuple[Part, ...]:
    """The game's parts. The first is the one that the hand shows."""
    scoring = scoring_moves(game)
    parts = []
    for name, by_move in game.parts.items():
        values = tuple(dict.fromkeys(v for v, can in zip(by_move, scoring, strict=True) if can))
        of_move = np.array([values.index(v) if v in values else len(values) for v in by_move])
        parts.append(Part(name, values, of_move, np.eye(len(values) + 1)[of_move, :-1]))
    return tuple(parts)
