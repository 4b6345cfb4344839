import pytest
from pytest import approx


def test_json_has_the_promised_keys(run):
    (record,) = run("solve", "well", "--json").records
    moves, mix = ["paper", "scissors", "stone", "well"], approx([1 / 3, 1 / 3, 0, 1 / 3])
    assert record == {
        "rows": moves,
        "columns": moves,
        "value": 0,
        "row_mix": mix,
        "column_mix": mix,
    }


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("well", ["Value: 0", "stone (weakly, by well)", "mix is unique"]),
        ("morra3", ["5/12", "4 corners", "16/37", "20/47", "25/61"]),
        ("morra", ["1/6", "not unique"]),
    ],
)
def test_a_game_in_words(run, name, words):
    out = run("solve", name).out
    assert [phrase for phrase in words if phrase not in out] == []


def test_what_is_skipped_is_named_on_standard_error_beside_the_json(run, tmp_path):
    path = tmp_path / "pivot.csv"
    path.write_bytes("Монета\n;орёл;решка\nорёл;1;-1\nрешка;-1;3\nИтого;0;2\n".encode("cp1251"))
    ran = run("solve", path, "--json")
    assert (ran.records[0]["rows"], ran.records[0]["value"]) == (["орёл", "решка"], approx(1 / 3))
    for words in ("Windows-1251", "skipped: line 1", "'Итого' was left out"):
        assert words in ran.err


@pytest.mark.parametrize("command", [["solve"], ["simulate", 1, 1, "--rounds", 1, "--game"]])
def test_a_game_file_whose_encoding_is_guessed_says_so(run, tmp_path, command):
    path = tmp_path / "game.toml"
    path.write_bytes('name = "Été"\nwins = [["éléphant", "écrase", "homme"]]'.encode("cp1252"))
    ran = run(*command, path)
    assert (ran.status, "éléphant" in ran.out) == (0, True)
    assert "was read as Windows-125" in ran.err


def test_a_file_shows_both_sides_and_its_labels_stay_text(run, tmp_path):
    path = tmp_path / "odds.csv"
    path.write_text(";[bold]one;two\n\x9b31mone;2;-3\n[/x]two;-3;4\n", "utf-8")
    ran = run("solve", path)
    assert ran.status == 0
    for words in ("Value: -1/12", "Column player", "7/12", "[bold]one", "[/x]two"):
        assert words in ran.out
    assert "\x9b" not in ran.out


@pytest.mark.parametrize(
    ("name", "cause"), [("chess", "well, rps"), ("no.csv", "does not exist"), (".", "folder")]
)
def test_what_cannot_be_solved_is_refused(run, name, cause):
    ran = run("solve", name, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
