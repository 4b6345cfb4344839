"""The end card, and what follows it."""

import pytest

from handmorra.live.plan import Plan
from handmorra.storage.profiles import Profile, chosen_profile
from handmorra.ui.match.ending import Onward, Sequel
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.scenes.camera_wait import VersusScene
from tests.support.match_scene import begin, next_round, until
from tests.support.matches import setup_for
from tests.support.waiting import wait_until


def climb(window):
    setup = setup_for("rps", input="mouse", opponent="rocco", points=3)
    plan = Plan(setup=setup, profiles=(Profile("default"),), remembers=True, is_ladder=True)
    return window.show(MatchScene(window.app, plan))


def finish(window, key):
    while not window.scene.session.match.end:
        window.press(key)
    window.wait(2, 1)


def booked():
    return [it.finish for it in chosen_profile("default", print).record.matches]


def test_two_losses_bring_the_hint_and_a_win_the_lesson_and_the_next_rival(window):
    setup = climb(window).session.match.setup
    hint, lesson = setup.rival.hint(setup.game), setup.rival.lesson(setup.game)
    finish(window, "2")
    assert window.shows("Rocco wins!") and not window.shows(hint)
    window.press("r")
    finish(window, "2")
    assert window.shows(hint) and window.shows("Series 0–2") and not window.shows(lesson)
    assert not window.shows("Try this")
    window.press("r")
    finish(window, "1")
    assert window.shows("You beat Rocco!") and window.shows(lesson) and window.shows("Series 1–2")
    rival = window.scene.session.keeper.standings().get(0).next_rival
    assert window.shows(f"Meet {rival.name}")
    window.press("return")
    assert window.scene.session.match.setup.rival is rival and len(window.app.scenes) == 1
    assert booked() == ["lost", "lost", "won"]


def test_leaving_the_ladder_while_behind_is_said_to_be_a_loss(window):
    match = climb(window).session.match
    while match.table.score[1] <= match.table.score[0]:
        window.press("2")
    window.press("p")
    assert window.shows("counts as a loss")
    window.click("leave")
    assert booked() == ["lost"]


def test_being_read_is_said_at_once_and_counted_at_the_end(window):
    match = begin(window, "rps", input="mouse", opponent="adaptive", points=6).session.match
    said = 0
    while not match.end:
        window.press("1")
        said += window.shows("I read you!")
    window.wait(2, 1)
    assert 0 < said == sum(bool(played.habit) for played in match.rounds)
    assert window.shows(f"Sibyl foresaw {said} of your {len(match.rounds)} throws")


def test_whoever_starts_a_match_says_what_follows_it(window):
    gone, setup = [], setup_for("rps", input="mouse", points=1)

    def follow(state):
        onward = Onward("Next match", f"Seat {state.end.winner} goes on", lambda: gone.append(1))
        return Sequel(onward, has_rematch=False, tags=("Semi-final",))

    scene = window.show(MatchScene(window.app, Plan(setup=setup), follow=follow))
    finish(window, "1")
    assert window.shows("Semi-final") and window.shows(
        f"Seat {scene.session.match.end.winner} goes on"
    )
    assert "rematch" not in scene.ui.places and not gone
    window.click("onward")
    assert gone == [1] and not window.app.scenes


@pytest.mark.parametrize(("game", "sign"), [("well", "scissors"), ("morra", "1")])
def test_the_last_throw_left_up_starts_nothing(window, hand_source, game, sign):
    hand_source.signs = sign
    scene = begin(window, game, points=1, call=3 if game == "morra" else None)
    until(window, lambda: window.shows("Rematch"))
    window.wait(8, 0.2)
    assert window.scene is scene and window.shows("Rematch")


def test_a_rematch_keeps_the_tempo_that_the_match_ended_on(window, hand_source):
    begin(window, points=1)
    window.press("up", "up")
    hand_source.signs = "paper"
    until(window, lambda: window.shows("Rematch"))
    window.press("r")
    assert window.scene.session.match.setup.tempo == 70


def test_endurance_ends_with_the_tempo_reached_beside_the_best(window, hand_source):
    profile = Profile("default", best_tempos={"morra": 65})
    setup = setup_for("morra", endurance=True, call=5)
    scene = window.show(MatchScene(window.app, Plan(setup=setup, profiles=(profile,))))
    hand_source.signs = "0"
    until(
        window,
        lambda: scene.session.match.due and scene.session.now > scene.session.match.due - 0.1,
    )
    hand_source.signs = "3"
    next_round(window)
    hand_source.signs = None
    until(window, lambda: window.shows("Rematch"))
    assert "60 Throws a minute 65 Your best" in " ".join(window.words)
    assert "Last miss No hand in view" in " ".join(window.words) and not window.shows("Try this")


def test_the_rival_is_shown_until_the_match_can_start(window):
    started = []
    scene = VersusScene(window.app, setup_for(opponent="mimi"), lambda: started.append(1))
    scene.draw()
    assert window.shows("Mimi") and window.shows("the mime")
    window.app.push(scene)
    wait_until(lambda: window.frames() or started)
    assert started == [1] and not window.app.scenes
