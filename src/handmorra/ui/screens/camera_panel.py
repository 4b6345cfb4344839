"""What practice and teaching share: the camera beside a card that says what to do."""

import math
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Self, TypeVar

from pygame import FRect

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.hands import advise
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.classify.reader import Reader
from handmorra.hands.identity import PlayingHands
from handmorra.live.equipment import TrackedFrame
from handmorra.locale import _
from handmorra.reasons import Advice
from handmorra.referee import IDLE
from handmorra.throws.trigger import Sight
from handmorra.ui import App, Screen
from handmorra.ui.kit import CameraView, Canvas, Color, Marked, Ui, draw_advice, draw_glove, theme
from handmorra.ui.kit.layout import columns, fixed, inset, rows
from handmorra.ui.match.count import FLASH, Countdown, draw_count
from handmorra.ui.match.table import CountSounds
from handmorra.ui.match.view import Steady
from handmorra.ui.words import label_of

T = TypeVar("T")
Source = int | Path | None

# Seconds between two throws, which leaves time to read between them.
PERIOD = 2.5
COUNT = Countdown.of(PERIOD, is_counting_in=True)


class CameraPanel(Screen[T | None]):
    """It reads each person's hand, and gives None if they leave or stay away for long.

    Awaiting it raises HandmorraError if the tracker cannot be loaded.
    """

    # Whether an edge-on hand is asked to turn. A sign is taught as it is thrown, edge-on or not.
    asks_to_turn = False

    def __init__(
        self, app: App, game: Game, fits: Sequence[HandFit | None], source: Source = None
    ) -> None:
        """`fits` has one entry for each person in view."""
        super().__init__(app)
        self.game, self.fits = game, fits
        self.hand_source = app.hand_source(source)
        # By person, for the newest frame.
        self.sights: list[Sight | None] = [None] * len(fits)
        self._readers = [Reader(game, fit) for fit in fits]
        self._playing, self._side = PlayingHands(len(fits)), 0
        self._view, self._steady = CameraView(), Steady()
        self._advice: Advice | None = None
        self._failure: HandmorraError | None = None
        self._hand_at = app.now
        # It is lent back as it was, since a paused match may be waiting for it.
        self._wanted, self.hand_source.wanted = self.hand_source.wanted, len(fits)

    def watching(self, side: int | None) -> Self:
        """Of two people at the camera, read only the one on the left (0) or the right."""
        if side is not None:
            self._playing, self._side, self.hand_source.wanted = PlayingHands(2), side, 2
        return self

    def __await__(self) -> Generator[None, None, T | None]:
        result = yield from super().__await__()
        if self._failure:
            raise self._failure
        return result

    def close(self) -> None:
        self.hand_source.wanted = self._wanted

    def see(self, seen: TrackedFrame) -> None:
        """Called for each frame, once `sights` are its hands."""

    def update(self) -> None:
        try:
            frames = self.hand_source.poll()
        except HandmorraError as error:
            frames, self._failure = [], error
        for seen in frames:
            playing = self._playing.follow(seen.t, seen.hands, False)[self._side :]
            hands = zip(playing, self._readers, strict=False)
            self.sights = [Sight(it, reader.read(it)) if it else None for it, reader in hands]
            self._hand_at = self.app.now if any(self.sights) else self._hand_at
            self._advice = self._steady.of(self._advice_for(seen.light), self.app.now)
            self.see(seen)
        if self._failure or self.app.now - max(self._hand_at, self.app.touched_at or 0) > IDLE:
            self.finish(None)

    def draw_panel(
        self, title: str, color: Color | None = None, is_labelled: bool = True
    ) -> tuple[FRect, FRect, FRect]:
        """The header and the camera. Returns the rooms of picture, card and buttons."""
        canvas, source = self.canvas, self.hand_source
        stage, buttons = rows(self.ui.header(title), [1, fixed(62)], 16)
        picture, card = columns(stage, [3, 2], 16)
        has_room = is_labelled and not self._advice
        hands = [
            Marked(it.hand, color or own, label_of(it.reading, self.game) * has_room)
            for it, own in zip(self.sights, theme.SEAT_COLORS[self._side :], strict=False)
            if it and not source.trouble
        ]
        self._view.draw(canvas, picture, source.picture, hands, color or theme.BLUE)
        notice = source.trouble or (None if source.latest else _("Getting ready…"))
        draw_advice(canvas, picture, notice, self._advice)
        return picture, card, buttons

    def _advice_for(self, light: float) -> Advice | None:
        wanted = (
            advise(sight.hand, light) if sight else advise(None, light) or Advice.SHOW_HAND
            for sight in self.sights
        )
        return next((it for it in wanted if it and (self.asks_to_turn or it != Advice.TURN)), None)


def draw_cue(ui: Ui, rect: FRect, heading: str, note: str, share: float | None = None) -> FRect:
    """The card, with a bar that is filled to `share`. Returns the room for its picture."""
    ui.canvas.panel(rect)
    room, meter = inset(rect, 20, 16), fixed(18 * (share is not None))
    title, picture, words, bar = rows(room, [fixed(76), 1, fixed(120), meter], 4)
    ui.canvas.title(heading, title, 38, theme.GOLD)
    ui.canvas.text(note, words, 28)
    if share is not None:
        ui.meter(bar, share)
    return picture


class SlowBeat:
    """A beat every PERIOD from `first` on, with "3, 2, 1" counted to each."""

    def __init__(self, app: App, first: float) -> None:
        self._first, self._sounds = first, CountSounds(app.sounds)
        self._until = PERIOD

    def nearest(self, t: float) -> float:
        return self._first + PERIOD * max(0, round((t - self._first) / PERIOD))

    def update(self, now: float) -> None:
        due = self._first + PERIOD * max(0, math.ceil((now - FLASH - self._first) / PERIOD))
        self._until = due - now
        self._sounds.follow(now, due, COUNT)

    def draw(self, canvas: Canvas, picture: FRect, cue: FRect, sign: str, lean: float = 0) -> None:
        """The count on the picture, and a glove that pumps to it, opens, and holds `sign`."""
        until, is_counting = self._until, COUNT.number(self._until) is not None
        raised = inset(cue, 0, 15).move(0, 15 - 30 * COUNT.lift(until) * is_counting)
        opened = -until / 0.12 if is_counting else 1
        draw_glove(canvas, sign, raised, theme.RED, opened=opened, lean=lean)
        if is_counting:
            draw_count(canvas, picture.midright, COUNT, until, PERIOD)
