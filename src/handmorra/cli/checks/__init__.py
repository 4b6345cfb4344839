"""What `doctor` checks. Nothing here imports a library as it loads: any of them may be broken."""

from dataclasses import dataclass
from enum import StrEnum


class Grade(StrEnum):
    OK = "ok"
    # The game can be played, with something missing.
    WARNING = "warning"
    PROBLEM = "problem"
    # Another finding stood in the way.
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's report."""

    grade: Grade
    topic: str
    # What was found and, if it is wrong, the remedy.
    text: str
