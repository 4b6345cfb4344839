from datetime import date

from handmorra.games.custom import MAX_SIGNS
from handmorra.opponents.rivals import LADDER, daily_rival
from handmorra.storage.games import games_folder
from handmorra.ui.screens.lab import Lab
from handmorra.ui.screens.rivals import Rivals
from tests.support.pasts import results


def rivals(window):
    window.show(Rivals(window.app))
    yield "new"
    window.click("Pip")
    yield "Pip"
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


def lab(window):
    games_folder().mkdir(parents=True)
    wins = [[f"sign {n}", "beats", f"sign {(n + 1) % MAX_SIGNS}"] for n in range(MAX_SIGNS)]
    (games_folder() / "many.toml").write_text(f'name = "Many"\nwins = {wins}')
    screen = window.show(Lab(window.app))
    for name, turns in (("well", 0), ("morra", 2), ("morra3", 2), ("many", -5)):
        for _ in range(abs(turns)):
            window.click("game", across=0.9 if turns > 0 else 0.4)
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
