"""Hands in video frames and in stills."""

from pathlib import Path
from typing import Self

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Hand
from handmorra.tracking import following
from handmorra.tracking.ids import IdAssigner
from handmorra.tracking.networks import LOOK_SIZE, MediaPipeNetworks, Networks
from handmorra.tracking.search import ImageSearch
from handmorra.tracking.stills import find_hands

# Pixels. No hand can be made out in a narrower picture.
LEAST_SIDE = 8


class Tracker:
    """Use it from one thread at a time. The same frames always give the same hands."""

    def __init__(
        self, model: Path | None = None, people: int = 1, networks: Networks | None = None
    ) -> None:
        """Loads MediaPipe, unless `networks` stand in for it. A bad model raises HandmorraError."""
        # How many people play, and so how many hands are sought on every frame.
        self.people = people
        self._networks = networks or MediaPipeNetworks(model)
        self._follower: following.Follower | None = None
        self._shape: tuple[int, ...] = ()
        self._t = 0.0
        self._ids = IdAssigner()
        try:
            # The first search builds the palm detector, which should not hold up the first frame.
            self._networks.detect(
                np.zeros((LOOK_SIZE, LOOK_SIZE, 3), np.uint8), following.THRESHOLDS
            )
        except BaseException:
            self.close()
            raise

    def track(self, pixels: Pixels, t: float) -> tuple[Hand, ...]:
        """The hands in a video's frame at `t` seconds, with ids, the longest known first."""
        if min(pixels.shape[:2]) < LEAST_SIDE:
            return ()
        if self._follower is None or pixels.shape != self._shape or t < self._t:
            self._follower, self._ids = following.Follower(pixels), IdAssigner()
        self._shape, self._t = pixels.shape, t
        image = ImageSearch(np.ascontiguousarray(pixels), self._networks)
        found = self._follower.follow(image, t, self.people)
        return self._ids.assign(t, [detection.to_hand(pixels) for detection in found])

    def find(self, pixels: Pixels) -> tuple[Hand, ...]:
        """The hands in a still, the largest first."""
        if min(pixels.shape[:2]) < LEAST_SIDE:
            return ()
        image = ImageSearch(np.ascontiguousarray(pixels), self._networks)
        return tuple(found.hand.to_hand(pixels) for found in find_hands(image))

    def forget(self) -> None:
        """The next frame begins another video."""
        self._follower = None

    def close(self) -> None:
        self._networks.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
