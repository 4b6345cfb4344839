"""The frame loop, which drives the flows and the stack of screens, and what they all share."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import pygame
from pygame import Event

from handmorra.atomic import StorageError
from handmorra.devices.camera.listing import ListedCamera, number_of
from handmorra.errors import HandmorraError
from handmorra.hands.classify.fit import typical_landmarks
from handmorra.interrupts import stop_requests
from handmorra.live.equipment import Equipment, HandSource
from handmorra.locale import ENGLISH, LANGUAGES, N_, _, speak
from handmorra.referee import IDLE
from handmorra.storage.profiles import chosen_profile
from handmorra.storage.settings import load_settings, update_settings
from handmorra.ui.audio import Sounds
from handmorra.ui.display import Display, system_languages
from handmorra.ui.kit import Canvas
from handmorra.ui.kit.inputs import SYSTEM_MODIFIERS, by_position
from handmorra.ui.kit.poses import Tracing
from handmorra.ui.kit.toasts import Toasts
from handmorra.ui.planning import profile_name
from handmorra.ui.pointer import Pointer
from handmorra.ui.screen import Card, Flow, Screen

FRAME_RATE = 60
# Only these keys repeat while held: a repeated Enter would run through screen after screen.
REPEATING = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_BACKSPACE)
# Seconds before the first repeat, and between repeats.
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.08
# Seconds after a key or a move of the mouse in which a pointing finger does nothing.
MOUSE_FIRST = 1.0
# By whether the game is muted.
SOUND_WORDS = {True: N_("Sound off"), False: N_("Sound on")}


class App(AbstractContextManager["App"]):
    """However it is left, every flow is unwound, every screen closed and every device freed."""

    def __init__(
        self,
        model: Path | None = None,
        size: tuple[int, int] | None = None,
        clock: Callable[[], float] = time.monotonic,
        equipment: Equipment | None = None,
        take_events: Callable[[], list[Event]] = pygame.event.get,
        languages: Callable[[], Sequence[str]] = system_languages,
    ) -> None:
        self.equipment = equipment or Equipment()
        self.model = model
        self.display = Display(size)
        self._clock, self._take_events = clock, take_events
        # Seconds. It stands still during a frame.
        self.now = clock()
        # When a key or the mouse was last touched.
        self.touched_at: float | None = None
        self.toasts = Toasts()
        self.pointer = Pointer()
        self._system_language = next((it for it in languages() if it in LANGUAGES), ENGLISH)
        # The settings' own warnings come before their language is known.
        speak(self._system_language)
        self.settings = load_settings(self.warn)
        speak(self.settings.screen_language or self._system_language)
        if self.settings.fullscreen:
            self.display.set_fullscreen(True)
        self.display.greet()
        self.sounds = Sounds(self.settings.muted)
        # The practices that were skipped. They are not done, and come again at the next start.
        self.skipped: set[str] = set()
        # The last one is on top.
        self.screens: list[Screen[Any]] = []
        # Each running flow, and the screen that began it. The newest is last.
        self._flows: dict[Flow, Screen[Any] | None] = {}
        # The last screens to have come to the top, and to have declared their controls.
        self._entered: Screen[Any] | None = None
        self._drawn: Screen[Any] | None = None
        self._tracing_of = cache(self._trace)
        self._events: deque[Event] = deque()
        self._mouse = (-1.0, -1.0)
        self._is_mouse_down = False
        self._repeat: tuple[Event, float] | None = None
        self._can_remember = True
        self._hand_source: tuple[object, HandSource] | None = None
        self._polls, self._polled_at = 0, self.now
        self._camera_warning: str | None = None

    def __exit__(self, *failure: object) -> None:
        with ExitStack() as closing:
            closing.callback(speak, ENGLISH)
            # This may have to wait for the model, and the window should not.
            closing.callback(self.equipment.join)
            closing.callback(self.display.close)
            closing.callback(self.sounds.close)
            closing.callback(self.close_hand_source)
            closing.callback(self.quit)

    @property
    def canvas(self) -> Canvas:
        return self.display.canvas

    @property
    def is_running(self) -> bool:
        return bool(self._flows)

    def start(self, flow: Flow, owner: Screen[Any] | None = None) -> None:
        """Run a flow from this frame on. It is unwound if its `owner` closes first."""
        self._flows[flow] = owner

    def stop_flows_of(self, owner: Screen[Any]) -> None:
        for flow in reversed([flow for flow, it in self._flows.items() if it is owner]):
            del self._flows[flow]
            flow.close()

    def quit(self) -> None:
        """Unwind every flow, the newest first, so that each `finally` and `close` runs."""
        flows, self._flows = self._flows, {}
        with ExitStack() as closing:
            for flow in flows:
                closing.callback(flow.close)

    def hand_source(self, source: int | Path | None = None) -> HandSource:
        """The shared camera or video, opened if need be. The top screen polls it."""
        wanted = self.chosen_camera if source is None else source
        if self._hand_source is None or self._hand_source[0] != wanted:
            self.close_hand_source()
            if isinstance(wanted, ListedCamera):
                source = number_of(wanted.name, wanted.number, self.equipment.list_cameras())
            self._hand_source = wanted, self.equipment.open_hands(source, self.model)
            self._polled_at = self.now
        return self._hand_source[1]

    @property
    def chosen_camera(self) -> ListedCamera | None:
        """None if the player has left it to the game."""
        number, name = self.settings.camera, self.settings.camera_name
        return ListedCamera(number, name) if number or name else None

    def choose_camera(self, camera: ListedCamera | None) -> None:
        camera = camera or ListedCamera(0)
        self.remember(camera=camera.number, camera_name=camera.name)

    def close_hand_source(self) -> None:
        if self._hand_source:
            (_, hand_source), self._hand_source = self._hand_source, None
            hand_source.close()

    def warn(self, message: str) -> None:
        """Show a toast. Safe from any thread."""
        self.toasts.add(message)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Give up the block at a HandmorraError, and show that as a toast."""
        try:
            yield
        except HandmorraError as error:
            self.warn(str(error))

    def remember(self, **changes: Any) -> None:
        """Change some of the settings, for now and for next time."""
        self.settings = replace(self.settings, **changes)
        self.sounds.mute(self.settings.muted)
        speak(self.settings.screen_language or self._system_language)
        if "fullscreen" in changes:
            self.display.set_fullscreen(self.settings.fullscreen)
        if self._can_remember:
            try:
                update_settings(lambda stored: replace(stored, **changes), self.warn)
            except StorageError as error:
                self._can_remember = False
                self.warn(str(error))

    def remembering(self, field: str) -> Callable[[Any], None]:
        """The action of a control that changes this setting."""
        return lambda value: self.remember(**{field: value})

    def run(self, flow: Flow) -> None:
        self.start(flow)
        pace = pygame.Clock()
        with stop_requests() as interrupted:
            while self.is_running and not interrupted.is_set():
                self.frame()
                pace.tick(FRAME_RATE)
        if interrupted.is_set():
            raise KeyboardInterrupt

    def frame(self) -> None:
        """Take the input, let the screens and flows act, and only then draw."""
        self.now = self._clock()
        self._collect()
        self.display.refresh()
        self._advance()
        self._take_input()
        self._advance()
        for screen in self.screens[:-1]:
            screen.update_covered()
        for screen in self.screens[-1:]:
            screen.update()
        self._advance()
        if self.screens:
            self._draw()
        self.display.show()
        self._mind_camera()

    def paint(self) -> None:
        """Draw the top screen. A card lies over the nearest screen that is no card."""
        top = self.screens[-1]
        self.canvas.tracing_of = self._tracing_of
        self.canvas.backdrop()
        beneath = [screen for screen in self.screens if not isinstance(screen, Card)]
        if isinstance(top, Card) and beneath:
            with beneath[-1].ui.inert():
                beneath[-1].draw()
            self.canvas.veil()
        top.ui.begin(self._mouse)
        top.draw()

    def _advance(self) -> None:
        """Let every flow run until it has to wait, and tell a screen that has come to the top."""
        for flow, owner in reversed([*self._flows.items()]):
            if flow not in self._flows:
                continue
            try:
                flow.send(None)
            except StopIteration:
                self._flows.pop(flow, None)
            except HandmorraError as error:
                self._flows.pop(flow, None)
                if owner is None:  # It is on its way to the terminal.
                    error.args = (getattr(error.args[0], "english", str(error)),)
                    raise
                self.warn(str(error))
        if self.screens and self.screens[-1] is not self._entered:
            self._entered, self._drawn = self.screens[-1], None
            self._tracing_of.cache_clear()
            self._entered.enter()

    def _take_input(self) -> None:
        """At most one press a frame, since the next is meant for the controls that it leads to."""
        if not self.screens or (screen := self.screens[-1]) is not self._drawn:
            return
        event = self._next_press(screen) or self._point(screen)
        if screen.ui.dispatch(event, self._mouse, self._is_mouse_down):
            return
        if event and event.type == pygame.KEYDOWN:
            self._shortcut(screen, event.key)

    def _draw(self) -> None:
        self.paint()
        top = self._drawn = self.screens[-1]
        top.ui.settle_focus()
        self.display.take_text(top.ui.typing_in)
        self.toasts.update(self.now)
        self.toasts.draw(self.canvas, top.ui.toast_room, self.now)
        self.pointer.draw(self.canvas)

    def _mind_camera(self) -> None:
        """Warn of a flaw in the camera, and release it if no screen has polled it for long."""
        if self._hand_source is None:
            return
        hands = self._hand_source[1]
        if (warning := hands.source.warning) and warning != self._camera_warning:
            self._camera_warning = warning
            self.warn(warning)
        if hands.polls != self._polls or self.pointer.place:
            self._polls, self._polled_at = hands.polls, self.now
        elif self.now - self._polled_at > IDLE:
            self.close_hand_source()

    def _trace(self, sign: str) -> Tracing | None:
        """The pose of a taught sign's most typical example. It is cached for each screen."""
        fits = [fit for it in reversed(self.screens) for fit in it.fits]
        with suppress(HandmorraError):  # Playing with that profile names its trouble.
            fits += chosen_profile(profile_name(self.settings, 0), self.warn).fits.values()
        examples = (typical_landmarks(fit, sign) for fit in fits)
        return next((Tracing.of(it) for it in examples if it is not None), None)

    def _point(self, screen: Screen[Any]) -> Event | None:
        """A pointing finger moves the mouse, and clicks it by holding still."""
        frame = self._hand_source[1].newest if self._hand_source else None
        is_pressed = self.pointer.follow(frame, self.canvas.whole, screen.ui, screen.pointable)
        if self.pointer.place and self.now - (self.touched_at or 0.0) > MOUSE_FIRST:
            self._mouse = self.pointer.place
            return Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT) if is_pressed else None
        return None

    def _collect(self) -> None:
        for event in self._take_events():
            match event.type:
                case pygame.QUIT | pygame.WINDOWCLOSE:
                    self.quit()
                case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.WINDOWRESTORED:
                    self.canvas.painter.forget()
                case pygame.KEYUP:
                    self._repeat = None
                case pygame.KEYDOWN if not event.dict.get("mod", 0) & SYSTEM_MODIFIERS:
                    self._events.append(by_position(event))
                    if event.key in REPEATING:
                        self._repeat = event, self.now + REPEAT_AFTER
                case pygame.MOUSEWHEEL:
                    # A flick of a trackpad sends hundreds, and a key must not wait behind them.
                    waiting = next((it for it in self._events if it.type == event.type), None)
                    if waiting:
                        waiting.y += event.y
                    else:
                        self._events.append(event)
                case other if other != pygame.KEYDOWN:
                    self._events.append(event)
        if self._repeat and self.now >= self._repeat[1] and not self._events:
            held = self._repeat[0]
            self._repeat = held, self.now + REPEAT_EVERY
            if pygame.key.get_pressed()[held.key]:
                self._events.append(held)

    def _next_press(self, screen: Screen[Any]) -> Event | None:
        """Work through the events up to the first that is meant for the controls."""
        while self._events:
            event = self._events.popleft()
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self._mouse = self.display.in_units(event.pos)
            match event.type:
                case pygame.MOUSEMOTION if any(event.rel):
                    self.touched_at = self.now
                case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                    self.touched_at, self._is_mouse_down = self.now, True
                    return event
                case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                    self._is_mouse_down = False
                case pygame.KEYDOWN:
                    self.touched_at = self.now
                    return None if screen.on_key(event) else event
                case pygame.TEXTINPUT | pygame.TEXTEDITING | pygame.MOUSEWHEEL:
                    return event
        return None

    def _shortcut(self, screen: Screen[Any], key: int) -> None:
        if key == pygame.K_ESCAPE:
            screen.back()
        elif key == pygame.K_F11:
            self.remember(fullscreen=not self.settings.fullscreen)
        elif key == pygame.K_m:
            self.toasts.withdraw(_(SOUND_WORDS[self.settings.muted]))
            self.remember(muted=not self.settings.muted)
            self.warn(_(SOUND_WORDS[self.settings.muted]))
