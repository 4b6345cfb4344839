"""Play a friend: who is here, how they stand, and the way into a match or a knockout."""

from pygame import FRect

from handmorra.analysis.knockout import MAX_ENTRANTS, MIN_ENTRANTS
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_top, inset, rows
from handmorra.ui.scenes.friends.bracket import BracketScene
from handmorra.ui.scenes.friends.party import NamingScene, Party
from handmorra.ui.scenes.rules import RulesScene
from handmorra.ui.words import INPUT_NAMES

# The height of a control, which a pointing hand must be able to hold still on.
TARGET = 66


class FriendsScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.party = Party(app)
        self._bracket: BracketScene | None = None

    def enter(self) -> None:
        self.party.refresh()
        self.ui.focus = "play"

    def draw(self) -> None:
        body, is_left = self.ui.header("Play a friend")
        buttons, rest = cut_bottom(body, 84, 14)
        middle, people = cut_bottom(rest, 170, 14)
        self._draw_people(people)
        self.canvas.panel(middle)
        if len(self.party.people) < MIN_ENTRANTS:
            self._draw_head_to_head(inset(middle, 24, 12))
        else:
            self._draw_terms(inset(middle, 24, 20))
        self._draw_buttons(buttons)
        if is_left:
            self.back()

    @property
    def _unfinished(self) -> BracketScene | None:
        """The knockout that these same people left half-way."""
        if self._bracket is None or not (knockout := self._bracket.knockout).wins:
            return None
        is_theirs = set(knockout.entrants) == set(self.party.people)
        return self._bracket if is_theirs and not knockout.champion else None

    def _draw_people(self, rect: FRect) -> None:
        people, leaving = self.party.people, None
        has_room = len(people) < MAX_ENTRANTS
        cells = columns(rect, [5] * len(people) + [3] * has_room, 14)
        for place, profile in enumerate(people):
            card = cells[place]
            if len(people) >= MIN_ENTRANTS:
                button, card = cut_bottom(card, TARGET, 10)
                if self.ui.button(f"remove-{place}", button, "Remove"):
                    leaving = profile
            self._draw_person(card, place, profile)
        if leaving:
            self.party.people.remove(leaving)
            self.ui.focus = "play"
        if has_room:
            self._draw_add(cells[-1])

    def _draw_person(self, rect: FRect, place: int, profile: str) -> None:
        canvas, color, setup = self.canvas, theme.SEAT_COLORS[place], self.party.setup
        touch = self.ui.touch(f"person-{place}", rect)
        face = inset(self.ui.slab(rect, touch, theme.DUSK), 12, 10)
        change, rest = cut_bottom(face, 32, 4)
        name, picture = cut_bottom(rest, 56, 0)
        if len(self.party.people) < MIN_ENTRANTS:
            side, picture = cut_top(picture, 26, 0)
            canvas.text(("On the left", "On the right")[place], side, 21, theme.MIST)
        signs = setup.game.signs
        draw_glove(canvas, signs[(place + 1) % len(signs)], picture, color, mirrored=place % 2 == 1)
        canvas.title(self.party.name_of(profile), name, 42, color)
        canvas.pill("Change ›", change, theme.SMALL + 1, theme.CREAM, theme.RAISED)
        if touch.is_pressed:
            self.app.push(NamingScene(self.app, self.party, place))

    def _draw_add(self, rect: FRect) -> None:
        touch = self.ui.touch("add", rect)
        face = self.ui.slab(rect, touch)
        plus, title, words = rows(around(face.center, face.w - 20, 190), [80, 60, 50], 0)
        for size in ((54, 12), (12, 54)):
            self.canvas.box(around(plus.center, *size), theme.GOLD, 6)
        self.canvas.title("Add a player", title, theme.NORMAL + 2)
        self.canvas.text("Three or four play a knockout", words, theme.SMALL + 1, theme.MIST)
        if touch.is_pressed:
            self.party.add()
            self.ui.focus = "play"

    def _draw_head_to_head(self, rect: FRect) -> None:
        canvas, setup = self.canvas, self.party.setup
        record = self.party.head_to_head(*self.party.people[:2])
        here, overall = record.where(lambda it: it.game == setup.game.key).count, record.count
        title, score, foot = rows(rect, [30, 84, 30], 0)
        canvas.title(f"Head to head · {setup.game.title}", title, theme.NORMAL, theme.GOLD)
        left, middle, right = columns(score, [3, 2.4, 3], 8)
        canvas.title(f"{here.won:,} – {here.lost:,}", middle, theme.HUGE)
        canvas.title(setup.seat(0).name, left, 32, theme.SEAT_COLORS[0], "right")
        canvas.title(setup.seat(1).name, right, 32, theme.SEAT_COLORS[1], "left")
        facts = [f"First to {setup.points:,}"]
        if here.drawn:
            facts.append(f"{here.drawn:,} drawn")
        if overall != here:
            facts.append(f"{overall.won:,}–{overall.lost:,} in all games")
        canvas.text(" · ".join(facts), foot, 21, theme.MIST)

    def _draw_terms(self, rect: FRect) -> None:
        setup, is_full = self.party.setup, len(self.party.people) == MAX_ENTRANTS
        title, words = cut_top(rect, 50, 0)
        self.canvas.title(f"Knockout · {setup.game.title}", title, 36, theme.GOLD)
        stages = (
            "Two semi-finals and a final. The pairs are drawn by lot."
            if is_full
            else "A semi-final and a final. One of you, drawn by lot, goes straight to the final."
        )
        terms = f"{stages}\nTwo play at a time, first to {setup.points:,}."
        self.canvas.text(terms, words, color=theme.MIST)

    def _draw_buttons(self, rect: FRect) -> None:
        ui, party = self.ui, self.party
        inputs, rules, play = columns(rect, [4.9, 1.3, 4], 14)
        party.input = ui.tabs("input", inset(inputs, 0, 6), INPUT_NAMES, party.input)
        if ui.button("rules", inset(rules, 0, 6), "Rules"):
            self.app.push(RulesScene(self.app, party.setup))
        if len(party.people) < MIN_ENTRANTS:
            if ui.button("play", play, "Play", primary=True, size=theme.TITLE + 4):
                party.play((party.people[0], party.people[1]))
            return
        label = "Resume the knockout" if self._unfinished else "Start the knockout"
        if ui.button("play", play, label, primary=True, size=34):
            self._bracket = self._unfinished or BracketScene(self.app, party)
            self.app.push(self._bracket)
