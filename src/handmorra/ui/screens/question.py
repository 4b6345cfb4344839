"""The card that asks before something is lost for good."""

import pygame

from handmorra.locale import _
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import columns, fixed, rows
from handmorra.ui.screen import Card


class Question(Card[bool]):
    """True to go ahead. `verb` is on the button that does, and the safe answer has the focus."""

    def __init__(
        self, app: App, title: str, consequence: str, verb: str, refusal: str | None = None
    ) -> None:
        super().__init__(app)
        self._title, self._consequence = title, consequence
        self._verb, self._refusal = verb, refusal or _("Keep")

    def draw(self) -> None:
        ui = self.ui
        card = ui.card(680, 300, theme.RED)
        title, words, buttons = rows(card, [fixed(48), 1, fixed(62)])
        self.canvas.title(self._title, title, 34)
        self.canvas.text(self._consequence, words, color=theme.MIST)
        keep, go = columns(buttons, 2, 20)
        refuse, key = self.gives(False), pygame.K_ESCAPE
        ui.button("keep", keep, self._refusal, refuse, primary=True, hint="Esc", key=key)
        ui.button("confirm", go, self._verb, self.gives(True))
