"""A profile's name, which is also its file's name on every system."""

import re
import unicodedata

from handmorra.errors import HandmorraError
from handmorra.textfile import is_text

# Characters. At four bytes each, that leaves room for a suffix in a file name's 255.
MAX_NAME = 40

_FORBIDDEN = frozenset('/\\:*?"<>|')
# Windows takes these for devices, whatever follows a dot.
_RESERVED = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)


def name_problem(name: str) -> str | None:
    """Why a profile cannot be called so, or None if it can."""
    if not name.strip():
        return "it is empty"
    if len(unicodedata.normalize("NFC", name)) > MAX_NAME:
        return f"it is longer than {MAX_NAME} characters"
    for character in name:
        if character in _FORBIDDEN or not is_text(character):
            return f"it holds {character!r}"
    if name.startswith(".") or name != name.strip():
        return "it begins with a dot, or has a space at one end"
    return "Windows reserves that name" if _RESERVED.fullmatch(name) else None


def checked_name(name: str) -> str:
    """The name in its composed Unicode form, or HandmorraError."""
    if problem := name_problem(name):
        raise HandmorraError(
            f"A profile cannot be called {name[: 2 * MAX_NAME]!r}: {problem}. Choose another name."
        )
    return unicodedata.normalize("NFC", name)


def name_key(name: str) -> str:
    """Equal for names that Windows or macOS would take for one file."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).upper().casefold())
