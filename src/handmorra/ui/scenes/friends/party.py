"""The people at the camera: choosing their profiles, and starting a match between two of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from pygame import FRect

from handmorra.analysis.record import Record
from handmorra.live.plan import Plan
from handmorra.referee.setup import Setup
from handmorra.storage import profiles
from handmorra.storage.profiles import MAX_NAME, checked_name, name_key, name_problem
from handmorra.storage.settings import Settings
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.controls import ENTER_KEYS
from handmorra.ui.kit.layout import cut_right, cut_top, inset
from handmorra.ui.kit.listing import Pager
from handmorra.ui.match.ending import Follow, Sequel
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.planning import first_profile, plan_from, setup_from
from handmorra.ui.scenes.camera_wait import CameraWaitScene

# What the default profile is called among friends.
DEFAULT_PLAYER = "Player 1"


class Party:
    """It begins as the menu's profile and their last friend, and never changes the settings."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._host = first_profile(app.settings, app.warn)
        self.input = app.settings.input
        # Profiles' names. A new one is stored only when its first match begins.
        self.people = [self._host.name]
        self.refresh()
        self.add()

    def refresh(self) -> None:
        self._stored = {
            name_key(name): name for name in (profiles.DEFAULT_NAME, *profiles.list_profiles())
        }
        self._records: dict[str, Record] = {}

    @property
    def known(self) -> list[str]:
        """Every profile that can be chosen, stored or not."""
        return list(dict.fromkeys([*self._stored.values(), *self.people]))

    @property
    def setup(self) -> Setup:
        """The match between the first two."""
        return replace(setup_from(self._settings), names=tuple(map(self.name_of, self.people[:2])))

    @property
    def _settings(self) -> Settings:
        return replace(self._app.settings, players=2, computers=0, input=self.input)

    def name_of(self, profile: str) -> str:
        is_free = name_key(DEFAULT_PLAYER) not in self._stored
        return DEFAULT_PLAYER if is_free and name_key(profile) == profiles.DEFAULT_NAME else profile

    def profile_called(self, name: str) -> str | None:
        key = name_key(name)
        return next(
            (it for it in self.known if key in (name_key(it), name_key(self.name_of(it)))), None
        )

    def add(self) -> None:
        """Add a player: the host's latest friend who is not here yet, or else a numbered guest."""
        met = (it.friend for it in reversed(self._host.record.matches) if it.friend)
        friends = (self._stored[name_key(name)] for name in met if name_key(name) in self._stored)
        guests = (f"Player {number}" for number in count(len(self.people) + 1))
        for names in (friends, (self.profile_called(name) or name for name in guests)):
            if new := next((name for name in names if name not in self.people), None):
                self.people.append(new)
                return

    def seat(self, place: int, profile: str) -> None:
        """Someone who is here already changes places, so no profile is at the table twice."""
        if profile in self.people:
            self.people[self.people.index(profile)] = self.people[place]
        self.people[place] = profile

    def head_to_head(self, profile: str, other: str) -> Record:
        """The first one's matches against the other, in every game."""
        if profile not in self._records:
            self._records[profile] = self._record_of(profile)
        return self._records[profile].where(lambda it: name_key(it.friend or "") == name_key(other))

    def play(
        self,
        pair: tuple[str, str],
        follow: Follow = lambda _: Sequel(),
        on_start: Callable[[MatchScene], None] | None = None,
    ) -> None:
        """Start a match, once the camera is open. There is no practice, which is for one."""
        app = self._app
        with app.reporting():
            for profile in pair:
                self._store(profile)
        plan = plan_from(replace(self._settings, profiles=pair), app.warn)
        plan = replace(plan, setup=replace(plan.setup, names=tuple(map(self.name_of, pair))))
        begin = partial(self._begin, follow, on_start)
        if plan.setup.has_camera:
            app.push(CameraWaitScene(app, plan, begin))
        else:
            begin(plan)

    def _begin(
        self, follow: Follow, on_start: Callable[[MatchScene], None] | None, plan: Plan
    ) -> None:
        # Whoever found no camera and took the mouse is not asked again before each match.
        self.input = plan.setup.input
        with self._app.reporting():
            scene = MatchScene(self._app, plan, follow=follow)
            self._app.push(scene)
            if on_start:
                on_start(scene)

    def _store(self, profile: str) -> None:
        """A new profile starts from the host's delay, most of which is the camera's."""

        def with_delay(new: profiles.Profile) -> profiles.Profile:
            return replace(new, delay=new.delay or self._host.delay)

        if name_key(profile) not in self._stored:
            profiles.update_profile(profile, with_delay, self._app.warn)

    def _record_of(self, profile: str) -> Record:
        with self._app.reporting():
            if name_key(profile) in self._stored:
                return profiles.chosen_profile(profile, self._app.warn).record
        return Record()


class NamingScene(Scene):
    def __init__(self, app: App, party: Party, place: int) -> None:
        super().__init__(app)
        self._party, self._place = party, place
        self._typed = ""
        self._pager = Pager(3, 3)
        self.ui.focus = "name"

    def draw(self) -> None:
        body = self.ui.header("Who plays?")
        field, rest = cut_top(body, 72, 6)
        note, rest = cut_top(rest, 40, 6)
        title, grid = cut_top(rest, 44, 8)
        self._draw_field(field, note)
        self.canvas.title("Or choose a profile", title, theme.LARGE - 2, theme.GOLD)
        self._draw_profiles(grid)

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
