"""Two programs at one table, refereed by the code that referees people."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

from handmorra.api.recordings import Recording
from handmorra.errors import HandmorraError
from handmorra.games import Game, load_game
from handmorra.opponents.bots import BotOpponent, Player, lacking_method
from handmorra.opponents.rivals import BOT, rival_named
from handmorra.recording import reader
from handmorra.recording.lines import Header, Step
from handmorra.referee.computers import Strategy
from handmorra.referee.setup import MAX_POINTS, Setup
from handmorra.throws.reader import Match, Observation

MAX_SEED = 2**64 - 1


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
    steps = [Step(0.0, events=(*match.start(),))]
    while match.attempt:
        t = match.attempt.due
        steps.append(Step(t, events=(*match.step(Observation(t)),)))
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
    if (
        isinstance(number, bool)
        or not isinstance(number, Integral)
        or not low <= int(number) <= high
    ):
        raise HandmorraError(f"{name} must be a whole number from {low} to {high}.")
    return int(number)
