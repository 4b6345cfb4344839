"""Looks after a live match: pauses it when the player or the camera is gone, and ends it if idle.

It acts through inputs, like a person. So its decisions are recorded, and a rerun keeps the beat
that the player really heard, whatever it makes of their throws.
"""

from collections.abc import Sequence

from handmorra.hands.dwell import Dwell
from handmorra.reasons import Cause, Reason
from handmorra.referee.events import Correction, Event, Round, Void
from handmorra.referee.match import Match
from handmorra.referee.observation import Input, Observation, Pause, Resume, Spoken, Stop

VOIDS_TO_PAUSE = 3
# Seconds that a hand must stay in view to end a pause: a passing arm is gone sooner.
HAND_BACK = 0.6
# Seconds for which a pause stays up, so that its reason can be read.
SHORTEST_PAUSE = 1.5
# Seconds without a round, a key or a click that end the match.
IDLE = 120.0

WAITING = Pause(Reason(Cause.AWAITING_HAND))


class AutoPause:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._voids = 0
        self._active_at = 0.0
        self._paused_at = -SHORTEST_PAUSE
        self._hand_back = Dwell(HAND_BACK)
        self.is_idle = False

    def review(
        self, seen: Observation, events: Sequence[Event], trouble: str | None
    ) -> Input | None:
        """What to do after a step. `trouble` is the camera's, if it has any."""
        match, t = self._match, seen.t
        if any(not isinstance(given, Spoken) for given in seen.inputs):
            self._active_at = t
        for event in events:
            if isinstance(event, Round | Correction):
                self._voids, self._active_at = 0, t
            elif isinstance(event, Void):
                self._voids += 1
                if self._voids >= VOIDS_TO_PAUSE and not match.end:
                    return self._pause(t, event.reason)
        self.is_idle = t - self._active_at >= IDLE
        if match.end:
            return None
        if self.is_idle:
            return Stop()
        if match.pause and not match.pause.until_hand:
            return None
        if trouble:
            reason = Reason(Cause.TROUBLE, message=trouble)
            return None if match.pause and match.pause.reason == reason else self._pause(t, reason)
        is_back = self._is_hand_back(seen) and t - self._paused_at >= SHORTEST_PAUSE
        return Resume() if match.pause and is_back else None

    def _pause(self, t: float, reason: Reason) -> Pause:
        self._voids, self._paused_at = 0, t
        return Pause(reason)

    def _is_hand_back(self, seen: Observation) -> bool:
        if seen.hands is None or not all(self._match.sights):
            return False
        return self._hand_back.update(seen.t, True)
