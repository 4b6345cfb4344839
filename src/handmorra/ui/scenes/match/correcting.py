"""The card on which a player says that the last throw was misread."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pygame
from pygame import FRect

from handmorra.hands.hand import Hand
from handmorra.live.snapshot import Strikable
from handmorra.referee.inputs import Resume, Strike
from handmorra.referee.referee import MAX_STRIKES
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView, Marked
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.scenes.match.figures import draw_figures, figure_for, figure_keys
from handmorra.ui.scenes.match.view import MatchView
from handmorra.ui.words import call_verb, figures_of, short_name, sign_name


class Correcting:
    def __init__(self, view: MatchView, throws: Mapping[int, Strikable]) -> None:
        self._view, self._throws = view, throws
        self._played = view.rounds[-1]
        self._seat = min(throws)
        self._skeleton = CameraView()
        # A call by key cannot have been mistaken. One by hand is the guess, and not the total.
        self._call = self._thrown[1] if view.setup.calls == "voice" else None
        self._guess = self._guessed if view.setup.calls == "hand" else None

    @property
    def _move(self) -> str:
        return self._played.moves[self._played.seats.index(self._seat)]

    @property
    def _thrown(self) -> tuple[str, int | None]:
        return self._view.setup.game.split(self._move)

    @property
    def _guessed(self) -> int | None:
        """In morra, the fingers that the move expected of the rival."""
        game, (sign, call) = self._view.setup.game, self._thrown
        if call is not None and game.calling and game.calling.is_total:
            return call - int(sign)
        return call

    def _meant(self, sign: str) -> str:
        """A whole move, or only the sign where the referee knows the call."""
        if self._call is None and self._guess is None:
            return sign
        return self._view.setup.game.move_from(sign, call=self._call, guess=self._guess)

    def draw(self, ui: Widgets) -> Strike | Resume | None:
        canvas, view = ui.canvas, self._view
        card = around(canvas.area.center, 900, 660)
        canvas.panel(card, theme.GOLD, 4)
        title, rest = cut_top(inset(card, 26, 20), 54, 0)
        canvas.title("What did you mean?", title)
        line, rest = cut_top(rest, 30, 0)
        words = f"Round {self._played.round} will be struck from the score."
        left = f"Strikes left: {MAX_STRIKES - view.strikes} of {MAX_STRIKES}."
        canvas.text(f"{words} {left}", line, theme.NORMAL - 2, theme.MIST)
        line, rest = cut_top(rest, 30, 8)
        if self._throws[self._seat].was_sure and not view.is_friendly:
            words = "The camera was sure, so a strike makes this a friendly, which is not counted."
            canvas.text(words, line, theme.NORMAL - 2, theme.GOLD)
        buttons, rest = cut_bottom(rest, theme.CONTROL_HEIGHT, 18)
        seen, meant = columns(rest, [1, 1.2], 22)
        self._draw_seen(ui, seen)
        sign = self._draw_choices(ui, meant)
        keep, nothing = columns(buttons, [1, 1.2], 22)
        if ui.button("keep", keep, "It was right", hint="Esc", key=pygame.K_ESCAPE):
            return Resume()
        if ui.button("no-throw", nothing, "I did not throw", hint="N", key=pygame.K_n):
            return Strike(self._seat, None)
        return Strike(self._seat, self._meant(sign)) if sign else None

    def _draw_seen(self, ui: Widgets, rect: FRect) -> None:
        throws, setup = self._throws, self._view.setup
        if len(throws) > 1:
            strip, rect = cut_top(rect, theme.CONTROL_HEIGHT)
            names = {seat: short_name(setup.seat(seat).name) for seat in throws}
            self._seat = ui.tabs("seat", strip, names, self._seat)
        hand, color = throws[self._seat].hand, theme.SEAT_COLORS[self._seat]
        hands = [Marked(_close_up(hand), color)] if hand else []
        self._skeleton.draw(ui.canvas, rect, None, hands, color)
        sign, call = self._thrown
        game, words = setup.game, f"Seen: {sign_name(sign)}"
        if call is not None:
            is_total = game.calling is not None and game.calling.is_total and setup.calls != "hand"
            words += f", call {call}" if is_total else f", guess {self._guessed}"
        ui.canvas.pill(words, cut_bottom(inset(rect, 14), 44)[0], 26, theme.INK, color)

    def _draw_choices(self, ui: Widgets, rect: FRect) -> str | None:
        game = self._view.setup.game
        if game.calling and self._call is not None:
            strip, rect = cut_top(rect, theme.CONTROL_HEIGHT)
            self._call = ui.stepper(
                "call",
                strip,
                f"I {call_verb(game)}",
                self._call,
                game.calling.calls[0],
                game.calling.calls[-1],
            )
        if game.calling and self._guess is not None:
            strip, rect = cut_top(rect, theme.CONTROL_HEIGHT)
            low, high = game.calling.guesses[0], game.calling.guesses[-1]
            self._guess = ui.stepper("guess", strip, "I guessed", self._guess, low, high)
        signs = figures_of(game)
        as_read = [sign for sign in signs if self._meant(sign) in (self._move, self._thrown[0])]
        keys = dict(zip(signs, figure_keys(signs).upper(), strict=True))
        chosen = draw_figures(ui, rect, keys, self._seat, barred=as_read)
        if ui.event and ui.event.type == pygame.KEYDOWN:
            chosen = chosen or figure_for(signs, ui.event.key)
        return None if chosen in as_read else chosen


def _close_up(hand: Hand) -> Hand:
    """The hand alone in a square picture, wherever it was and however far."""
    flat = hand.points[:, :2]
    middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
    image = hand.points.copy()
    image[:, :2] = (flat - middle) * 0.62 / max(hand.span, 0.01) + np.array([0.5, 0.44])
    return replace(hand, image=image, aspect=1.0)
