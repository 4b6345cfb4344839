"""A knockout's bracket, from which each of its matches starts and to which each returns."""

from random import Random

from pygame import FRect

from handmorra.analysis.knockout import Knockout, Pairing, Victory
from handmorra.reasons import EndReason
from handmorra.referee.state import MatchState
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_right, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_crown
from handmorra.ui.kit.theme import Color
from handmorra.ui.scenes.friends.party import Party
from handmorra.ui.scenes.match.ending import Onward, Sequel, draw_confetti
from handmorra.ui.scenes.match.scene import MatchScene

PAIRING_HEIGHT = 156


class BracketScene(Scene):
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
        body, is_left = self.ui.header(f"Knockout · {self._party.setup.game.title}")
        bar, chart = cut_bottom(body, 104, 14)
        self._draw_chart(chart)
        self._draw_bar(bar)
        if is_left:
            self.back()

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
        for pairing, start, y in zip(
            pairings, starts, (end.top + 42, end.bottom - 42), strict=False
        ):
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
