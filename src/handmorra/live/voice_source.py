"""A microphone or a sound file joined to the listener."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Self

from handmorra.devices.media.sounds import read_sound
from handmorra.devices.microphone import Microphone
from handmorra.errors import HandmorraError
from handmorra.live.plan import Plan
from handmorra.referee.inputs import Spoken
from handmorra.voice import RATE
from handmorra.voice.listener import Listener
from handmorra.voice.spectrum import Samples
from handmorra.voice.words import Voice

# Samples: a file is heard in pieces as small as a microphone's.
PIECE = 256


class VoiceSource:
    """Sound is heard only up to the match's own time, so a file and a microphone behave alike."""

    def __init__(
        self,
        voice: Voice,
        pieces: Iterable[tuple[float, Samples]] = (),
        microphone: Microphone | None = None,
    ) -> None:
        self._listener = Listener(voice)
        self._waiting = deque(pieces)
        self._microphone = microphone
        self._counted: int | None = None
        self._expected: float | None = None
        # The latest word, for the screen.
        self.heard: Spoken | None = None

    @classmethod
    def from_file(cls, voice: Voice, path: Path) -> Self:
        sound = read_sound(path)
        return cls(
            voice, ((at / RATE, sound[at : at + PIECE]) for at in range(0, len(sound), PIECE))
        )

    @classmethod
    def from_microphone(
        cls,
        voice: Voice,
        open_microphone: Callable[..., Microphone],
        clock: Callable[[], float] | None,
    ) -> Self:
        """It is deaf until `hold(False)`. With no clock, time is counted in samples from then."""
        voice_source = cls(voice, microphone=open_microphone(clock or time.monotonic, is_held=True))
        voice_source._counted = None if clock else 0
        return voice_source

    @property
    def level(self) -> float:
        return self._listener.level

    @property
    def trouble(self) -> str | None:
        """What is wrong with the microphone, and the remedy."""
        return self._microphone.trouble if self._microphone else None

    def hold(self, is_held: bool) -> None:
        if self._microphone:
            self._microphone.hold(is_held)

    def expect(self, due: float, period: float) -> None:
        """Listen around this beat, and the next: its call may begin before this one's verdict."""
        if due != self._expected:
            self._expected = due
            self._listener.expect(due, period)
            self._listener.expect(due + period, period)

    def hear(self, until: float) -> tuple[Spoken, ...]:
        self._gather()
        words = []
        while self._waiting and self._waiting[0][0] + len(self._waiting[0][1]) / RATE <= until:
            t, samples = self._waiting.popleft()
            words += [
                Spoken(it.number, round(it.began, 3)) for it in self._listener.feed(samples, t)
            ]
        if words:
            self.heard = words[-1]
        return tuple(words)

    def sound_time(self) -> float | None:
        """Seconds of sound so far, if time is counted in samples and they still come."""
        self._gather()
        if self._counted is None or self._microphone is None or self._microphone.has_stopped:
            return None
        return self._counted / RATE

    def close(self) -> None:
        if self._microphone:
            self._microphone.close()
            self._microphone = None

    def _gather(self) -> None:
        for t, samples in self._microphone.read() if self._microphone else ():
            if self._counted is not None:
                t = self._counted / RATE
                self._counted += len(samples)
            self._waiting.append((t, samples))


def open_voice_source(
    plan: Plan,
    open_microphone: Callable[..., Microphone],
    clock: Callable[[], float] | None,
    warn: Callable[[str], None],
) -> tuple[Plan, VoiceSource | None]:
    """The plan as it will be played, and its voice. With no microphone, calls fall back to keys."""
    if plan.setup.calls != "voice":
        return plan, None
    voice = plan.profiles[0].voice if plan.profiles else None
    if voice is None:
        raise HandmorraError(
            "The game does not know your voice yet. Teach it with 'handmorra calibrate --voice'."
        )
    game = plan.setup.game
    calls = game.calling.calls if game.calling else ()
    if untaught := [str(call) for call in calls if call not in voice.numbers]:
        warn(f"You have taught no word for {', '.join(untaught)}, so you cannot call that.")
    if plan.audio:
        return plan, VoiceSource.from_file(voice, plan.audio)
    try:
        return plan, VoiceSource.from_microphone(voice, open_microphone, clock)
    except HandmorraError as error:
        warn(f"{error} Calls are by key for this match.")
        return replace(plan, setup=replace(plan.setup, calls="keys")), None
