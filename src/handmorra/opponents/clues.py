"""What is said of a player's habit: by the coach, and by a rival that has just scored on it."""

from dataclasses import dataclass

from handmorra.games import Game, ShapeGame
from handmorra.locale import N_, _, ngettext, spoken

# Recordings hold the keys of these two tables, so a key never changes.
_DEEDS = {
    # Translators: {sign} is a sign's name with no article, or a count such as "3 fingers".
    "showed": N_("You showed {sign}."),
    "guessed": N_("You guessed {sign}."),
    "kept_shape": N_("You kept the same shape."),
    "kept_fingers": N_("You kept the same fingers."),
    "kept_guess": N_("You kept the same guess."),
    "changed_shape": N_("You changed your shape."),
    "changed_fingers": N_("You changed your fingers."),
    "changed_guess": N_("You changed your guess."),
    "copied_shape": N_("You copied your rival's last shape."),
    "copied_fingers": N_("You copied your rival's last fingers."),
    "copied_guess": N_("You copied your rival's last guess."),
    "beat_own": N_("You showed what beats your own last shape."),
    "beat_rival": N_("You showed what beats your rival's last shape."),
    "lost_to_own": N_("You showed what loses to your own last shape."),
    "lost_to_rival": N_("You showed what loses to your rival's last shape."),
    "raised_fingers": N_("You showed one finger more."),
    "raised_guess": N_("You guessed one finger more."),
    "lowered_fingers": N_("You showed one finger fewer."),
    "lowered_guess": N_("You guessed one finger fewer."),
    "followed_fingers": N_("You showed what your rival last guessed."),
    "followed_guess": N_("You guessed your rival's last fingers."),
    "two_back_shape": N_("You went back to your shape of two rounds before."),
    "two_back_fingers": N_("You went back to your fingers of two rounds before."),
    "two_back_guess": N_("You went back to your guess of two rounds before."),
    "three_back_shape": N_("You went back to your shape of three rounds before."),
    "three_back_fingers": N_("You went back to your fingers of three rounds before."),
    "three_back_guess": N_("You went back to your guess of three rounds before."),
}
_GROUNDS = {
    # Translators: each of these follows a sentence such as "You showed paper." {hits} is never 1.
    "always": N_("You did so {hits} times in {occasions}."),
    "lost": N_("After losing, you did so {hits} times in {occasions}."),
    "won": N_("After winning, you did so {hits} times in {occasions}."),
    "tied": N_("After a tie, you did so {hits} times in {occasions}."),
    "own_showed": N_("After showing {after}, you did so {hits} times in {occasions}."),
    "own_guessed": N_("After guessing {after}, you did so {hits} times in {occasions}."),
    "rival_showed": N_("After your rival showed {after}, you did so {hits} times in {occasions}."),
    "rival_guessed": N_(
        "After your rival guessed {after}, you did so {hits} times in {occasions}."
    ),
    # These rest on no count.
    "people": N_("People often do at such a moment."),
    "outguessing": N_("You thought one step ahead, and your rival two."),
    "rhythm": N_("That was in time with your own rhythm."),
    "so_far": N_("Your play so far suggested it."),
    "like_rounds": N_("You did the same before, after rounds like these."),
}


@dataclass(frozen=True)
class Clue:
    """What a player did, and the ground for expecting it. It is data, for any language to say."""

    deed: str
    ground: str
    # The signs that the deed and the ground name, if they name one.
    sign: str = ""
    after: str = ""
    hits: int = 0
    occasions: int = 0

    def words(self, game: Game) -> str | None:
        """None for a deed or a ground that only another release knows."""
        if self.deed not in _DEEDS or self.ground not in _GROUNDS:
            return None
        words = f"{_(_DEEDS[self.deed])} {_(_GROUNDS[self.ground])}"
        if (self.deed, self.ground) == ("showed", "always"):
            words = ngettext(
                "You showed {sign} {hits} time in {occasions}.",
                "You showed {sign} {hits} times in {occasions}.",
                self.hits,
            )
        signs = {"sign": value_name(game, self.sign), "after": value_name(game, self.after)}
        return words.format(hits=figure(self.hits), occasions=figure(self.occasions), **signs)


def habit_words(game: Game, clue: Clue | None, recorded: str | None) -> str | None:
    """A round's habit in the window's language. Older recordings have only the English sentence."""
    return (clue and clue.words(game)) or recorded


def value_name(game: Game, value: str) -> str:
    """A shape or a count as it stands in a sentence: "paper", "3 fingers"."""
    if game.calling and value in game.signs:
        return ngettext("{count} finger", "{count} fingers", int(value)).format(count=value)
    return game.sign_name(value)


def value_noun(game: Game, value: str) -> str:
    """The same with "the well", for a sentence in which "Show well" would be misread."""
    return game.noun(value) if isinstance(game, ShapeGame) else value_name(game, value)


def figure(count: float) -> str:
    """A whole number as the language writes it."""
    from babel.numbers import format_decimal

    return format_decimal(round(count), locale=spoken())
