"""A running match: the one place where frames, sound and keys reach the referee.

All that a window may know of it is in a `Snapshot`.
"""

import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from time import monotonic
from typing import Self

from msgspec import structs

from handmorra.analysis.record import Count, Standing
from handmorra.devices.frame import Pixels
from handmorra.errors import Warn
from handmorra.hands import Hand
from handmorra.hands.classify.fit import HandFit
from handmorra.live.equipment import OWN, Equipment, HandSource, TrackedFrame
from handmorra.live.keeper import Keeper
from handmorra.live.plan import Plan
from handmorra.live.voice_source import VoiceSource, open_voice_source
from handmorra.locale import in_english
from handmorra.opponents.rivals import Rival
from handmorra.reasons import Advice
from handmorra.recording.lines import Header
from handmorra.recording.writer import Recorder
from handmorra.referee import WAITING, AutoPause, Input, Pause, Stop, Strike, call_window
from handmorra.referee.events import Correction, End, Event, Revealed, Round
from handmorra.referee.inputs import Call, Guess, Spoken
from handmorra.storage.recordings import new_recording_path
from handmorra.throws.reader import Match, Observation
from handmorra.throws.trigger import Sight

# Seconds by which the screen's clock may run ahead of a match that waits for frames.
MAX_LEAD = 0.2
# Times are kept to a tenth of a millisecond, so that the recording holds what the referee saw.
TIME_DECIMALS = 4
# Seconds: the step in which sound is heard once its video has ended.
SOUND_STEP = 0.02


@dataclass(frozen=True, kw_only=True)
class Seen:
    """What the camera shows now."""

    # None until the first frame.
    picture: Pixels | None
    # What is wrong with the camera, and the remedy.
    trouble: str | None
    # Every hand in the picture, and by seat those that throw.
    hands: tuple[Hand, ...]
    sights: Mapping[int, Sight]
    # With calls by hand, the other hand and the guess that it clearly shows.
    calling: Sight | None
    guess: int | None
    # How near a throw by `hold` or `pump` is, 0 to 1.
    progress: float
    advice: Advice | None


@dataclass(frozen=True)
class Heard:
    """What the microphone hears now."""

    # 0 to 1.
    level: float
    word: Spoken | None
    # What is wrong with the microphone, and the remedy.
    trouble: str | None


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """One instant of a match. The score follows from the events, as it does in a replay."""

    # What has been announced since the last snapshot.
    events: tuple[Event, ...]
    # The present on the match's clock.
    now: float
    # When the coming beat sounds. Two computers keep a beat of their own.
    beat: float | None
    # Of the people who are up: who must choose a call first, who may throw, and who has thrown.
    asking: tuple[int, ...]
    awaited: tuple[int, ...]
    locked: tuple[int, ...]
    # By seat: the calls that stand.
    calls: Mapping[int, Call | Guess]
    # By seat, while the last round may be struck: whether the camera was sure of its throw.
    strikable: Mapping[int, bool]
    # None in a match without a camera, or without a microphone.
    seen: Seen | None
    heard: Heard | None
    # Whether leaving now counts as a loss.
    would_forfeit: bool
    # Nobody has played for two minutes: the match has ended, and the camera can go.
    is_idle: bool
    # The fault of a user's bot that has stopped the match.
    failure: str | None
    # By seat, once the match has ended.
    standings: Mapping[int, Standing]


class _Clock:
    """The match's time. It is read off its source's clock, and runs on when the source changes."""

    def __init__(self, hands: HandSource | None = None) -> None:
        # A live source was running before the match. A file begins with it.
        origin = monotonic() if hands is None else hands.now if hands.source.is_live else 0.0
        # The source, and the match's time 0 on its clock. The microphone's thread reads the pair.
        self.basis = hands, origin

    def __call__(self) -> float:
        hands, origin = self.basis
        return (hands.now if hands else monotonic()) - origin

    def follow(self, hands: HandSource) -> None:
        self.basis = hands, hands.now - self()


class Session:
    """A match with its recorder and its keeper. `close` must be called.

    `open` gives one that plays in real time, for whoever owns the loop to `pump`. One that is made
    directly has no devices: its caller gives it `start`, and then each `frame` and `tick`.
    """

    def __init__(self, plan: Plan, warn: Warn) -> None:
        self.plan, self._warn = plan, warn
        self.hand_source: HandSource | None = None
        self.voice_source: VoiceSource | None = None
        # Where the match was recorded, once it has ended.
        self.recording: Path | None = None
        setup, strategy, match_id = plan.setup, plan.bot or plan.strategy, secrets.token_hex(8)
        strategies = [strategy] * setup.computers if strategy else []
        self.match = Match(setup, plan.fits, strategies=strategies)
        self.keeper = Keeper(plan, match_id, self.match, warn)
        self.keeper.recall(self.match.computers.opponent)
        self._auto_pause = AutoPause(self.match) if setup.live else None
        self._recorder = _recorder_for(plan, match_id, warn) if plan.is_recorded else None
        self._clock = _Clock()
        self._devices = ExitStack()
        self._pending: list[Event] = []
        self._told: set[str] = set()
        self._has_frames = self._is_closed = False

    @classmethod
    def open(
        cls, plan: Plan, warn: Warn, equipment: Equipment = OWN, lent: HandSource | None = None
    ) -> Self:
        """Open the devices and start. Raises HandmorraError for a plan that cannot be played.

        A `lent` hand source is polled by the session while it runs, and is left open.
        """
        with ExitStack() as devices:
            hands = None
            if plan.setup.has_camera and lent:
                hands = _borrowed(lent, plan, devices)
            elif plan.setup.has_camera:
                hands = equipment.open_hands(plan.source, plan.model, plan.setup.hands_in_view)
                devices.callback(hands.close)
            is_live = hands is not None and hands.source.is_live
            clock = _Clock(hands)
            plan = replace(plan, setup=replace(plan.setup, live=is_live))
            # The plan changes if voice calls have to fall back to keys.
            stamps = clock if is_live else None
            plan, voice = open_voice_source(plan, equipment.open_microphone, stamps, warn)
            if voice:
                devices.callback(voice.close)
            session = cls(plan, warn)
            session._devices = devices.pop_all()
        if hands:
            session.hand_source, session.voice_source, session._clock = hands, voice, clock
        session._pending = session.start() + (session.tick(0.0, WAITING) if is_live else [])
        return session

    @property
    def now(self) -> float:
        """The present on the match's clock, for counting the beat and for animation."""
        now, hands = self._clock(), self.hand_source
        if hands and not hands.has_ended:
            now = min(now, max(self.match.t, now - hands.source.max_lag) + MAX_LEAD)
        return max(self.match.t, now)

    def pump(self) -> Snapshot:
        """Tell the referee all that has happened, and say how things stand. It never blocks."""
        events, self._pending = self._pending, []
        attempt = self.match.attempt
        if self.hand_source and not self._is_closed:
            events += self._pump_frames(self.hand_source)
        elif attempt and not attempt.people and self._clock() >= attempt.due:
            events += self.tick(self._clock())
        return self.snapshot(*events)

    def send(self, given: Input) -> None:
        """A key or a click. What comes of it is in the next snapshot."""
        # With frames still in the tracker, a later stamp would squash them all onto one time.
        self._pending += self.tick(self.match.t if self.hand_source else self._clock(), given)

    def fit(self, seat: int) -> HandFit:
        """What this person's hand is read by, with all that the match has learnt of it."""
        return self.match.reader.learners[seat].fit

    def teach(self, seat: int, fit: HandFit) -> None:
        """Read this person by `fit` from now on. It is recorded, and not stored in a profile."""
        self._pending += self._observe(Observation(self.match.t, taught={seat: fit}), None)
        self.plan = self.plan.with_fit(seat, fit)

    def use_camera(self, lent: HandSource) -> None:
        """Take up a paused match after another screen has had the camera, or has changed it."""
        if lent is not self.hand_source:
            self._clock.follow(lent)
        self.hand_source = _borrowed(lent, self.plan, self._devices)
        # The time away was not idle, and what the camera saw in it is no part of the match.
        lent.poll()
        self._pending += self.tick(self._clock() - lent.source.max_lag, Pause())

    def start(self) -> list[Event]:
        return self._record(None, self.match.start()) + self._stop_for_bot()

    def frame(self, seen: TrackedFrame, trouble: str | None = None) -> list[Event]:
        """`trouble` is the camera's, if it has any."""
        self._has_frames = True
        frame = Observation(seen.t, seen.hands, light=seen.light, movements=seen.movements)
        return self._observe(frame, trouble)

    def tick(self, t: float, *inputs: Input, trouble: str | None = None) -> list[Event]:
        return self._observe(Observation(t, None, inputs), trouble)

    def close(self) -> list[Event]:
        """Stop the match, finish its files and free the devices. Returns the last events."""
        if self._is_closed:
            return []
        self._is_closed = True
        with self._devices:
            events, self._pending = self._pending + self.tick(self.match.t, Stop()), []
            if self._recorder and self._is_worth_keeping:
                self._recorder.close()
            elif self._recorder:
                self._recorder.discard()
            self.keeper.close()
        return events

    @property
    def series(self) -> Count:
        return self.keeper.series

    def rematch(self, rival: Rival | None = None) -> Plan:
        """The next match of the series, or the first of a new one against `rival`.

        It has other chance, and does not write over this one's recording.
        """
        plan, standing = self.plan, self.keeper.standings().get(0)
        seed = None if plan.setup.seed is None else (plan.setup.seed + 1) % 2**64
        setup = replace(plan.setup, seed=seed, opponent=rival.id if rival else plan.setup.opponent)
        series = Count() if rival else standing.series if standing else plan.series
        return replace(plan, setup=setup, series=series, record=None)

    def snapshot(self, *events: Event) -> Snapshot:
        match, attempt, voice = self.match, self.match.attempt, self.voice_source
        people, locked = (attempt.people, tuple(attempt.locked)) if attempt else ((), ())
        return Snapshot(
            events=events,
            now=self.now,
            beat=attempt.due if attempt and not people and match.due is None else match.due,
            asking=match.asking,
            awaited=tuple(seat for seat in people if seat not in locked),
            locked=locked,
            calls=dict(match.calls.standing),
            strikable={it: match.is_sure(it) for it in match.last_throws if match.can_strike},
            seen=self._seen(),
            heard=Heard(voice.listener.level, voice.heard, voice.trouble) if voice else None,
            would_forfeit=self.keeper.would_forfeit,
            is_idle=bool(self._auto_pause and self._auto_pause.is_idle),
            failure=str(match.computers.failure) if match.computers.failure else None,
            standings=self.keeper.standings(),
        )

    def _seen(self) -> Seen | None:
        hands, reader = self.hand_source, self.match.reader
        if hands is None:
            return None
        return Seen(
            picture=hands.picture,
            trouble=hands.trouble,
            hands=hands.latest.hands if hands.latest else (),
            sights=dict(reader.sights),
            calling=reader.calling_sight,
            guess=reader.shown_guess,
            progress=reader.progress,
            advice=reader.advice,
        )

    def _pump_frames(self, hands: HandSource) -> list[Event]:
        match, source, voice = self.match, hands.source, self.voice_source
        events, origin = [], self._clock.basis[1]
        with in_english():  # It is recorded, as the reason for a pause.
            trouble = hands.trouble
        # As in a film player, the sound sets the pace, so that the two cannot drift apart.
        if voice and (heard := voice.sound_time()):
            source.set_clock(heard)
        for frame in hands.poll(is_held=bool(match.pause or match.end or match.asking)):
            if frame.t >= origin:
                events += self.frame(replace(frame, t=frame.t - origin), trouble)
                hands.expect(None if match.due is None else origin + match.due)
        self._warn_once(source.warning)
        if voice:
            # Sound that comes while the clock stands still has no place on it.
            voice.hold(source.is_held)
            self._warn_once(voice.trouble)
        if hands.has_ended:
            events += self._run_out() if match.end is None and not match.pause else []
        elif self._clock() - match.t > 2 * source.max_lag:
            # The tick is stamped early, so that it does not overtake a frame in the tracker.
            events += self.tick(self._clock() - source.max_lag, trouble=trouble)
        return events

    def _run_out(self) -> list[Event]:
        """The video has ended. A call still being spoken over its last throw is heard out.

        A microphone's sound takes time to come, so with one, this takes several calls.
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

    def _observe(self, observation: Observation, trouble: str | None) -> list[Event]:
        match = self.match
        t = max(round(observation.t, TIME_DECIMALS), match.t)
        observation = replace(observation, t=t, inputs=(*self._hear(t), *observation.inputs))
        is_after_end = match.end is not None
        events = match.step(observation)
        if self.voice_source and any(isinstance(event, Revealed) for event in events):
            self.voice_source.listener.rival_calls(t)
        if not is_after_end or any(isinstance(given, Strike) for given in observation.inputs):
            events = self._record(observation, events)
        auto, is_ready = self._auto_pause, match.reader.is_ready
        if auto and (given := auto.review(observation.inputs, events, is_ready, trouble)):
            self.keeper.is_ended_by_camera = bool(trouble) and isinstance(given, Stop)
            extra = Observation(t, None, (given,))
            events += self._record(extra, match.step(extra))
        if any(isinstance(event, Round | Correction | End) for event in events):
            self.keeper.keep([learner.fit for learner in match.reader.learners])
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
            return self.voice_source.hear(t, attempt.hears_until)
        return self.voice_source.hear(t)

    def _record(self, observation: Observation | None, events: list[Event]) -> list[Event]:
        """Write a step. Returns its events, of which an End names the file if that was written."""
        if self._recorder is None:
            return events
        self._recorder.write(observation, events)
        if events and isinstance(events[-1], End) and self._is_worth_keeping:
            self.recording = path = self._recorder.path
            events[-1] = structs.replace(events[-1], recording=str(path) if path else None)
        return events

    @property
    def _is_worth_keeping(self) -> bool:
        return self._has_frames or self.match.round > 1 or self.match.computers.failure is not None

    def _warn_once(self, message: str | None) -> None:
        if message and message not in self._told:
            self._told.add(message)
            self._warn(message)


def _borrowed(lent: HandSource, plan: Plan, devices: ExitStack) -> HandSource:
    lent.wanted = plan.setup.hands_in_view
    devices.callback(setattr, lent, "wanted", 1)
    return lent


def _recorder_for(plan: Plan, match_id: str, warn: Warn) -> Recorder:
    setup, started = plan.setup, datetime.now().astimezone().isoformat(timespec="seconds")
    names = tuple(profile.name for profile in plan.profiles[: setup.players])
    header = Header(setup, started, names, plan.fits, id=match_id)
    return Recorder(plan.record or new_recording_path(setup.game.key), header, warn)
