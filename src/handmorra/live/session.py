"""A match in real time, pumped by whoever owns the loop: the window, or a terminal."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from time import monotonic

from handmorra.engine.auto_pause import WAITING
from handmorra.engine.events import Event
from handmorra.engine.observation import Input
from handmorra.errors import HandmorraError
from handmorra.live.feed import Feed
from handmorra.live.hand_source import HandSource, TrackedFrame, VideoHands, open_hand_source
from handmorra.live.plan import Plan
from handmorra.live.voice_source import open_voice_source

# Seconds without a frame after which a bare tick is sent. It is stamped that long ago, so a frame
# that is still being tracked is not overtaken.
TICK_AFTER = 0.15
# Seconds by which the screen's clock may run ahead of a video that the tracker cannot keep up with.
VIDEO_LEAD = 0.2


class Session:
    """Raises HandmorraError for a plan that cannot be played. `close` must be called.

    Lent `hand_source` are polled by the session while it runs, and are left open.
    """

    def __init__(
        self, plan: Plan, warn: Callable[[str], None], hand_source: HandSource | None = None
    ) -> None:
        self._is_owner = hand_source is None
        self.hand_source = self._find_hand_source(plan, hand_source)
        self._video = self.hand_source if isinstance(self.hand_source, VideoHands) else None
        self._origin = self.hand_source.now if self.hand_source else monotonic()
        self._is_closed = False
        self._warn = warn
        self._microphone_trouble: str | None = None
        plan = replace(
            plan, setup=replace(plan.setup, live=bool(self.hand_source and not self._video))
        )
        try:
            # It differs from the plan that was given if voice calls have fallen back to keys.
            self.plan, self.voice_source = open_voice_source(
                plan, None if self._video else self._clock, warn
            )
            self._feed = Feed(self.plan, self.voice_source, warn)
        except HandmorraError:
            self._release()
            raise
        if self._video and self._video.video.warning:
            warn(self._video.video.warning)
        self.match = self._feed.match
        self._pending = self._feed.start()
        if self.plan.setup.live:
            self._pending += self._feed.tick(0.0, WAITING)

    @property
    def now(self) -> float:
        """The present on the match's clock, for counting the beat and for animation."""
        if self._video and not self._video.has_ended:
            return max(self.match.t, min(self._clock(), self.match.t + VIDEO_LEAD))
        return max(self.match.t, self._clock())

    @property
    def recording(self) -> Path | None:
        """Where the match is recorded, once it has ended."""
        return self._feed.recording

    @property
    def is_idle(self) -> bool:
        """Nobody has played for two minutes: the match has ended, and the camera can go."""
        return bool(self._feed.auto_pause and self._feed.auto_pause.is_idle)

    def send(self, given: Input) -> None:
        """A key or a click. What comes of it is returned by the next `pump`."""
        # With frames still in the tracker, a later stamp would squash them all onto one time.
        t = self.match.t if self.hand_source else self._clock()
        self._pending += self._feed.tick(t, given)

    def pump(self) -> list[Event]:
        """Feed the engine with all that has happened. It never blocks."""
        events, self._pending = self._pending, []
        match, feed = self.match, self._feed
        if self._is_closed:
            return events
        if self.hand_source is None:
            attempt = match.attempt
            if attempt and not attempt.people and self._clock() >= attempt.due:
                events += feed.tick(self._clock())
            return events
        is_waiting = bool(match.pause or match.end or match.asking)
        if self._video and is_waiting:
            self._video.is_held = True
        # As in a film player, the sound sets the pace, so that the two cannot drift apart.
        if self._video and self.voice_source and (heard := self.voice_source.sound_time()):
            self._video.set_clock(heard)
        trouble = self.hand_source.trouble
        sights = self.hand_source.poll()
        if self._video:
            # Released only after a poll, so that the time since the last one does not count.
            self._video.is_held = is_waiting
        for seen in sights:
            if seen.t >= self._origin:
                events += feed.frame(
                    TrackedFrame(seen.t - self._origin, seen.hands, seen.light), trouble
                )
        self._mind_microphone()
        if self.hand_source.has_ended:
            events += feed.run_out() if match.end is None and not match.pause else []
        elif not self._video and self._clock() - match.t > 2 * TICK_AFTER:
            events += feed.tick(self._clock() - TICK_AFTER, trouble=trouble)
        return events

    def close(self) -> list[Event]:
        """Stop the match, finish the recording and free the devices. Returns the last events."""
        if self._is_closed:
            return []
        self._is_closed = True
        try:
            return self.pump() + self._feed.close()
        finally:
            self._release()

    def _mind_microphone(self) -> None:
        if self.voice_source is None:
            return
        # Sound that comes while a video loads or is held has no place on the video's clock.
        self.voice_source.hold(
            bool(self._video and (self._video.is_held or self._video.latest is None))
        )
        trouble = self.voice_source.trouble
        if trouble and trouble != self._microphone_trouble:
            self._microphone_trouble = trouble
            self._warn(trouble)

    def _clock(self) -> float:
        return (self.hand_source.now if self.hand_source else monotonic()) - self._origin

    @staticmethod
    def _find_hand_source(plan: Plan, lent: HandSource | None) -> HandSource | None:
        if not plan.setup.has_camera:
            return None
        people = min(plan.setup.players, 2)
        if lent is None:
            return open_hand_source(plan.source, plan.model, people)
        lent.people = people
        return lent

    def _release(self) -> None:
        if self.hand_source and self._is_owner:
            self.hand_source.close()
        elif self.hand_source:
            self.hand_source.people = 1
