import contextlib
import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from handmorra.devices.frame import light_of
from handmorra.devices.media import pictures
from handmorra.devices.media.pictures import read_picture
from handmorra.errors import HandmorraError

register_heif_opener()
RGB = np.full((48, 64, 3), (200, 120, 40), np.uint8)
RGB[:16, :32] = (20, 60, 220)
PICTURE = Image.fromarray(RGB)


def error_of(path, expected):
    pixels = read_picture(path)
    assert (pixels.shape, pixels.dtype, pixels.flags.c_contiguous) == (expected.shape, "u1", True)
    return np.abs(pixels[:, :, ::-1].astype(int) - expected).mean()


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *[(name, "RGB") for name in ("a.JPG", "mano è 手.png", "a.webp", "a.bmp", "a.TIFF")],
        *[("IMG_1.HEIC", "RGB"), ("a.heif", "RGBA"), ("a.avif", "RGB")],
        *[("a.jpg", "CMYK"), ("a.tif", "CMYK"), ("a.png", "RGBA"), ("a.png", "P")],
    ],
)
def test_every_way_of_saving_gives_the_same_pixels(tmp_path, name, mode):
    PICTURE.convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name)
    assert error_of(tmp_path / name, RGB) < 6


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif", "a.heic", "a.avif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(tmp_path, name, orientation):
    tagged = PICTURE.copy()
    tagged.getexif()[274] = orientation
    tagged.save(tmp_path / name, exif=tagged.getexif().tobytes())
    assert error_of(tmp_path / name, np.asarray(ImageOps.exif_transpose(tagged))) < 6


@pytest.mark.parametrize(
    ("name", "kind", "white"), [("a.png", "u1", 255), ("a.png", "u2", 65535), ("a.tif", "f4", 1)]
)
def test_grey_of_any_depth(tmp_path, name, kind, white):
    Image.fromarray((RGB[:, :, 0] / 255 * white).astype(kind)).save(tmp_path / name)
    assert error_of(tmp_path / name, RGB[:, :, [0, 0, 0]]) < 1


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
def test_sixteen_bit_colour(tmp_path, name):
    import cv2

    cv2.imwrite(str(tmp_path / name), RGB[:, :, ::-1].astype(np.uint16) * 257)
    assert error_of(tmp_path / name, RGB) == 0


def test_what_is_transparent_is_white(tmp_path):
    Image.new("RGBA", (4, 4), (9, 9, 9, 0)).save(tmp_path / "a.png")
    assert (read_picture(tmp_path / "a.png") == 255).all()


def test_48_megapixels_are_scaled_down(tmp_path):
    Image.new("L", (8000, 6000), 90).save(tmp_path / "a.jpg")
    assert error_of(tmp_path / "a.jpg", np.full((1536, 2048, 3), 90)) < 1


def saved_as(kind):
    PICTURE.save(file := io.BytesIO(), kind)
    return file.getvalue()


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"some notes", "not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(20), "damaged"),
        (saved_as("GIF"), "not a picture of a supported kind"),
        (png_header(12_000, 11_000), "over 120 megapixels"),
        (png_header(90_000, 90_000), "over 120 megapixels"),
        (png_header(64, 64), "cut short"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, content, words):
    (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(HandmorraError, match=words):
        read_picture(tmp_path / "a.jpg")


def test_a_huge_or_missing_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(HandmorraError, match="does not exist"):
        read_picture(tmp_path / "a.png")
    PICTURE.save(tmp_path / "a.png")
    monkeypatch.setattr(pictures, "MAX_MEGABYTES", 0)
    with pytest.raises(HandmorraError, match="MB"):
        read_picture(tmp_path / "a.png")


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "bmp", "tif", "heic", "avif"])
def test_damage_is_refused_or_read_in_silence(tmp_path, capfd, suffix):
    path, chance = tmp_path / f"a.{suffix}", random.Random(0)
    PICTURE.save(path, compression="tiff_lzw")
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(HandmorraError, match="damaged"):
        read_picture(path)
    for _ in range(25):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] ^= 0x11
        path.write_bytes(damaged)
        with contextlib.suppress(HandmorraError):
            assert read_picture(path).shape[2] == 3
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(("level", "light"), [(0, 0), (51, 0.2), (255, 1)])
def test_light(level, light):
    assert light_of(np.full((5, 900, 3), level, np.uint8)) == pytest.approx(light)
