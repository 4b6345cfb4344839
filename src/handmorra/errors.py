"""The one error that users see."""

from collections.abc import Callable

# Tells the user of something that does not stop the work.
Warn = Callable[[str], None]


class HandmorraError(ValueError):
    """Bad input or a missing device. The message names the cause and the remedy."""


def cause_of(error: OSError) -> str:
    """The system's own words for a failure, without its number and path."""
    return (error.strerror or str(error)).lower()
