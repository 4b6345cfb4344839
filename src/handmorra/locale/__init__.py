"""The language that the window speaks, by gettext. It is English until the window chooses another.

Each language is one catalogue in this folder, such as `it.po`. A message is a whole sentence, whose
values are filled in by name: `_("Beat {rival}").format(rival=name)`.
"""

from collections.abc import Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages import mofile, pofile

FOLDER = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

_spoken = ENGLISH


def speak(language: str) -> None:
    """From now on, and in every thread."""
    global _spoken
    _spoken = language


def spoken() -> Locale:
    """For Babel's ways to write dates and numbers."""
    return _locale(_spoken)


def _(message: str) -> str:
    return _catalogue(_spoken).gettext(message) if message else ""


def ngettext(one: str, several: str, count: int) -> str:
    return _catalogue(_spoken).ngettext(one, several, count)


def pgettext(context: str, message: str) -> str:
    """For a word with two meanings."""
    return _catalogue(_spoken).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message in a table. It stays English until it is given to `_`."""
    return message


def all_of(names: Sequence[str]) -> str:
    return format_list(names, "standard", spoken())


def one_of(names: Sequence[str]) -> str:
    return format_list(names, "or", spoken())


@cache
def _locale(language: str) -> Locale:
    # The messages are in British English, whose lists have no comma before "and".
    return Locale.parse("en_GB" if language == ENGLISH else language)


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return GNUTranslations(BytesIO(compiled.getvalue()))
