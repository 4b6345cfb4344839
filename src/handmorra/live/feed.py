"""The one place where observations reach the engine and the recorder."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from handmorra.live.hand_source import TrackedFrame
from handmorra.live.memory import MemoryKeeper
from handmorra.live.plan import Plan
from handmorra.live.scorekeeper import Scorekeeper
from handmorra.live.timing import keep_timing
from handmorra.live.voice_source import VoiceSource
from handmorra.recording.lines import Header
from handmorra.recording.writer import Recorder
from handmorra.referee.auto_pause import AutoPause
from handmorra.referee.events import Correction, End, Event
from handmorra.referee.match import Match
from handmorra.referee.observation import Input, Observation, Stop, Strike
from handmorra.storage.recordings import new_recording_path
from handmorra.voice.timing import call_window

# Times are kept to a tenth of a millisecond, so that the recording holds just what the engine saw.
TIME_DECIMALS = 4
# Seconds: the step in which sound is heard once its video has ended.
SOUND_STEP = 0.02


class Feed:
    """A match with its recorder and voice source. It has no clock: the caller gives the times."""

    def __init__(
        self, plan: Plan, voice_source: VoiceSource | None, warn: Callable[[str], None]
    ) -> None:
        setup = plan.setup
        profiles, fits = plan.profiles[: setup.players], plan.fits
        strategy = plan.bot or plan.strategy
        self.match = Match(setup, fits, strategies=[strategy] * setup.computers if strategy else ())
        self.voice_source = voice_source
        self.auto_pause = AutoPause(self.match) if setup.live else None
        # Where the match was recorded, once it has ended.
        self.recording: Path | None = None
        self._warn = warn
        self._has_begun = False
        self._remembered = profiles if plan.remembers else ()
        self._memory = MemoryKeeper(self.match, self._remembered, warn)
        match_id = secrets.token_hex(8)
        self.scorekeeper = Scorekeeper(plan, match_id, self.match, warn)
        self._recorder = None
        if plan.is_recorded:
            started = datetime.now().astimezone().isoformat(timespec="seconds")
            header = Header(setup, started, tuple(it.name for it in profiles), fits, id=match_id)
            path = plan.record or new_recording_path(setup.game.key)
            self._recorder = Recorder(path, header, warn)

    def start(self) -> list[Event]:
        return self._record(None, self.match.start()) + self._stop_for_bot()

    def frame(self, seen: TrackedFrame, trouble: str | None = None) -> list[Event]:
        self._has_begun = True
        return self._observe(Observation(seen.t, seen.hands, light=seen.light), trouble)

    def tick(self, t: float, *inputs: Input, trouble: str | None = None) -> list[Event]:
        return self._observe(Observation(t, None, inputs), trouble)

    def run_out(self) -> list[Event]:
        """The video has ended. A call still being spoken over its last throw is heard out.

        A microphone's sound takes time to come, so with one, call this until the match has ended.
        """
        match = self.match
        events: list[Event] = []
        if self.voice_source and (attempt := match.attempt):
            window = call_window(attempt.due, match.beat.period)
            heard = self.voice_source.sound_time()
            while match.attempt is attempt and window.opens <= match.t < window.deadline:
                if heard is not None and heard < match.t + SOUND_STEP:
                    return events
                events += self.tick(match.t + SOUND_STEP)
        return events + self.tick(match.t, Stop())

    def close(self) -> list[Event]:
        """Stop the match if it is still on, and finish its recording."""
        events = self.tick(self.match.t, Stop())
        if self.voice_source:
            self.voice_source.close()
        self._memory.save()
        keep_timing(self.match, self._remembered, self._warn)
        if self._recorder:
            if self._is_worth_keeping:
                self._recorder.close()
            else:
                self._recorder.discard()
        return events

    @property
    def _is_worth_keeping(self) -> bool:
        return self._has_begun or self.match.round > 1 or self.match.computers.failure is not None

    def _observe(self, observation: Observation, trouble: str | None) -> list[Event]:
        match = self.match
        t = max(round(observation.t, TIME_DECIMALS), match.t)
        words = self._hear(t)
        observation = replace(observation, t=t, inputs=(*words, *observation.inputs))
        is_after_end = match.end is not None
        events = match.step(observation)
        if not is_after_end or any(isinstance(given, Strike) for given in observation.inputs):
            events = self._record(observation, events)
        if self.auto_pause and (given := self.auto_pause.review(observation, events, trouble)):
            self.scorekeeper.is_ended_by_camera = bool(trouble) and isinstance(given, Stop)
            extra = Observation(t, None, (given,))
            events += self._record(extra, match.step(extra))
        if any(isinstance(event, End | Correction) for event in events):
            self.scorekeeper.update()
        self._memory.take(events)
        return events + self._stop_for_bot()

    def _stop_for_bot(self) -> list[Event]:
        """A bot's fault stops the match as a player would."""
        is_due = self.match.computers.failure is not None and self.match.end is None
        return self.tick(self.match.t, Stop()) if is_due else []

    def _hear(self, t: float) -> tuple[Input, ...]:
        if self.voice_source is None:
            return ()
        if attempt := self.match.attempt:
            self.voice_source.expect(attempt.due, self.match.beat.period)
        return self.voice_source.hear(t)

    def _record(self, observation: Observation | None, events: list[Event]) -> list[Event]:
        if self._recorder is None:
            return events
        if events and isinstance(events[-1], End):
            self.recording = self._recorder.path if self._is_worth_keeping else None
            events[-1] = replace(
                events[-1], recording=str(self.recording) if self.recording else None
            )
        self._recorder.write(observation, events)
        if self._recorder.path is None and self.recording and events:
            self.recording = None
            events = [replace(it, recording=None) if isinstance(it, End) else it for it in events]
        return events
