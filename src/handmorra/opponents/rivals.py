"""The rivals: a character over each strategy, the ladder of seven, and making one by name."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import cache, partial
from random import Random
from typing import Any

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.locale import N_, _
from handmorra.opponents import tells
from handmorra.opponents.adaptive import Adaptive
from handmorra.opponents.clues import Clue
from handmorra.opponents.opponent import Adapted, Equilibrium, Opponent
from handmorra.opponents.tells import Daily, DailyHabit, Habitual, Lapse, Tell
from handmorra.theory.mixes import Floats


class Mood(Enum):
    """When a rival speaks, from its own side: it has SCORED a round, or LOST the match."""

    GREETING = auto()
    SCORED = auto()
    CONCEDED = auto()
    # At match point: its own, or the player's.
    AHEAD_POINT = auto()
    BEHIND_POINT = auto()
    WON = auto()
    LOST = auto()


@dataclass(frozen=True, kw_only=True, eq=False)
class Rival:
    """A character over a strategy. Its hint and its lesson are worked out from a game's rules."""

    # What flags, settings and recordings call it.
    id: str
    name: str
    # Two messages. The second is a sentence for the menu that does not give the tell away.
    epithet: str
    blurb: str
    # A message for each mood, in order, with a bar between its lines. A bot says nothing.
    lines: tuple[str, ...] = ("",) * len(Mood)
    # Takes the game and a seed.
    strategy: Callable[[Game, int | None], Opponent]
    hint_in: Callable[[Game], str]
    lesson_in: Callable[[Game], str]
    # The daily rival is another one each day.
    day: date | None = None

    def hint(self, game: Game) -> str:
        """Its tell, and what to do about it. A match plays the game in its canonical order."""
        return self.hint_in(game.canonical)

    def lesson(self, game: Game) -> str:
        """What beating it shows, in a sentence."""
        return self.lesson_in(game.canonical)

    def line(self, mood: Mood, turn: int = 0) -> str:
        """Successive turns take the mood's lines in rotation."""
        lines = _(self.lines[list(Mood).index(mood)]).split("|")
        return lines[turn % len(lines)].strip()


def _with_tell(name: str, habit: partial[Habitual], **character: Any) -> Rival:
    tell = habit.keywords["tell"]
    hint, lesson = partial(tells.tell_hint, name, tell), partial(tells.tell_lesson, tell)
    character |= {"id": name.lower(), "name": name}
    return Rival(strategy=habit, hint_in=hint, lesson_in=lesson, **character)


# A tell alone wins half its matches against people who have not spotted it, so it is the lapses
# that make the foot of the ladder gentle and its top hard.
LADDER = (
    _with_tell(
        "Rocco",
        partial(Habitual, tell=Tell.FAVOURITE, faithfulness=0.72, lapse=Lapse.BLUNDER),
        epithet=N_("the stonemason"),
        blurb=N_("He knows what he likes, and sees no reason to change."),
        lines=(
            # Translators: a rival's lines, of up to 36 letters each, with a bar between them.
            N_("I know what I like. | Why change what works?"),
            N_("Solid. | Built to last. | Same as ever."),
            N_("Hm. | Just a chip. | That never happens."),
            N_("One more brick."),
            N_("I will not budge."),
            N_("Good old reliable. | Set in stone."),
            N_("Maybe I should try something else. | I have cracked."),
        ),
    ),
    _with_tell(
        "Vendetta",
        partial(Habitual, tell=Tell.ANSWER, faithfulness=0.8, lapse=Lapse.RANDOM),
        epithet=N_("the duellist"),
        blurb=N_("No throw of yours is forgiven, and none goes unanswered."),
        lines=(
            N_("I forget nothing. | En garde!"),
            N_("That is for last time! | Avenged! | Riposte!"),
            N_("You will pay for that. | Touché. | I shall remember."),
            N_("Now, the final blow."),
            N_("I fight to the last!"),
            N_("The debt is paid. | Honour is satisfied."),
            N_("Always one blow behind! | This is not over."),
        ),
    ),
    _with_tell(
        "Mimi",
        partial(Habitual, tell=Tell.COPY, faithfulness=0.78, lapse=Lapse.BLUNDER),
        epithet=N_("the mime"),
        blurb=N_("She watches you very closely, and admires what she sees."),
        lines=(
            N_("(bows just as you do) | (studies your hand)"),
            N_("(silent applause) | (takes a bow) | (tips her beret)"),
            N_("(gasps) | (wipes a tear) | (hits a glass wall)"),
            N_("(holds up one finger)"),
            N_("(bites her nails)"),
            N_("(hands you a flower) | (does your sad face)"),
            N_("(faints, gracefully) | Oh, bother. Oops!"),
        ),
    ),
    Rival(
        id="adapted",
        name="Tally",
        epithet=N_("the bookkeeper"),
        blurb=N_("Every throw that you make goes into the books."),
        lines=(
            N_("Let us open the books. | I shall be counting."),
            N_("As the figures said. | Noted. | It all adds up."),
            N_("A rounding error. | Carry the one… | Most irregular."),
            N_("One entry to go."),
            N_("I am in the red!"),
            N_("The books balance. | Your account is closed."),
            N_("You cooked my books! | I must recount."),
        ),
        strategy=Adapted,
        hint_in=tells.tally_hint,
        lesson_in=tells.mix_lesson,
    ),
    _with_tell(
        "Rondo",
        partial(Habitual, tell=Tell.CYCLE, faithfulness=0.8, lapse=Lapse.FORESIGHT),
        epithet=N_("the dancing master"),
        blurb=N_("He lives for the waltz, but now and then he improvises."),
        lines=(
            N_("Shall we dance? | And one, two, three!"),
            N_("And turn! | Keep up, darling. | In perfect time."),
            N_("My toes! | You are leading! | Out of step."),
            N_("The last waltz."),
            N_("Not the finale already!"),
            N_("Bravo, me. | Once more round the floor?"),
            N_("You knew all my steps. | The music has stopped."),
        ),
    ),
    _with_tell(
        "Lucky",
        partial(Habitual, tell=Tell.STAY_AFTER_WIN, faithfulness=0.72, lapse=Lapse.FORESIGHT),
        epithet=N_("the gambler"),
        blurb=N_("He has a system, and sometimes a hunch that is all too good."),
        lines=(
            N_("I feel a streak coming. | I have a system."),
            N_("Let it ride! | This hand is hot. | Jackpot!"),
            N_("That one has gone cold. | Bad beat. | Deal again."),
            N_("All in."),
            N_("Down to my last chip."),
            N_("Never bet against Lucky. | The house wins."),
            N_("So much for my system. | Double or nothing?"),
        ),
    ),
    Rival(
        id="adaptive",
        name="Sibyl",
        epithet=N_("the mind reader"),
        blurb=N_("She has no tell. She learns yours, and says what she saw."),
        lines=(
            N_("I have been expecting you. | Show me your palm."),
            N_("So it was written. | The mists are clearing. | Fate is kind."),
            N_("The mists thicken. | Curious. | A clouded vision."),
            N_("The end is near."),
            N_("The omens are dark."),
            N_("It was in the stars. | Come back a stranger."),
            N_("That, I did not foresee. | Your mind is closed to me."),
        ),
        strategy=Adaptive,
        hint_in=lambda game: _("Sibyl feeds on your patterns. Let a die choose for you."),
        lesson_in=lambda game: _("True chance leaves a mind reader nothing to read."),
    ),
)
SPARRING_PARTNER = Rival(
    id="equilibrium",
    name="Nash",
    epithet=N_("the sparring partner"),
    blurb=N_("He has no tell and looks for none. Only luck beats him."),
    lines=(
        N_("I do not even need to look. | The dice will decide."),
        N_("So it goes. | Mere chance. | The dice were kind."),
        N_("So it goes. | It evens out. | The dice were not kind."),
        N_("Just another roll."),
        N_("Just another roll."),
        N_("Luck, nothing more. | Today, me. Tomorrow, you."),
        N_("Luck, nothing less. | In the long run we are even."),
    ),
    strategy=Equilibrium,
    hint_in=lambda game: _("Nash has no tell: he rolls dice. No throw beats him in the long run."),
    lesson_in=lambda game: _("No throw beats Nash's mix in the long run, so thank your luck."),
)
PIP = Rival(
    id="novice",
    name="Pip",
    epithet=N_("the beginner"),
    blurb=N_("Pip has a new plan for every match, and it always shows."),
    lines=(
        N_("I have a secret plan! | My turn, my turn!"),
        N_("Yippee! | Got you! | It works!"),
        N_("No fair! | Aww. | Did you peek?"),
        N_("One more, one more!"),
        N_("Uh-oh."),
        N_("I won! I won! | Best plan ever."),
        N_("I need a new plan. | Again, again!"),
    ),
    strategy=tells.Novice,
    hint_in=lambda game: _(
        "In each match Pip keeps to a favourite, goes round in order, or copies you."
    ),
    lesson_in=lambda game: _(
        "Watch the first few throws: a habit shows early, and then it is yours."
    ),
)
RIVALS = {rival.id: rival for rival in (*LADDER, SPARRING_PARTNER, PIP)}
# The id of every bot. No name or setting chooses it.
BOT = "bot"
# The name of today's daily rival. Its id goes on with the date: "daily-2027-01-31".
DAILY = "daily"
# Levels of difficulty, which are taken as names too.
_LEVELS = {"easy": "novice", "fair": "equilibrium", "hard": "adaptive"}


@cache
def daily_rival(day: date) -> Rival:
    name = "Domino"
    return Rival(
        id=f"{DAILY}-{day}",
        name=name,
        epithet=N_("the masked guest"),
        blurb=N_("A new secret habit every day. Win, and it is told."),
        lines=(
            N_("Guess who I am today! | A new day, a new mask."),
            N_("Not so easy, is it? | The mask stays on. | Keep guessing!"),
            N_("A lucky guess. | My mask is slipping. | What did you see?"),
            N_("Midnight is near."),
            N_("Hands off my mask!"),
            N_("My secret is safe. | Try again before midnight!"),
            N_("Unmasked! | Tomorrow I shall be someone else."),
        ),
        strategy=partial(Daily, day=day),
        hint_in=lambda game: DailyHabit(game, day).hint(name),
        lesson_in=lambda game: DailyHabit(game, day).told(name),
        day=day,
    )


def rival_with_id(id: str) -> Rival | None:
    """One of RIVALS, or any day's daily rival."""
    with suppress(ValueError):
        if (rival := daily_rival(date.fromisoformat(id.removeprefix(f"{DAILY}-")))).id == id:
            return rival
    return RIVALS.get(id)


def bot_rival(name: str) -> Rival:
    """A user's bot as a character. Its code is no part of it: a rerun uses the equilibrium."""
    return Rival(
        id=BOT,
        name=name,
        epithet=N_("the bot"),
        blurb=N_("A program of your own."),
        strategy=Equilibrium,
        hint_in=lambda game: _("A program's tell is in its code."),
        lesson_in=lambda game: _(
            "A program is no harder to foresee than the rule that it follows."
        ),
    )


def rival_named(name: str) -> Rival:
    """The rival with this id or name, in any case."""
    key = name.strip().casefold()
    today = daily_rival(date.today())
    names = {it.name.casefold(): it.id for it in (*RIVALS.values(), today)}
    if rival := rival_with_id((names | _LEVELS | {DAILY: today.id}).get(key, key)):
        return rival
    choices = ", ".join(
        it.id if it.id == it.name.lower() else f"{it.id} ({it.name})" for it in RIVALS.values()
    )
    raise HandmorraError(f"There is no opponent called {name!r}. Choose from {choices}, {DAILY}.")


def make_opponent(name: str, game: Game, seed: int | None = None) -> Opponent:
    """A new opponent for one match. Without a seed, its chance comes from the system."""
    if not isinstance(name, str):
        raise HandmorraError(f"There is no opponent called {name!r}. Give a rival's name or id.")
    rival = rival_named(name)
    if not isinstance(game, Game):
        raise HandmorraError(f"{game!r} is not a game. Pass what load_game returns.")
    opponent = rival.strategy(game.canonical, seed)
    return opponent if game.canonical is game else _Reordered(game, opponent)


class _Reordered(Opponent):
    """Plays a game in its canonical order, so a seed gives the same moves from any file of it."""

    def __init__(self, game: Game, inner: Opponent) -> None:
        super().__init__(game, 0)
        self._inner = inner

    def mix(self) -> Floats:
        return self._inner.mix()[[self._inner.game.moves.index(it) for it in self.game.moves]]

    def choose(self, chance: Random | None = None) -> str:
        return self._inner.choose(chance)

    def _learn(self, own: int, other: int) -> None:
        self._inner.observe(self.game.moves[own], self.game.moves[other])

    def clue(self, own: str, other: str) -> Clue | None:
        return self._inner.clue(own, other)
