"""What the board says about a throw."""

import numpy as np
import pygame
import pytest

from handmorra.ui.kit import theme
from handmorra.ui.scenes.replay.scene import ReplayScene
from tests.support.match_scene import begin, next_round, redraw, until
from tests.support.waiting import wait_until


@pytest.mark.parametrize(("offset", "word"), [(-0.3, "Early"), (0, "On the beat"), (0.3, "Late")])
def test_a_throw_says_how_it_lay_to_the_beat(window, hand_source, offset, word):
    scene = begin(window, tempo=20)
    hand_source.signs = "stone"
    until(
        window,
        lambda: (
            scene.session.match.due and scene.session.now > scene.session.match.due + offset - 0.04
        ),
    )
    hand_source.signs = "paper"
    next_round(window)
    assert {"Early", "On the beat", "Late"} & set(window.words) == {word}


def test_at_speed_the_hash_and_history_go_and_the_reckoning_stands_for_the_whole_beat(
    window, hand_source
):
    match = begin(window, "morra", call=5, tempo=55, points=50).session.match
    hand_source.signs = "2"
    next_round(window)
    assert window.shows("seal") and window.shows("“5”")
    window.press("up", "up", "up")
    fingers = match.setup.game.split(next_round(window).moves[1])[0]
    number = match.round
    while match.round == number:
        assert not any(map(window.shows, ("seal", "“5”", "Last throw")))
        assert window.words[window.words.index("sum") + 1] == str(2 + int(fingers))
        window.frames(1, 0.08)


def test_in_three_finger_morra_a_guess_stands_against_the_rivals_fingers(window):
    match = begin(window, "morra3", input="mouse").session.match
    window.press("a", "1")
    shown, guess = match.rounds[0].moves[1].split(":")
    words = " ".join(window.words)
    assert f"guessed 3 rival had {shown}" in words and f"guessed {guess} you had 1" in words
    assert "sum" not in window.words


def test_calls_by_hand_label_both_hands_and_show_no_keys(window, hand_source):
    begin(window, "morra", calls="hand")
    hand_source.signs = ("4", "2")
    window.wait(0.5)
    redraw(window)
    assert {"Throw: 2", "Guess: 4"} <= set(window.words) and window.shows("with your left hand")
    assert not any("guesses" in id for id in window.scene.ui.places)


def test_a_fist_that_waits_for_the_beat_is_called_a_fist_where_it_is_no_move(window, hand_source):
    begin(window, "morra3", calls="hand")
    hand_source.signs = ("2", "0")
    window.wait(0.5)
    redraw(window)
    assert {"Throw: Fist", "Guess: 2"} <= set(window.words)


def test_a_missing_hand_is_named_live_and_never_asked_for_in_a_replay(window, hand_source):
    scene = begin(window, players=2, computers=0)
    hand_source.signs = ("paper", None)
    window.wait(1)
    assert window.shows("Player 2, show your hand")
    window.press("p")
    window.click("leave")
    replay = window.show(ReplayScene(window.app, scene.session.recording))
    wait_until(lambda: window.frames() or replay.timeline)
    window.frames(2)
    assert window.shows("Ready?") and not window.shows("your hand")


def test_the_correction_card_bars_what_was_read_and_warns_of_a_friendly(window, hand_source):
    scene = begin(window)
    hand_source.signs = "paper"
    next_round(window)
    window.press("backspace", "1")
    assert window.shows("makes this a friendly") and scene.session.match.strikes == 0
    assert {id for id in scene.ui.places if "shows" in id} == {
        f"seat-0-shows-{sign}" for sign in ("scissors", "stone", "well")
    }
    window.press("2")
    redraw(window)
    assert scene.session.match.is_friendly and window.shows("Friendly")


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
    until(window, lambda: window.shows("Camera 0 has stopped."))
    assert "vs" not in window.words


def test_a_long_name_leaves_room_for_what_is_asked(window):
    begin(window, "morra", players=2, computers=0, names=("Al", "Hieronymus " * 3 + "Bosch"))
    redraw(window)
    assert {"Al: guess their fingers", "Hieronymus Hier…: guess their fingers"} <= set(window.words)
    assert "Hieronymus Hier…" in window.words and not any(
        it.endswith("Bosch") for it in window.words
    )


def test_a_throws_timing_leaves_the_name_on_a_shared_picture_whole(window, hand_source):
    def names_row():
        pixels = pygame.surfarray.array3d(window.app.canvas.surface)[30:220, 418:446]
        return (pixels == theme.SEAT_COLORS[0]).all(axis=2).sum()

    begin(window, players=2, computers=2, tempo=20)
    hand_source.signs = ("paper", "well")
    next_round(window)
    window.wait(2.5)
    before = names_row()
    next_round(window)
    assert window.shows("Held still") and names_row() == before > 1000
