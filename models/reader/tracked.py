"""Real and rendered hands as landmarks, and all that the network on landmarks learns from."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from handmorra.hands.hand import Points
from handmorra.tracking.networks import LOOK_SIZE, Networks
from handmorra.tracking.search import PRESENT
from models.crops import hand_crop
from models.photos import LEFT_OUT, Photo
from models.reader.examples import PHOTO, RENDERED, SPOILED, Examples
from models.reader.grafting import CLOSED, grafted_examples, straightness
from models.reader.synthetic import as_tracked, posed_examples, turned_examples
from models.scenes import Scenes
from models.subjects import Subject

TURNED_COPIES = 2
# The share of the spoiled crops that are rendered, and how badly they are framed.
RENDERED_SHARE, JITTER = 0.5, 0.5


def photo_examples(photos: list[Subject]) -> Examples:
    return _examples(((it, [it.points, it.world]) for it in photos if it.points is not None), PHOTO)


def spoiled_examples(scenes: Scenes, networks: Networks, crops: int) -> Examples:
    """What Google's landmark network makes of hard crops."""
    drawn = (
        hand_crop(scenes, LOOK_SIZE, *scenes.hand(RENDERED_SHARE), JITTER) for _ in range(crops)
    )
    seen = ((subject, networks.landmarks(pixels)) for pixels, subject in drawn)
    return _examples(
        ((s, [it.points, it.world]) for s, it in seen if it.presence >= PRESENT), SPOILED
    )


def all_examples(
    data: Path, photos: list[Subject], renders: list[Subject], spoiled: Examples
) -> Examples:
    chance = np.random.default_rng(0)
    real = Examples.joined([photo_examples(photos), _without_photos(data), spoiled])
    # Scissors in which MediaPipe folded the middle finger would teach that one is two.
    real = real[(real.gesture != "scissors") | (straightness(real.landmarks)[:, 1] >= CLOSED)]
    hands = [it for it in renders if it.points is not None]
    exact = np.array([it.points - it.points.mean(axis=0) for it in hands])
    exact /= np.linalg.norm(exact[:, 9] - exact[:, 0], axis=1)[:, None, None]
    rendered = _examples(zip(hands, as_tracked(exact, chance), strict=True), RENDERED)
    turned = [turned_examples(real, chance) for _ in range(TURNED_COPIES)]
    return Examples.joined(
        [real, *turned, grafted_examples(real), rendered, posed_examples(chance)]
    )


def _examples(hands: Iterable[tuple[Subject, Points]], origin: str) -> Examples:
    rows = [
        (landmarks, origin, it.source, "/".join(it.poses), _fingers(it, origin))
        for it, landmarks in hands
    ]
    return Examples(*map(np.array, zip(*rows, strict=True)))


def _fingers(subject: Subject, origin: str) -> str:
    if origin == RENDERED and subject.out:
        return "".join(str(int(it)) for it in subject.out)
    return "" if subject.count is None else str(subject.count)


def _without_photos(data: Path) -> Examples:
    """The hands that come as landmarks only."""
    with np.load(data / "photos" / "more_landmarks.npz", allow_pickle=False) as more:
        aspect = more["size"][:, 0] / more["size"][:, 1]
        image = more["image"] * np.stack([aspect, aspect**0, aspect], axis=1)[:, None]
        landmarks = np.stack([image, more["world"]], axis=1).astype(np.float64)
        labels = zip(more["source"], more["gesture"], more["fingers"], strict=True)
        photos = [Photo(data, source, "", gesture, fingers) for source, gesture, fingers in labels]
    rows = [
        (points, PHOTO, it.source, "/".join(it.labels[0]), it.fingers)
        for it, points in zip(photos, landmarks, strict=True)
        if it.source not in LEFT_OUT
    ]
    return Examples(*map(np.array, zip(*rows, strict=True)))
