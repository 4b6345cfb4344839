from dataclasses import replace
from datetime import date
from itertools import cycle

from msgspec import structs

from handmorra.devices.camera.faults import CameraFault
from handmorra.devices.camera.listing import ListedCamera
from handmorra.games.custom import custom_game
from handmorra.live.plan import Plan
from handmorra.live.session import Heard
from handmorra.locale import _
from handmorra.opponents.clues import Clue
from handmorra.opponents.rivals import daily_rival
from handmorra.reasons import Advice, Cause, Reason
from handmorra.recording import DEMO
from handmorra.referee.events import Void
from handmorra.storage.profiles import Profile
from handmorra.ui.screens.replay import watch
from tests.support.match_scene import begin, match_in, next_round, play_out, start
from tests.support.matches import setup_for

NAMES = ("Maximiliana Augusta", "Bartholomew", "Ada", "Bo")


def shapes(window):
    screen = begin(window, opponent="rocco", points=9, tempo=30)
    yield "waiting"
    window.hand_source.signs = "paper"
    for _round in range(4):
        next_round(window)
    window.wait(0.6)
    yield "a round"
    reason = Reason(Cause.TOO_FEW_PUMPS, Advice.TURN)
    screen.view.apply(Void(screen.view.round, 0, reason), window.t - 1)
    yield "a void"
    window.press("backspace")
    yield "misread"
    window.press("4")
    yield "the offer to teach"
    window.press("escape")
    window.hand_source.trouble = CameraFault.LOST.advice(ListedCamera(0, "Logitech BRIO"))
    window.wait(0.5)
    yield "no camera"
    window.press("p")
    yield "paused"
    listed = [ListedCamera(number, f"Logitech HD Pro Webcam C92{number}") for number in range(9)]
    window.app.equipment = replace(window.app.equipment, list_cameras=lambda: listed)
    window.click("camera")
    yield "other cameras"


def morra(window):
    screen = begin(window, "morra", points=3, tempo=40)
    yield "asked for a call"
    window.press("e")
    window.hand_source.signs = "2"
    for _round in range(3):
        next_round(window)
    window.wait(0.3)
    yield "a round"
    screen.table.snapshot = replace(screen.table.snapshot, heard=Heard(0.5, None, None))
    yield "listening"


def endurance(window):
    setup = setup_for("morra3", endurance=True, calls="hand")
    start(window, Plan(setup=setup, profiles=(Profile("ada", best_tempos={"morra3": 65}),)))
    window.hand_source.signs = ("2", "3")
    next_round(window)
    yield "a round"
    window.until(_("Rematch"))
    yield "the end"


def friends(window):
    begin(window, "morra", players=4, computers=0, teams=True, names=NAMES, points=1)
    yield "asked for calls"
    window.press("w", "o")
    window.hand_source.signs = ("2", "3")
    window.wait(0.5)
    window.press("p")
    yield "paused"
    window.press("p")
    next_round(window)
    window.wait(0.3)
    yield "a round"
    window.wait(2)
    yield "the end"


def ladder(window):
    setup = setup_for("rps", input="mouse", opponent="rocco", points=3)
    start(window, Plan(setup=setup, profiles=(Profile("ada"),), remembers=True, is_ladder=True))
    window.press("1")
    window.wait(0.8)
    yield "by mouse"
    window.wait(20, 5)
    for state in ("one match won", "the rung won"):
        play_out(window, "1")
        window.wait(4, 1)
        yield state
        window.press("r")


def daily(window):
    setup = setup_for("rps", input="mouse", opponent=daily_rival(date(2026, 12, 30)).id)
    start(window, Plan(setup=setup, profiles=(Profile("ada"),), remembers=True))
    for key in cycle("123"):
        play_out(window, key)
        if match_in(window).view.end.winner == 0:
            return
        window.press("r")


def fifteen_signs(window):
    signs = [f"dragon {number}" for number in range(15)]
    wins = [(sign, "beats", signs[at - step]) for at, sign in enumerate(signs) for step in (1, 2)]
    setup = replace(setup_for(input="mouse", computers=3), game=custom_game("weather", wins))
    start(window, Plan(setup=setup))
    window.press("1")
    window.wait(0.8)


def read(window):
    begin(window, "rps", input="mouse", opponent="adaptive", points=20)
    while not match_in(window).view.rounds[-1:] or not match_in(window).view.rounds[-1].habit:
        window.press("1")
    window.wait(0.5)
    yield "a favourite"
    clue = Clue("lost_to_rival", "rival_showed", after="scissors", hits=12, occasions=15)
    view = match_in(window).view
    view.verdict = structs.replace(view.verdict, clue=clue)
    yield "the longest habit"


def replay(window):
    window.show(watch(window.app, DEMO))
    window.until("1×", step=0, most=5000)
    window.press("right", "right")
