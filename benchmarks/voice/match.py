"""A match as the microphone hears it: the player's calls, and the game's own sounds over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.signal import resample_poly

from benchmarks.voice.data import echoed, word_in
from handmorra.devices.media.sounds import read_sound
from handmorra.devices.microphone import CHUNK
from handmorra.ui.audio.spoken_calls import LANGUAGES, call_fits, call_path
from handmorra.ui.audio.synthesis import synthesise
from handmorra.voice import RATE
from handmorra.voice.listener import Heard, Listener
from handmorra.voice.spectrum import Samples
from handmorra.voice.timing import call_window
from handmorra.voice.words import Voice

# Seconds by which a call begins before or after its beat, at most.
SPREAD = 0.3
# Seconds from playing a sound to the microphone's hearing it.
LAG = 0.06
# Seconds after the beat at which the hand is read, at the soonest and the latest.
HAND_READ = (0.05, 0.3)
# Counts in a period: the last one is the beat.
COUNTS = 3


@dataclass
class Played:
    # For each beat, the number that the engine would take.
    calls: list[int | None] = field(default_factory=list)
    # For each beat, whether anything at all was reported.
    stirred: list[bool] = field(default_factory=list)
    computer_words: int = 0


class Room:
    """The sound of a match, mixed as it goes. The game's sounds come in at their full loudness."""

    def __init__(self, sound: Samples, rng: np.random.Generator) -> None:
        self.sound = sound
        self._rng = rng

    def add(self, sound: Samples, t: float) -> None:
        part = self.sound[round(t * RATE) :][: len(sound)]
        part += sound[: len(part)]

    def play(self, name: str, t: float) -> None:
        self.sound_out(resample_poly(synthesise(name, True, 3 * RATE), 1, 3), t)

    def sound_out(self, sound: Samples, t: float) -> None:
        self.add(echoed(sound, self._rng), t + LAG)


def play_match(
    voice: Voice, takes: Sequence[Samples | None], tempo: int, hiss: float, seed: int
) -> Played:
    """One beat for each take, where None is a silent player. `hiss` is the room's amplitude."""
    rng = np.random.default_rng(seed)
    period = 60 / tempo
    room = Room(rng.normal(0, hiss, round((len(takes) + 2) * period * RATE)).astype("f"), rng)
    dues = period * np.arange(1, len(takes) + 1)
    free = 0.0
    for due, take in zip(dues, takes, strict=True):
        for count in range(COUNTS):
            room.play("tick" if count else "beat", due - count * period / COUNTS)
        if take is not None:
            began, ended = word_in(take)
            # Nobody starts a word before finishing the last.
            start = max(due + rng.uniform(-SPREAD, SPREAD), free + 0.1) - began
            room.add(take, start)
            free = start + ended
    return _listen(Listener(voice), room, dues, period, rng)


def _listen(
    listener: Listener, room: Room, dues: np.ndarray, period: float, rng: np.random.Generator
) -> Played:
    played, at = Played(), 0
    heard: list[Heard] = []
    for beat, due in enumerate(dues):
        listener.expect(due, period)
        listener.expect(due + period, period)
        window, hand_read = call_window(due, period), due + rng.uniform(*HAND_READ)
        words, call = [], None
        while at / RATE < (window.deadline if call is None else hand_read):
            heard = heard[-8:] + listener.feed(room.sound[at : at + CHUNK].clip(-1, 1), at / RATE)
            at += CHUNK
            words = [word for word in heard if window.opens <= word.began <= window.closes]
            call = next((word.number for word in words if word.number is not None), None)
        played.calls.append(call)
        played.stirred.append(bool(words))
        now = at / RATE
        room.play("void" if call is None else str(rng.choice(("win", "lose", "tie"))), now)
        number, language = int(rng.integers(11)), LANGUAGES[beat % 2]
        within = call_window(due + period, period).opens - now
        if call is not None and call_fits(number, language, within):
            room.sound_out(read_sound(call_path(number, language)), now)
            played.computer_words += 1
    return played
