"""The cards that ask something: a player's name, or whether something may be lost for good."""

from collections.abc import Mapping
from functools import partial

import pygame

from handmorra.locale import _
from handmorra.storage.profiles import MAX_NAME, checked_name, name_key, name_problem
from handmorra.ui import App, Card
from handmorra.ui.kit import Pager, theme
from handmorra.ui.kit.inputs import ENTER_KEYS
from handmorra.ui.kit.layout import columns, fixed, rows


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


class Naming(Card[str | None]):
    """Gives a profile's name, which may be new."""

    def __init__(self, app: App, title: str, known: Mapping[str, str], may_pick: bool) -> None:
        """`known` has each profile's label. Unless one `may_pick` them, their names are taken."""
        super().__init__(app)
        self._title, self._known, self._may_pick = title, known, may_pick
        self._typed = ""
        self._pager = Pager(3, 2)
        self.ui.focus = "name"

    def draw(self) -> None:
        ui, name = self.ui, self._typed.strip()
        card = ui.card(820, 580 if self._may_pick else 340)
        heights = [fixed(48), fixed(62), fixed(54), fixed(226 * self._may_pick), fixed(62)]
        title, field, note, profiles, buttons = rows(card, heights)
        self.canvas.title(self._title, title, 36)
        change = partial(setattr, self, "_typed")
        ui.text_field("name", field, _("Type a name"), self._typed, change, MAX_NAME)
        known = self._called(name)
        is_taken = known and not self._may_pick
        problem = _("There is a profile of that name already.") if is_taken else name_problem(name)
        if problem and name:
            self.canvas.text(problem, note, 21, theme.RED)
        else:
            words = _("A profile keeps one player’s hand, voice and record.")
            self.canvas.text(words, note, 21, theme.MIST)
        labels = [*self._known.items()] if self._may_pick else []
        for index, cell in self._pager.cells(ui, profiles, len(labels)).items():
            profile, label = labels[index]
            ui.button(f"profile-{index}", cell, label, self.gives(profile), size=theme.LARGE)
        cancel, use = columns(buttons, 2, 20)
        ui.button("cancel", cancel, _("Cancel"), self.back, hint="Esc")
        done = self.gives(None if problem else known or checked_name(name))
        ui.button("use-name", use, _("Use this name"), done, primary=True, enabled=not problem)
        for key in () if problem else ENTER_KEYS:
            ui.shortcut(key, done)

    def _called(self, name: str) -> str | None:
        """A profile's own name counts before another's label."""
        profiles = {name_key(label): profile for profile, label in self._known.items()}
        profiles |= {name_key(profile): profile for profile in self._known}
        return profiles.get(name_key(name))
