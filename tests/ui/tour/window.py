import json
from dataclasses import replace
from datetime import date, timedelta

from handmorra.analysis.knockout import Knockout, Victory
from handmorra.analysis.record import Entry, Finish, Record
from handmorra.devices.camera.faults import CameraFault
from handmorra.devices.camera.listing import ListedCamera
from handmorra.games import GAME_NAMES, load_game
from handmorra.games.custom import custom_game
from handmorra.hands.classify.fit import HandFit, pack
from handmorra.live.plan import Plan
from handmorra.opponents.adaptive import Memory
from handmorra.opponents.rivals import LADDER
from handmorra.referee.setup import Setup
from handmorra.storage import home
from handmorra.storage.games import games_folder
from handmorra.storage.profiles import update_profile
from handmorra.ui.flows import main_menu, play_friends
from handmorra.ui.screens.camera_wait import CameraWait
from handmorra.ui.screens.friends import Bracket
from handmorra.ui.screens.menu import Games
from handmorra.ui.screens.profiles import Profiles
from handmorra.ui.screens.rules import Rules
from handmorra.ui.screens.settings import Calling
from tests.support.hands import posed
from tests.support.matches import setup_for

NAMES = ("Massimiliano", "Zoë", "Jean-Baptiste", "Di")


def _store(name, **fields):
    update_profile(name, lambda old: replace(old, **fields), print)


def menu(window):
    window.hand_source.signs = "paper"
    window.show(main_menu(window.app))
    yield "new"
    won = {"game": "morra3", "finish": Finish.WON}
    rungs = [Entry(id=f"{n}", rival=LADDER[n // 2].id, is_ladder=True, **won) for n in range(7)]
    days = [Entry(id=f"d{n}", day=date.today() - timedelta(n), **won) for n in range(12)]
    _store(NAMES[0], record=Record((*rungs, *days)), best_tempos={"morra3": 125})
    window.app.remember(game="morra3", profiles=NAMES[:1])
    window.click("input")
    yield "seasoned"
    window.app.remember(opponent="equilibrium")
    window.screen.enter()
    yield "free play"


def games(window):
    window.show(Games(window.app))
    yield "shipped"
    games_folder().mkdir(parents=True)
    for n in range(5):
        wins = json.dumps([["fire", "melts", "ice"]])
        (games_folder() / f"{n}.toml").write_text(f'name = "Fire and ice {n}"\nwins = {wins}')
    for name in "ab":
        (games_folder() / f"{name}.toml").write_text("wins = [")
    window.show(Games(window.app))
    yield "own"


def rules(window):
    large = [(f"s{n}", "beats", f"s{(n + k) % 9}") for n in range(9) for k in range(1, 5)]
    for game in (*map(load_game, (*GAME_NAMES, "lizard-spock")), custom_game("Nine", large)):
        window.show(Rules(window.app, Setup(game=game, points=5, tempo=20)))
        yield game.name


def settings(window):
    window.app.remember(game="morra3", trigger="hold")
    window.show(main_menu(window.app))
    window.click("settings")
    yield "all"
    window.show(Calling(window.app, window.app.settings))
    yield "calling without the beat"
    window.app.remember(game="morra", trigger="beat", has_chosen_calls=True)
    window.show(Calling(window.app, window.app.settings))
    yield "calling"


def profiles(window):
    window.show(Profiles(window.app))
    yield "empty"
    signs = {"shapes": load_game("well").signs, "counts": load_game("morra").signs}
    examples = {kind: {it: (pack(posed(it)),) for it in signs[kind]} for kind in signs}
    fits = {kind: HandFit(it, familiar=it) for kind, it in examples.items()}
    _store(
        NAMES[0],
        fits=fits,
        memories={game: Memory(game=game) for game in ("rps", "well")},
        delay=0.12,
    )
    (home() / "profiles" / "Zoë.json").write_text('{"version": 99}')
    window.app.remember(profiles=NAMES[:1])
    window.show(Profiles(window.app))
    yield "full"
    window.click("delete")
    yield "question"
    window.press("escape", "n")
    yield "naming"
    window.press("escape")
    window.click("profiles")
    window.press("end")
    yield "unreadable"


def friends(window):
    for name in (*NAMES, "Ada", "Bea", "Cy"):
        _store(name)
    window.app.remember(profiles=NAMES, game="morra3")
    window.show(play_friends(window.app))
    yield "two"
    window.click("person-1")
    yield "naming"
    window.press("escape")
    window.click("add-computer")
    yield "three"
    window.click("remove-2")
    window.click("add")
    window.click("add")
    yield "four"
    labels = {name: name for name in NAMES}
    window.show(Bracket(window.app, Knockout(NAMES[:3]), labels))
    yield "bracket"
    window.show(Bracket(window.app, Knockout(NAMES, (Victory(0, (15, 12)),) * 3), labels))
    yield "champion"


def waiting(window):
    others = [ListedCamera(1, "Logitech BRIO"), ListedCamera(2, "")]
    window.hand_source.trouble = CameraFault.BLANK.advice(ListedCamera(0), others)
    window.hand_source.alternatives = others
    window.show(CameraWait(window.app, Plan(setup=setup_for())))
