"""The ladder, and every rival for free play."""

from pygame import FRect

from handmorra.analysis.ladder import Ladder
from handmorra.analysis.record import Record
from handmorra.games import Game
from handmorra.opponents.rivals import LADDER, RIVALS, Rival
from handmorra.storage.settings import NEXT_ON_LADDER
from handmorra.ui.app import Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_right, cut_top, inset, rows
from handmorra.ui.kit.marks import draw_tick
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.scenes.menu.cards import Choices, count_words, word_on
from handmorra.ui.scenes.menu.options import MOST_POINTS
from handmorra.ui.scenes.menu.starting import start_match

MODES = {True: "Ladder", False: "Free play"}
# Free play's cards stand in two rows of this many places. The last place holds the points.
ACROSS = 5


class RivalsScene(Scene):
    """Choosing here is remembered, so the menu's Play button does the same as this one's."""

    def enter(self) -> None:
        self._choices = Choices(self.app)
        # A rung that is looked at, other than the next one.
        self._viewed: Rival | None = None
        self.ui.focus = "play"

    @property
    def _game(self) -> Game:
        return self._choices.setup.game

    @property
    def _record(self) -> Record:
        return self._choices.profile.record

    def draw(self) -> None:
        app = self.app
        body = self.ui.header(f"Rivals · {self._game.title}")
        modes, rest = cut_top(body, 62, 14)
        about, cards = cut_bottom(rest, 164, 14)
        is_ladder = app.settings.opponent == NEXT_ON_LADDER
        if self.ui.tabs("mode", around(modes.center, 520, modes.h), MODES, is_ladder) != is_ladder:
            is_ladder, self._viewed = not is_ladder, None
            app.remember(opponent=NEXT_ON_LADDER if is_ladder else self._choices.setup.opponent)
        if is_ladder:
            self._draw_ladder(cards)
        else:
            self._draw_free_play(cards)
        self._draw_about(about, is_ladder)

    def _draw_ladder(self, rect: FRect) -> None:
        """A staircase, with a rival on each step."""
        canvas, climbed = self.canvas, Ladder(self._record, self._game.key).climbed
        viewed = self._viewed or self._choices.setup.rival
        cells = columns(rect, len(LADDER), 8)
        for rung, (rival, cell) in enumerate(zip(LADDER, cells, strict=True)):
            side = min(cell.w, cell.h - 160)
            height = 82 + (cell.h - side - 82) * rung / (len(LADDER) - 1)
            step = FRect(cell.x, cell.bottom - height, cell.w, height)
            bust = around((cell.centerx, step.top - side / 2), side)
            touch = self.ui.touch(f"rung-{rival.id}", step.union(bust))
            is_beaten, is_viewed = rung < climbed, rival is viewed
            expression = Expression.DISMAYED if is_beaten else Expression.KEEN
            draw_portrait(canvas, rival.id, bust, expression, is_locked=rung > climbed)
            ground = theme.GOLD if is_viewed else theme.INK if rung > climbed else theme.RAISED
            name, mark = rows(cut_top(inset(self.ui.slab(step, touch, ground), 8, 7), 60)[0], 2, 0)
            ink = theme.INK if is_viewed else theme.MIST if rung > climbed else theme.CREAM
            canvas.title(rival.name, name, theme.NORMAL + 1, ink)
            if is_beaten:
                canvas.disc(mark.center, 13, theme.INK if is_viewed else theme.GREEN)
                draw_tick(canvas, mark.center, 15, theme.GREEN if is_viewed else theme.INK)
            else:
                words = "Next" if rung == climbed else str(rung + 1)
                canvas.text(words, mark, theme.SMALL + 1, ink)
            if touch.is_pressed:
                self._viewed = rival

    def _draw_free_play(self, rect: FRect) -> None:
        cells = [cell for row in rows(rect, 2) for cell in columns(row, ACROSS)]
        for rival, cell in zip(RIVALS.values(), cells, strict=False):
            touch = self.ui.touch(f"rival-{rival.id}", cell)
            is_chosen = rival is self._choices.setup.rival
            face = self.ui.slab(cell, touch, theme.GOLD if is_chosen else theme.DUSK)
            name, picture = cut_bottom(inset(face, 6, 4), 32, 0)
            expression = Expression.KEEN if is_chosen else Expression.CALM
            draw_portrait(self.canvas, rival.id, picture, expression)
            ink = theme.INK if is_chosen else theme.CREAM
            self.canvas.title(rival.name, name, theme.NORMAL + 1, ink)
            if touch.is_pressed:
                self.app.remember(opponent=rival.id)
        self._draw_points(cells[-1])

    def _draw_points(self, rect: FRect) -> None:
        points = self._choices.setup.points
        buttons, words = cut_bottom(rect, 62, 0)
        label, number = rows(words, [2, 3], 0)
        self.canvas.text("Points to win", label, theme.NORMAL - 2, theme.MIST)
        self.canvas.title(str(points), number, theme.TITLE)
        self.ui.repeating |= {"fewer-points", "more-points"}
        fewer, more = columns(buttons, 2, 8)
        step: int = self.ui.button("more-points", more, "+", size=36, enabled=points < MOST_POINTS)
        if step := step - self.ui.button("fewer-points", fewer, "−", size=36, enabled=points > 1):
            self.app.remember(points={**self.app.settings.points, self._game.key: points + step})

    def _draw_about(self, rect: FRect, is_ladder: bool) -> None:
        canvas, game, record = self.canvas, self._game, self._record
        next_up = self._choices.setup.rival
        rival = self._viewed or next_up
        canvas.panel(rect)
        side, text = cut_right(inset(rect, 22, 16), 250, 20)
        title, words = cut_top(text, 44, 2)
        name = canvas.title(rival.name, title, 38, align="left")
        epithet = FRect(name.right + 12, title.y + 8, title.right - name.right - 12, title.h - 8)
        canvas.text(rival.epithet, epithet, theme.NORMAL, theme.MIST, "left")
        word, ink = word_on(rival, game, record)
        if is_ladder:
            rung, climbed = LADDER.index(rival), Ladder(record, game.key).climbed
            if rung < climbed:
                word, ink = rival.lesson(game), theme.GREEN
            elif rung > climbed:
                word = f"Beat {LADDER[rung - 1].name} first, or meet {rival.name} in free play."
        canvas.text(word, words, theme.NORMAL, ink, "left")
        met, play = cut_top(side, 36, 8)
        canvas.text(count_words(record.against(game.key, rival.id).count), met, color=theme.MIST)
        if self.ui.button("play", play, f"Play {next_up.name}", primary=True, size=34):
            start_match(self.app)
