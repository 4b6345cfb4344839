import pytest

from handmorra import load_game, locale, make_opponent
from handmorra.games import GAME_NAMES
from handmorra.opponents.clues import Clue, habit_words
from handmorra.opponents.habits import habits_of


@pytest.mark.parametrize("game", [*map(load_game, GAME_NAMES)], ids=GAME_NAMES)
def test_every_habit_has_words_of_its_own(game):
    habits = [(it.reaction, it.situation) for it in habits_of(game)]
    clues = [Clue(what.deed, when.ground, what.sign, when.after, 4, 5) for what, when in habits]
    said = {clue.words(game) for clue in clues}
    assert len(said) == len(habits) and all(it.endswith("4 times in 5.") for it in said)


def test_the_window_hears_its_own_language_and_the_interface_english(monkeypatch):
    class Shouting(locale.NullTranslations):
        def gettext(self, message):
            return message.replace("paper", "CARTA")

    real = locale._catalogue
    monkeypatch.setattr(locale, "_catalogue", lambda it: Shouting() if it == "it" else real(it))
    monkeypatch.setattr(locale, "_spoken", "it")
    game = load_game("rps")
    sibyl = make_opponent("adaptive", game, 0)
    for _ in range(8):
        sibyl.observe(sibyl.choose(), "paper")
    stored = sibyl.explain("scissors", "paper")
    assert stored == "You showed paper 9 times in 9."
    assert "CARTA" in habit_words(game, sibyl.clue("scissors", "paper"), stored)


@pytest.mark.parametrize("clue", [None, Clue("winked", "always"), Clue("showed", "at dawn")])
def test_another_releases_habit_is_shown_as_it_was_recorded(clue):
    assert habit_words(load_game("rps"), clue, "You winked.") == "You winked."
