"""The rivals: the ladder with its stars, and the three who stand beside it."""

from dataclasses import replace
from datetime import date
from functools import partial

from pygame import FRect

from handmorra.analysis.record import Ladder, Star, brisk_tempo, days_in_a_row, days_won
from handmorra.live.plan import Plan
from handmorra.locale import _
from handmorra.opponents.rivals import LADDER, PIP, SPARRING_PARTNER, Rival, daily_rival
from handmorra.storage.settings import NEXT_ON_LADDER
from handmorra.ui import App, Screen
from handmorra.ui.kit import Expression, draw_portrait, draw_star, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.planning import childrens_plan, first_profile, plan_from, setup_from
from handmorra.ui.words import listed_title, streak_of

# The lowest step of the staircase has room for a name and three stars.
LOWEST_STEP = 78


def daily_plan(app: App) -> Plan:
    return _duel(app, daily_rival(date.today()))


def _duel(app: App, rival: Rival) -> Plan:
    """One against one at the usual points, as a rung and the daily rival are played."""
    settings = replace(app.settings, opponent=NEXT_ON_LADDER, players=1, computers=1)
    plan = plan_from(settings, app.warn)
    return replace(plan, setup=replace(plan.setup, opponent=rival.id), is_ladder=rival in LADDER)


class Rivals(Screen[Plan | None]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._record = first_profile(app.settings, app.warn).record
        self._setup = setup_from(app.settings, self._record)
        self._ladder = Ladder(self._record, self._setup.game.key)
        self._view(self._setup.rival)
        self._turn_to(date.today())

    def update(self) -> None:
        if (today := date.today()) != self._daily.day:
            self._turn_to(today)

    def _turn_to(self, today: date) -> None:
        self._daily, self._days = daily_rival(today), days_in_a_row(self._record, today)
        if self._viewed.day:
            self._view(self._daily)

    def _view(self, rival: Rival) -> None:
        """Choose what to say of it: what beating it showed, or else its hint, once earned."""
        game, self._viewed, self.ui.focus = self._setup.game, rival, "play"
        self._word, self._ink = _(rival.blurb), theme.CREAM
        if Star.RUNG in self._ladder.stars(rival) or rival.day in days_won(self._record):
            self._word, self._ink = rival.lesson(game), theme.GREEN
        elif hint := self._record.hint(game, rival):
            self._word, self._ink = hint, theme.GOLD

    def _play(self, is_brisk: bool = False) -> None:
        if self._viewed in LADDER:
            self.app.remember(opponent=NEXT_ON_LADDER)
        plan = _duel(self.app, self._viewed)
        tempo = brisk_tempo(plan.setup) if is_brisk else plan.setup.tempo
        self.finish(replace(plan, setup=replace(plan.setup, tempo=tempo)))

    def _play_freely(self) -> None:
        if self._viewed is not PIP:
            self.app.remember(opponent=self._viewed.id)
        plan_of = childrens_plan if self._viewed is PIP else plan_from
        self.finish(plan_of(self.app.settings, self.app.warn))

    def draw(self) -> None:
        game = self._setup.game
        body = self.ui.header(_("Rivals · {game}").format(game=listed_title(game.key, game.title)))
        guests, stairs, about = rows(body, [fixed(96), 1, fixed(222)])
        captions = {
            PIP: _("Easy, for children"),
            self._daily: streak_of(self._days) if self._days else _("Today’s rival"),
            SPARRING_PARTNER: _("Pure chance"),
        }
        for (rival, caption), cell in zip(captions.items(), columns(guests, 3), strict=True):
            self._draw_guest(cell, rival, caption)
        for rung, cell in enumerate(columns(stairs, len(LADDER), 8)):
            self._draw_rung(cell, rung)
        self._draw_about(about)

    def _slab(self, rect: FRect, rival: Rival, ground: theme.Color) -> FRect:
        face = self.ui.slab(rival.name, rect, partial(self._view, rival), ground)
        if rival is self._viewed:
            self.canvas.outline(face, theme.GOLD, 4)
        return face

    def _draw_guest(self, rect: FRect, rival: Rival, caption: str) -> None:
        face = inset(self._slab(rect, rival, theme.DUSK), 10, 4)
        picture, words = columns(face, [fixed(face.h), 1], 8)
        name, below = rows(words, [3, 4], 0)
        draw_portrait(self.canvas, rival.id, picture, Expression.KEEN)
        self.canvas.title(rival.name, name, theme.LARGE, align="left")
        self.canvas.text(caption, below, theme.SMALL + 1, theme.GOLD, "left", top=True)

    def _draw_rung(self, rect: FRect, rung: int) -> None:
        """One step of a staircase, with its rival on top."""
        rival, climbed = LADDER[rung], self._ladder.climbed
        side = min(rect.w, 0.44 * rect.h)
        height = LOWEST_STEP + (rect.h - side - LOWEST_STEP) * rung / (len(LADDER) - 1)
        step = rows(rect, [1, fixed(height + side)], 0)[1]
        face = self._slab(step, rival, theme.RAISED if rung <= climbed else theme.INK)
        heights = fixed(side), fixed(34), fixed(30), 1
        bust, name, stars, _rest = rows(inset(face, 6, 4), heights, 0)
        expression = Expression.DISMAYED if rung < climbed else Expression.KEEN
        draw_portrait(self.canvas, rival.id, bust, expression, is_locked=rung > climbed)
        self.canvas.title(rival.name, name, 24, theme.CREAM if rung <= climbed else theme.MIST)
        for star, cell in zip(Star, columns(stars, [fixed(30)] * 3, 2), strict=True):
            draw_star(self.canvas, cell.center, 28, star in self._ladder.stars(rival))

    def _draw_about(self, rect: FRect) -> None:
        canvas, rival = self.canvas, self._viewed
        canvas.panel(rect)
        hints = 1, fixed(250 * (rival in LADDER)), fixed(220)
        text, tasks, buttons = columns(inset(rect, 20, 14), hints, 16)
        name, epithet, word = rows(text, [fixed(44), fixed(28), 1], 2)
        canvas.title(rival.name, name, 38, align="left")
        canvas.text(_(rival.epithet), epithet, theme.NORMAL - 2, theme.MIST, "left")
        canvas.text(self._word, word, theme.NORMAL, self._ink, "left")
        if rival in LADDER:
            for star, line in zip(Star, rows(tasks, 3, 4), strict=True):
                mark, words = columns(line, [fixed(40), 1], 8)
                draw_star(canvas, mark.center, 38, star in self._ladder.stars(rival))
                canvas.text(star.task(self._setup), words, theme.NORMAL - 2, align="left")
        self._draw_buttons(buttons, rival)

    def _draw_buttons(self, rect: FRect, rival: Rival) -> None:
        ui, setup = self.ui, self._setup
        if rival not in LADDER:
            play = self._play if rival.day else self._play_freely
            place = around(rect.center, rect.w, 96)
            ui.button("play", place, _("Play"), play, primary=True, size=38)
            return
        is_open = LADDER.index(rival) <= self._ladder.climbed
        has_brisk = is_open and setup.is_on_beat and setup.tempo < brisk_tempo(setup)
        play_place, brisk, free = rows(rect, [1, fixed(58 * has_brisk), fixed(58)], 8)
        if is_open:
            series = self._ladder.series(rival)
            words = _("Play on from {won}–{lost}") if series.won or series.lost else _("Play")
            label = words.format(won=series.won, lost=series.lost)
            ui.button("play", play_place, label, self._play, primary=True, size=32)
        else:
            words = _("Beat {rival} first").format(rival=LADDER[LADDER.index(rival) - 1].name)
            self.canvas.title(words, play_place, 26, theme.MIST)
        if has_brisk:
            ui.button("brisk", brisk, _("Play faster"), partial(self._play, True))
        # Translators: a match that does not count on the ladder.
        ui.button("free" if is_open else "play", free, _("Free play"), self._play_freely)
