"""Screens, which hand back a value, and flows, which await them.

A flow is a plain coroutine. The frame loop resumes it once a frame, and whatever it awaits yields
until it has an answer, so no event loop is needed. When the window closes, every flow is unwound.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Coroutine, Generator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from pygame import Event

from handmorra.hands.classify.fit import HandFit
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.ui import Ui

if TYPE_CHECKING:
    from handmorra.ui.app import App

T = TypeVar("T")
Flow = Coroutine[Any, Any, object]


class Screen(ABC, Generic[T]):
    """`await screen` shows it until it finishes, closes it, and gives its result.

    Inside `with screen:` it stays open, under whatever else is awaited, and may be awaited again
    and again. Only `draw` has to be written.
    """

    def __init__(self, app: "App") -> None:
        self.app = app
        self.ui = Ui(lambda: app.canvas, self._act, self.back)
        self._results: list[T] = []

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

    @property
    def fits(self) -> Sequence[HandFit | None]:
        """The fits whose examples pose the glove for a taught sign. The profile's come last."""
        return ()

    def finish(self, result: T) -> None:
        """Hand `result` to the flow that awaits it. Of two in a frame, the first counts."""
        self._results = self._results or [result]

    def gives(self, result: T) -> Callable[[], None]:
        """The action of a control that finishes the screen."""
        return partial(self.finish, result)

    def start(self, flow: Flow) -> None:
        """Run a flow over this screen, which stays open. A HandmorraError ends it as a toast."""
        self.app.start(flow, self)

    @abstractmethod
    def draw(self) -> None:
        """Paint over the backdrop, and declare the controls. It must change nothing."""

    def enter(self) -> None:
        """It has come to the top: at first, and whenever the screen above it has gone."""
        return

    def update(self) -> None:
        """Once a frame while it is on top, after the input and before drawing."""
        return

    def update_covered(self) -> None:
        """Once a frame while another screen or a card lies over it."""
        return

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
        return

    def _act(self, action: Callable[[], object], is_press: bool) -> None:
        if is_press:
            self.on_press()
        with self.app.reporting():
            outcome = action()
            if isinstance(outcome, Screen):
                self.start(_shown(outcome))
            elif isinstance(outcome, Coroutine):
                self.start(outcome)


class Card(Screen[T]):
    """A screen that is drawn over the one beneath it, which is dimmed and takes no input."""


async def _shown(screen: Screen[T]) -> T:
    return await screen
