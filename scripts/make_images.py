"""Make the README's animation and the manual's pictures, by playing matches in the real window.

    python -m scripts.make_images [--data DIR]

The hand is from poses_dex.mp4, by Yuzhe Qin (dexsuite/dex-retargeting, MIT licence), which shows no
face. One opening of its fist is tracked, and then played forwards and back in time with each beat.
"""

import argparse
import itertools
import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from PIL import Image

from handmorra.devices.media.video import Video
from handmorra.games import load_game
from handmorra.live.plan import Plan
from handmorra.referee.inputs import Guess, Pick
from handmorra.referee.setup import Setup
from handmorra.storage.profiles import DEFAULT_NAME, Profile
from handmorra.throws.reader import Match, Observation
from handmorra.tracking.tracker import Tracker
from handmorra.ui.flows import main_menu
from handmorra.ui.match.flow import MatchScreen
from tests.support.match_scene import start
from tests.support.window import Driver

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SHAPES = Setup(game=load_game("well"), points=3, tempo=24, opponent="rocco")
MORRA = Setup(game=load_game("morra"), points=10, tempo=30, opponent="vendetta")
GUESS = Guess(0, 2)
SIZE = (1280, 720)
SMALL = (640, 360)
# Seconds of the video: the fist, the instant at which it has opened, and the open hand.
CLOSED, OPENING, OPEN = 8.9, 9.4, 10.0
# Seconds after the beat at which the hand has closed again.
HELD = 1.3
# Seconds: between two frames, for a clash to play out, and for which the end card is animated.
STEP, CLASH, LAST = 1 / 30, 0.7, 3.5
FRAMES_A_PICTURE = 3
COLORS = 176


class Performer:
    """Stands at the window's camera, and opens a hand on each beat."""

    def __init__(self, window: Driver, video: Path) -> None:
        self._window = window
        with Video(video) as frames, Tracker() as tracker:
            kept = (frame for frame in frames if CLOSED - 0.5 < frame.t < OPEN)
            self._frames = [(it.t, it.pixels, tracker.track(it.pixels, it.t)) for it in kept]

    def show(self, t: float) -> None:
        camera = self._window.hand_source
        _, camera.picture, camera.hands = min(
            self._frames, key=lambda it: abs(it[0] - max(t, CLOSED))
        )

    def play(self, screen: MatchScreen) -> Iterator[float]:
        """Draws frames for ever. Yields the seconds since the last verdict."""
        window, beat = self._window, -HELD
        while True:
            now, due = screen.session.now + STEP, screen.session.match.due
            if due is not None and due - now < OPENING - CLOSED:
                beat = due
            self.show(OPENING + min(now - beat, HELD - (now - beat)))
            window.frames(1, STEP)
            yield window.app.now - screen.view.verdict_at


def seeded(setup: Setup, sign: str, scorers: list[int]) -> Setup:
    """With the first seed by which throwing `sign` every time makes these seats score in turn."""
    for seed in itertools.count():
        match = Match(replace(setup, seed=seed, input="mouse"))
        match.start()
        for _ in scorers:
            match.step(Observation(0, inputs=(GUESS, Pick(0, sign))))
        if [played.scorer for played in match.rounds] == scorers:
            break
    return replace(setup, seed=seed)


def capture(window: Driver, size: tuple[int, int] = SMALL) -> Image.Image:
    pixels = pygame.image.tobytes(window.app.canvas.surface, "RGB")
    return Image.frombytes("RGB", SIZE, pixels).resize(size, Image.Resampling.LANCZOS)


def save(picture: Image.Image, name: str) -> None:
    picture.quantize(256, kmeans=1).save(IMAGES / f"{name}.png", optimize=True)


def save_animation(pictures: list[Image.Image]) -> None:
    """One palette and no dithering, so that what stands still is stored once."""
    samples = pictures[::8]
    width, height = SMALL
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * height))
    palette = sheet.quantize(COLORS, Image.Quantize.MEDIANCUT, kmeans=1)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it in pictures)
    duration = round(1000 * STEP * FRAMES_A_PICTURE)
    first.save(
        IMAGES / "play.gif",
        save_all=True,
        append_images=rest,
        duration=duration,
        loop=0,
        optimize=True,
    )


def picture_shapes(window: Driver, performer: Performer) -> None:
    """A first match on the ladder, won 3–1."""
    setup = seeded(SHAPES, "paper", [0, 1, 0, 0])
    plan = Plan(setup=setup, profiles=(Profile(DEFAULT_NAME),), remembers=True, is_ladder=True)
    screen, pictures, clashes = start(window, plan), [], {}
    for frame, age in enumerate(performer.play(screen)):
        match = screen.session.match
        # The first round is left out, to keep the file near 1 MB.
        is_begun = pictures or (match.rounds and age > HELD)
        if is_begun and frame % FRAMES_A_PICTURE == 0:
            pictures.append(capture(window))
        if age > CLASH and len(match.rounds) not in clashes:
            clashes[len(match.rounds)] = capture(window, SIZE)
        if match.end and age > LAST:
            break
    window.wait(2, 1)
    save(capture(window), "end")
    save(clashes[1].resize(SMALL, Image.Resampling.LANCZOS), "throw")
    clashes[3].save(IMAGES / "screenshot.png", optimize=True)
    save_animation(pictures)


def picture_morra(window: Driver, performer: Performer) -> None:
    screen = start(window, Plan(setup=seeded(MORRA, "5", [0])))
    screen.session.send(GUESS)
    next(age for age in performer.play(screen) if screen.session.match.rounds and age > 0.4)
    save(capture(window), "morra")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    video = parser.parse_args().data / "clips" / "poses_dex.mp4"
    with tempfile.TemporaryDirectory() as home:
        os.environ["HANDMORRA_HOME"] = home
        with Driver(SIZE) as window:
            performer = Performer(window, video)
            performer.show(OPEN)
            window.show(main_menu(window.app))
            save(capture(window), "menu")
            picture_shapes(window, performer)
            window.app.quit()
            picture_morra(window, performer)


if __name__ == "__main__":
    main()
