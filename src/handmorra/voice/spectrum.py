"""Mel spectrograms, a hundred frames a second: a coarse one to find words, a fine one to hear."""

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
_HERTZ = np.fft.rfftfreq(_FFT_SIZE, 1 / RATE)
# Those of Whisper's 80 bands that lie under `HIGHEST` and over the hum.
WHISPER_BANDS = slice(2, 60)
# Hertz: from a deep voice to a child's shout.
_LOWEST_PITCH, _HIGHEST_PITCH = 65, 400


def bands_of(samples: Samples) -> Bands:
    """One row for each whole frame. A full-scale tone has a power of about 1."""
    return _power_of(samples) @ _COARSE + np.float32(SILENCE)


def fine_bands_of(samples: Samples) -> Bands:
    """The same frames in Whisper's bands, as mean power."""
    return _power_of(samples) @ _FINE


def refined(bands: Bands) -> Bands:
    """The fine bands that coarse ones suggest. They lack the voice's pitch."""
    density = np.log(bands / _COARSE.sum(axis=0) + SILENCE)
    rows = [np.interp(_HERTZ @ _FINE, _COARSE_EDGES[1:-1], row) for row in density]
    return np.exp(rows, dtype=np.float32)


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


def _power_of(samples: Samples) -> Bands:
    if len(samples) < FRAME:
        return np.zeros((0, len(_HERTZ)), np.float32)
    frames = np.lib.stride_tricks.sliding_window_view(samples, FRAME)[::HOP]
    spectrum = np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * _TAPER, _FFT_SIZE)
    return (spectrum.real**2 + spectrum.imag**2).astype(np.float32)


def _triangles(edges: NDArray[np.floating]) -> Bands:
    """A filter bank: a column for each band."""
    columns = [np.interp(_HERTZ, edges[b : b + 3], (0, 1, 0)) for b in range(len(edges) - 2)]
    return np.stack(columns, axis=1).astype(np.float32)


def _whisper_filters() -> Bands:
    """On Slaney's mel scale, which is linear up to 15 mels, or 1,000 Hz."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, 82)
    filters = _triangles(1000 * np.where(mels < 15, mels / 15, np.exp(step * (mels - 15))))
    return (filters / filters.sum(axis=0))[:, WHISPER_BANDS]


_TAPER = (2 * np.hanning(FRAME) / np.hanning(FRAME).sum()).astype(np.float32)
_COARSE_EDGES = np.geomspace(700 + LOWEST, 700 + HIGHEST, BAND_COUNT + 2) - 700
_COARSE, _FINE = _triangles(_COARSE_EDGES), _whisper_filters()
