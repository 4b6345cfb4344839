"""The adaptive opponent's account of a round that it won by foresight."""

from collections.abc import Sequence

from handmorra.games import Game
from handmorra.opponents.evidence import weigh_habits
from handmorra.opponents.forecaster import Forecaster
from handmorra.opponents.habits import deed
from handmorra.opponents.history import Cue
from handmorra.theory.mixes import Indices

# Counts are quoted from this many rounds, which the player can still remember.
QUOTED_ROUNDS = 40
# A habit is named only if chance would seldom give its count. The coach is far stricter: this
# tells what a bet was based on, and accuses nobody.
MAX_CHANCE = 0.02
MIN_HITS = 3


def explain_forecasts(game: Game, forecasters: Sequence[Forecaster], rounds: Indices) -> str | None:
    """The habit behind a forecast that came true in the last of `rounds` (ours, the rival's)."""
    came = rounds[-1, 1]
    right = [f for f in forecasters if f.forecast().argmax() == f.duel.theirs.of_move[came]]
    if not right:
        return None
    parts = [forecaster.duel.theirs for forecaster in right]
    plain = [
        found
        for found in weigh_habits(game, [rounds[-QUOTED_ROUNDS:, ::-1]])
        if found.is_current and found.habit.reaction.part in parts
        if found.hits >= MIN_HITS and found.chance <= MAX_CHANCE
    ]
    if plain:
        return min(plain, key=lambda found: found.chance).sentence
    surest = max(right, key=lambda forecaster: forecaster.forecast().max())
    part = surest.duel.theirs
    return f"You {deed(game, part, part.values[part.of_move[came]])}, {_reason(surest)}."


def _reason(forecaster: Forecaster) -> str:
    lead = forecaster.lead()
    if lead is None:
        return "as people often do at such a moment"
    if lead.second_guesses:
        return "trying to outguess the computer, which went one step further"
    if lead.cue is Cue.CLOCK:
        return "in time with your own rhythm"
    if lead.length == 0:
        return "as your play so far suggested"
    return "as you did before after rounds like these"
