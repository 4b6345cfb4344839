import copy
import re
from gettext import NullTranslations

import pytest
from babel.dates import get_month_names

from handmorra import locale
from handmorra.locale import ENGLISH, LANGUAGES
from handmorra.opponents.rivals import RIVALS
from handmorra.ui.words import WORDS
from tests.support.window import Driver
from tests.ui.tour import SIZES, faults, looks, painted, stops

STOPS = stops()
# What no catalogue holds: names, the numbers as they are shouted, and the tour's own texts.
UNTRANSLATED = {
    *(rival.name for rival in RIVALS.values()),
    *WORDS["en"],
    *WORDS["it"],
    *get_month_names("abbreviated", locale="it").values(),
    *re.findall(
        r"\w+",
        "Hand morra Domino Spock, Logitech HD Pro Webcam BRIO, Many, Fire Fi and ice Ic, Nine, "
        "sign dragon animal beats, Ada Bea Bo Cy Di Zoë Bartholomew Bartolomea Ross Jean-Baptiste "
        "Massimiliano Maximiliana Augusta Aug",
    ),
}


def state_of(app):
    """Each open screen's attributes, with the contents of those that are plain collections."""
    return app.settings, tuple(app.toasts.waiting), [
        {
            name: copy.copy(it) if isinstance(it, list | dict | set) else id(it)
            for name, it in vars(screen).items()
        }
        for screen in app.screens
    ]  # fmt: skip


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", STOPS)
def test_a_screen_can_be_read_and_drawing_it_changes_nothing(name, language):
    found = []
    with Driver(language=language) as window:
        for state in looks(STOPS[name], window):
            before = state_of(window.app)
            for size in SIZES:
                with painted(window.app, size) as canvas:
                    found += [f"{state} at {size}: {fault}" for fault in faults(window.app)]
                    # Texts are laid out without their pixels, which are what takes the time.
                    if language == ENGLISH:
                        first = canvas.texts, canvas.surface.get_buffer().raw
                        window.app.paint()
                        is_same = (canvas.texts, canvas.surface.get_buffer().raw) == first
                        assert is_same, f"{state} looks different when it is drawn again"
            assert state_of(window.app) == before
    assert found == []


class Pseudo(NullTranslations):
    """A language with no plain letter, so that any plain word has missed the catalogue."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda it: it[1] or "é", message)

    def ngettext(self, one, several, count):
        return self.gettext(several)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize("name", STOPS)
def test_no_english_reaches_the_screen_unmarked(name, monkeypatch, home):
    real = locale._catalogue
    monkeypatch.setattr(locale, "_catalogue", lambda it: Pseudo() if it == "it" else real(it))
    shown = set()
    with Driver(language="it") as window:
        frame = window.app.frame
        window.app.frame = lambda: (frame(), shown.update(window.words))
        list(looks(STOPS[name], window))
    # Nor does it hold paths, seals, or what the TOML parser says of a file.
    foreign = rf"{re.escape(str(home))}\S*|\S+\.json|[0-9a-f]{{4}} [0-9a-f]{{4}}…|^\w\.toml .*"
    foreign += rf"|\b(Handmorra|{'|'.join(UNTRANSLATED)})\b"
    assert [it for it in shown if re.search("[A-Za-z]{2}", re.sub(f"(?i){foreign}", "", it))] == []
