"""The card at the end of a match: the result, one thing to know, and the way on."""

import math
import random
from enum import Enum, auto

import pygame
from pygame import FRect, Vector2

from handmorra.analysis.coach import coach, pupils_of
from handmorra.analysis.record import WINS_FOR_RUNG, Count, Star
from handmorra.locale import _, ngettext, pgettext
from handmorra.opponents.rivals import Mood
from handmorra.reasons import EndReason
from handmorra.referee import Void
from handmorra.ui import App, Card
from handmorra.ui.kit import Canvas, Expression, draw_portrait, marks, theme
from handmorra.ui.kit.layout import Size, around, columns, fixed, inset, rows, upto
from handmorra.ui.match.board import void_words
from handmorra.ui.match.table import Table
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.words import pair_name, seat_name, short_name, side_name, streak_of

# Seconds for the confetti to fall.
SHOWER = 4.0
CONFETTI = 70
# Seconds for which the card stays after a video, if nobody is there to answer it.
LINGER = 3.5
# The room for each star, or each match of a best of three.
BADGE = 68


class Next(Enum):
    ONWARD = auto()
    MISREAD = auto()
    LEAVE = auto()


def series_words(series: Count) -> str:
    """The first seat's wins come first, as that seat stands on the left."""
    # Translators: the matches won by each side.
    return _("Series {won}–{lost}").format(won=series.won, lost=series.lost)


class EndCard(Card[Next]):
    """`onward` names its main button, where that leads to no rematch and no next rival."""

    def __init__(self, app: App, table: Table, onward: str | None) -> None:
        super().__init__(app)
        view, setup = table.view, table.view.setup
        assert view.end
        self._table, self._view, self._setup, self._end = table, view, setup, view.end
        self._onward, self._came = onward, app.now
        if setup.endurance:
            self._is_cheered = (view.end.tempo_reached or 0) > (view.best_tempo or math.inf)
        else:
            team = () if view.end.winner is None else setup.team_of(view.end.winner)
            self._is_cheered = any(seat.is_person for seat in team)
        self._remark = self._coached()

    @property
    def _closes_itself(self) -> bool:
        is_video, touched_at = self._setup.has_camera and not self._setup.live, self.app.touched_at
        return is_video and (touched_at is None or touched_at <= self._view.verdict_at)

    def update(self) -> None:
        if self._closes_itself and self.app.now - self._came > LINGER:
            self.back()

    def back(self) -> None:
        self.finish(Next.LEAVE)

    def draw(self) -> None:
        canvas, winner, news = self.canvas, self._end.winner, self._news()
        if self._is_cheered and not self.app.settings.reduce_motion:
            draw_confetti(canvas, self.app.now - self._came)
        color = theme.GOLD if winner is None else theme.SEAT_COLORS[winner]
        below = 132 * bool(news), 84, 44 * self._setup.has_camera
        height = 338 + sum(it + 18 for it in below if it)
        card = self.ui.card(min(canvas.area.w, 1000), height, color)
        top, line, buttons, foot = rows(card, [1, *map(fixed, below)], 18)
        result, rival = columns(top, [1, fixed(290 * bool(self._setup.computers))], 20)
        headline, scores = rows(result, [fixed(90), 1])
        canvas.title(self._headline(), headline, 64, color)
        self._draw_scores(scores)
        if self._setup.computers:
            self._draw_rival(rival)
        if news:
            self._draw_news(line, news)
        self._draw_buttons(buttons)
        foot = around(foot.center, 560, foot.h)
        if self._closes_itself:
            canvas.pill(_("The window closes by itself. Press a key to stay."), foot, 20)
        elif self._setup.live and not self._table.snapshot.is_idle:
            draw_pointing_hint(canvas, foot)

    def _headline(self) -> str:
        setup, winner = self._setup, self._end.winner
        if self._end.reason is EndReason.MISSED_BEATS:
            return _("A new best!") if self._is_cheered else _("Out of step")
        if winner is None:
            return _("A draw") if self._end.reason is EndReason.STALEMATE else _("Match stopped")
        if any(seat.is_you for seat in setup.team_of(winner)):
            return _("You win!")
        words = ngettext("{names} wins!", "{names} win!", len(setup.team_of(winner)))
        return words.format(names=side_name(setup, winner))

    def _news(self) -> str | None:
        """The one thing that the card says, besides the result."""
        snapshot, end, verdict = self._table.snapshot, self._end, self._view.verdict
        standing = snapshot.standings.get(0)
        if end.reason is EndReason.STOPPED:
            idle = _("Nobody played for two minutes, so the camera was freed.")
            return idle if snapshot.is_idle else snapshot.failure
        if end.reason is EndReason.STALEMATE:
            rounds = self._setup.stalemate_rounds or 0
            return ngettext(
                "{count} round with no point ends the match.",
                "{count} rounds in a row with no point end the match.",
                rounds,
            ).format(count=rounds)
        if end.reason is EndReason.MISSED_BEATS and isinstance(verdict, Void):
            return void_words(self._setup, verdict.reason)[0]
        if end.friendly and not (standing and standing.finish):
            return _("The camera was sure of a throw that was taken back, so this is a friendly.")
        if standing and standing.news:
            return standing.news
        if standing and standing.series.played > 1 and self._setup.players == 2:
            return series_words(standing.series)
        return self._remark

    def _coached(self) -> str | None:
        if self._setup.players != 1 or not (pupils := pupils_of(self._setup, self._view.rounds)):
            return None
        word = coach(self._setup.game, [pupils[0].played], pupils[0].read).debrief
        return word.happened if word else None

    def _draw_news(self, rect: FRect, news: str) -> None:
        """Beside it are the days in a row, the stars if one is new, or the series' matches."""
        canvas, standing = self.canvas, self._table.snapshot.standings.get(0)
        stars = [it in standing.stars for it in Star] if standing and standing.stars else []
        days = standing.days if standing else 0
        matches = []
        if standing and standing.is_ladder and not stars:
            matches = [theme.BLUE] * standing.series.won + [theme.RED] * standing.series.lost
            matches += [theme.RAISED] * (2 * WINS_FOR_RUNG - 1 - len(matches))
        canvas.box(rect, theme.INK)
        hints = [*[fixed(BADGE)] * len(stars or matches), fixed(170 * bool(days)), Size()]
        *badges, streak, words = columns(inset(rect, 18, 6), hints, 6)
        for badge, is_won in zip(badges, stars, strict=False):
            marks.draw_star(canvas, badge.center, BADGE, is_won)
        for badge, color in zip(badges, matches, strict=False):
            canvas.disc(badge.center, BADGE / 2 - 5, color)
            if color != theme.RAISED:
                mark = marks.draw_tick if color == theme.BLUE else marks.draw_cross
                mark(canvas, badge.center, 34, theme.INK)
        if days:
            flame, count = rows(streak, [1, fixed(34)], 0)
            marks.draw_flame(canvas, flame)
            canvas.title(streak_of(days), count, 24, theme.GOLD)
        canvas.text(news, words, 30)

    def _draw_rival(self, rect: FRect) -> None:
        canvas, rival = self.canvas, self._setup.rival
        face = Expression.CALM if self._end.winner is None else Expression.JOYFUL
        balloon, frame = rows(rect, [fixed(62), 1], 0)
        canvas.box(frame, theme.mixed(theme.PANEL, theme.RED, 0.25))
        draw_portrait(canvas, rival.id, frame, Expression.DISMAYED if self._is_cheered else face)
        line = rival.line(Mood.LOST if self._is_cheered else Mood.WON, len(self._view.rounds))
        if line and self._end.winner is not None:
            marks.draw_balloon(canvas, balloon, (rect.x + 70, 0))
            canvas.title(line, inset(balloon, 12, 1), 25, theme.INK)
        else:
            canvas.title(rival.name, balloon, 30, theme.RED)

    def _draw_scores(self, rect: FRect) -> None:
        """No hand is drawn here, since any hand would be read as a throw."""
        canvas, setup, best = self.canvas, self._setup, self._view.best_tempo
        name_of = pair_name if setup.teams else seat_name
        scores = [(name_of(setup, side), it) for side, it in enumerate(self._view.table.totals)]
        if setup.endurance:
            scores = [(_("Throws a minute"), round(self._end.tempo_reached or 0))]
            scores += [(_("Previous best"), round(best))] if best else []
        for side, cell in enumerate(columns(rect, [upto(300)] * len(scores))):
            (name, points), color = scores[side], theme.SEAT_COLORS[side]
            has_won = side == self._end.winner
            canvas.box(cell, theme.mixed(theme.INK, color, 0.22 * has_won))
            number, label = rows(inset(cell, 10, 8), [1, fixed(40)], 0)
            canvas.title(str(points), number, 110)
            canvas.title(name if setup.endurance else short_name(name), label, 28, color)
            if has_won:
                marks.draw_crown(canvas, (cell.x + 32, cell.y + 28), 40, theme.GOLD)

    def _draw_buttons(self, rect: FRect) -> None:
        ui, snapshot = self.ui, self._table.snapshot
        standing, label = snapshot.standings.get(0), _("Rematch")
        if standing and standing.next_rival:
            label = _("Meet {rival}").format(rival=standing.next_rival.name)
        elif standing and standing.is_ladder and not standing.is_series_over:
            label = _("Next match")
        can_strike = bool(snapshot.strikable) and not snapshot.is_idle
        onward, misread, leave = columns(rect, [1.5, 1 if can_strike else fixed(0), 1])
        go, label = self.gives(Next.ONWARD), self._onward or label
        ui.button("onward", onward, label, go, primary=True, hint="R", key=pygame.K_r, size=34)
        if can_strike:
            strike, key = self.gives(Next.MISREAD), pygame.K_BACKSPACE
            ui.button("misread", misread, _("Misread"), strike, hint="Bksp", key=key, size=26)
        ui.button("leave", leave, pgettext("to the menu", "Leave"), self.back, hint="Esc", size=26)


def draw_confetti(canvas: Canvas, age: float) -> None:
    if age > SHOWER:
        return
    # The same numbers in every frame, so each piece keeps its own course.
    chance, room = random.Random(0), canvas.whole
    for piece in range(CONFETTI):
        x, delay, spin = chance.random(), chance.random(), chance.uniform(-400, 400)
        fall = (age - delay * SHOWER / 2) / (SHOWER / 2)
        centre = Vector2(x * room.w + 30 * math.sin(3 * age + piece), fall * (room.h + 40) - 20)
        corners = [centre + Vector2(10, 0).rotate(spin * age + it) for it in (30, 150, 210, 330)]
        color = (theme.GOLD, *theme.SEAT_COLORS)[piece % 5]
        canvas.polygon([(corner.x, corner.y) for corner in corners], color)
