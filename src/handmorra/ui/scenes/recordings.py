"""The stored recordings: what each holds, the room that they take, and deleting them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from handmorra.errors import HandmorraError
from handmorra.recording import DEMO
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.storage import recordings
from handmorra.storage.games import game_by_key
from handmorra.storage.recordings import StoredRecording
from handmorra.ui.app import App, Scene
from handmorra.ui.job import Job
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import columns, cut_bottom, cut_right, cut_top, inset, rows
from handmorra.ui.kit.listing import Listing
from handmorra.ui.kit.notice import Question, draw_notice
from handmorra.ui.scenes.coach import CoachScene
from handmorra.ui.scenes.replay.scene import ReplayScene
from handmorra.ui.scenes.replay.timeline import outcome_of
from handmorra.ui.scenes.replay.transport import clock
from handmorra.ui.words import listed_title


@dataclass(frozen=True)
class RecordingSummary:
    outcome: str
    # The game and the rival, or why the file cannot be read.
    about: str
    # Each with its label. A file that cannot be read has none.
    facts: Sequence[tuple[str, str]] = ()
    is_sound: bool = False


def summarize(path: Path) -> RecordingSummary:
    try:
        recording = read_recording(path)
    except HandmorraError as error:
        return RecordingSummary("Cannot be read", str(error).replace(str(path), "This file"))
    setup, problems = recording.setup, check(recording)
    players = [
        name if len(seats) == 1 else f"{name} ({len(seats)} people)"
        for name, seats in recordings.seats_by_profile(recording).items()
    ]
    facts = (
        ("Played by", ", ".join(players) or "computers"),
        ("Rounds", f"{len(recording.rounds):,}"),
        ("Length", clock(max([0.0, *(event.t for event in recording.events)]))),
        ("Check", f"fails in round {problems[0].round}" if problems else "passes"),
    )
    against = f"against {setup.rival.name}" if setup.computers else " against ".join(setup.names)
    about = " · ".join(filter(None, (listed_title(setup.game.key, setup.game.title), against)))
    outcome = "Fails its check" if problems else outcome_of(recording)
    return RecordingSummary(outcome, about, facts, not problems)


def room_of(size: int) -> str:
    """Bytes, as a file manager says them."""
    if size >= 10**9:
        return f"{size / 10**9:.1f} GB"
    return f"{size / 10**6:.1f} MB" if size >= 10**6 else f"{-(-size // 1000)} kB"


class RecordingsScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._listing = Listing("recordings")
        self._stored: list[StoredRecording] = []
        self._summaries: dict[StoredRecording, RecordingSummary] = {}
        self._reading: tuple[StoredRecording, Job[RecordingSummary]] | None = None

    def enter(self) -> None:
        self._stored = recordings.list_recordings()

    def update(self) -> None:
        """Only the rows in view are read, one at a time, so a long list opens at once."""
        if self._reading:
            stored, job = self._reading
            if not job.is_done:
                return
            if job.result:
                self._summaries[stored] = job.result
        wanted = (self._listing.chosen, *self._listing.visible)
        shown = [self._stored[row] for row in wanted if row < len(self._stored)]
        unread = next((stored for stored in shown if stored not in self._summaries), None)
        self._reading = (unread, Job(lambda _: summarize(unread.path))) if unread else None

    def draw(self) -> None:
        body = self.ui.header("Recordings")
        if self._stored:
            self._draw_stored(body)
        else:
            self._draw_empty(body)

    def _draw_empty(self, rect: FRect) -> None:
        words = (
            "Every match is recorded by itself, as the hands' skeletons and the moves. "
            "No picture and no sound is ever stored."
        )
        if draw_notice(self.ui, rect, "No recordings yet", words, "Watch the demo"):
            self.app.push(ReplayScene(self.app, DEMO))

    def _draw_stored(self, rect: FRect) -> None:
        ui, stored = self.ui, self._stored
        footer, rest = cut_bottom(rect, theme.CONTROL_HEIGHT)
        left, right = columns(rest, [3, 2], 18)
        is_opened = self._listing.draw(ui, left, len(stored), self._draw_row)
        self._draw_chosen(right, stored[self._listing.chosen], is_opened)
        total, buttons = columns(footer, [3, 2], 18)
        room = room_of(sum(it.size for it in stored))
        everything = f"{len(stored):,} recording{'s' if len(stored) > 1 else ''}"
        words = f"{everything}, taking {room}"
        self.canvas.text(words, inset(total, 14, 4), color=theme.MIST, align="left")
        coach, delete = columns(buttons, 2)
        if ui.button("coach", coach, "Coach"):
            self.app.push(CoachScene(self.app, game_by_key(self.app.settings.game), None))
        if ui.button("delete-all", delete, "Delete all"):
            lost = f"That frees {room}, and leaves the coach nothing to go on. It cannot be undone."
            act = partial(self._delete, stored)
            self.question = Question(f"Delete {everything}?", lost, "Delete all", act)

    def _draw_row(self, row: int, rect: FRect) -> None:
        canvas, stored = self.canvas, self._stored[row]
        summary = self._summaries.get(stored)
        aside, main = cut_right(rect, 150)
        cells = rows(aside, 2, 0)
        for cell, words in zip(cells, (_date_of(stored), room_of(stored.size)), strict=True):
            canvas.text(words, cell, theme.SMALL, theme.MIST, "right")
        title, below = rows(main, [1.2, 1], 0)
        if summary is None:
            canvas.text("Reading…", main, color=theme.FADED, align="left")
            return
        canvas.title(summary.outcome, title, theme.NORMAL, align="left")
        words = summary.about if summary.facts else "Choose it to see why"
        ink = theme.MIST if summary.is_sound else theme.RED
        canvas.text(words, below, theme.SMALL, ink, "left")

    def _draw_chosen(self, rect: FRect, stored: StoredRecording, is_opened: bool) -> None:
        ui, canvas = self.ui, self.canvas
        canvas.panel(rect)
        buttons, room = cut_bottom(inset(rect, 20), 2 * theme.CONTROL_HEIGHT + theme.GAP)
        name, room = cut_bottom(room, 40)
        canvas.text(stored.path.name, name, theme.SMALL - 2, theme.FADED)
        summary = self._summaries.get(stored)
        if summary:
            self._draw_summary(room, summary)
        watch, delete = rows(buttons, 2)
        can_watch = summary is None or bool(summary.facts)
        is_pressed = ui.button("watch", watch, "Watch", primary=True, enabled=can_watch)
        if is_pressed or (is_opened and can_watch):
            self.app.push(ReplayScene(self.app, stored.path))
        if ui.button("delete", delete, "Delete", hint="Del", key=pygame.K_DELETE):
            lost = f"It is from {_date_of(stored)} and takes {room_of(stored.size)}."
            act = partial(self._delete, [stored])
            warning = f"{lost} It cannot be undone."
            self.question = Question("Delete this recording?", warning, "Delete", act)

    def _draw_summary(self, rect: FRect, summary: RecordingSummary) -> None:
        canvas = self.canvas
        title, rest = cut_top(rect, 50, 0)
        canvas.title(summary.outcome, title, 34, theme.GOLD)
        if not summary.facts:
            canvas.text(summary.about, inset(rest, 0, 12), theme.NORMAL - 2, theme.MIST, top=True)
            return
        about, table = cut_top(rest, 30, 18)
        canvas.text(summary.about, about, theme.NORMAL - 2, theme.MIST)
        table.h = min(table.h, 200)
        for (label, fact), line in zip(summary.facts, rows(table, 4, 6), strict=True):
            canvas.box(line, theme.INK, 12)
            left, right = columns(inset(line, 14, 2), [2, 3], 4)
            canvas.text(label, left, theme.NORMAL - 2, theme.MIST, "left")
            canvas.text(fact, right, theme.NORMAL - 2, align="right")

    def _delete(self, doomed: Sequence[StoredRecording]) -> None:
        for stored in doomed:
            with self.app.reporting():
                recordings.delete_recording(stored.path)
        self._stored = recordings.list_recordings()


def _date_of(stored: StoredRecording) -> str:
    try:
        when = datetime.fromtimestamp(stored.modified)
    except (OverflowError, OSError, ValueError):
        return "an unknown date"
    return f"{when.day} {when:%b %Y, %H:%M}"
