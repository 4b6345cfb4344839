"""A raised index finger as a cursor, and whether it is being steered or merely left up."""

import math
from collections import deque
from collections.abc import Sequence

from handmorra.hands.dwell import BLINK, Dwell
from handmorra.hands.hand import FINGERS, Hand
from handmorra.hands.posture import CURLED_REACH, Posture

# From the screen's top left, in its widths and heights.
Spot = tuple[float, float]

# Palms by which the index fingertip must be further from the wrist than the other three.
INDEX_LEAD = 0.4
# The part of the camera's frame that spans the screen. With the fingertip at its lower edge, the
# rest of the hand is still in the picture.
ACROSS, DOWN = (0.2, 0.8), (0.15, 0.6)
# Seconds that a finger is up before it is a cursor. By then a rising hand has come to rest.
SETTLING = 0.4
# Seconds: the time constant of the low-pass filter that takes the tremor out of the cursor.
SMOOTHING = 0.1
# A cursor is steered once it has gone this far, in screens, within this many seconds.
STEERED, STEERING_TIME = 0.1, 2.0
# Seconds for which it then counts as steered: time enough to hold it on a button.
STEERED_FOR = 4.0


def is_pointing(hand: Hand) -> bool:
    """The index finger is out and the other three are curled. The thumb may do as it likes."""
    _, index, *others = Posture.from_hand(hand).reach
    return max(others) < CURLED_REACH and index - max(others) > INDEX_LEAD


class FingerCursor:
    def __init__(self) -> None:
        # None while no finger points.
        self.spot: Spot | None = None
        self.is_steered = False
        self._raised = Dwell(SETTLING)
        self._hand_id: int | None = None
        self._seen_at = self._steered_at = -math.inf
        self._path: deque[tuple[float, Spot]] = deque()

    def follow(self, t: float, hands: Sequence[Hand]) -> None:
        """Take a frame. Of several pointing hands it keeps to one, at first the largest."""
        pointing = filter(is_pointing, hands)
        hand = max(pointing, key=lambda it: (it.id == self._hand_id, it.span), default=None)
        is_other = hand is not None and hand.id != self._hand_id
        if is_other or t - self._seen_at > BLINK:
            self._drop()
        if not self._raised.update(t, hand is not None) or hand is None:
            return
        self.spot = self._smoothed(_spot_of(hand), t - self._seen_at)
        self._hand_id, self._seen_at = hand.id, t
        self._path.append((t, self.spot))
        while t - self._path[0][0] > STEERING_TIME:
            self._path.popleft()
        if any(math.dist(self.spot, earlier) > STEERED for _, earlier in self._path):
            self.rest()
            self._steered_at = t
        self.is_steered = t - self._steered_at < STEERED_FOR

    def rest(self) -> None:
        """It has to be steered again."""
        self._path.clear()
        self._steered_at, self.is_steered = -math.inf, False

    def await_release(self) -> None:
        """A finger that is up now is no cursor until it has been lowered."""
        self._raised.await_release()
        self._drop()

    def _drop(self) -> None:
        self.spot = None
        self.rest()

    def _smoothed(self, spot: Spot, elapsed: float) -> Spot:
        (x, y), share = self.spot or spot, 1 - math.exp(-elapsed / SMOOTHING)
        return x + share * (spot[0] - x), y + share * (spot[1] - y)


def _spot_of(hand: Hand) -> Spot:
    """The screen mirrors the frame."""
    x, y, _ = hand.image[FINGERS[1][-1]].tolist()
    return _share(1 - x, *ACROSS), _share(y, *DOWN)


def _share(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)
