"""The guided voice calibration's screen."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pygame
from pygame import FRect

from handmorra.devices.microphone import Microphone
from handmorra.errors import HandmorraError
from handmorra.games import MORRA, Game
from handmorra.storage.profiles import Profile, stored_profile, update_profile
from handmorra.ui.app import App, Scene
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_left, cut_top, inset
from handmorra.ui.kit.notice import Question, draw_notice, draw_waiting
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.planning import language_setting
from handmorra.ui.scenes.calibrating.parts import draw_points, draw_whose
from handmorra.ui.words import LANGUAGES
from handmorra.voice.lesson import PERIOD, VoiceLesson
from handmorra.voice.listener import Heard, Listener
from handmorra.voice.recognizer import WordRecognizer
from handmorra.voice.words import Voice, learn_voice

# Seconds for which a beat lights the dial, and a word that was tried out stays on it.
FLASH, HEARD_FOR = 0.3, 2.0
# There is room for these. Others come up as they are mended.
MOST_WARNINGS = 3
INTRODUCTION = (
    "Use any language or dialect. English and Italian are built in.",
    "Say each number once, on the beat, as loudly as you will play.",
    "No sound is stored, only its measurements.",
)

WIDEST_TILE = 110
METER_BARS = 40


class VoiceCalibration(Scene):
    def __init__(self, app: App, game: Game, profile_name: str) -> None:
        super().__init__(app)
        self.lesson = VoiceLesson((game.calling or MORRA.calling).calls)
        self._name = profile_name
        self._language = getattr(app.settings, language_setting(game))
        self._old: Voice | None = None
        self._microphone: Microphone | None = None
        self._trouble: str | None = None
        self._learning: Job[tuple[Voice, list[str]]] | None = None
        # Hears with the new voice, so that it can be tried before it is saved.
        self._trial: Listener | None = None
        self._heard: Heard | None = None
        self._before = app.now
        self._open()

    def update(self) -> None:
        lesson, now = self.lesson, self.app.now
        pieces = self._microphone.read() if self._microphone else []
        self._sound_beat(self._before, now)
        self._before = now
        lesson.hear(pieces, now)
        if lesson.number is not None:
            self._learning = self._trial = self._heard = None
        elif lesson.takes and self._learning is None:
            takes = dict(lesson.takes)
            self._learning = Job(lambda _: learn_voice(takes, self._old))
        elif self._learning and self._learning.is_done and self._learning.result:
            voice = self._learning.result[0]
            self._trial = self._trial or Listener(WordRecognizer(self._language, voice))
            for word in (it for t, samples in pieces for it in self._trial.feed(samples, t)):
                self._heard = word if isinstance(word, Heard) else self._heard

    def draw(self) -> None:
        body = self.ui.header("Teach your words")
        draw_whose(self.canvas, self._name)
        if self._trouble:
            title = "Your words cannot be taught"
            if draw_notice(self.ui, body, title, self._trouble, "Try again"):
                self._open()
        elif self._learning and not self._learning.is_done:
            draw_waiting(self.ui, body, "Learning your words", self.app.now)
        else:
            self._draw_lesson(body)

    def on_press(self) -> None:
        self.app.sounds.play("click", listening=True)

    def back(self) -> None:
        if self.lesson.takes:
            after = f"The profile {self._name} stays as it was."
            self.question = Question("Leave without saving?", after, "Leave", self.app.pop, "Stay")
        else:
            self.app.pop()

    def close(self) -> None:
        if self._microphone:
            self._microphone.close()
            self._microphone = None

    def _open(self) -> None:
        self.close()
        try:
            self._old = stored_profile(self._name, self.app.warn).voice
            self._microphone, self._trouble = self.app.equipment.open_microphone(), None
        except HandmorraError as error:
            self._trouble = str(error)

    def _sound_beat(self, before: float, now: float) -> None:
        if (due := self.lesson.due) is not None:
            beats = math.ceil((due - now) / PERIOD)
            if 0 <= beats < math.ceil((due - before) / PERIOD):
                self.app.sounds.play("tick" if beats else "beat", listening=True)

    def _draw_lesson(self, rect: FRect) -> None:
        lesson = self.lesson
        tiles, rest = cut_top(rect, 84, 16)
        buttons, stage = cut_bottom(rest, theme.CONTROL_HEIGHT, 16)
        self.canvas.panel(stage)
        level, stage = cut_bottom(inset(stage, 24, 18), 54, 4)
        dial, words = cut_left(stage, stage.w * 0.38, 20)
        if trouble := self._microphone and self._microphone.trouble:
            self.canvas.text(trouble, level, theme.SMALL + 2, theme.GOLD)
        else:
            draw_level(self.canvas, inset(level, 0, 10), lesson.level)
        if lesson.number is not None:
            self._draw_teaching(dial, words, buttons, lesson.number)
        elif self._learning:
            self._draw_result(dial, words, buttons, self._learning)
        else:
            draw_dial(self.canvas, dial, str(lesson.numbers[0]), "first")
            draw_points(self.canvas, words, "Your own words for the numbers", INTRODUCTION)
            if self.ui.button("start", columns(buttons, 3)[1], "Start", primary=True):
                lesson.start(lesson.numbers, self.app.now)
        with self.ui.inert(lesson.number is not None):
            number = draw_tiles(self.ui, tiles, lesson, self._old.numbers if self._old else ())
        if number is not None:
            lesson.start([number], self.app.now)

    def _draw_teaching(self, dial: FRect, words: FRect, buttons: FRect, number: int) -> None:
        ui, lesson, now = self.ui, self.lesson, self.app.now
        redo, middle, skip = columns(buttons, 3)
        if lesson.due is None:
            draw_dial(self.canvas, dial, str(number), "waiting")
            remedies = (
                "Speak up, or come closer: the meter should jump at each word.",
                "If it never moves, the microphone is muted, or the system has not let "
                "this game use it.",
            )
            draw_points(self.canvas, words, "Nothing is heard", remedies, theme.GOLD)
            if ui.button("go-on", middle, "Go on", primary=True):
                if self._microphone and self._microphone.trouble:
                    self._open()
                lesson.resume(now)
        elif lesson.is_heard:
            draw_dial(self.canvas, dial, str(number), "heard")
            self._draw_prompt(words, number)
        else:
            until = lesson.due - now
            is_lit = -FLASH < until <= 0
            share = 1 - until / PERIOD if until > 0 else -until / PERIOD
            is_early = until > PERIOD
            caption = f"in {math.ceil(until / PERIOD)}" if is_early else "now!" if is_lit else "say"
            draw_dial(self.canvas, dial, str(number), caption, 0 if is_early else share, is_lit)
            self._draw_prompt(words, number)
        if ui.button("redo", redo, "Redo", hint="R", key=pygame.K_r, focusable=False):
            lesson.redo(now)
        if ui.button("skip", skip, "Skip this number", hint="S", key=pygame.K_s, focusable=False):
            lesson.skip(now)

    def _draw_prompt(self, rect: FRect, number: int) -> None:
        lesson = self.lesson
        title, rest = cut_top(around(rect.center, rect.w, 150), 64)
        self.canvas.title(f"Say your word for {number}", title, align="left")
        if lesson.is_heard:
            words, color = "Got it.", theme.GREEN
        elif lesson.misses:
            words, color = "That beat was missed, so say it again.", theme.GOLD
        else:
            words, color = "Say it when the ring closes.", theme.MIST
        self.canvas.text(words, rest, theme.LARGE - 2, color, "left", top=True)

    def _draw_result(
        self, dial: FRect, words: FRect, buttons: FRect, job: Job[tuple[Voice, list[str]]]
    ) -> None:
        heard = self._heard
        if heard is None or self.app.now >= heard.ended + HEARD_FOR:
            draw_dial(self.canvas, dial, "…", "listening")
        elif heard.number is None:
            draw_dial(self.canvas, dial, "?", "unclear")
        else:
            draw_dial(self.canvas, dial, str(heard.number), "heard", is_lit=True)
        again = "Choose a number above to teach it again."
        if job.result is None:
            draw_points(self.canvas, words, "Not learnt", (job.failure or "", again), theme.RED)
        else:
            voice, warnings = job.result
            if missing := [str(n) for n in self.lesson.numbers if n not in voice.numbers]:
                language = LANGUAGES[self._language]
                warnings = [f"Say {', '.join(missing)} in {language}.", *warnings]
            first = "Say any of your numbers, and see what is heard."
            draw_points(self.canvas, words, "Try it out", (first, *warnings[:MOST_WARNINGS], again))
        place = columns(buttons, 3)[1]
        if self.ui.button("save", place, "Save", primary=True, enabled=bool(job.result)):
            self._save()

    def _save(self) -> None:
        def teach(stored: Profile) -> Profile:
            """Onto the voice as it is stored now: another game may have taught it meanwhile."""
            return replace(stored, voice=learn_voice(self.lesson.takes, stored.voice)[0])

        with self.app.reporting():
            update_profile(self._name, teach, self.app.warn)
            self.app.warn("Saved")
            self.app.pop()


def draw_tiles(ui: Widgets, rect: FRect, lesson: VoiceLesson, known: Sequence[int]) -> int | None:
    """Each number with a dot that fills once it is heard. Returns the one that was pressed."""
    count = len(lesson.numbers)
    strip = around(rect.center, min(rect.w, count * WIDEST_TILE), rect.h)
    pressed = None
    for number, cell in zip(lesson.numbers, columns(strip, count, 10), strict=True):
        touch = ui.touch(f"number-{number}", cell)
        is_current = number == lesson.number
        face = ui.slab(cell, touch, theme.GOLD if is_current else theme.RAISED)
        dots, digit = cut_bottom(inset(face, 4, 6), 20, 0)
        ink = theme.INK if is_current else theme.CREAM
        ui.canvas.title(str(number), digit, 36, ink)
        if lesson.is_heard if is_current else number in lesson.takes:
            ui.canvas.disc(dots.center, 7, theme.INK if is_current else theme.GREEN)
        elif number in known and not is_current:
            ui.canvas.text("taught", dots, theme.SMALL - 2, theme.MIST)
        else:
            ui.canvas.ring(dots.center, 6, 2, theme.INK if is_current else theme.FADED)
        pressed = number if touch.is_pressed else pressed
    return pressed


def draw_dial(
    canvas: Canvas, rect: FRect, number: str, caption: str, share: float = 0, is_lit: bool = False
) -> None:
    """A number inside a ring that closes on the beat."""
    radius = min(*rect.size, 300) / 2 - 8
    x, y = rect.center
    if is_lit:
        canvas.disc((x, y), radius + 8, theme.GOLD)
    else:
        canvas.disc((x, y), radius, theme.RAISED)
        canvas.disc((x, y), radius - 16, theme.INK)
        canvas.arc((x, y), radius, 16, share, theme.GOLD)
    ink = theme.INK if is_lit else theme.CREAM
    above = around((x, y - radius * 0.52), radius, 36)
    canvas.title(caption, above, 26, ink if is_lit else theme.MIST)
    canvas.title(number, around((x, y + radius * 0.1), radius * 1.4), radius, ink)


def draw_level(canvas: Canvas, rect: FRect, level: float) -> None:
    label, meter = cut_left(rect, 130)
    canvas.text("Microphone", label, theme.NORMAL - 2, theme.MIST, "left")
    for place, bar in enumerate(columns(inset(meter, 0, 4), METER_BARS, 5)):
        canvas.box(bar, theme.GREEN if place < round(level * METER_BARS) else theme.DUSK, 4)
