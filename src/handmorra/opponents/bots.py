"""A user's own bot in an opponent's place: loading its file, and placing its faults in it."""

import contextlib
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

import numpy as np

from handmorra.errors import HandmorraError
from handmorra.games import Game, Shared
from handmorra.opponents.opponent import Opponent
from handmorra.textfile import is_text, unreadable
from handmorra.theory.mixes import Floats

SUFFIX = ".py"
STDOUT, STDERR = 1, 2
# Characters of its file's name that a bot is known by.
MAX_NAME = 24
# Characters of a bot's own words that are quoted in a message.
MAX_QUOTED = 200
Around = Callable[[], contextlib.AbstractContextManager[object]]


class Player(Protocol):
    """What a bot must offer. Moves are names from `game.moves`."""

    def choose(self) -> str:
        """This round's move."""

    def observe(self, own: str, other: str, /) -> object:
        """Take in the round just played."""


class BotError(HandmorraError):
    """A bot raised an exception, exited or broke the rules. The message names its file and line."""


class BotOpponent(Shared, Opponent):
    """Asks a `Player` for a move once a round. Both `mix` and `observe` raise BotError.

    A bot may hold what cannot be copied, so a round that is struck stays in its memory.
    """

    def __init__(self, game: Game, player: Player, around: Around = contextlib.nullcontext) -> None:
        """The player's code only ever runs inside `around()`."""
        super().__init__(game, 0)
        self._player, self._around = player, around
        self._move: int | None = None

    def mix(self) -> Floats:
        if self._move is None:
            with self._around():
                self._move = self._ask()
        return np.eye(1, len(self.game.moves), self._move)[0]

    def _learn(self, own: int, other: int) -> None:
        self._move = None
        with self._around(), _blamed(_place_of(self._player.observe)):
            self._player.observe(self.game.moves[own], self.game.moves[other])

    def _ask(self) -> int:
        file, line = _place_of(self._player.choose)
        with _blamed((file, line)):
            move = self._player.choose()
            with contextlib.suppress(HandmorraError):
                if isinstance(move, str):
                    return self._index(move)
            quoted = repr(move)[:MAX_QUOTED]
        moves = self.game.moves if len(self.game.moves) < 16 else (*self.game.moves[:3], "…")
        fault = f"which is not a move of {self.game.name}: {', '.join(moves)}"
        raise BotError(f"{file}, line {line}: the bot chose {quoted}, {fault}.")


class BotFile:
    """The class `Bot` of a Python file. Making one runs the file, so only a flag may name it."""

    def __init__(self, path: Path) -> None:
        self.name = "".join(filter(is_text, path.stem))[:MAX_NAME].strip() or "Bot"
        # The latest fault of any bot that was made from it.
        self.failure: BotError | None = None
        try:
            source = path.read_bytes()
        except OSError as error:
            raise unreadable(path, error) from error
        # As for a script, the modules beside it can be imported, but they hide none of ours.
        sys.path.append(str(path.absolute().parent))
        module = sys.modules["handmorra_bot"] = ModuleType("handmorra_bot")
        module.__file__ = str(path)
        with _printing_aside(), _blamed((str(path), 1)):
            exec(compile(source, str(path), "exec", dont_inherit=True), module.__dict__)
        self._make: Any = module.__dict__.get("Bot")
        self._path = path
        if not callable(self._make):
            raise BotError(f"{path} has no class called Bot.")

    def __call__(self, game: Game, seed: int | None = None) -> Opponent:
        """A new bot for one match. It takes no seed: its chance is its own affair."""
        made = self._make.__init__
        place = _place_of(made) if inspect.isfunction(made) else (str(self._path), 1)
        with self._running():
            with _blamed(place):
                player = self._make(game)
                lacking = lacking_method(player)
            if lacking:
                raise BotError(f"{self._path}: its Bot has no method {lacking}.")
        return BotOpponent(game, player, self._running)

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with _printing_aside():
                yield
        except BotError as error:
            self.failure = error
            raise


def lacking_method(player: object) -> str | None:
    """What keeps an object from being a `Player`, if anything."""
    needs = {"choose": "choose()", "observe": "observe(own, other)"}
    return next((it for name, it in needs.items() if not callable(getattr(player, name, 0))), None)


def _place_of(function: object) -> tuple[str, int]:
    """The file and line at which a function begins."""
    code = getattr(function, "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (repr(function), 1)


@contextlib.contextmanager
def _blamed(place: tuple[str, int]) -> Iterator[None]:
    """Turn any exception into a BotError, at the last line of this file that it passed through."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        file, line = place
        for frame, number in traceback.walk_tb(error.__traceback__):
            line = number if frame.f_code.co_filename == file else line
        words = str(error)
        if isinstance(error, SyntaxError) and error.filename == file:
            line, words = error.lineno or line, error.msg
        deed = "exited" if isinstance(error, SystemExit) else f"raised {type(error).__name__}"
        detail = f": {words[:MAX_QUOTED].rstrip('.')}" if words else ""
        raise BotError(f"{file}, line {line}: the bot {deed}{detail}.") from error


@contextlib.contextmanager
def _printing_aside() -> Iterator[None]:
    """Send standard output to standard error, also a child process's, so that JSON stays whole."""
    ours = sys.stdout
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):  # A stream with no descriptor has only Python's writers.
            # The command line has pointed the descriptor of standard error away from the terminal.
            for descriptor in (STDOUT, STDERR):
                kept = os.dup(descriptor)
                undo.callback(os.close, kept)
                undo.callback(os.dup2, kept, descriptor)
                os.dup2(sys.stderr.fileno(), descriptor)
            undo.callback(ours.flush)
        undo.enter_context(contextlib.redirect_stdout(sys.stderr))
        yield
