import json

import pygame
import pytest

from handmorra import load_game
from handmorra.analysis.coach import Pupil
from handmorra.games.custom import custom_game
from handmorra.live.plan import Plan
from handmorra.referee.setup import Setup
from handmorra.storage.games import games_folder
from handmorra.storage.profiles import Profile
from handmorra.ui.scenes.camera_wait import CameraWaitScene
from handmorra.ui.scenes.coach import CoachScene
from handmorra.ui.scenes.lab.scene import LabScene
from handmorra.ui.scenes.menu.home import GamesScene, MenuScene
from handmorra.ui.scenes.rules import RulesScene
from tests.support.waiting import wait_until
from tests.support.window import Driver

LIZARD_SPOCK = load_game("lizard-spock")
FIFTEEN = [(f"s{n}", "[b]eats", f"s{(n + k) % 15}") for n in range(15) for k in range(1, 8)]
POSES = {"lizard": "01001", "spock": "10001"}


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def begin(window):
    """Returns the list that gets the plan once the match may start."""
    plan = Plan(setup=Setup(game=LIZARD_SPOCK, points=1, tempo=20), profiles=(Profile("default"),))
    started = []
    window.show(RulesScene(window.app, Setup(game=LIZARD_SPOCK, points=5, tempo=20)))
    window.show(CameraWaitScene(window.app, plan, started.append))
    window.wait(0.5)
    return started


def teach(window, poses):
    window.click("teach")
    lesson = window.scene.lesson
    window.hand_source.turning = lambda: poses[lesson.task.step.sign] if lesson.task else "paper"
    window.press("return")
    while lesson.task:
        window.t += 0.25
        window.scene.update()
    wait_until(lambda: window.frames() or "save" in window.scene.ui.places)
    window.click("save")


def picture_of(window):
    return pygame.image.tobytes(window.app.canvas.surface, "RGB")


def test_the_first_match_teaches_the_new_signs_and_the_glove_copies_them(window):
    window.show(RulesScene(window.app, Setup(game=LIZARD_SPOCK, points=5, tempo=20)))
    before = picture_of(window)
    started = begin(window)
    assert window.shows("2 new signs") and not started
    teach(window, POSES)
    window.click("done")
    assert started[0].untaught is None
    window.wait(20, step=5)  # The toast has gone.
    assert picture_of(window) != before
    assert begin(window)


def test_two_signs_that_look_alike_start_no_match(window):
    started = begin(window)
    teach(window, dict.fromkeys(POSES, "01001"))
    assert window.shows("Teach the camera") and not started
    window.click("mouse")
    assert started[0].setup.input == "mouse"


def test_a_large_games_rules_are_shown_a_sign_at_a_time(window):
    game = custom_game("Fifteen", FIFTEEN)
    window.show(RulesScene(window.app, Setup(game=game, points=5, tempo=20)))
    window.click("sign-s9")
    rules = [text for text in window.words if "[b]eats" in text]
    assert len(rules) == 14 and all("s9" in rule.lower() for rule in rules)


def test_a_video_cannot_be_played_with_signs_that_were_never_taught(run, tmp_path):
    (tmp_path / "g.toml").write_text(f'name = "x"\nwins = {json.dumps([["ant", "v", "rock"]])}')
    ran = run("play", "--game", tmp_path / "g.toml", "--source", "any.mp4", "--headless")
    assert ran.status == 2 and "has not been taught ant. Run 'handmorra calibrate'" in ran.err


def test_the_lab_and_the_coach_show_all_of_fifteen_signs(window):
    games_folder().mkdir(parents=True)
    (games_folder() / "big.toml").write_text(f'name = "Big"\nwins = {json.dumps(FIFTEEN)}')
    names = {f"S{n}" for n in range(15)}
    lab = window.show(LabScene(window.app))
    lab.ui.focus = "game"
    window.press("left")
    game = lab.bench.experiment.game
    assert game.name == "Big" and "weight-s14" in lab.ui.places
    window.click("page", across=0.9)
    wait_until(lambda: window.frames() or window.words.count("1/15") == 15)
    coach = window.show(
        CoachScene(
            window.app,
            game,
            [Pupil(Setup(game=game, points=5, tempo=20).seat(0), [("s14", "s0")] * 30)],
        )
    )
    wait_until(lambda: window.frames() or coach.report)
    window.frames()
    assert names <= set(window.words)


def test_what_is_wrong_with_a_file_stays_under_the_list_of_games(window):
    games_folder().mkdir(parents=True)
    old = 'name = "Éléphant"\nwins = [["éléphant", "écrase", "homme"]]'
    (games_folder() / "a.toml").write_bytes(old.encode("cp1252"))
    (games_folder() / "b.toml").write_text("wins = [")
    window.show(GamesScene(window.app))
    window.wait(60, 20)
    for start in ("a.toml was read as", "b.toml is not valid TOML") * 2:
        assert any(text.startswith(start) for text in window.words)
        window.click("next-warning")
    assert window.shows("Éléphant") and not window.app.toasts.waiting


def test_a_game_of_ones_own_is_told_from_its_built_in_namesake(window):
    games_folder().mkdir(parents=True)
    (games_folder() / "mine.toml").write_text('name = "Classic"\nwins = [["rock", "v", "paper"]]')
    window.show(MenuScene(window.app))
    window.click("more-games")
    window.click(f"game-{load_game(games_folder() / 'mine.toml').key}")
    assert {"Classic", "Classic (yours)"} <= set(window.words)
    window.click("record")
    assert window.shows("Classic (yours)")
    window.show(LabScene(window.app)).ui.focus = "game"
    window.press("right")
    assert "Classic" in window.words
    window.press("left", "left")
    assert window.shows("Classic (yours)")
