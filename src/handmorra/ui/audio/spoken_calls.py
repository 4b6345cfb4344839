"""The computer's spoken calls: short clips, rendered once by `scripts/render_calls.py`."""

import wave
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "it")
CALLS_FOLDER = Path(__file__).parent / "calls"
# Seconds from asking for a word to its last echo leaving the microphone, beyond its own length.
# The mixer, a wired speaker and the microphone each add 10 to 30 ms.
SPEAKER_LAG = 0.1


def call_path(number: int, language: str) -> Path:
    return CALLS_FOLDER / language / f"{number}.wav"


@cache
def call_seconds(number: int, language: str) -> float:
    with wave.open(str(call_path(number, language))) as clip:
        return clip.getnframes() / clip.getframerate()


def call_fits(number: int, language: str, within: float | None) -> bool:
    """Whether the word will be over, in the microphone too, within that many seconds."""
    return within is None or call_seconds(number, language) + SPEAKER_LAG <= within
