"""Save the tour as contact sheets, and print what is cut or overlaps.

python -m tests.ui.tour FOLDER [PART_OF_A_NAME ...] [--language it] [--size 800x600]
"""

import argparse
import os
import re
import tempfile
from gettext import NullTranslations
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
import pytest

from handmorra import locale
from tests.support.chance import seed_system_chance
from tests.support.window import Driver
from tests.ui.tour import SIZES, faults, looks, painted, stops

# Pictures across and down a sheet, and the most pixels across one.
ACROSS, DOWN, WIDEST = 2, 3, 960


class Longer(NullTranslations):
    """English that is a third longer, as a translation may be."""

    def gettext(self, message):
        plain = re.sub(r"\{.*?\}", "", message)
        return f"{message} {plain[: len(plain) // 3]}".strip()

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)

    def pgettext(self, context, message):
        return self.gettext(message)


def pictures(name, stop, language, sizes):
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDMORRA_HOME", home)
        seed_system_chance(patch)
        if language == "long":
            patch.setattr(locale, "_catalogue", lambda language: Longer())
        with Driver(language="en" if language == "long" else language) as window:
            for state in looks(stop, window):
                for size in sizes:
                    with painted(window.app, size) as canvas:
                        for fault in faults(window.app):
                            print(f"{name} {state} {size[0]}: {fault}")
                        zoom = min(1, WIDEST / size[0])
                        yield size, pygame.transform.smoothscale_by(canvas.surface, zoom)


def save_sheets(shown, stem):
    for start in range(0, len(shown), ACROSS * DOWN):
        some = shown[start : start + ACROSS * DOWN]
        width, height = some[0].width + 6, some[0].height + 6
        sheet = pygame.Surface((width * min(ACROSS, len(some)), height * -(-len(some) // ACROSS)))
        for index, picture in enumerate(some):
            sheet.blit(picture, (index % ACROSS * width, index // ACROSS * height))
        path = f"{stem}-{start // (ACROSS * DOWN) + 1}.png"
        pygame.image.save(sheet, path)
        print(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--language", default="en", choices=[*locale.LANGUAGES, "long"])
    parser.add_argument("--size", type=lambda size: tuple(map(int, size.split("x"))))
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    sheets = {size: [] for size in ([args.size] if args.size else SIZES)}
    for name, stop in stops().items():
        if any(part in name for part in args.names):
            for size, picture in pictures(name, stop, args.language, sheets):
                sheets[size].append(picture)
    for size, shown in sheets.items():
        save_sheets(shown, args.folder / f"{args.language}-{size[0]}")


main()
