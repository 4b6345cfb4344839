"""Whole matches in the window, played by keys, clicks and posed hands."""

from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from handmorra.games import GAME_NAMES
from handmorra.reasons import Advice, Cause, Reason
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.referee.events import Correction, End, Round, Void
from handmorra.referee.inputs import Spoken
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView
from tests.support.hand_source import pointing_at
from tests.support.hands import posed
from tests.support.match_scene import begin, next_round, redraw, until
from tests.support.matches import hands_showing, only


def has_color(window, name, color):
    canvas = window.app.canvas
    cell = canvas.surface.subsurface(canvas.pixels(window.scene.ui.places[name]))
    return bool(np.all(pygame.surfarray.array3d(cell) == color, axis=2).any())


def test_a_click_is_crossed_and_the_computers_choice_is_circled(window):
    match = begin(window, input="mouse", points=50).session.match
    results = set()
    for sign in match.setup.game.signs * 2:
        window.click(f"seat-0-shows-{sign}")
        played = match.rounds[-1]
        result = {(1, 0): "You won", (0, 1): "You lost", (0, 0): "Tied"}[played.points]
        results.add(result)
        assert window.shows(result) and window.shows(played.reason)
        for other in match.setup.game.signs:
            assert has_color(window, f"seat-0-shows-{other}", theme.CROSS) == (other == sign)
            is_circled = has_color(window, f"seat-0-shows-{other}", theme.CIRCLE)
            assert is_circled == (other == played.moves[1])
    assert len(results) > 1


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_game_is_played_to_its_end_by_keys(window, game):
    events = []
    scene = begin(window, game, events, input="mouse", points=1)
    assert window.shows("Your call?") == bool(scene.view.setup.game.calling)
    while not scene.session.match.end:
        window.press("e", "1")
    window.wait(2, 0.5)
    assert window.shows("Rematch") and window.shows("Coach") and not window.shows(".jsonl")
    window.press("r")
    assert window.scene is not scene and window.scene.session.match.round == 1
    (end,) = only(End, events)
    assert check(read_recording(scene.session.recording)) == [] and end.reason != "stopped"


def test_the_seal_is_on_the_screen_before_the_throw(window, hand_source):
    match = begin(window, tempo=20).session.match
    assert window.shows("Show your hand to begin") and window.shows(match.seals[1][:4])
    hand_source.signs = "well"
    counted = []
    while match.round == 1:
        window.frames(1, 0.1)
        counted += [word for word in window.words if word in ("3", "2", "1", "Go!")]
    assert list(dict.fromkeys(counted))[:3] == ["3", "2", "1"]
    assert match.rounds[0].moves[0] == "well" and window.shows(match.rounds[0].reason)


def test_a_void_says_why_and_camera_trouble_pauses(window, hand_source):
    match = begin(window).session.match
    hand_source.signs = "paper"
    next_round(window)
    hand_source.signs = None
    until(window, lambda: window.shows("No throw"))
    assert window.shows("hand")
    hand_source.trouble = "Camera 0 has stopped."
    until(window, lambda: match.pause)
    assert window.shows("Camera 0 has stopped.") and window.shows("Paused")
    hand_source.trouble, hand_source.signs = None, "well"
    assert next_round(window).moves[0] == "well"


def test_an_edge_on_hand_is_shown_how_to_tilt(window, hand_source):
    begin(window, "morra")
    hand_source.hands = (posed("5", yaw=89),)
    window.wait(1)
    assert window.shows("Tilt it up")


def test_the_winning_round_can_be_struck(window, hand_source):
    events = []
    match = begin(window, events=events, points=1).session.match
    hand_source.signs = "paper"
    until(window, lambda: window.shows("Rematch"))
    window.press("backspace")
    assert window.shows("Seen: Paper")
    window.press("4")
    assert [it.meant for it in only(Correction, events)] == ["well"]
    assert match.end is None and window.scene.view.table.score == (0, 0)
    until(window, lambda: window.shows("1 misread round was struck."))


def test_a_pause_stops_the_beat_and_leaving_stops_the_match(window, hand_source):
    events = []
    begin(window, events=events)
    hand_source.signs = "paper"
    next_round(window)
    window.press("escape")
    window.wait(5, 0.5)
    assert len(only(Round, events)) == 1
    window.press("return")
    next_round(window)
    window.press("p")
    window.click("leave")
    assert events[-1].reason == "stopped" and not window.app.scenes


def test_morra_is_called_under_either_hand(window, hand_source):
    match = begin(window, "morra", points=50).session.match
    hand_source.signs = "2"
    window.wait(4, 0.5)
    assert match.round == 1
    window.press("a")
    assert next_round(window).moves[0] == "2:5"
    window.press("i")
    assert next_round(window).moves[0] == "2:3"
    window.click("seat-0-guesses-5")
    window.press("up", "=", "-")
    assert next_round(window).moves[0] == "2:7" and match.tempo == 65
    assert window.shows("sum")


def test_two_peoples_calls_stay_hidden(window, hand_source):
    begin(window, "morra", players=2, computers=0)
    screens = []
    for keys in (("q", "u"), ("d", "o")):
        window.press(*keys)
        screens.append(pygame.surfarray.array3d(window.app.canvas.surface)[:, 440:])
    assert np.array_equal(*screens)
    hand_source.signs = ("1", "4")
    assert next_round(window).moves == ("1:6", "4:6")


def test_the_screen_says_who_is_up_next(window):
    begin(window, "rps", input="mouse", players=3, computers=0)
    window.press("q")
    assert window.shows("Chosen")
    window.press("o")
    assert window.shows("Player 1 scores") and window.shows("Player 3 on the right")


def test_a_sign_left_up_starts_nothing_and_a_pointed_finger_does(window, hand_source):
    scene = begin(window, points=1)
    hand_source.signs = "scissors"
    until(window, lambda: window.shows("Rematch"))
    window.wait(4, 0.2)
    assert window.scene is scene
    hand_source.signs = None
    window.point("rematch")
    assert window.scene is not scene


def test_two_idle_minutes_free_the_camera(window, hand_source):
    begin(window)
    window.wait(130, 10)
    assert hand_source.is_closed and window.shows("Nobody played for two minutes")
    window.press("r")
    assert not hand_source.is_closed


def test_a_stalemate_is_explained(window):
    # Against the optimal mix, 2:2 never scores and is never scored on.
    match = begin(window, "morra3", input="mouse").session.match
    window.press("e", *["2"] * 15)
    window.wait(2, 0.5)
    assert match.end.reason == "stalemate" and window.shows("15 rounds in a row")


def test_a_camera_left_under_the_rules_is_freed_and_the_match_ends_plainly(window, hand_source):
    begin(window)
    window.press("p")
    window.click("rules")
    window.wait(130, 10)
    assert hand_source.is_closed
    window.press("escape")
    window.wait(2, 0.5)
    assert window.shows("Nobody played for two minutes")


def test_the_microphones_word_and_trouble_are_shown(window, hand_source):
    session = begin(window, "morra", call=5).session
    session.voice_source = SimpleNamespace(level=0.5, heard=Spoken(7, session.now), trouble=None)
    session.voice_source.hold = session.voice_source.sound_time = lambda *_: None
    session.voice_source.hear = session.voice_source.expect = lambda *_, **__: ()
    window.frames()
    assert window.shows("Heard “7”")
    session.voice_source.heard = Spoken(None, session.now)
    window.frames()
    assert window.shows("Unclear word")
    session.voice_source.trouble = "The microphone is muted."
    window.wait(6, 1)
    assert window.shows("The microphone is muted.") and not window.app.toasts.waiting


def test_a_part_that_is_not_redrawn_looks_as_if_it_were(window, hand_source):
    scene = begin(window, "morra", call=5, points=50)
    hand_source.signs = "2"
    next_round(window)
    window.press("w", "up")
    next_round(window)
    window.frames(2, 0)
    kept = pygame.surfarray.array3d(window.app.canvas.surface)
    redraw(window)
    assert np.array_equal(kept, pygame.surfarray.array3d(scene.canvas.surface))


def test_the_end_card_totals_the_pairs(window):
    begin(window, "rps", input="mouse", players=4, computers=0, teams=True, points=2)
    # Players 2, 3 and 3 score.
    window.press("q", "i", "r", "o", "r", "c")
    window.wait(2, 0.5)
    card = window.words[max(at for at, text in enumerate(window.words) if " win" in text) :]
    assert {"Pair 1", "2", "Pair 2", "1", "Player 1 · 0", "Player 3 · 2"} <= set(card)


def test_a_pair_keeps_its_name_whoever_is_up(window):
    scene = begin(window, "rps", input="mouse", computers=3, teams=True, points=50)
    while 0 in scene.session.match.table.up:
        window.press("1")
    seen = set()
    for _ in range(19):
        window.frames(1, 0.1)
        seen |= set(window.words)
    assert {"Your pair", "Nash 2 is up", "Waiting"} <= seen


def test_a_verdict_is_shown_before_the_next_player_is_asked_for_a_call(window):
    begin(window, "morra", input="mouse", players=4, computers=0, teams=True)
    window.press("w", "o", "2", "3")
    assert window.shows("scores +1") and not window.shows("call?")
    window.wait(2, 0.5)
    assert window.shows("Player 3’s call?") and window.shows("Last throw: Player 2 scores")


def test_the_sum_stands_apart_from_the_count_and_is_marked_as_past(window, hand_source):
    begin(window, "morra", call=5, points=50, tempo=30)
    hand_source.signs = "2"
    next_round(window)
    assert window.shows("sum") and not window.shows("Last throw")
    until(window, lambda: window.shows("Go!") and window.shows("Last throw"))
    assert window.shows("sum")


def test_a_hand_keeps_its_throwers_colour_while_the_round_is_shown(
    window, hand_source, monkeypatch
):
    colors = []
    monkeypatch.setattr(
        CameraView, "draw", lambda *given: colors.append({hand.color for hand in given[4]})
    )
    begin(window, players=4, computers=0, teams=True, tempo=30)
    hand_source.signs = ("paper", "well")
    next_round(window)
    window.frames(2)
    assert colors[-1] == {theme.BLUE, theme.RED}
    until(window, lambda: window.shows("Last throw"))
    assert colors[-1] == {theme.BLUE, theme.VIOLET}


@pytest.mark.parametrize("is_clicked", [False, True])
def test_a_hand_chosen_before_the_call_is_answered_clear_of_the_score(window, is_clicked):
    match = begin(window, "morra", input="mouse").session.match
    assert window.shows("First your call") and not window.shows("Choose your hand")
    before = pygame.surfarray.array3d(window.app.canvas.surface)[:, :80]
    window.click("seat-0-shows-2") if is_clicked else window.press("2")
    assert window.shows("The call comes first") and match.round == 1
    assert np.array_equal(before, pygame.surfarray.array3d(window.app.canvas.surface)[:, :80])


def test_two_people_are_told_whose_digit_comes_first(window):
    begin(window, "morra", input="mouse", players=2, computers=0)
    window.press("w", "o")
    assert window.shows("Player 1 chooses first") and window.shows("Then Player 2")
    window.press("2")
    assert window.shows("Chosen") and not window.shows("Then Player 2")


@pytest.mark.parametrize("is_throwing", [True, False])
def test_a_guess_of_one_is_no_pointer_until_the_other_hand_is_lowered(window, is_throwing):
    match = begin(window, "morra", calls="hand", points=50).session.match
    window.wait(0.5)
    other = hands_showing((None, "2")) * is_throwing
    for place, seconds in (((0.25, 0.5), 1), ((0.06, 0.95), 2)):
        window.hand_source.hands = (pointing_at(*place), *other)
        window.wait(seconds)
    assert (match.pause is not None and not match.pause.until_hand) != is_throwing
    assert window.shows("Point a finger up") != is_throwing


def test_a_streak_leaves_a_long_name_its_room(window):
    begin(window, "rps", input="mouse", players=2, computers=0, names=("Ada", "Bartholomew"))
    window.press(*"qi" * 3)
    redraw(window)
    assert window.scene.view.stakes.streak == 3 and not window.shows("in a row")


@pytest.mark.parametrize("game", ["morra", "morra3"])
def test_a_misread_guess_is_shown_as_the_hand_made_it(window, hand_source, game):
    begin(window, game, calls="hand", points=50)
    hand_source.signs = ("2", "3")
    next_round(window)
    window.press("backspace")
    assert window.shows("Seen: 3 fingers, guess 2") and window.shows("I guessed")


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason(Cause.HELD_STILL), "Move your hand on every beat"),
        (Reason(Cause.UNCLEAR_COUNT, Advice.COME_CLOSER), "Unclear shape: come closer"),
        (Reason(Cause.NO_HAND, Advice.MORE_LIGHT), "No hand in view: more light"),
    ],
)
def test_a_void_is_told_with_one_remedy(window, hand_source, reason, words):
    view = begin(window).view
    hand_source.signs = "paper"
    next_round(window)
    view.apply(Void(view.round, 0, reason, 0), window.t)
    window.frames(1, 0)
    assert {"No throw", words} <= set(window.words)
