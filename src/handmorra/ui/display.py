"""The window itself, and whether a window and sound can be had."""

import ctypes
import os
import sys

import pygame
from pygame import FRect

from handmorra.devices.libraries import DOCTOR_KNOWS, load_sdl
from handmorra.devices.microphone import open_mixer
from handmorra.errors import HandmorraError
from handmorra.ui.kit import Canvas
from handmorra.ui.kit.glove import glove_sprite
from handmorra.ui.kit.layout import Point
from handmorra.ui.kit.lettering import forget_fonts
from handmorra.ui.kit.poses import POSES
from handmorra.ui.kit.theme import GOLD, HUGE

SMALLEST = (800, 600)
USUAL = (1280, 720)
# The share of a large desktop that the window takes at first.
DESKTOP_SHARE = 2 / 3
# SDL falls back on these where there is no screen, and nobody would see the window.
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")

# SDL's stand-ins for a sound card.
UNHEARD_DRIVERS = ("dummy", "disk")


def display_problem() -> str | None:
    """Why no window can be shown, if none can."""
    # Read by SDL as it starts. Without it Windows stretches a blurred picture of the window.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # An input method's list of candidates is drawn by the system.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    is_chosen = bool(os.environ.get("SDL_VIDEODRIVER"))
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not (is_chosen or has_desktop):
        return "There is no display to open a window on."
    try:
        pygame.display.init()
    except pygame.error as error:
        return f"There is no display to open a window on ({error})."
    if pygame.display.get_driver() in UNSEEN_DRIVERS and not is_chosen:
        pygame.display.quit()
        return "There is no display to open a window on."
    return None


def system_languages() -> list[str]:
    """Such as "it", the favourite first."""
    return [locale["language"] for locale in pygame.system.get_pref_locales()]


class Display:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        if problem := display_problem():
            raise HandmorraError(f"{problem} Run it on a desktop.")
        pygame.font.init()
        if pygame.display.get_driver() == "x11":
            # X takes finished pixels directly. By way of OpenGL, SDL would make the window twice,
            # and with no graphics driver it would spend more on a frame than the game does.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        try:
            size = size or _first_size()
            self.window = pygame.Window("Handmorra", size, resizable=True, allow_high_dpi=True)
            self.canvas = Canvas(self.window.get_surface())
        except pygame.error as error:
            raise HandmorraError(f"The window did not open ({error}). {DOCTOR_KNOWS}") from error
        self.window.minimum_size = SMALLEST
        self.window.set_icon(glove_sprite(POSES["scissors"], (64, 64), GOLD))
        # SDL starts with text input on.
        pygame.key.stop_text_input()
        # Where text is being typed, if it is.
        self.text_field: FRect | None = None

    def greet(self) -> None:
        """Show something at once: the first screen may have a game to solve or a file to read."""
        self.refresh()
        self.canvas.backdrop()
        self.canvas.title("Handmorra", self.canvas.area, HUGE, GOLD)
        pygame.event.pump()
        self.show()

    def show(self) -> None:
        """Paint what has changed, and send only that to the screen, which pygame cannot do."""
        if changed := self.canvas.painter.paint():
            sdl = load_sdl()
            sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
            window = ctypes.c_void_p(sdl.SDL_GetWindowFromID(self.window.id))
            rects = (ctypes.c_int * (4 * len(changed)))(*(n for rect in changed for n in rect))
            sdl.SDL_UpdateWindowSurfaceRects(window, rects, len(changed))

    def refresh(self) -> None:
        """Begin a frame, at the window's size. A resize makes its old surface useless."""
        surface = self.window.get_surface()
        if surface.size != self.canvas.size:
            self.canvas = Canvas(surface)
        self.canvas.painter.surface = surface

    def in_units(self, position: Point) -> Point:
        """The mouse comes in the desktop's points, of which one may be several pixels."""
        ratio = self.canvas.whole.w / self.window.size[0]
        return position[0] * ratio, position[1] * ratio

    def take_text(self, field: FRect | None) -> None:
        """Turn text input on for a field, or off: an input method swallows keys while it is on."""
        if field == self.text_field:
            return
        self.text_field = field
        if field is None:
            pygame.key.stop_text_input()
            return
        points = self.window.size[0] / self.canvas.whole.w
        pygame.key.set_text_input_rect(pygame.Rect([side * points for side in field]))
        pygame.key.start_text_input()

    def set_fullscreen(self, is_full: bool) -> None:
        if is_full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def close(self) -> None:
        forget_fonts()
        self.window.destroy()
        pygame.display.quit()


def _first_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    zoom = max(1, DESKTOP_SHARE * min(width / USUAL[0], height / USUAL[1]))
    return min(round(USUAL[0] * zoom), width), min(round(USUAL[1] * zoom), height)


def describe_display() -> str:
    """The screen's size and driver, or HandmorraError."""
    if problem := display_problem():
        raise HandmorraError(problem)
    try:
        driver = pygame.display.get_driver()
        if driver in UNSEEN_DRIVERS:
            raise HandmorraError(f"SDL_VIDEODRIVER is {driver}, which shows nothing: unset it.")
        width, height = pygame.display.get_desktop_sizes()[0]
        pygame.display.set_mode((64, 64), pygame.HIDDEN)
    except pygame.error as error:
        raise HandmorraError(f"No window opens ({error}).") from error
    finally:
        pygame.display.quit()
    return f"{width} x {height}, through {driver}"


def describe_sound() -> str:
    """The sound's driver, or HandmorraError. Nothing is played."""
    if not open_mixer():
        raise HandmorraError(f"No sound device opens ({pygame.get_error()}).")
    if (driver := pygame.mixer.get_driver()) in UNHEARD_DRIVERS:
        raise HandmorraError(f"The sound driver is {driver}, which plays nothing.")
    return f"It plays through {driver}"
