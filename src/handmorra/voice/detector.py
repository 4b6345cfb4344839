"""Endpoint detection: where a word begins and ends, by its energy over the room's noise.

Lengths are in frames of 10 ms.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from handmorra.voice import spectrum
from handmorra.voice.network import LEAD, TRAIL
from handmorra.voice.spectrum import FRAME, HOP, SILENCE, Bands, Samples, voicing_at

Decibels = NDArray[np.floating]

# The longest silence within a word: Italian holds the double t of "sette" for up to 0.25 s.
LONGEST_GAP = 28
# A click or a knock is shorter than the first, and no call is longer than the second.
SHORTEST, LONGEST = 9, 150
# Decibels over the room: a word's peak must reach the first, and its edges the second.
PEAK_RISE, EDGE_RISE = 7.0, 3.5
# Decibels under its own peak at which a word has ended, however quiet the room.
EDGE_FALL = 28.0
# In a restless room, a word's edges must also reach this share of its peak's decibels.
_EDGE_SHARE = 0.3
# A word's first vowel is within so many decibels of its peak. What comes more frames before that
# than an "s" lasts is a breath or a rustle.
_VOWEL_RANGE, _LONGEST_LEAD_IN = 10.0, 20
# Decibels within which the level of a steady noise stays from frame to frame.
_STEADY_RANGE = 3.5
# A steady sound that is more voiced than this is a held vowel, and not noise.
_VOWEL_VOICING = 0.55
# The frames over which a sound's edges smear, and a strong band's share of the strongest's power.
_SMEAR, _STRONG_SHARE = 4, 0.02
# A hiss has less voicing than this, and a vowel in noise more.
_VOICED = 0.45
# The loudest frames, in which that is measured: the vowel of "six" may have no more.
_VOWEL_FRAMES = 6
# Frames. With fewer than these at its lowest level, a sound was cut too tightly to show its room.
_ROOM_FRAMES = 25
# Frames. A voiced sound that is steady for this long is a hum, and no vowel.
_HUM_FRAMES = 50


@dataclass(frozen=True)
class Span:
    """The frames of a word, from `start` up to but not including `stop`."""

    start: int
    stop: int
    loudest: int

    def __len__(self) -> int:
        return self.stop - self.start


def room_noise(bands: Bands, count: int) -> Bands:
    """The room's power by band: the mean of the `count` quietest frames."""
    order = np.argsort(np.log(bands).sum(axis=1))
    return bands[order[:count]].mean(axis=0)


def rise_over(noise: Bands, bands: Bands) -> Decibels:
    """Decibels over the room, frame by frame. A band counts for less the more noise it holds."""
    weights = 1 / (noise + 0.2 * noise.mean())
    power = bands @ weights / (noise @ weights)
    around = np.concatenate([power[:1], power, power[-1:]])
    return 10 * np.log10((around[:-2] + power + around[2:]) / 3)


def word_span(rise: Decibels) -> Span | None:
    """The loudest sound, with whatever follows or precedes it closely, if any stands out."""
    peak = int(rise.argmax())
    if rise[peak] < PEAK_RISE:
        return None
    edge = max(EDGE_RISE, _EDGE_SHARE * min(rise[peak], EDGE_FALL), rise[peak] - EDGE_FALL)
    loud = np.flatnonzero(rise > edge)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > LONGEST_GAP) + 1)
    word = next(run for run in runs if run[-1] >= peak)
    vowel = word[rise[word] > rise[peak] - _VOWEL_RANGE][0]
    return Span(int(word[word >= vowel - _LONGEST_LEAD_IN][0]), int(word[-1]) + 1, peak)


def noise_after(samples: Samples, bands: Bands, room: Bands, count: int) -> Bands:
    """The room's noise, raised to that of the last `count` frames if they hold a steady one.

    A fan or a tap that has just come on would otherwise pass for a word that never ends.
    """
    if len(bands) <= count:
        return room
    rise = rise_over(room, bands)
    last = rise[-count + 1 :]
    if np.ptp(last) > _STEADY_RANGE or last.mean() < EDGE_RISE / 2:
        return room
    raised = np.maximum(room, bands[-count:].mean(axis=0))
    # With nothing louder before it, the steady sound may be a word's first "s".
    if rise_over(raised, bands).max() < PEAK_RISE:
        return room
    is_vowel = voicing_at(samples, np.arange(len(bands) - count, len(bands), 3)) > _VOWEL_VOICING
    return room if is_vowel else raised


def noise_in(samples: Samples, frames: Bands) -> Bands:
    """The room's noise in a whole sound, which may be a word and nothing else."""
    # Editors and noise gates pad with zeros, which say nothing of the room around the word.
    is_dead = frames.sum(axis=1) < 2 * spectrum.BAND_COUNT * SILENCE
    live = np.flatnonzero(np.convolve(is_dead, np.ones(7), mode="same") == 0)
    if len(live) < SHORTEST:
        return frames.min(axis=0)
    level = rise_over(room_noise(frames[live], _ROOM_FRAMES), frames[live])
    room = live[level < np.sort(level)[2] + _STEADY_RANGE]
    is_unvoiced = len(room) >= _ROOM_FRAMES and voicing_at(samples, room) < _VOWEL_VOICING
    if len(room) >= _HUM_FRAMES or is_unvoiced:
        return frames[room].mean(axis=0)
    # The room is well under the least that each band shows, which may still be speech.
    return frames[live].min(axis=0) / np.float32(4)


@dataclass(frozen=True, eq=False)
class Utterance:
    """A stretch of sound, with its noise and the span of the word in it."""

    samples: Samples
    # The bands of those samples.
    frames: Bands
    noise: Bands
    span: Span

    @property
    def is_word(self) -> bool:
        return SHORTEST <= len(self.span) <= LONGEST

    @property
    def is_voice(self) -> bool:
        """Whether it has a pitch where it is loudest, as a clap, a rustle or a breath has not."""
        power = self.frames[self.span.start : self.span.stop].sum(axis=1)
        loudest = self.span.start + np.argsort(power)[-_VOWEL_FRAMES:]
        return self.is_word and voicing_at(self.samples, loudest) > _VOICED

    @property
    def is_drone(self) -> bool:
        """Whether its strong bands never change, as those of any word do."""
        inner = self.frames[self.span.start + _SMEAR : self.span.stop - _SMEAR]
        strong = inner[:, inner.mean(axis=0) >= _STRONG_SHARE * inner.mean(axis=0).max()]
        return bool(10 * np.ptp(np.log10(strong), axis=0).max() < _STEADY_RANGE)

    @property
    def heard(self) -> slice:
        """The frames that are judged."""
        return slice(max(0, self.span.start - LEAD), self.span.stop + TRAIL)

    @property
    def fine_bands(self) -> Bands:
        samples = self.samples[self.heard.start * HOP : self.heard.stop * HOP + FRAME]
        return spectrum.fine_bands_of(samples)

    @property
    def peak(self) -> float:
        return float(self.frames[self.span.start : self.span.stop].sum(axis=1).max())


def word_in(samples: Samples) -> Utterance | None:
    """The loudest word of a whole sound, with or without silence around it."""
    samples = spectrum.cleaned(samples)
    frames = spectrum.bands_of(samples)
    if len(frames) < SHORTEST:
        return None
    noise = noise_in(samples, frames)
    span = word_span(rise_over(noise, frames))
    if span is None:
        return None
    # The network expects a margin before the word, which a tightly trimmed file lacks.
    samples = np.pad(samples - samples.mean(), (LEAD * HOP, TRAIL * HOP))
    moved = Span(span.start + LEAD, span.stop + LEAD, span.loudest + LEAD)
    frames = np.pad(frames, ((LEAD, TRAIL), (0, 0)), constant_values=SILENCE)
    cut = Utterance(samples, frames, noise, moved)
    return cut if cut.is_word else None
