"""The camera's picture as a mirror, with each hand's skeleton and what it shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect, Rect, Surface

from handmorra.devices.frame import Pixels, mirrored
from handmorra.hands import FINGERS, PALM, WRIST, Hand
from handmorra.reasons import Advice, told
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas, reused
from handmorra.ui.kit.layout import Point, around, clamp, fixed, inset, rows
from handmorra.ui.kit.theme import Color

BONES = ((*PALM, WRIST), (WRIST, *FINGERS[0]), *FINGERS[1:])
FRAME_WIDTH = 5
FRAME_RADIUS = 22
# The share of a picture's width or height that may be cut off to fill the view.
MOST_CROPPED = 0.26
TABLE = theme.mixed(theme.NIGHT, theme.DUSK, 0.45)
LABEL_SIZE = (250, 52)


@dataclass(frozen=True)
class Marked:
    """A hand to draw. One that is not playing has no colour, and is drawn faintly."""

    hand: Hand
    color: Color | None = None
    label: str = ""


class CameraView:
    """Stretches each picture once: the screen is faster than the camera."""

    def __init__(self) -> None:
        # The last picture, the place that it was stretched for, and the result.
        self._stretched: tuple[Pixels, Rect, Surface] | None = None
        self._aspect = 4 / 3

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        pixels: Pixels | None,
        hands: Sequence[Marked] = (),
        edge: Color = theme.RAISED,
        may_crop: bool = True,
    ) -> None:
        """With no picture, as in a replay, the skeletons move over a dark ground."""
        if pixels is not None:
            self._aspect = pixels.shape[1] / pixels.shape[0]
        elif hands:
            self._aspect = hands[0].hand.aspect
        view = inset(rect, FRAME_WIDTH - 1)
        whole = self._whole_picture(view, MOST_CROPPED if may_crop else 0)
        with canvas.clipped(view):
            if pixels is None or not whole.inflate(2, 2).contains(view):
                canvas.box(view, theme.INK, FRAME_RADIUS - FRAME_WIDTH)
            if pixels is not None:
                self._draw_picture(canvas, pixels, canvas.pixels(whole), canvas.pixels(view))
                canvas.round_off(view, FRAME_RADIUS - FRAME_WIDTH + 3, TABLE)
            for marked in hands:
                _draw_hand(canvas, marked, whole, view)
        canvas.outline(rect, edge, FRAME_WIDTH, FRAME_RADIUS)

    def _draw_picture(self, canvas: Canvas, pixels: Pixels, whole: Rect, view: Rect) -> None:
        shown, last = whole.clip(view), self._stretched
        if not shown:
            return
        if last is None or last[0] is not pixels or last[1] != shown:
            height, width = pixels.shape[:2]
            side = width * (whole.w - shown.w) // (2 * whole.w)
            top = height * (whole.h - shown.h) // (2 * whole.h)
            half = (shown.w + 1) // 2, (shown.h + 1) // 2
            size = half if canvas.is_retina else shown.size
            stretched = mirrored(pixels[top : height - top, side : width - side], size)
            picture = pygame.image.frombuffer(stretched.data, size, "BGRA")
            picture.set_alpha(None)  # Copying is faster than blending.
            last = self._stretched = pixels, shown, picture
        canvas.picture(last[2], shown)

    def _whole_picture(self, view: FRect, most_cropped: float) -> FRect:
        """Where the uncut picture would lie."""
        fitting, filling = sorted((view.h, view.w / self._aspect))
        height = min(filling, fitting / (1 - most_cropped))
        return around(view.center, height * self._aspect, height)


def draw_advice(canvas: Canvas, picture: FRect, notice: str | None, advice: Advice | None) -> None:
    """Over a camera's picture: why it is missing, or else what to do to be read better."""
    if notice:
        words = around(picture.center, picture.w - 40, 260)
        canvas.box(words, theme.SMOKE)
        canvas.text(notice, inset(words, 18, 8), 26)
    elif advice:
        canvas.pill(told(advice), rows(inset(picture, 14), [fixed(56), 1])[0], 32, theme.GOLD)


@reused
def _draw_hand(canvas: Canvas, marked: Marked, whole: FRect, view: FRect) -> None:
    placed = marked.hand.image[:, :2].clip(-1, 2) * (-whole.w, whole.h) + whole.topright
    points: list[Point] = [(x, y) for x, y in placed.tolist()]
    palm, *fingers = (tuple(points[index] for index in bones) for bones in BONES)
    if marked.color is None:
        canvas.line(palm, 3, theme.FADED, *fingers)
        return
    # A dark edge keeps the skeleton clear over a bright picture.
    bone = clamp(marked.hand.span * whole.h / 45, 3, 7)
    for width, color in ((bone + 4, theme.INK), (bone, marked.color)):
        canvas.line(palm, width, color, *fingers)
    thumb, *tips = (finger[-1:] for finger in fingers)
    for width, color in ((2 * bone + 4, theme.INK), (2 * bone, theme.CREAM)):
        canvas.line(thumb, width, color, *tips)
    if marked.label:
        xs, ys = zip(*points, strict=True)
        above = around(((min(xs) + max(xs)) / 2, min(ys) - 44), *LABEL_SIZE)
        size = clamp(view.w / 17, 28, 34)
        canvas.pill(marked.label, above.clamp(inset(view, 8)), size, theme.INK, marked.color)
