"""What both networks' pictures are made of: rooms, people in them, and hands pasted in front.

Pictures here are BGR, as float32 from 0 to 1.
"""

import math

import cv2
import numpy as np
from numpy.random import Generator

from handmorra.tracking.regions import Region
from models import light
from models.photos import shares
from models.subjects import Subject, T

# The sources that show a room, or a person, around the hand. The first has a face in most photos.
ROOMS = ("subhi_counting", "lebanese_counting", "davidlee_asl", "pairs_rps")
# Skin of any tone under white light lies between these, as luma, red and blue chroma.
SKIN = (20, 136, 85), (255, 175, 127)
# Pixels a side of the square around a photographed head.
HEAD_SIZE = 160
# The share of the hands that are rendered, and of all hands that stand against the light.
RENDERED, BACKLIT = 0.62, 0.15


class Scenes:
    def __init__(self, photos: list[Subject], renders: list[Subject], chance: Generator) -> None:
        self.chance = chance
        self._photos = [it for it in photos if it.points is not None]
        self._odds = shares(self._photos).cumsum()
        self._renders = [it for it in renders if it.points is not None]
        self._figures = [it for it in renders if it.points is None]
        self._faces = [it for it in photos if it.points is None]
        self._people = [it for it in photos if it.source == ROOMS[0]]
        self._rooms = [it for it in photos if it.source in ROOMS]
        self._heads = [_cut_out_heads(it) for it in (self._faces, self._people[::3])]

    def hand(self, rendered: float = RENDERED) -> tuple[Subject, bool]:
        """A hand, and whether it is a photo."""
        if self.chance.random() < rendered:
            return self._any(self._renders), False
        return self._photos[np.searchsorted(self._odds[:-1], self.chance.random())], True

    def pasted(
        self, room: np.ndarray, hand: np.ndarray, mask: np.ndarray, is_photo: bool
    ) -> np.ndarray:
        if self.chance.random() < BACKLIT:
            return light.backlit(room, hand, mask, self.chance)
        # Renders come in every skin, and photos mostly in light skin.
        relit = light.relit_skin(hand, self.chance, darkened=0.35 if is_photo else 0.08)
        return light.blended(room, relit, mask)

    def room(self, size: int) -> np.ndarray:
        """Anything but a hand: faces, bare arms, furniture, patterns."""
        chance = self.chance
        if chance.random() < 0.2:
            return self._pattern(size)
        pool = (self._faces, self._people, self._rooms)[chance.choice(3, p=[0.15, 0.35, 0.5])]
        subject = self._any(pool)
        pixels = subject.pixels
        height, width = pixels.shape[:2]
        scale = size / min(height, width) * math.exp(chance.uniform(-0.2, 1.2))
        turn = chance.normal(0, 0.25) if chance.random() < 0.7 else chance.uniform(0, math.tau)
        middle = chance.uniform(0.2, 0.8, 2) * (width, height)
        placing = affine(middle, np.full(2, size / 2), scale, turn, chance)
        picture, _ = warped(pixels, placing, size)
        if subject.points is not None:
            centre, radius = cv2.minEnclosingCircle(moved(subject, placing).astype(np.float32))
            cover = np.zeros((size, size), np.float32)
            cv2.circle(cover, np.int32(centre).tolist(), int(1.2 * radius) + 3, 1, -1)
            picture = light.blended(picture, self._pattern(size), cv2.blur(cover, (5, 5)))
        if chance.random() < 0.6:
            return picture
        colours = cv2.cvtColor((picture * 255).astype(np.uint8), cv2.COLOR_BGR2YCrCb)
        skin = cv2.blur(cv2.inRange(colours, *SKIN), (5, 5)).astype(np.float32) / 255
        return self.pasted(picture, picture, skin, is_photo=True)

    def with_person(
        self, room: np.ndarray, place: np.ndarray, side: float, turn: float
    ) -> np.ndarray:
        """`side` is that of a square around the head. Nothing passes for a fist more easily."""
        chance = self.chance
        is_photo = chance.random() < 0.35
        if is_photo:
            # Only two people's faces are at hand, so each is bent out of shape.
            bends = chance.normal(0, HEAD_SIZE / 35, (5, 5, 2)).astype(np.float32)
            bends = cv2.resize(bends, (HEAD_SIZE, HEAD_SIZE), interpolation=cv2.INTER_CUBIC)
            places = np.indices((HEAD_SIZE, HEAD_SIZE), np.float32).T + bends
            pixels = cv2.remap(self._any(self._any(self._heads)), places, None, cv2.INTER_LINEAR)
            head, own = (0.5, 0.5), 1.0
        else:
            figure = self._any(self._figures)
            pixels = figure.pixels
            head, own = ((0.5, 0.45), 0.75) if figure.source == "head" else ((0.5, 0.24), 0.34)
        scale = side / own / len(pixels)
        placing = affine(np.array(head) * len(pixels), place, scale, turn, chance)
        return self.pasted(room, *warped(pixels, placing, len(room)), is_photo)

    def _any(self, pool: list[T]) -> T:
        return pool[self.chance.integers(len(pool))]

    def _pattern(self, size: int) -> np.ndarray:
        """Dead leaves: a wall, with anything from no shapes to a curtain's worth."""
        chance = self.chance
        colours = chance.uniform(0.1, 1, (6, 1)) * np.exp(chance.normal(0, 0.25, (6, 3)))
        picture = cv2.resize(
            colours[[0, 0, 0, 1]].reshape(2, 2, 3).astype(np.float32), (size, size)
        )
        along = chance.normal(0, size / 2, 2)
        for _ in range(chance.choice([0, 4, 15, 60])):
            start = chance.uniform(0, size, 2)
            end = start + (along if chance.random() < 0.5 else chance.normal(0, size / 10, 2))
            colour, width = colours[chance.integers(6)].tolist(), int(1.5 ** chance.uniform(0, 8))
            cv2.line(picture, np.int32(start).tolist(), np.int32(end).tolist(), colour, width)
        return cv2.blur(picture.clip(0, 1), (2, 2))


def affine(
    source: np.ndarray,
    target: np.ndarray,
    scale: float,
    turn: float,
    chance: Generator,
) -> np.ndarray:
    """Takes one point to the other: squeezes a little, mirrors half, and turns."""
    squeeze = np.diag([chance.choice([-1, 1]), 1]) + chance.normal(0, 0.05, (2, 2))
    linear = scale * _rotation(turn) @ squeeze
    return np.column_stack([linear, target - linear @ source])


def _rotation(turn: float) -> np.ndarray:
    return np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])


def warped(pixels: np.ndarray, placing: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The picture and its mask, from 0 to 1."""
    placing = placing.copy()
    while abs(np.linalg.det(placing[:, :2])) < 0.25:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        placing[:, 2] += placing[:, :2].sum(axis=1) / 2
        placing[:, :2] *= 2
    layers = cv2.warpAffine(pixels, placing, (size, size), borderMode=cv2.BORDER_REPLICATE)
    colours = cv2.cvtColor(layers, cv2.COLOR_BGRA2BGR)
    return colours * np.float32(1 / 255), layers[..., 3] * np.float32(1 / 255)


def moved(subject: Subject, placing: np.ndarray) -> np.ndarray:
    """Where the placing puts a hand's joints in the picture."""
    return subject.points[:, :2] @ placing[:, :2].T + placing[:, 2]


def _cut_out_heads(subjects: list[Subject]) -> list[np.ndarray]:
    """The faces that a Haar cascade finds clear of any hand, each under an oval mask."""
    cascade = cv2.CascadeClassifier(f"{cv2.data.haarcascades}haarcascade_frontalface_alt2.xml")
    mask = np.zeros((HEAD_SIZE, HEAD_SIZE), np.uint8)
    cv2.ellipse(mask, ((HEAD_SIZE / 2,) * 2, (0.55 * HEAD_SIZE, 0.8 * HEAD_SIZE), 0), 255, -1)
    heads = []
    for pixels in (it.pixels for it in subjects):
        grey = cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY)
        for x, y, side, _ in cascade.detectMultiScale(grey, 1.2, minSize=(40, 40)):
            square = Region(x + side / 2, y + side / 2, 1.6 * side).cut(pixels, HEAD_SIZE)
            if not (square[..., 3] & mask > 127).any():
                heads.append(np.dstack([square[..., :3], cv2.blur(mask, (5, 5))]))
    return heads
