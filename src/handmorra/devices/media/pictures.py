"""Picture files, however they were saved, as upright BGR pixels."""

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
# Samples along each side for the light, enough to judge a room.
LIGHT_GRID = 16
# What shows through a transparent picture, as in most viewers.
BACKDROP = "white"

_REMEDY = "Save it as JPEG, PNG, WebP, BMP or TIFF."
_BRANDS = {
    **dict.fromkeys((b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1"), "HEIC"),
    **dict.fromkeys((b"avif", b"avis"), "AVIF"),
}
_SIGNATURES = {
    b"GIF8": "GIF",
    b"\xff\x0a": "JPEG XL",
    b"\x00\x00\x00\x0cJXL ": "JPEG XL",
    b"8BPS": "Photoshop",
    b"%PDF": "PDF",
}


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
    with file, warnings.catch_warnings(action="ignore"), hushed(everything=True):
        return np.ascontiguousarray(np.asarray(_decode(file, path))[:, :, ::-1])


def light_of(pixels: Pixels) -> float:
    """The mean brightness, from 0 (black) to 1 (white)."""
    height, width = pixels.shape[:2]
    samples = pixels[:: max(1, height // LIGHT_GRID), :: max(1, width // LIGHT_GRID)]
    return float(samples.mean()) / 255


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
        file.seek(0)
        raise HandmorraError(f"{path} {_what_it_is(file.read(12), path)}. {_REMEDY}") from None
    except Exception:  # Pillow's decoders raise a dozen kinds of error on damaged bytes.
        message = f"{path} is damaged or cut short. Copy or save the picture again."
        raise HandmorraError(message) from None


def _what_it_is(head: bytes, path: Path) -> str:
    kind = _BRANDS.get(head[8:12]) if head[4:8] == b"ftyp" else None
    kind = kind or next((name for mark, name in _SIGNATURES.items() if head.startswith(mark)), None)
    if kind is None and path.suffix.lower() in UNSUPPORTED_SUFFIXES:
        kind = path.suffix[1:].upper()
    if kind is None:
        return "is not a picture, or is damaged"
    return f"is in the {kind} format, which is not supported"


def _upright_rgb(picture: "Image") -> "Image":
    from PIL import Image

    # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
    shrink = max(1.0, max(picture.size) / LONGEST_SIDE)
    picture.draft(None, (max(1, int(picture.width / shrink)), max(1, int(picture.height / shrink))))
    picture.load()
    turn = _turn_of(picture)
    picture = _eight_bits(picture)
    if picture.mode != "RGB":
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR)
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, BACKDROP), picture)
    picture = picture.convert("RGB")
    return picture if turn is None else picture.transpose(Image.Transpose[turn])


def _turn_of(picture: "Image") -> str | None:
    """The name of the transposition that the EXIF orientation asks for."""
    from PIL.ExifTags import Base

    turns = {
        2: "FLIP_LEFT_RIGHT",
        3: "ROTATE_180",
        4: "FLIP_TOP_BOTTOM",
        5: "TRANSPOSE",
        6: "ROTATE_270",
        7: "TRANSVERSE",
        8: "ROTATE_90",
    }
    try:
        return turns.get(picture.getexif().get(Base.Orientation, 1))
    except Exception:  # Damaged metadata is no reason to refuse good pixels.
        return None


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
