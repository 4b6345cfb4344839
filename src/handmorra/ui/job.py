"""Work on a thread, so that drawing never waits for it."""

import threading
from collections.abc import Callable, Generator
from typing import Generic, TypeVar, cast

from handmorra.errors import HandmorraError

T = TypeVar("T")
# The work calls this with the share of it that is done. That is also where a cancelled job ends.
Progress = Callable[[float], None]


class _CancelledError(Exception):
    pass


class Job(Generic[T]):
    """Once it `is_done`, it has a `result` or, if the work raised HandmorraError, a `failure`.

    A flow may await it instead, for the result or that error. It is cancelled if the flow ends.
    """

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share = 0.0
        self.result: T | None = None
        self.failure: str | None = None
        self._crash: Exception | None = None
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="job", daemon=True)
        self._thread.start()

    def __await__(self) -> Generator[None, None, T]:
        try:
            while not self.is_done:
                yield
        finally:
            self.cancel()
        if self.failure:
            raise HandmorraError(self.failure)
        return cast(T, self.result)

    @property
    def is_done(self) -> bool:
        if self._thread.is_alive():
            return False
        if self._crash:
            raise self._crash
        return True

    def cancel(self) -> None:
        self._is_cancelled = True

    def _progress(self, share: float) -> None:
        if self._is_cancelled:
            raise _CancelledError
        self.share = share

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.result = work(self._progress)
        except _CancelledError:
            return
        except HandmorraError as error:
            self.failure = str(error)
        except Exception as error:  # It is raised again on the thread that draws.
            self._crash = error
