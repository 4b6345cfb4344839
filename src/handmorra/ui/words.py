"""How the screen words what the referee reports."""

from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.games.game import folded
from handmorra.hands.classify.reader import played
from handmorra.hands.reading import NONE, Reading
from handmorra.referee.setup import Setup

# What each hand is labelled with, when calls are made by hand.
THROW, GUESS = "Throw", "Guess"
GUESS_QUESTION = "How many fingers will your rival show?"
INPUT_NAMES = {"camera": "Camera", "mouse": "Mouse and keys"}
LANGUAGES = {"en": "English", "it": "Italiano"}
WORDS = {
    "en": ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    "it": (
        "zero", "uno", "due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove", "dieci"
    ),
}  # fmt: skip
# Letters of a name that can be read where there is little room.
NAME_LETTERS = 16
_BUILT_IN_TITLES = {folded(load_game(name).title) for name in GAME_NAMES}


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def short_name(name: str) -> str:
    return name if len(name) <= NAME_LETTERS else f"{name[: NAME_LETTERS - 1].rstrip()}…"


def listed_title(key: str, title: str) -> str:
    """A game's title in a list, where the user's own must not pass for its built-in namesake."""
    is_namesake = key not in GAME_NAMES and folded(title) in _BUILT_IN_TITLES
    return f"{title} (yours)" if is_namesake else title


def sign_name(sign: str) -> str:
    if sign.isdigit():
        return {"0": "Fist", "1": "1 finger"}.get(sign, f"{sign} fingers")
    return sentence(sign)


def label_of(reading: Reading) -> str:
    """The live label over a hand."""
    return _no_move(reading) if played(reading) == NONE else sign_name(reading.sign)


def count_of(reading: Reading) -> str:
    """The live label for a count, as a bare digit."""
    return reading.sign if played(reading).isdigit() else _no_move(reading)


def _no_move(reading: Reading) -> str:
    """The label for no move. In Three-finger a fist is only waiting, so it gets no "?"."""
    return sign_name("0") if reading.sign == NONE and reading.fingers == 0 else "?"


def figures_of(game: Game) -> tuple[str, ...]:
    """The signs to choose from. A fist that counts as 1 is not offered beside the 1."""
    return tuple(map(str, game.calling.guesses)) if game.calling else game.signs


def side_name(setup: Setup, seat: int) -> str:
    """Whoever wins or loses with this seat: the seat itself, or its pair."""
    return " and ".join(member.name for member in setup.team_of(seat))


def pair_name(setup: Setup, seat: int) -> str:
    """A short name for this seat's pair, whichever of the two is up."""
    if any(member.is_you for member in setup.team_of(seat)):
        return "Your pair"
    return "Rival pair" if setup.players == 1 else f"Pair {setup.seat(seat).team + 1}"


def call_verb(game: Game) -> str:
    """In the past tense. A total is called, and the rival's fingers alone are guessed."""
    return "called" if game.calling and game.calling.is_total else "guessed"


def number_word(setup: Setup, number: int) -> str:
    """A call as it is said in the match's language."""
    return WORDS[setup.language][number]


def call_prompt(setup: Setup) -> str:
    """How morra's call is asked for, on the rules card, in the lesson and in a match."""
    if setup.calls == "hand":
        return f"{GUESS_QUESTION} Show it with your {setup.calling_side} hand."
    if setup.calls == "keys":
        return GUESS_QUESTION
    if setup.game.calling and setup.game.calling.is_total:
        return "How many fingers will both hands show? Shout it on the beat."
    return f"{GUESS_QUESTION} Shout it on the beat."
