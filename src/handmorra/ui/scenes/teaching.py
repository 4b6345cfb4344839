"""Before a first match by camera: teach the signs of this game that the reader does not know."""

from collections.abc import Callable
from dataclasses import replace

from handmorra.errors import HandmorraError
from handmorra.hands.calibrate.steps import steps_for
from handmorra.live.plan import Plan
from handmorra.storage.profiles import Profile
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset, rows
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.calibrating.hand import HandCalibration
from handmorra.ui.scenes.calibrating.parts import stored_profile
from handmorra.ui.words import sign_name

# Signs in a row of the card, and the design units that one may take across.
ACROSS = 8
WIDEST = 190


class TeachingScene(Scene):
    """It comes back until every player has taught every sign. Then it leaves and calls `then`."""

    def __init__(self, app: App, plan: Plan, then: Callable[[Plan], None]) -> None:
        super().__init__(app)
        self._plan, self._then = plan, then

    def enter(self) -> None:
        self._plan = replace(self._plan, profiles=tuple(map(self._stored, self._plan.profiles)))
        if self._plan.untaught is None:
            self._go_on(self._plan)

    def draw(self) -> None:
        if (untaught := self._plan.untaught) is None:
            return
        canvas, ui, game = self.canvas, self.ui, self._plan.setup.game
        name, signs = untaught
        card = around(canvas.area.center, 880, 580)
        canvas.panel(card)
        title, rest = cut_top(inset(card, 32), 56, 14)
        buttons, rest = cut_bottom(rest, 62, 16)
        words, pictures = cut_bottom(rest, 90, 8)
        what = "a new sign" if len(signs) == 1 else f"{len(signs)} new signs"
        canvas.title(f"Teach the camera {what}", title)
        lines = [signs[start : start + ACROSS] for start in range(0, len(signs), ACROSS)]
        width = min(pictures.w / len(lines[0]), WIDEST)
        for line, row in zip(lines, rows(pictures, len(lines), 4), strict=True):
            strip = around(row.center, width * len(line), min(row.h, width + 44))
            for sign, cell in zip(line, columns(strip, len(line), 6), strict=True):
                label, picture = cut_bottom(cell, 44, 0)
                draw_glove(canvas, sign, picture, theme.BLUE)
                canvas.title(sign_name(sign), label, theme.NORMAL, theme.GOLD)
        canvas.text(
            "Choose a pose for each, unlike the game's other signs, and show it for a few "
            f"seconds. You do this once: it is kept in the profile {name}.",
            words,
            color=theme.MIST,
        )
        teach, mouse, leave = columns(buttons, [2.6, 3, 1.6])
        if ui.button("teach", teach, "Teach", primary=True):
            steps = [step for step in steps_for(game) if step.sign in signs]
            self.app.push(HandCalibration(self.app, game, name, self._plan.source, steps=steps))
        if ui.button("mouse", mouse, "Play with the mouse"):
            self.app.close_hand_source()
            self._go_on(replace(self._plan, setup=replace(self._plan.setup, input="mouse")))
        if ui.button("back", leave, "Back" if len(self.app.scenes) > 1 else "Quit"):
            self.back()

    def _stored(self, profile: Profile) -> Profile:
        try:
            return stored_profile(profile.name, self.app.warn)
        except HandmorraError as error:
            self.app.warn(str(error))
            return profile

    def _go_on(self, plan: Plan) -> None:
        self.app.pop()
        self._then(plan)
