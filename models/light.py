"""Skin, light and cameras, made worse. Pictures here are BGR, as float32 from 0 to 1."""

import cv2
import numpy as np
from numpy.random import Generator

GREY = np.array([[0.11, 0.59, 0.3]] * 3, np.float32)
# Grain is cut from this, since drawing it anew would cost more than all the rest.
GRAIN = np.random.default_rng(0).standard_normal((1024, 1024, 3), np.float32)


def darker_skin(picture: np.ndarray, chance: Generator, least: float = 0.15) -> np.ndarray:
    """Dark skin, or any skin in shade and lit by another colour than the room."""
    level = _between(chance, least, 0.8)
    brown = np.array([0.85, 0.95, 1.1]) if chance.random() < 0.5 else np.ones(3)
    tint = np.exp(chance.normal(0, chance.choice([0.04, 0.1, 0.22]), 3))
    picture = _faded(picture, chance.uniform(-0.2, 0.9))
    # A higher power keeps the sheen, which on dark skin is much of what can be seen.
    power = chance.uniform(0.8, 2.0)
    return _scaled(
        cv2.pow(np.maximum(picture, 1e-3), power), level * brown * tint * 1.4 ** (power - 1)
    )


def gloved(picture: np.ndarray, chance: Generator) -> np.ndarray:
    """The shading of the skin, without its creases, in any colour."""
    shading = cv2.blur(cv2.transform(picture, GREY), (3, 3))
    colour = chance.uniform(0.05, 1, 3) if chance.random() < 0.7 else [chance.uniform(0.1, 1)] * 3
    return _scaled(shading + chance.uniform(0, 0.5), np.array(colour))


def relit_skin(picture: np.ndarray, chance: Generator, darkened: float = 0.4) -> np.ndarray:
    kind = chance.random()
    if kind < darkened:
        picture = darker_skin(picture, chance)
    elif kind < darkened + 0.04:
        picture = gloved(picture, chance)
    elif kind < darkened + 0.12:
        picture = _scaled(picture, chance.uniform(1.1, 1.7) * np.exp(chance.normal(0, 0.12, 3)))
    if chance.random() < 0.35:  # Light from one side, of another colour.
        picture = picture * np.exp(_patches(picture, chance, 5, 0.35, 0.08))
    return picture


def spoiled_room(picture: np.ndarray, chance: Generator, softness: float) -> np.ndarray:
    """The room's light, then the lens, then the sensor. Blur is in units of `softness` pixels."""
    if chance.random() < 0.5:
        picture = _scaled(picture, np.exp(chance.normal(0, chance.choice([0.05, 0.08, 0.2]), 3)))
    if chance.random() < 0.3:
        picture = _faded(picture, chance.uniform(-0.5, 1))
    if chance.random() < 0.4:
        picture = picture * _between(chance, 0.35, 1.5)
    if chance.random() < 0.3:  # Glare from a window or a lamp.
        veil = np.clip(_patches(picture, chance, 3, 0.13, 0.02) + chance.uniform(0, 0.3), 0, 0.6)
        picture = picture + veil * (1 - picture)
    blur = chance.random()
    if blur < 0.22:
        picture = cv2.filter2D(picture, -1, _streak(chance, _between(chance, 3, 14) * softness))
    elif blur < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.5, 1.4) * softness)
    if chance.random() < 0.5:
        top, left = (chance.integers(len(GRAIN) - it + 1) for it in picture.shape[:2])
        grain = GRAIN[top:, left:][: len(picture), : picture.shape[1]]
        picture = picture + grain * _between(chance, 0.004, 0.035)
    pixels = (np.clip(picture, 0, 1) * 255).astype(np.uint8)
    if chance.random() < 0.2:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(30, 90))]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_COLOR)
    return pixels


def backlit(room: np.ndarray, hand: np.ndarray, mask: np.ndarray, chance: Generator) -> np.ndarray:
    """Nearly a silhouette, in the grey haze of a lens that faces a light."""
    shade = _scaled(_faded(hand, chance.uniform(0, 0.7)), np.full(3, _between(chance, 0.1, 0.5)))
    picture = blended(np.minimum(room * _between(chance, 0.4, 2.5), 1), shade, mask)
    haze = np.clip(_patches(picture, chance, 3, 0.07, 0.01) + chance.uniform(0, 0.3), 0, 0.6)
    return picture + haze * (1 - picture)


def blended(under: np.ndarray, over: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return cv2.blendLinear(over, under, mask, 1 - mask)


def _between(chance: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** chance.random())


def _scaled(picture: np.ndarray, gains: np.ndarray) -> np.ndarray:
    return cv2.transform(picture, np.diag(gains))


def _faded(picture: np.ndarray, share: float) -> np.ndarray:
    return cv2.transform(picture, share * GREY + (1 - share) * np.eye(3))


def _patches(
    picture: np.ndarray, chance: Generator, cells: int, brightness: float, colour: float
) -> np.ndarray:
    """A smooth random field about 0, with these deviations."""
    field = chance.normal(0, brightness, (cells, cells, 1)) + chance.normal(
        0, colour, (cells, cells, 3)
    )
    return cv2.resize(field.astype(np.float32), picture.shape[1::-1])


def _streak(chance: Generator, length: float) -> np.ndarray:
    reach, turn = int(length / 2) + 1, chance.uniform(0, np.pi)
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    along = np.linspace(-length / 2, length / 2, 32)[:, None] * (np.cos(turn), np.sin(turn))
    np.add.at(kernel, tuple((along + reach).round().astype(int).T), 1 / 32)
    return kernel
