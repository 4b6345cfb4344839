"""A match with no window."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from handmorra.devices.media.video import Video
from handmorra.errors import HandmorraError, Warn
from handmorra.interrupts import stop_requests
from handmorra.live.equipment import Equipment
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.referee.events import Event

# Seconds that the loop waits at most for a frame, before it looks at the clock and the signals.
POLL = 0.02

TellEvents = Callable[[Sequence[Event]], None]


def play_headless(
    plan: Plan, on_event: Callable[[Event], None], warn: Warn, equipment: Equipment | None = None
) -> None:
    def tell(events: Sequence[Event]) -> None:
        for event in events:
            on_event(event)

    with stop_requests(may_hang=plan.bot is not None) as stop:
        if plan.setup.has_camera:
            # Nobody watches, so a video need not keep to its own speed.
            unpaced = replace(equipment or Equipment(), open_video=Video)
            try:
                _play_hands(plan, unpaced, tell, warn, stop)
            finally:
                unpaced.join()
        else:
            _play_computers(plan, tell, warn, stop)


def _play_computers(plan: Plan, tell: TellEvents, warn: Warn, stop: threading.Event) -> None:
    session = Session(plan, warn)
    try:
        tell(session.start())
        while session.match.attempt and not stop.is_set():
            tell(session.tick(session.match.attempt.due))
    finally:
        last = session.close()
    tell(last)


def _play_hands(
    plan: Plan, equipment: Equipment, tell: TellEvents, warn: Warn, stop: threading.Event
) -> None:
    with closing(equipment.open_hands(plan.source, plan.model, plan.setup.hands_in_view)) as hands:
        while not hands.wait(POLL):
            if trouble := hands.trouble:
                raise HandmorraError(trouble)
            if stop.is_set():
                return
        session = Session.open(plan, warn, equipment, hands)
        try:
            if session.match.asking:
                raise HandmorraError("With no window there are no keys to call by. Give --call N.")
            while session.match.end is None and not stop.is_set():
                hands.wait(POLL)
                tell(session.pump().events)
        finally:
            last = session.close()
        tell(last)
