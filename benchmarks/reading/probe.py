"""One measurement by whichever release is on the path: `python probe.py KIND < ASKED > ANSWER`.

It runs in that release's checkout, so it uses only what release 1.0.0 and this one both have.
"""

import json
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from handmorra import HandmorraError, load_game

if Path("benchmarks/speed.py").exists():  # Release 1.0.0.
    from benchmarks.speed import ONE_PLAYER, milliseconds_a_frame
    from benchmarks.stock import Stock
    from handmorra.devices.tracker import Tracker
    from handmorra.hands.calibration import calibrate
    from handmorra.hands.reader import CLEAR, Reader
else:
    from benchmarks.tracking.speed import ONE_PLAYER, milliseconds_a_frame
    from benchmarks.tracking.stock import Stock
    from handmorra.hands.calibrate.calibration import calibrate
    from handmorra.hands.classify.reader import CLEAR, Reader
    from handmorra.tracking.tracker import Tracker

# Examples a sign, and how many times they are drawn.
EXAMPLES, DRAWS = 5, 10
# Each game, with the label of a photo that it is judged by.
LABELS = {"well": "gesture", "morra": "fingers"}


def stills(photos: list[dict[str, str]]) -> dict[str, object]:
    """What `recognize` says of one person's photos, before and after `calibrate --from`."""
    hands, seconds = [], np.zeros(2)
    with Tracker() as tracker, closing(Stock(is_video=False)) as stock:
        for photo in photos:
            pixels, began = cv2.imread(photo["path"]), time.process_time()
            hands.append(next(iter(tracker.find(pixels)), None))
            found = time.process_time()
            stock.detect(pixels)
            seconds += found - began, time.process_time() - found
    answer: dict[str, object] = {"seconds": seconds.tolist()}
    for name, label in LABELS.items():
        labels = np.array([photo[label] for photo in photos])
        draws = [_calibrated(name, hands, labels, seed) for seed in range(DRAWS)]
        answer[label] = {"plain": _read(name, None, hands), "calibrated": draws}
    return answer


def frames(clips: str) -> list[float]:
    """CPU a frame in each clip with a hand in view, over that of the stock loop."""
    with tempfile.TemporaryDirectory() as folder:
        spent = [milliseconds_a_frame(Path(clips, name), Path(folder)) for name in ONE_PLAYER]
    return [ours / stock for ours, stock in spent]


def _calibrated(name: str, hands: list, labels: np.ndarray, seed: int) -> list[str | None]:
    """The readings under a fit from a few photos a sign. Those photos are None."""
    game, chance = load_game(name), np.random.default_rng(seed)
    own = {sign: np.flatnonzero(labels == sign) for sign in game.signs}
    drawn = {
        s: chance.choice(it, EXAMPLES, False) for s, it in own.items() if len(it) > 2 * EXAMPLES
    }
    try:
        result = calibrate(game, {s: [hands[i] for i in it if hands[i]] for s, it in drawn.items()})
        fit = None if result.is_worse else result.fit
    except HandmorraError:
        fit = None
    used = {index for each in drawn.values() for index in each}
    return [None if i in used else read for i, read in enumerate(_read(name, fit, hands))]


def _read(name: str, fit: object, hands: list) -> list[str]:
    """Shapes or counts. "none" is also a hand that was not found."""
    reader = Reader(load_game(name), fit)
    readings = [hand and reader.read(hand) for hand in hands]
    if name == "morra":
        return [str(it.fingers) if it else "none" for it in readings]
    return [it.gesture if it and it.confidence >= CLEAR else "none" for it in readings]


if __name__ == "__main__":
    cv2.setNumThreads(1)
    json.dump({"stills": stills, "frames": frames}[sys.argv[1]](json.load(sys.stdin)), sys.stdout)
