"""The stack of scenes, the loop that draws the top one, and what they all share."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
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
from handmorra.hands.classify.fit import HandFit, typical_landmarks
from handmorra.interrupts import stop_requests
from handmorra.live.equipment import Equipment
from handmorra.live.hand_source import HandSource
from handmorra.referee.auto_pause import IDLE
from handmorra.storage.profiles import chosen_profile
from handmorra.storage.settings import load_settings, update_settings
from handmorra.ui.audio.sounds import Sounds
from handmorra.ui.display import Display
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.controls import by_position
from handmorra.ui.kit.notice import Question, Toasts
from handmorra.ui.kit.poses import Tracing
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.planning import profile_name
from handmorra.ui.pointer import Pointer

FRAME_RATE = 60
# Only these keys repeat while held: a repeated Enter would run through screen after screen.
REPEATING = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_BACKSPACE)
# Seconds before the first repeat, and between repeats.
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.08
# Seconds after a key or a move of the mouse in which a pointing finger does nothing.
MOUSE_FIRST = 1.0
# By whether the game is muted.
SOUND_WORDS = {True: "Sound off", False: "Sound on"}


class Scene(ABC):
    """Only the top scene of the stack is updated and drawn. All but `draw` are optional."""

    # The height at the top that toasts leave clear: the title and the way out, or the score.
    head_height = 80

    def __init__(self, app: "App") -> None:
        self.app = app
        self.ui = Widgets(lambda: app.canvas, self.on_press)
        # Until it is answered, it lies over the screen and takes all the input.
        self.question: Question | None = None

    @property
    def canvas(self) -> Canvas:
        return self.app.canvas

    @property
    def pointable(self) -> Collection[str] | None:
        """While hands are busy throwing, the few controls that a finger may press. None for all."""
        return None

    @property
    def fits(self) -> Sequence[HandFit | None]:
        """The fits whose examples pose the glove for a taught sign. The profile's come last."""
        return ()

    @abstractmethod
    def draw(self) -> None:
        """Draw over the backdrop, and act on what the controls answer."""

    def enter(self) -> None:
        """The scene has come to the top: at first, and whenever the one above it is left."""
        return

    def update(self) -> None:
        """Once a frame, before drawing."""
        return

    def on_key(self, event: Event) -> bool:
        """Sees each key before the controls do. True keeps it from them."""
        return False

    def on_press(self) -> None:
        self.app.sounds.play("click")

    def back(self) -> None:
        """Escape was pressed."""
        self.app.pop()

    def close(self) -> None:
        """Free what the scene holds. Called once, however the scene or the game ends."""
        return


class App(AbstractContextManager["App"]):
    """However it is left, every scene is closed and every device freed."""

    def __init__(
        self,
        model: Path | None = None,
        size: tuple[int, int] | None = None,
        clock: Callable[[], float] = time.monotonic,
        equipment: Equipment | None = None,
        take_events: Callable[[], list[Event]] = pygame.event.get,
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
        self.settings = load_settings(self.warn)
        if self.settings.fullscreen:
            self.display.set_fullscreen(True)
        self.display.greet()
        self.sounds = Sounds(self.settings.muted)
        # The practices that were skipped. They are not done, and come again at the next start.
        self.skipped: set[str] = set()
        self.scenes: list[Scene] = []
        self._leaving: list[Scene] = []
        self._entered: Scene | None = None
        self._tracing_of, self._stored_fits = cache(self._trace), cache(self._load_fits)
        self._events: deque[Event] = deque()
        self._mouse = (-1.0, -1.0)
        self._is_mouse_down = False
        self._repeat: tuple[Event, float] | None = None
        self._can_remember = True
        self._hand_source: tuple[object, HandSource] | None = None
        self._polls, self._polled_at = 0, self.now
        self._camera_warning: str | None = None

    def __exit__(self, *_: object) -> None:
        with ExitStack() as closing:
            # This may have to wait for the model, and the window should not.
            closing.callback(self.equipment.join)
            closing.callback(self.display.close)
            closing.callback(self.sounds.close)
            closing.callback(self.close_hand_source)
            for scene in (*self.scenes, *self._leaving):
                closing.callback(scene.close)
            self.scenes, self._leaving = [], []

    @property
    def canvas(self) -> Canvas:
        return self.display.canvas

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        """Leave the top scene. It is closed when the frame is over. With none left, `run` ends."""
        if self.scenes:
            self._leaving.append(self.scenes.pop())

    def replace(self, scene: Scene) -> None:
        self.pop()
        self.push(scene)

    def quit(self) -> None:
        while self.scenes:
            self.pop()

    def hand_source(self, source: int | Path | None = None) -> HandSource:
        """The shared camera or video, opened if need be. The top scene polls it."""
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
        if camera is None:
            self.remember(camera=0, camera_name="")
        else:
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
        self.sounds.muted = self.settings.muted
        if "fullscreen" in changes:
            self.display.set_fullscreen(self.settings.fullscreen)
        if self._can_remember:
            try:
                update_settings(lambda stored: replace(stored, **changes), self.warn)
            except StorageError as error:
                self._can_remember = False
                self.warn(str(error))

    def run(self, scene: Scene) -> None:
        self.push(scene)
        pace = pygame.Clock()
        with stop_requests() as interrupted:
            while self.scenes and not interrupted.is_set():
                self.frame()
                pace.tick(FRAME_RATE)
        if interrupted.is_set():
            raise KeyboardInterrupt

    def frame(self) -> None:
        """Take the input, then update and draw the top scene."""
        self.now = self._clock()
        self._collect()
        self.display.refresh()
        if self.scenes:
            self._play(self.scenes[-1])
        while self._leaving:
            self._leaving.pop(0).close()
        self._mind_camera()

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

    def _play(self, scene: Scene) -> None:
        if scene is not self._entered:
            self._entered = scene
            self._tracing_of.cache_clear()
            self._stored_fits.cache_clear()
            scene.enter()
        event = self._next_press(scene) or self._point(scene)
        if self._is_top(scene):
            scene.update()
        if not self._is_top(scene):
            return
        scene.ui.begin(event, self._mouse, self._is_mouse_down)
        self.canvas.tracing_of = self._tracing_of
        self.canvas.backdrop()
        question = scene.question
        with scene.ui.inert(bool(question)):
            scene.draw()
        if question and question.draw(scene.ui):
            scene.question = None
        self._shortcuts(scene)
        scene.ui.finish()
        self.display.take_text(scene.ui.typing_in)
        self.toasts.draw(self.canvas, self.now, scene.head_height)
        self.pointer.draw(self.canvas)
        self.display.window.flip()

    def _trace(self, sign: str) -> Tracing | None:
        """The pose of a taught sign's most typical example. It is cached for each screen."""
        fits = (*(self._entered.fits if self._entered else ()), *self._stored_fits())
        examples = (typical_landmarks(fit, sign) for fit in fits)
        return next((Tracing.of(it) for it in examples if it is not None), None)

    def _load_fits(self) -> tuple[HandFit, ...]:
        with suppress(HandmorraError):  # Playing with that profile names its trouble.
            return tuple(chosen_profile(profile_name(self.settings, 0), self.warn).fits.values())
        return ()

    def _point(self, scene: Scene) -> Event | None:
        """A pointing finger moves the mouse, and clicks it by holding still."""
        frame = self._hand_source[1].newest if self._hand_source else None
        is_pressed = self.pointer.follow(frame, self.canvas.whole, scene.ui, scene.pointable)
        if self.pointer.place and self.now - (self.touched_at or 0.0) > MOUSE_FIRST:
            self._mouse = self.pointer.place
            return Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT) if is_pressed else None
        return None

    def _is_top(self, scene: Scene) -> bool:
        return bool(self.scenes) and self.scenes[-1] is scene

    def _collect(self) -> None:
        for event in self._take_events():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.quit()
            elif event.type == pygame.KEYUP:
                self._repeat = None
            else:
                self._events.append(by_position(event) if event.type == pygame.KEYDOWN else event)
                if event.type == pygame.KEYDOWN and event.key in REPEATING:
                    self._repeat = event, self.now + REPEAT_AFTER
        if self._repeat and self.now >= self._repeat[1] and not self._events:
            held = self._repeat[0]
            self._repeat = held, self.now + REPEAT_EVERY
            if pygame.key.get_pressed()[held.key]:
                self._events.append(held)

    def _next_press(self, scene: Scene) -> Event | None:
        """Work through the events up to the first that is meant for the controls."""
        while self._events and self._is_top(scene):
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
                    if not scene.on_key(event):
                        return event
                case pygame.TEXTINPUT | pygame.TEXTEDITING | pygame.MOUSEWHEEL:
                    return event
        return None

    def _shortcuts(self, scene: Scene) -> None:
        event = scene.ui.event
        key = event.key if event and event.type == pygame.KEYDOWN else None
        if key == pygame.K_ESCAPE or scene.ui.is_left:
            scene.back()
        elif key == pygame.K_F11:
            self.remember(fullscreen=not self.settings.fullscreen)
        elif key == pygame.K_m:
            self.toasts.withdraw(SOUND_WORDS[self.settings.muted])
            self.remember(muted=not self.settings.muted)
            self.warn(SOUND_WORDS[self.settings.muted])
