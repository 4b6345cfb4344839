"""The textbook recogniser, as a peer: MFCC with the mean taken off, and plain time warping.

It is handed each take already cut out, and always answers.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.fft import dct
from scipy.spatial.distance import cdist

from handmorra.voice.spectrum import Samples, bands_of


class PlainRecogniser:
    def __init__(self, takes: Mapping[int, Sequence[Samples]]) -> None:
        self._numbers = [number for number, said in takes.items() for _ in said]
        features = [_mfcc(take) for said in takes.values() for take in said]
        self._lengths = np.array([len(rows) for rows in features])
        self._stack = np.concatenate(
            [np.pad(rows, ((0, self._lengths.max() - len(rows)), (0, 0))) for rows in features]
        )

    def recognise(self, take: Samples) -> int:
        heard = _mfcc(take)
        costs = cdist(heard, self._stack).reshape(len(heard), len(self._numbers), -1)
        along = costs.cumsum(axis=2)
        row = along[0]
        for cost, run in zip(costs[1:], along[1:], strict=True):
            entered = row + cost
            entered[:, 1:] = np.minimum(entered[:, 1:], row[:, :-1] + 2 * cost[:, 1:])
            row = run + np.minimum.accumulate(entered - run, axis=1)
        totals = row[np.arange(len(row)), self._lengths - 1]
        return self._numbers[np.argmin(totals / (len(heard) + self._lengths))]


def _mfcc(take: Samples) -> np.ndarray:
    cepstra = dct(np.log(bands_of(take)), norm="ortho")[:, 1:13]
    return cepstra - cepstra.mean(axis=0)
