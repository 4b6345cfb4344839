"""What happens to a word on its way to the recogniser. None of this code is used in training."""

import numpy as np
from scipy import fft, signal

from handmorra.voice import RATE
from handmorra.voice.spectrum import Samples

# Decibels under a take's loudest 10 ms at which its word is over.
WORD_RANGE = 25


def span_of(take: Samples) -> slice:
    """The samples of the word, by its energy alone."""
    step = RATE // 100
    speech = signal.sosfilt(signal.butter(2, 150, "high", fs=RATE, output="sos"), take)
    power = speech[: len(take) // step * step].reshape(-1, step).var(axis=1)
    loud = np.flatnonzero(power > max(power.max() / 10 ** (WORD_RANGE / 10), 4 * power.min()))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 25) + 1)
    word = next(run for run in runs if run[-1] >= power.argmax())
    return slice(word[0] * step, (word[-1] + 1) * step)


def scaled(sound: Samples, loudness: float, decibels: float = 0) -> Samples:
    """With its word at that amplitude (RMS), and then that many decibels more."""
    return sound * np.float32(loudness / sound[span_of(sound)].std() * 10 ** (decibels / 20))


def echoed(sound: Samples, rng: np.random.Generator) -> Samples:
    """With an echo 8 dB under the direct sound, which dies by 60 dB in 0.4 s."""
    t = np.arange(round(0.3 * RATE)) / RATE
    response = rng.normal(size=len(t)) * 10 ** (-3 * t / 0.4) * (t > 0.005)
    response *= 0.4 / np.linalg.norm(response)
    response[0] = 1
    return signal.fftconvolve(sound, response).astype(np.float32)


def through_speaker(sound: Samples, rng: np.random.Generator) -> Samples:
    """A laptop's, which has nothing under 300 Hz, and then the room."""
    return echoed(signal.lfilter(*signal.butter(2, 300, "high", fs=RATE), sound), rng)


def shouted(take: Samples, rng: np.random.Generator) -> Samples:
    """Pitched 5 to 8 semitones up, with formants 6% up, brighter, and overloading by 8 dB."""
    pitch = 2 ** (rng.uniform(5, 8) / 12)
    high = signal.resample(_stretched(take, pitch), len(take))
    transform = signal.ShortTimeFFT(signal.windows.hann(512, sym=False), 128, RATE)
    spectrum = transform.stft(high)
    cepstra = fft.dct(np.log(abs(spectrum) + 1e-3 * abs(spectrum).max()), axis=0)
    cepstra[36:] = 0
    envelope = fft.idct(cepstra, axis=0)
    lowered = np.minimum(np.arange(len(envelope)) * pitch / 1.06, len(envelope) - 1).astype(int)
    brighter = (1 + transform.f[:, None] / 700) ** 0.7
    loud = transform.istft(spectrum * np.exp(envelope[lowered] - envelope) * brighter, k1=len(take))
    return np.tanh(2.5 * loud / abs(loud).max()).astype(np.float32)


def _stretched(sound: Samples, factor: float) -> Samples:
    """That many times as long, at the same pitch, by waveform-similarity overlap-add."""
    hop, reach = 200, 100
    padded, window = np.pad(sound, 4 * hop), signal.windows.hann(2 * hop, sym=False)
    out, last = np.zeros(round(len(sound) * factor) + 2 * hop), 2 * hop
    for at in range(0, len(out) - 2 * hop, hop):
        first = 3 * hop + round(at / factor) - reach
        around, following = padded[first:][: 2 * (hop + reach)], padded[last + hop :][: 2 * hop]
        last = first + int(np.correlate(around, following).argmax())
        out[at:][: 2 * hop] += window * padded[last:][: 2 * hop]
    return out[hop:-hop]


def cough(rng: np.random.Generator) -> Samples:
    """A synthetic one: a burst of noise through three resonances."""
    t = np.arange(round(rng.uniform(0.15, 0.45) * RATE)) / RATE
    burst = rng.normal(size=len(t)) * np.minimum(t / 0.01, 1) * np.exp(-4 * t / t[-1])
    resonances = zip(rng.uniform((300, 1200, 2200), (800, 1900, 3200)), (1, 0.5, 0.3), strict=True)
    parts = [g * signal.lfilter(*signal.iirpeak(f, 3, fs=RATE), burst) for f, g in resonances]
    return (0.2 * np.sum(parts, axis=0)).astype(np.float32)
