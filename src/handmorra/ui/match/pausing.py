"""The cards that halt a match: the pause, a misread throw, and the offer to teach its sign."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

import numpy as np
import pygame
from pygame import FRect

from handmorra.games import Game
from handmorra.hands.hand import Hand
from handmorra.locale import _, ngettext
from handmorra.referee.inputs import Strike, Tempo
from handmorra.referee.referee import MAX_STRIKES
from handmorra.referee.setup import MIN_TEMPO
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.match.figures import TEMPO_STEP, draw_figures, figure_for, figure_keys
from handmorra.ui.match.table import Table
from handmorra.ui.match.view import short_seal
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.screen import Card
from handmorra.ui.screens.rules import Rules
from handmorra.ui.words import figures_of, seat_name, short_name, sign_name

ROW = 68


class Errand(Enum):
    RESUME = auto()
    CAMERA = auto()
    LEAVE = auto()


@dataclass(frozen=True)
class Teach:
    seat: int


class PauseCard(Card[Errand | Teach]):
    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self._table, self._view, self._setup = table, table.view, table.view.setup

    def update(self) -> None:
        if self._view.end:  # It stood idle.
            self.back()

    def back(self) -> None:
        self.finish(Errand.RESUME)

    def draw(self) -> None:
        ui, setup, seals = self.ui, self._setup, self._view.seals
        has_tempo = setup.is_on_beat and not setup.endurance
        hints = [60, 84, ROW * setup.live, ROW * has_tempo, ROW, ROW, 54 * bool(seals)]
        card = ui.card(760, sum(hints) + 14 * sum(map(bool, hints)) + 38)
        title, resume, camera, tempo, comforts, leave, seal = rows(card, [*map(fixed, hints)], 14)
        self.canvas.title(_("Paused"), title, 52)
        ui.button("resume", resume, _("Resume"), self.back, primary=True, hint="Esc", size=34)
        ui.shortcut(pygame.K_p, self.back)
        if setup.live:
            self._draw_camera_row(camera)
            draw_pointing_hint(self.canvas, around((card.centerx, card.bottom + 54), 560, 40))
        if has_tempo:
            tempos = range(MIN_TEMPO, setup.top_tempo + 1, TEMPO_STEP)
            label, now = _("Throws a minute"), round(self._view.tempo)
            ui.stepper("tempo", tempo, label, now, tempos, lambda it: self._table.send(Tempo(it)))
        rules, sound = columns(comforts, 2, 14)
        ui.button("rules", rules, _("Rules"), partial(Rules, self.app, setup), size=26)
        is_on = not self.app.settings.muted
        ui.toggle("sound", sound, _("Sound"), is_on, lambda it: self.app.remember(muted=not it))
        is_loss = self._table.snapshot.would_forfeit
        label = _("Leave (counts as a loss)") if is_loss else _("Leave the match")
        ui.button("leave", leave, label, self.gives(Errand.LEAVE), size=26)
        if seals:
            words, digits = rows(seal, 2, 0)
            self.canvas.text(_("The next move is already sealed:"), words, 21, theme.MIST)
            self.canvas.text("   ".join(map(short_seal, seals.values())), digits, 21, theme.MIST)

    def _draw_camera_row(self, rect: FRect) -> None:
        seats = self._view.table.people_up or (0,)
        *cells, camera = columns(rect, len(seats) + 1, 14)
        for seat, cell in zip(seats, cells, strict=True):
            label = _("Teach a sign")
            if self._setup.players > 1:
                name = short_name(seat_name(self._setup, seat))
                label = _("{name}: teach a sign").format(name=name)
            self.ui.button(f"teach-{seat}", cell, label, self.gives(Teach(seat)), size=26)
        self.ui.button("camera", camera, _("Switch camera"), self.gives(Errand.CAMERA), size=26)


class MisreadCard(Card[Strike | None]):
    """Asks what the last throw was meant to be. None if it was read right."""

    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self._table, self._view, self._throws = table, table.view, table.snapshot.strikable
        self._setup, self._game = table.view.setup, table.view.setup.game
        self._played, self._seat = table.view.rounds[-1], min(self._throws)
        self._skeleton = CameraView()
        self._close_ups = {seat: _close_up(it.hand) for seat, it in self._throws.items() if it.hand}
        # A call by key cannot have been mistaken. One by hand is the guess, and not the total.
        self._number: int | None = None
        if self._setup.calls == "voice":
            self._number = self._game.split(self._move)[1]
        elif self._setup.calls == "hand" and self._game.calling:
            self._number = self._game.calling.shown_and_guessed(self._move)[1]

    @property
    def _move(self) -> str:
        return self._played.moves[self._played.seats.index(self._seat)]

    def _meant(self, sign: str) -> str:
        """A whole move, or only the sign where the referee knows the call."""
        if self._number is None:
            return sign
        if self._setup.calls == "voice":
            return self._game.move_from(sign, call=self._number)
        return self._game.move_from(sign, guess=self._number)

    def _is_as_read(self, sign: str) -> bool:
        return self._meant(sign) in (self._move, self._game.split(self._move)[0])

    def _choose(self, sign: str | None) -> None:
        if sign and not self._is_as_read(sign):
            self.finish(Strike(self._seat, self._meant(sign)))

    def update(self) -> None:
        if self._table.snapshot.is_idle:
            self.back()

    def on_key(self, event: pygame.Event) -> bool:
        self._choose(figure_for(figures_of(self._game), event.key))
        return False

    def draw(self) -> None:
        ui, view, left = self.ui, self._view, MAX_STRIKES - self._view.strikes
        card = ui.card(900, 660, theme.GOLD)
        title, line, middle, buttons = rows(card, [fixed(54), fixed(56), 1, fixed(ROW)], 10)
        self.canvas.title(_("What did you mean?"), title)
        words = ngettext(
            "The throw will not count. You can do this {count} more time.",
            "The throw will not count. You can do this {count} more times.",
            left,
        ).format(count=left)
        if self._throws[self._seat].was_sure and not view.is_friendly:
            words = _(
                "The camera was sure, so this makes the match a friendly, which is not counted."
            )
        self.canvas.text(words, line, theme.NORMAL, theme.GOLD)
        seen, meant = columns(middle, [1, 1.2], 22)
        self._draw_seen(seen)
        self._draw_choices(meant)
        keep, nothing = columns(buttons, [1, 1.2], 22)
        ui.button("keep", keep, _("It was right"), self.back, hint="Esc")
        unthrown = self.gives(Strike(self._seat, None))
        ui.button("no-throw", nothing, _("I did not throw"), unthrown, hint="N", key=pygame.K_n)

    def _draw_seen(self, rect: FRect) -> None:
        names = {seat: short_name(seat_name(self._setup, seat)) for seat in self._throws}
        tabs, picture = rows(rect, [fixed(theme.CONTROL_HEIGHT * (len(names) > 1)), 1])
        if len(names) > 1:
            self.ui.tabs("seat", tabs, names, self._seat, partial(setattr, self, "_seat"))
        hand, color = self._close_ups.get(self._seat), theme.SEAT_COLORS[self._seat]
        self._skeleton.draw(
            self.canvas, picture, None, [Marked(hand, color)] if hand else [], color
        )
        sign = sign_name(self._game.split(self._move)[0], self._game)
        label = rows(inset(picture, 14), [1, fixed(44)])[1]
        self.canvas.pill(_("Seen: {sign}").format(sign=sign), label, 26, theme.INK, color)

    def _draw_choices(self, rect: FRect) -> None:
        calling, number = self._game.calling, self._number
        strip, rect = rows(rect, [fixed(theme.CONTROL_HEIGHT * (number is not None)), 1])
        if calling and number is not None:
            is_total = calling.is_total and self._setup.calls == "voice"
            numbers = calling.calls if is_total else calling.guesses
            label, change = (
                _("I called") if is_total else _("I guessed"),
                partial(setattr, self, "_number"),
            )
            self.ui.stepper(
                "call", strip, label, number, range(numbers[0], numbers[-1] + 1), change
            )
        signs = figures_of(self._game)
        keys = dict(zip(signs, figure_keys(signs).upper(), strict=True))
        barred = [*filter(self._is_as_read, signs)]
        draw_figures(self.ui, rect, self._game, keys, self._seat, self._choose, barred=barred)


class TeachOffer(Card[bool]):
    """Follows a strike, for the sign that was meant."""

    def __init__(self, app: App, game: Game, seat: int, sign: str) -> None:
        super().__init__(app)
        self._game, self._color, self._sign = game, theme.SEAT_COLORS[seat], sign

    def back(self) -> None:
        self.finish(False)

    def draw(self) -> None:
        card = self.ui.card(720, 520, theme.GOLD)
        picture, name, words, buttons = rows(card, [1, fixed(50), fixed(76), fixed(76)])
        draw_glove(self.canvas, self._sign, picture, self._color)
        self.canvas.title(sign_name(self._sign, self._game), name, color=self._color)
        self.canvas.text(_("In ten seconds, the camera can learn how you make it."), words, 28)
        teach, play = columns(buttons, 2, 18)
        self.ui.button(
            "teach", teach, _("Teach this sign"), self.gives(True), primary=True, size=28
        )
        self.ui.button("resume", play, _("Play on"), self.back, hint="Esc", size=28)


def _close_up(hand: Hand) -> Hand:
    """The hand alone in a square picture, wherever it was and however far."""
    flat = hand.points[:, :2]
    middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
    image = hand.points.copy()
    image[:, :2] = (flat - middle) * 0.62 / max(hand.span, 0.01) + np.array([0.5, 0.44])
    return replace(hand, image=image, aspect=1.0)
