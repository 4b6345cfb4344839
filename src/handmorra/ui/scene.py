"""One screen of the game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from pygame import Event

from handmorra.hands.classify.fit import HandFit
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.widgets import Widgets

if TYPE_CHECKING:
    from handmorra.ui.app import App


class Scene(ABC):
    """Only the top scene of the stack is updated and drawn. All but `draw` are optional."""

    # The height at the top that toasts leave clear: the title and the way out, or the score.
    head_height = 80

    def __init__(self, app: "App") -> None:
        self.app = app
        self.ui = Widgets(lambda: app.canvas, self.on_press)

    @property
    def canvas(self) -> Canvas:
        return self.app.canvas

    @property
    def pointable(self) -> Collection[str] | None:
        """While hands are busy throwing, the few controls that a finger may press. None for all."""
        return None

    @property
    def fits(self) -> Sequence[HandFit | None]:
        """Whose examples the glove copies a taught sign from, before the chosen profile's."""
        return ()

    @abstractmethod
    def draw(self) -> None:
        """Draw over the backdrop, and act on what the controls answer."""

    def enter(self) -> None:
        """The scene has come to the top: at first, and whenever the one above it is left."""
        return

    def update(self) -> None:
        """Once a frame, before drawing."""
        return

    def on_key(self, event: Event) -> bool:
        """Sees each key before the controls do. True keeps it from them."""
        return False

    def on_press(self) -> None:
        self.app.sounds.play("click")

    def back(self) -> None:
        """Escape was pressed."""
        self.app.pop()

    def close(self) -> None:
        """Free what the scene holds. Called once, however the scene or the game ends."""
        return
