"""The coach: a player's mix, its cost, any habit that chance would not explain, and a tip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from handmorra.games import Game
from handmorra.locale import _, ngettext
from handmorra.opponents import habits
from handmorra.opponents.clues import Clue, figure, habit_words, value_name, value_noun
from handmorra.opponents.habits import Family, Habit, HabitTest, Past, verb_of
from handmorra.recording.reader import moves_played
from handmorra.referee import Round, Seat, Setup
from handmorra.theory import mixes
from handmorra.theory.mixes import ROUNDING, Floats, Indices, Part

# The chance of accusing an equilibrium player that each family of habits may spend, shared evenly
# among its habits. The promise is 5% in all. A habit of every round has the most occasions to
# show itself, so it needs the least.
RISKS = {Family.ALWAYS: 0.004, Family.AFTER_RESULT: 0.022, Family.AFTER_MOVE: 0.024}
# A short match can prove little else, so there the risk that is left over goes to plain favourites.
# That names five papers in five. Past `SHORT_ROUNDS` it shrinks as the other tests come into play.
FAVOURITE_RISK = 0.015
SHORT_ROUNDS = 10
# A pattern that proves nothing is still described if chance would give it at most this often.
HUNCH_CHANCE = 0.01
# Past this many rounds a real habit is plain anyway, so less and less of the risk is spent.
AMPLE_ROUNDS = 200
# A move that no optimal player makes is a habit, and no slip, if it is clearly more frequent
# than this share of rounds.
SLIP_RATE = 0.05
SLIP_RISK = 0.01
# Costs within this many times their luck are level, and the surest habit among them is named.
# Else "after losing, you copy" would often lose to the vaguer "you copy", which costs the same.
LEVEL = 2.0

# A value is worth a tip if its share of the rounds lies this far above the equilibrium's.
LOPSIDED = 0.15


@dataclass(frozen=True)
class Debrief:
    """A word from the coach. It describes; only `Report.habit` claims that it is no chance."""

    happened: str
    tip: str


@dataclass(frozen=True)
class Report:
    game: Game
    rounds: int
    # Over `game.moves`. All zeros if there were no rounds.
    mix: Floats
    equilibrium: Floats
    # The move that gains most against `mix`, if any gains, and its points a round.
    best_response: str | None
    exploitable: float
    # The costliest habit that chance would not explain, as a sentence to the player.
    habit: str | None
    # None only if there were no rounds.
    debrief: Debrief | None


@dataclass(frozen=True)
class Pupil:
    """One person's side of one match."""

    seat: Seat
    # Their move and their rival's, a round at a time.
    played: Sequence[tuple[str, str]]
    # The last thing that a rival who read them said of their play.
    read: str | None = None


def pupils_of(setup: Setup, rounds: Sequence[Round]) -> list[Pupil]:
    """Every person who played a round. An edited recording's illegal moves are left out."""
    pupils = []
    for seat in setup.people:
        if played := moves_played(setup, rounds, seat.number):
            seen = [it for it in rounds if seat.number in it.seats and it.habit]
            read = habit_words(setup.game, seen[-1].clue, seen[-1].habit) if seen else None
            pupils.append(Pupil(seat, played, read))
    return pupils


def coach(
    game: Game, matches: Sequence[Sequence[tuple[str, str]]], read: str | None = None
) -> Report:
    """Study matches of (own move, the rival's move). No habit reaches from one into the next.

    The debrief tells the first that there is of: a proven habit, what the rival `read`, a move
    that always loses, a pattern that may be chance, and the most overplayed move.
    """
    index = {move: place for place, move in enumerate(game.moves)}
    played = [np.array([(index[a], index[b]) for a, b in match]) for match in matches if match]
    study = _Study(game, played) if played else None
    counts = study.counts if study else np.zeros(len(game.moves))
    mix = counts / max(counts.sum(), 1)
    exploitable = mixes.best_gain(game, mix)
    proven = told = None
    if study:
        proven = study.costliest_habit()
        told = proven or (_quoted(read) if read else study.hunch() or study.lopsided())
    return Report(
        game=game,
        rounds=int(counts.sum()),
        mix=mix,
        equilibrium=mixes.equilibrium_mix(game),
        best_response=game.moves[(game.payoffs @ mix).argmax()] if exploitable else None,
        exploitable=exploitable,
        habit=proven.happened if proven else None,
        debrief=told,
    )


class _Study:
    """The things that can be said of some matches. None is advised against if it won."""

    def __init__(self, game: Game, matches: Sequence[Indices]) -> None:
        self._game = game
        self._moves, answers = np.concatenate(matches).T
        self._gains = game.payoffs[self._moves, answers]
        self._is_won_match = len(matches) == 1 and self._gains.sum() > 0
        self._evidence = habits.weigh_habits(game, matches)
        # How often each move was played, and each that loses to the equilibrium.
        self.counts = np.bincount(self._moves, minlength=len(game.moves)).astype(float)
        self._wasted = self.counts * (_losses(game) > 0)

    def costliest_habit(self) -> Debrief | None:
        rounds, claims = len(self._moves), []
        is_wasteful = habits.chance_of(self._wasted.sum(), rounds, SLIP_RATE) <= SLIP_RISK
        if is_wasteful and (waste := self._waste()):
            claims.append((float(self._wasted @ _losses(self._game)), waste))
        if proven := _proven(self._game, self._evidence, rounds):
            worst = max(proven, key=lambda found: found.cost)
            level = [found for found in proven if found.cost >= worst.cost - LEVEL * worst.luck]
            claims.append((worst.cost, self._habit(min(level, key=lambda found: found.chance))))
        return max(claims, key=lambda claim: claim[0])[1] if claims else None

    def hunch(self) -> Debrief | None:
        """A losing move, or else a pattern that may be chance, if there is one.

        Habits after a given move are left out: there are so many that one always seems to hold.
        """
        if self._wasted.sum() > SLIP_RATE * len(self._moves) and (waste := self._waste()):
            return waste
        hunches = [
            found
            for found in self._evidence
            if found.habit.situation.family is not Family.AFTER_MOVE
            if found.hits >= habits.MIN_HITS and found.chance <= HUNCH_CHANCE
        ]
        if not hunches:
            return None
        word = self._habit(min(hunches, key=lambda found: found.chance))
        return Debrief(word.happened + " " + _("That may be chance."), word.tip)

    def lopsided(self) -> Debrief:
        """The most overplayed value and how it fared, or else how all the rounds did."""
        game, rounds = self._game, len(self._moves)
        excess = self.counts / rounds - mixes.equilibrium_mix(game)
        part = max(mixes.parts_of(game), key=lambda part: (excess @ part.members).max())
        liked = int((excess @ part.members).argmax())
        places = np.flatnonzero(part.of_move[self._moves] == liked)
        if (excess @ part.members)[liked] < LOPSIDED or len(places) == 1:
            words = _("No throw gave you away. Rounds won: {won}, lost: {lost}, tied: {tied}.")
            tip = _("Watch what your rival does after losing a round, and be ready for it.")
            return Debrief(words.format(**_tally(self._gains)), tip)
        clue = Clue(verb_of(part), "always", part.values[liked], hits=len(places), occasions=rounds)
        fared = _("Of those, you won {won} and lost {lost}.").format(**_tally(self._gains[places]))
        return self._debrief(f"{clue.words(game)} {fared}", self._neglected(part, liked), places)

    def _has_won(self, places: Indices) -> bool:
        """Whether these rounds won as much as they lost, or had a share in winning the match."""
        gains = self._gains[places]
        return bool((gains > 0).any() and (gains.sum() >= 0 or self._is_won_match))

    def _debrief(self, happened: str, tip: str, places: Indices) -> Debrief:
        """A way of playing that won may answer the rival's tell, so the tip is not against it."""
        if self._has_won(places):
            tip = _("Keep it up while it wins, and change if a rival catches on.")
        return Debrief(happened, tip)

    def _habit(self, found: HabitTest) -> Debrief:
        reaction = found.habit.reaction
        if reaction.past is None:
            tip = self._neglected(reaction.part, reaction.part.values.index(reaction.sign))
        elif reaction.past is Past.RIVAL_LAST:
            tip = _("Choose your next throw before you see what your rival does.")
        elif reaction.deed.startswith("kept"):
            tip = _("Change more often: your rival expects the same again.")
        else:
            tip = _("Do the same twice now and then, to break the pattern.")
        return self._debrief(found.clue.words(self._game) or "", tip, found.rounds)

    def _neglected(self, part: Part, liked: int) -> str:
        """A tip for the value, other than `liked`, that falls furthest short of its due share."""
        optimal = mixes.equilibrium_mix(self._game) @ part.members
        shortfall = optimal - self.counts @ part.members / self.counts.sum()
        others = (value for value in range(len(part.values)) if value != liked)
        value = part.values[max(others, key=lambda it: (optimal[it] > ROUNDING, shortfall[it]))]
        # Translators: {sign} is a sign, such as "paper" or "the well", or "3 fingers".
        tips = {"showed": _("Show {sign} more often."), "guessed": _("Guess {sign} more often.")}
        return tips[verb_of(part)].format(sign=value_noun(self._game, value))

    def _waste(self) -> Debrief | None:
        """Advice against the commonest move that loses to the equilibrium, and did not win here."""
        game, calling = self._game, self._game.calling
        wasted = self._wasted.copy()
        for move in np.flatnonzero(wasted):
            wasted[move] *= not self._has_won(np.flatnonzero(self._moves == move))
        if not wasted.any():
            return None
        if calling and calling.is_total:
            hits = int(wasted.sum())
            words = ngettext(
                "You made a call that could not come true {hits} time in {occasions}.",
                "You made a call that could not come true {hits} times in {occasions}.",
                hits,
            )
            happened = words.format(hits=figure(hits), occasions=figure(len(self._moves)))
            tip = _("Call your own fingers plus {least} to {most}.")
            return Debrief(happened, tip.format(least=calling.guesses[0], most=calling.guesses[-1]))
        poor = int(wasted.argmax())
        hits, (sign, guess) = int(wasted[poor]), game.split(game.moves[poor])
        if calling:
            words = _("You showed {sign} and guessed {guess}.")
            happened = words.format(sign=value_name(game, sign), guess=guess)
        else:
            clue = Clue("showed", "always", sign, hits=hits, occasions=len(self._moves))
            happened = clue.words(game) or ""
        return Debrief(happened + " " + _("In the long run that loses."), _instead_of(game, poor))


def _proven(game: Game, evidence: Sequence[HabitTest], rounds: int) -> list[HabitTest]:
    """The habits that pass a weighted Bonferroni correction."""
    sizes = Counter(found.habit.situation.family for found in evidence)
    favourites = sum(_is_favourite(found.habit) for found in evidence)
    thrift = min(AMPLE_ROUNDS / rounds, 1) ** 0.5
    spare = FAVOURITE_RISK * min(SHORT_ROUNDS / rounds, 1) / favourites
    twins = _twins(game)

    def limit(habit: Habit) -> float:
        family = habit.situation.family
        return twins * float(thrift * RISKS[family] / sizes[family] + spare * _is_favourite(habit))

    return [found for found in evidence if found.chance <= limit(found.habit)]


def _is_favourite(habit: Habit) -> bool:
    return habit.situation.family is Family.ALWAYS and habit.reaction.past is None


def _twins(game: Game) -> int:
    """How many tests are really one: in morra3 an optimal player's fingers fix their guess."""
    parts = mixes.parts_of(game)
    played = np.count_nonzero(mixes.equilibrium_mix(game))
    return len(parts) if played <= len(parts[0].values) else 1


def _losses(game: Game) -> Floats:
    """The points a round that each move loses even to the equilibrium."""
    losses = mixes.equilibrium_mix(game) @ game.payoffs
    return np.where(losses > ROUNDING, losses, 0.0)


def _quoted(read: str) -> Debrief:
    tip = _("Pick your throws by something that nobody can see, such as a phone number’s digits.")
    return Debrief(_("Your rival read you: “{words}”").format(words=read), tip)


def _instead_of(game: Game, poor: int) -> str:
    """A sound move that weakly dominates the poor one, or else the one that is most like it."""
    optimal = mixes.equilibrium_mix(game)
    sound = [move for move in np.argsort(-optimal, kind="stable") if optimal[move] > ROUNDING]
    if game.calling:
        shown = mixes.parts_of(game)[0].of_move
        sign, guess = game.split(game.moves[max(sound, key=lambda it: shown[it] == shown[poor])])
        words = _("When you show {sign}, guess {guess}.")
        return words.format(sign=value_name(game, sign), guess=guess)
    for move in sound:
        if (game.payoffs[move] >= game.payoffs[poor]).all():
            words = _("Show {sign} instead: whatever your rival does, it is never worse.")
            return words.format(sign=value_noun(game, game.moves[move]))
    return _("Show {sign} instead.").format(sign=value_noun(game, game.moves[sound[0]]))


def _tally(gains: Floats) -> dict[str, str]:
    counts = {"won": gains > 0, "lost": gains < 0, "tied": gains == 0}
    return {name: figure(flags.sum()) for name, flags in counts.items()}
