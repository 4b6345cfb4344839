from datetime import date

from handmorra.games import load_game
from handmorra.games.custom import MAX_SIGNS
from handmorra.locale import _
from handmorra.opponents.rivals import LADDER, daily_rival
from handmorra.storage.games import games_folder
from handmorra.storage.recordings import new_recording_path
from handmorra.ui.screens.history import History
from handmorra.ui.screens.lab import Lab
from handmorra.ui.screens.rivals import Rivals
from tests.support.pasts import recorded, results


def _many_signs():
    games_folder().mkdir(parents=True)
    wins = [[f"sign {n}", "beats", f"sign {(n + 1) % MAX_SIGNS}"] for n in range(MAX_SIGNS)]
    (games_folder() / "many.toml").write_text(f'name = "Many"\nwins = {wins}')
    return load_game(games_folder() / "many.toml")


def rivals(window):
    window.show(Rivals(window.app))
    yield "new"
    window.click("Pip")
    yield "Pip"
    window.press("escape")
    window.app.remember(game=(many := _many_signs()).key)
    results("rocco", "WW", game=many.key)
    results("lucky", "LL", game=many.key)
    window.show(Rivals(window.app))
    window.click("Lucky")
    yield "many signs"
    window.press("escape")
    window.app.remember(game="morra3")
    for rival in LADDER[:3]:
        results(rival.id, "WW" if rival is LADDER[0] else "LWW", game="morra3", is_brisk=True)
    results("adapted", "LLL", game="morra3")
    results(daily_rival(date.today()).id, "W", is_ladder=False, day=date.today())
    window.show(Rivals(window.app))
    yield "hint"
    for name in ("Domino", "Lucky"):
        window.click(name)
        yield name


def history(window):
    window.show(History(window.app))
    window.until(lambda: "demo" in window.screen.ui.places)
    yield "empty"
    window.press("escape")
    results("rocco", "LWWLW" * 250)
    (junk := new_recording_path("well")).parent.mkdir(exist_ok=True)
    junk.write_text("junk")
    for rival in LADDER:
        recorded(*["stone", "paper", "well", "paper"] * 4, opponent=rival.id, points=5)
    recorded(*["paper", "well"] * 5, players=2, computers=0, names=("Player 1", "Maximiliana"))
    recorded(*"2223322", game="morra", call=5, opponent="adaptive")
    many = _many_signs()
    recorded(*many.signs[:5], game=many)
    screen = window.show(History(window.app))
    for state, keys in (
        ("all", ()),
        ("damaged", ("down",)),
        ("friends", ("down",)),
        ("Sibyl", ("down",)),
        ("morra", ("tab", "left")),
        ("many signs", ("left",)),
    ):
        window.press(*keys)
        window.until(lambda: {"delete", "delete-all"} & set(screen.ui.places))
        window.frames()
        window.until(lambda: not window.shows(_("Looking for habits")))
        yield state


def lab(window):
    _many_signs()
    screen = window.show(Lab(window.app))
    for name, turns in (("well", 0), ("morra", 2), ("morra3", 2), ("many", -5)):
        for _turn in range(abs(turns)):
            window.click("game", across=0.9 if turns > 0 else 0.1)
        if name == "morra3":
            screen.experiment.rounds = 200
            window.click("novice")
            window.click("vendetta")
            window.click("again")
        window.until(lambda: not screen.experiment.running and "optimal" in screen.ui.places)
        yield name
        window.click("page", across=0.9)
        yield f"{name}'s matrix"
        window.click("page", across=0.1)
        screen.experiment.rivals = screen.experiment.rivals[:2]
