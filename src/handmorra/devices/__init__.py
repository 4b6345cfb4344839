"""Cameras, media files and the microphone: frames and sound, and nothing more."""

import os
import sys


def configure_opencv() -> None:
    """OpenCV reads its settings from the environment, some of them as it loads.

    The command calls this first, and so does whatever opens a video. The Python interface
    opens none, and leaves its host's environment alone.
    """
    # Someone who is chasing a fault can still ask for these logs.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # FFmpeg's AV_LOG_QUIET
    # With hardware transforms, Windows' Media Foundation can take 20 s to open a camera.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    # FFmpeg may read local files only, and only in containers that cannot name a file or host.
    os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = (
        "protocol_whitelist;file|"
        "format_whitelist;mov,matroska,avi,mpegts,mpeg,mpegvideo,asf,flv,ogg,gif,yuv4mpegpipe"
    )
    if sys.platform == "win32":
        import ctypes

        # OpenCV's FFmpeg plugin reads msvcrt's copy, which os.environ leaves stale.
        for name in ("OPENCV_FFMPEG_LOGLEVEL", "OPENCV_FFMPEG_CAPTURE_OPTIONS"):
            ctypes.cdll.msvcrt._putenv(f"{name}={os.environ[name]}".encode())
