import numpy as np
import pygame
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import FRect, Surface

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas

SIZE = (160, 120)
COLORS = st.sampled_from([theme.RED, theme.GREEN, theme.SMOKE])
PLACES = st.tuples(*[st.sampled_from([-100, 0, 200, 450])] * 2, *[st.sampled_from([90, 500])] * 2)
SHAPES = st.tuples(st.sampled_from(["box", "outline", "disc", "clipped", "veil"]), PLACES, COLORS)


def draw(canvas, shapes):
    canvas.backdrop()
    for kind, place, color in shapes:
        rect = FRect(place)
        if kind == "veil":
            canvas.veil()
        elif kind == "disc":
            canvas.disc(rect.center, rect.w / 2, color)
        elif kind == "clipped":
            with canvas.clipped(rect):
                canvas.box(FRect(100, 100, 600, 500), color)
        else:
            getattr(canvas, kind)(rect, color)


@settings(max_examples=30)
@given(st.lists(SHAPES, max_size=6, unique=True), st.data())
def test_painting_the_changes_gives_the_pixels_of_painting_afresh(shapes, data):
    kept = Canvas(Surface(SIZE))
    for _ in range(3):
        frame = data.draw(st.lists(st.sampled_from(shapes), max_size=6)) if shapes else []
        fresh = Canvas(Surface(SIZE))
        draw(kept, frame)
        draw(fresh, frame)
        assert np.array_equal(*(pygame.surfarray.array3d(it.surface) for it in (kept, fresh)))


def test_only_what_has_changed_is_painted():
    canvas, still = Canvas(Surface(SIZE)), ("box", (0, 0, 500, 500), theme.RED)
    draw(canvas, [still])
    assert canvas.painter.paint() == [pygame.Rect(0, 0, *SIZE)]
    draw(canvas, [still])
    assert canvas.painter.paint() == []
    draw(canvas, [still, ("box", (600, 600, 60, 60), theme.GREEN)])
    assert canvas.painter.paint() == [pygame.Rect(100, 100, 10, 10)]


def test_a_picture_of_half_the_size_is_doubled_alike_in_any_part():
    pixels = np.random.default_rng(0).integers(0, 255, (20, 16, 3), np.uint8)
    picture, place = pygame.surfarray.make_surface(pixels), pygame.Rect(5, 7, 40, 31)
    canvas = Canvas(Surface(SIZE))
    for shapes in ([], [("box", (60, 84, 90, 90), theme.RED)], []):
        draw(canvas, [])
        canvas.picture(picture, place)
        for _, rect, color in shapes:
            canvas.box(FRect(rect), color)
        painted = pygame.surfarray.array3d(canvas.surface.subsurface(place))
    assert np.array_equal(painted, pixels.repeat(2, 0).repeat(2, 1)[:, :31])
