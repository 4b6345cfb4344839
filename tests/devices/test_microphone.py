import os
import subprocess
import sys

import numpy as np
import pytest

from handmorra.devices.microphone import CHUNK, Microphone, Stamps
from handmorra.voice import RATE

LENGTH = CHUNK / RATE


def stamps_of(arrivals):
    stamps = Stamps()
    return np.array([stamps.stamp(arrived, LENGTH) for arrived in arrivals])


@pytest.mark.parametrize("speed", [0.998, 1.0, 1.002, 1.05])
@pytest.mark.parametrize("burst", [1, 4])
def test_stamps_follow_the_clock_through_drift_jitter_and_bursts(speed, burst):
    ends = 50 + LENGTH * speed * np.arange(1, 8001)
    late = np.random.default_rng(0).exponential(0.004, len(ends))
    stamps = stamps_of(np.maximum.accumulate(ends[burst - 1 :: burst].repeat(burst) + late))
    assert (np.diff(stamps) > 0).all()
    assert np.abs(stamps - (ends - LENGTH))[50:].max() < (0.04 if speed == 1.05 else 0.01)


def test_a_stall_that_loses_nothing_moves_nothing():
    ends = LENGTH * np.arange(1, 200)
    arrivals = np.where((ends > 1) & (ends < 1.4), 1.4, ends)
    assert stamps_of(arrivals) == pytest.approx(ends - LENGTH)


def test_lost_sound_is_stepped_over():
    ends = LENGTH * np.arange(1, 200)
    ends[100:] += 3
    assert stamps_of(ends)[140:] == pytest.approx(ends[140:] - LENGTH)


def test_silence_and_a_stop_are_told_apart():
    now = [0.0]
    with Microphone(lambda: now[0]) as microphone:
        assert microphone.trouble is None
        now[0] = 5.0
        while not any(t > 1 for t, _ in microphone.read()):
            pass
        assert "Say something" in microphone.trouble
    now[0] = 10.0
    assert "stopped" in microphone.trouble


def test_zeros_between_words_are_noise_suppression_and_no_trouble():
    now = [0.0]
    with Microphone(lambda: now[0]) as microphone:
        microphone._arrive(None, memoryview(b"word"))
        for now[0], is_asked in ((10.0, False), (60.0, True)):
            microphone._arrive(None, memoryview(bytes(4)))
            assert bool(microphone.trouble) == is_asked


def in_a_process(tmp_path, code, **variables):
    """SDL picks its audio driver once in a process."""
    prelude = "from handmorra.devices.microphone import *\nimport pygame, sys, time\n"
    return subprocess.run(
        [sys.executable, "-c", prelude + code],
        env=os.environ | variables,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    ).stdout


RECORD = """
microphone, chunks = Microphone(), []
while len(chunks) < 20:
    time.sleep(0.02)
    chunks += microphone.read()
np.save("heard", np.concatenate([samples for _, samples in chunks]))
print(chunks[0][0] < chunks[-1][0] < time.monotonic(), pygame.mixer.get_init() is not None)
"""
# A callback is left waiting for the interpreter, which is when pygame's own close would hang.
CLOSE_WHILE_BUSY = """
sys.setswitchinterval(5)
microphone = Microphone()
until = time.monotonic() + 0.1
while time.monotonic() < until:
    pass
pygame.quit()
microphone.close()
print("closed")
"""


def test_the_disk_driver_is_heard_sample_for_sample(tmp_path):
    sound = np.random.default_rng(0).integers(-32768, 32767, 10 * RATE).astype("<i2")
    sound.tofile(tmp_path / "in.raw")
    printed = in_a_process(tmp_path, RECORD, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILEIN="in.raw")
    assert printed.split() == ["True", "True"]
    heard = np.load(tmp_path / "heard.npy")
    assert heard.dtype == np.float32
    assert np.array_equal(heard * 32768, sound[: len(heard)])


def test_quitting_does_not_hang(tmp_path):
    assert in_a_process(tmp_path, CLOSE_WHILE_BUSY) == "closed\n"


@pytest.mark.parametrize("driver", ["none", "disk"])
def test_no_microphone_is_one_plain_error(tmp_path, driver):
    code = "try:\n Microphone()\nexcept HandmorraError as error:\n print(error)"
    printed = in_a_process(tmp_path, code, SDL_AUDIODRIVER=driver, SDL_DISKAUDIOFILEIN="absent")
    assert printed.startswith("No microphone")
