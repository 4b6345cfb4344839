"""A knockout's bracket. Each of its matches starts from here, and returns here."""

from collections.abc import Mapping

from pygame import FRect

from handmorra.analysis.knockout import Knockout, Pairing
from handmorra.locale import _, ngettext
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.kit.marks import draw_crown
from handmorra.ui.kit.theme import Color
from handmorra.ui.match.ending import draw_confetti
from handmorra.ui.screen import Screen

PAIRING_HEIGHT = 156


class Bracket(Screen[bool]):
    """True for the next match or, once there is a champion, for another knockout."""

    def __init__(self, app: App, knockout: Knockout, labels: Mapping[str, str]) -> None:
        super().__init__(app)
        self.knockout, self._labels = knockout, labels
        self._opened_at = app.now

    def back(self) -> None:
        self.finish(False)

    def draw(self) -> None:
        if self.knockout.champion and not self.app.settings.reduce_motion:
            draw_confetti(self.canvas, self.app.now - self._opened_at)
        chart, bar = rows(self.ui.header(_("Knockout")), [1, fixed(104)], 14)
        self._draw_chart(chart)
        self._draw_bar(bar)

    def _draw_chart(self, rect: FRect) -> None:
        canvas, pairings = self.canvas, self.knockout.pairings
        titles, rect = rows(rect, [fixed(40), 1], 0)
        shares, gap = [1, 1, 0.9], 48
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


def _path_color(pairing: Pairing) -> Color:
    return theme.GOLD if pairing.winner else theme.RAISED
