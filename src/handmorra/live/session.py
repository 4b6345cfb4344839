"""A match in real time, pumped by whoever owns the loop: the window, or a terminal."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from time import monotonic

from handmorra.analysis.record import Count, Standing
from handmorra.live.equipment import Equipment
from handmorra.live.feed import Feed
from handmorra.live.hand_source import HandSource
from handmorra.live.plan import Plan
from handmorra.live.voice_source import open_voice_source
from handmorra.opponents.rivals import Rival
from handmorra.referee.auto_pause import WAITING
from handmorra.referee.events import Event
from handmorra.referee.observation import Input

# Seconds by which the screen's clock may run ahead of a match that waits for frames.
MAX_LEAD = 0.2


class Session:
    """Raises HandmorraError for a plan that cannot be played. `close` must be called.

    A `lent` hand source is polled by the session while it runs, and is left open.
    """

    def __init__(
        self,
        plan: Plan,
        warn: Callable[[str], None],
        equipment: Equipment | None = None,
        lent: HandSource | None = None,
    ) -> None:
        equipment = equipment or Equipment()
        self._warn = warn
        self._is_closed = False
        self._told: set[str] = set()
        with ExitStack() as opened:
            self.hand_source = hands = _hands_for(plan, equipment, lent, opened)
            is_live = hands is not None and hands.source.is_live
            # A live source was running before the match. A file begins with it.
            self._origin = monotonic() if hands is None else hands.now if is_live else 0.0
            # It differs from the plan that was given if voice calls have fallen back to keys.
            self.plan, self.voice_source = open_voice_source(
                replace(plan, setup=replace(plan.setup, live=is_live)),
                equipment.open_microphone,
                self._clock if is_live or hands is None else None,
                warn,
            )
            if self.voice_source:
                opened.callback(self.voice_source.close)
            self._warn_once(hands.source.warning if hands else None)
            self._feed = Feed(self.plan, self.voice_source, warn)
            self._opened = opened.pop_all()
        self.match = self._feed.match
        self._pending = self._feed.start()
        if is_live:
            self._pending += self._feed.tick(0.0, WAITING)

    @property
    def now(self) -> float:
        """The present on the match's clock, for counting the beat and for animation."""
        now, hands = self._clock(), self.hand_source
        if hands and not hands.has_ended:
            now = min(now, max(self.match.t, now - hands.source.max_lag) + MAX_LEAD)
        return max(self.match.t, now)

    @property
    def recording(self) -> Path | None:
        """Where the match is recorded, once it has ended."""
        return self._feed.recording

    @property
    def is_idle(self) -> bool:
        """Nobody has played for two minutes: the match has ended, and the camera can go."""
        return bool(self._feed.auto_pause and self._feed.auto_pause.is_idle)

    @property
    def standing(self) -> Standing | None:
        """Where the match has left the first person, once it has ended."""
        return self._feed.scorekeeper.standings.get(0)

    @property
    def standings(self) -> dict[int, Standing]:
        """The same for every person, by seat."""
        return self._feed.scorekeeper.standings

    @property
    def would_forfeit(self) -> bool:
        """Whether leaving now counts as a loss."""
        return self._feed.scorekeeper.would_forfeit

    def rematch(self, rival: Rival | None = None) -> Plan:
        """The next match of the series, or the first of a new one against `rival`."""
        plan = self.plan.rematch()
        if rival:
            return replace(plan, setup=replace(plan.setup, opponent=rival.id), series=Count())
        return replace(plan, series=self.standing.series) if self.standing else plan

    def send(self, given: Input) -> None:
        """A key or a click. What comes of it is returned by the next `pump`."""
        # With frames still in the tracker, a later stamp would squash them all onto one time.
        t = self.match.t if self.hand_source else self._clock()
        self._pending += self._feed.tick(t, given)

    def pump(self) -> list[Event]:
        """Feed the engine with all that has happened. It never blocks."""
        events, self._pending = self._pending, []
        if self._is_closed:
            return events
        if self.hand_source:
            return events + self._pump_frames(self.hand_source)
        attempt = self.match.attempt
        if attempt and not attempt.people and self._clock() >= attempt.due:
            events += self._feed.tick(self._clock())
        return events

    def close(self) -> list[Event]:
        """Stop the match, finish the recording and free the devices. Returns the last events."""
        if self._is_closed:
            return []
        self._is_closed = True
        with self._opened:
            return self.pump() + self._feed.close()

    def _pump_frames(self, hands: HandSource) -> list[Event]:
        match, feed, source = self.match, self._feed, hands.source
        events, trouble = [], hands.trouble
        # As in a film player, the sound sets the pace, so that the two cannot drift apart.
        if self.voice_source and (heard := self.voice_source.sound_time()):
            source.set_clock(heard)
        for frame in hands.poll(is_held=bool(match.pause or match.end or match.asking)):
            if frame.t >= self._origin:
                events += feed.frame(replace(frame, t=frame.t - self._origin), trouble)
                hands.expect(None if match.due is None else self._origin + match.due)
        self._warn_once(source.warning)
        if self.voice_source:
            # Sound that comes while the clock stands still has no place on it.
            self.voice_source.hold(source.is_held)
            self._warn_once(self.voice_source.trouble)
        if hands.has_ended:
            events += feed.run_out() if match.end is None and not match.pause else []
        elif self._clock() - match.t > 2 * source.max_lag:
            # The tick is stamped early, so that it does not overtake a frame in the tracker.
            events += feed.tick(self._clock() - source.max_lag, trouble=trouble)
        return events

    def _warn_once(self, message: str | None) -> None:
        if message and message not in self._told:
            self._told.add(message)
            self._warn(message)

    def _clock(self) -> float:
        return (self.hand_source.now if self.hand_source else monotonic()) - self._origin


def _hands_for(
    plan: Plan, equipment: Equipment, lent: HandSource | None, opened: ExitStack
) -> HandSource | None:
    if not plan.setup.has_camera:
        return None
    if lent is None:
        hands = equipment.open_hands(plan.source, plan.model, plan.setup.hands_in_view)
        opened.callback(hands.close)
        return hands
    lent.wanted = plan.setup.hands_in_view
    opened.callback(setattr, lent, "wanted", 1)
    return lent
