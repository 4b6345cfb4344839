"""Choosing who takes a place: a profile that there is, or a new name."""

from pygame import FRect

from handmorra.storage.names import MAX_NAME, checked_name, name_problem
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.controls import ENTER_KEYS
from handmorra.ui.kit.layout import cut_right, cut_top, inset
from handmorra.ui.kit.pager import Pager
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.friends.party import Party


class NamingScene(Scene):
    def __init__(self, app: App, party: Party, place: int) -> None:
        super().__init__(app)
        self._party, self._place = party, place
        self._typed = ""
        self._pager = Pager(3, 3)
        self.ui.focus = "name"

    def draw(self) -> None:
        body, is_left = self.ui.header("Who plays?")
        field, rest = cut_top(body, 72, 6)
        note, rest = cut_top(rest, 40, 6)
        title, grid = cut_top(rest, 44, 8)
        self._draw_field(field, note)
        self.canvas.title("Or choose a profile", title, theme.LARGE - 2, theme.GOLD)
        self._draw_profiles(grid)
        if is_left:
            self.back()

    def _draw_field(self, rect: FRect, note: FRect) -> None:
        ui = self.ui
        button, field = cut_right(rect, 250, 16)
        self._typed = ui.text_field("name", field, "Type a name", self._typed, MAX_NAME)
        name = self._typed.strip()
        problem = name_problem(name)
        known = None if problem else self._party.profile_called(name)
        if name and problem:
            self.canvas.text(f"That name will not do: {problem}.", note, 21, theme.RED)
        elif known:
            self.canvas.text("That profile is here already, and will play.", note, 21, theme.MIST)
        else:
            words = "A new name gets a profile, which keeps that player’s hand and record."
            self.canvas.text(words, note, 21, theme.MIST)
        is_entered = ui.focus == "name" and ui.take_key(*ENTER_KEYS) and not problem
        is_pressed = ui.button(
            "use-name", button, "Use this name", primary=True, enabled=not problem
        )
        if is_pressed or is_entered:
            self._choose(known or checked_name(name))

    def _draw_profiles(self, rect: FRect) -> None:
        party, known = self._party, self._party.known
        for index, cell in self._pager.cells(self.ui, rect, len(known)).items():
            profile = known[index]
            touch = self.ui.touch(f"profile-{index}", cell)
            face = inset(self.ui.slab(cell, touch), 16, 8)
            place = party.people.index(profile) if profile in party.people else None
            color = theme.CREAM if place is None else theme.SEAT_COLORS[place]
            if place is not None:
                state, face = cut_top(face, 24, 0)
                words = "In this place" if place == self._place else "Change places with"
                self.canvas.text(words, state, theme.SMALL + 1, theme.MIST)
            self.canvas.title(party.name_of(profile), face, 34, color)
            if touch.is_pressed:
                self._choose(profile)

    def _choose(self, profile: str) -> None:
        self._party.seat(self._place, profile)
        self.app.pop()
