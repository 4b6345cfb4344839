"""History: a game's matches, the player's record in it, and the coach on one match or on all."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from textwrap import shorten

import numpy as np
import pygame
from babel.dates import format_skeleton
from babel.numbers import format_percent
from pygame import FRect

from handmorra.analysis.coach import Pupil, Report, coach, pupils_of
from handmorra.analysis.record import Ladder
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.locale import _, all_of, ngettext, spoken
from handmorra.opponents.clues import figure
from handmorra.recording import DEMO
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.referee import Setup
from handmorra.storage import recordings
from handmorra.storage.games import game_by_key
from handmorra.storage.profiles import DEFAULT_NAME, list_profiles, name_key
from handmorra.storage.recordings import StoredRecording, coached_seats
from handmorra.theory.mixes import Part, parts_of
from handmorra.ui import App, Job, Progress, Screen
from handmorra.ui.kit import Canvas, Listing, draw_glove, draw_portrait, theme
from handmorra.ui.kit.layout import around, clamp, columns, fixed, inset, rows
from handmorra.ui.planning import first_profile
from handmorra.ui.screens.cards import Question
from handmorra.ui.screens.replay import outcome_of, watch
from handmorra.ui.words import listed_title, seat_name, short_seat_name

# Seconds since 1970 that every system can turn into a date.
EARLIEST, LATEST = 86_400, 2**32
# Of the players' names, in a row of the list.
NAMES_LETTERS = 26
# Among the games' keys: the replays of guests and of deleted profiles, and unreadable ones.
OTHERS = "~"


@dataclass(frozen=True)
class Match:
    stored: StoredRecording
    outcome: str
    # None if it cannot be read.
    setup: Setup | None = None
    id: str = ""
    is_sound: bool = False
    # The side that the coach studies.
    pupil: Pupil | None = None
    # Where it is listed: under its game's key if it is the profile's own, and nowhere if another's.
    shelf: str | None = OTHERS

    @property
    def caption(self) -> str:
        when = datetime.fromtimestamp(clamp(self.stored.modified, EARLIEST, LATEST))
        skeletons = ("MMMd", "Hm") if when.year == datetime.now().year else ("yMMMd",)
        parts = [", ".join(format_skeleton(it, when, locale=spoken()) for it in skeletons)]
        if setup := self.setup:
            names = [short_seat_name(setup, it.number) for it in setup.seats if not it.is_you]
            parts.insert(0, shorten(all_of(names), NAMES_LETTERS, placeholder="…"))
        return " · ".join(parts)


def read_match(stored: StoredRecording, profile: str, profiles: set[str]) -> Match:
    try:
        recording = read_recording(stored.path)
    except HandmorraError:
        return Match(stored, _("Cannot be read"))
    seats = {name_key(name): seat for name, seat in coached_seats(recording).items()}
    setup, own = recording.setup, seats.get(name_key(profile))
    shelf = setup.game.key if own is not None else None if seats.keys() & profiles else OTHERS
    if shelf is None or check(recording):
        return Match(stored, _("Damaged or changed"), setup, shelf=shelf)
    pupil = {it.seat.number: it for it in pupils_of(setup, recording.rounds)}.get(own or 0)
    return Match(stored, outcome_of(recording), setup, recording.header.id, True, pupil, shelf)


class History(Screen[None]):
    """The list's first row stands for all the matches."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._profile = first_profile(app.settings, app.warn)
        # Newest first. The list grows while the recordings are read.
        self._matches: list[Match] = []
        self._reading = Job(self._read)
        self._choose(game_by_key(app.settings.game).key)
        self._is_game_settled = False
        self._studied: tuple[str, tuple[Pupil, ...]] | None = None
        self._coaching: Job[Report] | None = None
        self.ui.focus = "matches"

    def _read(self, progress: Progress) -> None:
        stored = recordings.list_recordings()
        profiles = set(map(name_key, [DEFAULT_NAME, *list_profiles()]))
        for done, it in enumerate(stored):
            progress(done / len(stored))
            self._matches.append(read_match(it, self._profile.name, profiles))

    def _choose(self, game: str) -> None:
        self._game, self._listing, self._is_game_settled = game, Listing("matches"), True
        self._record = self._profile.record.where(lambda it: it.game == game)

    def enter(self) -> None:
        self.update()

    def update(self) -> None:
        is_read, matches = self._reading.is_done, list(self._matches)
        games = {it.shelf: it.setup.game for it in matches if it.setup and it.shelf}
        titles = {
            it.game: it.game_name or (load_game(it.game).title if it.game in GAME_NAMES else "?")
            for it in {entry.game: entry for entry in self._profile.record.matches}.values()
        } | {key: game.title for key, game in games.items() if key != OTHERS}
        self._titles = {key: listed_title(key, title) for key, title in sorted(titles.items())}
        if any(it.shelf == OTHERS for it in matches):
            self._titles[OTHERS] = _("Other replays")
        is_astray = self._game == OTHERS or not self._is_game_settled
        if is_read and self._titles and is_astray and self._game not in self._titles:
            self._choose(next((it for it in games if it != OTHERS), min(self._titles)))
        self._listed = [it for it in matches if it.shelf == self._game]
        self._listing.chosen = min(self._listing.chosen, len(self._listed))
        if (chosen := self._chosen) and chosen.setup and chosen.pupil:
            self._study(chosen.setup.game, (chosen.pupil,))
        else:
            # A copy of a recording is left out: counted twice, chance would look like a habit.
            own = {it.id: it.pupil for it in reversed(self._listed) if it.pupil and is_read}
            is_all = not chosen and self._game != OTHERS
            self._study(games.get(self._game), tuple(own.values()) if is_all else ())

    def _study(self, game: Game | None, pupils: tuple[Pupil, ...]) -> None:
        if (self._game, pupils) != self._studied:
            self._studied, self._coaching = (self._game, pupils), None
            if game and pupils:
                played, read = [it.played for it in pupils], pupils[0].read
                self._coaching = Job(lambda _: coach(game, played, None if played[1:] else read))

    def close(self) -> None:
        self._reading.cancel()

    @property
    def _chosen(self) -> Match | None:
        return [None, *self._listed][min(self._listing.chosen, len(self._listed))]

    async def _watch(self, row: int) -> None:
        if row and (match := self._listed[row - 1]).setup:
            await watch(self.app, match.stored.path)

    async def _delete(self, doomed: Sequence[Match]) -> None:
        title = ngettext("Delete this replay?", "Delete these {count} replays?", len(doomed))
        words = _("The coach forgets those rounds for good. Your results and stars stay.")
        if await Question(self.app, title.format(count=figure(len(doomed))), words, _("Delete")):
            for match in doomed:
                recordings.delete_recording(match.stored.path)
                self._matches.remove(match)

    def draw(self) -> None:
        ui = self.ui
        body = ui.header(_("History"))
        if not self._titles:
            if self._reading.is_done:
                words = _("Watch any match again from here. No picture or sound is stored.")
                place = ui.notice(body, _("No matches yet"), words)
                ui.button("demo", place, _("Watch the demo"), partial(watch, self.app, DEMO))
            return
        left, right = columns(body, [5, 6])
        games, matches = rows(left, [fixed(62), 1])
        self._listing.draw(ui, matches, len(self._listed) + 1, self._draw_row, self._watch)
        shown = self._game if self._game in self._titles else ""
        ui.chooser("game", games, "", self._titles, shown, self._choose)
        self.canvas.panel(right)
        figures, advice, buttons = rows(inset(right, 20, 16), [fixed(74), 1, fixed(62)], 8)
        if chosen := self._chosen:
            self.canvas.title(chosen.outcome, figures, theme.LARGE, theme.GOLD)
        elif self._game != OTHERS:
            self._draw_figures(figures)
        self._draw_advice(advice)
        self._draw_buttons(buttons)

    def _draw_row(self, row: int, rect: FRect) -> None:
        canvas = self.canvas
        if row == 0:
            words = _("Guests and others") if self._game == OTHERS else _("All my matches")
            canvas.title(words, rect, 26, theme.GOLD, "left")
            return
        match = self._listed[row - 1]
        picture, text = columns(rect, [fixed(rect.h), 1], 10)
        if match.setup and match.setup.computers:
            draw_portrait(canvas, match.setup.rival.id, picture)
        elif match.setup:
            draw_glove(canvas, "stone", picture, theme.RED)
        title, below = rows(text, [1.2, 1], 0)
        canvas.title(match.outcome, title, 23, theme.CREAM if match.is_sound else theme.RED, "left")
        canvas.text(match.caption, below, theme.SMALL, theme.MIST, "left")

    def _draw_figures(self, rect: FRect) -> None:
        record, count = self._record, self._record.count
        # Translators: these six stand under numbers of matches or stars, in a narrow room.
        figures = {_("Won"): count.won, _("Lost"): count.lost, _("Drawn"): count.drawn}
        figures |= {_("In a row"): record.streak, _("Best run"): record.best_streak}
        figures[_("Stars")] = Ladder(record, self._game).star_count
        cells = columns(rect, len(figures), 4)
        for (label, number), cell in zip(figures.items(), cells, strict=True):
            above, below = rows(cell, 2, 0)
            self.canvas.title(figure(number), above, 30)
            self.canvas.text(label, below, theme.SMALL - 1, theme.MIST, top=True)

    def _draw_advice(self, rect: FRect) -> None:
        canvas, chosen, job = self.canvas, self._chosen, self._coaching
        if job and job.is_done and (report := job.result) and report.debrief and self._studied:
            chart, happened, tip = rows(rect, [1, fixed(88), fixed(62)], 4)
            parts = parts_of(report.game)
            for part, cell in zip(parts, rows(chart, len(parts), 6), strict=True):
                _draw_mix(canvas, cell, part, report)
            words = report.debrief.happened
            if chosen and chosen.pupil and not chosen.pupil.seat.is_you and chosen.setup:
                words = f"{seat_name(chosen.setup, chosen.pupil.seat.number)}\n{words}"
            canvas.text(words, happened, theme.NORMAL + 1)
            canvas.title(report.debrief.tip, tip, theme.NORMAL + 1, theme.GREEN)
        elif job or not (chosen or self._reading.is_done):
            share = None if job else self._reading.share
            self.ui.waiting(rect, _("Looking for habits"), self.app.now, share)
        elif chosen and not chosen.is_sound:
            words = _("This replay is damaged, was changed, or comes from a newer release.")
            canvas.text(words, rect, color=theme.MIST)
        else:
            canvas.text(_("The coach has no rounds to go on."), rect, color=theme.MIST)

    def _draw_buttons(self, rect: FRect) -> None:
        ui, chosen = self.ui, self._chosen
        first, second = columns(rect, 2)
        if chosen:
            press = partial(self._watch, self._listing.chosen)
            ui.button("watch", first, _("Watch"), press, primary=True, enabled=bool(chosen.setup))
            delete = partial(self._delete, [chosen])
            ui.button("delete", second, _("Delete"), delete, hint="Del", key=pygame.K_DELETE)
        elif self._listed and self._reading.is_done:
            ui.button("delete-all", second, _("Delete all"), partial(self._delete, self._listed))


def _draw_mix(canvas: Canvas, rect: FRect, part: Part, report: Report) -> None:
    """A bar for how often each value was played, crossed by a line where the safest mix has it."""
    titles = {"shape": _("You threw"), "fingers": _("You showed"), "guess": _("You guessed")}
    is_shape = part.name == "shape"
    head, plot, names = rows(rect, [fixed(24), 1, fixed(52 if is_shape else 22)], 2)
    title, mark, legend = columns(head, [1, fixed(26), fixed(130)], 6)
    canvas.title(titles[part.name], title, theme.SMALL + 2, theme.BLUE, "left")
    canvas.box(around(mark.center, mark.w, 4), theme.GOLD)
    canvas.text(_("Safest mix"), legend, theme.SMALL, theme.MIST, "left")
    shares = np.array([report.mix, report.equilibrium]) @ part.members
    scale, cells = (plot.h - 24) / shares.max(), columns(names, len(part.values), 2)
    for value, (own, safest), cell in zip(part.values, shares.T, cells, strict=True):
        width, height = min(54, cell.w * 0.6), max(2, own * scale)
        canvas.box(around((cell.centerx, plot.bottom - height / 2), width, height), theme.BLUE, 5)
        canvas.box(around((cell.centerx, plot.bottom - safest * scale), width + 14, 4), theme.GOLD)
        above = around((cell.centerx, plot.bottom - max(own, safest) * scale - 14), cell.w, 22)
        canvas.text(format_percent(own, locale=spoken()), above, min(theme.SMALL, cell.w / 2.6))
        if is_shape:
            draw_glove(canvas, value, cell, theme.BLUE)
        else:
            canvas.title(value, cell, theme.SMALL + 1)
