"""Trying another camera in the middle of a match."""

from functools import partial
from pathlib import Path

from handmorra.devices.camera.listing import ListedCamera, best_first
from handmorra.devices.frame import Pixels
from handmorra.errors import HandmorraError
from handmorra.locale import _
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.layout import columns, fixed, inset, rows, upto
from handmorra.ui.screen import Screen


class CameraChoice(Screen[int | Path | None]):
    """Gives the source to play on. Only a camera that shows a picture is taken, and remembered."""

    def __init__(self, app: App, source: int | Path | None) -> None:
        super().__init__(app)
        self._before, self._view = source, CameraView()
        self._tried: ListedCamera | None = None
        self._picture: Pixels | None = None
        self._hands: list[Marked] = []
        self._trouble: str | None = None
        self._look_again()

    def update(self) -> None:
        source = self.app.hand_source(self._tried.number if self._tried else self._before)
        try:
            source.poll()
            self._trouble = source.trouble
        except HandmorraError as error:
            self._trouble = str(error)
        frame = None if self._trouble else source.latest
        self._picture = source.picture if frame else None
        self._hands = [Marked(hand, theme.BLUE) for hand in frame.hands] if frame else []

    def back(self) -> None:
        self.finish(self._before)

    def draw(self) -> None:
        ui = self.ui
        picture, side = columns(ui.header(_("Switch camera")), [1.7, 1], 18)
        self._view.draw(self.canvas, picture, self._picture, self._hands)
        if self._picture is None:
            self.canvas.text(self._trouble or _("Opening the camera…"), inset(picture, 36), 28)
        *cells, _room, again, use = rows(
            side, [*[upto(76, 9)] * len(self._cameras), 1, fixed(58), fixed(76)], 10
        )
        for camera, cell in zip(self._cameras, cells, strict=True):
            is_tried = camera == self._tried
            ground, ink = (theme.CREAM, theme.INK) if is_tried else (theme.RAISED, theme.CREAM)
            face = ui.slab(f"camera-{camera.number}", cell, partial(self._try, camera), ground)
            name = camera.name or _("Camera {number}").format(number=camera.number)
            self.canvas.title(name, inset(face, 10, 2), theme.NORMAL, ink)
        ui.button("again", again, _("Look for cameras"), self._look_again)
        is_working = self._tried is not None and self._picture is not None
        ui.button("use", use, _("Use this camera"), self._use, primary=True, enabled=is_working)

    def _look_again(self) -> None:
        # A system that lists nothing may still open its default camera.
        self._cameras = best_first(self.app.equipment.list_cameras()) or [ListedCamera(0)]

    def _try(self, camera: ListedCamera) -> None:
        self._tried = camera

    def _use(self) -> None:
        if self._tried:
            self.app.choose_camera(self._tried)
            self.finish(self._tried.number)
