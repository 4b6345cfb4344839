"""Looks after a live match: pauses it when the player or the camera is gone, and ends it if idle.

It acts through inputs, like a person. So its decisions are recorded, and a rerun keeps the beat
that the player really heard, whatever it makes of their throws.
"""

from collections.abc import Sequence

from handmorra.reasons import Cause, Reason
from handmorra.referee.events import Correction, Event, Round, Void
from handmorra.referee.inputs import Input, Pause, Resume, Speaking, Spoken, Stop
from handmorra.referee.referee import Referee

VOIDS_TO_PAUSE = 3
# Seconds for which a pause stays up, so that its reason can be read.
SHORTEST_PAUSE = 1.5
# Seconds without a round, a key or a click that end the match.
IDLE = 120.0

WAITING = Pause(Reason(Cause.AWAITING_HAND))


class AutoPause:
    """Watches a referee's events, and answers with a Pause, a Resume or a Stop."""

    def __init__(self, match: Referee) -> None:
        self._match = match
        self._voids = 0
        self._active_at = 0.0
        self._paused_at = -SHORTEST_PAUSE
        self.is_idle = False

    def review(
        self, inputs: Sequence[Input], events: Sequence[Event], is_ready: bool, trouble: str | None
    ) -> Input | None:
        """What to do after a step.

        `is_ready` if everyone who is up is in view. `trouble` is the camera's, if it has any.
        """
        match, t = self._match, self._match.t
        if any(not isinstance(given, Speaking | Spoken) for given in inputs):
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
        is_back = is_ready and t - self._paused_at >= SHORTEST_PAUSE
        return Resume() if match.pause and is_back else None

    def _pause(self, t: float, reason: Reason) -> Pause:
        self._voids, self._paused_at = 0, t
        return Pause(reason)
