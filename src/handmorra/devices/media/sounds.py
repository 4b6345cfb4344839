"""Sound files, read as the recogniser wants them."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from handmorra.errors import HandmorraError, cause_of
from handmorra.voice import RATE
from handmorra.voice.spectrum import Samples, cleaned

if TYPE_CHECKING:
    from soundfile import SoundFile

# What phones and voice recorders save, which libsndfile cannot decode. Such a file is refused by
# name, and not passed over.
_UNSUPPORTED = frozenset({".m4a", ".aac", ".amr", ".3ga", ".wma", ".weba", ".qta"})
SOUND_SUFFIXES = _UNSUPPORTED | {".wav", ".wave", ".flac", ".mp3", ".opus", ".oga", ".aiff", ".caf"}
# Minutes. A whole match fits many times over, and the samples still fit in memory.
LONGEST_SOUND = 30
# Hertz. Below the first, too little of speech is left. Over the second, the header is damaged.
LOWEST_RATE, HIGHEST_RATE = 4_000, 768_000
# Samples decoded at a time, over all channels.
_BLOCK = 1 << 20
# The mean of the channels is under this share of the loudest only if they cancel each other.
_CANCELLED = 0.1


def read_sound(path: Path) -> Samples:
    """The file as float32 mono at `voice.RATE`, whatever its rate, depth and channels."""
    import soundfile

    try:
        with _opened(path) as sound:
            return _decoded(sound, path)
    except OSError as error:
        raise HandmorraError(f"{path}: {cause_of(error)}. Name a WAV or FLAC file.") from error
    except soundfile.SoundFileError as error:
        ending = Path(path).suffix.lower()
        cause = "is empty, damaged or not a sound. Save it again as WAV or FLAC."
        if ending in _UNSUPPORTED:
            cause = (
                f"is a sound in {ending[1:].upper()}, which is not supported. Export it as WAV "
                f"from Audacity, or run 'ffmpeg -i FILE{ending} FILE.wav'."
            )
        raise HandmorraError(f"{path} {cause}") from error


def is_sound(path: Path) -> bool:
    """Whether libsndfile knows the file's format."""
    import soundfile

    with contextlib.suppress(OSError, soundfile.SoundFileError), _opened(path):
        return True
    return False


@contextlib.contextmanager
def _opened(path: Path) -> Iterator["SoundFile"]:
    from soundfile import SoundFile

    # Python opens the file: libsndfile cannot take every name on every system. It gets the bare
    # descriptor, as it goes by the name's ending otherwise.
    with Path(path).open("rb", 0) as file, SoundFile(file.fileno(), closefd=False) as sound:
        yield sound


def _decoded(sound: "SoundFile", path: Path) -> Samples:
    rate = sound.samplerate
    if not LOWEST_RATE <= rate <= HIGHEST_RATE:
        remedy = f"Save it at 8,000 to {HIGHEST_RATE:,} Hz."
        raise HandmorraError(f"{path} is sampled at {rate} Hz. {remedy}")
    blocks, length = [], 0
    while len(block := sound.read(_BLOCK // sound.channels, dtype="float32", always_2d=True)):
        length += len(block)
        if length > LONGEST_SOUND * 60 * rate:
            raise HandmorraError(f"{path} lasts over {LONGEST_SOUND} minutes. Cut it shorter.")
        blocks.append(_mono(cleaned(block)))
    if not blocks:
        raise HandmorraError(f"{path} holds no sound. Record it again.")
    if rate == RATE:
        return np.concatenate(blocks)
    from scipy.signal import resample_poly

    return resample_poly(np.concatenate(blocks), RATE, rate).astype(np.float32)


def _mono(block: Samples) -> Samples:
    mean = block.mean(axis=1)
    loudest = block[:, block.std(axis=0).argmax()]
    # Some laptops record their two microphones in opposite phase.
    return loudest.copy() if mean.std() < _CANCELLED * loudest.std() else mean
