from functools import partial

import numpy as np
import pygame
import pytest
from pygame import FRect

from handmorra.devices.libraries import load_sdl
from handmorra.storage.settings import load_settings
from handmorra.ui.kit import lettering, theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.glove import glove_sprite
from handmorra.ui.kit.layout import rows
from handmorra.ui.kit.lettering import BODY
from handmorra.ui.kit.painter import Sprites
from handmorra.ui.kit.poses import POSES
from handmorra.ui.kit.ui import Listing
from handmorra.ui.screen import Screen
from tests.support.hands import posed
from tests.support.window import Driver


class Form(Screen):
    presses, number, fruit, tab, is_on, name, opened = 0, 5, "a", 1, False, "", None

    def __init__(self, app):
        super().__init__(app)
        self.listing = Listing("list")

    def setter(self, name):
        return partial(setattr, self, name)

    def draw(self):
        ui, to = self.ui, self.setter
        cells = iter(rows(ui.header("Form"), [1] * 7 + [3]))
        press = partial(to("presses"), self.presses + 1)
        ui.button("go", next(cells), "Go", press, primary=True)
        ui.stepper("number", next(cells), "Number", self.number, range(4, 7), to("number"))
        ui.chooser(
            "fruit", next(cells), "Fruit", {"a": "Apple", "f": "Fig"}, self.fruit, to("fruit")
        )
        ui.tabs("tabs", next(cells), {1: "One", 2: "Two", 3: "Three"}, self.tab, to("tab"))
        ui.toggle("light", next(cells), "Light", self.is_on, to("is_on"))
        ui.text_field("name", next(cells), "Name", self.name, to("name"))
        ui.button("never", next(cells), "Never", press, enabled=False, key=pygame.K_n)
        self.listing.draw(ui, next(cells), 100, self.draw_row, to("opened"))

    def draw_row(self, row, rect):
        self.canvas.text(f"Row {row}.", rect)


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def test_every_control_works_by_keys(window):
    form = window.show(Form(window.app))
    window.press("return", "n", "down", "right", "right", "tab", "left", "down", "right")
    window.press("down", "space", "down", "m")
    window.type("Zoë!")
    window.press("backspace")
    assert (form.presses, form.number, form.fruit, form.tab) == (1, 6, "f", 2)
    assert (form.is_on, form.name) == (True, "Zoë")
    assert not window.app.settings.muted


def test_every_control_works_by_mouse(window):
    form = window.show(Form(window.app))
    for name, across in (("go", 0.5), ("number", 0.4), ("tabs", 0.9), ("light", 0.5)):
        window.click(name, across)
    assert (form.presses, form.number, form.tab, form.is_on) == (1, 4, 3, True)
    window.click("back")
    assert window.result is None


def test_a_list_scrolls_by_wheel_bar_and_keys_and_opens_a_row(window):
    form = window.show(Form(window.app))
    window.scroll("list", -40)
    assert window.shows("Row 40.") and form.listing.chosen == 40
    window.click("list-bar")
    assert window.shows("Row 50.")
    window.click("list")
    assert form.opened == form.listing.chosen == 50
    window.press("end", "up", "return")
    assert form.opened == 98 and window.shows("Row 98.")


def test_muting_is_remembered(window):
    window.show(Form(window.app))
    window.press("m")
    assert window.app.sounds._muted and load_settings(print).muted and window.shows("Sound off")


@pytest.mark.parametrize(
    "text", ["Paper covers the well", "W" * 300, "a b\0 " * 200, "", "\ud800", "דנה 花子 " * 40]
)
@pytest.mark.parametrize("room", [(120, 30), (300, 90)])
def test_text_stays_in_its_room(window, text, room):
    style = lettering.Style(BODY, 26, theme.CREAM, "left")
    inked = lettering.letter(text, style, room).picture.get_bounding_rect()
    assert inked.w <= room[0] + 6 and inked.h <= room[1]


def test_text_input_is_on_only_in_a_field_and_shows_what_is_being_composed(window):
    form = window.show(Form(window.app))
    assert not load_sdl().SDL_IsTextInputActive()
    window.click("name")
    assert load_sdl().SDL_IsTextInputActive()
    pygame.event.post(pygame.Event(pygame.TEXTEDITING, text="はな", start=0, length=2))
    window.frames(2)
    assert window.shows("はな") and form.name == ""
    window.type("花")
    assert not window.shows("はな") and form.name == "花"
    window.press("tab")
    assert not load_sdl().SDL_IsTextInputActive()


def test_the_sprite_cache_is_bounded_and_keeps_what_is_used():
    sprites = Sprites(most_pixels=1000)
    kept = sprites.get("kept", lambda: pygame.Surface((10, 10)))
    for key in range(100):
        sprites.get(key, lambda: pygame.Surface((10, 10)))
        assert sprites.get("kept", lambda: None) is kept
    assert sprites.pixels == 1000


@pytest.mark.parametrize("sign", POSES)
def test_the_glove_is_never_cut_off(sign):
    inked = glove_sprite(POSES[sign], (200, 200), theme.RED).get_bounding_rect(128)
    assert pygame.Rect(1, 1, 198, 198).contains(inked) and inked.h > 120


def test_the_picture_and_the_skeleton_are_mirrored_alike(window):
    canvas, pixels = window.app.canvas, np.zeros((240, 320, 3), np.uint8)
    pixels[:, :160, 2] = 255
    marked = Marked(posed("paper", at=(0.25, 0.5)), theme.GREEN)
    CameraView().draw(canvas, FRect(0, 0, 960, 720), pixels, [marked])
    drawn = pygame.surfarray.array3d(canvas.surface)
    assert drawn[700, 40, 0] > 250 and drawn[100, 40, 0] == 0
    assert np.argwhere((drawn == theme.GREEN).all(axis=2))[:, 0].min() > 400
