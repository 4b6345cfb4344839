"""The two sides of the table: a camera, figures or a rival on each, and the count between."""

import math
from collections.abc import Callable, Sequence

from pygame import FRect

from handmorra.games import Game
from handmorra.locale import _
from handmorra.opponents.clues import habit_words
from handmorra.referee import Round
from handmorra.referee.inputs import Pick
from handmorra.ui.kit import CameraView, Canvas, Color, Ui, draw_advice, draw_glove, layout, theme
from handmorra.ui.kit.layout import columns, fixed, rows
from handmorra.ui.kit.marks import draw_balloon
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.match import count
from handmorra.ui.match.clash import ACT, draw_clash
from handmorra.ui.match.figures import SEAT_KEYS, draw_figures, figure_keys
from handmorra.ui.match.view import MatchView, Moment, expression_of, inward, line_of
from handmorra.ui.words import (
    figures_of,
    number_word,
    short_seat_name,
    sign_name,
)

# Seconds: for the card to turn away, for the fingers to open, and for the hand to land.
TURN = 0.1
OPEN = 0.15
LAND = 0.3
# Seconds for a call's balloon to reach its size.
BURST = 0.1
# Seconds for the next card to be dealt.
DEAL = 0.2
# Seconds for the rival's hop or shudder.
REACTION = 0.5
# The share of the glove's size by which it is raised.
PUMP_HEIGHT = 0.13
TABLE_HEIGHT = 68
CHIP_WIDTH = 84
# From the middle of the side up to a remark, which the ring between the sides must not cover.
RING = 135
# The room above the rival's head, for what they say.
HEADROOM = 88
PAPER: Color = (250, 232, 196)
FOLD: Color = (206, 178, 130)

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

Picker = Callable[[Pick], None]


class Side:
    """One frame of a side. With no `rival`, it is a person's, and holds only the glove."""

    def __init__(self, canvas: Canvas, rect: FRect, color: Color, rival: str | None) -> None:
        self._canvas, self._rect, self._color, self._rival = canvas, rect, color, rival
        self._faces_right = rect.centerx < canvas.whole.centerx
        self._table = rows(rect, [1, fixed(TABLE_HEIGHT)])[1]
        foot, way = self._table.top, -1 if self._faces_right else 1
        size = min(0.54 * rect.w, rect.h - TABLE_HEIGHT - HEADROOM) if rival else rect.w
        hand_x = rect.centerx - (way * 0.135 * rect.w if rival else 0)
        self._hand = layout.around((hand_x, foot - 16 - size / 2), size)
        self._bust = layout.around((rect.centerx + way * 0.25 * rect.w, foot + 6 - size / 2), size)
        self._label = layout.around((hand_x, foot - 22), 0.46 * rect.w, 44)
        if not rival:
            self._label = layout.around(self._table.center, rect.w - 16, 44)

    def draw_scene(self, edge: Color, expression: Expression, age: float) -> None:
        """A rival hops for joy and shudders with dismay, for a moment after the verdict."""
        canvas, bust, table = self._canvas, self._bust.copy(), layout.inset(self._table, 5, 0)
        canvas.box(self._rect, theme.mixed(theme.PANEL, self._color, 0.13), 22)
        if age < REACTION:
            left = 1 - age / REACTION
            if expression is Expression.DISMAYED:
                bust.x += 7 * left * math.sin(45 * age)
            elif expression is Expression.JOYFUL:
                bust.y += 16 * left * abs(math.cos(14 * age))
        if self._rival:
            with canvas.clipped(layout.inset(self._rect, 4)):
                halo = theme.mixed(theme.PANEL, self._color, 0.3)
                canvas.disc(self._bust.center, bust.w * 0.47, halo)
            draw_portrait(canvas, self._rival, bust, expression)
        table.h -= 5
        wood = theme.mixed(theme.INK, self._color, 0.12)
        canvas.box(table, wood, 17)
        canvas.box(FRect(table.topleft, (table.w, 20)), wood, 0)
        canvas.box(FRect(table.topleft, (table.w, 5)), theme.mixed(theme.INK, self._color, 0.45), 0)
        canvas.outline(self._rect, edge, 5, 22)

    def draw_sealed(self, is_sealed: bool, lift: float, age: float) -> None:
        """The fist is raised by `lift`. The card was dealt `age` seconds ago."""
        fist = self._hand.move(0, -self._hand.h * PUMP_HEIGHT * lift)
        draw_glove(self._canvas, "stone", fist, self._color, mirrored=self._faces_right)
        if is_sealed:
            self._draw_card(layout.ease_out(age / DEAL))
        else:
            # With no card before it, a fist would pass for a stone or a count of none.
            self._canvas.pill(_("Waiting…"), self._label, theme.NORMAL, theme.MIST)

    def draw_revealed(self, sign: str, name: str, age: float) -> None:
        canvas, color = self._canvas, self._color
        hand = self._hand.move(0, -self._hand.h * 0.08 * (1 - layout.overshoot(age / LAND)))
        draw_glove(canvas, sign, hand, color, opened=age / OPEN, mirrored=self._faces_right)
        if self._rival and age < TURN:
            self._draw_card(1 - age / TURN)
        else:
            canvas.pill(name, self._label, theme.LARGE, color, theme.INK)

    def draw_history(self, game: Game, rounds: Sequence[Round]) -> None:
        """The last throws lie on the table, the newest on the right. Whoever scored is lit."""
        canvas, room = self._canvas, layout.around(self._table.center, self._table.w - 28, 46)
        chips = columns(room, [fixed(CHIP_WIDTH)] * int((room.w + 8) // (CHIP_WIDTH + 8)), 8)
        for played, chip in zip(rounds[-len(chips) :], chips, strict=False):
            canvas.box(chip, theme.INK, 12)
            for side, half in enumerate(columns(chip, 2, 0)):
                sign, call = game.split(played.moves[side])
                color = theme.SEAT_COLORS[played.seats[side]]
                if played.points[side]:
                    canvas.box(half, theme.mixed(theme.INK, color, 0.6), 12)
                if call is None:
                    draw_glove(canvas, sign, half, color, mirrored=side == 0)
                else:
                    fingers, called = rows(half, [4, 3], -2)
                    canvas.title(sign, fingers, 26, theme.CREAM if played.points[side] else color)
                    canvas.text(_("“{call}”").format(call=call), called, 18, theme.CREAM)

    def draw_line(self, words: str) -> None:
        rect, bust = self._rect, self._bust
        y = max(rect.y + 52, min(bust.top - 56, rect.centery - RING))
        balloon = layout.around((rect.centerx, y), min(rect.w - 40, 460), 72)
        draw_balloon(self._canvas, balloon, bust.center)
        self._canvas.title(words, layout.inset(balloon, 14, 2), 28, theme.INK)

    def draw_call(self, number: int, word: str, age: float) -> None:
        """A shout that bursts from the rival, in all the room above the hand."""
        canvas, full = self._canvas, layout.inset(self._rect, 16)
        full.h = min(self._hand.top + 6 - full.y, 140)
        balloon = full.scale_by(0.86 + 0.14 * layout.overshoot(age / BURST))
        draw_balloon(canvas, balloon, self._bust.center, theme.GOLD)
        shout = f"{number} · {word.upper()}!"
        canvas.title(shout, full.scale_by(0.8, 1), 0.76 * full.h, theme.INK)

    def draw_read(self, habit: str | None, age: float) -> None:
        """Right above the hand that the player is watching. `habit` is what gave them away."""
        canvas, height = self._canvas, layout.clamp(70 + len(habit), 104, 136) if habit else 56
        balloon = rows(layout.inset(self._rect, 16), [fixed(height), 1])[0]
        balloon.y -= 22 * (1 - layout.overshoot(age / LAND))
        draw_balloon(canvas, balloon, self._bust.center, theme.VIOLET)
        top, below = rows(layout.inset(balloon, 12, 4), [fixed(42), 1], 0)
        # Translators: the rival has foreseen the player's move.
        canvas.title(_("I read you!"), top, 34, theme.INK, "left")
        if habit:
            canvas.text(habit, below, theme.NORMAL + 1, theme.INK, "left")

    def _draw_card(self, turned: float) -> None:
        """An envelope, `turned` of the way from edge-on to flat."""
        canvas, color = self._canvas, self._color
        centre = self._hand.centerx, self._table.top - 34
        card = layout.around(centre, 150, max(8, 76 * layout.clamp(turned)))
        canvas.box(card.inflate(8, 8), theme.INK, 14)
        canvas.box(card, PAPER, 10)
        if turned < 0.98:
            return
        wax = (card.centerx, card.y + 27)
        canvas.line([(card.x + 10, card.y + 8), wax, (card.right - 10, card.y + 8)], 3, FOLD)
        canvas.disc(wax, 20, theme.mixed(color, theme.INK, 0.35))
        canvas.ring(wax, 16, 2, color)
        canvas.title("?", layout.around(wax, 40), 22)
        # Translators: on an envelope that holds the rival's next move.
        canvas.title(_("Sealed"), rows(card, [1, fixed(32)])[1], theme.NORMAL + 1, theme.INK)


class Stage:
    """One frame of the two sides."""

    def __init__(
        self, ui: Ui, view: MatchView, moment: Moment, shown: Round | None, pick: Picker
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
        # The people who have yet to choose a figure. The digits are the first one's.
        self._choosers = [seat for seat in view.table.people_up if seat not in moment.locked]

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
        is_reacting = read or self._is_within(REACTION)
        face = expression_of(view, seat, self._last if is_reacting else self._shown)
        table.draw_scene(self._edge(side), face, self._age)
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
        draw_advice(canvas, rect, moment.notice, moment.advice)

    def _draw_timing(self, centre: layout.Point, side: int) -> None:
        """Early or late. It clears before the next beat, so that a repeat is seen to be new."""
        timing = self._last.timing[side] if self._last and self._setup.is_on_beat else None
        if timing is not None and self._is_within(min(TIMING_SHOWN, 0.6 * self._view.period)):
            count.draw_timing(self._canvas, centre, timing)

    def _draw_halves(self, rect: FRect) -> None:
        """Each person has the half of the picture on the side where their seat is up."""
        for y in range(round(rect.y) + 14, round(rect.bottom) - 20, 30):
            self._canvas.box(FRect(rect.centerx - 2, y, 4, 16), theme.CREAM, 2)
        halves = columns(layout.inset(rect, 14), 2, 2 * count.RADIUS)
        for seat, half in zip(self._up, halves, strict=True):
            if self._setup.seat(seat).is_person:
                name, color = short_seat_name(self._setup, seat), theme.SEAT_COLORS[seat]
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
        labels = {sign: keys[place : place + 1] for place, sign in enumerate(signs)}
        marks, barred = (thrown[side], thrown[1 - side]), self._moment.asking and not self._open
        ui, send, off = self._ui, self._pick, signs if barred else ()
        draw_figures(ui, room, game, labels, seat, lambda it: send(Pick(seat, it)), marks, off)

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
            ring = layout.around(centre, 2 * radius)
            draw_clash(canvas, ring, actors[side], actors[1 - side], share, side == 1)
        elif moment.until_beat is None:
            count.draw_medallion(canvas, centre, _("vs"), moment.progress)
        else:
            view = self._view
            count.draw_count(canvas, centre, view.countdown, moment.until_beat, view.period)
