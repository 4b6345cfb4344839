"""The guided hand calibration. The profile is touched only at the end, by a good result."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import FRect

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.hands.calibrate.calibration import Calibration, calibrate
from handmorra.hands.calibrate.steps import Step, steps_for
from handmorra.hands.classify.fit import HandFit, family_of, untaught_signs
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.reading import NONE, Reading
from handmorra.live.hand_source import HandSource
from handmorra.storage.profiles import stored_profile, update_profile
from handmorra.ui.app import App, Scene
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset
from handmorra.ui.kit.notice import Question, draw_notice, draw_waiting
from handmorra.ui.kit.theme import Color
from handmorra.ui.scenes.calibrating import hand_view
from handmorra.ui.scenes.calibrating.hand_lesson import HandLesson, Task
from handmorra.ui.scenes.calibrating.parts import draw_whose
from handmorra.ui.words import label_of, sentence

# Seconds for which a video's result stays, if nobody is there to answer it.
LINGER = 5.0
NOTHING_SHOWN = "No sign was shown for long enough. Hold each one in view until its bar is full."


class HandCalibration(Scene):
    def __init__(
        self,
        app: App,
        game: Game,
        profile_name: str,
        source: int | Path | None = None,
        *,
        steps: Sequence[Step] = (),
        learn: Callable[..., Calibration] = calibrate,
    ) -> None:
        super().__init__(app)
        self.lesson = HandLesson(steps or steps_for(game), waits=not isinstance(source, Path))
        self._game, self._name, self._source = game, profile_name, source
        self._learn = learn
        self._old: HandFit | None = None
        self._hand_source: HandSource | None = None
        # What keeps the calibration from starting at all.
        self._failure: str | None = None
        self._has_begun = False
        self._fitting: Job[Calibration] | None = None
        self._camera = CameraView()
        self._table = hand_view.SignTable()
        self._busy_at = app.now
        # It reads as the profile does now: before the calibration, and once that is saved, after.
        self._reader = Reader(game)
        self._reading: Reading | None = None
        self._is_saved = False

    @property
    def pointable(self) -> Collection[str] | None:
        """Pointing is off while signs are shown, since a sign may look like a pointing finger."""
        if self._is_saved:
            return ("done",)
        return () if self.lesson.task and self.question is None else None

    @property
    def _is_unattended(self) -> bool:
        return isinstance(self._source, Path) and self.app.touched_at is None

    @property
    def _good(self) -> Calibration | None:
        """The result, if there is one that may be saved."""
        result = self._fitting.result if self._fitting else None
        return None if result is None or result.is_worse else result

    def enter(self) -> None:
        try:
            self._old = stored_profile(self._name, self.app.warn).fits.get(family_of(self._game))
            self._reader = Reader(self._game, self._old)
            self._hand_source, self._failure = self.app.hand_source(self._source), None
            self._hand_source.wanted = 1
        except HandmorraError as error:
            self._fail(error)

    def update(self) -> None:
        hand_source, lesson = self._hand_source, self.lesson
        if hand_source is None or self._failure:
            return
        if not (self._has_begun or lesson.waits):
            self._start()
        try:
            # A video must not run on while a table is read.
            frames = hand_source.poll(is_held=lesson.task is None or self.question is not None)
        except HandmorraError as error:
            self._fail(error)
            return
        task = lesson.task
        for seen in frames if self.question is None else ():
            lesson.see(seen)
        if frames:
            self._reading = self._reader.read(lesson.hand) if lesson.hand else None
        if lesson.task != task:
            # The player is looking at their hand, and would miss the change.
            self.app.sounds.play("tick")
        if hand_source.has_ended:
            lesson.stop()
        if lesson.task:
            self._fitting = None
        elif lesson.samples and self._fitting is None:
            samples, tests = lesson.samples, lesson.tests or None
            self._fitting = Job(lambda _: self._learn(self._game, samples, tests, self._old))
            self.ui.focus = None
        if not self._is_unattended or lesson.task or (self._fitting and not self._fitting.is_done):
            self._busy_at = self.app.now
        elif self.app.now - self._busy_at > LINGER:
            if failure := self._fitting.failure if self._fitting else NOTHING_SHOWN:
                raise HandmorraError(failure)
            self._finish()

    def draw(self) -> None:
        hand_source = self._hand_source
        body = self.ui.header("Teach your hand")
        draw_whose(self.canvas, self._name)
        if self._failure or hand_source is None:
            self._draw_trouble(body, "Your hand cannot be taught", self._failure or "")
        elif self._is_saved:
            self._draw_trial(body, hand_source)
        elif self._has_begun and self.lesson.task is None:
            self._draw_end(body, hand_source)
        elif hand_source.latest is not None:
            self._draw_lesson(body, hand_source)
        elif hand_source.trouble:
            self._draw_trouble(body, "No camera to teach with", hand_source.trouble)
        else:
            what = "camera" if hand_source.source.is_live else "video"
            draw_waiting(self.ui, body, f"Opening the {what}…", self.app.now)

    def back(self) -> None:
        if self.lesson.samples and not self._is_saved:
            after = f"The profile {self._name} stays as it was."
            self.question = Question("Leave without saving?", after, "Leave", self.app.pop, "Stay")
        else:
            self.app.pop()

    def close(self) -> None:
        # The menu watches the usual camera too, and would only have to open it again.
        if self._source is not None or self.app.settings.input != "camera":
            self.app.close_hand_source()

    def _fail(self, error: HandmorraError) -> None:
        # What a command named is bad input, which ends the command.
        if self.app.scenes[0] is self:
            raise error
        self._failure = str(error)

    def _start(self) -> None:
        self._has_begun = True
        self.lesson.start()

    def _draw_trouble(self, rect: FRect, title: str, words: str) -> None:
        if draw_notice(self.ui, rect, title, words, "Try again"):
            self.app.close_hand_source()
            self.lesson, self._has_begun = HandLesson(self.lesson.steps, self.lesson.waits), False
            self.enter()

    def _draw_lesson(self, rect: FRect, hand_source: HandSource) -> None:
        lesson, task = self.lesson, self.lesson.task
        route, rest = cut_top(rect, 56)
        buttons, stage = cut_bottom(rest, theme.CONTROL_HEIGHT, 16)
        picture, side = columns(stage, [3, 2])
        hand_view.draw_route(self.canvas, route, lesson)
        self._draw_picture(picture, hand_source, task)
        if task:
            hand_view.draw_task(self.ui, side, lesson, task)
            self._draw_task_buttons(buttons, task)
        else:
            light = hand_source.latest.light if hand_source.latest else None
            hand_view.draw_checks(self.canvas, side, lesson, light)
            if self.ui.button("start", columns(buttons, 3)[1], "Start", primary=True):
                self._start()

    def _draw_trial(self, rect: FRect, hand_source: HandSource) -> None:
        buttons, stage = cut_bottom(rect, theme.CONTROL_HEIGHT, 16)
        picture, side = columns(stage, [3, 2])
        self._draw_picture(picture, hand_source, None)
        hand_view.draw_trial(self.ui, side, self._game.signs, self._reading)
        if self.ui.button("done", columns(buttons, 3)[1], "Done", primary=True):
            self.app.pop()

    def _label(self, task: Task | None) -> str:
        """What the hand is read as. A pose that is only now being taught has no reading yet."""
        reading = self._reading
        new = *self.lesson.own_poses, *untaught_signs(self._game, self._old)
        if task and task.step.sign in new:
            return ""
        if reading and task and played(reading) not in (task.step.sign, NONE):
            return f"{label_of(reading)}?"
        return label_of(reading) if reading else ""

    def _draw_picture(self, rect: FRect, hand_source: HandSource, task: Task | None) -> None:
        canvas, lesson = self.canvas, self.lesson
        is_capturing = task is not None and lesson.elapsed >= task.ready and lesson.hand is not None
        color = theme.GREEN if is_capturing else theme.BLUE
        seen = hand_source.latest.hands if hand_source.latest and not hand_source.trouble else ()
        label = self._label(task)
        hands = [Marked(it, color, label) if it is lesson.hand else Marked(it) for it in seen]
        self._camera.draw(canvas, rect, hand_source.picture, hands, color)
        if hand_source.trouble:
            card = around(rect.center, rect.w - 60, 170)
            canvas.box(card, theme.SMOKE)
            canvas.text(hand_source.trouble, inset(card, 18, 8), 26)
        elif (task or self._is_saved) and (advice := hand_view.urging(lesson)):
            canvas.pill(sentence(advice), cut_top(inset(rect, 16), 56)[0], 32, theme.GOLD)
        if is_capturing and not hand_source.trouble:
            canvas.pill("Capturing", cut_bottom(inset(rect, 16), 36)[0], 21, color, align="left")
        elif task and task.throw and not hand_source.trouble:
            hand_view.draw_countdown(canvas, (rect.right - 86, rect.bottom - 86), lesson.elapsed)

    def _draw_task_buttons(self, rect: FRect, task: Task) -> None:
        ui, lesson, sign = self.ui, self.lesson, task.step.sign
        redo, *own, skip = columns(rect, [1, 1.5, 1] if task.step.is_built_in else 2)
        if ui.button("redo", redo, "Redo", hint="R", key=pygame.K_r, focusable=False):
            lesson.redo_last()
        label = "Use the usual pose" if sign in lesson.own_poses else "Use a pose of my own"
        if own and ui.button("own-pose", own[0], label, hint="O", key=pygame.K_o, focusable=False):
            lesson.own_poses ^= {sign}
            lesson.redo(sign)
        if ui.button("skip", skip, "Skip", hint="S", key=pygame.K_s, focusable=False):
            lesson.skip()

    def _draw_end(self, rect: FRect, hand_source: HandSource) -> None:
        ui, job = self.ui, self._fitting
        if not self.lesson.samples:
            heading = "The video has ended" if hand_source.has_ended else "Nothing was captured"
            self._draw_trouble(rect, heading, NOTHING_SHOWN)
            return
        if job is None or not job.is_done:
            draw_waiting(ui, rect, "Learning your hand", self.app.now)
            return
        buttons, card = cut_bottom(rect, theme.CONTROL_HEIGHT, 16)
        place = columns(buttons, [1, 1.3, 1])[1]
        if ui.button("save", place, "Save" if self._good else "Leave it as it was", primary=True):
            self._finish()
        self.canvas.panel(card)
        title, rest = cut_top(inset(card, 20, 14), 44, 0)
        heading, color, remark = self._verdict(job)
        if self._is_unattended:
            remark += "\nThe window closes by itself: press a key to stay."
        is_long = job.result is None or self._is_unattended
        remarks, table = cut_top(rest, 56 if is_long else 28, 12)
        self.canvas.title(heading, title, 34, color)
        self.canvas.text(remark, remarks, theme.NORMAL - 2, theme.MIST)
        if job.result:
            warnings = [*job.result.warnings, *self.lesson.warnings]
            table = hand_view.draw_warnings(self.canvas, table, warnings)
        self._table.draw(ui, table, self.lesson, job.result, not hand_source.has_ended)

    def _verdict(self, job: Job[Calibration]) -> tuple[str, Color, str]:
        if job.result is None:
            return "This cannot be saved", theme.RED, job.failure or ""
        if job.result.is_worse:
            remedy = "So it is not saved. Redo the sign that fell."
            return "This reads you worse than before", theme.RED, remedy
        is_tested = self.lesson.tests.keys() == self.lesson.samples.keys()
        basis = (
            "The figures come from your test throws, which it did not learn from."
            if is_tested
            else "Not every sign had a test throw."
        )
        return "Your hand is learnt", theme.GREEN, basis

    def _finish(self) -> None:
        if calibration := self._good:
            fit = {family_of(self._game): calibration.fit}
            try:
                update_profile(
                    self._name, lambda old: replace(old, fits={**old.fits, **fit}), self.app.warn
                )
            except HandmorraError as error:
                if self._is_unattended:
                    raise
                self.app.warn(str(error))
                return
            self.app.warn("Saved")
            if self.lesson.waits:
                self._reader, self._is_saved = Reader(self._game, calibration.fit), True
                self.ui.focus = None
                return
        self.app.pop()
