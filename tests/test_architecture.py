import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import handmorra

SOURCE = Path(handmorra.__file__).parent
# Each may import only those before it.
LAYERS = [
    *("errors", "resources", "locale", "reasons", "textfile", "schema"),
    *("atomic", "folders", "interrupts"),
    *("games", "theory", "opponents", "referee", "hands", "voice", "throws"),
    *("devices", "tracking", "recording", "analysis", "storage"),
    *("live", "api", "ui", "cli"),
]
HEAVY = {
    "mediapipe": ("tracking/",),
    "cv2": ("devices/", "tracking/"),
    "pygame": ("ui/", "devices/microphone.py", "devices/libraries.py"),
}
NETWORK = {"socket", "ssl", "http", "urllib", "requests", "ftplib", "smtplib", "webbrowser"}


def imports():
    """Every (file, imported module), also of imports inside functions."""
    for path in sorted(SOURCE.rglob("*.py")):
        name = path.relative_to(SOURCE).as_posix()
        if name.startswith("data/"):  # An installed game's examples.
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{name} has a relative import"
                yield from ((name, f"{node.module}.{alias.name}") for alias in node.names)


IMPORTS = list(imports())


def test_a_package_imports_only_those_above_it():
    upward = [
        (file, module)
        for file, module in IMPORTS
        if module.startswith("handmorra.")
        and not file.startswith("__")
        and LAYERS.index(module.split(".")[1]) > LAYERS.index(Path(file).with_suffix("").parts[0])
    ]
    assert upward == []


@pytest.mark.parametrize("library", HEAVY)
def test_a_heavy_library_stays_in_its_package(library):
    users = {file for file, module in IMPORTS if module.split(".")[0] == library}
    assert {file for file in users if not file.startswith(HEAVY[library])} == set()


def test_the_window_knows_a_running_match_only_by_its_snapshots():
    referees = (".Match", ".Referee", ".ThrowReader")
    assert [it for it in IMPORTS if it[0].startswith("ui/") and it[1].endswith(referees)] == []
    sources = (path.read_text(encoding="utf-8") for path in (SOURCE / "ui").rglob("*.py"))
    used = {name for source in sources for name in re.findall(r"\bsession\.(\w+)", source)}
    playing = {"plan", "series", "snapshot", "pump", "send", "rematch", "close"}
    assert used == playing | {"fit", "teach", "use_camera"}


@pytest.mark.parametrize(("folder", "other"), [("tests", "benchmarks"), ("benchmarks", "tests")])
def test_tests_and_benchmarks_do_not_import_each_other(folder, other):
    statement = re.compile(rf"^\s*(from|import) {other}\b", re.MULTILINE)
    files = (Path(__file__).parents[1] / folder).rglob("*.py")
    assert [it.name for it in files if statement.search(it.read_text(encoding="utf-8"))] == []


def test_nothing_imports_a_network_library():
    assert [pair for pair in IMPORTS if pair[1].split(".")[0] in NETWORK] == []


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], {*HEAVY, "numpy"}),
        (["solve", "well"], set(HEAVY)),
        (["play", "--help"], set(HEAVY)),
        (["demo", "--headless"], set(HEAVY)),
    ],
)
def test_a_light_command_loads_no_heavy_library(words, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "handmorra", *words]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "handmorra.cli.main" in loaded
    assert loaded & unwanted == set()


def test_the_public_names_are_just_these():
    assert dir(handmorra) == [
        *("Game", "HandReader", "HandReading", "HandmorraError", "Opponent", "Recording"),
        *("load_game", "load_recording", "make_opponent", "play_match"),
    ]
    assert all(callable(getattr(handmorra, name)) for name in dir(handmorra))
