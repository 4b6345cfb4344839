"""The two sides of the table: a camera, figures or a rival on each, and the count between."""

import math
from collections.abc import Callable

from pygame import FRect

from handmorra.locale import _
from handmorra.opponents.clues import habit_words
from handmorra.reasons import Advice, Punctuality
from handmorra.referee.events import Round
from handmorra.referee.inputs import Pick
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.camera_view import CameraView, draw_tilt
from handmorra.ui.kit.layout import columns, fixed, rows
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.ui import Ui
from handmorra.ui.match import count
from handmorra.ui.match.clash import ACT, draw_clash
from handmorra.ui.match.figures import SEAT_KEYS, draw_figures, figure_keys
from handmorra.ui.match.rival import REACTION, Side
from handmorra.ui.match.view import MatchView, Moment, expression_of, inward, line_of
from handmorra.ui.words import figures_of, number_word, seat_name, short_name, sign_name
from handmorra.wording import told

# Seconds for which a throw's timing, and the rival's remark, stay if no other verdict comes.
TIMING_SHOWN = 1.6
LINE_SHOWN = 2.6
# Seconds for which his call stays, if his hand is still open, before a remark takes its place.
SHOUT = 1.1
# At speed a hand opens and closes this many times as fast, and so is longer to be read.
HASTE = 3
# The strip at the foot of a picture that people share, where each half has its person's name.
NAMES_HEIGHT = 42
# The width of a lone player's picture, against the rival's side.
PICTURE_SHARE = 1.27

Send = Callable[[Pick], None]


class Stage:
    """One frame of the two sides."""

    def __init__(
        self, ui: Ui, view: MatchView, moment: Moment, shown: Round | None, pick: Send
    ) -> None:
        """`shown` is the round whose hands are still open."""
        self._ui, self._canvas = ui, ui.canvas
        self._view, self._setup, self._moment = view, view.setup, moment
        self._shown, self._pick = shown, pick
        self._up = shown.seats if shown else view.table.up
        self._age = moment.motion_since(view.verdict_at)
        # Only the marks on the figures and the rival's words outlast the hands.
        self._last = view.verdict if isinstance(view.verdict, Round) else None
        if moment.notice or view.revealed or not (self._last and self._last.seats == self._up):
            self._last = None
        self._open = self._last if shown else None

    def draw(self, rect: FRect, camera: CameraView) -> None:
        setup = self._setup
        people = [setup.seat(seat).is_person for seat in self._up]
        is_shared = setup.has_camera and all(people)
        radius = layout.clamp(rect.w / 14, count.RADIUS + 14, count.RADIUS + 38)
        if is_shared:
            left, middle, right = columns(rect, [1, 3.2, 1])
            self._draw_camera(camera, middle, None)
            centre = (middle.centerx, middle.bottom - radius - 12)
        else:
            is_wider = setup.has_camera and setup.players == 1 and people[0]
            left, right = columns(rect, [PICTURE_SHARE if is_wider else 1, 1])
            centre = ((left.right + right.left) / 2, rect.centery)
        for side, place in enumerate((left, right)):
            if is_shared or not people[side]:
                self._draw_glove_side(place, side)
            elif setup.has_camera:
                self._draw_camera(camera, place, side)
            else:
                self._draw_figures(place, side, radius)
        # The ring would cover what is wrong with the camera.
        if not self._moment.notice:
            self._draw_middle(centre, radius)

    def _edge(self, side: int) -> Color:
        seat = self._setup.seat(self._up[side])
        is_gold = seat.team in self._view.stakes.at_match_point
        return theme.GOLD if is_gold else theme.SEAT_COLORS[seat.number]

    def _draw_glove_side(self, rect: FRect, side: int) -> None:
        view, moment, seat, game = self._view, self._moment, self._up[side], self._setup.game
        rival = None if self._setup.seat(seat).is_person else self._setup.rival.id
        table = Side(self._canvas, rect, theme.SEAT_COLORS[seat], rival)
        read = self._last if self._last and self._last.habit else None
        face = expression_of(
            view, seat, self._last if read or self._is_within(REACTION) else self._shown
        )
        table.draw_scene(
            self._edge(side), face, self._age, 0 if moment.reduce_motion else moment.now
        )
        move = view.thrown.get(seat) if self._shown or moment.now < view.closes_at else None
        sign, call = game.split(move) if move else (None, None)
        haste, since_throw = HASTE if view.is_brisk else 1, moment.motion_since(view.thrown_at)
        if sign:
            table.draw_revealed(sign, sign_name(sign, game), haste * since_throw)
        else:
            # The fist keeps the beat, so it pumps even when motion is reduced.
            until = moment.until_beat
            lift = moment.progress if until is None else view.countdown.lift(until)
            table.draw_sealed(seat in view.seals, lift, haste * moment.motion_since(view.closes_at))
        if not rival:
            self._draw_timing((rect.centerx, rect.y + 47), side)
            return
        if side == 1 and not view.is_brisk:
            table.draw_history(game, view.rounds)
        is_talking = not view.rounds or (self._is_within(LINE_SHOWN) and not view.is_brisk)
        if call is not None and (moment.is_still or moment.now - view.thrown_at < SHOUT):
            table.draw_call(call, number_word(self._setup, call), since_throw)
        elif read:
            habit = None if view.is_brisk else habit_words(game, read.clue, read.habit)
            table.draw_read(habit, self._age)
        elif is_talking and (line := line_of(view, seat, self._last)):
            table.draw_line(line)

    def _is_within(self, seconds: float) -> bool:
        return self._moment.now - self._view.verdict_at < seconds

    def _draw_camera(self, camera: CameraView, rect: FRect, side: int | None) -> None:
        canvas, moment = self._canvas, self._moment
        edge = theme.RAISED if side is None else self._edge(side)
        may_crop = self._setup.hands_in_view < 2
        camera.draw(canvas, rect, moment.pixels, moment.hands, edge, may_crop)
        if self._setup.players > 1:
            self._draw_halves(rect)
        if side is not None:
            foot = rect.bottom - (NAMES_HEIGHT if self._setup.players > 1 else 0)
            self._draw_timing((rect.centerx, foot - 47), side)
        if moment.notice:
            words = layout.around(rect.center, rect.w - 40, 260)
            canvas.box(words, theme.SMOKE)
            canvas.text(moment.notice, layout.inset(words, 18, 8), 26)
        elif moment.advice:
            strip = rows(layout.inset(rect, 14), [fixed(56), 1])[0]
            canvas.pill(told(moment.advice), strip, 32, theme.GOLD)
            if moment.advice is Advice.TURN:
                draw_tilt(canvas, FRect(rect.x + 14, rect.bottom - 134, 250, 120))

    def _draw_timing(self, centre: layout.Point, side: int) -> None:
        """Early or late. It clears before the next beat, so that a repeat is seen to be new."""
        timing = self._last.timing[side] if self._last and self._setup.is_on_beat else None
        if timing is not None and self._is_within(min(TIMING_SHOWN, 0.6 * self._view.period)):
            words, color = count.PUNCTUALITIES[Punctuality.of(timing)]
            count.draw_timing(self._canvas, centre, _(words), timing, color)

    def _draw_halves(self, rect: FRect) -> None:
        """Each person has the half of the picture on the side where their seat is up."""
        for y in range(round(rect.y) + 14, round(rect.bottom) - 20, 30):
            self._canvas.box(FRect(rect.centerx - 2, y, 4, 16), theme.CREAM, 2)
        halves = columns(layout.inset(rect, 14), 2, 2 * count.RADIUS)
        for seat, half in zip(self._up, halves, strict=True):
            if self._setup.seat(seat).is_person:
                name, color = short_name(seat_name(self._setup, seat)), theme.SEAT_COLORS[seat]
                place = rows(half, [1, fixed(36)])[1]
                self._canvas.pill(name, place, theme.NORMAL, theme.INK, color)

    def _draw_figures(self, rect: FRect, side: int, radius: float) -> None:
        canvas, seat, game = self._canvas, self._up[side], self._setup.game
        canvas.panel(rect, self._edge(side), 5)
        is_morra, is_alone = game.calling is not None, self._setup.players == 1
        # The ring in the middle covers no figure.
        gutter = fixed((count.RADIUS if is_morra else radius) - 10)
        room = inward(layout.inset(rect, 16), [1, gutter], side)[0]
        room, line = rows(room, [1, fixed(30 * (is_morra or not is_alone))], 6)
        if line.h:
            canvas.title(self._prompt(side), line, 26, theme.SEAT_COLORS[seat])
        signs = figures_of(game)
        if not (is_alone or is_morra) and len(signs) <= len(SEAT_KEYS[seat]):
            keys = SEAT_KEYS[seat].upper()
        else:
            keys = figure_keys(signs).upper() if self._choosers[:1] == [seat] else ""
        thrown = [game.split(move)[0] for move in self._last.moves] if self._last else ["", ""]
        draw_figures(
            self._ui,
            room,
            game,
            {sign: keys[place : place + 1] for place, sign in enumerate(signs)},
            seat,
            lambda sign: self._pick(Pick(seat, sign)),
            marks=(thrown[side], thrown[1 - side]),
            barred=signs if self._moment.asking and not self._open else (),
        )

    @property
    def _choosers(self) -> list[int]:
        """The people who have yet to choose a figure. The digits are the first one's."""
        return [seat for seat in self._view.table.people_up if seat not in self._moment.locked]

    def _prompt(self, side: int) -> str:
        moment, seat = self._moment, self._up[side]
        if seat in moment.locked:
            return _("Chosen")
        if moment.asking and not self._open:
            return _("First your call, below") if seat in moment.asking else _("Waiting…")
        is_second = self._setup.game.calling and seat in self._choosers[1:]
        return _("Waiting…") if is_second else _("Choose your hand")

    def _draw_middle(self, centre: layout.Point, radius: float) -> None:
        """The count, or a shape game's clash, which ends before the next count begins."""
        canvas, moment, played = self._canvas, self._moment, self._open
        if played and played.scorer is not None and not self._setup.game.calling:
            actors = [(played.moves[it], theme.SEAT_COLORS[played.seats[it]]) for it in (0, 1)]
            side = played.seats.index(played.scorer)
            seconds = min(ACT, 0.7 * (self._view.closes_at - self._view.verdict_at))
            share = math.inf if moment.is_still else self._age / seconds
            draw_clash(canvas, centre, radius, actors[side], actors[1 - side], share, side == 1)
        elif moment.until_beat is None:
            count.draw_medallion(canvas, centre, _("vs"), moment.progress)
        else:
            count.draw_count(
                canvas, centre, self._view.countdown, moment.until_beat, self._view.period
            )
