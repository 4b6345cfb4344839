"""The CPU time to the menu's first frame: a usual folder, beside one with ten times as much."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from statistics import median

from handmorra.analysis.record import Entry, Finish, Record
from handmorra.recording import DEMO
from handmorra.storage import home
from handmorra.storage.games import games_folder, own_games
from handmorra.storage.profiles import update_profile
from handmorra.storage.settings import update_settings

USUAL = {"profiles": 4, "games": 5, "recordings": 200}
RUNS = 15
# A fresh process, so that nothing is cached. It prints the whole time, and that after the imports.
OPEN_MENU = """
import time
from handmorra.ui.flows import main_menu
from handmorra.ui.app import App
imported = time.process_time()
with App(size=(800, 600)) as app:
    app.start(main_menu(app))
    app.frame()
    print(time.process_time(), time.process_time() - imported)
"""


def fill_folder(times: int) -> None:
    """Every recording is a match in every profile's record, and a user's game is the chosen one."""
    profiles, games, recordings = (times * count for count in USUAL.values())
    entries = (
        Entry(id=f"{n:016x}", game="well", rival="rocco", finish=Finish.WON)
        for n in range(recordings)
    )
    record = Record(tuple(entries))
    for name in ("default", *(f"Player {n}" for n in range(1, profiles))):
        update_profile(name, lambda it: replace(it, record=record), print)
    games_folder().mkdir()
    for n in range(games):
        text = f'name = "Game {n}"\nwins = [["a", "x", "b"], ["b", "x", "c"], ["c", "x", "a"]]'
        (games_folder() / f"game-{n}.toml").write_text(text, "utf-8")
    update_settings(lambda it: replace(it, game=own_games(print)[-1].key, input="mouse"), print)
    (home() / "recordings").mkdir()
    for n in range(recordings):
        shutil.copy(DEMO, home() / "recordings" / f"{n}.jsonl.gz")


def opening_times(folder: str) -> list[float]:
    os.environ["HANDMORRA_HOME"] = folder
    output = subprocess.check_output([sys.executable, "-c", OPEN_MENU], text=True)
    return [float(word) for word in output.split()[-2:]]


def main() -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with tempfile.TemporaryDirectory() as usual, tempfile.TemporaryDirectory() as tenfold:
        for folder, times in ((usual, 1), (tenfold, 10)):
            os.environ["HANDMORRA_HOME"] = folder
            fill_folder(times)
        runs = [(opening_times(usual), opening_times(tenfold)) for _ in range(RUNS)]
    for column, label in enumerate(("From launch", "After the imports")):
        small, large = (median(run[side][column] for run in runs) for side in (0, 1))
        print(f"{label:18} usual {small:.3f} s  tenfold {large:.3f} s  ratio {large / small:.2f}")


if __name__ == "__main__":
    main()
