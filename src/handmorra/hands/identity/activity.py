"""How long a hand has been in view and how much it moves: a playing hand, or an idle one?"""

import math
from collections.abc import Sequence

from handmorra.hands.hand import Hand
from handmorra.hands.posture import Posture

# Seconds for which the tracker may lose a hand that is still there.
GAP = 0.5
# Seconds that a hand is remembered, so that being found again is not taken for rising.
MEMORY = 10.0
# Seconds that a phantom is remembered, in case it is a hand that is seen only now and then.
PHANTOM_MEMORY = 1.5
# Palms that a hand goes, or a fingertip goes out or in, to count as moving.
MOVED = 0.5
FLEXED = 0.45
# Seconds over which a drift is forgiven, and over which a hand's vigour fades.
DRIFT = 1.0
FADING = 0.5
# Seconds for which an open hand keeps moving, with no longer pause, before it is waving.
WAVING = 1.0
# A hand is real after so many frames over so many seconds. A phantom lasts two frames.
REAL_FRAMES = 3
REAL_AGE = 0.12


class Activity:
    def __init__(self, t: float, posture: Posture, hand_id: int | None = None) -> None:
        self.hand_id = hand_id
        self.posture = posture
        self._first_seen = self.last_seen = t
        self._frames = 1
        # When it last rose into view, moved or changed its fingers.
        self.moved = t
        # Its recent moves, each fading with time.
        self._vigour = 0.0
        self._anchor, self._anchored = posture, t
        self._was_astir = False
        self._open_since = math.inf
        # Whether it has been seen to wave, or to move while the playing hand did.
        self.is_bystander = False

    @property
    def is_real(self) -> bool:
        return self._frames >= REAL_FRAMES and self.last_seen - self._first_seen >= REAL_AGE

    @property
    def was_moving(self) -> bool:
        """Whether it was in motion when it was last seen."""
        return self._vigour > 0 and self.last_seen - self.moved < GAP

    @property
    def is_waving(self) -> bool:
        """Whether it keeps moving while open. A player's hand moves as a fist, and opens last."""
        return self.moved - self._open_since >= WAVING and self.last_seen - self.moved < WAVING

    def is_stale(self, t: float) -> bool:
        return t - self.last_seen > (MEMORY if self.is_real else PHANTOM_MEMORY)

    def vigour(self, t: float) -> float:
        return self._vigour * math.exp((self.moved - t) / FADING)

    def update(self, t: float, posture: Posture) -> None:
        self.posture, self.last_seen = posture, t
        self._frames += 1
        gone = max(posture.distance(self._anchor) / MOVED, posture.flexing(self._anchor) / FLEXED)
        # It takes two frames in a row, since one may be a glitch.
        if posture.is_curled or t - self.moved > WAVING:
            self._open_since = math.inf
        if gone >= 1 and self._was_astir:
            self._open_since = min(self._open_since, t)
            self._vigour, self.moved = self.vigour(t) + gone, t
            self._anchor, self._anchored, gone = posture, t, 0.0
        elif gone < 1 / 2 and t - self._anchored > DRIFT:
            self._anchor, self._anchored = posture, t
        self._was_astir = gone >= 1


def update_known(
    t: float, hands: Sequence[Hand], known: Sequence[Activity]
) -> tuple[dict[Activity, Hand], list[Hand]]:
    """Update each known hand that is in view, by its id. Also returns the hands that are new."""
    by_id = {activity.hand_id: activity for activity in known}
    found = {by_id[hand.id]: hand for hand in hands if hand.id in by_id}
    for activity, hand in found.items():
        activity.update(t, Posture.from_hand(hand))
    return found, [hand for hand in hands if hand.id not in by_id]
