"""Picture files, however they were saved, as upright BGR pixels."""

import contextlib
import warnings
from pathlib import Path
from typing import IO, TYPE_CHECKING

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.devices.native_log import hushed
from handmorra.errors import HandmorraError, cause_of

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
# What `picture_format` may call a still. A phone's JPEG with a second picture in it is MPO.
STILLS = (*FORMATS, "MPO", "AVIF")
# These count as pictures, so that one in a folder is named as unsupported and not passed over.
UNSUPPORTED_SUFFIXES = frozenset({".heic", ".heif", ".hif", ".avif", ".jxl", ".dng"})
PICTURE_SUFFIXES = UNSUPPORTED_SUFFIXES | {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff")
}
# Room for a phone's 108-megapixel mode, checked on the header before anything is decoded.
MAX_MEGAPIXELS = 120
# An uncompressed 16-bit TIFF of 48 megapixels is 288 MB.
MAX_MEGABYTES = 500
# Pixels on the longer side. The hand network sees 224, so more than this only costs time.
LONGEST_SIDE = 2048
# What shows through a transparent picture, as in most viewers.
BACKDROP = "white"

# The EXIF orientations that swap width and height.
QUARTER_TURNS = (5, 6, 7, 8)

_REMEDY = "Save it as JPEG, PNG, WebP, BMP or TIFF."


def read_picture(path: Path) -> Pixels:
    """The picture by its content, whatever its name says, at most LONGEST_SIDE long."""
    try:
        size = path.stat().st_size
        if size == 0:
            raise HandmorraError(f"{path} is empty. Copy or save the picture again.")
        if size > MAX_MEGABYTES * 10**6:
            raise HandmorraError(f"{path} is over {MAX_MEGABYTES} MB. Save a smaller copy.")
        file = path.open("rb")
    except OSError as error:
        raise HandmorraError(f"Cannot read {path}: {cause_of(error)}. Check the path.") from None
    # Pillow warns of odd metadata, and libtiff prints its own complaints.
    with file, warnings.catch_warnings(action="ignore"), hushed():
        return np.ascontiguousarray(np.asarray(_decode(file, path))[:, :, ::-1])


def pixels_of(picture: "Image") -> Pixels:
    """As `read_picture`, for a Pillow image, which is left as it is."""
    try:
        return np.ascontiguousarray(np.asarray(_upright_rgb(picture.copy()))[:, :, ::-1])
    except Exception as error:  # It may be closed, or its file damaged.
        raise HandmorraError(f"The PIL image cannot be read: {error}.") from error


def upright_size(picture: "Path | Image") -> tuple[int, int]:
    """The full width and height of a picture that was read, as its EXIF tag turns it."""
    from PIL import ExifTags, Image

    if isinstance(picture, Path):
        with warnings.catch_warnings(action="ignore"), Image.open(picture) as opened:
            return upright_size(opened)
    with contextlib.suppress(Exception):
        # Pillow gives a TIFF's size as it is upright.
        turn = picture.getexif().get(ExifTags.Base.Orientation)
        if turn in QUARTER_TURNS and picture.format != "TIFF":
            return picture.height, picture.width
    return picture.size


def _decode(file: IO[bytes], path: Path) -> "Image":
    from PIL import Image, UnidentifiedImageError

    too_large = f"{path} is over {MAX_MEGAPIXELS} megapixels. Save a smaller copy."
    try:
        picture = Image.open(file, formats=FORMATS)
        if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        return _upright_rgb(picture)
    except (Image.DecompressionBombError, MemoryError):
        raise HandmorraError(too_large) from None
    except UnidentifiedImageError:
        raise HandmorraError(f"{path} {_what_it_is(path)}. {_REMEDY}") from None
    except Exception:  # Pillow's decoders raise a dozen kinds of error on damaged bytes.
        message = f"{path} is damaged or cut short. Copy or save the picture again."
        raise HandmorraError(message) from None


def picture_format(path: Path) -> str | None:
    """Pillow's name for the file's format, from its header alone."""
    from PIL import Image

    # Pillow's readers raise a dozen kinds of error, and warn of odd metadata.
    with (
        contextlib.suppress(Exception),
        warnings.catch_warnings(action="ignore"),
        Image.open(path) as picture,
    ):
        return picture.format
    return None


def _what_it_is(path: Path) -> str:
    name = picture_format(path)
    if name is None and path.suffix.lower() in UNSUPPORTED_SUFFIXES:
        name = path.suffix[1:].upper()
    if name is None:
        return "is not a picture, is damaged, or is in an unsupported format such as HEIC"
    return f"is in the {name} format, which is not supported"


def _upright_rgb(picture: "Image") -> "Image":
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
    return picture.convert("RGB")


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
