"""Setting text: it wraps, then shrinks, and at last is cut short, until it fits its room.

For font fallback, a line is split into runs of one script, each set in a font that has it.
"""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

import pygame
from pygame import Font, Surface

from handmorra.errors import HandmorraError
from handmorra.ui.kit.painter import blank
from handmorra.ui.kit.theme import Color

# A package, and a font file inside it.
Face = tuple[str, str]
DISPLAY: Face = ("font_fredoka_one", "files/FredokaOne-Regular.ttf")
BODY: Face = ("font_source_sans_pro", "files/SourceSansPro-Semibold.ttf")
# It has Cyrillic, Hebrew, Arabic, Armenian and Georgian, whatever fonts the system has.
FALLBACK: Face = ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf")

# Persian, the Indic scripts and emoji spell with these, although they have no shape.
JOINERS = "\u200c\u200d\ufe0f"
# French sets these before "!" and within "10 000". The display face lacks them, so they are
# drawn as plain spaces once the lines have been broken.
NO_BREAKS = "\u00a0\u202f"
# ISO 15924's code for emoji, which Unicode counts among the signs common to all scripts.
EMOJI = "Zsye"
# Other scripts stack marks above and below the Latin line, by up to this share of the size.
HEADROOM = 0.25
# Families that go well with ours, on Linux, Windows and macOS, are tried first.
_PLAIN = re.compile("sans|gothic|yahei|jhenghei|pingfang|hiragino|kohinoor|ui$")
# These have a placeholder for every character.
_UNUSABLE = re.compile("lastresort|fallback|blank")
# The letters and marks of Hebrew, Arabic and their neighbours, without the Arabic digits.
_RIGHT_TO_LEFT = "[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# Invisible marks that count as a letter of either direction.
_LRM, _RLM = "\u200e", "\u200f"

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


class Run(NamedTuple):
    text: str
    # Its ISO 15924 code, which tells HarfBuzz how to join and reorder the letters.
    script: str
    is_right_to_left: bool


class EmojiFont:
    """An emoji font may hold its pictures in one size only, so they are scaled to the line."""

    def __init__(self, pictures: Font, size: int) -> None:
        self._pictures, self._scale = pictures, size / pictures.get_height()

    def get_ascent(self) -> int:
        return round(self._pictures.get_ascent() * self._scale)

    def size(self, line: str) -> tuple[int, int]:
        width, height = self._pictures.size(line)
        return round(width * self._scale), round(height * self._scale)

    def render(self, line: str, antialias: bool, color: Color) -> Surface:
        picture = self._pictures.render(line, antialias, color)
        return pygame.transform.smoothscale(picture, self.size(line))


class MixedFont:
    """Measures and renders as a `Font` does, for text that no font of ours covers."""

    def __init__(self, face: Face, size: int) -> None:
        self.point_size, self._face = size, face
        self._base = font(path_of(face), size)
        self._headroom = round(size * HEADROOM)

    def get_height(self) -> int:
        return self._base.get_height() + 2 * self._headroom

    def size(self, line: str) -> tuple[int, int]:
        return sum(it.size(text)[0] for it, text in self._set(line)), self.get_height()

    def render(self, line: str, antialias: bool, color: Color) -> Surface:
        picture, x = blank(self.size(line), color), 0
        baseline = self._headroom + self._base.get_ascent()
        for it, text in self._set(line):
            if width := it.size(text)[0]:
                picture.blit(it.render(text, antialias, color), (x, baseline - it.get_ascent()))
                x += width
        return picture

    def _set(self, line: str) -> Iterator[tuple[Font | EmojiFont, str]]:
        for text, script, is_right_to_left in runs_of(line):
            whole = font_with(text, self._face)
            letters = text[::-1] if is_right_to_left else text
            for part in [text] if whole else letters:
                path = whole or font_with(part, self._face) or path_of(FALLBACK)
                it = font(path, self.point_size, script, is_right_to_left)
                is_emoji = "emoji" in it.name.lower()
                yield EmojiFont(it, self.point_size) if is_emoji else it, part


def font_for(text: str, face: Face, size: int) -> Font | MixedFont:
    """One of our own fonts if it has all of the text."""
    for own in (face, BODY):
        if covers(path_of(own), text):
            return font(path_of(own), size)
    return MixedFont(face, size)


def runs_of(line: str) -> list[Run]:
    """From left to right, by Unicode's bidirectional algorithm for a plain English paragraph."""
    from bidi import get_display  # type: ignore[import-untyped]

    # A name ends before a colon or a score. Within the name, 5–3 would be turned into 3–5.
    line = re.sub(r"(?=[:·]| \d+ ?–)", _LRM, line)
    # python-bidi leaves it to us to mirror the brackets within such a name.
    line = re.sub(rf"({_RIGHT_TO_LEFT} ?)\(({_RIGHT_TO_LEFT}[^()]*)\)", rf"\1)\2({_RLM}", line)
    seen = re.sub(f"[{_LRM}{_RLM}]", "", str(get_display(line, base_dir="L")))
    runs = []
    for index, part in enumerate(re.split(f"((?:{_RIGHT_TO_LEFT}[{JOINERS}]?)+)", seen)):
        # HarfBuzz joins a right-to-left word's letters in the order in which they are written.
        runs += _by_script(part[::-1], True)[::-1] if index % 2 else _by_script(part, False)
    return runs


def _by_script(text: str, is_right_to_left: bool) -> list[Run]:
    from fontTools.unicodedata import script

    runs: list[Run] = []
    for character in text:
        code = EMOJI if unicodedata.category(character) in ("So", "Sk") else script(character)
        # A combining mark inherits the script of its letter.
        if runs and code in (runs[-1].script, "Zinh"):
            runs[-1] = runs[-1]._replace(text=runs[-1].text + character)
        else:
            runs.append(Run(character, code, is_right_to_left))
    return runs


@lru_cache(maxsize=1024)
def font_with(text: str, face: Face = BODY) -> str | None:
    """The file of the first font that has all of the text: ours, and then the system's."""
    own = (path for path in map(path_of, (face, BODY, FALLBACK)) if covers(path, text))
    return next(own, None) or next((path for path in _system_fonts() if covers(path, text)), None)


def covers(path: str, text: str) -> bool:
    return all(it in f" \n{JOINERS}{NO_BREAKS}" or _has(path, it) for it in text)


@lru_cache(maxsize=4096)
def _has(path: str, character: str) -> bool:
    try:
        sample = font(path, 100)
        # SDL measures a missing character as the font's empty box, as it does the unassigned FFF8.
        return sample.metrics(character)[0] not in (None, sample.metrics("\ufff8")[0])
    except (OSError, pygame.error):  # The system lists fonts that are gone, or not scalable.
        return False


@cache
def _system_fonts() -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns where there is no fc-list.
        names = [name for name in pygame.font.get_fonts() if not _UNUSABLE.search(name)]
        names.sort(key=lambda name: (not _PLAIN.search(name), len(name), name))
        paths = (pygame.font.match_font(name, bold) for name in names for bold in (True, False))
        return [path for path in dict.fromkeys(paths) if path]


@cache
def path_of(face: Face) -> str:
    package, name = face
    # The package is found but not imported: matplotlib would take a third of a second.
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise HandmorraError(f"The package {package} is missing. Install handmorra again.")
    return str(Path(spec.origin).parent / name)


@lru_cache(maxsize=64)
def font(path: str, size: int, script: str = "", is_right_to_left: bool = False) -> Font:
    loaded = Font(path, size)
    if script:
        loaded.set_script(script)
        loaded.set_direction(pygame.DIRECTION_RTL if is_right_to_left else pygame.DIRECTION_LTR)
    return loaded


def forget_fonts() -> None:
    """A font must not outlive `pygame.font.quit`."""
    font.cache_clear()


class Style(NamedTuple):
    face: Face
    # Pixels.
    size: int
    color: Color
    align: Align


class Lettered(NamedTuple):
    picture: Surface
    # The size that it was set in, in pixels.
    size: int
    is_cut: bool


def letter(text: str, style: Style, room: tuple[int, int]) -> Lettered:
    """The text as a picture whose lines fit `room`."""
    text = unicodedata.normalize("NFC", text[:LONGEST])
    text = "".join(c if c.isprintable() or c in f"\n{JOINERS}{NO_BREAKS}" else " " for c in text)
    font, lines, is_cut = _fitted(text, style.face, style.size, room)
    pictures = [font.render(line, True, style.color) for line in lines]
    step = round(font.point_size * LINE_HEIGHT)
    width = max(picture.width for picture in pictures)
    block = blank((width, step * (len(lines) - 1) + font.get_height()), style.color)
    is_display = style.face == DISPLAY and covers(path_of(DISPLAY), text)
    rise = round(font.point_size * DISPLAY_RISE) if is_display else 0
    for row, picture in enumerate(pictures):
        block.blit(picture, (aligned(width - picture.width, style.align), row * step - rise))
    return Lettered(block, font.point_size, is_cut)


def aligned(slack: float, align: Align) -> float:
    return {"left": 0, "center": slack / 2, "right": slack}[align]


def _fitted(
    text: str, face: Face, size: int, room: tuple[int, int]
) -> tuple[Font | MixedFont, list[str], bool]:
    width, height = room
    smallest = max(6, round(size * SMALLEST))
    while True:
        font = font_for(text, face, max(size, smallest))
        most_lines = max(1, int(height / (font.point_size * LINE_HEIGHT) + 0.1))
        lines = _wrapped(text, font, width)
        is_narrow = all(font.size(line)[0] <= width for line in lines)
        if is_narrow and len(lines) <= most_lines and size <= height:
            # Lines of even length leave no word alone on the last.
            evened = (_wrapped(text, font, it * width) for it in (0.6, 0.72, 0.85) if lines[1:])
            return font, next((it for it in evened if len(it) == len(lines)), lines), False
        if size <= smallest:
            break
        size -= max(1, size // 16)
    lines = [part for line in lines for part in _broken(line, font, width)]
    if is_cut := len(lines) > most_lines:
        lines[most_lines - 1 :] = [_elided(lines[most_lines - 1], text, font, width)]
    return font, lines, is_cut


def _elided(line: str, text: str, font: Font | MixedFont, width: int) -> str:
    """The last line that has room, and the text's last words: a long name must not hide them."""
    words, tail = text.split()[1:], ""
    while words and font.size(f" {words[-1]}{tail}")[0] <= KEPT_END * width:
        tail = f" {words.pop()}{tail}"
    while line and font.size(f"{line}…{tail}")[0] > width:
        line = line[:-1]
    return f"{line}…{tail}"


def _wrapped(text: str, font: Font | MixedFont, width: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = (re.sub(f"[{NO_BREAKS}]", " ", it) for it in paragraph.split(" "))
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
