"""What halts a match: the pause, a misread throw, the offer to teach it, and a change of camera."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from handmorra.devices.camera.listing import ListedCamera, best_first
from handmorra.devices.frame import Pixels
from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.locale import _, ngettext
from handmorra.referee import MIN_TEMPO, Resume, Strike, Tempo
from handmorra.referee.referee import MAX_STRIKES
from handmorra.ui import App, Card, Screen
from handmorra.ui.kit import Action, CameraView, Marked, draw_glove, theme
from handmorra.ui.kit.layout import Size, around, columns, fixed, inset, rows, upto
from handmorra.ui.match.figures import TEMPO_STEP, draw_figures, figure_for, figure_keys
from handmorra.ui.match.table import Table
from handmorra.ui.match.view import short_seal
from handmorra.ui.pointer import draw_pointing_hint
from handmorra.ui.screens.rules import Rules
from handmorra.ui.words import figures_of, short_seat_name, sign_name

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
        hints.append(40 * setup.live)
        card = ui.card(760, sum(hints) + theme.GAP * sum(map(bool, hints)) + 40)
        title, resume, camera, tempo, comforts, leave, seal, foot = rows(card, [*map(fixed, hints)])
        self.canvas.title(_("Paused"), title, 52)
        ui.button("resume", resume, _("Resume"), self.back, primary=True, hint="Esc", size=34)
        ui.shortcut(pygame.K_p, self.back)
        if setup.live:
            self._draw_camera_row(camera)
            draw_pointing_hint(self.canvas, around(foot.center, 560, foot.h))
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
                name = short_seat_name(self._setup, seat)
                label = _("{name}: teach a sign").format(name=name)
            self.ui.button(f"teach-{seat}", cell, label, partial(self._teach, seat), size=26)
        self.ui.button("camera", camera, _("Switch camera"), self._switch, size=26)


class TeachOffer(Card[bool | None]):
    """Follows a strike, for the sign that was meant."""

    def __init__(self, app: App, game: Game, seat: int, sign: str) -> None:
        super().__init__(app)
        self._game, self._color, self._sign = game, theme.SEAT_COLORS[seat], sign

    def draw(self) -> None:
        card = self.ui.card(720, 520, theme.GOLD)
        picture, name, words, buttons = rows(card, [1, fixed(50), fixed(76), fixed(76)])
        draw_glove(self.canvas, self._sign, picture, self._color)
        self.canvas.title(sign_name(self._sign, self._game), name, color=self._color)
        self.canvas.text(_("In ten seconds, the camera can learn how you make it."), words, 28)
        teach, play = columns(buttons, 2, 18)
        self.ui.button("teach", teach, _("Teach this sign"), self.gives(True), primary=True)
        self.ui.button("resume", play, _("Play on"), self.back, hint="Esc")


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
            words = _("The camera was sure of that throw, so a win would no longer count.")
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
            names = {seat: short_seat_name(self._setup, seat) for seat in self._throws}
            self.ui.tabs("seat", rect, names, self._seat, partial(setattr, self, "_seat"))


class CameraChoice(Screen[int | Path | None]):
    """Gives the source to play on. Only a camera that shows a picture is taken, and remembered."""

    def __init__(self, app: App, source: int | Path | None) -> None:
        super().__init__(app)
        self._before, self._view = source, CameraView()
        self._tried: ListedCamera | None = None
        self._picture: Pixels | None = None
        self._hands: list[Marked] = []
        self._trouble: str | None = None
        self._in_use = app.hand_source(source).source.listing
        self.ui.focus = f"camera-{self._in_use.number}" if self._in_use else None
        self._look_again()

    def update(self) -> None:
        source = self.app.hand_source(self._tried.number if self._tried else self._before)
        try:
            source.poll()
            self._trouble = source.trouble
        except HandmorraError as error:
            self._trouble = str(error)
        frame = None if self._trouble else source.latest
        self._picture = source.picture if frame else None
        self._hands = [Marked(hand, theme.BLUE) for hand in frame.hands] if frame else []

    def back(self) -> None:
        self.finish(self._before)

    def draw(self) -> None:
        ui = self.ui
        picture, side = columns(ui.header(_("Switch camera")), [1.7, 1], 18)
        self._view.draw(self.canvas, picture, self._picture, self._hands)
        if self._picture is None:
            self.canvas.text(self._trouble or _("Opening the camera…"), inset(picture, 36), 28)
        *cells, _room, again, use = rows(
            side, [*[upto(76, 9)] * len(self._cameras), 1, fixed(58), fixed(76)], 10
        )
        for camera, cell in zip(self._cameras, cells, strict=True):
            is_shown = camera == (self._tried or self._in_use)
            ground, ink = (theme.CREAM, theme.INK) if is_shown else (theme.RAISED, theme.CREAM)
            face = ui.slab(
                f"camera-{camera.number}", cell, partial(setattr, self, "_tried", camera), ground
            )
            name = camera.name or _("Camera {number}").format(number=camera.number)
            self.canvas.title(name, inset(face, 10, 2), theme.NORMAL, ink)
        ui.button("again", again, _("Look for cameras"), self._look_again)
        is_working = self._tried is not None and self._picture is not None
        ui.button("use", use, _("Use this camera"), self._use, primary=True, enabled=is_working)

    def _look_again(self) -> None:
        # A system that lists nothing may still open its default camera.
        self._cameras = best_first(self.app.equipment.list_cameras()) or [ListedCamera(0)]

    def _use(self) -> None:
        if self._tried:
            self.app.choose_camera(self._tried)
            self.finish(self._tried.number)
