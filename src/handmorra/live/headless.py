"""A match with no window."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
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


def play_headless(
    plan: Plan, tell: Callable[[Event], None], warn: Warn, equipment: Equipment | None = None
) -> None:
    with stop_requests(may_hang=plan.bot is not None) as stop, ExitStack() as devices:
        if plan.setup.has_camera:
            # Nobody watches, so a video need not keep to its own speed.
            equipment = replace(equipment or Equipment(), open_video=Video)
            devices.callback(equipment.join)
            hands = equipment.open_hands(plan.source, plan.model, plan.setup.hands_in_view)
            devices.enter_context(closing(hands))
            while not hands.wait(POLL):
                if trouble := hands.trouble:
                    raise HandmorraError(f"{trouble} --source chooses the camera.")
                if stop.is_set():
                    return
            session = Session.open(plan, warn, equipment, hands)
        else:
            session = Session(plan, warn)
        try:
            for event in _events(session, stop.is_set):
                tell(event)
        finally:
            last = session.close()
        for event in last:
            tell(event)


def _events(session: Session, is_stopped: Callable[[], bool]) -> Iterator[Event]:
    match, hands = session.match, session.hand_source
    if match.asking:
        raise HandmorraError("With no window there are no keys to call by. Give --call N.")
    yield from () if hands else session.start()
    while match.end is None and not is_stopped():
        if hands:
            hands.wait(POLL)
            yield from session.pump().events
        elif match.attempt:  # Computers need not wait for their beat.
            yield from session.tick(match.attempt.due)
