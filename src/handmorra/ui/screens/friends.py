"""Playing friends: who sits at the table, the plan of their match, and a knockout's bracket."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import chain, count

from pygame import FRect

from handmorra.analysis.knockout import MIN_ENTRANTS, Knockout, Pairing
from handmorra.analysis.record import Record
from handmorra.live.plan import Plan
from handmorra.locale import N_, _, ngettext
from handmorra.referee.setup import MAX_SEATS, MIN_SEATS, Setup
from handmorra.storage import profiles
from handmorra.storage.profiles import name_key
from handmorra.ui import App, Screen
from handmorra.ui.kit import draw_crown, draw_glove, draw_portrait, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.match.ending import draw_confetti
from handmorra.ui.planning import ALONE, Seating, first_profile, plan_from, seating_of, setup_from
from handmorra.ui.screens.cards import Naming
from handmorra.ui.words import goal_of, person_name

# What the default profile is called among friends. Like any guest's name, it is stored in English.
DEFAULT_PLAYER = "Player 1"

PAIRING_HEIGHT, GAP = 156, 48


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


# The height of a control, which a pointing hand must be able to hold still on.
TARGET = 62
FORMS = {
    Form.KNOCKOUT: (
        N_("Knockout"),
        N_("Two play each match, and its winner goes on. Lots are drawn."),
    ),
    Form.TABLE: (N_("One table"), N_("Two throw at a time, and whoever scores stays.")),
    Form.PAIRS: (N_("Two pairs"), N_("The first and the third play against the other two.")),
}


class Seats(Screen[bool | None]):
    """True to play."""

    def __init__(self, app: App, party: Party) -> None:
        super().__init__(app)
        self.party = party

    def enter(self) -> None:
        """Also after every change of seats."""
        party = self.party
        party.refresh()
        self._setup = party.setup()
        self._record = party.head_to_head() if len(party.people) == party.seats == 2 else None
        self.ui.focus = "play"

    def draw(self) -> None:
        party, body = self.party, self.ui.header(_("Play a friend"))
        seats, terms, foot = rows(body, [1, fixed(160), fixed(84)], 14)
        has_room = party.seats < MAX_SEATS
        cells = columns(seats, [*[1] * party.seats, fixed(190 * has_room)], 14)
        for place in range(party.seats):
            self._draw_seat(cells[place], place)
        if has_room:
            person, computer = rows(cells[-1], 2, 14)
            self.ui.button("add", person, "+\n" + _("Add a player"), partial(self._add, True))
            label = "+\n" + _("Add a computer")
            self.ui.button("add-computer", computer, label, partial(self._add, False))
        self.canvas.panel(terms)
        if party.seats > MIN_SEATS:
            self._draw_forms(inset(terms, 20, 16))
        else:
            self._draw_head_to_head(inset(terms, 24, 12))
        words, play = columns(foot, 2, 20)
        title, points = rows(words, 2, 0)
        self.canvas.title(self._setup.game.shown_title, title, theme.LARGE, theme.GOLD)
        self.canvas.text(goal_of(self._setup), points, color=theme.MIST)
        is_resumed = party.form is Form.KNOCKOUT and party.unfinished
        label = _("Resume") if is_resumed else _("Play") if party.people else _("Watch")
        self.ui.button("play", play, label, self.gives(True), primary=True, size=theme.TITLE + 4)

    def _draw_seat(self, rect: FRect, place: int) -> None:
        canvas, party, setup = self.canvas, self.party, self._setup
        color = theme.SEAT_COLORS[setup.seat(place).team]
        card, button = rows(rect, [1, fixed(TARGET * (party.seats > MIN_SEATS))], 10)
        if is_person := place < len(party.people):
            card = self.ui.slab(f"person-{place}", card, partial(self._rename, place), theme.DUSK)
        else:
            canvas.panel(card)
        picture, name, note = rows(inset(card, 12, 10), [1, fixed(56), fixed(30)], 2)
        if is_person:
            signs = setup.game.signs
            sign = signs[(place + 1) % len(signs)]
            draw_glove(canvas, sign, picture, color, mirrored=place % 2 == 1)
            canvas.title(party.labels[party.people[place]], name, 38, color)
        else:
            draw_portrait(canvas, setup.rival.id, picture)
            canvas.title(setup.seat(place).name, name, 38, color)
        canvas.text(_("Change ›") if is_person else _("Computer"), note, 20, theme.MIST)
        if party.seats > MIN_SEATS:
            self.ui.button(f"remove-{place}", button, _("Remove"), partial(self._remove, place))

    def _draw_forms(self, rect: FRect) -> None:
        party = self.party
        tabs, words = rows(rect, [fixed(TARGET), 1])
        titles = {form: _(FORMS[form][0]) for form in party.forms}
        if len(titles) > 1:
            self.ui.tabs("form", tabs, titles, party.form, self._choose)
        else:
            self.canvas.title(titles[party.form], tabs, 36)
        self.canvas.text(_(FORMS[party.form][1]), words, color=theme.MIST)

    def _draw_head_to_head(self, rect: FRect) -> None:
        canvas, game = self.canvas, self._setup.game
        if self._record is None:
            canvas.title(_("One against one"), rect, 36)
            return
        count = self._record.where(lambda it: it.game == game.key).count
        title, score = rows(rect, [1, 3], 0)
        canvas.text(_("Matches won against each other"), title, color=theme.MIST)
        left, middle, right = columns(score, [3, 2.4, 3], 8)
        first, second = (self.party.labels[profile] for profile in self.party.people)
        canvas.title(first, left, 32, theme.SEAT_COLORS[0], "right")
        canvas.title(f"{count.won} – {count.lost}", middle, theme.HUGE)
        canvas.title(second, right, 32, theme.SEAT_COLORS[1], "left")

    def _add(self, is_person: bool) -> None:
        if is_person:
            self.party.add()
        else:
            self.party.computers += 1
        self.enter()

    def _remove(self, place: int) -> None:
        if place < len(self.party.people):
            del self.party.people[place]
        else:
            self.party.computers -= 1
        self.enter()

    def _choose(self, form: Form) -> None:
        self.party.wanted = form
        self._setup = self.party.setup()

    async def _rename(self, place: int) -> None:
        if profile := await Naming(self.app, _("Who plays?"), self.party.labels, may_pick=True):
            self.party.seat(place, profile)


class Bracket(Screen[bool | None]):
    """True for the next match or, once there is a champion, for another knockout."""

    def __init__(self, app: App, knockout: Knockout, labels: Mapping[str, str]) -> None:
        super().__init__(app)
        self.knockout, self._labels = knockout, labels
        self._opened_at = app.now

    def draw(self) -> None:
        if self.knockout.champion and not self.app.settings.reduce_motion:
            draw_confetti(self.canvas, self.app.now - self._opened_at)
        chart, bar = rows(self.ui.header(_("Knockout")), [1, fixed(104)], 14)
        self._draw_chart(chart)
        self._draw_bar(bar)

    def _draw_chart(self, rect: FRect) -> None:
        canvas, pairings = self.canvas, self.knockout.pairings
        titles, rect = rows(rect, [fixed(40), 1], 0)
        shares, gap = [1, 1, 0.9], GAP
        semi_finals = ngettext("Semi-final", "Semi-finals", 1 if pairings[1].is_bye else 2)
        # Translators: the last match of a knockout, and its winner.
        names = semi_finals, _("Final"), _("Champion")
        for name, cell in zip(names, columns(titles, shares, gap), strict=True):
            canvas.title(name, cell, 26, theme.MIST)
        semis, final, top = columns(rect, shares, gap)
        *starts, end = (around(it.center, it.w, PAIRING_HEIGHT) for it in (*rows(semis, 2), final))
        throne = around(top.center, top.w, 240)
        heights = (end.top + 42, end.bottom - 42)
        for pairing, start, y in zip(pairings, starts, heights, strict=False):
            bend = start.right + gap / 2
            path = [start.midright, (bend, start.centery), (bend, y), (end.left, y)]
            canvas.line(path, 5, theme.GOLD if pairing.winner else theme.RAISED)
        for pairing, place in zip(pairings, (*starts, end), strict=True):
            self._draw_pairing(place, pairing)
        self._draw_throne(throne)

    def _draw_pairing(self, rect: FRect, pairing: Pairing) -> None:
        canvas, is_up = self.canvas, pairing.sides == self.knockout.up
        canvas.panel(rect, theme.GOLD if is_up else theme.RAISED, 5 if is_up else 2)
        for side, row in enumerate(rows(inset(rect, 12), 2, 8)):
            profile, words = pairing.sides[side], inset(row, 14, 2)
            canvas.box(row, theme.DUSK if profile else theme.INK, 12)
            if profile is None:
                note = _("Straight to the final") if pairing.is_bye else _("Winner of a semi-final")
                canvas.text(note, words, theme.SMALL + 2, theme.FADED, "left")
                continue
            color = theme.SEAT_COLORS[side] if is_up else theme.CREAM
            if pairing.win:
                color = theme.GOLD if pairing.win.side == side else theme.FADED
                words, points = columns(words, [1, fixed(44)], 6)
                canvas.title(str(pairing.win.score[side]), points, 34, color, "right")
            canvas.title(self._labels[profile], words, 32, color, "left")

    def _draw_throne(self, rect: FRect) -> None:
        canvas, champion = self.canvas, self.knockout.champion
        color = theme.GOLD if champion else theme.RAISED
        canvas.line([(rect.x - GAP, rect.centery), rect.midleft], 5, color)
        canvas.panel(rect, color, 5 if champion else 2)
        crown, name = rows(inset(rect, 16), [1, fixed(84)], 0)
        draw_crown(canvas, crown.center, 120, color)
        canvas.title(self._labels[champion] if champion else "?", name, 48, color)

    def _draw_bar(self, rect: FRect) -> None:
        canvas, knockout = self.canvas, self.knockout
        canvas.panel(rect)
        words, button = columns(inset(rect, 22, 14), [1, fixed(340)], 20)
        if knockout.up:
            sides = _("{name} plays on the left"), _("{name} plays on the right")
            for side, line in enumerate(rows(words, 2, 0)):
                where = sides[side].format(name=self._labels[knockout.up[side]])
                canvas.title(where, line, 28, theme.SEAT_COLORS[side], "left")
            label = _("Play the final") if knockout.is_at_final else _("Play the semi-final")
        else:
            name = self._labels[knockout.champion or ""]
            canvas.title(_("{name} wins the knockout!").format(name=name), words, 40, theme.GOLD)
            label = _("Another knockout")
        self.ui.button("play", button, label, self.gives(True), primary=True, size=30)
