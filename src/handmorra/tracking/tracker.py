"""Hands in video frames and in stills."""

from pathlib import Path
from typing import Self

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Hand
from handmorra.hands.movement import Movement
from handmorra.tracking.following import Follower
from handmorra.tracking.ids import IdAssigner
from handmorra.tracking.networks import MediaPipeNetworks, Networks
from handmorra.tracking.search import ImageSearch, search_passes

# Pixels. No hand can be made out in a narrower picture.
LEAST_SIDE = 8


class Tracker:
    """Use it from one thread at a time. The same frames always give the same hands."""

    def __init__(
        self, model: Path | None = None, wanted: int = 1, networks: Networks | None = None
    ) -> None:
        """Loads MediaPipe, unless `networks` stand in for it. A bad model raises HandmorraError."""
        # How many hands are sought on every frame.
        self.wanted = wanted
        self._networks = networks or MediaPipeNetworks(model)
        self._follower: Follower | None = None
        self._shape: tuple[int, ...] = ()
        self._t = 0.0
        self._ids = IdAssigner()

    def track(self, pixels: Pixels, t: float, beat: float | None = None) -> tuple[Hand, ...]:
        """The hands in a video's frame at `t` seconds, with ids, the longest known first.

        `beat` is when the next throw is due, on the same clock. The search is hardest around it.
        """
        if min(pixels.shape[:2]) < LEAST_SIDE:
            return ()
        if self._follower is None or pixels.shape != self._shape or t < self._t:
            self._follower, self._ids = Follower(pixels), IdAssigner()
        self._shape, self._t = pixels.shape, t
        image = ImageSearch(np.ascontiguousarray(pixels), self._networks)
        found = self._follower.follow(image, t, self.wanted, beat)
        return self._ids.assign(t, [detection.to_hand(pixels) for detection in found])

    @property
    def movements(self) -> tuple[Movement, ...]:
        """What moved in the frame that was tracked last."""
        return self._follower.movements if self._follower else ()

    def find(self, pixels: Pixels) -> tuple[Hand, ...]:
        """The hands in a still, the largest first."""
        if min(pixels.shape[:2]) < LEAST_SIDE:
            return ()
        image = ImageSearch(np.ascontiguousarray(pixels), self._networks)
        hands = [found.hand.to_hand(pixels) for found in image.find(search_passes(pixels))]
        return tuple(sorted(hands, key=lambda hand: -hand.span))

    def forget(self) -> None:
        """The next frame begins another video."""
        self._follower = None

    def close(self) -> None:
        self._networks.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
