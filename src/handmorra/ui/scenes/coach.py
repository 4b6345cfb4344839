"""The coach's screen, on one match or on all of a player's recordings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pygame import FRect

from handmorra.analysis.coach import Debrief, PartReport, Pupil, Report, coach
from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.games.catalogue import in_menu_order
from handmorra.recording.check import check
from handmorra.recording.reader import EmptyRecordingError, read_recording
from handmorra.storage.profiles import name_key
from handmorra.storage.recordings import coached_seats, list_recordings
from handmorra.ui.app import App, Scene
from handmorra.ui.job import Job, Progress
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.lettering import DISPLAY
from handmorra.ui.kit.notice import draw_notice, draw_waiting
from handmorra.ui.kit.theme import Color
from handmorra.ui.planning import profile_name
from handmorra.ui.words import call_verb, listed_title, sentence

# One match from one seat: that seat's move and its rival's, round by round.
Played = list[tuple[str, str]]

# A pointing hand must be able to hold still on the bar's controls.
BAR_HEIGHT = 62

WIDEST_BAR = 46
# More shapes than this do not fit side by side, so each gets a line.
MOST_COLUMNS = 6
PART_TITLES = {"fingers": "Fingers shown, in %", "guess": "Fingers guessed, in %"}


@dataclass
class Archive:
    # By profile, then by the game's key, oldest first.
    matches: dict[str, dict[str, list[Played]]] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    unreadable: int = 0


def read_archive(progress: Progress) -> Archive:
    archive, stored = Archive(), list_recordings()
    for done, it in enumerate(reversed(stored)):
        progress(done / len(stored))
        try:
            recording = read_recording(it.path)
        except HandmorraError as error:
            archive.unreadable += not isinstance(error, EmptyRecordingError)
            continue
        if check(recording):
            archive.unreadable += 1
            continue
        for name, seat in coached_seats(recording).items():
            if played := recording.played(seat):
                game = archive.games.setdefault(recording.setup.game.key, recording.setup.game)
                archive.matches.setdefault(name, {}).setdefault(game.key, []).append(played)
    return archive


class CoachScene(Scene):
    """Coaches the people of one match or, with `pupils` None, whoever is in the recordings.

    There it starts from `game` and the profile `player`, if they have been played.
    """

    def __init__(
        self, app: App, game: Game, pupils: Sequence[Pupil] | None, player: str | None = None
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
        body = ui.header("Coach")
        if self._archive and self._archive.matches:
            bar, body = layout.cut_top(body, theme.CONTROL_HEIGHT)
            self._draw_choices(bar, self._archive)
        elif self._reading is None:
            bar, body = layout.cut_bottom(body, BAR_HEIGHT)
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

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()

    def _draw_pupils(self, rect: FRect) -> None:
        pupils, button, player = self._pupils, layout.around(rect.center, 360, rect.h), self._player
        if len(pupils) > 1:
            button, tabs = layout.cut_right(rect, 280)
            names = {place: pupil.seat.name for place, pupil in enumerate(pupils)}
            if (shown := self.ui.tabs("pupil", tabs, names, self._shown)) != self._shown:
                self._shown = shown
                self._coach([pupils[shown].played], pupils[shown].read)
            # Friends go by their profiles' names.
            player = names[shown]
        if self.ui.button("all-matches", button, "Look at all my matches"):
            self.app.replace(CoachScene(self.app, self._game, None, player))

    def _draw_choices(self, rect: FRect, archive: Archive) -> None:
        who, what = layout.columns(rect, [2, 3.7])
        players = {name: name for name in sorted(archive.matches, key=name_key)}
        player = self.ui.chooser("player", who, "Player", players, self._player)
        played = in_menu_order(archive.games[key] for key in archive.matches[self._player])
        titles = {game.key: listed_title(game.key, game.title) for game in played}
        game = self.ui.chooser("game", what, "Game", titles, self._game.key)
        if (player, game) != (self._player, self._game.key):
            self._choose(archive, player, game)

    def _choose(self, archive: Archive, player: str, game: str) -> None:
        """Select this player and game or, if they have no matches, the nearest that have."""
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


def draw_report(canvas: Canvas, rect: FRect, game: Game, report: Report, matches: int) -> None:
    words, rest = layout.cut_top(rect, 158)
    cost, chart = layout.cut_right(rest, 280)
    _draw_mixes(canvas, chart, report, matches)
    _draw_cost(canvas, cost, game, report)
    if report.debrief:
        _draw_debrief(canvas, words, report.debrief, report.habit is not None)


def _draw_mixes(canvas: Canvas, rect: FRect, report: Report, matches: int) -> None:
    canvas.panel(rect)
    top, rest = layout.cut_top(layout.inset(rect, 20, 14), 54, 10)
    legend, title = layout.cut_right(top, 220)
    title, below = layout.rows(title, [4, 3], 0)
    rounds = f"{report.rounds:,} round{'' if report.rounds == 1 else 's'}"
    scope = f"{rounds} in {matches:,} matches" if matches > 1 else rounds
    canvas.title("Your mix", title, 26, align="left")
    canvas.text(f"over {scope}", below, theme.SMALL + 1, theme.MIST, "left")
    you, best = layout.columns(legend, [1, 1.9], 4)
    for cell, words, is_own in ((you, "You", True), (best, "Safest mix", False)):
        swatch, label = layout.cut_left(cell, 20, 8)
        _draw_bar(canvas, layout.around(swatch.center, 20), is_own)
        canvas.text(words, label, theme.SMALL + 1, theme.MIST, "left")
    parts = report.parts
    for part, cell in zip(parts, layout.rows(rest, len(parts), 6), strict=True):
        if len(parts) == 1 and len(part.values) > MOST_COLUMNS:
            _draw_lines(canvas, cell, part)
        else:
            _draw_part(canvas, cell, part, is_alone=len(parts) == 1)


def _draw_lines(canvas: Canvas, rect: FRect, part: PartReport) -> None:
    largest = max(part.mix.max(), part.equilibrium.max())
    lines = layout.rows(rect, len(part.values), 4)
    for sign, own, best, line in zip(part.values, part.mix, part.equilibrium, lines, strict=True):
        name, rest = layout.cut_left(line, 150, 8)
        figures, track = layout.cut_right(rest, 100, 4)
        canvas.text(sentence(sign), name, theme.SMALL + 1, align="right")
        for share, cell, is_own in zip(
            (own, best), layout.columns(figures, 2, 0), (True, False), strict=True
        ):
            bar = FRect(track.topleft, (max(8, track.w * share / largest), track.h))
            if share > 0:
                _draw_bar(canvas, layout.inset(bar, 0, bar.h / 5 * is_own), is_own)
            canvas.text(f"{share:.0%}", cell, 18, theme.CREAM if is_own else theme.GOLD, "right")


def _draw_part(canvas: Canvas, rect: FRect, part: PartReport, is_alone: bool) -> None:
    own, best = part.mix.tolist(), part.equilibrium.tolist()
    labels = list(part.values)
    if (other := 1 - sum(own)) > 1e-9:
        labels, own, best = [*labels, "other"], [*own, other], [*best, 0.0]
    if not is_alone:
        name, rect = layout.cut_left(rect, 72, 4)
        canvas.text(PART_TITLES[part.name], name, theme.SMALL + 1, theme.MIST, "left")
    names, plot = layout.cut_bottom(rect, 86 if is_alone else 26, 4)
    canvas.box(FRect(plot.x, plot.bottom, plot.w, 2), theme.RAISED, 0)
    tallest = (plot.h - 28) / max(*own, *best)
    for place, cell in enumerate(layout.columns(names, len(labels), 8)):
        width = min(WIDEST_BAR, cell.w * 0.42)
        for way, share in ((-1, own[place]), (1, best[place])):
            x, height = cell.centerx + way * (width / 2 + 1), share * tallest
            if share > 0:
                bar = FRect(x - width / 2, plot.bottom - max(height, 6), width, max(height, 6))
                _draw_bar(canvas, bar, way < 0)
            figure = layout.around((x, plot.bottom - height - 15), width + 5, 24)
            words = f"{share:.0%}" if is_alone else f"{share * 100:.0f}"
            ink = theme.CREAM if way < 0 else theme.GOLD
            canvas.text(words, figure, 21 if is_alone else 18, ink)
        if is_alone:
            cell, picture = layout.cut_bottom(cell, 24, 0)
            draw_glove(canvas, labels[place], picture, theme.BLUE)
        canvas.title(sentence(labels[place]), cell, 20)


def _draw_bar(canvas: Canvas, rect: FRect, is_own: bool) -> None:
    """The player's is solid and the equilibrium's hollow."""
    if is_own:
        canvas.box(rect, theme.BLUE, 6)
    else:
        canvas.outline(rect, theme.GOLD, 3, 6)


def _draw_cost(canvas: Canvas, rect: FRect, game: Game, report: Report) -> None:
    canvas.panel(rect)
    title, rest = layout.cut_top(layout.inset(rect, 18, 14), 34, 4)
    words, picture = layout.cut_bottom(rest, 126, 4)
    canvas.title("Your weak spot", title, 26)
    if report.best_response is None:
        draw_glove(canvas, "paper", picture, theme.GREEN, lean=9)
        canvas.text("None: no single throw beats your mix.", words, 21)
        return
    sign, call = game.split(report.best_response)
    draw_glove(canvas, sign, picture, theme.RED)
    move = f"threw {sign}" if call is None else f"showed {sign} and {call_verb(game)} {call}"
    how, caveat = layout.cut_top(words, 82, 0)
    gain = f"would gain {report.exploitable:.2f} points a round"
    canvas.text(f"A rival who always {move} {gain}.", how, 21)
    canvas.text("That is hindsight: a few rounds are uneven by chance.", caveat, 17, theme.MIST)


def _draw_debrief(canvas: Canvas, rect: FRect, debrief: Debrief, is_habit: bool) -> None:
    parts: tuple[tuple[str, str, Color], ...] = (
        ("A habit of yours" if is_habit else "What happened", debrief.happened, theme.GOLD),
        ("Try this", debrief.tip, theme.GREEN),
    )
    for (label, words, color), cell in zip(parts, layout.columns(rect, 2), strict=True):
        canvas.panel(cell, color, 3)
        title, rest = layout.cut_top(layout.inset(cell, 22, 14), 30, 4)
        canvas.title(label, title, theme.NORMAL, color, "left")
        canvas.text(words, rest, 26, align="left", face=DISPLAY, top=True)
