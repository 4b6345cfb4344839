"""The squares that the sign network learns from: hands as proposals frame them, and no hands."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from handmorra.tracking.networks import DETECTOR_SIZE, Networks
from handmorra.tracking.regions import Detection, Region
from models import light
from models.scenes import Scenes, affine, moved, warped
from models.subjects import Subject

# The deviations of a proposal from a hand's own square: of its middle in sides, of the logarithm
# of its side, and of its turn in radians. A hand that points at the lens may be turned any way.
SHIFT, SCALE, TURN, FORESHORTENED_TURN = 0.06, 0.17, 0.2, 1.2
# Pixels a side of a scene that is mined, and of a mined square with its margin.
MINED_SCENE, MINED_SIZE, MARGIN = 320, 192, 1.25
# A mined square is drawn once more for each so much of its score.
SCORE_A_COPY = 0.12


def hand_crop(
    scenes: Scenes, size: int, subject: Subject, is_photo: bool, jitter: float = 1.0
) -> tuple[np.ndarray, Subject]:
    """A square as bytes, and its hand with the joints in units of its side."""
    chance = scenes.chance
    points = subject.points
    own = Detection(points, points, 0, 1).region
    palm = points[9] - points[0]
    foreshortened = 1 - np.linalg.norm(palm[:2]) / np.linalg.norm(palm)
    turn = own.turn + jitter * chance.normal(0, TURN + FORESHORTENED_TURN * foreshortened)
    if chance.random() < 0.08 * jitter:
        turn = chance.uniform(0, math.tau)
    scale = size / own.side * math.exp(jitter * chance.normal(-0.05, SCALE))
    middle = size * (0.5 + jitter * chance.normal(0, SHIFT, 2))
    placing = affine(np.array([own.x, own.y]), middle, scale, 0, chance)
    placing = _turned(placing, -turn * np.sign(np.linalg.det(placing[:, :2])), middle)
    hand, mask = warped(subject.pixels, placing, size)
    room = hand if is_photo and chance.random() < 0.6 else _backdrop(scenes, size)
    if chance.random() < 0.07:
        room = _beside(scenes, room)
    joints = np.column_stack([moved(subject, placing), points[:, 2] * scale]) / size
    picture = scenes.pasted(room, hand, mask, is_photo)
    return _filmed(picture, scenes), replace(subject, points=joints)


def empty_crop(scenes: Scenes, size: int, mined: list[np.ndarray]) -> np.ndarray:
    chance = scenes.chance
    kind, middle = chance.random(), size * chance.normal(0.5, SHIFT, 2)
    if kind < 0.5:
        pixels = cv2.imdecode(mined[chance.integers(len(mined))], cv2.IMREAD_COLOR)
        scale = size * MARGIN / MINED_SIZE * math.exp(chance.normal(0, SCALE))
        placing = affine(np.full(2, MINED_SIZE / 2), middle, scale, chance.normal(0, 0.4), chance)
        picture, _ = warped(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), placing, size)
    elif kind < 0.8:
        side, turn = size * chance.uniform(0.6, 1.8), chance.normal(0, 1.5)
        picture = scenes.with_person(
            scenes.room(size), size * chance.normal(0.5, 0.2, 2), side, turn
        )
    else:
        picture = _backdrop(scenes, size)
    return _filmed(picture, scenes)


def mine(scenes: Scenes, networks: Networks, count: int) -> list[np.ndarray]:
    """JPEGs of what the detector proposes in rooms with a person and no hand."""
    chance, found = scenes.chance, []
    while len(found) < count:
        picture = scenes.room(MINED_SCENE)
        for _ in range(chance.integers(1, 4)):
            place, side = chance.uniform(0, MINED_SCENE, 2), MINED_SCENE * chance.uniform(0.2, 0.9)
            picture = scenes.with_person(picture, place, side, chance.normal(0, 0.3))
        pixels = (picture.clip(0, 1) * 255).astype(np.uint8)
        whole = Region.whole(pixels).varied(chance.choice([0.55, 1, 1.4]))
        for proposal in networks.detect(whole.cut(pixels, DETECTOR_SIZE, is_padded_black=True))[:3]:
            square = whole.place_square(proposal.region).varied(MARGIN)
            jpeg = cv2.imencode(".jpg", square.cut(pixels, MINED_SIZE))[1]
            found += [jpeg] * math.ceil(proposal.score / SCORE_A_COPY)
    return found


def _backdrop(scenes: Scenes, size: int) -> np.ndarray:
    room, chance = scenes.room(size), scenes.chance
    if chance.random() < 0.65:
        return room
    place, side = size * chance.normal(0.5, 0.35, 2), size * chance.uniform(0.4, 1.3)
    return scenes.with_person(room, place, side, chance.normal(0, 1))


def _beside(scenes: Scenes, room: np.ndarray) -> np.ndarray:
    """With another hand at the square's edge, as when two fists touch, or one lands on a palm."""
    chance, size = scenes.chance, len(room)
    other, _ = scenes.hand(rendered=1)
    own = Detection(other.points, other.points, 0, 1).region
    place = size * (0.5 + _any_way(chance) * chance.uniform(0.38, 0.6))
    placing = affine(np.array([own.x, own.y]), place, size / own.side, chance.normal(0, 2), chance)
    return scenes.pasted(room, *warped(other.pixels, placing, size), is_photo=False)


def _filmed(picture: np.ndarray, scenes: Scenes) -> np.ndarray:
    """Through a poor camera, perhaps from far away, and perhaps cut by the edge of its frame."""
    chance, size = scenes.chance, len(picture)
    is_far = chance.random() < 0.2
    if is_far:
        small = int(size * 0.2 * 3.5 ** chance.random())
        picture = cv2.resize(picture, (small, small), interpolation=cv2.INTER_AREA)
    pixels = cv2.resize(
        light.spoiled_room(picture, chance, 0.25 if is_far else size / 192), (size, size)
    )
    kind, outward = chance.random(), _any_way(chance)
    if kind < 0.17:
        return _cut(pixels, outward, chance.uniform(0.12, 0.45))
    if kind < 0.22:  # A hand near the lens fills the frame.
        for way in (outward, -outward, outward[::-1] * (1, -1)):
            pixels = _cut(pixels, way, chance.uniform(0.22, 0.42))
    return pixels


def _cut(pixels: np.ndarray, outward: np.ndarray, distance: float) -> np.ndarray:
    """Beyond an edge that lies so many sides from the middle, its last pixels repeat."""
    size = len(pixels)
    places = np.indices((size, size), np.float32).T
    beyond = ((places - size / 2) @ outward - size * distance).clip(0)
    places = (places - beyond[..., None] * outward).astype(np.float32, order="C")
    return cv2.remap(pixels, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _any_way(chance: Generator) -> np.ndarray:
    way = chance.uniform(0, math.tau)
    return np.array([math.cos(way), math.sin(way)], np.float32)


def _turned(placing: np.ndarray, turn: float, about: np.ndarray) -> np.ndarray:
    rotation = cv2.getRotationMatrix2D(about.tolist(), -math.degrees(turn), 1)
    return rotation @ np.vstack([placing, (0, 0, 1)])
