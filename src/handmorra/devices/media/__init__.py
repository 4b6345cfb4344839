"""Video, picture and sound files, and telling them apart."""

import contextlib
import os
from pathlib import Path
from typing import Literal

from handmorra.devices.media.pictures import PICTURE_SUFFIXES, is_picture
from handmorra.devices.media.sounds import SOUND_SUFFIXES, is_sound
from handmorra.devices.media.video import VIDEO_SUFFIXES, Video
from handmorra.errors import HandmorraError

Kind = Literal["picture", "video", "sound"]


def kind_of(path: Path) -> Kind | None:
    """By the file's suffix or, failing that, by which library opens it."""
    suffix = path.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        return "picture"
    if suffix in VIDEO_SUFFIXES:
        return "video"
    if suffix in SOUND_SUFFIXES:
        return "sound"
    if not os.path.isfile(path):
        return None
    if is_picture(path):
        return "picture"
    with contextlib.suppress(HandmorraError), Video(path):
        return "video"
    return "sound" if is_sound(path) else None
