"""A microphone or a sound file joined to the listener."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from handmorra.devices.media.sounds import read_sound
from handmorra.devices.microphone import Microphone
from handmorra.errors import HandmorraError, Warn
from handmorra.live.plan import Plan
from handmorra.locale import _
from handmorra.referee.inputs import Speaking, Spoken
from handmorra.voice import RATE
from handmorra.voice.listener import Heard, Listener
from handmorra.voice.recognizer import WordRecognizer
from handmorra.voice.spectrum import Samples

# Samples: a file is heard in pieces as small as a microphone's.
PIECE = 256
Clock = Callable[[], float]


class VoiceSource:
    """Sound is heard only up to the match's own time, so a file and a microphone behave alike."""

    def __init__(
        self,
        recognizer: WordRecognizer,
        pieces: Iterable[tuple[float, Samples]] = (),
        microphone: Microphone | None = None,
        is_counted: bool = False,
    ) -> None:
        """A microphone is deaf until `hold(False)`. Its time `is_counted` in samples from then."""
        self.listener = Listener(recognizer)
        self._waiting = deque(pieces)
        self._microphone = microphone
        self._counted = 0 if is_counted else None
        self._expected: float | None = None
        # The latest word, for the screen.
        self.heard: Spoken | None = None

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
            self.listener.expect(due, period)
            self.listener.expect(due + period, period)

    def hear(self, until: float, cut: float = math.inf) -> tuple[Speaking | Spoken, ...]:
        """The words that have begun or been judged by `until`. None is heard past `cut`."""
        self._gather()
        self.listener.cut_at(cut)
        inputs: list[Speaking | Spoken] = []
        while self._waiting and self._waiting[0][0] + len(self._waiting[0][1]) / RATE <= until:
            t, samples = self._waiting.popleft()
            for word in self.listener.feed(samples, t):
                if isinstance(word, Heard):
                    self.heard = Spoken(word.number, round(word.began, 3), round(word.ended, 3))
                    inputs.append(self.heard)
                else:
                    inputs.append(Speaking(round(word.began, 3)))
        return tuple(inputs)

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
    plan: Plan, open_microphone: Callable[..., Microphone], clock: Clock | None, warn: Warn
) -> tuple[Plan, VoiceSource | None]:
    """The plan as it will be played, and its voice. With no microphone, calls fall back to keys."""
    if plan.setup.calls != "voice":
        return plan, None
    voice = plan.profiles[0].voice if plan.profiles else None
    recognizer = WordRecognizer(plan.setup.language, voice)
    if plan.audio:
        sound = read_sound(plan.audio)
        pieces = ((at / RATE, sound[at : at + PIECE]) for at in range(0, len(sound), PIECE))
        return plan, VoiceSource(recognizer, pieces)
    try:
        microphone = open_microphone(clock or time.monotonic, is_held=True)
        return plan, VoiceSource(recognizer, (), microphone, is_counted=clock is None)
    except HandmorraError as error:
        warn(" ".join([str(error), _("Calls are by key for this match.")]))
        return replace(plan, setup=replace(plan.setup, calls="keys")), None
