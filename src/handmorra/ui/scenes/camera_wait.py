"""The screens that hold a match back: for the solver, for the camera, or to teach new signs."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from pygame import FRect

from handmorra.devices.camera.listing import ListedCamera
from handmorra.errors import HandmorraError
from handmorra.hands.calibrate.steps import steps_for
from handmorra.live.plan import Plan
from handmorra.recording import DEMO
from handmorra.referee.setup import Setup
from handmorra.storage.profiles import Profile, stored_profile
from handmorra.theory.mixes import equilibrium_mix
from handmorra.ui.app import App, Scene
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset, rows
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.match.count import STROKE, Countdown, draw_medallion
from handmorra.ui.scenes.calibrating.hand import HandCalibration
from handmorra.ui.scenes.replay.scene import ReplayScene
from handmorra.ui.words import sign_name

# Signs in a row of the card, and the design units that one may take across.
ACROSS = 8
WIDEST = 190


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
            self.app.push(ReplayScene(self.app, DEMO))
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
        with self.app.reporting():
            return stored_profile(profile.name, self.app.warn)
        return profile

    def _go_on(self, plan: Plan) -> None:
        self.app.pop()
        self._then(plan)


class VersusScene(Scene):
    """Leaves the stack and calls `then`, as soon as a match would start without a wait."""

    def __init__(self, app: App, setup: Setup, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._setup, self._then = setup, then
        self._solving = Job(lambda _: equilibrium_mix(setup.game))

    def update(self) -> None:
        if self._solving.is_done:
            self.app.pop()
            self._then()

    def draw(self) -> None:
        canvas, setup, now = self.canvas, self._setup, self.app.now
        title, rest = cut_top(around(canvas.area.center, 880, 540), 80, 20)
        canvas.title(setup.game.title, title, 56, theme.GOLD)
        lift = 0 if self.app.settings.reduce_motion else abs(math.sin(math.pi * now / STROKE))
        for seat, side in zip(setup.seats, columns(rest, 2), strict=False):
            color = theme.SEAT_COLORS[seat.number]
            canvas.box(side, theme.mixed(theme.PANEL, color, 0.2), 22)
            canvas.outline(side, color, 5, 22)
            names, picture = cut_bottom(inset(side, 20), 90, 6)
            name, epithet = cut_top(names, 56, 0)
            canvas.title(seat.name, name, 46, color)
            if seat.is_person:
                fist = inset(picture, 24).move(0, -20 * lift)
                draw_glove(canvas, "stone", fist, color, mirrored=seat.number == 0)
            else:
                draw_portrait(canvas, setup.rival.id, picture, Expression.SMUG)
                canvas.text(setup.rival.epithet, epithet, 26, theme.MIST)
        draw_medallion(canvas, rest.center, "vs", now % 1)
