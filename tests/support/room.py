"""Pictures of a room with a forearm in it, for testing what is learnt from their motion."""

import cv2
import numpy as np

WIDTH, HEIGHT = 320, 240
WALL = cv2.resize(np.random.default_rng(0).uniform(150, 210, (9, 12, 3)), (WIDTH, HEIGHT))


def room(*fists):
    """Each fist is at (x, y) in frame widths and heights, on an arm from the nearer side."""
    pixels = WALL.copy()
    for x, y in fists:
        fist, elbow = (round(x * WIDTH), round(y * HEIGHT)), (WIDTH * (x > 0.5), 180)
        cv2.line(pixels, elbow, fist, (90, 40, 60), 30)
        cv2.circle(pixels, fist, 24, (70, 100, 150), -1)
    return pixels


def exposed(scene, t, seconds, seed=0):
    """A frame of `scene(t)` with its motion blur and a sensor's noise."""
    mean = np.mean([scene(t + share * seconds) for share in (-0.4, -0.2, 0, 0.2, 0.4)], axis=0)
    noise = np.random.default_rng(seed).normal(0, 5, mean.shape)
    return (mean + noise).clip(0, 255).astype(np.uint8)
