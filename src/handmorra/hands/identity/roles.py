"""One person's right and left hand, told apart by where they are.

MediaPipe's own handedness flips with the side of the hand that faces the camera, so it is not used.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from handmorra.hands.hand import Hand
from handmorra.hands.identity.activity import GAP
from handmorra.hands.posture import Posture

# Where the right and the left hand are first expected, in frame widths. The frame is not mirrored.
HOMES = (0.25, 0.75)
# Palms that a hand can go between two detections and still be plainly the same hand.
STEP = 1.5
# Seconds. Arms do not stay crossed for so long: the hands were mixed up, or the player has moved.
LONGEST_CROSSING = 1.0


@dataclass
class _LastSeen:
    x: float
    t: float = -math.inf
    posture: Posture | None = None

    def is_continued_by(self, t: float, hand: Hand) -> bool:
        is_recent = t - self.t <= GAP
        return bool(
            is_recent and self.posture and self.posture.distance(Posture.from_hand(hand)) <= STEP
        )


class HandPair:
    """Nearest-neighbour tracking of two hands, of which the right is on the frame's left."""

    def __init__(self) -> None:
        self._last = [_LastSeen(x) for x in HOMES]
        self._has_paired = False
        self._crossed: float | None = None

    def follow(self, t: float, hands: Sequence[Hand]) -> dict[str, Hand]:
        """The hands in this frame, by "right" and "left"."""
        pair = self._assign(t, sorted(self._likeliest(t, hands), key=lambda it: it.across))
        for side, hand in enumerate(pair):
            if hand:
                self._last[side] = _LastSeen(hand.across, t, Posture.from_hand(hand))
        return {side: hand for side, hand in zip(("right", "left"), pair, strict=True) if hand}

    def _likeliest(self, t: float, hands: Sequence[Hand]) -> list[Hand]:
        """Of more than two hands, those that were playing, and then the nearest to the camera."""

        def claim(hand: Hand) -> tuple[bool, float]:
            is_known = self._has_paired and any(it.is_continued_by(t, hand) for it in self._last)
            return is_known, Posture.from_hand(hand).palm

        return sorted(hands, key=claim)[-2:] if len(hands) > 2 else list(hands)

    def _assign(self, t: float, hands: Sequence[Hand]) -> tuple[Hand | None, Hand | None]:
        if not hands:
            return None, None
        right, left = self._last
        if len(hands) == 1:
            (hand,) = hands
            is_right, is_left = (it.is_continued_by(t, hand) for it in self._last)
            if is_right == is_left:
                is_right = abs(hand.across - right.x) <= abs(hand.across - left.x)
            return (hand, None) if is_right else (None, hand)
        first, second = hands
        kept = right.is_continued_by(t, first) + left.is_continued_by(t, second)
        crossed = right.is_continued_by(t, second), left.is_continued_by(t, first)
        if self._has_paired and (sum(crossed) > kept or (all(crossed) and self._is_swap(hands))):
            self._crossed = t if self._crossed is None else self._crossed
            if t - self._crossed <= LONGEST_CROSSING:
                # A new hand on the far side of a playing one may well be somebody else's.
                return second if crossed[0] else None, first if crossed[1] else None
        self._has_paired, self._crossed = True, None
        return first, second

    def _is_swap(self, hands: Sequence[Hand]) -> bool:
        """Whether two hands that are close together are nearer to each other's last places."""
        pairs = [(last.posture, Posture.from_hand(hand)) for last in self._last for hand in hands]
        stay, cross, cross_back, stay_too = (a.distance(b) if a else 0.0 for a, b in pairs)
        return cross + cross_back < stay + stay_too
