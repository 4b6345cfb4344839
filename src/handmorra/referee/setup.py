"""Everything that is agreed before a match."""

from dataclasses import dataclass
from functools import cached_property

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.opponents.rivals import BOT, Rival, bot_rival, rival_named

TRIGGER_NAMES = ("beat", "hold", "pump")
INPUTS = ("camera", "mouse")
CALLS = ("keys", "voice", "hand")
LANGUAGES = ("en", "it")
# Throws a minute. Above 85, the pace of Sardinian murra, one spoken call runs into the next.
MIN_TEMPO, MAX_TEMPO, MAX_VOICE_TEMPO = 20, 100, 85
MIN_SEATS, MAX_SEATS = 2, 4
MAX_POINTS = 100_000
# Scoreless rounds in a row that end a match with no person in it: two bots may tie for ever.
COMPUTERS_STALEMATE = 1000
# Seconds. A camera and speakers that are further off the beat than this are broken.
MAX_DELAY = 2.0

# Endurance is morra whose tempo rises until the player has missed so many beats.
MISSES_ALLOWED = 3
# Throws a minute: a start that a newcomer can keep up with, and a limit that nobody's hand reaches.
STARTING_TEMPO, HIGHEST_TEMPO = 40, 200
# The tempo rises by ENDURANCE_STEP after so many throws: from 40 to 100 in under a minute.
THROWS_A_STEP = 4
ENDURANCE_STEP = 5


@dataclass(frozen=True, kw_only=True)
class Seat:
    """A place at the table, and who has it. Events and inputs name a seat by its number."""

    number: int
    # What the screen and the terminal call it.
    name: str
    is_person: bool
    # Whether it is the only person, who is spoken to as "you".
    is_you: bool
    # Whose total its points go to: its own number, or in teams that of its pair's first seat.
    team: int


@dataclass(frozen=True, kw_only=True)
class Setup:
    """People take the first seats, and computers the rest. Raises HandmorraError if unplayable."""

    game: Game
    points: int
    tempo: float
    opponent: str = "equilibrium"
    # If `opponent` is BOT: their one name, or each computer's. Their code is never part of a setup.
    bots: tuple[str, ...] = ()
    trigger: str = "beat"
    input: str = "camera"
    calls: str = "keys"
    # Of spoken calls, the player's and the rival's.
    language: str = "en"
    # The call that stands for every person until they change it.
    call: int | None = None
    players: int = 1
    # What several people are called, by seat. Anyone past the last is "Player" and a number.
    names: tuple[str, ...] = ()
    computers: int = 1
    teams: bool = False
    seed: int | None = None
    # False on a file, whose beat is fixed: no count-in, and no pause but the viewer's.
    live: bool = False
    # Seconds by which this player's throws are seen after the beat.
    delay: float = 0.0
    # With calls by hand, the left hand throws and the right shows the guess.
    left_handed: bool = False
    # The tempo rises until three beats are missed, and points end nothing.
    endurance: bool = False
    # A wider beat, and more time between two people's throws.
    relaxed: bool = False

    def __post_init__(self) -> None:
        for name, choices in (
            ("opponent", (BOT,) if self.bots else (self.rival.id,)),
            ("trigger", TRIGGER_NAMES),
            ("input", INPUTS),
            ("calls", CALLS),
            ("language", LANGUAGES),
        ):
            chosen = getattr(self, name)
            _require(chosen in choices, f"--{name} takes {', '.join(choices)}, not {chosen!r}.")
        _require(1 <= self.points <= MAX_POINTS, f"--points runs from 1 to {MAX_POINTS}.")
        _require(abs(self.delay) <= MAX_DELAY, f"The delay on the beat is over {MAX_DELAY} s.")
        tempos = f"--tempo runs from {MIN_TEMPO} to {self.top_tempo} throws a minute"
        tempos += " with voice calls" if self.calls == "voice" else ""
        _require(MIN_TEMPO <= self.tempo <= self.top_tempo, f"{tempos}, not {self.tempo:g}.")
        self._check_seats()
        self._check_calls()
        if self.endurance:
            self._check_endurance()

    def _check_seats(self) -> None:
        count = self.players + self.computers
        given = f"--players {self.players} and --computers {self.computers} make {count}"
        is_table = min(self.players, self.computers) >= 0 and MIN_SEATS <= count <= MAX_SEATS
        _require(is_table, f"A table has {MIN_SEATS} to {MAX_SEATS} seats, but {given}.")
        _require(not self.teams or count == MAX_SEATS, f"--teams needs four seats, but {given}.")

    def _check_calls(self) -> None:
        game = self.game
        if not game.calling:
            silent = f"Nothing is called in {game.name}. Calls need --game morra, murra or morra3."
            _require(self.call is None and self.calls == "keys", silent)
        elif self.call is not None:
            calls = game.calling.calls
            legal = f"A call in {game.name} runs from {calls[0]} to {calls[-1]}"
            _require(self.call in calls, f"{legal}, not {self.call}.")
        if self.calls == "hand":
            _require(self.players == 1, "Calls by hand need one player, who shows both hands.")
            _require(self.has_camera, "Calls by hand need the camera: leave out --input mouse.")
            _require(self.call is None, "With --calls hand the other hand calls: leave out --call.")
        if self.calls == "voice":
            _require(self.players == 1, "Voice calls need one player: a microphone hears everyone.")
            remedy = "use the camera's beat trigger"
            _require(self.is_on_beat, f"Voice calls are heard on the beat: {remedy}.")

    def _check_endurance(self) -> None:
        _require(self.game.calling is not None, "Endurance needs --game morra, murra or morra3.")
        _require(self.players == self.computers == 1, "Endurance is one player against a computer.")
        _require(self.is_on_beat, "Endurance is played on the beat: use the camera's beat trigger.")

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(map(self.seat, range(self.players + self.computers)))

    @cached_property
    def rival(self) -> Rival:
        """Who plays every computer's seat."""
        return bot_rival(self.bots[0]) if self.bots else rival_named(self.opponent)

    @property
    def stalemate_rounds(self) -> int | None:
        """The scoreless rounds in a row that end the match."""
        return self.game.stalemate_rounds or (None if self.players else COMPUTERS_STALEMATE)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.is_person)

    @property
    def people_in_view(self) -> int:
        """How many people stand at the camera at once. Any others wait their turn."""
        return min(self.players, 2)

    @property
    def hands_in_view(self) -> int:
        """How many hands play at once, and so how many the tracker must seek."""
        return 2 if self.calls == "hand" else self.people_in_view

    @property
    def throwing_side(self) -> str:
        """With calls by hand, the player's own hand that throws."""
        return "left" if self.left_handed else "right"

    @property
    def calling_side(self) -> str:
        return "right" if self.left_handed else "left"

    @property
    def has_camera(self) -> bool:
        """Whether hands are watched, by a camera or in a video."""
        return self.input == "camera" and self.players > 0

    @property
    def is_on_beat(self) -> bool:
        return self.has_camera and self.trigger == "beat"

    @property
    def top_tempo(self) -> int:
        return MAX_VOICE_TEMPO if self.calls == "voice" else MAX_TEMPO

    def seat(self, number: int) -> Seat:
        """A number beyond the table, which only an edited recording has, is a computer's."""
        is_person = 0 <= number < self.players
        is_you = is_person and self.players == 1
        if is_you:
            name = "You"
        elif is_person:
            name = self.names[number] if number < len(self.names) else f"Player {number + 1}"
        else:
            place = number - self.players
            name = self.bots[place] if 0 <= place < len(self.bots) else self.rival.name
            name += f" {place + 1}" * (self.computers != 1 and len(set(self.bots)) < 2)
        team = number % 2 if self.teams else number
        return Seat(number=number, name=name, is_person=is_person, is_you=is_you, team=team)

    def team_of(self, number: int) -> tuple[Seat, ...]:
        """The seats that win or lose with this one, itself included."""
        seat = self.seat(number)
        return tuple(other for other in self.seats if other.team == seat.team) or (seat,)


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise HandmorraError(message)
