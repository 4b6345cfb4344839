"""A scripted capture device with a clock of its own, for driving a real Camera.

    device = ScriptedDevice(pictures=lambda t: ...)
    camera = device.camera()      # or Camera(0, device.open, device.clock)
    camera.start()
    device.state = "unplugged"
    frames = device.play(3.0)     # or device.tick(), and read the camera yourself

Time passes only in `tick`, which returns once the camera's threads have dealt with it, so a test
gives the same result on any machine.

States: "live", "missing" and "unplugged" (will not open; reads fail, for good), "busy" (opens and
gives black, until opened anew), "black" (a closed shutter), "frozen" (repeats its last picture,
until opened anew), "silent" (reads fail), "blocked" (reads hang), "raising" and "garbled".
"""

import threading
import time

import numpy as np

from handmorra.devices.camera.choice import BestCamera
from handmorra.devices.camera.listing import ListedCamera
from handmorra.devices.camera.webcam import Camera

# Real seconds after which a camera that has not settled is taken to be deadlocked.
DEADLOCK = 20.0
SPOILING = {"missing": "silent", "unplugged": "silent", "busy": "black", "frozen": "frozen"}


def grey(level=120, size=(64, 48)):
    """A still scene, as `pictures`."""
    return lambda t: np.full((size[1], size[0], 3), level, np.uint8)


class ScriptedDevice:
    def __init__(self, pictures=None, fps=30.0, state="live", opening=0.0):
        self.pictures = pictures or grey()
        self.fps = fps
        self.state = state
        # Seconds that opening takes.
        self.opening = opening
        self.now = 0.0
        self.ticks = 0
        self.tries = 0
        self.captures = []
        self.last = None
        self._changed = threading.Condition()
        self._waiting = {}
        self._is_ended = False
        self._strangers = set(threading.enumerate())
        self._cameras = []

    def camera(self, number=0):
        """A Camera on this device, which `play` reads and `end` closes."""
        self._cameras.append(Camera(number, self.open, self.clock))
        return self._cameras[-1]

    def clock(self):
        return self.now

    def open(self, number):
        self.tries += 1
        ready = self.now + self.opening
        self.wait(lambda: self.now >= ready)
        capture = ScriptedCapture(self, self.state not in ("missing", "unplugged"))
        self.captures.append(capture)
        return capture

    @property
    def held(self):
        """How many captures are open."""
        return sum(capture.is_open for capture in self.captures)

    def tick(self):
        """Let one frame's time pass."""
        self.settle()
        with self._changed:
            self.now += 1 / self.fps
            self.ticks += 1
            self._changed.notify_all()
        self.settle()

    def play(self, seconds):
        """Tick for so long, reading the newest `camera()` after each tick. Gives its frames."""
        frames = []
        for _ in range(round(seconds * self.fps)):
            self.tick()
            frames.append(self._cameras[-1].read(0))
        self.settle()
        return [frame for frame in frames if frame]

    def end(self):
        """Stop holding the camera's threads, so that closing need not wait for a tick."""
        with self._changed:
            self._is_ended = True
            self._changed.notify_all()
        for camera in self._cameras:
            camera.close()
        for thread in self._threads():
            thread.join(DEADLOCK if self._cameras else 0)

    def wait(self, is_ready):
        with self._changed:
            self._waiting[threading.current_thread()] = is_ready
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._is_ended or is_ready())
            del self._waiting[threading.current_thread()]
        if self._is_ended:
            time.sleep(0.001)

    def settle(self):
        """Wait until each of the camera's threads has ended, or waits for time to pass."""
        deadline = time.monotonic() + DEADLOCK
        with self._changed:
            self._changed.notify_all()  # Setting `state` may have freed a blocked read.
            while any(self._waiting.get(thread, lambda: True)() for thread in self._threads()):
                assert time.monotonic() < deadline, "the camera's thread is stuck"
                self._changed.wait(0.002)

    def _threads(self):
        return [t for t in threading.enumerate() if t.name == "camera" and t not in self._strangers]


class ScriptedCapture:
    def __init__(self, device, is_open):
        self.is_open = is_open
        self._device = device
        self._is_reading = False
        self._spoilt = SPOILING.get(device.state)

    def isOpened(self):
        return self.is_open

    def read(self):
        device, seen = self._device, self._device.ticks
        self._is_reading = True
        device.wait(lambda: device.ticks > seen and device.state != "blocked")
        self._is_reading = False
        self._spoilt = self._spoilt or SPOILING.get(device.state)
        state = self._spoilt or device.state
        if state == "raising":
            raise RuntimeError("the driver failed")
        if state == "silent":
            return False, None
        if state == "garbled":
            return True, np.zeros((0, 0, 3), np.uint8)
        if state == "black":
            return True, np.zeros_like(device.pictures(device.now))
        if state == "live" or device.last is None:
            device.last = device.pictures(device.now).copy()
            # The least noise that a sensor could have: one bit of one pixel, off the first row.
            device.last[1, device.ticks % device.last.shape[1]] ^= 1
        return True, device.last.copy()

    def release(self):
        assert not self._is_reading, "a real driver may crash if released during a read"
        self.is_open = False


class Webcams:
    """A machine's cameras, numbered in order: `Webcams(Front="infrared", Desk="colour")`.

    They run by themselves, on a clock that each read moves on. The kinds are "colour", "grey",
    "infrared", "placeholder", "black" and "missing". A "spinner" is a placeholder that moves a
    little, a "clock" one that does so each second, "shuttered" gives dark noise in colour,
    "amplified" the same at full gain, "dim" a dark room, and "waking" is dark for its first second.
    """

    def __init__(self, **kinds):
        self.kinds, self.now = kinds, 0.0
        self.held, self.tried = set(), []

    def listed(self):
        return [ListedCamera(*it) for it in enumerate(self.kinds)]

    def open(self, number):
        """As `Equipment.open_camera`."""
        if number is None:
            return BestCamera(self.listed, self._camera)
        return self._camera(number, self.listed()).start()

    def _camera(self, number, listed):
        return Camera(number, lambda number: _Webcam(self, number), lambda: self.now, listed)


class _Webcam:
    def __init__(self, machine, number):
        self._machine, self._number, self._frames = machine, number, 0
        self._kind = dict(enumerate(machine.kinds.values())).get(number, "missing")
        machine.held.update([number] * self.isOpened())
        machine.tried.append(number)

    def isOpened(self):
        return self._kind != "missing"

    def read(self):
        time.sleep(0.002)
        self._machine.now += 1 / 30
        self._frames += 1
        frames = self._frames
        colour = {
            "grey": 120,
            "infrared": 150 if frames % 2 else 5,
            "black": 0,
            "shuttered": (9, 2, 7),
            "amplified": (24, 14, 20),
            "dim": (5, 7, 11),
            "waking": 3 if frames < 30 else (90, 120, 160),
        }.get(self._kind, (90, 120, 160))
        pixels = np.full((48, 64, 3), colour, np.uint8)
        if self._kind == "dim":
            pixels[20:, 20:40] += 6
        spot = {"placeholder": 0, "spinner": frames, "clock": frames // 30}.get(self._kind)
        if spot is not None:
            pixels[1:9, spot % 64] += 80
        elif self._kind != "black":
            pixels[1:] += np.random.default_rng(frames).integers(0, 2, (47, 64, 1), np.uint8)
        return True, pixels

    def release(self):
        self._machine.held.discard(self._number)
