import codecs
import errno
import json
import os
import random
import subprocess
import sys
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from handmorra.analysis.record import Entry, Finish, Record
from handmorra.atomic import StorageError
from handmorra.errors import HandmorraError
from handmorra.games.shapes import SHAPES
from handmorra.hands.classify.fit import appearance_of
from handmorra.hands.hand import APPEARANCE_SIZE
from handmorra.storage import document
from handmorra.storage.profiles import (
    MAX_PROFILE_BYTES,
    Profile,
    checked_name,
    chosen_profile,
    delete_profile,
    list_profiles,
    load_profile,
    name_problem,
    update_profile,
)
from handmorra.storage.settings import load_settings

SAMPLES = Path(__file__).parent / "samples"
MATCHES = tuple(Entry(id=it, game="well", finish=Finish(it)) for it in ("won", "lost", "drawn"))


def sample():
    return (SAMPLES / "profile-1.json").read_text("utf-8")


def late(profile):
    return replace(profile, delay=0.25)


@pytest.fixture
def path(home):
    (home / "profiles").mkdir(parents=True)
    return home / "profiles" / "ann.json"


def test_version_1_is_read_whole(path):
    path.write_text(sample())
    profile = load_profile("ann", pytest.fail)
    assert profile.delay == 0.08
    assert set(profile.fits["shapes"].examples) == {"paper", "scissors", "stone", "well"}
    assert set(profile.fits["counts"].examples) == {"2"}
    assert profile.voice.numbers == (2, 7)
    assert {move for played in profile.memories["well"].rounds() for move in played} <= set(SHAPES)
    assert profile.memories["well"].rounds()


def test_version_2_is_read_whole(path):
    """Its hands are from a video by CoderEnko007 (Apache-2.0)."""
    path.write_bytes(stored := (SAMPLES / "profile-2.json").read_bytes())
    fit = load_profile("ann", pytest.fail).fits["shapes"]
    assert (set(fit.examples), set(fit.corrected), fit.throws_learnt) == (
        {"paper", "salute"},
        {"scissors"},
        2,
    )
    update_profile("ann", lambda profile: profile, pytest.fail)
    assert json.loads(path.read_bytes())["fits"] == json.loads(stored)["fits"]


def test_version_3_is_read_whole(path):
    """Its hands are from the same video."""
    path.write_bytes(stored := (SAMPLES / "profile-3.json").read_bytes())
    examples = load_profile("ann", pytest.fail).fits["shapes"].examples
    assert {len(appearance_of(it)) for it in examples["paper"]} == {APPEARANCE_SIZE}
    update_profile("ann", lambda profile: profile, pytest.fail)
    assert json.loads(path.read_bytes())["fits"] == json.loads(stored)["fits"]


def test_version_1_is_saved_as_version_3_with_nothing_lost(path):
    path.write_text(sample())
    before = load_profile("ann", pytest.fail)
    update_profile("ann", lambda profile: profile, pytest.fail)
    assert json.loads(path.read_bytes())["version"] == 3
    assert load_profile("ann", pytest.fail) == before != Profile("ann")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_profile_saved_by_an_editor_is_the_same(path, encoding):
    stored = json.loads(sample()) | {"note": "Zoë's"}
    text = json.dumps(stored, indent=4, sort_keys=True, ensure_ascii=False)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    update_profile("ann", lambda profile: profile, pytest.fail)
    assert load_profile("ann", pytest.fail).voice.numbers == (2, 7)
    assert json.loads(path.read_bytes())["note"] == "Zoë's"


def test_whole_numbers_may_be_saved_as_decimals(path):
    path.write_text(sample())
    whole = load_profile("ann", pytest.fail)
    path.write_text(sample().replace('"version": 1', '"version": 1.0'))
    assert load_profile("ann", pytest.fail) == whole != Profile("ann")


def test_the_next_save_clears_what_a_killed_game_left(path, home):
    stale = [folder / ".0123456789abcdef.tmp" for folder in (home, path.parent)]
    for file in (*stale, home / ".mine.tmp"):
        file.write_text("{")
    update_profile("ann", late, pytest.fail)
    assert list(home.rglob("*.tmp")) == [home / ".mine.tmp"]


def test_the_default_profile_need_not_exist(home):
    assert chosen_profile(None, pytest.fail) == Profile("default")
    assert not home.exists()
    update_profile("default", late, pytest.fail)
    assert chosen_profile(None, pytest.fail).delay == 0.25
    with pytest.raises(HandmorraError, match=r"no profile called 'bob'\. Choose from default"):
        chosen_profile("bob", pytest.fail)


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "李明",
        "Mary Ann",
        "J. R.",
        "[b]$x$",
        "connie",
        "🙂" * 40,
        "山田\u3000太郎",
        "Jean\u00a0Luc",
    ],
)
def test_ordinary_names_work(name):
    update_profile(name, late, pytest.fail)
    assert list_profiles() == [name]
    assert load_profile(name, pytest.fail) == Profile(name, delay=0.25)
    delete_profile(name)
    assert list_profiles() == []


def test_case_and_composition_do_not_make_another_profile():
    update_profile("Zoë", lambda profile: profile, pytest.fail)
    update_profile(unicodedata.normalize("NFD", "ZOË"), late, pytest.fail)
    assert list_profiles() == ["Zoë"]
    assert load_profile("zoë", pytest.fail) == Profile("Zoë", delay=0.25)


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "..",
        "../a",
        "..\\a",
        "/a",
        "C:a",
        "NUL",
        "com1.x",
        "a\0",
        "a\u2028b",
        "太郎\u3000",
        "\x1b[2J",
        "\udce9",
        "a" * 41,
    ],
    ids=ascii,
)
def test_unsafe_names_are_refused_before_anything_is_touched(home, name):
    for use in (load_profile, lambda name, warn: update_profile(name, late, warn)):
        with pytest.raises(HandmorraError, match="cannot be called"):
            use(name, pytest.fail)
    assert not home.exists()


@given(st.text() | st.text("./\\: aCON"))
def test_no_name_leaves_the_folder(name):
    if not name_problem(name):
        file = f"{checked_name(name)}.json"
        assert Path(file).parts == (file,)
        assert len(file.encode()) < 240


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (bytes(500), "not a text file"),
        (b'{"version": 1, "fits": {"sha', "not valid JSON"),
        (b"[1]", "no JSON object"),
        (b"[" * 100_000, "nested deeper"),
        (b" " * (MAX_PROFILE_BYTES + 1), "larger than the limit of 8 MB"),
    ],
    ids=["empty", "zeros", "cut", "list", "deep", "huge"],
)
def test_a_damaged_profile_is_set_aside_and_never_overwritten(path, content, words):
    warnings = []
    path.write_bytes(content)
    assert load_profile("ann", warnings.append) == Profile("ann")
    path.write_bytes(b"damaged again")
    update_profile("ann", late, warnings.append)
    assert words in warnings[0]
    assert "set aside as ann.json.damaged-2" in warnings[1]
    assert path.with_name("ann.json.damaged-1").read_bytes() == content
    assert path.with_name("ann.json.damaged-2").read_bytes() == b"damaged again"
    assert list_profiles() == ["ann"]


@pytest.mark.parametrize(
    ("place", "value", "left"),
    [
        ("delay", 120, {"delay": 0}),
        ("delay", "0.1", {"delay": 0}),
        ("delay", float("nan"), {"delay": 0}),
        ("version", "1", {}),
        ("voice", {"version": 1, "words": 7}, {"voice": None}),
        ("best_tempos.murra", None, {}),
        ("fits.extra", [], {}),
        ("record.matches.1.finish", "Lost", {}),
        ("record.matches.1.seat", "left", {}),
        ("record.matches.2.finish", "fled", {"record": Record(MATCHES[:2])}),
    ],
)
def test_a_wrong_value_costs_only_itself_and_a_copy_is_kept(path, place, value, left):
    path.write_text(sample())
    more = {"record": Record(MATCHES), "best_tempos": {"morra": 85}}
    whole = update_profile("ann", lambda profile: replace(profile, **more), pytest.fail)
    stored = inner = json.loads(path.read_bytes())
    *outer, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in outer:
        inner = inner[key]
    inner[last] = value
    path.write_text(text := json.dumps(stored))
    warnings = []
    assert load_profile("ann", warnings.append) == replace(whole, **left)
    assert load_profile("ann", pytest.fail) == replace(whole, **left)
    assert len(warnings) == 1 and repr(place) in warnings[0]
    assert path.with_name("ann.json.damaged-1").read_text() == text


def test_a_damaged_profile_that_cannot_be_copied_stays(path, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(os, "fsync", refuse)
    path.write_text("{")
    warnings = []
    assert load_profile("ann", warnings.append) == Profile("ann")
    assert "left as it is" in warnings[0]
    with pytest.raises(StorageError, match="read-only"):
        update_profile("ann", late, pytest.fail)
    assert path.read_text() == "{"


def test_a_newer_profile_says_to_upgrade_and_is_left_alone(path):
    path.write_bytes(content := codecs.BOM_UTF8 + b'{"version": 99, "fits": "changed"}')
    with pytest.raises(HandmorraError, match="Upgrade"):
        load_profile("ann", pytest.fail)
    with pytest.raises(HandmorraError, match="Upgrade"):
        update_profile("ann", late, pytest.fail)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_a_change_that_fails_leaves_the_profile_and_frees_the_lock(path):
    update_profile("ann", late, pytest.fail)
    with pytest.raises(ZeroDivisionError):
        update_profile("ann", lambda profile: 1 / 0, pytest.fail)
    assert update_profile("ann", lambda profile: profile, pytest.fail).delay == 0.25


def test_a_folder_that_cannot_be_made_is_one_clear_error(home):
    home.touch()
    assert chosen_profile(None, pytest.fail) == Profile("default")
    with pytest.raises(StorageError, match=r"ann\.json cannot be saved"):
        update_profile("ann", late, pytest.fail)


def test_a_game_that_never_lets_go_is_one_clear_error(path, home, monkeypatch):
    monkeypatch.setattr(document, "LOCK_LIMIT", 0.01)
    with FileLock(home / ".lock"), pytest.raises(StorageError, match="another handmorra"):
        update_profile("ann", late, pytest.fail)


def test_two_games_at_once_lose_none_of_each_others_changes():
    script = """
import dataclasses, sys, time
from handmorra.games.shapes import SHAPES
from handmorra.storage.profiles import update_profile
def change(profile):
    time.sleep(0.002)
    return dataclasses.replace(profile, delay=profile.delay + 1 / 64)
print(flush=True)
input()
for _ in range(20):
    update_profile("ann", change, sys.exit)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as two:
        for game in (one, two):
            game.stdout.readline()
        for game in (one, two):
            game.stdin.write(b"\n")
    assert load_profile("ann", pytest.fail).delay == 40 / 64


ODD_VALUES = [
    None,
    True,
    -1,
    0.5,
    10**400,
    1e308,
    "",
    "é\ud800",
    "AAAA",
    [],
    [[]],
    [1],
    {},
    {"a": {}},
]


def mutate(value, chance):
    """The same JSON with one value, at any depth, replaced or removed."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.12:
        return chance.choice(ODD_VALUES)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = mutate(value[key], chance)
    return value


def scramble(data, chance):
    start = chance.randrange(len(data))
    return (
        data[:start] + chance.randbytes(chance.randrange(3)) + data[start + chance.randrange(9) :]
    )


@pytest.mark.parametrize("kind", ["profile", "settings"])
def test_fuzzed_files_are_read_refused_or_set_aside_but_never_lost(path, home, kind):
    chance, outcomes = random.Random(7), set()
    original = (SAMPLES / f"{kind}-1.json").read_bytes()
    file = path if kind == "profile" else home / "settings.json"
    aside = file.with_name(f"{file.name}.damaged-1")
    for trial in range(int(os.environ.get("HANDMORRA_FUZZ_TRIALS", 400))):
        if trial % 3:
            data = json.dumps(mutate(json.loads(original), chance)).encode()
        else:
            data = scramble(original, chance)
        file.write_bytes(data)
        warnings = []
        try:
            load_profile("ann", warnings.append) if kind == "profile" else load_settings(
                warnings.append
            )
        except HandmorraError as error:
            warnings.append(str(error))
        kept = aside if any("set aside" in warning for warning in warnings) else file
        assert kept.read_bytes() == data
        aside.unlink(missing_ok=True)
        outcomes.add(kept)
    assert outcomes == {file, aside}


@pytest.mark.parametrize("value", ["Lost", None, "A" * 172])
@pytest.mark.parametrize(
    ("version", "place"),
    [(2, "fits.shapes.familiar.paper"), (2, "fits.shapes.examples.paper"), (1, "voice.words.2")],
)
def test_a_damaged_example_or_take_goes_alone(path, version, place, value):
    stored = inner = json.loads((SAMPLES / f"profile-{version}.json").read_bytes())
    for key in place.split("."):
        inner = inner[key]
    path.write_text(json.dumps(stored))
    whole, warnings = load_profile("ann", pytest.fail), []
    inner.insert(0, inner[0] | {"noise": value} if version == 1 else value)
    path.write_text(json.dumps(stored))
    assert load_profile("ann", warnings.append) == whole
    assert f"'{place}.0" in warnings[0]


def test_a_sign_or_word_with_nothing_left_goes_alone(path):
    stored = json.loads(sample())
    stored["fits"]["shapes"]["examples"]["well"] = stored["voice"]["words"]["2"] = ["Lost"]
    stored["voice"]["words"]["99"] = stored["voice"]["words"]["7"]
    stored["fits"]["shapes"]["substitutes"] = ["well", None, "paper"]
    path.write_text(json.dumps(stored))
    profile = load_profile("ann", print)
    assert set(profile.fits["shapes"].examples) == {"paper", "scissors", "stone"}
    assert (profile.fits["shapes"].substitutes, profile.voice.numbers) == ({"paper"}, (7,))


@pytest.mark.parametrize("version", ["2", None, 0])
def test_a_wrong_version_changes_no_match_of_the_ladder(path, version):
    old = {"id": "a", "game": "well", "finish": "won", "is_ladder": True}
    matches = [old, old | {"id": "b", "is_single": False}]
    path.write_text(json.dumps({"version": version, "record": {"matches": matches}}))
    assert [it.is_single for it in load_profile("ann", print).record.matches] == [True, False]
