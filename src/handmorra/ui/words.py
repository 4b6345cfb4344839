"""How the screen words what the referee reports."""

import re

from handmorra.games import GAME_NAMES, SHAPES, Game, folded, load_game
from handmorra.games.custom import EXAMPLE_KEY
from handmorra.hands import NONE, Reading
from handmorra.hands.classify.reader import played
from handmorra.locale import N_, _, all_of, ngettext, pgettext
from handmorra.referee import Setup
from handmorra.storage.profiles import DEFAULT_NAME

# What each hand is labelled with, when calls are made by hand.
# Translators: nouns, over the hand that throws and the hand that guesses the rival's fingers.
THROW, GUESS = N_("Throw"), N_("Guess")
# The numbers in each language of spoken calls, which need not be the screen's.
WORDS = {
    "en": ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    "it": (
        "zero", "uno", "due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove", "dieci"
    ),
}  # fmt: skip
# Letters of a name that can be read where there is little room.
NAME_LETTERS = 16


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def short_name(name: str) -> str:
    return name if len(name) <= NAME_LETTERS else f"{name[: NAME_LETTERS - 1].rstrip()}…"


def person_name(name: str) -> str:
    """An unnamed guest is stored in English. Any other name is its owner's own."""
    guest = re.fullmatch(r"Player (\d)", name)
    return _("Player {number}").format(number=guest[1]) if guest else name


def profile_label(name: str) -> str:
    # Translators: the profile of whoever has made none of their own.
    return pgettext("a profile's name", "default") if name == DEFAULT_NAME else name


def listed_title(key: str, title: str) -> str:
    """A game's title in a list, where the user's own must not pass for its built-in namesake."""
    if key in (*GAME_NAMES, EXAMPLE_KEY):
        return _(title)
    is_namesake = any(folded(title) == folded(load_game(it).shown_title) for it in GAME_NAMES)
    return _("{game} (yours)").format(game=title) if is_namesake else title


def sign_name(sign: str, game: Game | None = None) -> str:
    """As a label. The signs of a user's `game` keep the names that its file gives them."""
    if sign == "0":
        return _("Fist")
    if sign.isdigit():
        return ngettext("{count} finger", "{count} fingers", int(sign)).format(count=sign)
    return sentence(game.sign_name(sign) if game else _(sign) if sign in SHAPES else sign)


def label_of(reading: Reading, game: Game | None = None) -> str:
    """The live label over a hand."""
    return _no_move(reading) if played(reading) == NONE else sign_name(reading.sign, game)


def count_of(reading: Reading) -> str:
    """The live label for a count, as a bare digit."""
    return reading.sign if played(reading).isdigit() else _no_move(reading)


def _no_move(reading: Reading) -> str:
    """The label for no move. In Three-finger a fist is only waiting, so it gets no "?"."""
    return sign_name("0") if reading.sign == NONE and reading.fingers == 0 else "?"


def figures_of(game: Game) -> tuple[str, ...]:
    """The signs to choose from. A fist that counts as 1 is not offered beside the 1."""
    return tuple(map(str, game.calling.guesses)) if game.calling else game.signs


def seat_name(setup: Setup, seat: int) -> str:
    """As a label. "You" needs sentences of its own."""
    it = setup.seat(seat)
    if it.is_you:
        return pgettext("a seat's name", "You")
    return person_name(it.name) if it.is_person else it.name


def short_seat_name(setup: Setup, seat: int) -> str:
    return short_name(seat_name(setup, seat))


def side_name(setup: Setup, seat: int) -> str:
    """Whoever wins or loses with this seat: the seat itself, or its pair."""
    return all_of([seat_name(setup, member.number) for member in setup.team_of(seat)])


def pair_name(setup: Setup, seat: int) -> str:
    """A short name for this seat's pair, whichever of the two is up."""
    if any(member.is_you for member in setup.team_of(seat)):
        return _("Your pair")
    if setup.players == 1:
        return _("Rival pair")
    return _("Pair {number}").format(number=setup.seat(seat).team + 1)


def goal_of(setup: Setup) -> str:
    words = ngettext("A match to {count} point", "A match to {count} points", setup.points)
    return words.format(count=setup.points)


def streak_of(days: int) -> str:
    return ngettext("{count} day in a row", "{count} days in a row", days).format(count=days)


def number_word(setup: Setup, number: int) -> str:
    """A call as it is said in the match's language."""
    return WORDS[setup.language][number]


def call_prompt(setup: Setup) -> str:
    """How morra's call is asked for, on the rules card, in the lesson and in a match."""
    if setup.calls == "hand" and setup.calling_side == "left":
        return _("How many fingers will your rival show? Show it with your left hand.")
    if setup.calls == "hand":
        return _("How many fingers will your rival show? Show it with your right hand.")
    if setup.calls == "keys":
        return _("How many fingers will your rival show?")
    if setup.game.calling and setup.game.calling.is_total:
        return _("How many fingers will both hands show? Shout it on the beat.")
    return _("How many fingers will your rival show? Shout it on the beat.")
