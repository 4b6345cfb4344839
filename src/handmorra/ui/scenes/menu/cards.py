"""What the menu's screens share: the current choices, a game's card, and a rival's description."""

import math

from pygame import FRect

from handmorra.analysis.record import Count, Record
from handmorra.games import Game
from handmorra.opponents.rivals import LADDER, Rival
from handmorra.referee.setup import Setup
from handmorra.storage.profiles import Profile
from handmorra.storage.settings import Settings
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.layout import around, columns, cut_bottom, inset
from handmorra.ui.kit.marks import draw_crown, draw_tick
from handmorra.ui.kit.widgets import Widgets
from handmorra.ui.planning import first_profile, is_on_ladder, setup_from
from handmorra.ui.words import listed_title

# The hands on a built-in game's card. Any other shows its last two signs.
CARD_SIGNS = {
    "well": ("paper", "well"),
    "rps": ("stone", "scissors"),
    "morra": ("2", "5"),
    "murra": ("4", "1"),
    "morra3": ("1", "3"),
}


class Choices:
    """Make one on entering a screen, since a match or another window may change the profile."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.profile: Profile = first_profile(app.settings, app.warn)
        self._made: tuple[Settings, Setup] | None = None

    @property
    def setup(self) -> Setup:
        """The match that Play would begin."""
        settings = self._app.settings
        if self._made is None or self._made[0] is not settings:
            self._made = settings, setup_from(settings, self.profile.record)
        return self._made[1]

    @property
    def is_ladder(self) -> bool:
        return is_on_ladder(self._app.settings)


def game_card(ui: Widgets, id: str, rect: FRect, game: Game, is_chosen: bool, now: float) -> bool:
    """Whether it was pressed. The chosen card's hands bob as `now` passes."""
    touch = ui.touch(id, rect)
    face = ui.slab(rect, touch, theme.GOLD if is_chosen else theme.DUSK)
    words, picture = cut_bottom(inset(face, 8, 6), max(32, face.h * 0.28), 0)
    size = min(picture.h, picture.w * 0.56)
    for side, sign in enumerate(CARD_SIGNS.get(game.key, game.signs[-2:])):
        bob = 3 * math.sin(4 * now + 2 * side) * is_chosen
        spot = around((picture.centerx + 0.86 * size * (side - 0.5), picture.centery + bob), size)
        draw_glove(ui.canvas, sign, spot, theme.SEAT_COLORS[side], mirrored=side == 0)
    ink = theme.INK if is_chosen else theme.CREAM
    ui.canvas.title(listed_title(game.key, game.title), words, title_size(rect), ink)
    return touch.is_pressed


def title_size(card: FRect) -> float:
    """One size for a whole row of cards, at which the longest built-in name fits."""
    return min(theme.NORMAL + 2, card.w / 6.8)


def draw_rungs(canvas: Canvas, rect: FRect, climbed: int) -> None:
    """A row of beads, one for each rival on the ladder: ticked, next, or still ahead."""
    for rung, cell in enumerate(columns(rect, len(LADDER), 0)):
        radius = min(cell.h, cell.w - 4) / 2
        if rung < climbed:
            canvas.disc(cell.center, radius, theme.GREEN)
            draw_tick(canvas, cell.center, radius * 1.1, theme.INK)
        elif rung == len(LADDER) - 1:
            color = theme.GOLD if rung == climbed else theme.FADED
            draw_crown(canvas, cell.center, 2.1 * radius, color)
        elif rung == climbed:
            canvas.disc(cell.center, radius, theme.GOLD)
        else:
            canvas.ring(cell.center, radius, 3, theme.FADED)


def count_words(count: Count) -> str:
    drawn = f", {count.drawn:,} drawn" if count.drawn else ""
    return f"{count.won:,} won, {count.lost:,} lost{drawn}" if count.played else "No result yet"


def word_on(rival: Rival, game: Game, record: Record) -> tuple[str, theme.Color]:
    """The rival's hint if it has been earned, and else its character."""
    hint = record.hint(game, rival)
    return (f"Hint: {hint}", theme.GOLD) if hint else (rival.blurb, theme.CREAM)
