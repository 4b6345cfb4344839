import pygame
import pytest

from handmorra.ui.kit import theme
from handmorra.ui.kit.lettering import (
    BODY,
    DISPLAY,
    Style,
    covers,
    font_with,
    forget_fonts,
    letter,
    path_of,
    runs_of,
)


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()
    yield
    forget_fonts()


def drawn(text):
    picture = letter(text, Style(DISPLAY, 40, theme.CREAM, "left"), (900, 60))[0]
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
        ("דנה 2 wins", "2 הנד wins"),
        ("Ada beat דנה 15–3", "Ada beat הנד 15–3"),
        ("ليلى: 3 won", "ىليل: 3 won"),
        ("דנה (לוי) wins", "(יול) הנד wins"),
        ("علی\u200cرضا ۱۲", "۱۲ اضر\u200cیلع"),
        ("Ada (דנה)", "Ada (הנד)"),
    ],
)
def test_right_to_left_words_are_reordered_within_an_english_line(line, seen):
    assert "".join(it.text[:: -1 if it.is_right_to_left else 1] for it in runs_of(line)) == seen


def test_a_hebrew_word_begins_on_the_right():
    # Lamed is the one letter that rises above the others.
    ink = drawn("לוי")
    assert ink[:, 1].argmax() > len(ink) / 2


def test_a_long_name_is_cut_short_and_the_words_after_it_are_kept():
    def cut(words):
        picture = letter(f"{'W' * 40} {words}", Style(BODY, 40, theme.CREAM, "left"), (300, 30))[0]
        assert picture.width <= 300
        return pygame.image.tobytes(picture, "RGBA")

    assert cut("scores") != cut("is up")


def test_arabic_letters_are_joined():
    assert drawn("محمد").max(axis=1).all()


@pytest.mark.parametrize("letters", ["花子", "지우", "मन", "กม", "தம", "ሰላ"])
def test_a_script_is_drawn_with_a_system_font_that_has_it(letters):
    if font_with(letters) is None:
        pytest.skip("no installed font has this script")
    # Empty boxes would all look the same.
    first, second = (drawn(f"Ada {it}").tolist() for it in letters)
    assert first != second


def test_an_emoji_is_drawn_as_high_as_the_letters_and_a_joined_one_as_one():
    if font_with("🦊") is None:
        pytest.skip("no installed font has emoji")
    fox, family = drawn("🦊"), drawn("👨\u200d👩\u200d👧")
    assert fox.tolist() != drawn("🦄").tolist()
    assert all(30 < side < 50 for side in (*fox.shape, *family.shape))


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_a_no_break_space_holds_and_keeps_the_display_face(fonts, space):
    def size_of(words, width):
        return letter(words, Style(DISPLAY, 40, theme.INK, "left"), (width, 200)).picture.size

    width, height = size_of("gagné !", 900)
    assert size_of(f"gagné{space}!", 900) == (width, height)
    assert size_of(f"gagné{space}!", width - 5)[1] <= height < size_of("gagné !", width - 5)[1]
