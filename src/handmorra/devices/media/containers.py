"""What a file's own bytes say of it, before FFmpeg is allowed to see it.

FFmpeg would also play a playlist, a picture or a text file. Only real containers get that far.
"""

import os
from typing import BinaryIO, Literal

Kind = Literal["picture", "video", "sound"]

# Enough for three packets of a transport stream.
HEAD_BYTES = 512

_MP4_BOXES = (b"ftyp", b"styp", b"moov", b"mdat", b"wide", b"free", b"skip", b"pnot")
_MATROSKA = b"\x1a\x45\xdf\xa3"
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_VIDEO_STARTS = (
    _MATROSKA,
    b"\x00\x00\x01\xba",  # MPEG program stream
    b"\x00\x00\x01\xb3",  # MPEG-1 or MPEG-2 video
    b"\x30\x26\xb2\x75",  # Windows Media
    b"FLV\x01",
    b"OggS",
    b"GIF87a",
    b"GIF89a",
    b"YUV4MPEG2",
)
_PICTURE_STARTS = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*")
_RIFF_KINDS: dict[bytes, Kind] = {b"AVI ": "video", b"WEBP": "picture", b"WAVE": "sound"}
_PICTURE_BRANDS = (b"heic", b"heix", b"mif1", b"avif")
_SOUND_STARTS = (b"ID3", b"fLaC", b"\xff\xfb", b"\xff\xf3", b"\xff\xf1")
# Top-level boxes to look through. A fragmented MP4 has two for each second or so.
_MAX_BOXES = 20_000


def content_of(head: bytes) -> Kind | None:
    """Whether a file that begins so is a "video", a "picture" or a "sound"."""
    label = head[8:12]
    if head.startswith(b"RIFF"):
        return _RIFF_KINDS.get(label)
    if head[4:8] in _MP4_BOXES:
        return "picture" if label in _PICTURE_BRANDS else "sound" if label == b"M4A " else "video"
    # A transport stream has a G every 188 bytes or, from a camcorder, every 192.
    is_transport = b"GGG" in (head[0::188], head[4::192]) and b"\0" in head
    if head.startswith(_VIDEO_STARTS) or is_transport:
        return "video"
    # Text can begin with BM too, but a bitmap has four zeros further on.
    if head.startswith(_PICTURE_STARTS) or (head[:2], head[6:10]) == (b"BM", bytes(4)):
        return "picture"
    return "sound" if head.startswith(_SOUND_STARTS) else None


def is_cut_short(file: BinaryIO, head: bytes) -> bool:
    """Whether an MP4, Matroska or AVI file is shorter than it says. Frame counts cannot tell."""
    size = file.seek(0, os.SEEK_END)
    if head[4:8] in _MP4_BOXES:
        return _mp4_length(file, size) > size
    if head.startswith(_MATROSKA):
        return _matroska_length(head) > size
    return head.startswith(b"RIFF") and size < int.from_bytes(head[4:8], "little") < 2**32 - 1


def _mp4_length(file: BinaryIO, size: int) -> int:
    end = 0
    for _ in range(_MAX_BOXES):
        if end >= size:
            break
        file.seek(end)
        box = file.read(16)
        length = int.from_bytes(box[:4])
        if length == 1:
            length = int.from_bytes(box[8:])
        # Some phones append data of their own, which is no box.
        if length < 8 or not box[4:8].isalpha():
            break
        end += length
    return end


def _matroska_length(head: bytes) -> int:
    _, _, rest = head.partition(_MATROSKA_SEGMENT)
    if len(rest) < 8 or not rest[0]:
        return 0
    width = 9 - rest[0].bit_length()
    unknown = (1 << 7 * width) - 1  # What a browser writes while it records.
    length = int.from_bytes(rest[:width]) & unknown
    return 0 if length == unknown else len(head) - len(rest) + width + length
