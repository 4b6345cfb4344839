"""The table as both a match and a replay show it: the score, the two sides, and the verdict."""

import math

from pygame import FRect

from handmorra.referee.events import Round
from handmorra.referee.inputs import Pick
from handmorra.ui.kit.camera_view import CameraView
from handmorra.ui.kit.easing import clamp
from handmorra.ui.kit.layer import Layer
from handmorra.ui.kit.layout import cut_bottom, cut_top
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match.count import STROKE, Countdown
from handmorra.ui.scenes.match.scoreboard import draw_scoreboard, scoreboard_height
from handmorra.ui.scenes.match.stage import Stage
from handmorra.ui.scenes.match.verdict import draw_verdict
from handmorra.ui.scenes.match.view import MatchView, Moment

# Seconds for which the hands of a round stay open if no beat calls them back sooner.
SHOWN = 1.8
# Seconds that they stay open even after a throw that came just before the next beat.
BRIEFEST = 0.35
# Seconds before a fast beat at which they close: any sooner, and they could not be read.
LAST_MOMENT = 0.2
# Seconds for which a new score is lit.
LIT = 0.35


class Board:
    """`draw` returns the figure that was clicked, if any. A replay draws it in `ui.inert()`."""

    def __init__(self) -> None:
        self._camera = CameraView()
        self._score = Layer()
        # The latest verdict, and when its hands close. That is settled once, so they never reopen.
        self._latest: object = None
        self._closes_at = -math.inf

    def draw(self, ui: Widgets, rect: FRect, view: MatchView, moment: Moment) -> Pick | None:
        top, rest = cut_top(rect, scoreboard_height(view.setup))
        bottom, stage = cut_bottom(rest, 104 if view.setup.game.calling else 80)
        closes_at = self._closing_time(view, moment)
        # The round that is told, unless the next throw has begun.
        told = view.verdict if isinstance(view.verdict, Round) and not view.revealed else None
        shown = told if view.end or moment.now < closes_at else None
        up = shown.seats if shown else view.table.up
        number = shown.round if shown else view.round
        lit = told.scorer if told and moment.motion_since(view.verdict_at) < LIT else None
        score = (
            view.table,
            view.stakes,
            view.tempo,
            view.missed_beats,
            view.strikes,
            number,
            up,
            lit,
        )
        self._score.draw(
            ui.canvas, top, score, lambda: draw_scoreboard(ui.canvas, top, view, up, number, lit)
        )
        pick = Stage(ui, view, moment, shown, closes_at).draw(stage, self._camera)
        draw_verdict(ui.canvas, bottom, view, moment, shown is not None)
        return pick

    def _closing_time(self, view: MatchView, moment: Moment) -> float:
        """When the hands of the latest throw close."""
        if view.revealed:
            return math.inf
        if view.thrown and view.verdict is not self._latest:
            self._latest = view.verdict
            self._closes_at = _closing_before_beat(view, moment)
        return self._closes_at


def _closing_before_beat(view: MatchView, moment: Moment) -> float:
    latest = view.verdict_at + SHOWN
    if moment.until_beat is None:
        return latest
    count = Countdown.of(view.period, view.is_counting_in)
    warning = max(LAST_MOMENT, count.counts * count.step - STROKE / 2)
    return clamp(moment.now + moment.until_beat - warning, view.thrown_at + BRIEFEST, latest)
