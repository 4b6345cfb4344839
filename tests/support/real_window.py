"""The game in a real window under Xvfb, and the means to work it by real keys and clicks.

Run as a module, it is that game: a script stands in for the camera and the tracker, and a file
says what is on the screen. Nothing is ever pressed from inside.
"""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pygame
import pytest

from handmorra.ui.app import App
from handmorra.ui.flows import main_menu
from tests.support.chance import seed_system_chance
from tests.support.hand_source import FPS, ScriptedEquipment, ScriptedHandSource
from tests.support.waiting import wait_until

ROOT = Path(__file__).resolve().parents[2]


class RealWindow:
    def __init__(self, game, report, environment):
        self.game, self._report, self.environment = game, report, environment

    @property
    def screen(self):
        assert self.game.poll() is None, f"the game has ended: {self.game.stderr.read()}"
        if not self._report.exists():
            return {"screen": None, "words": [], "places": {}, "presses": 0}
        return json.loads(self._report.read_text(encoding="utf-8"))

    def wait_for(self, name, words=""):
        def is_there(screen):
            return screen["screen"] == name and any(words in text for text in screen["words"])

        self._wait(is_there)

    def press(self, *keys):
        """Keys by X's names or numbers. Each is taken before the next is sent."""
        for key in keys:
            self._send("key", key)

    def click(self, name, across=0.5):
        x, y, width, height = self._wait(lambda screen: screen["places"].get(name))
        self._send("mousemove", round(x + across * width), round(y + height / 2), "click", 1)

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def _send(self, *words):
        before = self.screen["presses"]
        self.send(*words)
        self._wait(lambda screen: screen["presses"] > before)

    def _wait(self, holds):
        return wait_until(lambda: holds(self.screen), what=lambda: self.screen)


@contextmanager
def started(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def display(size="800x600"):
    """The environment in which a process opens its window on an Xvfb of our own."""
    # Xvfb picks a free display, and writes its number once it is ready.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    with started(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        environment = os.environ | {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        # Without it, SDL draws through a software OpenGL, at many times the cost.
        yield environment | {"SDL_FRAMEBUFFER_ACCELERATION": "0"}


@contextmanager
def real_window(folder, size="800x600"):
    report = folder / "screen.json"
    command = [sys.executable, "-m", "tests.support.real_window", str(report)]
    with (
        display(size) as environment,
        started(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE) as game,
    ):
        yield RealWindow(game, report, environment)


class ReportingApp(App):
    """Writes what is on its screen to a file."""

    def __init__(self, report):
        self._report, self._said = report, None
        self._frames = self._presses = 0
        # The camera's clock takes a step a drawn frame: quick on any machine, and the same on all.
        self._script = camera = ScriptedHandSource(lambda: (self._frames + 0.5) / FPS)
        super().__init__(equipment=ScriptedEquipment(camera=camera), take_events=self._counted)

    def _counted(self):
        events = pygame.event.get()
        self._presses += sum(it.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) for it in events)
        return events

    def frame(self):
        top, presses = self.screens[-1] if self.screens else None, self._presses
        self._frames += 1
        is_pair = self._script.wanted == 2
        self._script.signs = ("paper", "scissors") if is_pair else None
        self._script.turning = None if is_pair else lambda: "paper"
        super().frame()
        words = [text.words for text in self.canvas.texts]
        # A frame that takes a press may still show what was there before it.
        if not self.screens or self.screens[-1] is not top or presses != self._presses:
            return
        (left, up), scale = self.display.window.position, self.canvas.scale
        places = {
            name: (left + it.x * scale, up + it.y * scale, it.w * scale, it.h * scale)
            for name, it in top.ui.places.items()
        }
        screen = {"screen": type(top).__name__, "words": words, "places": places}
        said = json.dumps(screen | {"presses": presses})
        if said != self._said:
            self._said = said
            self._report.with_suffix(".new").write_text(said, encoding="utf-8")
            self._report.with_suffix(".new").replace(self._report)


if __name__ == "__main__":
    seed_system_chance(pytest.MonkeyPatch())
    with ReportingApp(Path(sys.argv[1])) as app:
        app.run(main_menu(app))
