"""The rivals: a character over each strategy, the ladder of seven, and making one by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Any

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.opponents import tells
from handmorra.opponents.adaptive import Adaptive
from handmorra.opponents.opponent import Adapted, Equilibrium, Opponent
from handmorra.theory.mixes import Floats

# The four strategies that the lab compares. Any rival's name or id is taken too.
OPPONENT_NAMES = ("novice", "equilibrium", "adapted", "adaptive")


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
    epithet: str
    # A sentence for the menu, which does not give the tell away.
    blurb: str
    lines: Mapping[Mood, tuple[str, ...]]
    # Takes the game and a seed.
    strategy: Callable[[Game, int | None], Opponent]
    hint_in: Callable[[Game], str]
    lesson_in: Callable[[Game], str]

    def hint(self, game: Game) -> str:
        """Its tell, and what to do about it. A match plays the game in its canonical order."""
        return self.hint_in(game.canonical)

    def lesson(self, game: Game) -> str:
        """What beating it shows, in a sentence."""
        return self.lesson_in(game.canonical)

    def line(self, mood: Mood, turn: int = 0) -> str:
        """Successive turns take the mood's lines in rotation."""
        return self.lines[mood][turn % len(self.lines[mood])]


def _lines(*by_mood: str) -> dict[Mood, tuple[str, ...]]:
    """One argument for each mood, in order, with a bar between its lines."""
    return {mood: tuple(lines.split(" | ")) for mood, lines in zip(Mood, by_mood, strict=True)}


def _with_tell(
    name: str, tell: tells.Tell, faithfulness: float, lapse: tells.Lapse, **character: Any
) -> Rival:
    return Rival(
        id=name.lower(),
        name=name,
        strategy=partial(tells.Habitual, tell=tell, faithfulness=faithfulness, lapse=lapse),
        hint_in=partial(tells.tell_hint, name, tell),
        lesson_in=partial(tells.tell_lesson, tell),
        **character,
    )


# A tell alone wins half its matches against people who have not spotted it, so it is the lapses
# that make the foot of the ladder gentle and its top hard.
LADDER = (
    _with_tell(
        "Rocco",
        tells.Tell.FAVOURITE,
        0.72,
        tells.Lapse.BLUNDER,
        epithet="the stonemason",
        blurb="He knows what he likes, and sees no reason to change.",
        lines=_lines(
            "I know what I like. | Why change what works?",
            "Solid. | Built to last. | Same as ever.",
            "Hm. | Just a chip. | That never happens.",
            "One more brick.",
            "I will not budge.",
            "Good old reliable. | Set in stone.",
            "Maybe I should try something else. | I have cracked.",
        ),
    ),
    _with_tell(
        "Vendetta",
        tells.Tell.ANSWER,
        0.8,
        tells.Lapse.RANDOM,
        epithet="the duellist",
        blurb="No throw of yours is forgiven, and none goes unanswered.",
        lines=_lines(
            "I forget nothing. | En garde!",
            "That is for last time! | Avenged! | Riposte!",
            "You will pay for that. | Touché. | I shall remember.",
            "Now, the final blow.",
            "I fight to the last!",
            "The debt is paid. | Honour is satisfied.",
            "Always one blow behind! | This is not over.",
        ),
    ),
    _with_tell(
        "Mimi",
        tells.Tell.COPY,
        0.78,
        tells.Lapse.BLUNDER,
        epithet="the mime",
        blurb="She watches you very closely, and admires what she sees.",
        lines=_lines(
            "(bows just as you do) | (studies your hand)",
            "(silent applause) | (takes a bow) | (tips her beret)",
            "(gasps) | (wipes a tear) | (hits a glass wall)",
            "(holds up one finger)",
            "(bites her nails)",
            "(hands you a flower) | (does your sad face)",
            "(faints, gracefully) | Oh, bother. Oops!",
        ),
    ),
    Rival(
        id="adapted",
        name="Tally",
        epithet="the bookkeeper",
        blurb="Every throw that you make goes into the books.",
        lines=_lines(
            "Let us open the books. | I shall be counting.",
            "As the figures said. | Noted. | It all adds up.",
            "A rounding error. | Carry the one… | Most irregular.",
            "One entry to go.",
            "I am in the red!",
            "The books balance. | Your account is closed.",
            "You cooked my books! | I must recount.",
        ),
        strategy=Adapted,
        hint_in=partial(tells.tally_hint, "Tally"),
        lesson_in=tells.mix_lesson,
    ),
    _with_tell(
        "Rondo",
        tells.Tell.CYCLE,
        0.8,
        tells.Lapse.FORESIGHT,
        epithet="the dancing master",
        blurb="He lives for the waltz, but now and then he improvises.",
        lines=_lines(
            "Shall we dance? | And one, two, three!",
            "And turn! | Keep up, darling. | In perfect time.",
            "My toes! | You are leading! | Out of step.",
            "The last waltz.",
            "Not the finale already!",
            "Bravo, me. | Once more round the floor?",
            "You knew all my steps. | The music has stopped.",
        ),
    ),
    _with_tell(
        "Lucky",
        tells.Tell.STAY_AFTER_WIN,
        0.72,
        tells.Lapse.FORESIGHT,
        epithet="the gambler",
        blurb="He has a system, and sometimes a hunch that is all too good.",
        lines=_lines(
            "I feel a streak coming. | I have a system.",
            "Let it ride! | This hand is hot. | Jackpot!",
            "That one has gone cold. | Bad beat. | Deal again.",
            "All in.",
            "Down to my last chip.",
            "Never bet against Lucky. | The house wins.",
            "So much for my system. | Double or nothing?",
        ),
    ),
    Rival(
        id="adaptive",
        name="Sibyl",
        epithet="the mind reader",
        blurb="She has no tell. She learns yours, and says what she saw.",
        lines=_lines(
            "I have been expecting you. | Show me your palm.",
            "So it was written. | The mists are clearing. | Fate is kind.",
            "The mists thicken. | Curious. | A clouded vision.",
            "The end is near.",
            "The omens are dark.",
            "It was in the stars. | Come back a stranger.",
            "That, I did not foresee. | Your mind is closed to me.",
        ),
        strategy=Adaptive,
        hint_in=lambda _: "Sibyl feeds on your patterns. Let a die or a clock choose for you.",
        lesson_in=lambda _: "A mind reader needs a pattern. True chance leaves nothing to read.",
    ),
)
SPARRING_PARTNER = Rival(
    id="equilibrium",
    name="Nash",
    epithet="the sparring partner",
    blurb="He has no tell and looks for none. Only luck beats him.",
    lines=_lines(
        "I do not even need to look. | The dice will decide.",
        "So it goes. | Mere chance. | The dice were kind.",
        "So it goes. | It evens out. | The dice were not kind.",
        "Just another roll.",
        "Just another roll.",
        "Luck, nothing more. | Today, me. Tomorrow, you.",
        "Luck, nothing less. | In the long run we are even.",
    ),
    strategy=Equilibrium,
    hint_in=lambda _: "Nash has no tell: he rolls dice. No throw gains on him in the long run.",
    lesson_in=lambda _: "No throw gains on Nash's mix in the long run, so thank your luck.",
)
_PIP = Rival(
    id="novice",
    name="Pip",
    epithet="the beginner",
    blurb="Pip has a new plan for every match, and it always shows.",
    lines=_lines(
        "I have a secret plan! | My turn, my turn!",
        "Yippee! | Got you! | It works!",
        "No fair! | Aww. | Did you peek?",
        "One more, one more!",
        "Uh-oh.",
        "I won! I won! | Best plan ever.",
        "I need a new plan. | Again, again!",
    ),
    strategy=tells.Novice,
    hint_in=lambda _: "In each match Pip keeps to a favourite, goes round in order, or copies you.",
    lesson_in=lambda _: "Watch the first few throws: a habit shows early, and then it is yours.",
)
RIVALS = {rival.id: rival for rival in (*LADDER, SPARRING_PARTNER, _PIP)}
# The id of every bot. No name or setting chooses it.
BOT = "bot"
# Levels of difficulty, which are taken as names too.
_LEVELS = {"easy": "novice", "fair": "equilibrium", "hard": "adaptive"}


def bot_rival(name: str) -> Rival:
    """A user's bot as a character. Its code is no part of it: a rerun uses the equilibrium."""
    return Rival(
        id=BOT,
        name=name,
        epithet="the bot",
        blurb="A program of your own.",
        lines=_lines(
            "Ready.",
            "As computed.",
            "Recomputing.",
            "One to go.",
            "Warning.",
            "Done.",
            "Found a bug.",
        ),
        strategy=Equilibrium,
        hint_in=lambda _: f"{name} is a program, so its tell is in its code.",
        lesson_in=lambda _: "A program is no harder to foresee than the rule that it follows.",
    )


def rival_named(name: str) -> Rival:
    """The rival with this id or name, in any case."""
    key = name.strip().casefold()
    for rival in RIVALS.values():
        if _LEVELS.get(key, key) in (rival.id, rival.name.casefold()):
            return rival
    choices = ", ".join(
        it.id if it.id == it.name.lower() else f"{it.id} ({it.name})" for it in RIVALS.values()
    )
    raise HandmorraError(f"There is no opponent called {name!r}. Choose from {choices}.")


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

    def _explain(self, own: int, other: int) -> str | None:
        return self._inner.explain(self.game.moves[own], self.game.moves[other])
