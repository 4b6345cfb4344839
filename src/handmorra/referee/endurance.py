"""Endurance: morra whose tempo rises until the player has missed three beats."""

MISSES_ALLOWED = 3
# Throws a minute: a start that a newcomer can keep up with, and a limit that nobody's hand reaches.
STARTING_TEMPO, HIGHEST_TEMPO = 40, 200
# The tempo rises by STEP after so many throws: from 40 to 100 in under a minute.
THROWS_A_STEP = 4
STEP = 5


def tempo_after(throws: int, start: float) -> float:
    return min(start + STEP * (throws // THROWS_A_STEP), HIGHEST_TEMPO)
