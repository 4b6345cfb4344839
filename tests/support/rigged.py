"""Winning or losing a seeded mouse match at will, by trying each move on a copy of it."""

import copy

from handmorra.referee.inputs import Pick
from handmorra.throws.reader import Observation


def play_rounds(session, rounds):
    """A letter a round of rps: W to win it, L to lose it."""
    for wanted in rounds:
        for sign in session.match.setup.game.moves:
            trial = copy.deepcopy(session.match)
            trial.step(Observation(trial.t, inputs=(Pick(0, sign),)))
            if trial.rounds[-1].scorer == "WL".index(wanted):
                session.send(Pick(0, sign))
                break
