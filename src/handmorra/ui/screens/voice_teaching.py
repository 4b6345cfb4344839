"""Teaching a player's own words for the numbers: each is said on a beat, and then tried."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pygame
from pygame import FRect

from handmorra.games import MORRA, Game
from handmorra.locale import _, all_of
from handmorra.referee import call_window
from handmorra.storage.profiles import Profile, stored_profile, update_profile
from handmorra.ui import App, Job, Screen
from handmorra.ui.kit import draw_tick, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows, upto
from handmorra.ui.match.count import FLASH
from handmorra.ui.planning import language_of
from handmorra.ui.screens.cards import Question
from handmorra.voice.detector import word_in
from handmorra.voice.listener import Heard, Listener
from handmorra.voice.recognizer import Voice, WordRecognizer, learn_voice
from handmorra.voice.spectrum import Samples

# Seconds between beats: near enough to play for the words to sound alike, with time to read.
PERIOD = 1.25
# Beats from the start to the first word, and from each word to the next.
COUNT_IN, TURNOVER = 3, 2
# After so many silent beats in a row it waits for the player.
MOST_MISSES = 4

# Seconds for which a word that was tried out stays on the dial.
HEARD_FOR = 1.5


class VoiceLesson:
    def __init__(self, numbers: Sequence[int]) -> None:
        self.numbers = numbers
        # By number, in the order in which they were said.
        self.takes: dict[int, list[Samples]] = {}
        # The beat of the coming take, or None while nothing is being taught.
        self.due: float | None = None
        self.misses = 0
        self._waiting: deque[int] = deque()
        self._loudest: Samples | None = None
        self._listener = Listener(None)

    @property
    def number(self) -> int | None:
        """The number that is being taught."""
        return self._waiting[0] if self._waiting else None

    @property
    def is_heard(self) -> bool:
        """Whether the open beat has its word."""
        return self._loudest is not None

    @property
    def level(self) -> float:
        return self._listener.level

    def start(self, numbers: Iterable[int], now: float) -> None:
        self._waiting = deque(numbers)
        self.resume(now)

    def resume(self, now: float) -> None:
        self.misses = 0
        self._expect(now + COUNT_IN * PERIOD)

    def redo(self, now: float) -> None:
        """Ask again for the last word that was heard."""
        before = [number for number in self.takes if number not in self._waiting][-1:]
        self.start([*([] if self.is_heard else before), *self._waiting], now)

    def skip(self, now: float) -> None:
        self.start(list(self._waiting)[1:], now)

    def hear(self, pieces: Iterable[tuple[float, Samples]], now: float) -> None:
        words = [word for t, samples in pieces for word in self._listener.feed(samples, t)]
        if self.due is None:
            return
        window = call_window(self.due, PERIOD)
        for word in (it for it in words if isinstance(it, Heard)):
            if window.opens <= word.began <= window.closes and word_in(word.samples):
                # A click or a breath may share the beat with the word.
                heard = [word.samples] if self._loudest is None else [self._loudest, word.samples]
                self._loudest = max(heard, key=lambda samples: float(np.square(samples).sum()))
        if now >= window.deadline:
            self._close_beat(self.due, now)

    def _close_beat(self, due: float, now: float) -> None:
        self.misses = self.misses + 1 if self._loudest is None else 0
        beats = 1
        if self._loudest is not None:
            number = self._waiting.popleft()
            self.takes.pop(number, None)
            self.takes[number], beats = [self._loudest], TURNOVER
        due += beats * PERIOD
        # A window that was dragged or asleep has slept through its beats.
        self._expect(due if due > now - PERIOD / 2 else now + COUNT_IN * PERIOD)

    def _expect(self, due: float) -> None:
        self._loudest = None
        self.due = due if self._waiting and self.misses < MOST_MISSES else None
        if self.due is not None:
            # The next take may begin before this one is closed.
            self._listener.expect(due, PERIOD)
            self._listener.expect(due + PERIOD, PERIOD)


async def teach_voice(app: App, game: Game, profile: str) -> None:
    """Raises HandmorraError if there is no microphone."""
    with VoiceTeaching(app, game, stored_profile(profile, app.warn).voice) as screen:

        def taught(stored: Profile) -> Profile:
            """Onto the voice as it is stored now: another game may have taught it meanwhile."""
            return replace(stored, voice=learn_voice(screen.lesson.takes, stored.voice)[0])

        while True:
            if await screen:
                with app.reporting():
                    update_profile(profile, taught, app.warn)
                    return app.warn(_("The game has learnt your words."))
            elif not screen.lesson.takes:
                return None
            else:
                title, loss = _("Leave without saving?"), _("The words that you said are lost.")
                if await Question(app, title, loss, _("Leave"), _("Stay")):
                    return None


class VoiceTeaching(Screen[bool | None]):
    """Gives True when the lesson's takes are to be saved."""

    def __init__(self, app: App, game: Game, old: Voice | None) -> None:
        super().__init__(app)
        self.lesson = VoiceLesson((game.calling or MORRA.calling).calls)
        self._old, self._language = old, language_of(app.settings, game)
        self._microphone = app.equipment.open_microphone()
        self._learning: Job[tuple[Voice, list[str]]] | None = None
        # Hears with the new voice, so that it can be tried before it is saved.
        self._trial: Listener | None = None
        self._heard: Heard | None = None
        self._before = app.now

    def update(self) -> None:
        lesson, now, pieces = self.lesson, self.app.now, self._microphone.read()
        if lesson.due is not None:
            beats = math.ceil((lesson.due - now) / PERIOD)
            if 0 <= beats < math.ceil((lesson.due - self._before) / PERIOD):
                self.app.sounds.play("tick" if beats else "beat", listening=True)
        self._before = now
        lesson.hear(pieces, now)
        if lesson.number is not None:
            self._learning = self._trial = self._heard = None
        elif lesson.takes and self._learning is None:
            takes = dict(lesson.takes)
            self._learning = Job(lambda _progress: learn_voice(takes, self._old))
        elif self._learning and self._learning.is_done and (learnt := self._learning.result):
            if self._trial is None:
                self._trial = Listener(WordRecognizer(self._language, learnt[0]))
                self.ui.focus = "go"
            for word in (it for t, samples in pieces for it in self._trial.feed(samples, t)):
                self._heard = word if isinstance(word, Heard) else self._heard

    def on_press(self) -> None:
        self.app.sounds.play("click", listening=True)

    def close(self) -> None:
        self._microphone.close()

    def _start(self, numbers: Sequence[int]) -> None:
        self.lesson.start(numbers, self.app.now)

    def _resume(self) -> None:
        if self._microphone.trouble:
            self._microphone.close()
            self._microphone = self.app.equipment.open_microphone()
        self.lesson.resume(self.app.now)

    def draw(self) -> None:
        canvas = self.canvas
        body = self.ui.header(_("Teach your words"))
        tiles, stage, buttons = rows(body, [fixed(84), 1, fixed(62)], 16)
        canvas.panel(stage)
        above, level = rows(inset(stage, 24, 18), [1, fixed(30)])
        dial, words = columns(above, [2, 3], 20)
        title, note = rows(words, [fixed(96), upto(220)], 4)
        heading, remark = self._words()
        canvas.title(heading, title, theme.TITLE, theme.GOLD, "left")
        canvas.text(self._microphone.trouble or remark, note, 28, align="left", top=True)
        self._draw_dial(dial)
        label, bar = columns(level, [fixed(150), 1])
        canvas.text(_("Microphone"), label, color=theme.MIST, align="left")
        self.ui.meter(inset(bar, 0, 6), self.lesson.level)
        self._draw_buttons(buttons)
        with self.ui.inert(self.lesson.number is not None):
            self._draw_tiles(tiles)

    def _words(self) -> tuple[str, str]:
        lesson, job = self.lesson, self._learning
        if lesson.number is not None and lesson.due is None:
            remedy = _("Speak up. If the green bar never moves, the microphone is off.")
            return _("Nothing is heard"), remedy
        if lesson.number is not None:
            note = _("Say it again.") if lesson.misses else _("Say it when the ring closes.")
            request = _("Say your word for {number}").format(number=lesson.number)
            return request, _("Got it!") if lesson.is_heard else note
        if job is None:
            about = _("Use any language. Say each number once, as loudly as you will play.")
            return _("Your own words"), about + "\n\n" + _("No sound is stored.")
        if job.result is None:
            return _("Not learnt") if job.failure else _("Learning your words…"), job.failure or ""
        voice, notes = job.result[0], job.result[1][:1]
        if missing := [str(it) for it in lesson.numbers if it not in voice.numbers]:
            italian = _("Say {numbers} in Italian.")
            rest = italian if self._language == "it" else _("Say {numbers} in English.")
            notes.append(rest.format(numbers=all_of(missing)))
        how = _("Say any number, or press one to teach it again.")
        return _("Try it"), "\n".join([how, *notes])

    def _draw_dial(self, rect: FRect) -> None:
        """A number inside a ring that closes on the beat. In the trial, the word that was heard."""
        canvas, lesson, heard, now = self.canvas, self.lesson, self._heard, self.app.now
        shown, share, is_lit = "…" if lesson.number is None else str(lesson.number), 0.0, False
        if lesson.due is not None and not lesson.is_heard:
            until = lesson.due - now
            share, is_lit = (1 - until / PERIOD) * (until > 0), -FLASH < until <= 0
        elif heard and now < heard.ended + HEARD_FOR:
            is_lit = heard.number is not None
            shown = str(heard.number) if is_lit else "?"
        radius = min(*rect.size, 300) / 2
        canvas.disc(rect.center, radius, theme.GOLD if is_lit else theme.RAISED)
        if not is_lit:
            canvas.disc(rect.center, radius - 16, theme.INK)
            canvas.arc(rect.center, radius, 16, share, theme.GOLD)
        ink = theme.INK if is_lit else theme.CREAM
        canvas.title(shown, around(rect.center, radius * 1.4), radius, ink)

    def _draw_buttons(self, rect: FRect) -> None:
        ui, lesson, now = self.ui, self.lesson, self.app.now
        left, middle, right = columns(rect, 3, 20)
        go = partial(ui.button, "go", middle, primary=True, size=28)
        if lesson.number is not None:
            redo, skip = partial(lesson.redo, now), partial(lesson.skip, now)
            ui.button("redo", left, _("Redo"), redo, hint="R", key=pygame.K_r, focusable=False)
            ui.button("skip", right, _("Skip"), skip, hint="S", key=pygame.K_s, focusable=False)
            if lesson.due is None:
                go(_("Go on"), self._resume)
        elif self._learning:
            go(_("Save"), self.gives(True), enabled=self._trial is not None)
        else:
            go(_("Start"), partial(self._start, lesson.numbers))

    def _draw_tiles(self, rect: FRect) -> None:
        """Each number, which is ticked once it has a word, and pressed to teach it alone."""
        lesson, known = self.lesson, self._old.numbers if self._old else ()
        cells = columns(rect, [upto(110)] * len(lesson.numbers), 10)
        for number, cell in zip(lesson.numbers, cells, strict=True):
            is_up = number == lesson.number
            color, ink = (theme.GOLD, theme.INK) if is_up else (theme.RAISED, theme.CREAM)
            face = self.ui.slab(f"number-{number}", cell, partial(self._start, [number]), color)
            digit, tick = rows(inset(face, 4, 6), [1, fixed(20)], 0)
            self.canvas.title(str(number), digit, 36, ink)
            if not is_up and (number in lesson.takes or number in known):
                tint = theme.GREEN if number in lesson.takes else theme.MIST
                draw_tick(self.canvas, tick.center, 22, tint)
