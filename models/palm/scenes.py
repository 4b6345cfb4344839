"""Pictures to train on: hands at any turn and size, in their own rooms or pasted into others."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.palm import light
from models.palm.subjects import HEAD_SIZE, PALM, Subject, cut_out_heads, shares

# Pixels: the sides of a hand's square, of which the detector's input is 192.
SMALLEST, LARGEST = 30, 330
# Shares of the scenes: with no hand, and with a hand in its own room. The rest are pasted.
EMPTY, AT_HOME = 0.15, 0.4
# The share of the rooms into which a head is pasted: nothing passes for a fist more easily.
HEADS = 0.7
# The sources that show a room, or a person, around the hand.
ROOMS = ("subhi_counting", "lebanese_counting", "davidlee_asl", "pairs_rps")
# Skin of any tone under white light lies between these, as luma, red and blue chroma.
SKIN = (20, 136, 85), (255, 175, 127)


class Scenes:
    def __init__(self, subjects: list[Subject], faces: list[Subject], chance: Generator) -> None:
        self._subjects, self._odds, self._chance = subjects, shares(subjects).cumsum(), chance
        self._faces = faces
        self._people = [it for it in subjects if it.source == ROOMS[0]] or subjects
        self._rooms = [it for it in subjects if it.source in ROOMS] or subjects
        self._heads = [cut_out_heads(it) for it in (faces, self._people[::2])]

    def subject(self) -> Subject:
        return self._subjects[np.searchsorted(self._odds[:-1], self._chance.random())]

    def draw(self, size: int) -> tuple[np.ndarray, list[np.ndarray]]:
        """A BGR square, and the landmarks of its hands."""
        chance, hands = self._chance, []
        frame = self._frame(size)
        kind = chance.random()
        picture = None if EMPTY <= kind < EMPTY + AT_HOME else self.room(size)
        if picture is not None and chance.random() < HEADS:
            side, turn = size * 5 ** chance.uniform(-1, 0.2), chance.normal(0, 0.5)
            picture = self.with_head(picture, chance.uniform(*frame), side, turn)
        for count in range(0 if kind < EMPTY else chance.choice([1, 2, 3], p=[0.5, 0.3, 0.2])):
            subject = self.subject()
            placing = self._placing(subject, frame, size * (0.8 if count else LARGEST / 192))
            points = cv2.transform(subject.points[None], placing)[0]
            if any(_overlap(points, it) for it in hands):
                continue
            layer, mask = warped(subject, placing, size)
            if count and any(_covers(mask, it) for it in hands):
                continue
            if picture is None:
                picture = layer * (chance.uniform(1, 1.8) if chance.random() < 0.25 else 1)
            picture = light.blended(picture, light.relit_skin(layer, chance), mask)
            hands.append(points)
        pixels = light.spoiled_room(picture, chance)
        (left, top), (right, bottom) = frame
        framed = np.zeros_like(pixels)
        framed[top:bottom, left:right] = pixels[top:bottom, left:right]
        return framed, hands

    def room(self, size: int) -> np.ndarray:
        """Anything but a hand: faces, bare arms, furniture, patterns."""
        chance = self._chance
        pool = (self._faces, self._people, self._rooms)[chance.choice(3, p=[0.2, 0.3, 0.5])]
        subject = pool[chance.integers(len(pool))]
        height, width = subject.pixels.shape[:2]
        scale = size / min(height, width) * math.exp(chance.uniform(-0.2, 1.2))
        turn = chance.normal(0, 0.25) if chance.random() < 0.7 else chance.uniform(0, math.tau)
        middle = chance.uniform(0.2, 0.8, 2) * (width, height)
        placing = affine(middle, np.full(2, size / 2), scale, turn, chance)
        picture, _ = warped(subject, placing, size)
        if subject.points is not None:
            hand = cv2.transform(subject.points[None], placing)[0].astype(np.float32)
            centre, radius = cv2.minEnclosingCircle(hand)
            cover = np.zeros((size, size), np.float32)
            cv2.circle(cover, np.int32(centre).tolist(), int(1.2 * radius) + 3, 1, -1)
            picture = light.blended(picture, self._pattern(size), cv2.blur(cover, (5, 5)))
        if chance.random() < 0.15:
            return self._pattern(size)
        colours = cv2.cvtColor((picture * 255).astype(np.uint8), cv2.COLOR_BGR2YCrCb)
        skin = cv2.blur(cv2.inRange(colours, *SKIN), (5, 5)).astype(np.float32) / 255
        if chance.random() < 0.3:  # Against the light.
            return light.blended(
                picture * chance.uniform(1, 2.5), light.darker_skin(picture, chance), skin
            )
        return light.blended(picture, light.relit_skin(picture, chance), skin)

    def with_head(
        self, room: np.ndarray, place: np.ndarray, side: float, turn: float
    ) -> np.ndarray:
        """Only two people's faces are at hand, so each is bent out of shape."""
        chance = self._chance
        heads = self._heads[chance.integers(len(self._heads))]
        head = heads[chance.integers(len(heads))]
        bends = chance.normal(0, HEAD_SIZE / 35, (5, 5, 2)).astype(np.float32)
        places = np.indices((HEAD_SIZE, HEAD_SIZE), np.float32).T
        places = places + cv2.resize(bends, (HEAD_SIZE, HEAD_SIZE), interpolation=cv2.INTER_CUBIC)
        bent = replace(head, pixels=cv2.remap(head.pixels, places, None, cv2.INTER_LINEAR))
        placing = affine(np.full(2, HEAD_SIZE / 2), place, side / HEAD_SIZE, turn, chance)
        layer, mask = warped(bent, placing, len(room))
        # A median filter takes off spectacles and stubble.
        layer = cv2.medianBlur(layer, 5) if chance.random() < 0.5 else layer
        return light.blended(room, light.relit_skin(layer, chance), mask)

    def _pattern(self, size: int) -> np.ndarray:
        """Dead leaves: a wall, with anything from no shapes to a curtain's worth."""
        chance = self._chance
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

    def _frame(self, size: int) -> np.ndarray:
        """The corners of the camera's frame. Around it the square is black."""
        margins = np.array([0, self._chance.choice([0, 1 / 8, 7 / 32], p=[0.5, 0.35, 0.15])])
        if self._chance.random() < 0.15:
            margins = margins[::-1]
        if self._chance.random() < 0.12:
            margins = 0.5 - (0.5 - margins) * self._chance.uniform(0.6, 0.9)
        return (np.array([margins, 1 - margins]) * size).astype(int)

    def _placing(self, subject: Subject, frame: np.ndarray, largest: float) -> np.ndarray:
        chance, points = self._chance, subject.points
        side = SMALLEST * (largest / SMALLEST) ** (chance.random() ** 0.7)
        own = max(2.4 * np.ptp(points[PALM], axis=0).max(), 1.4 * np.ptp(points, axis=0).max())
        # The knuckles lie anywhere in the frame, so that a large hand is often cut by its edge.
        inset = min(side * chance.uniform(0, 0.35), np.ptp(frame, axis=0).min() / 2)
        place = chance.uniform(frame[0] + inset, frame[1] - inset)
        knuckles = points[[0, 5, 9, 13, 17]].mean(axis=0)
        return affine(knuckles, place, side / own, chance.uniform(0, math.tau), chance)


def affine(
    source: np.ndarray,
    target: np.ndarray,
    scale: float,
    turn: float,
    chance: Generator,
) -> np.ndarray:
    """Takes one point to the other: squeezes a little, mirrors half, and turns."""
    squeeze = np.diag([chance.choice([-1, 1]), 1]) + chance.normal(0, 0.07, (2, 2))
    linear = scale * _rotation(turn) @ squeeze
    return np.column_stack([linear, target - linear @ source])


def _rotation(turn: float) -> np.ndarray:
    return np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])


def warped(subject: Subject, placing: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The picture and its mask, from 0 to 1."""
    pixels, placing = subject.pixels, placing.copy()
    while abs(np.linalg.det(placing[:, :2])) < 0.25:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        placing[:, 2] += placing[:, :2].sum(axis=1) / 2
        placing[:, :2] *= 2
    layers = cv2.warpAffine(pixels, placing, (size, size), borderMode=cv2.BORDER_REPLICATE)
    colours = cv2.cvtColor(layers, cv2.COLOR_BGRA2BGR)
    return colours * np.float32(1 / 255), layers[..., 3] * np.float32(1 / 255)


def _overlap(one: np.ndarray, other: np.ndarray) -> bool:
    return bool(
        (one.min(axis=0) < other.max(axis=0)).all() and (other.min(axis=0) < one.max(axis=0)).all()
    )


def _covers(mask: np.ndarray, hand: np.ndarray) -> bool:
    x, y = hand.clip(0, len(mask) - 1).astype(int).T
    return bool(mask[y, x].mean() > 0.15)
