from dataclasses import replace

from handmorra.devices.camera.faults import CameraFault
from handmorra.devices.camera.listing import ListedCamera
from handmorra.games import load_game
from handmorra.games.custom import MAX_SIGNS, custom_game
from handmorra.hands.classify.fit import HandFit, pack
from handmorra.live.plan import Plan
from handmorra.locale import _
from handmorra.storage.games import find_game
from handmorra.storage.profiles import Profile, update_profile
from handmorra.ui.screens.morra_lesson import BUILD_UP, GUIDED, give_lesson
from handmorra.ui.screens.practice import practise
from handmorra.ui.screens.teaching import calibrate, teach_sign
from handmorra.ui.screens.voice_teaching import teach_voice
from tests.support.hands import posed
from tests.support.matches import setup_for
from tests.support.slow_beat import throw_in_lesson, throw_to_the_count
from tests.support.speaker import Speaker


def _plan(game, **changes):
    return Plan(setup=setup_for(game, **changes), profiles=(Profile("default"),))


def practice(window):
    window.hand_source.hands = (posed("paper", yaw=88),)
    window.show(practise(window.app, _plan("well")))
    window.wait(1, 0.25)
    yield "edge-on"
    for _step in range(4):
        window.click("skip-step")
    window.hand_source.hands = (posed("well"),)
    window.wait(1, 0.25)
    yield "passed"
    window.wait(0.5, 0.25)
    throw_to_the_count(window, "paper", seconds=3.75, step=0.25)
    yield "beat"


def friends_practice(window):
    window.hand_source.signs = "5", None
    window.show(practise(window.app, _plan("morra", players=2, computers=0)))
    window.wait(1, 0.25)
    yield "one missing"
    window.hand_source.signs = "5", "2"
    window.wait(1.5, 0.25)
    yield "a count"


def teaching(window):
    window.show(teach_sign(window.app, load_game("well"), HandFit(), sign="scissors"))
    throw_to_the_count(window, "paper", seconds=1.75, step=0.25)
    yield "counting"
    throw_to_the_count(window, "paper", step=0.5)
    window.frames()
    yield "refused"
    window.click("go")
    throw_to_the_count(window, "01001", step=0.5)
    window.frames()
    yield "own pose"


def new_sign(window):
    game = find_game("lizard-spock")
    window.show(
        teach_sign(window.app, game, HandFit(), sign="lizard", profile="Bartolomea Rossini")
    )


def calibration(window):
    fits = {"counts": HandFit({sign: (pack(posed(sign)),) for sign in "24"})}
    update_profile("Zoë", lambda it: replace(it, fits=fits), print)
    window.hand_source.signs = "2"
    window.show(calibrate(window.app, load_game("morra"), "Zoë"))
    yield "trial"
    window.click("forget")
    window.click("sign-2")
    yield "forgetting"


def most_signs_and_no_camera(window):
    wins = [(f"animal {n}", "eats", f"animal {n + 1}") for n in range(1, MAX_SIGNS)]
    window.hand_source.trouble = CameraFault.FORBIDDEN.advice(ListedCamera(0))
    window.show(calibrate(window.app, custom_game("zoo", wins), "default"))


def voice(window):
    lessons = []
    speaker = Speaker(lambda: window.t, lambda: (lessons and lessons[0].due) or None, lambda: 2)
    window.app.equipment = replace(window.app.equipment, open_microphone=lambda: speaker)
    window.show(teach_voice(window.app, load_game("morra"), "default"))
    yield "start"
    window.click("number-2")
    window.wait(3.25, 0.25)
    yield "asking"
    window.wait(6, 0.25)
    yield "silence"
    lessons.append(window.screen.lesson)
    window.click("go")
    window.until(_("Try it"), 0.25)
    yield "trial"


def lesson(window):
    window.show(give_lesson(window.app, _plan("morra", calls="hand")))
    yield "example"
    window.click("go")
    window.hand_source.signs = "3", "0"
    window.wait(2, 0.25)
    yield "round"
    throw_in_lesson(window, "2", "3")
    yield "explained"
    window.app.screens[0].tutor.passed = len(GUIDED) + len(BUILD_UP)
    yield "done"
