"""The rows under the board: the call, Pause, Misread, the last throws and the tempo."""

from enum import Enum, auto
from functools import partial

import pygame
from pygame import FRect

from handmorra.live.snapshot import Snapshot
from handmorra.referee.inputs import Input, Pause, Tempo
from handmorra.referee.setup import MIN_TEMPO
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import cut_bottom, cut_left, cut_right, rows
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match import calling
from handmorra.ui.scenes.match.keys import TEMPO_STEP
from handmorra.ui.scenes.match.verdict import ROUNDS_SHOWN, draw_history
from handmorra.ui.scenes.match.view import MatchView

HEIGHT = 48
BUTTON_TEXT = 20


class Request(Enum):
    """What the footer asks of the scene, and not of the referee."""

    CORRECT = auto()


class Footer:
    def __init__(self, ui: Widgets, view: MatchView) -> None:
        self._ui, self._view, self._setup = ui, view, view.setup
        self._can_strike = False

    @property
    def height(self) -> float:
        if not self._has_calls:
            return HEIGHT
        return calling.HEIGHT if self._is_one_row else calling.HEIGHT + 8 + HEIGHT

    def draw(self, rect: FRect, snapshot: Snapshot) -> Input | Request | None:
        view = self._view
        # A strike has to wait from a reveal to its verdict, which is too brief to grey the button.
        if not view.revealed:
            self._can_strike = bool(snapshot.strikable)
        row, above = cut_bottom(rect, HEIGHT, 8)
        left, middle = cut_left(row, 296 if self._can_misread else 118, 10)
        right, middle = cut_right(middle, 162 if self._has_tempo else 0, 10)
        draw_buttons = partial(self._draw_buttons, left)
        given: Input | Request | None = self._ui.part(
            "buttons", left, self._can_strike, draw_buttons
        )
        if self._has_tempo:
            given = (
                self._ui.part("tempo", right, view.tempo, partial(self._draw_tempo, right)) or given
            )
        if not view.is_brisk:
            draw = partial(draw_history, self._ui.canvas, middle, view)
            self._ui.part("history", middle, tuple(view.rounds[-ROUNDS_SHOWN:]), draw)
        if self._is_one_row:
            above = FRect(middle.x, rect.y, middle.w, rect.h)
        return calling.draw_calls(self._ui, above, snapshot, view) or given

    @property
    def _has_calls(self) -> bool:
        return self._setup.game.calling is not None and self._setup.players > 0

    @property
    def _is_one_row(self) -> bool:
        """At speed, a lone player's call takes the place of the history."""
        return self._view.is_brisk and self._setup.players == 1

    @property
    def _can_misread(self) -> bool:
        return self._setup.has_camera and not self._setup.endurance

    @property
    def _has_tempo(self) -> bool:
        return self._setup.is_on_beat and not self._setup.endurance

    def _draw_buttons(self, rect: FRect) -> Pause | Request | None:
        button = partial(self._ui.button, size=BUTTON_TEXT, focusable=False)
        pause, misread = cut_left(rect, 118, 6)
        is_paused = button("pause", pause, "Pause", hint="P")
        if self._can_misread and button(
            "misread",
            misread,
            "Misread",
            hint="Bksp",
            key=pygame.K_BACKSPACE,
            enabled=self._can_strike,
        ):
            return Request.CORRECT
        return Pause() if is_paused else None

    def _draw_tempo(self, rect: FRect) -> Tempo | None:
        canvas, tempo = self._ui.canvas, self._view.tempo
        button = partial(self._ui.button, size=30, focusable=False)
        slower, rest = cut_left(rect, 42, 0)
        faster, words = cut_right(rest, 42, 0)
        number, unit = rows(words, [4, 3], -4)
        canvas.title(f"{tempo:g}", number, 26)
        canvas.text("a minute", unit, theme.SMALL + 1, theme.CREAM)
        is_slower = button("slower", slower, "−", enabled=tempo > MIN_TEMPO)
        is_faster = button("faster", faster, "+", enabled=tempo < self._setup.top_tempo)
        return (
            Tempo(tempo + TEMPO_STEP * (is_faster - is_slower)) if is_slower or is_faster else None
        )
