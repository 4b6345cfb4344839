"""The rival's entrance, shown while the game is solved and its libraries load."""

import math
from collections.abc import Callable

from handmorra.referee.setup import Setup
from handmorra.theory import equilibrium_mix
from handmorra.ui.app import App
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.match.count import STROKE
from handmorra.ui.scenes.match.medallion import draw_medallion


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
