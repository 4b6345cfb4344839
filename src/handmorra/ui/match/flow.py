"""The player's way through a match: play, a pause, a misread, the end, and the next match."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.locale import _
from handmorra.referee import WAITING, End, Event, Pause, Resume
from handmorra.storage.profiles import name_key
from handmorra.ui import App, Screen
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, fixed, inset, rows
from handmorra.ui.match.ending import EndCard, Next, series_words
from handmorra.ui.match.pausing import CameraChoice, MisreadCard, PauseCard, TeachOffer
from handmorra.ui.match.table import Table
from handmorra.ui.planning import settings_of, setup_from, with_fresh_profiles
from handmorra.ui.screens.teaching import teach_sign

OnEvent = Callable[[Event], None]
# Seconds for which the last round is seen before the end's card covers it.
LAST_LOOK = 1.5
BUTTON_WIDTH = 108


async def play_match(app: App, plan: Plan, on_event: OnEvent | None = None) -> None:
    """Match after match, until the player leaves. Raises HandmorraError for an unplayable plan."""
    while True:
        with MatchScreen(app, plan, on_event) as match:
            if not await _play(match):
                return
        # The opponent's memory of the match was stored as it closed, and is read back here.
        plan = with_fresh_profiles(match.next_plan(), app.warn)


async def play_once(app: App, plan: Plan, occasion: str, onward: str) -> End | None:
    """One match of a knockout, whose end card has the button `onward`. None if it was left."""
    with MatchScreen(app, plan) as match:
        match.view.occasion = occasion
        await _play(match, onward)
        return match.view.end


async def _play(match: "MatchScreen", onward: str | None = None) -> bool:
    """Whether the player has seen it to its end, and wants to go on."""
    app, switch, teach = match.app, partial(_switch_camera, match), partial(_teach, match)
    while True:
        halt = await match
        if halt is Halt.PAUSE and not await PauseCard(app, match.table, switch, teach):
            return False
        chosen = await EndCard(app, match.table, onward) if halt is Halt.END else None
        if halt is Halt.MISREAD or chosen is Next.MISREAD:
            await _misread(match)
        elif chosen:
            return chosen is Next.ONWARD


async def _switch_camera(match: "MatchScreen") -> None:
    with match.lending_camera():
        match.source = await CameraChoice(match.app, match.source)


async def _misread(match: "MatchScreen") -> None:
    table, game = match.table, match.view.setup.game
    played = match.view.rounds[-1]
    read = dict(zip(played.seats, played.moves, strict=True))
    if strike := await MisreadCard(match.app, table):
        table.send(strike)
        sign = strike.meant and (strike.meant.split(":")[0] if game.calling else strike.meant)
        if sign and sign != game.split(read[strike.seat])[0] and match.view.setup.live:
            table.send(Pause())
            is_wanted = await TeachOffer(match.app, game, strike.seat, sign)
            if is_wanted and await _teach(match, strike.seat, sign):
                return
    table.send(Resume())


async def _teach(match: "MatchScreen", seat: int, sign: str | None = None) -> bool:
    """Whether a sign was taught. Play then goes on as soon as the hand is in view."""
    session, fit = match.session, None
    names = [profile.name for profile in session.plan.profiles]
    # A profile that two people share learns neither's hand.
    is_own = seat < len(names) and [*map(name_key, names)].count(name_key(names[seat])) == 1
    up = match.view.table.up
    side = up.index(seat) if match.view.setup.players > 1 and seat in up else None
    teach = partial(teach_sign, profile=names[seat] if is_own else None, source=match.source)
    with match.lending_camera():
        fit = await teach(
            match.app, session.plan.setup.game, session.fit(seat), sign=sign, side=side
        )
    if fit:
        match.app.warn(_("The game has learnt your sign."))
        session.teach(seat, fit)
        match.fits = session.plan.fits
        session.send(WAITING)
    return fit is not None


class Halt(Enum):
    PAUSE = auto()
    MISREAD = auto()
    END = auto()


class MatchScreen(Screen[Halt]):
    """The table, with Pause and Misread. It finishes each time that play halts."""

    def __init__(self, app: App, plan: Plan, on_event: OnEvent | None = None) -> None:
        super().__init__(app)
        self._on_event = on_event or (lambda event: None)
        # A video is the session's own, so that a rematch plays it from its start.
        is_lent = plan.setup.has_camera and not isinstance(plan.source, Path)
        lent = app.hand_source(plan.source) if is_lent else None
        self.source, self.session = plan.source, Session.open(plan, app.warn, app.equipment, lent)
        self.table, self.fits = Table(app, self.session), plan.fits
        self.view = self.table.view
        series = self.session.series
        self.view.occasion = series_words(series) if series.played else ""
        if plan.profiles:
            self.view.best_tempo = plan.profiles[0].best_tempos.get(plan.setup.game.key)
        self._card_at = 0.0
        self._can_strike = self._is_disputed = self._is_away = False

    @property
    def pointable(self) -> Collection[str] | None:
        return self.table.pointable("pause")

    def next_plan(self) -> Plan:
        """A rematch, or the first match against the rival whom this one has opened."""
        standing = self.table.snapshot.standings.get(0)
        plan = self.session.rematch(rival := standing.next_rival if standing else None)
        tempo = plan.setup.tempo if plan.setup.endurance else self.view.tempo
        if rival:  # "Play faster" was asked for against the last one only.
            tempo = min(tempo, setup_from(settings_of(plan, self.app.settings)).tempo)
        return replace(plan, setup=replace(plan.setup, tempo=tempo), source=self.source)

    @contextmanager
    def lending_camera(self) -> Iterator[None]:
        """The paused match sees nothing while another screen has the camera."""
        self._is_away = True
        with self.app.reporting():
            yield
        self._is_away = False
        self.session.use_camera(self.app.hand_source(self.source))

    def update(self) -> None:
        self.update_covered()
        view, snapshot = self.view, self.table.snapshot
        # A strike has to wait from a reveal to its verdict, which is too brief to grey the button.
        if not view.revealed:
            self._can_strike = bool(snapshot.strikable) and not snapshot.is_idle
            if self._is_disputed and self._can_strike:
                self.finish(Halt.MISREAD)
            self._is_disputed = False
        if view.end and self.app.now >= self._card_at:
            self.finish(Halt.END)
        # The game's own pauses leave the camera in view.
        elif view.pause and not view.pause.until_hand:
            self.finish(Halt.PAUSE)

    def update_covered(self) -> None:
        if self._is_away or self.table.snapshot.is_idle:
            return
        for event in self.table.update():
            self._on_event(event)
            if isinstance(event, End):
                self._card_at = self.app.now + LAST_LOOK
        if self.table.snapshot.is_idle:
            self.close()
            self.app.close_hand_source()

    def on_key(self, event: pygame.Event) -> bool:
        return self.table.key(event)

    def on_press(self) -> None:
        self.app.sounds.play("click", self.view.setup.calls == "voice")

    def back(self) -> None:
        self._card_at = min(self._card_at, self.app.now)
        self.table.send(Pause())

    def close(self) -> None:
        for event in self.session.close():
            self._on_event(event)

    def draw(self) -> None:
        setup = self.view.setup
        has_misread = setup.has_camera and not setup.endurance
        margins = BUTTON_WIDTH, BUTTON_WIDTH * has_misread
        pause, misread = self.table.draw(self.ui, self.canvas.area.inflate(0, 12), margins)
        self._draw_button("pause", pause, _("Pause"), "P", pygame.K_p, self.back)
        self.ui.shortcut(pygame.K_SPACE, self.back)
        if has_misread:
            # Translators: a narrow button, to say that the camera took a sign for another.
            label, dispute = _("Misread"), self._dispute if self._can_strike else None
            self._draw_button("misread", misread, label, "Bksp", pygame.K_BACKSPACE, dispute)

    def _draw_button(
        self, id: str, rect: FRect, label: str, hint: str, key: int, act: Callable[[], None] | None
    ) -> None:
        ground, ink = (theme.RAISED, theme.CREAM) if act else (theme.NIGHT, theme.FADED)
        with self.ui.inert(act is None):
            face = self.ui.slab(id, rect, act or self.back, ground, key=key, focusable=False)
        words, cap = rows(inset(face, 6, 8), [1, fixed(26)], 0)
        self.canvas.title(label, words, theme.NORMAL, ink)
        self.ui.keycap(around(cap.center, 19 + 10 * len(hint), cap.h), hint)

    def _dispute(self) -> None:
        self._is_disputed = True
        self.table.send(Pause())
