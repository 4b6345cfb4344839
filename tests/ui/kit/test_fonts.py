import pygame
import pytest

from handmorra.ui.kit import theme
from handmorra.ui.kit.fonts import BODY, DISPLAY, covers, font_with, forget_fonts, path_of, runs_of
from handmorra.ui.kit.lettering import Style, letter


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()
    yield
    forget_fonts()


def drawn(text):
    picture = letter(text, Style(DISPLAY, 40, theme.CREAM, "left"), (900, 60))
    return pygame.surfarray.array_alpha(picture.subsurface(picture.get_bounding_rect()))


def test_our_own_fonts_have_the_games_signs():
    assert covers(path_of(DISPLAY), "Az09+−–…·×’é%?") and covers(path_of(BODY), "←→↑↓✓≤")
    assert not covers(path_of(BODY), "ש")


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("Delete דנה?", "Delete הנד?"),
        ("דנה לוי wins", "יול הנד wins"),
        ("דנה 12 לוי", "יול 12 הנד"),
        ("דנה and ليلى", "הנד and ىليل"),
        ("花子 2", "花子 2"),
    ],
)
def test_right_to_left_words_are_reordered_within_an_english_line(line, seen):
    assert "".join(it.text[:: -1 if it.is_right_to_left else 1] for it in runs_of(line)) == seen


def test_a_hebrew_word_begins_on_the_right():
    # Lamed is the one letter that rises above the others.
    ink = drawn("לוי")
    assert ink[:, 1].argmax() > len(ink) / 2


def test_arabic_letters_are_joined():
    assert drawn("محمد").max(axis=1).all()


@pytest.mark.parametrize("letters", ["花子", "지우", "मन", "กม", "தம", "ሰላ"])
def test_a_script_is_drawn_with_a_system_font_that_has_it(letters):
    if font_with(letters) is None:
        pytest.skip("no installed font has this script")
    # Empty boxes would all look the same.
    first, second = (drawn(f"Ada {it}").tolist() for it in letters)
    assert first != second
