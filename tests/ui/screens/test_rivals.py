from dataclasses import replace
from datetime import date, timedelta

import pytest

from handmorra.analysis.record import Count, Finish, Standing
from handmorra.opponents.rivals import LADDER, PIP, RIVALS, daily_rival
from handmorra.ui import planning
from handmorra.ui.flows import main_menu
from handmorra.ui.screens import rivals
from handmorra.ui.screens.rivals import Rivals
from tests.support.match_scene import match_in, play_out, start
from tests.support.pasts import results
from tests.support.window import Driver

DAY = date(2027, 3, 1)


@pytest.fixture
def window(monkeypatch):
    class Calendar(date):
        now = DAY

        @classmethod
        def today(cls):
            return cls.now

    monkeypatch.setattr(rivals, "date", Calendar)
    with Driver() as window:
        window.app.remember(points={"well": 9})
        yield window


def chosen(window, *ids):
    window.show(Rivals(window.app))
    for id in ids:
        window.click(id)
    plan = window.result
    return plan.setup.rival, plan.is_ladder, plan.setup.points


def test_an_open_rung_is_played_at_the_usual_points_and_a_won_one_again(window):
    results("rocco", "WLW")
    assert chosen(window, "play") == (LADDER[1], True, 5)
    assert chosen(window, "Rocco", "play") == (LADDER[0], True, 5)
    assert window.app.settings.opponent == "ladder"


@pytest.mark.parametrize(
    "rival", [it for it in RIVALS.values() if it is not PIP], ids=lambda it: it.id
)
def test_any_rival_can_be_met_in_free_play(window, rival):
    assert chosen(window, rival.name, "free" if rival is LADDER[0] else "play") == (rival, False, 9)
    assert window.app.settings.opponent == rival.id


def test_the_tempo_of_the_third_star_is_one_press_away_and_not_remembered(window):
    chosen(window, "brisk")
    assert (window.result.setup.tempo, window.app.settings.tempo) == (35, {})


def test_it_shows_the_series_the_hint_and_the_lesson(window):
    results("rocco", "WW")
    results("vendetta", "LLL")
    window.show(Rivals(window.app))
    assert window.shows("Play on from 0–1") and window.shows("Vendetta throws what beats")
    window.click("Rocco")
    assert window.shows("Any favourite can be beaten") and window.shows("Win at 35 throws")


def test_the_daily_habit_is_told_once_beaten_and_midnight_brings_a_new_one(window):
    for day in (DAY - timedelta(1), DAY):
        results(daily_rival(day).id, "W", is_ladder=False, day=day)
    window.show(Rivals(window.app))
    window.click("Domino")
    assert window.shows("Today Domino") and window.shows("2 days in a row")
    rivals.date.now = DAY + timedelta(1)
    window.frames(2)
    assert not window.shows("Today Domino") and window.shows("2 days in a row")
    window.click("play")
    assert (window.result.setup.rival.day, window.result.is_ladder) == (rivals.date.now, False)


def test_a_series_goes_on_after_the_game_is_closed_and_opens_the_next_rival():
    for label, news in (("Play", "Win one more match"), ("Play on from 1–0", "Meet Vendetta")):
        with Driver() as window:
            window.app.remember(game="rps", input="mouse", practised=("rps",))
            window.show(main_menu(window.app))
            window.click("rivals")
            assert label in window.words
            window.click("play")
            assert match_in(window).session.plan.is_ladder
            play_out(window, "1")
            assert window.shows(news)
            assert window.shows("The rung is yours!") == (news == "Meet Vendetta")


def test_pip_is_for_children_here_too_and_leaves_the_ladder_on_the_menu(window):
    assert chosen(window, "Pip", "play") == (PIP, False, 5)
    assert window.result.setup.relaxed and window.app.settings.opponent == "ladder"


def test_after_free_play_the_ladder_is_one_press_away(window):
    window.app.remember(opponent="equilibrium")
    window.show(main_menu(window.app))
    window.click("ladder")
    assert window.shows("Rocco") and not window.shows("Back to the ladder")


def test_a_faster_tempo_stays_for_a_rematch_and_not_for_the_next_rival(window):
    window.app.remember(game="rps", input="mouse")
    plan = planning.plan_from(window.app.settings, print)
    start(window, replace(plan, setup=replace(plan.setup, tempo=35)))
    for tempo in (35, plan.setup.tempo):
        play_out(window, "1")
        window.click("onward")
        assert match_in(window).view.tempo == tempo


def test_a_first_loss_warns_that_another_ends_the_series():
    lost = Standing(finish=Finish.LOST, series=Count(lost=1), is_ladder=True, hint="A hint.")
    assert lost.news == "One more loss ends the series.\nA hint."
