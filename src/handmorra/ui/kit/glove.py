"""The drawn hand: a cartoon glove with an inked edge and a cuff in its seat's colour.

It is painted in a built-in pose, or traced over a hand's landmarks, as inked ribbons and lumps that
are laid along chains of balls.
"""

import math
import zlib
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from handmorra.games import shape_of
from handmorra.hands import FINGERS, PALM, WRIST
from handmorra.hands.classify.fit import is_built_in
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import Point, around, clamp
from handmorra.ui.kit.painter import smoothly
from handmorra.ui.kit.poses import FIST, POSES, Pose, Tracing
from handmorra.ui.kit.theme import WATER, Color

CLOTH: Color = (255, 251, 240)
SHADE: Color = (214, 205, 232)
CURVE_STEPS = 16

# All lengths are hundredths of the square. A ball is a centre and a radius.
Ball = tuple[Vector2, float]
Controls = Sequence[Point | Vector2]
EDGE = 1.7
MIDDLE = Vector2(50, 50)
FOOT = Vector2(53, 95)

CREASE: Color = (160, 148, 196)
# The opening is painted in this many steps, and a lean in steps of so many degrees, so that
# an animation comes from the cache.
OPENING_STEPS = 5
LEAN_STEP = 3
# Design units. In a smaller glove a sign's letters could not be read, so they cover it.
SMALL_GLOVE = 48

POSED_WRIST = Vector2(53, 84)
# Index to little finger: root, length and radius.
POSED_FINGERS = (
    (Vector2(37.5, 49), 30, 6.0),
    (Vector2(48.6, 47), 33, 6.1),
    (Vector2(59.5, 48.5), 30, 5.9),
    (Vector2(69.3, 53), 24, 5.4),
)
POSED_PALM = (((40.5, 55), 8), ((52, 51), 8), ((66, 58), 8), ((61, 69), 12), ((45, 69), 12))
# Curves of four control points.
THUMB_OUT = ((44, 72), (32, 71), (25, 64), (18, 54))
THUMB_IN = ((41, 73), (28, 66), (34, 61), (52, 64.5))
THUMB_RING = ((45, 71), (31, 68), (14, 66), (11.5, 51))
INDEX_RING = ((41, 52), (44, 27), (13, 26), (11.5, 45))
WELL_MIDDLE = Vector2(26.5, 48)

# Hundredths of the square: the room for the joints, and the largest that a palm is drawn.
TRACED_ROOM = 76
LONGEST_PALM = 46
# Shares of the palm's length: a finger's radius, and how far the cuff lies beyond the wrist.
FINGER_RADIUS = 0.145
CUFF_OFFSET = 0.16
THUMB_ROOT, MIDDLE_KNUCKLE = 1, 9


def curve(controls: Controls, first: float, last: float) -> list[Ball]:
    """Balls along a cubic Bézier curve, with radii from `first` to `last`."""
    balls = []
    for step in range(CURVE_STEPS + 1):
        share = step / CURVE_STEPS
        points = [Vector2(control) for control in controls]
        while len(points) > 1:
            points = [a.lerp(b, share) for a, b in pairwise(points)]
        balls.append((points[0], first + (last - first) * share))
    return balls


def _rib(before: Ball, ball: Ball, after: Ball) -> tuple[Vector2, Vector2]:
    """The two points at which the edges of a ribbon touch one of its balls."""
    way = after[0] - before[0]
    angle = math.degrees(math.acos(clamp((before[1] - after[1]) / (way.length() or 1), -1, 1)))
    spoke = way * (ball[1] - 0.5) / (way.length() or 1)
    return ball[0] + spoke.rotate(angle), ball[0] + spoke.rotate(-angle)


class Brush:
    """Paints on a square surface, zoomed about the cuff's foot, mirrored, and then leaning."""

    def __init__(self, surface: Surface, zoom: float, lean: float, mirrored: bool) -> None:
        self._surface, self._unit = surface, surface.width / 100
        self._zoom, self._lean, self._mirrored = zoom, lean, mirrored

    def _part(self, balls: Sequence[Ball], light: Color = CLOTH) -> None:
        self._stroke(balls, theme.INK, EDGE)
        self._stroke(balls, SHADE)
        self._stroke(balls, light, -1.1, Vector2(-0.9, -0.6))

    def _band(self, balls: Sequence[Ball], color: Color) -> None:
        self._stroke(balls, theme.INK, EDGE)
        self._stroke(balls, theme.mixed(color, theme.INK, 0.25))
        self._stroke(balls, color, -1.1, Vector2(-0.4, -1))

    def _lump(
        self, balls: Sequence[Ball], color: Color, grown: float = 0, shift: Vector2 | None = None
    ) -> None:
        """Fill all that lies between the balls."""
        for pair in combinations(balls, 2):
            self._stroke(pair, color, grown, shift)

    def _stroke(
        self, balls: Sequence[Ball], color: Color, grown: float = 0, shift: Vector2 | None = None
    ) -> None:
        placed = [
            (self._place(centre + (shift or (0, 0))), (radius + grown) * self._unit * self._zoom)
            for centre, radius in balls
        ]
        # Circles land on whole pixels, and would make the edge of a ribbon lumpy.
        for index, (centre, radius) in enumerate(placed):
            slack = 0.5 if index in (0, len(placed) - 1) else -1
            pygame.draw.circle(self._surface, color, round(centre), radius + slack)
        if len(placed) > 1:
            neighbours = zip([placed[0], *placed], placed, [*placed[1:], placed[-1]], strict=False)
            ribs = [_rib(*three) for three in neighbours]
            for (left, right), (next_left, next_right) in pairwise(ribs):
                pygame.draw.polygon(self._surface, color, (left, next_left, next_right, right))

    def _place(self, point: Vector2) -> Vector2:
        offset = (point - FOOT) * self._zoom + FOOT - MIDDLE
        if self._mirrored:
            offset.x = -offset.x
        return (offset.rotate(self._lean) + MIDDLE) * self._unit


def draw_glove(
    canvas: Canvas,
    sign: str,
    rect: FRect,
    cuff: Color = theme.GOLD,
    *,
    opened: float = 1.0,
    lean: float = 0.0,
    mirrored: bool = False,
) -> None:
    """Draw any sign, `opened` of the way from a fist, leaning clockwise in degrees.

    A taught sign is traced from the player's example, if the canvas has one. A sign that has no
    look at all is a fist that holds up its first letters.
    """
    share = round(clamp(opened) * OPENING_STEPS) / OPENING_STEPS
    name = shape_of(sign) or sign
    look = POSES[name] if is_built_in(name) else canvas.tracing_of(name) or POSES.get(name)
    is_open = share > 0.5
    traced = look if look and is_open else FIST
    pose = FIST.toward(look, share) if isinstance(look, Pose) else traced
    lean = round(lean / LEAN_STEP) * LEAN_STEP

    square = around(rect.center, max(min(rect.size), 1))
    key = ("glove", pose, cuff, lean, mirrored)
    canvas.stamp(key, square, lambda size: glove_sprite(pose, size, cuff, lean, mirrored))
    if look is None and is_open:
        _draw_token(canvas, sign, square)


def _draw_token(canvas: Canvas, sign: str, square: FRect) -> None:
    """A disc in a colour that goes with the sign, with the initials or first two letters."""
    words = sign.split()
    letters = words[0][0] + words[-1][0] if len(words) > 1 else sign[:2]
    color = pygame.Color.from_hsva(zlib.crc32(sign.encode()) % 360, 50, 100, 100)
    centre, radius = (square.centerx, square.y + 0.29 * square.h), 0.28 * square.h
    if square.h < SMALL_GLOVE:
        centre, radius = square.center, 0.46 * square.h
    canvas.disc(centre, radius, theme.INK)
    canvas.disc(centre, radius * 0.93, (color.r, color.g, color.b))
    canvas.title(letters.capitalize(), around(centre, 1.6 * radius), radius, theme.INK)


def glove_sprite(
    pose: Pose | Tracing, size: tuple[int, int], cuff: Color, lean: float = 0, flip: bool = False
) -> Surface:
    def paint(draft: Surface) -> None:
        if isinstance(pose, Pose):
            _PosedPainter(draft, pose, lean, flip).glove(cuff)
        else:
            _TracedPainter(draft, pose, lean, flip).glove(cuff)

    return smoothly(size, theme.INK, paint)


def _blend(start: Controls, end: Controls, share: float) -> list[Vector2]:
    return [Vector2(a).lerp(b, share) for a, b in zip(start, end, strict=True)]


class _PosedPainter(Brush):
    def __init__(self, surface: Surface, pose: Pose, lean: float, mirrored: bool) -> None:
        # A fist is drawn larger, or it would look lost in the room that fingers need.
        super().__init__(surface, 0.96 + 0.2 * min(pose.curls), lean, mirrored)
        self._pose = pose

    def glove(self, cuff: Color) -> None:
        pose = self._pose
        palm = [(Vector2(centre), float(radius)) for centre, radius in POSED_PALM]
        wrist = [(POSED_WRIST + Vector2(-4, -4), 9.0), (POSED_WRIST + Vector2(4, -4), 9.0)]
        bent = _blend(THUMB_OUT, THUMB_IN, pose.thumb)
        thumb = curve(_blend(bent, THUMB_RING, pose.ring), 8.6, 6.0)
        self._part(wrist, SHADE)
        self._lump(palm, theme.INK, EDGE)
        self._stroke(thumb, theme.INK, EDGE)
        for finger in (3, 2, 1, 0):
            self._part(self._raised(pose, finger))
        self._lump([(Vector2(66.5, 62), 7.0), *palm[3:]], SHADE)
        lit = [(centre + Vector2(-1.2, -1.2), radius - 1.2) for centre, radius in palm[2:]]
        self._lump([*palm[:2], *lit], CLOTH, -0.4, Vector2(-0.3, 0))
        for finger in (3, 2, 1, 0):
            self._folded(pose, finger)
        self._thumb(thumb, is_across=pose.thumb > 0.5)
        if pose.thumb < 0.5:
            self._stroke(curve(((47, 61), (51, 64), (52, 69), (51, 73)), 0.6, 0.8), CREASE)
            self._stroke(curve(((53, 58), (57, 60), (62, 61), (66, 60)), 0.8, 0.6), CREASE)
        if pose.ring > 0.9:
            self._water()
        self._cuff(cuff)

    def _raised(self, pose: Pose, finger: int) -> list[Ball]:
        """What stands above the palm: the whole finger, down to its knuckle as it folds."""
        root, length, radius = POSED_FINGERS[finger]
        reach = length + (6 - length) * clamp(pose.curls[finger] / 0.7)
        way = Vector2(0, -reach).rotate(pose.leans[finger])
        controls = [root + Vector2(0, 3), root + way / 3, root + way * 2 / 3, root + way]
        radii = radius - 0.5, radius + 0.2 - pose.curls[finger]
        if finger == 0 and pose.ring:
            return curve(_blend(controls, INDEX_RING, pose.ring), *radii)
        return [(controls[0], radii[0]), (controls[-1], radii[1])]

    def _folded(self, pose: Pose, finger: int) -> None:
        root, length, radius = POSED_FINGERS[finger]
        radius -= 0.3
        fold = clamp((pose.curls[finger] - 0.6) / 0.4)
        if fold:
            knuckle = root + Vector2(0, -6)
            tip = knuckle + Vector2((53 - root.x) * 0.08, length * 0.5) * fold
            self._stroke([(tip + Vector2(0, 2.6), radius)], SHADE, 0.2)
            self._part([(knuckle, radius), (tip, radius - 0.4)])

    def _thumb(self, thumb: list[Ball], is_across: bool) -> None:
        # Its root is part of the palm, so the inked edge starts further along.
        self._stroke(thumb[7 if is_across else 9 :], theme.INK, EDGE)
        self._stroke(thumb[1:], SHADE)
        self._stroke(thumb, CLOTH, -0.9, Vector2(-0.2, -1.1))

    def _cuff(self, color: Color) -> None:
        band = curve(((38, 86), (46, 89), (60, 89), (68, 86)), 5.6, 5.6)
        self._band(band, color)
        shine = curve(((38, 84), (40, 84.7), (43, 85.3), (46, 85.6)), 1.0, 0.8)
        self._stroke(shine, theme.mixed(color, CLOTH, 0.7))

    def _water(self) -> None:
        """The well's mouth, which makes the O round and tells it from three fingers."""
        self._stroke([(WELL_MIDDLE + Vector2(6, 8), 9.0)], CLOTH)
        glint = theme.mixed(WATER, CLOTH, 0.55)
        for radius, color in ((10.6, theme.INK), (9, WATER), (6, glint), (4.8, WATER), (2, glint)):
            self._stroke([(WELL_MIDDLE, radius)], color)


class _TracedPainter(Brush):
    """Paints over a hand's landmarks, from the farthest part to the nearest."""

    def __init__(self, surface: Surface, tracing: Tracing, lean: float, mirrored: bool) -> None:
        super().__init__(surface, 1, lean, mirrored)
        joints = np.array(tracing.joints, dtype=np.float64)
        arm = joints[WRIST] - joints[MIDDLE_KNUCKLE]
        # A palm that points at the camera is short in the picture, and the hand no thinner for it.
        palm = max(float(np.linalg.norm(arm)), 0.45 * float(np.ptp(joints, axis=0).max()), 1e-6)
        self._down = (Vector2(*arm[:2]) or Vector2(0, 1)).normalize()
        cuff = joints[WRIST, :2] + np.array(self._down) * CUFF_OFFSET * palm
        side = np.array(self._down.rotate(90)) * 2 * FINGER_RADIUS * palm
        flat = np.vstack([joints[:, :2], cuff - side, cuff + side])
        low, high = flat.min(axis=0), flat.max(axis=0)
        scale = min(TRACED_ROOM / (high - low).max(), LONGEST_PALM / palm)
        centred = (flat - (low + high) / 2) * scale
        *self._joints, left, right = (Vector2(*it) + MIDDLE for it in centred)
        self._cuff = left, right
        self._depths = joints[:, 2]
        self._radius = FINGER_RADIUS * palm * scale

    def glove(self, cuff: Color) -> None:
        radius, joints = self._radius, self._joints
        fingers = sorted(FINGERS, key=lambda finger: -self._depths[list(finger[1:])].mean())
        knuckles = self._depths[list(PALM[1:])].mean()
        behind = [it for it in fingers if self._depths[list(it[1:])].mean() > knuckles]
        palm = [(joints[joint], 1.1 * radius) for joint in (THUMB_ROOT, *PALM[1:])]
        palm.append((joints[WRIST].lerp(joints[MIDDLE_KNUCKLE], 0.12), 2 * radius))
        self._lump(palm, theme.INK, EDGE)
        for finger in behind:
            self._part(self._balls(finger))
        self._lump(palm, SHADE)
        self._lump(palm, CLOTH, -1, Vector2(-0.8, -0.6))
        for finger in fingers[len(behind) :]:
            self._grow(self._balls(finger))
        left, right = self._cuff
        middle = (left + right + self._down * radius) / 2
        self._band(curve((left, middle, right), radius, radius), cuff)

    def _balls(self, finger: tuple[int, ...]) -> list[Ball]:
        root = self._radius * (1.35 if finger is FINGERS[0] else 1)
        return curve([self._joints[joint] for joint in finger], root, self._radius)

    def _grow(self, finger: list[Ball]) -> None:
        """A finger before the palm. Its root has no inked edge, and its tip lies over the rest."""
        half = len(finger) // 2
        for start, end in ((0, half + 1), (half, len(finger))):
            self._chain(finger[start + 4 if start == 0 else start : end], theme.INK, EDGE)
            self._chain(finger[max(start - 4, 1) : end], SHADE)
            self._chain(finger[max(start - 6, 0) : end], CLOTH, -1.1, Vector2(-0.9, -0.6))

    def _chain(
        self, balls: list[Ball], color: Color, grown: float = 0, shift: Vector2 | None = None
    ) -> None:
        """Link by link, since a ribbon tears where a finger doubles back."""
        for link in pairwise(balls):
            self._stroke(link, color, grown, shift)
