"""What a match does to its players' profiles, and the one worker that saves it.

Each save changes the profile that is stored at that moment, by what has happened since the last
save. So two windows add to one profile, what was forgotten meanwhile stays forgotten, and a killed
game keeps its finished rounds.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import median

from handmorra.analysis import record
from handmorra.analysis.record import Count, Entry, Finish, Ladder, Record, Standing, finish_of
from handmorra.errors import HandmorraError, Warn
from handmorra.games import Game
from handmorra.hands.calibrate.learning import with_changes
from handmorra.hands.classify.fit import HandFit, family_of
from handmorra.live.plan import Plan
from handmorra.opponents.adaptive import Adaptive, Memory
from handmorra.opponents.opponent import Opponent
from handmorra.reasons import EndReason
from handmorra.referee import MAX_DELAY, MatchState, Round
from handmorra.storage.profiles import Profile, name_key, update_profile

# Timed throws, so that their median says something. Only the latest are taken, as a delay drifts.
FEWEST_TIMED, MOST_TIMED = 5, 20
# Seconds by which one match can move a delay, since it may have been a guest who played.
LARGEST_STEP = 0.3


@dataclass(frozen=True, kw_only=True)
class Played:
    """One person's match so far, as far as a profile keeps it."""

    id: str
    game: Game
    seat: int
    # The rounds against a computer that remembers its rivals.
    rounds: tuple[Round, ...] = ()
    # What the reader knows of the hand.
    fit: HandFit = field(default_factory=HandFit)
    # The player's delay on the beat, once enough throws are timed.
    delay: float | None = None
    # In endurance, the highest tempo at which a throw was made.
    tempo: float | None = None
    # The result, once there is one. A strike can take it away again.
    entry: Entry | None = None


def after(profile: Profile, match: Played, saved: Played) -> Profile:
    """The profile with `match` in it. It holds that match as far as `saved` already."""
    game = match.game
    if match.rounds != saved.rounds:
        held = profile.memories.get(game.key, Memory(game=game.key))
        memory = held.changed(_moves_only_in(saved, match), _moves_only_in(match, saved))
        memories = {**profile.memories, game.key: memory}
        profile = replace(profile, memories={key: it for key, it in memories.items() if it.own})
    if match.fit != saved.fit:
        family = family_of(game)
        fit = with_changes(profile.fits.get(family, HandFit()), saved.fit, match.fit)
        profile = replace(profile, fits={**profile.fits, family: fit})
    if match.delay is not None and match.delay != saved.delay:
        profile = replace(profile, delay=match.delay)
    if match.tempo and match.tempo > profile.best_tempos.get(game.key, 0.0):
        profile = replace(profile, best_tempos={**profile.best_tempos, game.key: match.tempo})
    if match.entry != saved.entry:
        profile = replace(profile, record=profile.record.amended(match.id, match.entry))
    return profile


def _moves_only_in(one: Played, other: Played) -> list[tuple[str, str]]:
    """The computer's move and the person's, in each round that `other` lacks."""
    shared = {played.round for played in other.rounds}
    rounds = (played for played in one.rounds if played.round not in shared)
    return [it.moves[::-1] if it.seats[0] == one.seat else it.moves for it in rounds]


class Keeper:
    """Follows a match, and saves it to the profiles on a thread. `close` must be called."""

    def __init__(self, plan: Plan, match_id: str, state: MatchState, warn: Warn) -> None:
        self._plan, self._id, self._state, self._warn = plan, match_id, state, warn
        # It stood idle with a failed camera. Leaving is never excused: anyone can cover a lens.
        self.is_ended_by_camera = False
        names = [name_key(profile.name) for profile in plan.profiles[: plan.setup.players]]
        # By seat, as last read or saved. Of two people on one profile, only the first is kept.
        self._profiles = {names.index(name): plan.profiles[names.index(name)] for name in names}
        # A profile that two people share learns neither's hand.
        self._sharing = {seat for seat in self._profiles if names.count(names[seat]) > 1}
        # By a person's seat, that of the computer who remembers them.
        self._rememberers: dict[int, int] = {}
        blank = partial(Played, id=match_id, game=plan.setup.game)
        self._latest = {it: blank(seat=it, fit=plan.fits[it] or HandFit()) for it in self._profiles}
        # Only the worker touches these two, and only it changes `_profiles`.
        self._saved = dict(self._latest)
        self._has_failed = False
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="keeper")
        self._job: Future[None] | None = None

    def recall(self, opponent_of: Callable[[int, int], Opponent]) -> None:
        """Before the first seal, remind the first computer on the other side of each person."""
        setup = self._plan.setup
        for seat, profile in self._profiles.items() if self._plan.remembers else ():
            team = setup.seat(seat).team
            rivals = [it.number for it in setup.seats if not it.is_person and it.team != team]
            if rivals and isinstance(opponent := opponent_of(rivals[0], seat), Adaptive):
                self._rememberers[seat] = rivals[0]
                if memory := profile.memories.get(setup.game.key):
                    opponent.recall(memory.rounds())

    def keep(self, fits: Sequence[HandFit]) -> None:
        """Save the match as it stands, without waiting. `fits` is the reader's, by seat."""
        latest = {seat: self._played(seat, fits) for seat in self._latest}
        if latest != self._latest and (self._plan.is_recorded or self._plan.remembers):
            self._latest = latest
            # After a failure it waits for the match's end, since a try can take seconds.
            if not self._has_failed or self._state.end:
                self._job = self._worker.submit(self._save)

    def wait(self) -> None:
        """Until the last save is over."""
        if self._job:
            self._job.result()

    def close(self) -> None:
        """Wait for the worker, and try once more whatever it could not save."""
        self._worker.shutdown()
        self.wait()
        self._save()

    @property
    def would_forfeit(self) -> bool:
        """Whether leaving now would lose the match: it is on the ladder, and the rival leads."""
        state = self._state
        own, *others = state.table.totals
        is_open = state.result is None and not self.is_ended_by_camera
        return self._plan.is_ladder and is_open and own < max(others)

    @property
    def series(self) -> Count:
        """The first seat's earlier matches: of the rung's best of three, or else of rematches."""
        setup = self._plan.setup
        if self._plan.is_ladder:
            return Ladder(self._record_before(0), setup.game.key).series(setup.rival)
        return self._plan.series

    def standings(self) -> dict[int, Standing]:
        """By seat, where a match that has ended leaves each person. It waits for no save."""
        people = self._plan.setup.people if self._state.end else ()
        return {seat.number: self._standing(seat.number) for seat in people}

    def _played(self, seat: int, fits: Sequence[HandFit]) -> Played:
        state, setup = self._state, self._plan.setup
        played = replace(self._latest[seat], entry=self._entry(seat))
        if not self._plan.remembers:
            return played
        if seat in self._rememberers:
            pair = {seat, self._rememberers[seat]}
            played = replace(played, rounds=tuple(r for r in state.rounds if set(r.seats) == pair))
        if fits and seat not in self._sharing:
            played = replace(played, fit=fits[seat])
        # A video passes through no camera or speaker, and its timing says nothing of the player.
        if setup.live and setup.is_on_beat:
            tempo = state.tempo_reached if setup.endurance else None
            played = replace(played, delay=_delay_of(state, seat), tempo=tempo)
        return played

    def _save(self) -> None:
        for seat, match in self._latest.items():
            if match == self._saved[seat]:
                continue
            change = partial(after, match=match, saved=self._saved[seat])
            try:
                self._profiles[seat] = update_profile(self._profiles[seat].name, change, self._warn)
                self._saved[seat] = match
            except HandmorraError as error:
                if not self._has_failed:
                    self._warn(str(error))
                self._has_failed = True

    def _entry(self, seat: int) -> Entry | None:
        setup, end = self._plan.setup, self._state.end
        if end is None:
            return None
        is_forfeit = end.reason is EndReason.STOPPED and self.would_forfeit
        finish = Finish.LOST if is_forfeit else finish_of(setup, end, seat)
        if finish is None:
            return None
        rival = setup.opponent if setup.computers else None
        friend = self._profiles.get(1 - seat) if setup.players == 2 and not rival else None
        # A short match would be a toss of a coin.
        is_full = len(setup.seats) == 2 and setup.points >= setup.game.default_points
        return Entry(
            id=self._id,
            game=setup.game.key,
            game_name=None if setup.game.key == setup.game.name else setup.game.name,
            finish=finish,
            rival=rival,
            friend=friend.name if friend else None,
            seat=seat,
            is_ladder=self._plan.is_ladder,
            is_forfeit=is_forfeit,
            is_brisk=self._plan.is_ladder and record.is_brisk(self._state),
            day=setup.rival.day if rival and is_full else None,
        )

    def _record_before(self, seat: int) -> Record:
        stored = self._profiles[seat].record if seat in self._profiles else Record()
        return stored.amended(self._id, None)

    def _standing(self, seat: int) -> Standing:
        setup, series = self._plan.setup, self.series
        if setup.seat(seat).team != 0:
            series = replace(series, won=series.lost, lost=series.won)
        rival = setup.rival if setup.computers else None
        before = self._record_before(seat)
        return record.standing_after(before, self._entry(seat), setup.game, rival, series)


def _delay_of(state: MatchState, seat: int) -> float | None:
    own = (it.timing[it.seats.index(seat)] for it in state.rounds if seat in it.seats)
    timings = [timing for timing in own if timing is not None]
    if len(timings) < FEWEST_TIMED:
        return None
    step = min(max(median(timings[-MOST_TIMED:]), -LARGEST_STEP), LARGEST_STEP)
    return round(min(max(state.setup.delay + step, -MAX_DELAY), MAX_DELAY), 3)
