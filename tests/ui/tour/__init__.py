"""The tour: every screen, drawn in every language at a small and a large size.

Each module here lists stops. A stop is a public function that takes a `Driver`, and brings a screen
up. To be looked at in several states, it yields a name in each.
"""

import importlib
import inspect
import itertools
import pkgutil
from contextlib import contextmanager

from pygame import Surface

from handmorra.ui.kit.canvas import Canvas

SIZES = ((800, 600), (1920, 1080))
# Design units: text that has shrunk below this is not read from two metres.
SMALLEST = 14
# The share of its size, above and below a text, that holds no ink.
LEADING = 0.22


def stops():
    """By name, such as "menu.new_player"."""
    names = [it.name for it in pkgutil.iter_modules(__path__) if not it.name.startswith("_")]
    modules = {name: importlib.import_module(f"{__name__}.{name}") for name in names}
    return {
        f"{module_name}.{name}": stop
        for module_name, module in modules.items()
        for name, stop in vars(module).items()
        if inspect.isfunction(stop) and stop.__module__ == module.__name__ and name[0] != "_"
    }


def looks(stop, window):
    """The name of each state that the stop comes to."""
    states = stop(window)
    return states if inspect.isgenerator(states) else [""]


@contextmanager
def painted(app, size):
    """The top screen on a canvas of this size, with no time passing."""
    own = app.display.canvas
    app.display.canvas = Canvas(Surface(size))
    try:
        app.paint()
        yield app.canvas
    finally:
        app.display.canvas = own
        app.paint()


def faults(app):
    """What a player could not read or press, in the frame that was last painted."""
    canvas, ui = app.canvas, app.screens[-1].ui
    texts = [text for text in canvas.texts[canvas.veiled :] if text.words.strip()]
    inks = [(text.words, text.place.inflate(-2, -2 * LEADING * text.size)) for text in texts]
    places = [(id, place.inflate(-2, -2)) for id, place in ui.places.items()]
    for text in texts:
        if text.is_cut:
            yield f"{text.words!r} is cut"
        elif text.size < min(SMALLEST, text.wanted - 1):
            yield f"{text.words!r} has shrunk from {text.wanted:.0f} to {text.size:.0f}"
    for name, place in (*inks, *places):
        if not canvas.whole.contains(place):
            yield f"{name!r} is off the screen"
    for things in (inks, places):
        for (one, here), (other, there) in itertools.combinations(things, 2):
            # The same words twice are a text and its shadow.
            if one != other and here.colliderect(there):
                yield f"{one!r} overlaps {other!r}"
    for (words, ink), (id, place) in itertools.product(inks, places):
        if ink.colliderect(place) and not place.inflate(4, 4).contains(ink):
            yield f"{words!r} crosses the edge of {id!r}"
    for id, place in places:
        if place.colliderect(ui.toast_room):
            yield f"a toast would cover {id!r}"
