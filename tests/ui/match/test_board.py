"""What the board says about a throw."""

import numpy as np
import pygame
import pytest

from handmorra.ui.screens.replay import watch
from tests.support.match_scene import begin, next_round


@pytest.mark.parametrize(("offset", "word"), [(-0.3, "Early"), (0, "On the beat"), (0.3, "Late")])
def test_a_throw_says_how_it_lay_to_the_beat(window, hand_source, offset, word):
    screen = begin(window, tempo=20)
    hand_source.signs = "stone"
    window.until(
        lambda: (
            screen.session.match.due
            and screen.session.now > screen.session.match.due + offset - 0.04
        ),
    )
    hand_source.signs = "paper"
    next_round(window)
    assert {"Early", "On the beat", "Late"} & set(window.words) == {word}


def test_calls_by_hand_label_both_hands_and_show_no_keys(window, hand_source):
    begin(window, "morra", calls="hand")
    hand_source.signs = ("4", "2")
    window.wait(0.5)
    assert {"Throw: 2", "Guess: 4"} <= set(window.words) and window.shows("with your left hand")
    assert not any("guesses" in id for id in window.screen.ui.places)


def test_a_fist_that_waits_for_the_beat_is_called_a_fist_where_it_is_no_move(window, hand_source):
    begin(window, "morra3", calls="hand")
    hand_source.signs = ("2", "0")
    window.wait(0.5)
    assert {"Throw: Fist", "Guess: 2"} <= set(window.words)


def test_a_missing_hand_is_named_live_and_never_asked_for_in_a_replay(window, hand_source):
    screen = begin(window, players=2, computers=0)
    hand_source.signs = ("paper", None)
    window.wait(1)
    assert window.shows("Player 2, show your hand")
    window.press("p")
    window.click("leave")
    window.show(watch(window.app, screen.session.recording))
    window.until("1×", step=0)
    assert window.shows("Ready?") and not window.shows("your hand")


@pytest.mark.parametrize("is_reduced", [False, True])
def test_with_reduced_motion_nothing_moves_after_a_verdict(window, is_reduced):
    window.app.remember(reduce_motion=is_reduced)
    match = begin(window, "rps", input="mouse", opponent="rocco", points=2).session.match
    while not any(match.table.score):
        window.press("1")
    before = pygame.surfarray.array3d(window.app.canvas.surface)
    window.wait(1, 0.5)
    after = pygame.surfarray.array3d(window.app.canvas.surface)
    assert np.array_equal(before, after) == is_reduced


def test_nothing_covers_the_cameras_trouble_between_two_people(window, hand_source):
    begin(window, players=2, computers=0)
    assert "vs" in window.words
    hand_source.trouble = "Camera 0 has stopped."
    window.until("Camera 0 has stopped.")
    assert "vs" not in window.words


def test_a_long_name_leaves_room_for_what_is_asked(window):
    begin(window, "morra", players=2, computers=0, names=("Al", "Hieronymus " * 3 + "Bosch"))
    assert {"Al: guess their fingers", "Hieronymus Hier…: guess their fingers"} <= set(window.words)
    assert "Hieronymus Hier…" in window.words and not any(
        it.endswith("Bosch") for it in window.words
    )


def test_at_speed_the_history_goes_and_the_reckoning_stands_for_the_whole_beat(window, hand_source):
    match = begin(window, "morra", call=5, tempo=55, points=50).session.match
    hand_source.signs = "2"
    next_round(window)
    assert window.shows("“5”")
    window.press("up", "up", "up")
    fingers = match.setup.game.split(next_round(window).moves[1])[0]
    number = match.round
    while match.round == number:
        assert not window.shows("“5”")
        assert window.words[window.words.index("=") + 1] == str(2 + int(fingers))
        window.frames(1, 0.08)


def test_a_waiting_match_asks_for_the_hand_that_is_missing(window, hand_source):
    begin(window, "morra", calls="hand")
    for signs, hands in (
        (None, "both hands"),
        ((None, "2"), "left hand"),
        (("3", None), "right hand"),
    ):
        hand_source.signs = signs
        window.wait(0.4)
        assert window.shows(hands)
