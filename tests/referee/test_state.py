from hypothesis import given
from hypothesis import strategies as st

from handmorra.referee.events import Round
from handmorra.referee.inputs import Pause, Pick, Resume, Stop, Tempo
from handmorra.referee.state import MatchState
from handmorra.throws.reader import Match
from tests.support.matches import send, setup_for

picks = st.builds(Pick, st.integers(0, 2), st.sampled_from(["paper", "scissors", "well"]))
inputs = picks | st.sampled_from([Pause(), Resume(), Tempo(40), Stop()])


@given(st.lists(inputs, max_size=40), st.integers(1, 3))
def test_the_events_alone_give_the_referees_state(script, players):
    setup = setup_for(input="mouse", players=players)
    match, state = Match(setup), MatchState(setup)
    for event in match.start() + send(match, *script):
        state.apply(event)
    assert vars(state) == {name: getattr(match, name) for name in vars(state)}


def test_a_round_that_breaks_the_rules_scores_nothing():
    state = MatchState(setup_for())
    state.apply(Round(1, 1.0, (0, 1), ("lizard", "paper"), (1, 0), (None, "0")))
    state.apply(Round(2, 2.0, (0, 7), ("scissors", "paper"), (1, 0), (None, "0")))
    assert (state.round, state.rounds, state.table.score) == (3, [], (0, 0))
