"""A match with no window."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from handmorra.devices.media.video import Video
from handmorra.engine.events import Event
from handmorra.errors import HandmorraError
from handmorra.live.feed import Feed
from handmorra.live.hand_source import CameraHands, open_hand_source, see
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.live.voice_source import open_voice_source
from handmorra.tracking.tracker import Tracker

# Seconds between two looks at a live camera.
POLL = 0.005

Tell = Callable[[list[Event]], None]
Warn = Callable[[str], None]


def play_headless(plan: Plan, on_event: Callable[[Event], None], warn: Warn) -> None:
    def tell(events: list[Event]) -> None:
        for event in events:
            on_event(event)

    with _stop_requests() as stop:
        if not plan.setup.has_camera:
            _play_computers(plan, tell, warn, stop)
        elif isinstance(plan.source, Path):
            _play_video(plan, plan.source, tell, warn, stop)
        else:
            _play_camera(plan, tell, warn, stop)


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Turn Ctrl-C and a plain kill into a flag, so that neither lands inside a write."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stop
        return
    before = {
        number: signal.signal(number, lambda *_: stop.set())
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _running(feed: Feed, tell: Tell) -> Iterator[Feed]:
    try:
        tell(feed.start())
        yield feed
    finally:
        last = feed.close()
    tell(last)


def _play_computers(plan: Plan, tell: Tell, warn: Warn, stop: threading.Event) -> None:
    with _running(Feed(plan, None, warn), tell) as feed:
        while feed.match.attempt and not stop.is_set():
            tell(feed.tick(feed.match.attempt.due))


def _play_video(plan: Plan, path: Path, tell: Tell, warn: Warn, stop: threading.Event) -> None:
    with Video(path) as video, Tracker(plan.model, min(plan.setup.players, 2)) as tracker:
        plan, voice_source = open_voice_source(plan, None, warn)
        if video.warning:
            warn(video.warning)
        with _running(Feed(plan, voice_source, warn), tell) as feed:
            for frame in video:
                tell(feed.frame(see(tracker, frame)))
                if feed.match.end or stop.is_set():
                    return
            tell(feed.run_out())


def _play_camera(plan: Plan, tell: Tell, warn: Warn, stop: threading.Event) -> None:
    hand_source = open_hand_source(plan.source, plan.model, min(plan.setup.players, 2))
    try:
        while not hand_source.poll():
            if (
                isinstance(hand_source, CameraHands)
                and hand_source.trouble
                and not hand_source.camera.has_opened
            ):
                raise HandmorraError(hand_source.trouble)
            if stop.wait(POLL):
                return
        session = Session(plan, warn, hand_source)
        try:
            if session.match.asking:
                raise HandmorraError("With no window there are no keys to call by. Give --call N.")
            while session.match.end is None and not stop.wait(POLL):
                tell(session.pump())
        finally:
            last = session.close()
        tell(last)
    finally:
        hand_source.close()
