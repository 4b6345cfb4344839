"""Writing, reading, checking and rerunning recorded matches."""

from pathlib import Path

# The match that `handmorra demo` shows.
DEMO = Path(__file__).with_name("demo.jsonl.gz")


def is_recording_name(name: str) -> bool:
    return name.lower().endswith((".jsonl", ".jsonl.gz")) and not name.startswith(".")


def recordings_under(folder: Path) -> list[Path]:
    """At any depth, in order of their paths."""
    return [
        it for it in sorted(folder.rglob("*")) if is_recording_name(it.name) and not it.is_dir()
    ]
