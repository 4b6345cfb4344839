import subprocess
import sys


def test_the_tracker_loads_where_the_sound_system_is_broken(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise RuntimeError('Error initializing PortAudio')")
    code = "from handmorra.tracking.tracker import Tracker\nTracker().close()\nimport sounddevice"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    # The host's own import, on the third line, is not kept out.
    assert b'"<string>", line 3' in done.stderr and b"PortAudio" in done.stderr
