"""The card over a match that the player has paused."""

from enum import Enum, auto

import pygame

from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, cut_top, inset, rows
from handmorra.ui.kit.widgets import Widgets


class PauseChoice(Enum):
    RESUME = auto()
    RULES = auto()
    LEAVE = auto()


def draw_pause(
    ui: Widgets, app: App, room: pygame.FRect, would_forfeit: bool
) -> PauseChoice | None:
    card = around(room.center, 520, 580)
    ui.canvas.panel(card, theme.CREAM, 4)
    title, rest = cut_top(inset(card, 32, 26), 64)
    ui.canvas.title("Paused", title, 52)
    resume, rules, sound, motion, screen, leave = rows(rest, [1.2, 1, 1, 1, 1, 1.2], 14)
    chosen, settings = None, app.settings
    is_resumed = ui.button(
        "resume", resume, "Resume", primary=True, hint="Esc", key=pygame.K_ESCAPE
    )
    if is_resumed or ui.take_key(pygame.K_p):
        chosen = PauseChoice.RESUME
    if ui.button("rules", rules, "Rules"):
        chosen = PauseChoice.RULES
    if ui.toggle("sound", sound, "Sound", not settings.muted) == settings.muted:
        app.remember(muted=not settings.muted)
    is_reduced = settings.reduce_motion
    if ui.toggle("reduce-motion", motion, "Reduce motion", is_reduced) != is_reduced:
        app.remember(reduce_motion=not is_reduced)
    if ui.toggle("full-screen", screen, "Full screen", settings.fullscreen) != settings.fullscreen:
        app.remember(fullscreen=not settings.fullscreen)
    if ui.button(
        "leave", leave, "Leave (counts as a loss)" if would_forfeit else "Leave the match"
    ):
        chosen = PauseChoice.LEAVE
    return chosen
