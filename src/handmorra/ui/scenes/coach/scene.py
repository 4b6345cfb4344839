"""The coach, on one match or on all of a player's recordings."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from handmorra.analysis.coach import Pupil, Report, coach
from handmorra.games import Game
from handmorra.games.catalogue import in_menu_order
from handmorra.storage.names import name_key
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import around, columns, cut_bottom, cut_right, cut_top
from handmorra.ui.kit.notice import draw_notice, draw_waiting
from handmorra.ui.planning import profile_name
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.coach.archive import Archive, read_archive
from handmorra.ui.scenes.coach.report import draw_report
from handmorra.ui.words import listed_title

if TYPE_CHECKING:
    from handmorra.ui.app import App

# A pointing hand must be able to hold still on the bar's controls.
BAR_HEIGHT = 62


class CoachScene(Scene):
    """Coaches the people of one match or, with `pupils` None, whoever is in the recordings.

    There it starts from `game` and the profile `player`, if they have been played.
    """

    def __init__(
        self, app: "App", game: Game, pupils: Sequence[Pupil] | None, player: str | None = None
    ) -> None:
        super().__init__(app)
        self._game = game
        self._player = player or profile_name(app.settings, 0)
        self._pupils, self._shown = pupils or (), 0
        self._reading = Job(read_archive) if pupils is None else None
        self._archive: Archive | None = None
        self._coaching: Job[Report] | None = None
        self._match_count = 0
        if pupils:
            self._coach([pupils[0].played], pupils[0].read)

    @property
    def report(self) -> Report | None:
        return self._coaching.result if self._coaching and self._coaching.is_done else None

    def update(self) -> None:
        if self._reading and self._reading.is_done and self._archive is None:
            self._archive = archive = self._reading.result or Archive()
            if count := archive.unreadable:
                self.app.warn(f"Recordings that cannot be read were left out: {count}.")
            if archive.matches:
                self._choose(archive, self._player, self._game.key)

    def draw(self) -> None:
        ui = self.ui
        body, is_left = ui.header("Coach")
        if self._archive and self._archive.matches:
            bar, body = cut_top(body, theme.CONTROL_HEIGHT)
            self._draw_choices(bar, self._archive)
        elif self._reading is None:
            bar, body = cut_bottom(body, BAR_HEIGHT)
            self._draw_pupils(bar)
        if report := self.report:
            draw_report(self.canvas, body, self._game, report, self._match_count)
        elif self._coaching and self._coaching.failure:
            draw_notice(ui, body, "The coach cannot say", self._coaching.failure)
        elif self._coaching:
            draw_waiting(ui, body, "Looking for habits", self.app.now)
        elif self._reading and self._archive is None:
            draw_waiting(ui, body, "Reading the recordings", self.app.now, self._reading.share)
        else:
            words = "Play a few rounds, and see here what they give away."
            draw_notice(ui, body, "Nothing to go on yet", words)
        if is_left:
            self.back()

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()

    def _draw_pupils(self, rect: FRect) -> None:
        pupils, button, player = self._pupils, around(rect.center, 360, rect.h), self._player
        if len(pupils) > 1:
            button, tabs = cut_right(rect, 280)
            names = {place: pupil.seat.name for place, pupil in enumerate(pupils)}
            if (shown := self.ui.tabs("pupil", tabs, names, self._shown)) != self._shown:
                self._shown = shown
                self._coach([pupils[shown].played], pupils[shown].read)
            # Friends go by their profiles' names.
            player = names[shown]
        if self.ui.button("all-matches", button, "Look at all my matches"):
            self.app.replace(CoachScene(self.app, self._game, None, player))

    def _draw_choices(self, rect: FRect, archive: Archive) -> None:
        who, what = columns(rect, [2, 3.7])
        players = {name: name for name in sorted(archive.matches, key=name_key)}
        player = self.ui.chooser("player", who, "Player", players, self._player)
        game = self.ui.chooser("game", what, "Game", _titles(archive, self._player), self._game.key)
        if (player, game) != (self._player, self._game.key):
            self._choose(archive, player, game)

    def _choose(self, archive: Archive, player: str, game: str) -> None:
        """The nearest choice that has matches."""
        wanted, own = name_key(player), name_key(profile_name(self.app.settings, 0))
        self._player = min(
            archive.matches,
            key=lambda name: (name != player, name_key(name) != wanted, name_key(name) != own),
        )
        games = archive.matches[self._player]
        self._game = archive.games[game if game in games else next(reversed(games))]
        self._coach(games[self._game.key])

    def _coach(self, matches: Sequence[Sequence[tuple[str, str]]], read: str | None = None) -> None:
        game, played = self._game, [match for match in matches if match]
        self._match_count = len(played)
        self._coaching = Job(lambda _: coach(game, played, read)) if played else None


def _titles(archive: Archive, player: str) -> dict[str, str]:
    played = in_menu_order(archive.games[key] for key in archive.matches[player])
    return {game.key: listed_title(game.key, game.title) for game in played}
