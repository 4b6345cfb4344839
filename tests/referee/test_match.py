import hashlib
import random

import pytest

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, load_game
from handmorra.reasons import worded
from handmorra.referee.events import End, Revealed, Round, Sealed, TempoChanged, Void
from handmorra.referee.inputs import Pause, Pick, Resume, Stop, Tempo
from handmorra.throws.reader import Match, Observation
from tests.support.matches import feed, frames, on_the_beat, only, send, setup_for, thrown


def started(*game, **changes):
    match = Match(setup_for(*game, **changes))
    return match, match.start()


def test_all_four_shapes_are_played_on_the_beat():
    match, _ = started()
    shapes = ["paper", "scissors", "stone", "well"]
    events = feed(match, on_the_beat(*shapes))
    assert thrown(events) == shapes
    assert [round(played.t) for played in only(Round, events)] == [1, 2, 3, 4]


def test_a_seal_is_the_hash_of_round_move_and_nonce():
    match, (sealed,) = started(input="mouse")
    shown, played, _ = send(match, Pick(0, "paper"))
    assert shown == Revealed(1, 0.0, 1, played.moves[1], played.nonces[1])
    text = f"1|{played.moves[1]}|{played.nonces[1]}"
    assert sealed.seal == hashlib.sha256(text.encode()).hexdigest()
    assert len(bytes.fromhex(played.nonces[1])) == 16
    assert played.nonces[0] is None


@pytest.mark.parametrize("opponent", ["novice", "equilibrium", "adapted", "adaptive"])
@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_computers_move_is_the_same_whatever_the_player_throws(name, opponent):
    game = load_game(name)
    call = game.calling.calls[1] if game.calling else None
    past = [game.signs[turn * turn % len(game.signs)] for turn in range(6)]
    answers = set()
    for sign in game.signs:
        match, _ = started(name, input="mouse", opponent=opponent, points=99, call=call)
        send(match, *(Pick(0, earlier) for earlier in past))
        seal = match.seals[1]
        played = send(match, Pick(0, sign))[1]
        answers.add((seal, played.round, played.moves[1], played.nonces[1]))
    assert len(answers) == 1


def test_the_computers_move_is_the_same_whatever_the_camera_sees():
    answers = set()
    for shape in load_game("well").moves:
        match, _ = started(opponent="adaptive")
        events = feed(match, on_the_beat("paper", "paper", None, shape))
        assert thrown(events)[-1] == shape
        answers.add(tuple(thrown(events, side=1)))
    assert len(answers) == 1


def test_without_a_seed_no_two_matches_share_a_seal():
    assert len({started(input="mouse", seed=None)[1][0].seal for _ in range(20)}) == 20


def test_without_a_seed_the_seal_comes_from_the_systems_secure_generator(monkeypatch):
    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(7))
    unseeded, seeded = (started(input="mouse", seed=seed)[1][0].seal for seed in (None, 7))
    assert unseeded == seeded


def test_a_void_costs_nothing_and_its_seal_stands():
    match, (sealed,) = started()
    events = feed(match, on_the_beat(None))
    assert [(type(event), event.round, event.seat) for event in events] == [(Void, 1, 0)]
    assert "no hand" in worded(events[0].reason)
    assert (match.table.score, match.seals) == ((0, 0), {1: sealed.seal})
    assert feed(match, on_the_beat("paper", first=2))[0].round == 1


def test_a_void_in_the_dark_asks_for_light():
    match, _ = started()
    (void,) = feed(match, [Observation(step / 10, (), light=0.02) for step in range(16)])
    assert "more light" in worded(void.reason)


def test_the_match_ends_at_its_points_and_takes_no_more_throws():
    match, _ = started(input="mouse", points=3)
    events = send(match, *[Pick(0, "paper")] * 60)
    end = events[-1]
    assert (type(end), end.reason, end.score[end.winner]) == (End, "points", 3)
    assert len(only(Sealed, events)) == len(only(Round, events)) - 1
    assert send(match, Pick(0, "paper"), Stop()) == []


def test_a_source_that_ends_on_the_beat_still_throws():
    match, _ = started()
    events = feed(match, frames("stone", 0.5, 1.05)) + send(match, Stop())
    assert thrown(events) == ["stone"]
    assert (events[-1].reason, events[-1].winner) == ("stopped", None)


def test_nothing_is_thrown_during_a_pause():
    match, _ = started(live=True)
    send(match, Pause())
    assert feed(match, frames("paper", 0, 10)) == []
    send(match, Resume())
    assert match.due == pytest.approx(match.t + 3)


def test_a_new_tempo_starts_after_the_coming_beat():
    match, _ = started()
    assert send(match, Tempo(5)) == [TempoChanged(0.0, 20)]
    assert match.due == 1
    feed(match, on_the_beat("paper"))
    assert match.due == 4


def test_a_players_delay_moves_the_throw_but_not_the_beat():
    match, _ = started(delay=0.5)
    assert match.due == 1
    events = feed(match, frames("stone", 0, 1.4) + frames("paper", 1.4, 2))
    assert thrown(events) == ["paper"]


def test_two_optimal_computers_reach_a_stalemate():
    match, events = started("morra3", players=0, computers=2)
    while match.attempt:
        events += match.step(Observation(match.attempt.due))
    assert len(only(Round, events)) == 15
    assert (match.end.reason, match.end.winner) == ("stalemate", None)


def test_two_people_share_the_camera_and_a_void_names_its_seat():
    match, events = started(players=2, computers=0)
    events += feed(match, on_the_beat(("paper", "well"), ("well", None), ("stone", "paper")))
    assert [played.moves for played in only(Round, events)] == [
        ("paper", "well"),
        ("stone", "paper"),
    ]
    assert [void.seat for void in only(Void, events)] == [1]
    assert only(Sealed, events) == []


def test_a_click_stays_hidden_and_final_until_the_other_person_has_clicked():
    match, _ = started(input="mouse", players=2, computers=0)
    assert send(match, Pick(1, "well"), Pick(1, "scissors")) == []
    assert send(match, Pick(0, "paper"))[0].moves == ("paper", "well")


def test_time_may_not_fall():
    match, _ = started()
    match.step(Observation(0.5))
    with pytest.raises(ValueError, match="time fell"):
        match.step(Observation(0.4))


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        ("well", {"tempo": float("nan")}, "--tempo"),
        ("well", {"players": 3, "computers": 2}, "make 5"),
        ("well", {"teams": True}, "four seats"),
        ("well", {"call": 3}, "Nothing is called"),
        ("murra", {"call": 1}, "from 2 to 10"),
        ("morra", {"calls": "voice", "tempo": 86}, "85 throws a minute with voice"),
        ("morra", {"calls": "voice", "trigger": "hold"}, "on the beat"),
        ("morra", {"calls": "voice", "players": 2}, "one player"),
    ],
)
def test_an_unplayable_setup_is_refused(game, changes, cause):
    with pytest.raises(HandmorraError, match=cause):
        setup_for(game, **changes)
