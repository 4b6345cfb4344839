"""The choices that the menu remembers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Meta

from handmorra.atomic import StorageError
from handmorra.games import GAME_NAMES
from handmorra.games.custom import KEY_PATTERN
from handmorra.opponents.rivals import RIVALS
from handmorra.referee.setup import (
    CALLS,
    INPUTS,
    LANGUAGES,
    MAX_POINTS,
    MAX_SEATS,
    MAX_TEMPO,
    MIN_TEMPO,
    TRIGGER_NAMES,
)
from handmorra.schema import Json, Migration, from_json, to_json, unchanged
from handmorra.storage import home
from handmorra.storage.document import Document, Warn, locked
from handmorra.storage.names import checked_name

MIGRATIONS: tuple[Migration, ...] = (unchanged,)
MAX_SETTINGS_BYTES = 2**20
# As the opponent: whichever rival the player has reached on the ladder.
NEXT_ON_LADDER = "ladder"


def _one_of(*choices: str) -> Meta:
    """A keyword. People may type it in any case, and with spaces around it."""
    return Meta(pattern=f"^({'|'.join(choices)})\\Z", title="keyword")


Points = Annotated[int, Meta(ge=1, le=MAX_POINTS)]
Tempo = Annotated[float, Meta(ge=MIN_TEMPO, le=MAX_TEMPO)]
SeatCount = Annotated[int, Meta(ge=0, le=MAX_SEATS)]


@dataclass(frozen=True)
class Settings:
    """Every field is a key of the file."""

    # A game's key.
    game: Annotated[str, _one_of(*GAME_NAMES, KEY_PATTERN)] = "well"
    opponent: Annotated[str, _one_of(NEXT_ON_LADDER, *RIVALS)] = NEXT_ON_LADDER
    # By game. One that is not here uses its own default.
    points: Mapping[str, Points] = field(default_factory=dict)
    tempo: Mapping[str, Tempo] = field(default_factory=dict)
    trigger: Annotated[str, _one_of(*TRIGGER_NAMES)] = "beat"
    camera: Annotated[int, Meta(ge=0, le=99)] = 0
    # The chosen camera is found again by this. With none, camera 0 means the best that works.
    camera_name: str = ""
    input: Annotated[str, _one_of(*INPUTS)] = "camera"
    calls: Annotated[str, _one_of(*CALLS)] = "keys"
    # Until then, the first morra match asks how the player will call.
    has_chosen_calls: bool = False
    left_handed: bool = False
    language: Annotated[str, _one_of(*LANGUAGES)] = "en"
    murra_language: Annotated[str, _one_of(*LANGUAGES)] = "it"
    players: SeatCount = 1
    computers: SeatCount = 1
    teams: bool = False
    # The people's profiles, by seat. It may be shorter than `players`.
    profiles: tuple[str, ...] = ()
    muted: bool = False
    fullscreen: bool = False
    reduce_motion: bool = False
    # The games whose first-time practice is done.
    practised: tuple[str, ...] = ()


_HINTS = get_type_hints(Settings, include_extras=True)


def load_settings(warn: Warn) -> Settings:
    """The stored settings. If they cannot be used, it warns and gives the defaults."""
    try:
        return _document().load(warn)
    except StorageError as error:
        warn(str(error))
        return Settings()


def update_settings(change: Callable[[Settings], Settings], warn: Warn) -> Settings:
    """Store `change` of the settings as they are now, or raise StorageError."""
    document = _document()
    with locked(document.path):
        return document.update(change, warn)


def settings_problem() -> str | None:
    return _document().problem()


def _document() -> Document[Settings]:
    path = home() / "settings.json"
    return Document(
        path, MIGRATIONS, MAX_SETTINGS_BYTES, Settings(), _decode, to_json, largest=None
    )


def _decode(stored: Json, warn: Warn) -> Settings:
    """A wrong value costs only itself, also among the values of one key by game."""

    def is_usable(key: str, value: object, name: str, shown: object) -> bool:
        try:
            _value(key, value)
        except ValueError:
            warn(f"{name} cannot be {shown!r:.40}")
            return False
        return True

    values: dict[str, Any] = {}
    for key in filter(stored.__contains__, _HINTS):
        value = stored[key]
        if isinstance(value, dict) and get_origin(_HINTS[key]) is Mapping:
            value = {
                game: each
                for game, each in value.items()
                if is_usable(key, {game: each}, f"{key!r} of {game!r:.40}", each)
            }
        if is_usable(key, value, repr(key), value):
            values[key] = _value(key, value)
    return Settings(**values)


def _value(key: str, stored: object) -> object:
    is_keyword = any(getattr(note, "title", "") == "keyword" for note in get_args(_HINTS[key]))
    if is_keyword and isinstance(stored, str):
        stored = stored.strip().lower()
    value = from_json(_HINTS[key], stored)
    return tuple(map(checked_name, value)) if key == "profiles" else value
