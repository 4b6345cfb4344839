import json
import shutil
from dataclasses import fields, replace
from pathlib import Path

import pytest

from handmorra.atomic import StorageError
from handmorra.storage.settings import Settings, load_settings, settings_problem, update_settings

SAMPLE = Path(__file__).parent / "samples" / "settings-1.json"
VERSION_1 = Settings(
    game="morra",
    opponent="adaptive",
    points={"well": 3, "morra": 16},
    tempo={"morra": 45.5},
    trigger="pump",
    camera=2,
    input="mouse",
    calls="voice",
    language="it",
    players=2,
    computers=2,
    teams=True,
    profiles=("Zoë", "default"),
    muted=True,
    fullscreen=True,
    practised=("well", "morra"),
)


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.json"


def test_with_no_file_the_defaults_hold_and_nothing_is_made(home):
    assert load_settings(pytest.fail) == Settings()
    assert not home.exists()


def test_version_1_is_read(path):
    shutil.copy(SAMPLE, path)
    assert load_settings(pytest.fail) == VERSION_1


def test_version_2_is_read(path):
    shutil.copy(SAMPLE.with_name("settings-2.json"), path)
    assert load_settings(pytest.fail) == replace(VERSION_1, left_handed=True)


def test_every_field_is_stored(path):
    update_settings(lambda _: VERSION_1, pytest.fail)
    assert load_settings(pytest.fail) == VERSION_1
    assert set(json.loads(path.read_bytes())) == {"version", *(f.name for f in fields(Settings))}


def test_unknown_keys_are_kept_and_missing_ones_default(path):
    path.write_text('{"version": 1, "theme": {"name": "dusk"}, "muted": true}')
    assert update_settings(lambda s: replace(s, camera=1), pytest.fail) == Settings(
        camera=1, muted=True
    )
    assert json.loads(path.read_bytes())["theme"] == {"name": "dusk"}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("game", "chess"),
        ("camera", True),
        ("muted", "no"),
        ("camera", float("inf")),
        ("tempo", {"morra": float("nan")}),
        ("points", {"well": 0}),
        ("profiles", ["../a"]),
        ("profiles", [1, "Bo"]),
    ],
)
def test_a_wrong_value_is_named_and_costs_only_itself(path, key, value):
    path.write_text(text := json.dumps(json.loads(SAMPLE.read_bytes()) | {key: value}))
    warnings, problem = [], settings_problem()
    assert load_settings(warnings.append) == replace(VERSION_1, **{key: getattr(Settings(), key)})
    (warning,) = warnings
    assert f"'{key}" in problem and warning.startswith(problem)
    assert path.with_name("settings.json.damaged-1").read_text() == text


def test_one_games_wrong_points_leave_the_others(path):
    path.write_text('{"version": 1, "points": {"well": "many", "morra": 16.0}}')
    warnings = []
    assert load_settings(warnings.append).points == {"morra": 16}
    assert "replaced: 'points.well'" in warnings[0]


def test_values_as_people_type_them(path):
    path.write_text('{"version": 1.0, "game": " Morra ", "camera": 2.0}')
    settings = load_settings(pytest.fail)
    assert (settings.game, repr(settings.camera)) == ("morra", "2")


def test_newer_settings_do_not_stop_the_game_and_are_left_alone(path):
    path.write_text(text := '{"version": 99, "game": 7}')
    warnings = []
    assert load_settings(warnings.append) == Settings()
    assert "Upgrade" in warnings[0]
    with pytest.raises(StorageError, match="Upgrade"):
        update_settings(lambda s: s, pytest.fail)
    assert path.read_text() == text


def test_what_could_not_be_read_back_is_not_written(path):
    with pytest.raises(StorageError, match="cannot be saved: 'camera'"):
        update_settings(lambda s: replace(s, camera=-1), pytest.fail)
    assert not path.exists()
