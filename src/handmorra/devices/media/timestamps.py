"""Turning a video's stamps into times that start at 0 and always rise."""

import math

# All in seconds. A smaller step is the same stamp again.
MIN_STEP = 1e-3
# A longer step is a broken stamp, which the match would otherwise wait out.
MAX_STEP = 600.0
# Around damage, frames come out of order by up to this much. Further back is a new start.
MAX_DISORDER = 1.0


class TimestampRepair:
    def __init__(self, fps: float) -> None:
        self._period = max(1 / fps, MIN_STEP)
        self._last = -self._period
        self._stamp = math.nan
        # What makes a time of a stamp.
        self._offset = math.nan

    def place(self, stamp: float) -> float:
        """The time of the next frame. A stamp that says nothing gets one frame's step."""
        t = self._last + self._period
        step = stamp + self._offset - self._last
        if not math.isfinite(self._offset):
            self._offset = t - stamp
        elif MIN_STEP <= step < MAX_STEP:
            t = self._last + step
        elif abs(step) < MAX_DISORDER:
            # OpenCV gives 0 for a frame with no stamp. Any other is late, and the rest are right.
            if stamp not in (0, self._stamp):
                t = self._last + MIN_STEP
        elif MIN_STEP <= stamp - self._stamp < MAX_STEP:
            # The stamps rise again from another start, as where two videos were joined.
            t = self._last + stamp - self._stamp
            self._offset = t - stamp
        self._stamp, self._last = stamp, t
        return round(t, 6)
