"""The screen that holds a match back until a camera works, and offers other ways on."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from handmorra.devices.camera.listing import ListedCamera
from handmorra.errors import HandmorraError
from handmorra.live.plan import Plan
from handmorra.locale import _
from handmorra.recording import DEMO
from handmorra.ui import App, Screen
from handmorra.ui.kit import draw_glove, theme
from handmorra.ui.kit.layout import columns, fixed, rows
from handmorra.ui.screens.replay import watch


class CameraWait(Screen[Plan | None]):
    """Gives the plan as it can be played: with a camera that works, or with the mouse."""

    def __init__(self, app: App, plan: Plan) -> None:
        super().__init__(app)
        self._plan = plan
        self._trouble: str | None = None
        self._others: Sequence[ListedCamera] = ()

    def update(self) -> None:
        hand_source = self.app.hand_source(self._plan.source)
        try:
            is_seeing = bool(hand_source.poll())
        except HandmorraError as error:
            # A model that a command named is bad input, which ends the command.
            if self._plan.model:
                raise
            self._trouble = str(error)
            return
        self._trouble = hand_source.trouble
        self._others = hand_source.source.alternatives if self._trouble else ()
        if is_seeing:
            self.finish(self._plan)

    def draw(self) -> None:
        canvas, card = self.canvas, self.ui.card(860, 560, theme.RAISED)
        heights = 1, fixed(56), fixed(170), fixed(62 * bool(self._others)), fixed(62)
        picture, title, words, offers, buttons = rows(card, heights)
        if self._trouble:
            draw_glove(canvas, "paper", picture, theme.RED, lean=12)
            canvas.title(_("No camera to play with"), title)
        else:
            lift = 0 if self.app.settings.reduce_motion else abs(math.sin(5 * self.app.now))
            draw_glove(canvas, "stone", picture.move(0, -24 * lift), theme.BLUE)
            canvas.title(_("Opening the camera…"), title)
        promise = _("No picture is stored or sent anywhere.")
        canvas.text(self._trouble or promise, words, theme.NORMAL, theme.MIST)
        for camera, cell in zip(self._others, columns(offers, len(self._others)), strict=True):
            label = _("Use {camera}") if camera.name else _("Use camera {number}")
            label = label.format(camera=camera.name, number=camera.number)
            use, is_first = partial(self._use, camera), camera is self._others[0]
            self.ui.button(f"camera-{camera.number}", cell, label, use, primary=is_first)
        self._draw_ways_on(buttons)

    def _draw_ways_on(self, rect: FRect) -> None:
        ui = self.ui
        mouse, demo, leave = columns(rect, [3, 2.6, 1.6])
        # Endurance is played on the beat, which the mouse has not.
        if self._plan.setup.endurance:
            self.canvas.text(_("Endurance needs a camera."), mouse, theme.NORMAL, theme.GOLD)
        else:
            is_best = bool(self._trouble) and not self._others
            ui.button("mouse", mouse, _("Play with the mouse"), self._use_mouse, primary=is_best)
        ui.button("demo", demo, _("Watch the demo"), partial(watch, self.app, DEMO))
        ui.button("back", leave, _("Back") if len(self.app.screens) > 1 else _("Quit"), self.back)

    def _use(self, camera: ListedCamera) -> None:
        # A number on the command line is for one match, and so is the one that replaces it.
        if self._plan.source is None:
            self.app.choose_camera(camera)
        else:
            self._plan = replace(self._plan, source=camera.number)

    def _use_mouse(self) -> None:
        self.app.close_hand_source()
        setup = replace(self._plan.setup, input="mouse", calls="keys")
        self.finish(replace(self._plan, setup=setup, audio=None))
