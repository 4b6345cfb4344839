"""What a match sounds like: the count, the verdicts, the stakes, and the computer's calls."""

from handmorra.referee.events import End, Event, Revealed, Round, TempoChanged, Void
from handmorra.ui.audio.sounds import Sounds
from handmorra.ui.match.count import Countdown
from handmorra.ui.match.view import MatchView


class CountSounds:
    """Plays the ticks of the count and the beat as their times pass."""

    def __init__(self, sounds: Sounds, is_listening: bool = False) -> None:
        self._sounds = sounds
        self._is_listening = is_listening
        self._last: tuple[float, float] | None = None
        # A beat whose throw was judged early. It still sounds, or the rhythm would stumble.
        self._owed: float | None = None

    def follow(self, now: float, due: float | None, count: Countdown) -> None:
        last, self._last = self._last, None if due is None else (now, due)
        if due is None:
            self._owed = None
            return
        # A count-in begins on a count, which is then a hair in the past.
        before, last_due = last or (now - 0.1, due)
        if before < last_due < due - 0.1:
            self._owed = last_due
        cue = count.cue(due - before, due - now)
        if self._owed is not None and now >= self._owed:
            cue, self._owed = "beat", None
        if cue:
            self._sounds.play(cue, self._is_listening)


class Announcer:
    def __init__(self, sounds: Sounds, view: MatchView) -> None:
        """`view` takes each event first."""
        self._sounds = sounds
        self._view, self._setup = view, view.setup
        self._is_listening = view.setup.calls == "voice"
        self._count = CountSounds(sounds, self._is_listening)

    def count(self, now: float, beat: float | None) -> None:
        self._count.follow(now, beat, self._view.countdown)

    def announce(self, event: Event) -> None:
        match event:
            case Revealed():
                self._shout(event)
            case Round():
                if name := self._sound_of(event):
                    self._sounds.play(name, self._is_listening)
            case Void():
                self._sounds.play("void", self._is_listening)
            case End(winner=int(winner)):
                self._sounds.play("victory" if self._cheers(winner) else "defeat")
            case TempoChanged() if self._setup.endurance:
                self._sounds.play("streak", self._is_listening)

    def _sound_of(self, played: Round) -> str | None:
        """The round's one sound, chosen for the most important thing that happened in it."""
        scorer, stakes = played.scorer, self._view.stakes
        if scorer is None:
            # Most rounds of morra are ties, and it goes on through them without a sound.
            return None if self._setup.game.calling else "tie"
        is_cheered = self._cheers(scorer)
        if self._setup.seat(scorer).team in stakes.at_match_point:
            return "match point" if is_cheered else "match point against"
        if played.habit:
            return "read"
        if stakes.streaker is not None:
            return "streak" if is_cheered else "streak against"
        return "win" if is_cheered else "lose"

    def _cheers(self, seat: int) -> bool:
        return any(member.is_person for member in self._setup.team_of(seat))

    def _shout(self, revealed: Revealed) -> None:
        """Speak a computer's call. Of two computers, only the one on the right is heard."""
        call, up = self._setup.game.split(revealed.move)[1], self._view.table.up
        if call is None or (revealed.seat == up[0] and not self._view.table.people_up):
            return
        self._sounds.say(call, self._setup.language)
