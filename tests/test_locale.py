import ast
import gzip
import re
import sys
from functools import cache
from pathlib import Path
from string import Formatter

import pygame
import pytest
from babel.messages.pofile import read_po

import handmorra
from handmorra import load_game, locale
from handmorra.games.custom import EXAMPLE_KEY, EXAMPLE_WORDS
from handmorra.storage.settings import Settings, update_settings
from handmorra.ui.app import App

TRANSLATED = [it for it in locale.LANGUAGES if it != locale.ENGLISH]


@cache
def marked():
    """Each message's context and English. Unlike Babel, `ast` also sees into an f-string."""
    found = set()
    for path in Path(handmorra.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if "handmorra.locale" in source else ():
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(words)]):
                    found.add((None, words))
                case ast.Call(ast.Name("ngettext"), [ast.Constant(one), ast.Constant(more), _]):
                    found.add((None, (one, more)))
                case ast.Call(ast.Name("pgettext"), [ast.Constant(context), ast.Constant(words)]):
                    found.add((context, words))
    return found


@cache
def catalogue(language):
    with (locale.FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def fields(*texts):
    return {name for text in texts for _, name, *_ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_every_message_and_no_other(language):
    listed = {(it.context, it.id) for it in catalogue(language) if it.id}
    assert marked() - listed == set(), "missing: see Languages in docs/developing.md"
    assert listed - marked() == set() and not catalogue(language).obsolete, "stale"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_in_every_form_with_its_fields(language):
    for message in filter(lambda it: it.id, catalogue(language)):
        english, translated = forms(message.id), forms(message.string)
        count = catalogue(language).num_plurals if message.pluralizable else 1
        assert len(translated) == count and all(translated) and not message.fuzzy, message.id
        assert fields(*translated) == fields(*english), message.id
        assert all(fields(it) >= fields(english[0]) for it in translated), message.id


def test_no_line_of_french_can_begin_with_a_mark():
    texts = [form for it in catalogue("fr") if it.id for form in forms(it.string)]
    assert [it for it in texts if re.search("'| [!?:;»]|« |[a-z][!?;]", it)] == []


def test_the_shipped_game_is_translated_and_stays_english_in_files(monkeypatch):
    game = load_game("lizard-spock")
    assert game.key == EXAMPLE_KEY
    assert {game.title, *game.signs, *(it.sentence for it in game.wins)} - {*EXAMPLE_WORDS} == {
        "spock"
    }
    monkeypatch.setattr(locale, "_spoken", "it")
    assert game.verdict("lizard", "spock") == "La lucertola avvelena Spock"


@pytest.fixture(params=["LANG", "screen_language"])
def italian(request, monkeypatch):
    if request.param == "screen_language":
        update_settings(lambda _: Settings(screen_language="it"), print)
    elif sys.platform == "linux":
        monkeypatch.setenv("LANG", "it_IT.UTF-8")
        monkeypatch.setenv("LANGUAGE", "it")
    else:
        pytest.skip("only Linux takes its language from LANG")


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_match_in_an_italian_window_prints_and_stores_english(
    italian, flags, run, home, monkeypatch
):
    shown, frame = set(), App.frame

    def throw_stone(app):
        frame(app)
        shown.update(text.words for text in app.canvas.texts)
        key = pygame.K_ESCAPE if "Rivincita" in shown else pygame.K_3
        app._clock = lambda: app.now + 0.5
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))

    monkeypatch.setattr(App, "frame", throw_stone)
    ran = run("play", "--input", "mouse", "--game", "rps", "--opponent", "adaptive", *flags)
    assert {"Rivincita", "La carta avvolge il sasso"} <= shown
    assert "paper covers" in ran.out.lower() and "You showed stone" in ran.out
    printed = ran.out + ran.err + run("stats", *flags).out
    stored = "".join(map(text_of, filter(Path.is_file, home.rglob("*"))))
    assert "You showed stone" in stored
    assert not re.search("sasso|carta|forbici|Hai |avversario", printed + stored)


def text_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


def test_an_error_that_ends_an_italian_window_is_printed_in_english(italian, run, monkeypatch):
    monkeypatch.setattr("pygame._sdl2.audio.AudioDevice", refuse)
    ran = run("calibrate", "--voice", "--game", "morra")
    assert ran.status == 2 and "No microphone could be opened" in ran.err


def refuse(*given, **named):
    raise pygame.error("no device")
