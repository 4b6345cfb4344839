"""The cards that halt a match: the pause, a misread throw, and the offer to teach its sign."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from handmorra.games import Game
from handmorra.locale import _, ngettext
from handmorra.referee.inputs import Resume, Strike, Tempo
from handmorra.referee.referee import MAX_STRIKES
from handmorra.referee.setup import MIN_TEMPO
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.inputs import Action
from handmorra.ui.kit.layout import Size, around, columns, fixed, rows
from handmorra.ui.match.figures import TEMPO_STEP, draw_figures, figure_for, figure_keys
from handmorra.ui.match.table import Table
from handmorra.ui.match.view import short_seal
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.screen import Card
from handmorra.ui.screens.rules import Rules
from handmorra.ui.words import figures_of, seat_name, short_name, sign_name

ROW = 68


class PauseCard(Card[bool]):
    """True to play on, and False to leave. `teach` takes a seat."""

    def __init__(
        self, app: App, table: Table, switch: Action, teach: Callable[[int], object]
    ) -> None:
        super().__init__(app)
        self._table, self._view, self._setup = table, table.view, table.view.setup
        self._switch, self._teach = switch, teach

    def update(self) -> None:
        # It stood idle to its end, or a sign was taught and the match waits for the hand.
        if self._view.pause is None or self._view.pause.until_hand:
            self.finish(True)

    def back(self) -> None:
        self._table.send(Resume())
        self.finish(True)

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
        ui.button("leave", leave, label, self.gives(False), size=26)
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
            self.ui.button(f"teach-{seat}", cell, label, partial(self._teach, seat), size=26)
        self.ui.button("camera", camera, _("Switch camera"), self._switch, size=26)


class MisreadCard(Card[Strike | None]):
    """Asks what the last throw was meant to be. None if it was read right."""

    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self._table, self._view, self._throws = table, table.view, table.snapshot.strikable
        self._setup, self._game = table.view.setup, table.view.setup.game
        self._played, self._seat = table.view.rounds[-1], min(self._throws)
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
        ui, game, left = self.ui, self._game, MAX_STRIKES - self._view.strikes
        has_choice = len(self._throws) > 1 or self._number is not None
        hints = [fixed(54), fixed(62), fixed(theme.CONTROL_HEIGHT * has_choice), Size(), fixed(ROW)]
        title, line, choice, figures, buttons = rows(ui.card(900, 640, theme.GOLD), hints, 14)
        self.canvas.title(_("What did you mean?"), title)
        words = ngettext(
            "The throw will not count. You can do this {count} more time.",
            "The throw will not count. You can do this {count} more times.",
            left,
        ).format(count=left)
        if self._throws[self._seat] and not self._view.is_friendly:
            words = _("The camera was sure of that throw, so this match would no longer count.")
        self.canvas.text(words, line, 25, theme.GOLD)
        if has_choice:
            self._draw_choice(choice)
        signs = figures_of(game)
        keys = dict(zip(signs, figure_keys(signs).upper(), strict=True))
        barred = [*filter(self._is_as_read, signs)]
        draw_figures(ui, figures, game, keys, self._seat, self._choose, barred=barred)
        keep, nothing = columns(buttons, 2, 22)
        read = sign_name(game.split(self._move)[0], game)
        # Translators: {sign} is what the camera read, such as "Paper" or "3 fingers".
        ui.button("keep", keep, _("It was right: {sign}").format(sign=read), self.back, hint="Esc")
        unthrown = self.gives(Strike(self._seat, None))
        ui.button("no-throw", nothing, _("I did not throw"), unthrown, hint="N", key=pygame.K_n)

    def _draw_choice(self, rect: FRect) -> None:
        """Of a lone player's call, or else of whose throw is meant."""
        if (calling := self._game.calling) and self._number is not None:
            is_total = calling.is_total and self._setup.calls == "voice"
            low, *_between, high = calling.calls if is_total else calling.guesses
            label = _("I called") if is_total else _("I guessed")
            change = partial(setattr, self, "_number")
            self.ui.stepper("call", rect, label, self._number, range(low, high + 1), change)
        else:
            names = {seat: short_name(seat_name(self._setup, seat)) for seat in self._throws}
            self.ui.tabs("seat", rect, names, self._seat, partial(setattr, self, "_seat"))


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
        self.ui.button("teach", teach, _("Teach this sign"), self.gives(True), primary=True)
        self.ui.button("resume", play, _("Play on"), self.back, hint="Esc")
