"""Play a friend: two to four seats, each a person's or a computer's, and how they will play."""

from functools import partial

from pygame import FRect

from handmorra.locale import N_, _, ngettext
from handmorra.referee.setup import MAX_SEATS, MIN_SEATS
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.kit.portraits import draw_portrait
from handmorra.ui.screen import Screen
from handmorra.ui.screens.friends.party import Form, Party
from handmorra.ui.screens.naming import Naming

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


class Seats(Screen[bool]):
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

    def back(self) -> None:
        self.finish(False)

    def draw(self) -> None:
        party, body = self.party, self.ui.header(_("Play a friend"))
        seats, terms, foot = rows(body, [1, fixed(160), fixed(84)], 14)
        has_room = party.seats < MAX_SEATS
        cells = columns(seats, [*[1] * party.seats, fixed(190 * has_room)], 14)
        for place in range(party.seats):
            self._draw_seat(cells[place], place)
        if has_room:
            person, computer = rows(cells[-1], 2, 14)
            self._draw_add("add", person, _("Add a player"), is_person=True)
            self._draw_add("add-computer", computer, _("Add a computer"), is_person=False)
        self.canvas.panel(terms)
        if party.seats > MIN_SEATS:
            self._draw_forms(inset(terms, 20, 16))
        else:
            self._draw_head_to_head(inset(terms, 24, 12))
        words, play = columns(foot, 2, 20)
        title, points = rows(words, 2, 0)
        self.canvas.title(self._setup.game.shown_title, title, theme.LARGE, theme.GOLD)
        goal = ngettext("A match to {count} point", "A match to {count} points", self._setup.points)
        self.canvas.text(goal.format(count=self._setup.points), points, color=theme.MIST)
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

    def _draw_add(self, id: str, rect: FRect, label: str, is_person: bool) -> None:
        face = self.ui.slab(id, rect, partial(self._add, is_person))
        plus, title = rows(inset(face, 10, 0), [fixed(50), fixed(64)], 0)
        for size in ((40, 10), (10, 40)):
            self.canvas.box(around(plus.center, *size), theme.GOLD, 5)
        self.canvas.title(label, title, theme.NORMAL)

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
