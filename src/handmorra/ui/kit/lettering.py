"""Text that wraps, then shrinks, and at last is cut short, until it fits its room."""

import unicodedata
from typing import Literal, NamedTuple

from pygame import Font, Surface

from handmorra.ui.kit.fonts import DISPLAY, JOINERS, Face, MixedFont, covers, font_for, path_of
from handmorra.ui.kit.sprites import blank
from handmorra.ui.kit.theme import Color

Align = Literal["left", "center", "right"]

LINE_HEIGHT = 1.22
# The display face sits low on its line by this share of its size.
DISPLAY_RISE = 0.03
# Text shrinks to this share of its size before it is cut short.
SMALLEST = 0.55
# The share of a line that is cut short which the text's last words may take.
KEPT_END = 0.45
# Characters. No box on any screen holds more, and measuring them takes time.
LONGEST = 600


class Style(NamedTuple):
    face: Face
    # Pixels.
    size: int
    color: Color
    align: Align


def letter(text: str, style: Style, room: tuple[int, int]) -> Surface:
    """The text as a picture whose lines fit `room`."""
    text = unicodedata.normalize("NFC", text[:LONGEST])
    text = "".join(c if c.isprintable() or c in f"\n{JOINERS}" else " " for c in text)
    font, lines = _fitted(text, style.face, style.size, room)
    pictures = [font.render(line, True, style.color) for line in lines]
    step = round(font.point_size * LINE_HEIGHT)
    width = max(picture.width for picture in pictures)
    block = blank((width, step * (len(lines) - 1) + font.get_height()), style.color)
    is_display = style.face == DISPLAY and covers(path_of(DISPLAY), text)
    rise = round(font.point_size * DISPLAY_RISE) if is_display else 0
    for row, picture in enumerate(pictures):
        block.blit(picture, (aligned(width - picture.width, style.align), row * step - rise))
    return block


def aligned(slack: float, align: Align) -> float:
    return {"left": 0, "center": slack / 2, "right": slack}[align]


def _fitted(
    text: str, face: Face, size: int, room: tuple[int, int]
) -> tuple[Font | MixedFont, list[str]]:
    width, height = room
    smallest = max(6, round(size * SMALLEST))
    while True:
        font = font_for(text, face, max(size, smallest))
        most_lines = max(1, int(height / (font.point_size * LINE_HEIGHT) + 0.1))
        lines = _wrapped(text, font, width)
        is_narrow = all(font.size(line)[0] <= width for line in lines)
        if is_narrow and len(lines) <= most_lines and size <= height:
            return font, lines
        if size <= smallest:
            break
        size -= max(1, size // 16)
    lines = [part for line in lines for part in _broken(line, font, width)]
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [_elided(lines[most_lines - 1], text, font, width)]
    return font, lines


def _elided(line: str, text: str, font: Font | MixedFont, width: int) -> str:
    """The last line that has room, and the text's last words: a long name must not hide them."""
    words, tail = text.split()[1:], ""
    while words and font.size(f" {words[-1]}{tail}")[0] <= KEPT_END * width:
        tail = f" {words.pop()}{tail}"
    while line and font.size(f"{line}…{tail}")[0] > width:
        line = line[:-1]
    return f"{line}…{tail}"


def _wrapped(text: str, font: Font | MixedFont, width: int) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if font.size(f"{line} {word}")[0] <= width:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def _broken(line: str, font: Font | MixedFont, width: int) -> list[str]:
    """A word that is wider than the room, such as a path, in pieces that fit."""
    pieces = [""]
    for character in line:
        if pieces[-1] and font.size(pieces[-1] + character)[0] > width:
            pieces.append("")
        pieces[-1] += character
    return pieces
