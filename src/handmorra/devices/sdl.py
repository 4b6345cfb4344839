"""The SDL library that pygame has loaded, for the few calls that pygame does not offer."""

import ctypes
import sys
from functools import cache


@cache
def load_sdl() -> ctypes.CDLL:
    import pygame.base

    # Windows finds a loaded library by name. Elsewhere, a module's handle reaches what it links.
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
