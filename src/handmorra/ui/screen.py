"""Screens, which hand back a value, and flows, which await them.

A flow is a plain coroutine. The frame loop resumes it once a frame, and whatever it awaits yields
until it has an answer, so no event loop is needed. When the window closes, every flow is unwound.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Coroutine, Generator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from pygame import Event

from handmorra.errors import HandmorraError
from handmorra.hands.classify.fit import HandFit
from handmorra.ui.kit import Canvas, Ui

if TYPE_CHECKING:
    from handmorra.ui.app import App

T = TypeVar("T")
Flow = Coroutine[Any, Any, object]

# The work calls this with the share of it that is done. That is also where a cancelled job ends.
Progress = Callable[[float], None]


class Screen(ABC, Generic[T]):
    """`await screen` shows it until it finishes, closes it, and gives its result.

    Inside `with screen:` it stays open, under whatever else is awaited, and may be awaited again
    and again. Only `draw` has to be written.
    """

    def __init__(self, app: "App") -> None:
        self.app = app
        self.ui = Ui(lambda: app.canvas, self._act, self.back)
        self._results: list[T] = []
        # The fits whose examples pose the glove for a taught sign. The profile's come last.
        self.fits: Sequence[HandFit | None] = ()

    def __enter__(self) -> Self:
        self.app.screens.append(self)
        return self

    def __exit__(self, *failure: object) -> None:
        try:
            self.app.stop_flows_of(self)
        finally:
            self.app.screens.remove(self)
            self.close()

    def __await__(self) -> Generator[None, None, T]:
        if self not in self.app.screens:
            with self:
                return (yield from self.__await__())
        while not self._results:
            yield
        return self._results.pop()

    @property
    def canvas(self) -> Canvas:
        return self.app.canvas

    @property
    def pointable(self) -> Collection[str] | None:
        """While hands are busy throwing, the few controls that a finger may press. None for all."""
        return None

    def finish(self, result: T) -> None:
        """Hand `result` to the flow that awaits it. Of two in a frame, the first counts."""
        self._results = self._results or [result]

    def gives(self, result: T) -> Callable[[], None]:
        """The action of a control that finishes the screen."""
        return partial(self.finish, result)

    @abstractmethod
    def draw(self) -> None:
        """Paint over the backdrop, and declare the controls. It must change nothing."""

    def enter(self) -> None:
        """It has come to the top: at first, and whenever the screen above it has gone."""

    def update(self) -> None:
        """Once a frame while it is on top, after the input and before drawing."""

    def update_covered(self) -> None:
        """Once a frame while another screen or a card lies over it."""

    def on_key(self, event: Event) -> bool:
        """Sees each key before the controls do. True keeps it from them."""
        return False

    def on_press(self) -> None:
        self.app.sounds.play("click")

    def back(self) -> None:
        """Escape was pressed. A screen whose result cannot be None overrides this."""
        self.finish(cast(T, None))

    def close(self) -> None:
        """Free what the screen holds. Called once, however the screen or the game ends."""

    def _act(self, action: Callable[[], object], is_press: bool) -> None:
        """A screen or a flow that it returns is run over this one. An error ends in a toast."""
        if is_press:
            self.on_press()
        with self.app.reporting():
            outcome = action()
            if isinstance(outcome, Screen):
                self.app.start(_shown(outcome), self)
            elif isinstance(outcome, Coroutine):
                self.app.start(outcome, self)


class Card(Screen[T]):
    """A screen that is drawn over the one beneath it, which is dimmed and takes no input."""


async def _shown(screen: Screen[T]) -> T:
    return await screen


class _CancelledError(Exception):
    pass


class Job(Generic[T]):
    """Once it `is_done`, it has a `result` or, if the work raised HandmorraError, a `failure`.

    A flow may await it instead, for the result or that error. It is cancelled if the flow ends.
    """

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share = 0.0
        self.result: T | None = None
        self.failure: str | None = None
        self._crash: Exception | None = None
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="job", daemon=True)
        self._thread.start()

    def __await__(self) -> Generator[None, None, T]:
        try:
            while not self.is_done:
                yield
        finally:
            self.cancel()
        if self.failure:
            raise HandmorraError(self.failure)
        return cast(T, self.result)

    @property
    def is_done(self) -> bool:
        if self._thread.is_alive():
            return False
        if self._crash:
            raise self._crash
        return True

    def cancel(self) -> None:
        self._is_cancelled = True

    def _progress(self, share: float) -> None:
        if self._is_cancelled:
            raise _CancelledError
        self.share = share

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.result = work(self._progress)
        except _CancelledError:
            return
        except HandmorraError as error:
            self.failure = str(error)
        except Exception as error:  # It is raised again on the thread that draws.
            self._crash = error
