import numpy as np
import pytest
import soundfile

from handmorra.devices.media import kind_of, sounds
from handmorra.devices.media.sounds import read_sound
from handmorra.errors import HandmorraError
from handmorra.voice import RATE


def tone(rate):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate // 2) / rate)


def save(path, samples, rate, kind="WAV", depth="PCM_16"):
    with path.open("wb") as file:
        soundfile.write(file, samples, rate, depth, format=kind)
    return path


@pytest.mark.parametrize(
    ("name", "kind", "rate", "depth", "channels"),
    [
        ("a.wav", "WAV", 16_000, "PCM_16", 1),
        ("a.wav", "WAV", 8_000, "PCM_U8", 1),
        ("a.wav", "WAV", 8_000, "ULAW", 1),
        ("sétte 七.WAV", "WAV", 44_100, "PCM_24", 2),
        ("a.wav", "WAVEX", 48_000, "FLOAT", 6),
        ("a.wav", "RF64", 11_025, "DOUBLE", 1),
        ("A.FLAC", "FLAC", 96_000, "PCM_24", 2),
        ("really flac.wav", "FLAC", 22_050, "PCM_16", 1),
        ("a.mp3", "MP3", 44_100, "MPEG_LAYER_III", 1),
        ("a.raw", "WAV", 32_000, "PCM_32", 1),
    ],
)
def test_any_file_gives_the_same_sound(tmp_path, name, kind, rate, depth, channels):
    samples = np.tile(tone(rate)[:, None], channels)
    sound = read_sound(save(tmp_path / name, samples, rate, kind, depth))
    assert sound.dtype == np.float32
    assert sound[100:-100] == pytest.approx(tone(RATE)[100:-100], abs=0.02)


@pytest.mark.parametrize("other", [0, -1])
def test_a_dead_or_reversed_channel_does_not_silence_it(tmp_path, other):
    path = save(tmp_path / "a.wav", np.outer(tone(RATE), [other, 1]), RATE)
    assert np.abs(read_sound(path)).max() > 0.24


def test_values_that_are_no_numbers_are_silenced(tmp_path):
    path = save(tmp_path / "a.wav", np.array([0.5, np.nan, np.inf]), RATE, depth="FLOAT")
    assert list(read_sound(path)) == [0.5, 0, 0]


def test_a_wav_cut_short_gives_what_it_has(tmp_path):
    path = save(tmp_path / "a.wav", tone(RATE), RATE)
    path.write_bytes(path.read_bytes()[:-2000])
    assert len(read_sound(path)) == RATE // 2 - 1000


def half_a_flac(path):
    save(path, np.random.default_rng(0).uniform(-1, 1, RATE), RATE, "FLAC")
    path.write_bytes(path.read_bytes()[:RATE])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "Name a WAV"),
        (lambda path: path.touch(), "empty"),
        (lambda path: path.write_text("seven" * 100), "not a sound"),
        (half_a_flac, "damaged"),
        (lambda path: save(path, np.zeros(0), RATE), "no sound"),
        (lambda path: save(path, np.zeros(10), 5), "5 Hz"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, capfd, make, message):
    make(tmp_path / "bad.wav")
    with pytest.raises(HandmorraError, match=f"bad.wav.*{message}"):
        read_sound(tmp_path / "bad.wav")
    assert capfd.readouterr() == ("", "")


def test_a_phones_voice_memo_is_named_with_how_to_convert_it(tmp_path):
    (path := tmp_path / "Memo.M4A").write_bytes(b"\0\0\0\x1cftypM4A " + bytes(99))
    assert kind_of(path) == "sound"
    with pytest.raises(HandmorraError, match=r"a sound in M4A.*ffmpeg -i"):
        read_sound(path)


def test_the_limit_on_length(tmp_path, monkeypatch):
    monkeypatch.setattr(sounds, "LONGEST_SOUND", 1)
    with pytest.raises(HandmorraError, match="over 1 minutes"):
        read_sound(save(tmp_path / "a.flac", np.zeros(61 * 8000), 8000, "FLAC"))
