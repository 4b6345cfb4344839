import json
import re

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from handmorra import HandmorraError, load_game
from handmorra.games.custom import KEY_PATTERN, MAX_SIGNS, custom_game

ANIMALS = """name = "Elephant, man, ant"
wins = [
    ["elephant", "tramples", "man"],  # a comment, with ["brackets"]
    ["man", "squashes", "ant"],
    ["ant", "tickles", "elephant"],
]
"""


@pytest.fixture
def game_from(tmp_path):
    def load(text, encoding="utf-8"):
        (path := tmp_path / "game.toml").write_bytes(text.encode(encoding))
        return load_game(path)

    return load


def test_signs_come_in_order_of_first_appearance(game_from):
    game = game_from(ANIMALS)
    assert (game.name, game.moves) == ("Elephant, man, ant", ("elephant", "man", "ant"))
    assert game.payoffs.tolist() == [[0, 1, -1], [-1, 0, 1], [1, -1, 0]]
    assert game.verdict("ant", "man") == "Man squashes ant"


def test_a_pair_that_is_not_listed_ties(game_from):
    game = game_from('name = "x"\nwins = [["a", "v", "b"], ["b", "v", "c"]]')
    assert game.points("a", "c") == (0, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_case_spaces_and_the_way_of_saving_do_not_matter(game_from, encoding, newline):
    typed = ANIMALS.replace("wins", " WINS\u00a0").replace('["man"', '[" MAN\u00a0"')
    assert game_from(typed.replace("\n", newline), encoding) == game_from(ANIMALS)


def test_rock_and_stone_are_one_sign_that_needs_no_teaching(game_from):
    game = game_from('name = "x"\nwins = [["Rock", "v", "big dog"], ["BigDog", "v", "paper"], '
                     '["paper", "v", "stone"]]')  # fmt: skip
    assert (game.moves, game.taught_signs) == (("rock", "big dog", "paper"), ("big dog",))
    assert [game.parse_move(it) for it in ("STONE", " Big  Dog")] == ["rock", "big dog"]


def test_any_script_is_kept(game_from):
    game = game_from('name = "../虫拳"\nwins = [["蛇", "食べる", "蛙"], ["蛙", "ест", "ΟΔΟΣ"]]')
    assert (game.name, game.moves) == ("../虫拳", ("蛇", "蛙", "οδος"))
    assert game.parse_move("Οδοσ") == "οδος"
    assert game.key.replace("-", "").isalnum() and game.key.isascii()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"man", "squashes", "ant"', '"Man", "lifts", "elephant"', "line 4: in win 2, “Man lifts"),
        ('"tickles", "elephant"', '"tickles", " ANT"', "line 5: in win 3, ant cannot beat itself"),
        ("wins", "wnis", "line 2: 'wnis' is not a key"),
        ("wins", 'Name = "b"\nwins', 'line 2: "name" is given twice'),
        ("\n]\n", "\n]\n[rules]\n", "line 7: 'rules' is not a key"),
        ('name = "Elephant, man, ant"', "", 'has no "name"'),
        ('"Elephant, man, ant"', "3", "line 1: the name must be a text"),
        ("Elephant, man, ant", "n" * 81, "line 1: the name is longer than the limit of 80"),
        ('"squashes", ', "", "line 4: in win 2, a win is three texts"),
        ('["man", "squashes", "ant"]', '"man"', "line 4: in win 2, a win is three texts"),
        ("squashes", " ", "line 4: in win 2, a verb is empty"),
        ("squashes", r"\u001b[2J", "line 4: in win 2, a verb holds the control code U+001B"),
        ('["man"', '["None"', "cannot be called none"),
        ('["man"', '["3"', "3 is a count of fingers"),
        ('"squashes"', "squashes", "not valid TOML: Invalid value (at line 4"),
        ("wins = [", "wins = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_and_the_place_named(game_from, old, new, said):
    with pytest.raises(HandmorraError) as refusal:
        game_from(ANIMALS.replace(old, new))
    assert "game.toml" in str(refusal.value) and said in str(refusal.value)


def test_the_sixteenth_sign_is_one_too_many(game_from):
    def chain(signs):
        rows = ",\n".join(json.dumps([f"s{n}", "v", f"s{n + 1}"]) for n in range(signs - 1))
        return game_from(f'name = "x"\nwins = [{rows}]')

    assert len(chain(MAX_SIGNS).moves) == 15
    with pytest.raises(HandmorraError, match=r"line 16: .* s15 is one sign more than the limit"):
        chain(MAX_SIGNS + 1)


def test_a_key_follows_the_rules_and_is_never_a_built_in_games(game_from):
    keys = [
        game_from(f'name = "well"\nwins = {json.dumps([*map(list, wins)])}').key
        for wins in (["avb", "bvc"], ["bwc", "awb"], ["avb", "cvb"])
    ]
    assert keys[0] == keys[1] != keys[2] and "well" not in keys


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Classic", "rps"), ("THE WELL", "well"), ("three finger", "morra3"), ("Morra", "morra")],
)
def test_the_menus_titles_are_names_too(typed, name):
    assert load_game(typed).name == name


def test_lizard_spock_solves_to_a_fifth_each(run):
    (solved,) = run("solve", "lizard-spock", "--json").records
    assert solved["rows"] == ["scissors", "paper", "rock", "lizard", "spock"]
    assert solved["row_mix"] == pytest.approx([0.2] * 5) and solved["value"] == 0


WORDS = st.text(st.characters(categories=["L", "M", "N", "P", "S", "Z", "Cf"]), min_size=2)
PIECES = st.sampled_from([*"[]{}\"',=#\\\n\r\t\0 .", '"""', "name", "wins", "1", "\\ud800", "é"])


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, len(ANIMALS)), st.integers(0, 9), PIECES), max_size=4))
def test_a_mangled_file_is_a_fair_game_or_is_refused(tmp_path_factory, edits):
    text = ANIMALS
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    assert_game_or_refusal(tmp_path_factory, text.encode())


@given(st.binary())
def test_any_bytes_are_a_fair_game_or_are_refused(tmp_path_factory, data):
    assert_game_or_refusal(tmp_path_factory, data)


@settings(max_examples=200)
@given(WORDS, st.lists(st.tuples(WORDS, WORDS, WORDS), min_size=1, max_size=2))
def test_any_words_make_a_game_that_its_own_words_make_again(name, wins):
    """A recording holds the game's words, so reading them twice must change nothing."""
    try:
        game = custom_game(name, wins)
    except HandmorraError:
        reject()
    assert custom_game(game.name, [win[:3] for win in game.wins]) == game
    assert tuple(map(game.parse_move, game.moves)) == game.moves
    assert re.fullmatch(KEY_PATTERN, game.key)


def assert_game_or_refusal(tmp_path_factory, data):
    (path := tmp_path_factory.getbasetemp() / "fuzzed.toml").write_bytes(data)
    try:
        game = load_game(path)
    except HandmorraError as error:
        assert str(error).startswith(str(path))
    else:
        assert game.payoffs.any() and (game.payoffs == -game.payoffs.T).all()
