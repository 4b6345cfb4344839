"""The language that the window speaks, by gettext. It is English until the window chooses another.

Each language is one catalogue in this folder, such as `it.po`. A message is a whole sentence, whose
values are filled in by name: `_("Beat {rival}").format(rival=name)`. Babel is loaded only when it
is needed, so that `--help` is quick and `doctor` runs on a broken install.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel import Locale

FOLDER = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

_spoken = ENGLISH
_is_english = ContextVar("is_english", default=False)


class Translation(str):
    """It keeps its English, since an error that is worded in the window may end a command."""

    english = ""

    def format(self, **fields: object) -> str:  # type: ignore[override]
        return _translation(super().format(**fields), self.english.format(**fields))


def speak(language: str) -> None:
    """From now on, and in every thread."""
    global _spoken
    _spoken = language


@contextmanager
def in_english() -> Iterator[None]:
    """For words that are stored or printed, whatever the window speaks. It binds one thread."""
    before = _is_english.set(True)
    try:
        yield
    finally:
        _is_english.reset(before)


def spoken() -> "Locale":
    """For Babel's ways to write dates and numbers."""
    from babel import Locale

    # The messages are in British English, whose lists have no comma before "and".
    return Locale("en", "GB") if _language() == ENGLISH else Locale.parse(_language())


def _(message: str) -> str:
    return _translation(_catalogue(_language()).gettext(message), message) if message else ""


def ngettext(one: str, several: str, count: int) -> str:
    return _catalogue(_language()).ngettext(one, several, count)


def pgettext(context: str, message: str) -> str:
    """For a word with two meanings."""
    return _catalogue(_language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message in a table. It stays English until it is given to `_`."""
    return message


def all_of(names: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    from babel.lists import format_list

    return format_list(names, style, spoken())


def one_of(names: Sequence[str]) -> str:
    return all_of(names, "or")


def _translation(words: str, english: str) -> str:
    if words != english:
        words = Translation(words)
        words.english = english
    return words


def _language() -> str:
    return ENGLISH if _is_english.get() else _spoken


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return GNUTranslations(BytesIO(compiled.getvalue()))
