"""The choices that the menu remembers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from msgspec import Meta

from handmorra.atomic import StorageError
from handmorra.errors import Warn
from handmorra.games import GAME_NAMES
from handmorra.games.custom import KEY_PATTERN
from handmorra.locale import LANGUAGES
from handmorra.opponents.rivals import RIVALS
from handmorra.referee import setup
from handmorra.schema import Json, Migration, salvaged, to_json, unchanged
from handmorra.storage import home
from handmorra.storage.document import Document, locked
from handmorra.storage.profiles import checked_name, name_problem

MIGRATIONS: tuple[Migration, ...] = (unchanged,)
MAX_SETTINGS_BYTES = 2**20
# As the opponent: whichever rival the player has reached on the ladder.
NEXT_ON_LADDER = "ladder"


def _one_of(*choices: str) -> Meta:
    return Meta(pattern=f"^({'|'.join(choices)})\\Z")


Points = Annotated[int, Meta(ge=1, le=setup.MAX_POINTS)]
Tempo = Annotated[float, Meta(ge=setup.MIN_TEMPO, le=setup.MAX_TEMPO)]
SeatCount = Annotated[int, Meta(ge=0, le=setup.MAX_SEATS)]


@dataclass(frozen=True)
class Settings:
    """Every field is a key of the file."""

    # A game's key.
    game: Annotated[str, _one_of(*GAME_NAMES, KEY_PATTERN)] = "well"
    opponent: Annotated[str, _one_of(NEXT_ON_LADDER, *RIVALS)] = NEXT_ON_LADDER
    # By game. One that is not here uses its own default.
    points: Mapping[str, Points] = field(default_factory=dict)
    tempo: Mapping[str, Tempo] = field(default_factory=dict)
    trigger: Annotated[str, _one_of(*setup.TRIGGER_NAMES)] = "beat"
    relaxed: bool = False
    camera: Annotated[int, Meta(ge=0, le=99)] = 0
    # The chosen camera is found again by this. With none, camera 0 means the best that works.
    camera_name: str = ""
    input: Annotated[str, _one_of(*setup.INPUTS)] = "camera"
    calls: Annotated[str, _one_of(*setup.CALLS)] = "keys"
    # Until then, the first morra match asks how the player will call.
    has_chosen_calls: bool = False
    left_handed: bool = False
    # None for the screen's language, or English if there are no calls in that.
    language: Annotated[str, _one_of(*setup.LANGUAGES)] | None = None
    murra_language: Annotated[str, _one_of(*setup.LANGUAGES)] = "it"
    # The table that was last seated in Play a friend.
    players: SeatCount = 1
    computers: SeatCount = 1
    teams: bool = False
    # The people's profiles, by seat. It may be shorter than `players`.
    profiles: tuple[str, ...] = ()
    # None for the system's.
    screen_language: Annotated[str, _one_of(*LANGUAGES)] | None = None
    muted: bool = False
    fullscreen: bool = False
    reduce_motion: bool = False
    # The games whose first-time practice is done.
    practised: tuple[str, ...] = ()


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
    return Document(path, MIGRATIONS, MAX_SETTINGS_BYTES, Settings(), _decode, to_json)


def _decode(stored: Json, flaws: list[str]) -> Settings:
    # People may type a keyword in any case, and with spaces around it.
    typed = {key: it.strip().lower() for key, it in stored.items() if isinstance(it, str)}
    typed.pop("camera_name", None)
    settings = salvaged(Settings, stored | typed, flaws)
    if any(map(name_problem, settings.profiles)):
        flaws.append("profiles")
        return replace(settings, profiles=())
    return replace(settings, profiles=tuple(map(checked_name, settings.profiles)))
