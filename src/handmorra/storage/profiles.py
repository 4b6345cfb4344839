"""What the game has learnt of each player: their hand, voice, habits and delay."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from handmorra.analysis.record import Record
from handmorra.atomic import saving
from handmorra.errors import HandmorraError, Warn
from handmorra.hands.classify.fit import HandFit
from handmorra.locale import _
from handmorra.opponents.adaptive import Memory
from handmorra.referee import MAX_DELAY
from handmorra.schema import Json, Migration, salvaged, to_json, unchanged
from handmorra.storage import home
from handmorra.storage.document import Document, locked
from handmorra.textfile import is_text
from handmorra.voice.recognizer import Voice


def _with_single_matches(stored: Json) -> Json:
    """Up to version 2 one match decided a rung. So a win still holds it, and no loss carries on."""
    match stored:
        case {"record": {"matches": list(matches)} as record}:
            marked = [
                {"is_single": True} | it if isinstance(it, dict) and it.get("is_ladder") else it
                for it in matches
            ]
            return stored | {"record": record | {"matches": marked}}
    return stored


# Add one whenever the format of a fit, a voice or a memory changes too. An older release then says
# to upgrade, instead of taking the file for damaged.
MIGRATIONS: tuple[Migration, ...] = (unchanged, _with_single_matches)
MAX_PROFILE_BYTES = 8 * 2**20
DEFAULT_NAME = "default"
# A name is also a file's name, on every system.
# Characters. At four bytes each, that leaves room for a suffix in a file name's 255.
MAX_NAME = 40

_FORBIDDEN = frozenset('/\\:*?"<>|')
# Windows takes these for devices, whatever follows a dot.
_RESERVED = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)


@dataclass(frozen=True)
class Profile:
    """Every field but the name is a key of the file."""

    name: str
    # By family: "shapes" or "counts".
    fits: Mapping[str, HandFit] = field(default_factory=dict)
    voice: Voice | None = None
    # The adaptive opponent's, by game.
    memories: Mapping[str, Memory] = field(default_factory=dict)
    # By game: the highest tempo reached in endurance.
    best_tempos: Mapping[str, float] = field(default_factory=dict)
    record: Record = field(default_factory=Record)
    # Seconds by which camera and speakers put this player behind the beat.
    delay: Annotated[float, Meta(ge=-MAX_DELAY, le=MAX_DELAY)] = 0.0


def name_problem(name: str) -> str | None:
    """A sentence on why a profile cannot be called so, or None if it can."""
    if not name.strip():
        return _("A name cannot be empty.")
    if len(unicodedata.normalize("NFC", name)) > MAX_NAME:
        return _("A name can have {most} characters at most.").format(most=MAX_NAME)
    if odd := next((it for it in name if it in _FORBIDDEN or not is_text(it)), None):
        return _("A name cannot hold {character}.").format(character=repr(odd))
    if name.startswith(".") or name != name.strip():
        return _("A name cannot begin with a dot, or have a space at one end.")
    return _("Windows reserves that name. Choose another.") if _RESERVED.fullmatch(name) else None


def checked_name(name: str) -> str:
    """The name in its composed Unicode form, or HandmorraError."""
    if problem := name_problem(name):
        raise HandmorraError(f"A profile cannot be called {name[: 2 * MAX_NAME]!r}. {problem}")
    return unicodedata.normalize("NFC", name)


def name_key(name: str) -> str:
    """Equal for names that Windows or macOS would take for one file."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).upper().casefold())


def list_profiles() -> list[str]:
    """The names of the stored profiles, in alphabetical order."""
    return sorted((_name_of(path) for path in _files()), key=name_key)


def load_profile(name: str, warn: Warn) -> Profile:
    """The stored profile. Whatever is wrong in it is reset, and a copy of the file is kept."""
    path = _find(name)
    if path is None:
        known = ", ".join(list_profiles())
        choose = f"Choose from {known}, or make" if known else "Make"
        remedy = f"{choose} it with 'handmorra calibrate'."
        raise HandmorraError(f"There is no profile called {name!r}. {remedy}")
    return _document(path).load(warn)


def stored_profile(name: str, warn: Warn) -> Profile:
    """The profile as it is, or an empty one if it has never been saved."""
    return load_profile(name, warn) if _find(name) else Profile(name)


def chosen_profile(name: str | None, warn: Warn) -> Profile:
    """The profile that `--profile` means. The default one need not have been stored."""
    name = DEFAULT_NAME if name is None else name
    if name_key(name) == DEFAULT_NAME and _find(name) is None:
        return Profile(DEFAULT_NAME)
    return load_profile(name, warn)


def update_profile(name: str, change: Callable[[Profile], Profile], warn: Warn) -> Profile:
    """Store `change` of the profile as it is now, or of an empty one. Other games wait for it."""
    new = _folder() / f"{checked_name(name)}.json"
    with locked(new):
        return _document(_find(name) or new).update(change, warn)


def delete_profile(name: str) -> None:
    if path := _find(name):
        with locked(path), saving(path):
            path.unlink(missing_ok=True)


def profile_problems() -> list[str]:
    return [problem for path in _files() if (problem := _document(path).problem())]


def _folder() -> Path:
    return home() / "profiles"


def _files() -> list[Path]:
    paths = filter(os.path.isfile, _folder().glob("*.[Jj][Ss][Oo][Nn]"))
    return sorted(path for path in paths if not name_problem(path.stem))


def _name_of(path: Path) -> str:
    return unicodedata.normalize("NFC", path.stem)


def _find(name: str) -> Path | None:
    """Case does not count, except between files that someone copied in under both spellings."""
    name = checked_name(name)
    alike = [path for path in _files() if name_key(path.stem) == name_key(name)]
    return min(alike, key=lambda path: _name_of(path) != name, default=None)


def _document(path: Path) -> Document[Profile]:
    name = _name_of(path)
    return Document(
        path,
        MIGRATIONS,
        MAX_PROFILE_BYTES,
        blank=Profile(name),
        decode=lambda stored, flaws: salvaged(Profile, stored | {"name": name}, flaws),
        encode=lambda profile: {key: it for key, it in to_json(profile).items() if key != "name"},
    )
