"""Colours of skin and cloth, as linear blue, green and red."""

import numpy as np
from numpy.random import Generator

# From very dark to pale, as a photo shows them.
TONES = np.array([(30, 38, 56), (52, 72, 108), (88, 118, 164), (130, 158, 205), (180, 195, 230)])
HENNA = np.array([0.01, 0.025, 0.11])


def skin(chance: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Of the back of a hand, and of its palm, which is lighter the darker the skin is."""
    shade = chance.uniform(0, len(TONES) - 1)
    back, palm = (
        np.array([np.interp(it, range(len(TONES)), channel) for channel in TONES.T]) / 255
        for it in (shade, shade + chance.uniform(0.1, 0.5) * (len(TONES) - 1 - shade))
    )
    tint = np.exp(chance.normal(0, 0.05, 3))
    return back**2.2 * tint, palm**2.2 * tint * (1.03, 0.96, 1.04)


def cloth(chance: Generator) -> np.ndarray:
    return (chance.random() ** 2.5 * 0.8 + 0.01) * np.exp(chance.normal(-0.2, chance.random(), 3))


def finish(chance: Generator, is_inked: bool = False) -> dict[str, object]:
    """Values for the shader."""
    return {
        "gloss": chance.uniform(0.02, 0.16),
        "creased": chance.uniform(0.15, 0.55),
        "mottled": chance.uniform(0.1, 0.4),
        "inked": is_inked * chance.uniform(0.6, 1),
        "ink": HENNA * chance.uniform(0.3, 1.5) if is_inked else cloth(chance),
        "striped": chance.uniform(8, 90) * (chance.random() < 0.35),
        "seed": chance.uniform(0, 10),
    }


def mixed(under: np.ndarray, over: np.ndarray, share: np.ndarray) -> np.ndarray:
    return under + share[:, None] * (over - under)
