"""A seeded stand-in for the system's chance, so that no test passes or fails by luck.

The menu and the lessons take no seed. Under this their matches still differ from one another, but
each run of a test sees the same ones.
"""

import random

import numpy as np
from numpy.random import default_rng


def seed_system_chance(monkeypatch):
    seeds = random.Random(0)

    def generator(seed=None):
        return default_rng(seeds.getrandbits(64) if seed is None else seed)

    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(seeds.getrandbits(64)))
    monkeypatch.setattr(np.random, "default_rng", generator)
