"""A recorded match, as a program sees it."""

import os
from dataclasses import dataclass
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.recording import reader
from handmorra.recording.check import check
from handmorra.recording.rerun import Differs, differences, expected_throws, rerun, throws_in
from handmorra.referee.state import MatchState


@dataclass(frozen=True)
class Round:
    """A round that counts. The pairs are in the order of `seats`."""

    # Seconds from the start of the match.
    t: float
    seats: tuple[int, int]
    moves: tuple[str, str]
    points: tuple[int, int]


class Recording:
    """A match from `load_recording` or `play_match`. People have the first seats, from 0."""

    def __init__(self, stored: reader.Recording) -> None:
        self._stored = stored
        state = MatchState(stored.setup)
        for event in stored.events:
            state.apply(event)
        self.game: Game = stored.setup.game
        # Points by seat.
        self.score: tuple[int, ...] = stored.end.score if stored.end else state.table.score
        # A seat, or None after a draw and for a match that was stopped or cut off.
        self.winner: int | None = stored.end.winner if stored.end else None
        self.rounds: tuple[Round, ...] = tuple(
            Round(it.t, it.seats, it.moves, it.points) for it in stored.rounds
        )

    def check(self) -> list[str]:
        """A sentence on the first thing that does not hold in it. Empty if all do."""
        return [f"Round {problem.round}: {problem.text}." for problem in check(self._stored)]

    def rerun(self) -> list[Differs]:
        """The throws that this release reads otherwise than expected, in order of time.

        Each has `t`, `seat`, `expected` and `actual`. A move of None stands for no throw.
        """
        stored = self._stored
        return differences(expected_throws(stored), throws_in(rerun(stored), stored.setup))

    def __repr__(self) -> str:
        score = "-".join(map(str, self.score))
        return f"<Recording of {self.game.name}: {score} in {len(self.rounds)} rounds>"


def load_recording(path: str | os.PathLike[str]) -> Recording:
    """A `.jsonl` or `.jsonl.gz` file of any release. `check` and `rerun` read it again."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise HandmorraError(f"{path!r:.80} is not a path. Give that of a recording.")
    return Recording(reader.read_recording(Path(os.fsdecode(path)).absolute()))
