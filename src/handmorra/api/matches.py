"""Matches as a program sees them: a recorded one, or a new one between two programs."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.games import Game, load_game
from handmorra.opponents.bots import BotOpponent, Player, lacking_method
from handmorra.opponents.rivals import BOT, rival_named
from handmorra.recording import reader
from handmorra.recording.check import check
from handmorra.recording.lines import Header, Step
from handmorra.recording.rerun import Differs, differences, expected_throws, rerun, throws_in
from handmorra.referee import MAX_POINTS, Setup, Strategy
from handmorra.throws.reader import Match, Observation

MAX_SEED = 2**64 - 1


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
        self.game: Game = stored.setup.game
        # Points by seat.
        self.score: tuple[int, ...] = stored.end.score if stored.end else stored.table.score
        # A seat, or None after a draw and for a match that was stopped or cut off.
        self.winner: int | None = stored.end.winner if stored.end else None
        self.rounds = tuple(Round(it.t, it.seats, it.moves, it.points) for it in stored.rounds)

    def check(self) -> list[str]:
        """A sentence on the first thing that does not hold in it. Empty if all do."""
        return [f"Round {problem.round}: {problem.text}." for problem in check(self._stored)]

    def rerun(self) -> list[Differs]:
        """The throws that this release reads otherwise than expected, in order of time.

        Each has `t`, `seat`, `expected` and `actual`. A move of None stands for no throw.
        """
        stored = self._stored
        return differences(expected_throws(stored), throws_in([*rerun(stored)], stored.setup))

    def __repr__(self) -> str:
        score = "-".join(map(str, self.score))
        return f"<Recording of {self.game.name}: {score} in {len(self.rounds)} rounds>"


def load_recording(path: str | os.PathLike[str]) -> Recording:
    """A `.jsonl` or `.jsonl.gz` file of any release. `check` and `rerun` read it again."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise HandmorraError(f"{path!r:.80} is not a path. Give that of a recording.")
    return Recording(reader.read_recording(Path(os.fsdecode(path)).absolute()))


@dataclass(frozen=True)
class _UnsavedRecording(reader.Recording):
    """A match of computers, whose observations are only the ticks of its clock."""

    def observations(self) -> Iterator[Observation]:
        return (Observation(step.t) for step in self.steps[1:])


def play_match(
    game: Game | str | os.PathLike[str],
    first: Player | str,
    second: Player | str,
    points: int | None = None,
    seed: int | None = None,
) -> Recording:
    """Play seat 0 against seat 1, to `points` or the game's usual number. No file is written.

    A player is an opponent's name, or an object with `choose()` and `observe(own, other)`. If one
    raises or chooses an illegal move, HandmorraError names its file and line.
    """
    game = load_game(game)
    if first is second and not isinstance(first, str):
        raise HandmorraError("One object cannot take both seats. Make another for the second.")
    seated = _seated(first, game), _seated(second, game)
    setup = Setup(
        game=game,
        opponent=BOT,
        bots=tuple(name for name, _ in seated),
        points=game.default_points if points is None else _whole("points", points, 1, MAX_POINTS),
        tempo=game.default_tempo,
        players=0,
        computers=2,
        seed=None if seed is None else _whole("seed", seed, 0, MAX_SEED),
    )
    match = Match(setup, strategies=[strategy for _, strategy in seated])
    steps = [Step(0.0, events=match.start())]
    while match.attempt:
        t = match.attempt.due
        steps.append(Step(t, events=match.step(Observation(t))))
    if match.computers.failure:
        raise match.computers.failure
    events = tuple(event for step in steps for event in step.events)
    return Recording(_UnsavedRecording(Path(), Header(setup), events, (), steps))


def _seated(player: Player | str, game: Game) -> tuple[str, Strategy]:
    """A player's name, and what makes its opponent."""
    if isinstance(player, str):
        rival = rival_named(player)
        return rival.name, lambda game, seed: rival.strategy(game.canonical, seed)
    if isinstance(player, type):
        raise HandmorraError(f"{player.__name__} is a class. Pass an instance of it as a player.")
    if method := lacking_method(player):
        raise HandmorraError(f"{player!r:.80} is no player: it has no method {method}.")
    return type(player).__name__, lambda *_: BotOpponent(game, player)


def _whole(name: str, number: object, low: int, high: int) -> int:
    is_bool = isinstance(number, bool)
    if is_bool or not isinstance(number, Integral) or not low <= int(number) <= high:
        raise HandmorraError(f"{name} must be a whole number from {low} to {high}.")
    return int(number)
