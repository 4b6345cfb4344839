"""The game in a real window under Xvfb, and the means to work it by real keys and clicks.

Run as a module, it is that game: a puppet stands in for the camera and the tracker, and a file
says what is on the screen. Nothing is ever pressed from inside.
"""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.waiting import wait_until

ROOT = Path(__file__).resolve().parents[2]


class RealWindow:
    def __init__(self, game, report, environment):
        self.game, self._report, self._environment = game, report, environment

    @property
    def screen(self):
        assert self.game.poll() is None, f"the game has ended: {self.game.stderr.read()}"
        if not self._report.exists():
            return {"scene": None, "words": [], "places": {}, "presses": 0}
        return json.loads(self._report.read_text(encoding="utf-8"))

    def wait_for(self, scene, words=""):
        def is_there(screen):
            return screen["scene"] == scene and any(words in text for text in screen["words"])

        self._wait(is_there)

    def press(self, *keys):
        """Keys by X's names. Each is taken before the next is sent."""
        for key in keys:
            self._send("key", key)

    def click(self, name, across=0.5):
        x, y, width, height = self._wait(lambda screen: screen["places"].get(name))
        self._send("mousemove", round(x + across * width), round(y + height / 2), "click", 1)

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True)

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


def play(report):
    import pygame

    from handmorra.cli.main import main
    from handmorra.ui import app as window
    from handmorra.ui.kit.canvas import Canvas
    from tests.support.puppet import FPS, PuppetHandSource, asked_by

    words, state = [], {"frames": 0, "presses": 0, "app": None, "said": None}
    lettered, frame, events = Canvas._lettered, window.App.frame, pygame.event.get

    def noting_words(canvas, text, *rest):
        words.append(text)
        return lettered(canvas, text, *rest)

    def counting_presses():
        found = events()
        state["presses"] += sum(it.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) for it in found)
        return found

    def reporting(app):
        state["app"], presses = app, state["presses"]
        state["frames"] += 1
        top = app.scenes[-1]
        words.clear()
        frame(app)
        # A frame that takes a press may still show what was there before it.
        if app.scenes and app.scenes[-1] is top and presses == state["presses"]:
            (left, up), scale = app.display.window.position, app.canvas.scale
            places = {
                name: (left + it.x * scale, up + it.y * scale, it.w * scale, it.h * scale)
                for name, it in top.ui.places.items()
            }
            screen = {"scene": type(top).__name__, "words": words, "places": places}
            said = json.dumps(screen | {"presses": presses})
            if said != state["said"]:
                state["said"] = said
                report.with_suffix(".new").write_text(said, encoding="utf-8")
                report.with_suffix(".new").replace(report)

    # The camera's clock takes a step a drawn frame: quick on any machine, and the same on all.
    hand_source = PuppetHandSource(
        lambda: (state["frames"] + 0.5) / FPS, lambda: asked_by(state["app"].scenes[-1])
    )
    Canvas._lettered, window.App.frame, pygame.event.get = noting_words, reporting, counting_presses
    window.open_hand_source = lambda source, model: hand_source
    return main([])


if __name__ == "__main__":
    sys.exit(play(Path(sys.argv[1])))
