"""The microphone, through pygame's experimental wrapper of SDL's capture device."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager

import numpy as np

from handmorra.devices.libraries import load_sdl
from handmorra.errors import HandmorraError
from handmorra.locale import _
from handmorra.voice import RATE
from handmorra.voice.spectrum import Samples

# Samples in a chunk: 16 ms.
CHUNK = 256
# Chunks kept while nobody reads, about 10 s. Older ones are dropped.
BACKLOG = 600
# Chunks over which the promptest arrival sets the time, about 0.5 s.
_PROMPTEST_OF = 32
# Seconds by which one chunk's stamp may be moved on: a tenth of its length.
_MOST_SLIP = 0.1 * CHUNK / RATE
# Seconds. If even the promptest chunk is this late, sound was lost, and the time jumps.
_LOST = 0.1
# Seconds with no chunk, or with nothing but zeros from the start, before the player is told.
_PATIENCE = 3.0
# Seconds of zeros after a sound. Noise suppression gives them whenever nobody speaks.
_QUIET_SPELL = 30.0


def open_mixer() -> bool:
    """Start pygame's mixer, and say whether there is a device to play on."""
    import pygame

    try:
        # A small buffer, so that a tick sounds when it is seen.
        pygame.mixer.init(48_000, -16, 2, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return pygame.mixer.get_init() is not None


class Stamps:
    """Gives each chunk the clock's time of its first sample.

    Counting samples drifts, as a sound card has its own crystal, and arrivals are late by turns.
    So the count is pinned to the promptest of the recent arrivals.
    """

    def __init__(self) -> None:
        self._counted = 0.0
        self._offsets: deque[float] = deque(maxlen=_PROMPTEST_OF)
        self._offset: float | None = None

    def stamp(self, arrived: float, seconds: float) -> float:
        self._counted += seconds
        self._offsets.append(arrived - self._counted)
        wanted = min(self._offsets)
        if self._offset is None or wanted > self._offset + _LOST:
            self._offset = wanted
        # Going back by less than the chunk's length keeps the stamps rising.
        self._offset += min(max(wanted - self._offset, -0.9 * seconds), _MOST_SLIP)
        return self._offset + self._counted - seconds


class Microphone(AbstractContextManager["Microphone"]):
    """The system's default microphone, as mono at `voice.RATE`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, is_held: bool = False) -> None:
        import pygame
        from pygame._sdl2 import audio, sdl2

        self._clock = clock
        self._stamps = Stamps()
        self._chunks: deque[tuple[float, bytes]] = deque(maxlen=BACKLOG)
        self._last_chunk = clock()
        # When the zeros will have lasted long enough to ask about.
        self._silent_at = self._last_chunk + _PATIENCE
        try:
            # The mixer goes first: it never opens once something else has started SDL's audio.
            if not open_mixer():
                sdl2.init_subsystem(sdl2.INIT_AUDIO)
            self._device: audio.AudioDevice | None = audio.AudioDevice(
                None, True, RATE, audio.AUDIO_S16, 1, CHUNK, 0, self._arrive
            )
        except (pygame.error, sdl2.error) as error:
            message = _(
                "No microphone could be opened. Plug one in, and let this program use it "
                "in the system's privacy settings."
            )
            raise HandmorraError(message) from error
        # Quitting pygame under a running capture could hang: see `_pause`.
        pygame.register_quit(self.close)
        self._is_held = True
        self.hold(is_held)

    def __exit__(self, *details: object) -> None:
        self.close()

    @property
    def has_stopped(self) -> bool:
        return not self._is_held and self._clock() - self._last_chunk > _PATIENCE

    @property
    def trouble(self) -> str | None:
        """Why nothing is being heard, with the remedy."""
        if self.has_stopped:
            return _("The microphone has stopped. Plug it in again, and start the match anew.")
        if not self._is_held and self._clock() > self._silent_at:
            return _(
                "Say something to test the microphone. If this stays, unmute it, and let this "
                "program use it in the system's privacy settings."
            )
        return None

    def read(self) -> list[tuple[float, Samples]]:
        """The chunks since the last read, each with the time of its first sample."""
        chunks = [self._chunks.popleft() for _ in range(len(self._chunks))]
        return [(t, np.frombuffer(raw, "<i2") / np.float32(32768)) for t, raw in chunks]

    def hold(self, is_held: bool) -> None:
        """Stop or start listening, as the clock of a video does."""
        if self._device and is_held != self._is_held:
            self._is_held = is_held
            self._last_chunk = self._clock()
            self._silent_at = max(self._silent_at, self._last_chunk + _PATIENCE)
            _pause(self._device.deviceid, is_held)

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            _pause(device.deviceid, True)
            device.close()

    def _arrive(self, device: object, chunk: memoryview) -> None:
        raw, now = bytes(chunk), self._clock()
        self._chunks.append((self._stamps.stamp(now, len(raw) / 2 / RATE), raw))
        self._last_chunk = now
        if any(raw):
            self._silent_at = now + _QUIET_SPELL


def _pause(device: int, is_paused: bool) -> None:
    """Stop or start the callbacks, with Python's interpreter lock released.

    pygame's own `pause` and `close` keep that lock while they wait for SDL's thread, which may be
    waiting for it in order to call back. Both would then wait for ever. ctypes lets go of it.
    """
    load_sdl().SDL_PauseAudioDevice(device, int(is_paused))
