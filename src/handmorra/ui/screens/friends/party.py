"""The people and computers who are to play each other, and the plan of their match."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import chain, count

from handmorra.analysis.knockout import MIN_ENTRANTS, Knockout
from handmorra.analysis.record import Record
from handmorra.live.plan import Plan
from handmorra.referee.setup import MAX_SEATS, Setup
from handmorra.storage import profiles
from handmorra.storage.profiles import name_key
from handmorra.ui.app import App
from handmorra.ui.planning import ALONE, Seating, first_profile, plan_from, seating_of, setup_from
from handmorra.ui.words import person_name

# What the default profile is called among friends. Like any guest's name, it is stored in English.
DEFAULT_PLAYER = "Player 1"


class Form(Enum):
    KNOCKOUT = auto()
    # Two throw at a time, and whoever scores stays.
    TABLE = auto()
    PAIRS = auto()


class Party:
    """It begins as the last table: the menu's profile, and their latest friends."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.host = first_profile(app.settings, app.warn)
        # Whoever found no camera and took the mouse is not asked again before each match.
        self.input = app.settings.input
        seating = seating_of(app.settings)
        seating = Seating(2, 0) if seating == ALONE else seating
        # Profiles' names. A new one is stored only when its first match begins.
        self.people = [self.host.name][: seating.players]
        self.computers = seating.computers
        self.wanted = Form.PAIRS if seating.teams else Form.KNOCKOUT
        self.knockout: Knockout | None = None
        self.refresh()
        while len(self.people) < seating.players:
            self.add()

    def refresh(self) -> None:
        names = profiles.DEFAULT_NAME, *profiles.list_profiles()
        self._stored = {name_key(name): name for name in names}

    @property
    def seats(self) -> int:
        return len(self.people) + self.computers

    @property
    def forms(self) -> list[Form]:
        are_open = {
            Form.KNOCKOUT: len(self.people) >= MIN_ENTRANTS and not self.computers,
            Form.TABLE: True,
            Form.PAIRS: self.seats == MAX_SEATS,
        }
        return [form for form, is_open in are_open.items() if is_open]

    @property
    def form(self) -> Form:
        return self.wanted if self.wanted in self.forms else self.forms[0]

    @property
    def unfinished(self) -> Knockout | None:
        """The knockout that these same people left half-way."""
        it = self.knockout
        is_theirs = it and set(it.entrants) == set(self.people)
        return it if it and is_theirs and it.wins and not it.champion else None

    @property
    def labels(self) -> dict[str, str]:
        """What the screen calls each profile that can be chosen, stored or not."""
        known = *self._stored.values(), *self.people
        return {profile: person_name(self._name_of(profile)) for profile in known}

    def setup(self) -> Setup:
        """The match of the whole table."""
        return setup_from(self._app.settings, self.host.record, self._seating(self.people))

    def add(self) -> None:
        """Add a player: the host's latest friend who is not here yet, or else a numbered guest."""
        met = (it.friend for it in reversed(self.host.record.matches) if it.friend)
        known = chain([self.host.name], met, self._app.settings.profiles)
        friends = (self._stored[name_key(name)] for name in known if name_key(name) in self._stored)
        guests = (f"Player {number}" for number in count(max(2, len(self.people) + 1)))
        names = chain(friends, (self._stored.get(name_key(name), name) for name in guests))
        self.people.append(next(name for name in names if name not in self.people))

    def seat(self, place: int, profile: str) -> None:
        """Someone who is here already changes places, so no profile is at the table twice."""
        if profile in self.people:
            self.people[self.people.index(profile)] = self.people[place]
        self.people[place] = profile

    def head_to_head(self) -> Record:
        """The first player's matches against the second, in every game."""
        first, second = self.people[:2]
        with self._app.reporting():
            record = profiles.stored_profile(first, self._app.warn).record
            return record.where(lambda it: name_key(it.friend or "") == name_key(second))
        return Record()

    def plan(self, people: Sequence[str]) -> Plan:
        """The match of these people and the computers. The table is remembered for next time."""
        app = self._app
        for profile in people:
            self._store(profile)
        self.refresh()
        guests = (name for name in self.people if name != self.host.name)
        table = self._seating(self.people)._asdict()
        app.remember(profiles=(self.host.name, *guests)[:MAX_SEATS], **table)
        settings = replace(app.settings, profiles=tuple(people), input=self.input)
        plan = plan_from(settings, app.warn, self._seating(people))
        names = tuple(map(self._name_of, people)) if len(people) > 1 else ()
        setup = replace(plan.setup, names=names, opponent=self.setup().opponent)
        return replace(plan, setup=setup, is_ladder=False)

    def _seating(self, people: Sequence[str]) -> Seating:
        return Seating(len(people), self.computers, self.form is Form.PAIRS)

    def _name_of(self, profile: str) -> str:
        is_free = name_key(DEFAULT_PLAYER) not in self._stored
        return DEFAULT_PLAYER if is_free and name_key(profile) == profiles.DEFAULT_NAME else profile

    def _store(self, profile: str) -> None:
        """A new profile starts from the host's delay, most of which is the camera's."""

        def with_delay(new: profiles.Profile) -> profiles.Profile:
            return replace(new, delay=new.delay or self.host.delay)

        if name_key(profile) not in self._stored:
            with self._app.reporting():
                profiles.update_profile(profile, with_delay, self._app.warn)
