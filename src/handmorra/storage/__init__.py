"""The user's folder: where it is, and its profiles, settings and recordings."""

import os
from pathlib import Path


def home() -> Path:
    """HANDMORRA_HOME, or else the system's place for a user's data. It may not exist yet."""
    if chosen := os.environ.get("HANDMORRA_HOME"):
        # Unlike Path's, this leaves an unknown ~name as it is instead of raising.
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111
    from platformdirs import user_data_path

    return user_data_path("handmorra", appauthor=False)


def crash_report() -> Path:
    return home() / "last-crash.txt"
