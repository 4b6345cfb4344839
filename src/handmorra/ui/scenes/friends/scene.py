"""Play a friend: who is here and how they stand, and a knockout's bracket."""

from random import Random

from pygame import FRect

from handmorra.analysis.knockout import MAX_ENTRANTS, MIN_ENTRANTS, Knockout, Pairing, Victory
from handmorra.reasons import EndReason
from handmorra.referee.state import MatchState
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_right, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_crown
from handmorra.ui.kit.theme import Color
from handmorra.ui.match.ending import Onward, Sequel, draw_confetti
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.scenes.friends.party import NamingScene, Party
from handmorra.ui.scenes.rules import RulesScene
from handmorra.ui.words import INPUT_NAMES

# The height of a control, which a pointing hand must be able to hold still on.
TARGET = 66

PAIRING_HEIGHT = 156


class FriendsScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.party = Party(app)
        self._bracket: BracketScene | None = None

    def enter(self) -> None:
        self.party.refresh()
        self.ui.focus = "play"

    def draw(self) -> None:
        body = self.ui.header("Play a friend")
        buttons, rest = cut_bottom(body, 84, 14)
        middle, people = cut_bottom(rest, 170, 14)
        self._draw_people(people)
        self.canvas.panel(middle)
        if len(self.party.people) < MIN_ENTRANTS:
            self._draw_head_to_head(inset(middle, 24, 12))
        else:
            self._draw_terms(inset(middle, 24, 20))
        self._draw_buttons(buttons)

    @property
    def _unfinished(self) -> "BracketScene | None":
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


class BracketScene(Scene):
    """Each match of a knockout starts from here, and returns here."""

    def __init__(self, app: App, party: Party) -> None:
        super().__init__(app)
        self._party = party
        self.knockout = Knockout.drawn(tuple(party.people), Random())
        # The match under way. It is judged once it is left, as until then a strike may reopen it.
        self._match: MatchState | None = None
        self._entered_at = app.now

    def enter(self) -> None:
        if self._match:
            self.knockout, self._match = self.knockout.after(_win_of(self._match)), None
        self._party.refresh()
        self._entered_at, self.ui.focus = self.app.now, "play"

    def draw(self) -> None:
        if self.knockout.champion and not self.app.settings.reduce_motion:
            draw_confetti(self.canvas, self.app.now - self._entered_at)
        body = self.ui.header(f"Knockout · {self._party.setup.game.title}")
        bar, chart = cut_bottom(body, 104, 14)
        self._draw_chart(chart)
        self._draw_bar(bar)

    @property
    def _stage(self) -> str:
        return "Final" if self.knockout.is_at_final else "Semi-final"

    def _draw_chart(self, rect: FRect) -> None:
        canvas, pairings = self.canvas, self.knockout.pairings
        titles, rect = cut_top(rect, 40, 0)
        shares, gap = [1, 1, 0.9], 48
        names = ("Semi-final" if pairings[1].is_bye else "Semi-finals", "Final", "Champion")
        for name, cell in zip(names, columns(titles, shares, gap), strict=True):
            canvas.title(name, cell, 26, theme.MIST)
        semis, final, top = columns(rect, shares, gap)
        *starts, end = (around(it.center, it.w, PAIRING_HEIGHT) for it in (*rows(semis, 2), final))
        throne = around(top.center, top.w, 240)
        heights = (end.top + 42, end.bottom - 42)
        for pairing, start, y in zip(pairings, starts, heights, strict=False):
            bend = start.right + gap / 2
            path = [start.midright, (bend, start.centery), (bend, y), (end.left, y)]
            canvas.line(path, 5, _path_color(pairing))
        canvas.line([end.midright, throne.midleft], 5, _path_color(pairings[-1]))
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
                note = "Goes straight to the final" if pairing.is_bye else "Winner of a semi-final"
                canvas.text(note, words, theme.SMALL + 2, theme.FADED, "left")
                continue
            color = theme.SEAT_COLORS[side] if is_up else theme.CREAM
            if pairing.win:
                color = theme.GOLD if pairing.win.side == side else theme.FADED
                points, words = cut_right(words, 44, 6)
                canvas.title(str(pairing.win.score[side]), points, 34, color, "right")
            canvas.title(self._party.name_of(profile), words, 32, color, "left")

    def _draw_throne(self, rect: FRect) -> None:
        canvas, champion = self.canvas, self.knockout.champion
        color = theme.GOLD if champion else theme.RAISED
        canvas.panel(rect, color, 5 if champion else 2)
        name, crown = cut_bottom(inset(rect, 16), 84, 0)
        draw_crown(canvas, crown.center, 120, color)
        canvas.title(self._party.name_of(champion) if champion else "?", name, 48, color)

    def _draw_bar(self, rect: FRect) -> None:
        canvas, knockout, name_of = self.canvas, self.knockout, self._party.name_of
        canvas.panel(rect)
        button, words = cut_right(inset(rect, 24, 14).move(5, 0), 320, 20)
        if knockout.up:
            lines = rows(words, 2, 0)
            for side, (profile, line) in enumerate(zip(knockout.up, lines, strict=True)):
                where = f"{name_of(profile)} plays on the {('left', 'right')[side]}"
                canvas.title(where, line, 28, theme.SEAT_COLORS[side], "left")
            label = f"Play the {self._stage.lower()}"
            if self.ui.button("play", button, label, primary=True, size=30):
                self._play()
        elif knockout.champion:
            canvas.title(f"{name_of(knockout.champion)} is the champion!", words, 42, theme.GOLD)
            if self.ui.button("play", button, "Another knockout", primary=True, size=30):
                self.knockout = Knockout.drawn(knockout.entrants, Random())

    def _play(self) -> None:
        if pair := self.knockout.up:
            self._party.play(pair, self._follow, self._watch)

    def _watch(self, scene: MatchScene) -> None:
        self._match, scene.view.occasion = scene.view, self._stage

    def _follow(self, match: MatchState) -> Sequel:
        win = _win_of(match)
        if win is None:
            onward = Onward("Play it again", "Nobody has gone through yet.", self._play)
        else:
            name = match.setup.seat(win.side).name
            feat = "wins the knockout!" if self.knockout.is_at_final else "is in the final."
            onward = Onward("See the bracket", f"{name} {feat}", lambda: None)
        return Sequel(onward, has_rematch=False, tags=(self._stage,))


def _win_of(match: MatchState) -> Victory | None:
    """None for a match that was drawn or left."""
    end = match.end
    if end is None or end.winner is None or end.reason is not EndReason.POINTS:
        return None
    return Victory(end.winner, (end.score[0], end.score[1]))


def _path_color(pairing: Pairing) -> Color:
    return theme.GOLD if pairing.winner else theme.RAISED
