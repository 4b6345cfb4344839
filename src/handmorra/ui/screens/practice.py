"""The short, slow practice before a game's first match: into the frame, each move, the beat."""

from collections.abc import Collection
from enum import Enum, auto

import pygame

from handmorra.games import shape_of
from handmorra.hands import Dwell, advise
from handmorra.hands.calibrate.delay import REACH, SETTLE, THROWS, Timing
from handmorra.hands.classify.reader import played
from handmorra.live.equipment import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.locale import N_, _, ngettext
from handmorra.throws.trigger import Sight
from handmorra.ui import App
from handmorra.ui.kit import draw_glove, draw_tick, theme
from handmorra.ui.kit.layout import columns, upto
from handmorra.ui.match.count import draw_timing
from handmorra.ui.screens.camera_panel import PERIOD, CameraPanel, SlowBeat, draw_cue
from handmorra.ui.screens.morra_lesson import give_lesson, keep_delay
from handmorra.ui.words import figures_of, sign_name

# Seconds for which a hand is kept well in the frame, or a move is shown.
HOLD = 0.6
# Friends only learn the count, and no delay is measured, so they throw less often.
FRIENDS_THROWS = 2
# Seconds for which a step that was passed stays up.
PRAISE = 0.6
# Seconds for which a throw is called early, on the beat or late.
VERDICT_SHOWN = 1.3

_REQUESTS = {
    "paper": N_("Show paper"),
    "scissors": N_("Show scissors"),
    "stone": N_("Show stone"),
    "well": N_("Show the well"),
    "0": N_("Show a fist"),
}


class PracticeEnd(Enum):
    PASSED = auto()
    # The player went through it, but passed over a step.
    PARTLY_PASSED = auto()
    SKIPPED = auto()


async def practise(app: App, plan: Plan) -> PracticeEnd | None:
    """For one player or for friends. It may store a delay. None if they go back."""
    setup = plan.setup
    has_lesson = setup.game.calling is not None and setup.players == 1
    # Whoever has chosen to shout does so at once, and tries their fingers in the lesson.
    end = PracticeEnd.PASSED if setup.calls == "voice" else await Practice(app, plan, has_lesson)
    if not has_lesson or end in (None, PracticeEnd.SKIPPED):
        return end
    is_done = await give_lesson(app, plan)
    return None if is_done is None else PracticeEnd.PASSED if is_done else PracticeEnd.SKIPPED


class Step(Enum):
    """The steps besides showing each sign."""

    FRAME = auto()
    BEAT = auto()


class Practice(CameraPanel[PracticeEnd]):
    """A step ends when everyone in view has got it, or it is skipped."""

    asks_to_turn = True

    def __init__(self, app: App, plan: Plan, has_lesson: bool) -> None:
        setup, game = plan.setup, plan.setup.game
        super().__init__(app, game, (*plan.fits, None, None)[: setup.people_in_view], plan.source)
        self._plan, signs = plan, figures_of(game)
        # The morra lesson goes on to the beat.
        beat = [Step.BEAT] if setup.is_on_beat and not has_lesson else []
        self._open_hand = next((it for it in signs if shape_of(it) != "stone"), signs[0])
        if game.calling:
            # Everyone can count, so two counts are enough.
            self._open_hand, signs = signs[-1], (signs[0], signs[2])
        self._steps: list[Step | str] = [Step.FRAME, *signs, *beat]
        self._end, self._is_alone = PracticeEnd.PASSED, len(self.sights) == 1
        self._begin(0)

    @property
    def pointable(self) -> Collection[str]:
        return "skip", "skip-step", "back"

    @property
    def _progress(self) -> float:
        if self.step is not Step.BEAT:
            return sum(min(it.progress, 1) for it in self._dwells) / len(self._dwells)
        throws = min(len(it.latenesses) for it in self._timings)
        if not self._is_alone:
            return throws / FRIENDS_THROWS
        return 1 if self._timings[0].delay is not None else min(throws, THROWS - 1) / THROWS

    def _begin(self, index: int) -> None:
        if index == len(self._steps):
            self.finish(self._end)
            return
        self._index, self.step, self._began = index, self._steps[index], self.hand_source.now
        self._passed_at: float | None = None
        self._dwells = [Dwell(HOLD) for _sight in self.sights]
        self.beat = SlowBeat(self.app, self._began + 1 + PERIOD)
        self._timings = [Timing(self._open_hand, self.beat.nearest) for _sight in self.sights]

    def _skip_step(self) -> None:
        self._end = PracticeEnd.PARTLY_PASSED
        self._begin(self._index + 1)

    def see(self, seen: TrackedFrame) -> None:
        for sight, dwell, timing in zip(self.sights, self._dwells, self._timings, strict=True):
            if self.step is Step.BEAT:
                timing.see(seen.t, sight.reading.sign if sight else None)
            elif dwell.progress < 1:
                dwell.update(seen.t, sight is not None and self._passes(sight, seen.light))

    def _passes(self, sight: Sight, light: float) -> bool:
        if self.step is Step.FRAME:
            return advise(sight.hand, light) is None
        return played(sight.reading) == self.step

    def update(self) -> None:
        super().update()
        now, is_timed = self.hand_source.now, self.step is Step.BEAT
        if self._passed_at is not None:
            if now - self._passed_at > PRAISE:
                self._begin(self._index + 1)
        elif self._progress >= 1:
            self._passed_at = now
            self.app.sounds.play("win")
            if is_timed and self._is_alone and (delay := self._timings[0].delay) is not None:
                keep_delay(self.app, self._plan, delay)
        elif is_timed:
            self.beat.update(now)

    def draw(self) -> None:
        canvas, ui, now = self.canvas, self.ui, self.hand_source.now
        count = {"number": self._index + 1, "count": len(self._steps)}
        picture, card, buttons = self.draw_panel(_("Practice: {number} of {count}").format(**count))
        room = draw_cue(ui, card, *self._words(), self._progress)
        if self.step is Step.BEAT:
            self.beat.draw(canvas, picture, room, self._open_hand)
            for timing, side in zip(self._timings, columns(picture, len(self.sights)), strict=True):
                self._draw_last_throw((side.centerx, side.bottom - 56), timing)
        else:
            sign = self.step if isinstance(self.step, str) else self._open_hand
            draw_glove(canvas, sign, room, theme.RED, opened=(now - self._began) / 0.3)
        if self._passed_at is not None:
            spot = room.right - 44, room.bottom - 44
            canvas.disc(spot, 40, theme.GREEN)
            draw_tick(canvas, spot, 50, theme.INK)
        whole, one = columns(buttons, [upto(360), upto(360)], 20)
        skip = self.gives(PracticeEnd.SKIPPED)
        ui.button("skip", whole, _("Skip and play"), skip, key=pygame.K_s, size=28)
        with ui.inert(self._passed_at is not None):
            ui.button("skip-step", one, _("Skip this step"), self._skip_step, size=28)

    def _draw_last_throw(self, centre: tuple[float, float], timing: Timing) -> None:
        now = self.hand_source.now
        beat = self.beat.nearest(now - (VERDICT_SHOWN - REACH))
        if (lateness := timing.latenesses.get(beat)) is not None:
            if now - beat - lateness < VERDICT_SHOWN:
                draw_timing(self.canvas, centre, lateness)
        elif now > beat + REACH + SETTLE:
            draw_timing(self.canvas, centre, None)

    def _words(self) -> tuple[str, str]:
        game, step = self.game, self.step
        if step is Step.FRAME and self._is_alone:
            return _("Show your hand"), _("Hold it up in good light, near the camera.")
        if step is Step.FRAME:
            return _("Show one hand each"), _("Sit side by side, and keep to your own half.")
        if step is Step.BEAT:
            return _("Now the beat"), _("Pump a fist on 3, 2, 1, and open it like this on “Go!”")
        if game.calling:
            request = ngettext("Show {count} finger", "Show {count} fingers", int(step))
            return _(_REQUESTS[step]) if step == "0" else request.format(count=step), game.rules[0]
        wins = (game.verdict(step, it) for it in game.moves if game.points(step, it)[0])
        # Translators: {sign} is the name of a sign in a player's own game file.
        other = _("Show “{sign}”").format(sign=sign_name(step, game))
        return _(_REQUESTS[step]) if step in _REQUESTS else other, "\n".join(wins)
