"""The two sides of the table: a camera, figures or a glove on each, and the count between."""

from dataclasses import replace

from pygame import FRect

from handmorra.engine.events import Round
from handmorra.engine.observation import Pick
from handmorra.games import MorraGame
from handmorra.reasons import Advice
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import Point, around, columns, cut_bottom, cut_top, inset
from handmorra.ui.kit.marks import draw_tick
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match.count import Count
from handmorra.ui.scenes.match.figures import digits_of, draw_figures
from handmorra.ui.scenes.match.keys import SEAT_KEYS
from handmorra.ui.scenes.match.medallion import RADIUS, draw_count, draw_medallion
from handmorra.ui.scenes.match.rival import draw_revealed, draw_sealed
from handmorra.ui.scenes.match.tilt import draw_tilt
from handmorra.ui.scenes.match.view import MatchView, Moment
from handmorra.ui.words import figures_of, sentence
from handmorra.wording import worded

# A side that is narrower than this has its call above its hand, and not beside it.
NARROW = 300
# A person's side is this much wider, unless the stage is so low that a picture would not fill it.
PERSON_SHARE = 1.3
# Over figures that cannot be chosen yet.
DIMMED = (*theme.PANEL[:3], 150)


class Stage:
    """One frame of the two sides."""

    def __init__(
        self, ui: Widgets, view: MatchView, moment: Moment, shown: Round | None, up: tuple[int, int]
    ) -> None:
        self._ui, self._canvas = ui, ui.canvas
        self._view, self._setup, self._moment = view, view.setup, moment
        self._shown, self._up = shown, up
        self._age = moment.now - view.verdict_at
        self._count = Count.of(view.period, view.is_counting_in)
        # Only the marks on the figures outlast the hands. A call beside a fist would be a throw.
        self._last = view.verdict if isinstance(view.verdict, Round) else None
        if moment.notice or not (self._last and self._last.seats == up):
            self._last = None
        self._open = self._last if shown else None

    def draw(self, rect: FRect, camera: CameraView, dealt: float) -> Pick | None:
        setup, up = self._setup, self._up
        people = [setup.seat(seat).is_person for seat in up]
        pick = None
        if setup.has_camera and all(people):
            left, middle, right = columns(rect, [1, 2.9, 1])
            self._draw_camera(camera, middle, None)
            centre = (middle.centerx, middle.bottom - RADIUS - 4)
        else:
            share = 1 if rect.w > 3 * rect.h else PERSON_SHARE
            left, right = columns(rect, [share if is_person else 1 for is_person in people])
            centre = (left.right + theme.GAP / 2, rect.centery)
        for side, place in enumerate((left, right)):
            if not people[side] or (setup.has_camera and all(people)):
                self._draw_glove_side(place, side, dealt)
            elif setup.has_camera:
                self._draw_camera(camera, place, side)
            else:
                pick = self._draw_figures(place, side) or pick
            if isinstance(setup.game, MorraGame) and (setup.has_camera or not people[side]):
                self._draw_call(place, side, setup.game)
        if setup.has_camera or not any(people):
            self._draw_medallion(centre)
        return pick

    def _sign(self, played: Round | None, side: int) -> str | None:
        return self._setup.game.split(played.moves[side])[0] if played else None

    def _draw_glove_side(self, rect: FRect, side: int, dealt: float) -> None:
        canvas, view, moment, seat = self._canvas, self._view, self._moment, self._up[side]
        color = theme.SEAT_COLORS[seat]
        canvas.box(rect, theme.mixed(theme.PANEL, color, 0.13), 22)
        canvas.outline(rect, color, 5, 22)
        if isinstance(self._setup.game, MorraGame) and rect.w < NARROW:
            rect = cut_top(rect, 84, 0)[1]
        if sign := self._sign(self._shown, side):
            seals = view.opened.get(seat), view.seals.get(seat)
            draw_revealed(canvas, rect, color, sign, self._age, seals)
        else:
            until = moment.until_beat
            lift = moment.progress if until is None else self._count.lift(until)
            draw_sealed(canvas, rect, color, view.seals.get(seat), lift, dealt, moment.now)

    def _draw_camera(self, camera: CameraView, rect: FRect, side: int | None) -> None:
        canvas, moment = self._canvas, self._moment
        edge = theme.RAISED if side is None else theme.SEAT_COLORS[self._up[side]]
        camera.draw(canvas, rect, moment.pixels, self._hands(), edge, self._setup.players < 2)
        if self._setup.players > 1:
            self._draw_halves(rect)
        if side is not None and (sign := self._sign(self._open, side)):
            x = rect.right - 68 if side == 0 else rect.x + 68
            badge = around((x, rect.bottom - 68), 108)
            canvas.box(badge, theme.SMOKE)
            draw_glove(canvas, sign, inset(badge, 4), edge, mirrored=side == 0)
            if sign.isdigit():
                canvas.pill(sign, around(badge.topleft, 60, 50), 38, theme.INK, edge)
        if moment.notice:
            words = around(rect.center, rect.w - 170, 150)
            canvas.box(words, theme.SMOKE)
            canvas.text(sentence(moment.notice), inset(words, 18, 8), 26)
        elif moment.advice:
            strip = cut_top(inset(rect, 14), 44)[0]
            canvas.pill(sentence(worded(moment.advice)), inset(strip, 100, 0), 26, theme.GOLD)
            if moment.advice is Advice.TURN:
                draw_tilt(canvas, FRect(rect.x + 14, rect.bottom - 134, 250, 120))

    def _hands(self) -> list[Marked]:
        """While a round is shown, a hand keeps its thrower's colour, though another is up."""
        colors = {
            theme.SEAT_COLORS[comer]: theme.SEAT_COLORS[seat]
            for seat, comer in zip(self._up, self._view.table.up, strict=True)
            if comer not in self._up and self._setup.seat(seat).is_person
        }
        return [
            replace(hand, color=colors[hand.color]) if hand.color in colors else hand
            for hand in self._moment.hands
        ]

    def _draw_halves(self, rect: FRect) -> None:
        """Each person has the half of the picture on the side where their seat is up."""
        for y in range(round(rect.y) + 14, round(rect.bottom) - 20, 30):
            self._canvas.box(FRect(rect.centerx - 2, y, 4, 16), theme.CREAM, 2)
        for seat, half in zip(self._up, columns(inset(rect, 14), 2, 2 * RADIUS), strict=True):
            if self._setup.seat(seat).is_person:
                name, color = self._setup.seat(seat).name, theme.SEAT_COLORS[seat]
                self._canvas.pill(name, cut_bottom(half, 36)[0], theme.NORMAL, theme.INK, color)

    def _draw_figures(self, rect: FRect, side: int) -> Pick | None:
        canvas, seat, game = self._canvas, self._up[side], self._setup.game
        color = theme.SEAT_COLORS[seat]
        canvas.panel(rect, color, 5)
        room = inset(rect, 16)
        if isinstance(game, MorraGame) or self._setup.players > 1:
            line, room = cut_bottom(room, 30, 6)
            canvas.title(self._prompt(side), line, 26, color)
        marks = self._sign(self._last, side), self._sign(self._last, 1 - side)
        signs = figures_of(game)
        if self._setup.players > 1 and not isinstance(game, MorraGame):
            keys = SEAT_KEYS[seat].upper()
        else:
            keys = digits_of(signs) if self._choosers[:1] == [seat] else ""
        keyed = {sign: keys[place : place + 1] for place, sign in enumerate(signs)}
        sign = draw_figures(self._ui, room, keyed, seat, marks)
        if self._moment.asking and not self._open:
            canvas.box(room.inflate(4, 4), DIMMED)
        return Pick(seat, sign) if sign else None

    @property
    def _choosers(self) -> list[int]:
        """The people who have yet to choose a figure. The digits are the first one's."""
        return [seat for seat in self._view.table.people_up if seat not in self._moment.locked]

    def _prompt(self, side: int) -> str:
        setup, moment, seat = self._setup, self._moment, self._up[side]
        if seat in moment.locked:
            return "Chosen"
        if self._open and isinstance(setup.game, MorraGame):
            return f"Called {setup.game.split(self._open.moves[side])[1]}"
        if moment.asking:
            return "First your call, below" if seat in moment.asking else "Waiting for a call"
        if isinstance(setup.game, MorraGame) and len(self._choosers) > 1:
            name = setup.seat(seat).name
            return f"{name} chooses first" if seat == self._choosers[0] else f"Then {name}"
        return "Choose your hand"

    def _draw_call(self, rect: FRect, side: int, game: MorraGame) -> None:
        if self._open:
            move, rival = self._open.moves[side], self._open.moves[1 - side]
            x = rect.right - 62 if side == 0 else rect.x + 62
            spot = (rect.centerx, rect.y + 52) if rect.w < NARROW else (x, rect.y + 72)
            call = str(game.split(move)[1])
            _draw_bubble(self._canvas, spot, call, game.is_right(move, rival), side)

    def _draw_medallion(self, centre: Point) -> None:
        moment, total = self._moment, ""
        if self._open and isinstance(self._setup.game, MorraGame):
            total = str(sum(int(self._sign(self._open, side) or 0) for side in (0, 1)))
        if moment.until_beat is None:
            caption = "sum" if total else ""
            draw_medallion(self._canvas, centre, total or "vs", moment.progress, caption)
        else:
            period = self._view.period
            draw_count(self._canvas, centre, self._count, moment.until_beat, period, total)


def _draw_bubble(canvas: Canvas, centre: Point, call: str, is_right: bool, side: int) -> None:
    """A call, as speech. One that came true is gold, and ticked."""
    x, y = centre
    way = 1 if side else -1
    ground = theme.GOLD if is_right else theme.CREAM
    bubble = around(centre, 92, 72)
    canvas.box(bubble.inflate(8, 8), theme.INK, 26)
    tail = [(x + 4 * way, y + 32), (x + 34 * way, y + 52), (x + 28 * way, y + 26)]
    canvas.line(tail, 8, theme.INK)
    canvas.box(bubble, ground, 22)
    canvas.polygon(tail, ground)
    canvas.title(call, inset(bubble, 6, 0), 58, theme.INK)
    if is_right:
        spot = (x + 44 * way, y - 22)
        canvas.disc(spot, 17, theme.INK)
        draw_tick(canvas, spot, 20, theme.GREEN)
