"""The referee: a state machine from throws and inputs to events. It knows no hands or clock."""

from handmorra.referee.attempt import Attempt, call_window
from handmorra.referee.auto_pause import IDLE, WAITING, AutoPause
from handmorra.referee.computers import Computers, SealedMove, Strategy
from handmorra.referee.events import Correction, End, Event, Paused, Revealed, Round, Sealed, Void
from handmorra.referee.inputs import Call, Guess, Input, Pause, Resume, Stop, Strike, Tempo
from handmorra.referee.referee import Referee
from handmorra.referee.setup import MAX_DELAY, MAX_POINTS, MIN_TEMPO, Seat, Setup
from handmorra.referee.state import MatchState, Result, Table
