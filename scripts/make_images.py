"""Make the README's screenshot and animation by playing a real match on a video.

    python scripts/make_images.py [--data DIR]

The video is poses_dex.mp4, by Yuzhe Qin (dexsuite/dex-retargeting, MIT licence). It shows a hand
and no face.
"""

import argparse
import os
import tempfile
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from PIL import Image

from handmorra.engine.events import Round
from handmorra.engine.setup import Setup
from handmorra.games import load_game
from handmorra.live.plan import Plan
from handmorra.ui.app import App
from handmorra.ui.scenes.match.scene import MatchScene

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SETUP = Setup(game=load_game("well"), points=7, tempo=20, trigger="hold", seed=1)
SIZE = (1280, 720)
ANIMATION_SIZE = (640, 360)
# Seconds of the video: the part that is animated, and the step between two pictures.
ANIMATED = (4.0, 12.5)
STEP = 0.1
# Seconds after a verdict by which the computer's hand has landed.
LANDED = 0.35
COLORS = 128


def capture(app: App) -> Image.Image:
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(app.canvas.surface, "RGB"))


def play(video: Path) -> tuple[Image.Image, list[Image.Image]]:
    """The screen just after paper has covered the well in mid-match, and the animation."""
    screenshot, pictures = None, []
    with App(size=SIZE) as app:
        scene = MatchScene(app, Plan(setup=SETUP, source=video, is_recorded=False))
        app.push(scene)
        pace = pygame.Clock()
        while not scene.match.end and (screenshot is None or scene.match.t < ANIMATED[1]):
            app.frame()
            pace.tick(30)
            if ANIMATED[0] + STEP * len(pictures) < scene.match.t < ANIMATED[1]:
                pictures.append(capture(app).resize(ANIMATION_SIZE, Image.Resampling.LANCZOS))
            played = scene.view.verdict
            is_wanted = isinstance(played, Round) and played.moves == ("paper", "well")
            has_landed = app.now - scene.view.verdict_at > LANDED
            if screenshot is None and is_wanted and has_landed and sum(scene.view.table.score) > 3:
                screenshot = capture(app)
    if screenshot is None:
        raise SystemExit("Paper never covered the well in this match. Choose another seed.")
    return screenshot, pictures


def save_animation(pictures: list[Image.Image], path: Path) -> None:
    """One palette and no dithering, so that what stands still is stored once."""
    samples = pictures[::8]
    width, height = ANIMATION_SIZE
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * height))
    palette = sheet.quantize(COLORS, Image.Quantize.MEDIANCUT, kmeans=1)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it in pictures)
    first.save(path, save_all=True, append_images=rest, duration=1000 * STEP, loop=0, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    video = parser.parse_args().data / "clips" / "poses_dex.mp4"
    with tempfile.TemporaryDirectory() as home:
        os.environ["HANDMORRA_HOME"] = home
        screenshot, pictures = play(video)
    IMAGES.mkdir(exist_ok=True)
    screenshot.save(IMAGES / "screenshot.png", optimize=True)
    save_animation(pictures, IMAGES / "play.gif")


if __name__ == "__main__":
    main()
