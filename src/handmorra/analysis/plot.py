"""A simulation's running gain, as a picture file."""

import io
import logging
from contextlib import suppress
from pathlib import Path

import numpy as np

from handmorra.analysis.simulation import Simulation
from handmorra.errors import HandmorraError

PLOT_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
# More points than a picture has pixels across would only slow the drawing.
_MAX_POINTS = 4000


def plot_format(path: Path) -> str:
    """The picture format that `path` asks for. With no suffix, PNG."""
    suffix = path.suffix.lower() or ".png"
    if suffix not in PLOT_SUFFIXES:
        raise HandmorraError(f"Cannot plot to {path}. End its name in {', '.join(PLOT_SUFFIXES)}.")
    return suffix[1:]


def draw_plot(simulation: Simulation, title: str, picture_format: str) -> bytes:
    # It logs as it builds its font cache, or finds no folder for one.
    logging.getLogger("matplotlib").setLevel(logging.CRITICAL)
    from matplotlib.figure import Figure

    total = len(simulation.running)
    rounds = np.unique(np.linspace(0, total, _MAX_POINTS).round().astype(int))
    figure = Figure(figsize=(9, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.axhline(0, color="0.7", linewidth=0.8)
    if simulation.expected_gain is not None:
        expected = simulation.expected_gain * rounds / total
        band = 2 * simulation.spread * np.sqrt(rounds / total)
        axes.plot(rounds, expected, "--", color="0.3", linewidth=1, label="expected")
        label = "within two standard deviations"
        axes.fill_between(rounds, expected - band, expected + band, color="0.9", label=label)
    axes.plot(rounds, np.where(rounds > 0, simulation.running[rounds - 1], 0), label="your gain")
    title, families = _lettered(title)
    axes.set_title(title, parse_math=False, family=families)
    axes.set(xlabel="rounds", ylabel="points", xlim=(0, total))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=picture_format)
    return picture.getvalue()


def _lettered(text: str) -> tuple[str, list[str]]:
    """Installed font families that together have the text's letters. Others become escapes."""
    from matplotlib import font_manager

    families, missing = [], set(text)
    upright = (it for it in font_manager.fontManager.ttflist if it.style == "normal")
    # The last resort has a box for every letter.
    names = {it.name for it in upright if not it.name.startswith("Last Resort")}
    for name in sorted(names, key=lambda it: (it != "DejaVu Sans", "Sans" not in it, it)):
        with suppress(OSError, RuntimeError):  # A font that is damaged, or only bitmaps.
            path = font_manager.findfont(font_manager.FontProperties(family=[name]))
            letters = font_manager.get_font(path).get_charmap()
            if found := {letter for letter in missing if ord(letter) in letters}:
                families.append(name)
                missing -= found
        if not missing:
            break
    return "".join(ascii(it)[1:-1] if it in missing else it for it in text), families
