"""Ctrl-C and a plain kill, put off until a loop can stop cleanly."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stop_requests(may_hang: bool = True) -> Iterator[threading.Event]:
    """Turn both signals into a flag, so that neither lands inside a write.

    A loop that `may_hang`, as in a bot that never answers, would never see the flag. A second
    Ctrl-C interrupts it.
    """
    stop = threading.Event()

    def note(number: int, _: object) -> None:
        if may_hang and stop.is_set() and number == signal.SIGINT:
            raise KeyboardInterrupt
        stop.set()

    if threading.current_thread() is not threading.main_thread():
        yield stop
        return
    before = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
