"""The wait for the camera's first picture, and what to do instead if there is none."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pygame import FRect

from handmorra.devices.camera.listing import ListedCamera
from handmorra.errors import HandmorraError
from handmorra.live.plan import Plan
from handmorra.recording import DEMO
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.match.count import STROKE, Countdown
from handmorra.ui.scenes.replay import ReplayScene
from handmorra.ui.scenes.teaching import TeachingScene


class CameraWaitScene(Scene):
    """Leaves the stack and calls `then`, with the plan as it can be played."""

    def __init__(self, app: App, plan: Plan, then: Callable[[Plan], None]) -> None:
        super().__init__(app)
        self._plan, self._then = plan, then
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
            self._go_on(self._plan)

    def draw(self) -> None:
        canvas, ui = self.canvas, self.ui
        card = around(canvas.area.center, 820, 560)
        canvas.panel(card)
        others = self._others
        picture, rest = cut_top(inset(card, 32), 130 if others else 190)
        title, rest = cut_top(rest, 56, 4)
        buttons, words = cut_bottom(rest, 62)
        if others:
            offers, words = cut_bottom(words, 62)
            self._draw_offers(offers, others)
        if self._trouble:
            draw_glove(canvas, "paper", picture, theme.RED, lean=12)
            canvas.title("No camera to play with", title)
            canvas.text(self._trouble, words, theme.NORMAL, theme.MIST)
        else:
            lift = Countdown(STROKE, 1).lift(STROKE - self.app.now % STROKE)
            draw_glove(canvas, "stone", picture.move(0, -24 * lift), theme.BLUE)
            canvas.title("Opening the camera…", title)
            canvas.text("No picture is stored or sent anywhere.", words, theme.NORMAL, theme.MIST)
        mouse, demo, leave = columns(buttons, [3, 2.6, 1.6])
        is_likeliest = bool(self._trouble) and not others
        # Endurance is played on the beat, which the mouse has not.
        if self._plan.setup.endurance:
            canvas.text("Endurance needs a camera.", mouse, theme.NORMAL, theme.GOLD)
        elif ui.button("mouse", mouse, "Play with the mouse", primary=is_likeliest):
            self.app.close_hand_source()
            setup = replace(self._plan.setup, input="mouse", calls="keys")
            self._go_on(replace(self._plan, setup=setup, audio=None))
        if ui.button("demo", demo, "Watch the demo"):
            try:
                self.app.push(ReplayScene(self.app, DEMO))
            except HandmorraError as error:
                self.app.warn(str(error))
        if ui.button("back", leave, "Back" if len(self.app.scenes) > 1 else "Quit"):
            self.back()

    def _draw_offers(self, rect: FRect, others: Sequence[ListedCamera]) -> None:
        for camera, cell in zip(others, columns(rect, len(others)), strict=True):
            label = f"Use {camera.name or f'camera {camera.number}'}"
            if self.ui.button(f"camera-{camera.number}", cell, label, primary=camera is others[0]):
                # A number on the command line is for one match, and so is the one that replaces it.
                if self._plan.source is None:
                    self.app.choose_camera(camera)
                else:
                    self._plan = replace(self._plan, source=camera.number)

    def _go_on(self, plan: Plan) -> None:
        self.app.pop()
        if plan.untaught:
            self.app.push(TeachingScene(self.app, plan, self._then))
        else:
            self._then(plan)
