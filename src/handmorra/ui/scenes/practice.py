"""The short, slow practice before a game's first match: into the frame, each move, the beat."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import Enum, auto
from statistics import median

import pygame
from pygame import FRect

from handmorra.games.shapes import shape_of
from handmorra.hands.advice import advise
from handmorra.hands.classify.fit import family_of
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.dwell import Dwell
from handmorra.hands.identity.playing import PlayingHands
from handmorra.live.plan import Plan
from handmorra.reasons import Advice, Punctuality
from handmorra.referee.auto_pause import IDLE
from handmorra.storage.profiles import update_profile
from handmorra.throws.trigger import Sight
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked, draw_tilt
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import Point, columns, cut_bottom, cut_right, cut_top, inset
from handmorra.ui.kit.marks import draw_tick
from handmorra.ui.match.announcer import CountSounds
from handmorra.ui.match.count import Countdown, draw_count, draw_timing
from handmorra.ui.match.view import Steady
from handmorra.ui.words import figures_of, label_of, sentence, sign_name
from handmorra.wording import worded

# Seconds for which a hand is kept well in the frame, or a move is shown.
HOLD = 0.6

PERIOD = 2.5
# Seconds either side of a beat within which a throw is taken to be meant for it.
REACH = 0.8
# Seconds for which the sign must then stay, so that a flicker is not timed.
SETTLE = 0.12
THROWS = 3
# Seconds. A throw further than this from the middle one was a slip, and not a delay.
AGREEMENT = 0.2
# Only the latest throws are compared, so that the first fumbles are forgotten.
REMEMBERED = 6

# Seconds for which a lesson that was passed stays up.
PRAISE = 0.6
# Seconds for which a throw is called early, on the beat or late.
VERDICT_SHOWN = 1.3
COUNT = Countdown.of(PERIOD, is_counting_in=True)


class Holding:
    """Waits for a hand that passes a test to be held."""

    def __init__(self, passes: Callable[[Sight, float], bool]) -> None:
        self._passes = passes
        self._dwell = Dwell(HOLD)

    @property
    def progress(self) -> float:
        return self._dwell.progress

    def see(self, t: float, sight: Sight | None, light: float) -> None:
        if self.progress < 1:
            self._dwell.update(t, sight is not None and self._passes(sight, light))


class Timing:
    """Times the opening of a fist against a slow beat, as the camera sees it."""

    def __init__(self, sign: str, start: float) -> None:
        self.sign = sign
        self.due = start + PERIOD
        # Seconds after the beat, for each throw that was seen.
        self.latenesses: list[float] = []
        # When the last beat was judged, and its throw's lateness, or None if it had no throw.
        self.last: tuple[float, float | None] | None = None
        self._formed: float | None = None
        self._was_closed = False

    def see(self, t: float, sign: str | None) -> None:
        """`sign` is None with no hand in view."""
        if sign == self.sign:
            self._formed = t if self._formed is None else self._formed
        elif sign is not None:
            self._formed, self._was_closed = None, True
        if self._formed is not None and t - self._formed >= SETTLE:
            if self._was_closed and abs(self._formed - self.due) <= REACH:
                self.latenesses.append(self._formed - self.due)
                self._next(t, self.latenesses[-1])
            self._was_closed = False
        if t > self.due + REACH + SETTLE:
            self._next(t, None)

    @property
    def delay(self) -> float | None:
        return usual_lateness(self.latenesses)

    @property
    def progress(self) -> float:
        return 1.0 if self.delay is not None else min(len(self.latenesses), THROWS - 1) / THROWS

    def _next(self, t: float, lateness: float | None) -> None:
        self.last = t, lateness
        self.due += PERIOD


def usual_lateness(latenesses: Sequence[float]) -> float | None:
    """The median of the throws that agree with one another, once enough of them do."""
    latest = latenesses[-REMEMBERED:]
    for centre in sorted(latest, key=lambda it: abs(it - median(latest))):
        near = [it for it in latest if abs(it - centre) <= AGREEMENT]
        if len(near) >= THROWS:
            return median(near)
    return None


def keep_delay(app: App, profile: str, delay: float) -> None:
    with app.reporting():
        update_profile(profile, lambda it: replace(it, delay=round(delay, 3)), app.warn)


class PracticeStep(Enum):
    """The steps besides showing each sign."""

    FRAME = auto()
    BEAT = auto()


class PracticeEnd(Enum):
    PASSED = auto()
    # The player went through it, but passed over a step.
    PARTLY_PASSED = auto()
    SKIPPED = auto()


class PracticeScene(Scene):
    """A step ends when the player has got it or skips it. `then` is told how it all went."""

    def __init__(self, app: App, plan: Plan, then: Callable[[PracticeEnd], None]) -> None:
        super().__init__(app)
        self._then, self._profile, self._game = then, plan.profiles[0], plan.setup.game
        self._hand_source = app.hand_source(plan.source)
        self._reader = Reader(self._game, self._profile.fits.get(family_of(self._game)))
        self._playing = PlayingHands(1)
        self._camera, self._advice = CameraView(), Steady()
        self._metronome = CountSounds(app.sounds)
        signs = figures_of(self._game)
        self._steps: list[PracticeStep | str]
        if self._game.calling:
            # Everyone can count, and morra's lesson goes on to the beat.
            self._open_hand, self._steps = signs[-1], [PracticeStep.FRAME, signs[0], signs[2]]
        else:
            self._open_hand = next((it for it in signs if shape_of(it) != "stone"), signs[0])
            beat = [PracticeStep.BEAT] if plan.setup.is_on_beat else []
            self._steps = [PracticeStep.FRAME, *signs, *beat]
        self._index = 0
        self._end = PracticeEnd.PASSED
        self._sight: Sight | None = None
        self._hand_at = app.now
        self._begin()

    @property
    def pointable(self) -> Collection[str] | None:
        return "skip", "skip-step", "back"

    def _begin(self) -> None:
        step, now = self._steps[self._index], self._hand_source.now
        self._began = now
        self._passed_at: float | None = None
        self._lesson: Holding | Timing
        if step is PracticeStep.BEAT:
            self._lesson = Timing(self._open_hand, now + 1)
        elif step is PracticeStep.FRAME:
            self._lesson = Holding(lambda sight, light: advise(sight.hand, light) is None)
        else:
            self._lesson = Holding(lambda sight, _: _clear_sign(sight) == step)

    def update(self) -> None:
        lesson, now = self._lesson, self._hand_source.now
        for seen in self._hand_source.poll():
            (hand,) = self._playing.follow(seen.t, seen.hands, False)
            self._sight = Sight(hand, self._reader.read(hand)) if hand else None
            self._hand_at = self.app.now if hand else self._hand_at
            if isinstance(lesson, Holding):
                lesson.see(seen.t, self._sight, seen.light)
            elif self._passed_at is None:
                lesson.see(seen.t, self._sight.reading.sign if self._sight else None)
        is_counting = isinstance(lesson, Timing) and self._passed_at is None
        self._metronome.follow(now, self._beat(now) if is_counting else None, COUNT)
        if self._passed_at is None and lesson.progress >= 1:
            self._passed_at = now
            self.app.sounds.play("win")
            if isinstance(lesson, Timing) and lesson.delay is not None:
                self._keep_delay(lesson.delay)
        elif self._passed_at is not None and now - self._passed_at > PRAISE:
            self._next_step()
        elif self.app.now - max(self._hand_at, self.app.touched_at or 0.0) > IDLE:
            self.back()

    def _next_step(self) -> None:
        if self._index + 1 < len(self._steps):
            self._index += 1
            self._begin()
        else:
            self._leave(self._end)

    def _beat(self, now: float) -> float:
        """The beat to count to. One that was thrown at early is still counted out."""
        due = self._lesson.due if isinstance(self._lesson, Timing) else now
        is_early = due - now > PERIOD - PRAISE and due - PERIOD > self._began + PERIOD
        return due - PERIOD if is_early else due

    def _keep_delay(self, delay: float) -> None:
        keep_delay(self.app, self._profile.name, delay)
        way = "after" if delay >= 0 else "before"
        self.app.warn(f"You are seen {abs(delay):.2f} s {way} the beat. The game allows for it.")

    def _leave(self, end: PracticeEnd) -> None:
        self.app.pop()
        self._then(end)

    def draw(self) -> None:
        body = self.ui.header("Practice")
        skip = cut_right(cut_top(self.canvas.area, theme.CONTROL_HEIGHT)[0], 230)[0]
        dots, body = cut_bottom(body, 20)
        view, lesson = columns(body, [1.55, 1], 16)
        self._draw_camera(view)
        if isinstance(self._lesson, Timing):
            self._draw_last_throw((view.centerx, view.bottom - 56), self._lesson)
        skip_step, lesson = cut_bottom(lesson, theme.CONTROL_HEIGHT)
        self._draw_lesson(lesson)
        for index in range(len(self._steps)):
            x = dots.centerx + 30 * (index - (len(self._steps) - 1) / 2)
            color = theme.GOLD if index <= self._index else theme.RAISED
            self.canvas.disc((x, dots.centery), 9 if index == self._index else 6, color)
        if self.ui.button("skip", skip, "Skip and play", key=pygame.K_s):
            self._leave(PracticeEnd.SKIPPED)
        elif self.ui.button(
            "skip-step", skip_step, "Skip this step", enabled=self._passed_at is None
        ):
            self._end = PracticeEnd.PARTLY_PASSED
            self._next_step()

    def _draw_camera(self, rect: FRect) -> None:
        sight, hand_source = self._sight, self._hand_source
        hands = [Marked(sight.hand, theme.BLUE, label_of(sight.reading))] if sight else []
        self._camera.draw(self.canvas, rect, hand_source.picture, hands, theme.BLUE)
        light = hand_source.latest.light if hand_source.latest else None
        wanted = advise(sight.hand if sight else None, light)
        advice = None if hand_source.trouble else self._advice.of(wanted, self.app.now)
        if words := worded(advice) if advice else hand_source.trouble:
            strip = cut_top(inset(rect, 16), 96 if hand_source.trouble else 56)[0]
            self.canvas.pill(sentence(words), strip, 32, theme.GOLD)
        if advice is Advice.TURN:
            draw_tilt(self.canvas, FRect(rect.x + 16, rect.bottom - 136, 250, 120))

    def _draw_lesson(self, rect: FRect) -> None:
        canvas, lesson, step = self.canvas, self._lesson, self._steps[self._index]
        canvas.panel(rect)
        title, rest = cut_top(inset(rect, 22), 54, 4)
        bar, rest = cut_bottom(rest, 18)
        note, picture = cut_bottom(rest, 116, 4)
        heading, words = self._words(step)
        canvas.title(heading, title, 38, theme.GOLD)
        canvas.text(words, note, 28)
        now = self._hand_source.now
        if isinstance(lesson, Timing):
            until = self._beat(now) - now
            raised = inset(picture, 40, 30).move(40, 46 - 30 * COUNT.lift(until))
            draw_glove(canvas, lesson.sign, raised, theme.RED, opened=-until / 0.12)
            draw_count(canvas, (picture.x + 62, picture.y + 72), COUNT, until, PERIOD)
        else:
            sign = step if isinstance(step, str) else self._open_hand
            draw_glove(canvas, sign, picture, theme.RED, opened=(now - self._began) / 0.3)
        self.ui.meter(bar, lesson.progress)
        if self._passed_at is not None:
            spot = picture.right - 44, picture.bottom - 44
            canvas.disc(spot, 40, theme.GREEN)
            draw_tick(canvas, spot, 50, theme.INK)

    def _draw_last_throw(self, centre: Point, timing: Timing) -> None:
        if timing.last is None or self._hand_source.now - timing.last[0] > VERDICT_SHOWN:
            return
        lateness = timing.last[1]
        if lateness is None:
            draw_timing(self.canvas, centre, "No throw", None, theme.RED)
        else:
            words = sentence(Punctuality.of(lateness))
            draw_timing(self.canvas, centre, words, lateness, theme.CREAM)

    def _words(self, step: PracticeStep | str) -> tuple[str, str]:
        if step is PracticeStep.FRAME:
            return "Show your hand", "Hold it up in the picture, in good light, near the camera."
        if step is PracticeStep.BEAT:
            shape = sign_name(self._open_hand).lower()
            return "Now the beat", f"Pump a fist on 3, 2, 1, and open it to {shape} on “Go!”"
        if self._game.calling:
            lesson = self._game.rules[0]
        else:
            outcomes = (self._game.judge(step, other) for other in self._game.moves)
            lesson = "\n".join(f"{it.reason}." for it in outcomes if it.points[0])
        name = {"well": "the well", "0": "a fist"}.get(step, sign_name(step).lower())
        return f"Show {name}", lesson


def _clear_sign(sight: Sight) -> str | None:
    return sight.reading.sign if sight.reading.confidence >= CLEAR else None
