"""The reader's files of weights: plain half-precision arrays, loaded without pickle."""

from pathlib import Path

import numpy as np

from handmorra.errors import HandmorraError
from handmorra.hands.classify.features import Floats
from handmorra.resources import data_path


def load_arrays(name: str | Path) -> dict[str, Floats]:
    """The arrays at a path, or of the file of this name that comes with the game."""
    path = name if isinstance(name, Path) else data_path(name)
    try:
        with np.load(path, allow_pickle=False) as file:
            return {key: file[key].astype(np.float32) for key in file}
    except Exception:  # A damaged zip raises any of half a dozen errors.
        raise HandmorraError(f"{path} is missing or damaged. Install handmorra again.") from None
