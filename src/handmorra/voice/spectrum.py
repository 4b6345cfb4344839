"""The mel spectrogram: the power in a few bands, a hundred times a second."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from handmorra.voice import RATE

Samples = NDArray[np.float32]
# Power by band: one row a frame, or a single row.
Bands = NDArray[np.float32]

# Hertz. Below lie hum and rumble. Above lie the game's own ticks, and nothing that a headset or
# a file sampled at 8 kHz would carry.
LOWEST, HIGHEST = 120.0, 3800.0
BAND_COUNT = 24
# Samples in a frame (25 ms), and from one frame to the next (10 ms).
FRAME, HOP = 400, 160
FRAME_RATE = RATE // HOP
# The power that stands for silence: a little above the rounding noise of 16-bit sound.
SILENCE = 1e-10
_FFT_SIZE = 512
# Hertz: from a deep voice to a child's shout.
_LOWEST_PITCH, _HIGHEST_PITCH = 65, 400


def bands_of(samples: Samples) -> Bands:
    """One row for each whole frame. A full-scale tone has a power of about 1."""
    if len(samples) < FRAME:
        return np.zeros((0, BAND_COUNT), np.float32)
    frames = np.lib.stride_tricks.sliding_window_view(samples, FRAME)[::HOP]
    frames = frames - frames.mean(axis=1, keepdims=True)
    spectrum = np.fft.rfft(frames * _taper(), _FFT_SIZE)
    return ((spectrum.real**2 + spectrum.imag**2) @ _filters() + SILENCE).astype(np.float32)


def voicing_at(samples: Samples, frames: NDArray[np.intp]) -> float:
    """The autocorrelation's peak at a voice's pitch around these frames, 0 to 1."""
    length = 2 * FRAME
    around = frames[:, None] * HOP + np.arange(length) - FRAME // 2
    pieces = samples[np.clip(around, 0, len(samples) - 1)] * np.hanning(length)
    hertz = np.fft.rfftfreq(2 * length, 1 / RATE)
    in_band = (hertz > LOWEST) & (hertz < HIGHEST)
    power = np.abs(np.fft.rfft(pieces, 2 * length)) ** 2 * in_band
    echo = np.fft.irfft(power)
    lags = echo[:, RATE // _HIGHEST_PITCH : RATE // _LOWEST_PITCH]
    return float(np.clip(np.quantile(lags.max(axis=1) / (echo[:, 0] + SILENCE), 0.75), 0, 1))


def cleaned(samples: Samples) -> Samples:
    """The samples with a faulty driver's or file's NaN and infinities silenced."""
    finite = np.nan_to_num(np.asarray(samples, np.float32), nan=0.0, posinf=0.0, neginf=0.0)
    return np.clip(finite, -4.0, 4.0)


@cache
def _taper() -> Samples:
    window = np.hanning(FRAME)
    return (2 * window / window.sum()).astype(np.float32)


@cache
def _filters() -> Bands:
    """Triangles, evenly spaced on the mel scale: a column for each band."""
    edges = np.geomspace(700 + LOWEST, 700 + HIGHEST, BAND_COUNT + 2) - 700
    hertz = np.fft.rfftfreq(_FFT_SIZE, 1 / RATE)
    columns = [np.interp(hertz, edges[b : b + 3], (0, 1, 0)) for b in range(BAND_COUNT)]
    return np.stack(columns, axis=1).astype(np.float32)
