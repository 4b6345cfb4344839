"""Whole matches in the window, played by keys, clicks and posed hands."""

from gettext import NullTranslations
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from handmorra import locale
from handmorra.games import GAME_NAMES
from handmorra.opponents.rivals import Mood
from handmorra.reasons import Advice, Cause, Reason
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.referee.events import End, Round, Void, event_to_json
from handmorra.referee.inputs import Spoken
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import CameraView
from tests.support.hand_source import pointing_at
from tests.support.hands import posed
from tests.support.match_scene import begin, match_in, next_round
from tests.support.matches import hands_showing, only


def has_color(window, name, color):
    canvas = window.app.canvas
    cell = canvas.surface.subsurface(canvas.pixels(window.screen.ui.places[name]))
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
    screen = begin(window, game, events, input="mouse", points=1)
    assert window.shows("Your call?") == bool(screen.view.setup.game.calling)
    while not screen.session.match.end:
        window.press("e", "1")
    window.wait(2, 0.5)
    assert window.shows("Rematch") and not window.shows(".jsonl")
    window.press("r")
    assert window.screen is not screen and window.screen.session.match.round == 1
    (end,) = only(End, events)
    assert check(read_recording(screen.session.recording)) == [] and end.reason != "stopped"


def test_a_throw_is_counted_in(window, hand_source):
    match = begin(window, tempo=20).session.match
    assert window.shows("Show your hand to begin") and window.shows("Sealed")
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
    window.until("Again!")
    assert window.shows("hand")
    hand_source.trouble = "Camera 0 has stopped."
    window.until(lambda: match.pause)
    assert window.shows("Camera 0 has stopped.") and window.shows("Paused")
    hand_source.trouble, hand_source.signs = None, "well"
    assert next_round(window).moves[0] == "well"


def test_an_edge_on_hand_is_shown_how_to_tilt(window, hand_source):
    begin(window, "morra")
    hand_source.hands = (posed("5", yaw=89),)
    window.wait(1)
    assert window.shows("Turn your hand")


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
    assert window.shows("=")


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
    screen = begin(window, points=1)
    hand_source.signs = "scissors"
    window.until("Rematch")
    window.wait(4, 0.2)
    assert match_in(window) is screen
    hand_source.signs = None
    window.point("onward")
    assert match_in(window) is not screen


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


def test_the_microphones_word_and_trouble_are_shown(window, hand_source):
    session = begin(window, "morra", call=5).session
    session.voice_source = SimpleNamespace(heard=Spoken(7, session.now), trouble=None)
    session.voice_source.listener = SimpleNamespace(level=0.5)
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


def test_the_end_card_totals_the_pairs(window):
    begin(window, "rps", input="mouse", players=4, computers=0, teams=True, points=2)
    # Players 2, 3 and 3 score.
    window.press("q", "i", "r", "o", "r", "c")
    window.wait(2, 0.5)
    card = window.words[max(at for at, text in enumerate(window.words) if " win" in text) :]
    assert {"Pair 1", "2", "Pair 2", "1"} <= set(card)


def test_a_pair_keeps_its_name_whoever_is_up(window):
    screen = begin(window, "rps", input="mouse", computers=3, teams=True, points=50)
    while 0 in screen.session.match.table.up:
        window.press("1")
    seen = set()
    for _ in range(19):
        window.frames(1, 0.1)
        seen |= set(window.words)
    assert {"Your pair", "Nash 2"} <= seen


def test_a_verdict_is_shown_before_the_next_player_is_asked_for_a_call(window):
    begin(window, "morra", input="mouse", players=4, computers=0, teams=True)
    window.press("w", "o", "2", "3")
    assert window.shows("+1") and not window.shows("call?")
    window.wait(2, 0.5)
    assert window.shows("Your call?") and window.shows("Player 3: guess")


def test_two_people_are_told_whose_digit_comes_first(window):
    begin(window, "morra", input="mouse", players=2, computers=0)
    window.press("w", "o")
    assert window.shows("Choose your hand") and window.shows("Waiting…")
    window.press("2")
    assert window.shows("Chosen") and not window.shows("Waiting…")


@pytest.mark.parametrize("is_throwing", [True, False])
def test_a_guess_of_one_is_no_pointer_until_the_other_hand_is_lowered(window, is_throwing):
    match = begin(window, "morra", calls="hand", points=50).session.match
    window.wait(0.5)
    other = hands_showing((None, "2")) * is_throwing
    pause, whole = window.screen.ui.places["pause"], window.app.canvas.whole
    spot = pause.centerx / whole.w, pause.centery / whole.h
    for place, seconds in (((0.25, 0.4), 1), (spot, 2)):
        window.hand_source.hands = (pointing_at(*place), *other)
        window.wait(seconds)
    assert (match.pause is not None and not match.pause.until_hand) != is_throwing
    assert window.shows("Point a finger up") != is_throwing


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason(Cause.HELD_STILL), "No throw: move your hand on every beat"),
        (Reason(Cause.UNCLEAR_COUNT, Advice.COME_CLOSER), "Come closer"),
        (Reason(Cause.NO_HAND, Advice.MORE_LIGHT), "More light"),
    ],
)
def test_a_void_is_told_with_one_remedy(window, hand_source, reason, words):
    view = begin(window).view
    hand_source.signs = "paper"
    next_round(window)
    view.apply(Void(view.round, 0, reason, 0), window.t)
    window.frames(1, 0)
    assert {"Again!", words} <= set(window.words)


def test_a_figure_cannot_be_chosen_before_the_call(window):
    screen = begin(window, "morra", input="mouse")
    window.press("2")
    assert window.shows("First your call") and screen.session.match.round == 1
    assert "seat-0-shows-2" not in screen.ui.places


@pytest.mark.parametrize("input", ["camera", "mouse"])
def test_a_toast_leaves_the_rivals_clue_and_what_to_do_in_view(window, input):
    screen = begin(window, "rps", opponent="rocco", input=input)
    window.app.warn("Well done! The practice is over. " * 3)
    window.wait(0.5)
    covered = [
        it.words for it in window.app.canvas.texts if it.place.colliderect(screen.ui.toast_room)
    ]
    for words in (screen.view.setup.rival.line(Mood.GREETING), "Ready?"):
        assert words in window.words and words not in covered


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
    window.wait(1.9)
    assert colors[-1] == {theme.BLUE, theme.VIOLET}


def test_the_screen_is_translated_while_the_events_stay_english(window, hand_source, monkeypatch):
    real, italian = locale._catalogue, NullTranslations()
    italian.gettext = "«{}»".format
    monkeypatch.setattr(locale, "_catalogue", lambda it: italian if it == "it" else real(it))
    locale.speak("it")
    events = []
    begin(window, "rps", events, opponent="rocco")
    hand_source.signs = "paper"
    next_round(window)
    assert window.shows("«Paper covers the stone»")
    hand_source.signs = None
    window.until("«No hand in view»")
    reasons = [event_to_json(it)["reason"] for it in events if isinstance(it, Round | Void)]
    assert reasons[0] == "Paper covers the stone" and reasons[-1].startswith("no hand in view")
