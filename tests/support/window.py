"""Drives a real App on SDL's dummy driver, by real events and a clock that tests own."""

import time

import pygame

from handmorra.ui.app import App
from tests.support.hand_source import ScriptedEquipment, ScriptedHandSource, pointing_at

FRAME = 1 / 60


class Driver:
    """`with Driver() as window: window.show(Menu(window.app)); window.click("play")`."""

    PENDING = "not finished yet"

    def __init__(self, size=(800, 600), language="en", **equipment):
        self.t = 1000.0
        self.hand_source = ScriptedHandSource(lambda: self.t)
        equipment = ScriptedEquipment(camera=self.hand_source, **equipment)
        self.app = App(
            size=size, clock=lambda: self.t, equipment=equipment, languages=lambda: [language]
        )
        self.result = self.PENDING

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.app.__exit__(*failure)

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def words(self):
        """Every text of the last frame."""
        return [text.words for text in self.app.canvas.texts]

    def shows(self, part):
        return any(part in text for text in self.words)

    def show(self, awaitable):
        """Run a screen or a flow. What it hands back becomes `result`."""

        async def flow():
            self.result = await awaitable

        self.result = self.PENDING
        self.app.start(flow())
        self.frames(2)
        return awaitable

    def until(self, has_happened, step=0.08, most=600):
        """Run frames until it has. A text stands for its being shown. Threads get their turn."""
        for _ in range(most):
            if self.shows(has_happened) if isinstance(has_happened, str) else has_happened():
                return
            self.frames(1, step)
            time.sleep(0.002)
        raise AssertionError(f"it never happened: {self.words}")

    def frames(self, count=1, step=FRAME):
        for _ in range(count):
            self.t += step
            self.app.frame()

    def wait(self, seconds, step=0.1):
        self.frames(round(seconds / step), step)

    def press(self, *keys, mod=0):
        """Keys by pygame's names: "return", "left", "q"."""
        for name in keys:
            key = pygame.key.key_code(name)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=key, mod=mod))
            self.frames(3)

    def type(self, text):
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))
        self.frames(2)

    def scroll(self, name, notches):
        """Turn the wheel over the control with this id, one event a notch. Up is positive."""
        pos = pygame.Vector2(self.screen.ui.places[name].center) * self.app.canvas.scale
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pos, rel=(1, 1)))
        for _ in range(abs(notches)):
            pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=1 if notches > 0 else -1))
        self.frames(2)

    def click(self, name, across=0.5):
        """Click the control with this id, `across` of the way along it."""
        rect, scale = self.screen.ui.places[name], self.app.canvas.scale
        pos = ((rect.x + across * rect.w) * scale, rect.centery * scale)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=pos, button=pygame.BUTTON_LEFT))
        self.frames(3)

    def point(self, name, across=0.5, hold=1.6):
        """Raise a finger, steer it onto the control with this id, hold it there, and lower it."""
        rect, whole = self.screen.ui.places[name], self.app.canvas.whole
        x, y = (rect.x + across * rect.w) / whole.w, rect.centery / whole.h
        self.wait(0.5)
        for place, seconds in (((x, (y + 0.5) % 1), 0.6), ((x, y), hold)):
            self.hand_source.hands = (pointing_at(*place),)
            self.wait(seconds)
        self.hand_source.hands = None
        self.frames(2)

    def save(self, path):
        pygame.image.save(self.app.canvas.surface, path)
