"""Picture files, however they were saved, as upright BGR pixels."""

import contextlib
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.errors import HandmorraError
from handmorra.textfile import unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF", "HEIF")
# JPEG XL and raw photos count too, so that one in a folder is refused by name, not passed over.
PICTURE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff"}
    | {".heic", ".heif", ".hif", ".avif", ".jxl", ".dng"}
)
# Room for a phone's 108-megapixel mode, checked on the header before anything is decoded.
MAX_MEGAPIXELS = 120
# An uncompressed 16-bit TIFF of 48 megapixels is 288 MB.
MAX_MEGABYTES = 500
# Pixels on the longer side. The hand network sees 224, so more than this only costs time.
LONGEST_SIDE = 2048
# What shows through a transparent picture, as in most viewers.
BACKDROP = "white"


def read_picture(path: Path) -> Pixels:
    """The picture by its content, whatever its name says, at most LONGEST_SIDE long."""
    with opened(path) as picture:
        return upright_bgr(picture)


def is_picture(path: Path) -> bool:
    """Whether the file is a picture, by its header alone."""
    with contextlib.suppress(HandmorraError), opened(path):
        return True
    return False


@contextlib.contextmanager
def opened(path: Path) -> Iterator["Image"]:
    """Any failure to open or decode the picture becomes a HandmorraError."""
    from PIL import Image, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    register_heif_opener()
    try:
        size = path.stat().st_size
        file = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from error
    try:
        # Pillow warns of odd metadata.
        with file, warnings.catch_warnings(action="ignore"):
            picture = Image.open(file, formats=FORMATS)
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6 or size > MAX_MEGABYTES * 1e6:
                raise Image.DecompressionBombError
            yield picture
    except (Image.DecompressionBombError, MemoryError):
        limits = f"{MAX_MEGAPIXELS} megapixels or {MAX_MEGABYTES} MB"
        raise HandmorraError(f"{path} is over {limits}. Save a smaller copy.") from None
    except UnidentifiedImageError:
        cause = "is damaged, or not a picture of a supported kind" if size else "is empty"
        raise HandmorraError(f"{path} {cause}. Save it as JPEG, PNG, HEIC or WebP.") from None
    except Exception:  # Pillow's decoders raise a dozen kinds of error on damaged bytes.
        raise HandmorraError(f"{path} is damaged or cut short. Copy it again.") from None


def upright_bgr(picture: "Image") -> Pixels:
    """As `read_picture`, for a Pillow image, which is used up."""
    from PIL import Image, ImageOps

    # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
    shrink = max(1.0, max(picture.size) / LONGEST_SIDE)
    picture.draft(None, (max(1, int(picture.width / shrink)), max(1, int(picture.height / shrink))))
    picture.load()
    with contextlib.suppress(Exception):  # Damaged metadata is no reason to refuse good pixels.
        ImageOps.exif_transpose(picture, in_place=True)
    picture = _eight_bits(picture)
    if picture.mode != "RGB":
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR)
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, BACKDROP), picture)
    return np.ascontiguousarray(np.asarray(picture.convert("RGB"))[:, :, ::-1])


def _eight_bits(picture: "Image") -> "Image":
    """Scale deep grey down, which Pillow's own conversion would clip to white."""
    from PIL import Image

    if picture.mode != "F" and not picture.mode.startswith("I"):
        return picture
    grey = np.nan_to_num(np.asarray(picture, dtype=np.float32), copy=True)
    # Scientific cameras fill only 10, 12 or 14 of the 16 bits, and floats run from 0 to 1.
    peak = float(grey.max())
    white = next((top for top in (1, 255, 1023, 4095, 16383, 65535) if peak <= top), peak)
    grey *= 255 / white
    return Image.fromarray(grey.clip(0, 255).round().astype(np.uint8))
