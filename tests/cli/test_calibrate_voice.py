import pytest
import soundfile
from scipy.signal import resample_poly

from handmorra.storage.profiles import list_profiles, load_profile
from handmorra.voice.recognizer import WordRecognizer
from tests.support.words import room, spoken


def record(folder, number, word=None, suffix=".wav"):
    (folder / str(number)).mkdir(parents=True)
    sound = resample_poly(spoken(int(number) if word is None else word, 1), 3, 1)
    with (folder / str(number) / f"1{suffix}").open("wb") as file:
        soundfile.write(file, sound, 48_000, format=suffix[1:].upper())
    return folder


@pytest.fixture
def teach(run):
    return lambda folder, *more: run("calibrate", "--voice", "--from", folder, *more)


def voice_of(name="default"):
    return load_profile(name, pytest.fail).voice


def test_it_learns_a_subset_and_then_adds_to_it(teach, tmp_path):
    first = record(record(tmp_path / "vóci", 2), "07", suffix=".FLAC")
    (first / "2" / "._1.wav").write_text("litter")
    (first / "2" / "notes.txt").write_text("said twice")
    ran = teach(first, "--profile", "ann")
    assert (ran.status, ran.err) == (0, "")
    assert "heard in English or Italian: 0, 1, 3, 4, 5, 6, 8, 9, 10." in ran.out
    ran = teach(record(tmp_path / "more", 10), "--profile", "ann")
    assert ran.out.count("(kept)") == 2
    recognizer = WordRecognizer("en", voice_of("ann"))
    assert [recognizer.recognize(spoken(n)) for n in (2, 7, 10)] == [2, 7, 10]


def test_it_warns_of_words_that_lie_close(teach, tmp_path):
    ran = teach(record(record(tmp_path / "in", 2), 3, word=2))
    assert ran.status == 0
    assert "2 and 3 sound alike" in ran.out


def test_bad_files_are_reported_and_the_rest_learnt(teach, tmp_path):
    folder = record(record(tmp_path / "in", 2), "seven", word=7)
    (folder / "2" / "broken.wav").write_text("no")
    soundfile.write(folder / "2" / "quiet.wav", room(1), 16_000)
    ran = teach(folder)
    assert ran.status == 2
    assert all(name in ran.err for name in ("broken.wav", "quiet.wav", "seven"))
    assert voice_of().numbers == (2,)


def test_a_failed_run_leaves_the_profile_whole(teach, tmp_path):
    teach(record(tmp_path / "good", 2))
    before = voice_of()
    (tmp_path / "bad" / "2").mkdir(parents=True)
    (tmp_path / "bad" / "2" / "1.wav").touch()
    ran = teach(tmp_path / "bad")
    assert (ran.status, ran.out) == (2, "")
    assert "Nothing was changed" in ran.err
    assert voice_of() == before


@pytest.mark.parametrize(
    ("name", "message"), [("absent", "not a folder"), ("in", "no sound to learn from")]
)
def test_a_folder_with_no_calls(teach, tmp_path, name, message):
    record(tmp_path / "in", 11, word=1)
    ran = teach(tmp_path / name)
    assert ran.status == 2
    assert message in ran.err
    assert list_profiles() == []
