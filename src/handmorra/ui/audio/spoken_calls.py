"""The rival's spoken calls: short clips, rendered once by `scripts/render_calls.py`."""

from pathlib import Path


def call_path(number: int, language: str) -> Path:
    return Path(__file__).parent / "calls" / language / f"{number}.wav"
