import pytest

from handmorra import HandmorraError
from handmorra.storage.games import find_game, game_by_key, games_folder, own_games


@pytest.fixture
def folder():
    games_folder().mkdir(parents=True)
    (games_folder() / "Pets.TOML").write_text('name = "Cat, dog"\nwins = [["dog", "bites", "cat"]]')
    return games_folder()


def test_without_a_folder_there_is_only_the_example():
    assert [game.title for game in own_games(pytest.fail)] == ["Lizard-Spock"]


def test_a_bad_file_is_named_and_hides_no_other(folder):
    (folder / "bad.toml").write_text("name = ")
    (folder / "notes.txt").write_text("no game")
    warnings = []
    assert [game.title for game in own_games(warnings.append)] == ["Lizard-Spock", "Cat, dog"]
    assert len(warnings) == 1 and "bad.toml" in warnings[0]


def test_a_game_is_found_by_its_title_or_its_files_name(folder):
    assert find_game("pets") == find_game("CAT, DOG") == find_game(str(folder / "Pets.TOML"))
    with pytest.raises(HandmorraError, match="no game called 'fish'"):
        find_game("fish")


def test_a_file_with_a_built_in_games_title_is_found_by_it(folder):
    (folder / "mine.toml").write_text('name = "Classic"\nwins = [["a", "x", "b"]]')
    assert find_game("classic", pytest.fail).moves == ("a", "b")
    assert find_game("rps", pytest.fail).moves == ("paper", "scissors", "stone")


@pytest.mark.parametrize(("stem", "name"), [("mine", "Well"), ("well", "Mine")])
def test_a_short_name_stays_built_in_and_names_the_file_that_it_hides(run, folder, stem, name):
    (folder / f"{stem}.toml").write_text(f'name = "{name}"\nwins = [["a", "x", "b"]]')
    ran = run("solve", "well")
    assert ran.status == 0 and "scissors" in ran.out
    assert ran.err.count("built-in") == 1 and f"{stem}.toml" in ran.err
    ran = run("simulate", "1", "1", "1", "1", "--rounds", "10")
    assert ran.status == 0 and "built-in" not in ran.err


def test_a_setting_falls_back_to_the_well_once_its_file_has_gone(folder):
    key = find_game("pets").key
    assert game_by_key(key).title == "Cat, dog"
    (folder / "Pets.TOML").unlink()
    assert game_by_key(key).name == "well"


def test_a_file_in_a_code_page_is_listed_with_a_warning_each_time(folder):
    (folder / "old.toml").write_bytes('name = "Café"\nwins = [["a", "x", "b"]]'.encode("cp1252"))
    for _ in range(2):
        warnings = []
        assert "Café" in [game.title for game in own_games(warnings.append)]
        assert len(warnings) == 1 and "old.toml was read as" in warnings[0]


def test_a_setting_finds_its_game_though_another_file_has_the_games_name(folder):
    (folder / "cat-dog.toml").write_text('name = "Other"\nwins = [["a", "x", "b"]]')
    assert game_by_key(find_game("pets").key).title == "Cat, dog"
