"""The end card, and what follows it."""

import pytest

from handmorra.live.plan import Plan
from handmorra.storage.profiles import Profile, chosen_profile
from handmorra.ui.match.flow import play_once
from tests.support.match_scene import begin, match_in, next_round, play_out, start
from tests.support.matches import setup_for


def climb(window):
    setup = setup_for("rps", input="mouse", opponent="rocco", points=3)
    profiles = (Profile("default"),)
    return start(window, Plan(setup=setup, profiles=profiles, remembers=True, is_ladder=True))


def booked():
    return [it.finish for it in chosen_profile("default", print).record.matches]


def test_the_card_says_where_the_best_of_three_stands_and_then_leads_to_the_next_rival(window):
    setup = climb(window).view.setup
    lesson = setup.rival.lesson(setup.game)
    play_out(window, "1")
    assert window.shows("You win!") and window.shows("Next match") and not window.shows(lesson)
    assert window.shows("Win one more match to take the rung.")
    window.press("return")
    assert window.shows("Series 1–0")
    play_out(window, "2")
    assert window.shows("Rocco wins!")
    window.press("r")
    play_out(window, "1")
    rival = match_in(window).table.snapshot.standings[0].next_rival
    assert window.shows(lesson) and window.shows(f"Meet {rival.name}")
    window.press("return")
    assert match_in(window).view.setup.rival is rival and len(window.app.screens) == 1
    assert booked() == ["won", "lost", "won"] and not window.shows("Series")


def test_leaving_the_ladder_while_behind_is_said_to_be_a_loss(window):
    match = climb(window).session.match
    while match.table.score[1] <= match.table.score[0]:
        window.press("2")
    window.press("p")
    assert window.shows("counts as a loss")
    window.click("leave")
    assert booked() == ["lost"]


def test_being_read_is_said_at_once(window):
    match = begin(window, "rps", input="mouse", opponent="adaptive", points=6).session.match
    said = 0
    while not match.end:
        window.press("1")
        said += window.shows("I read you!")
    assert 0 < said == sum(bool(played.habit) for played in match.rounds)


def test_a_knockouts_match_has_no_rematch_and_hands_back_its_end(window):
    plan = Plan(setup=setup_for("rps", input="mouse", points=1))
    window.show(play_once(window.app, plan, "Semi-final", "See the bracket"))
    assert window.shows("Semi-final")
    play_out(window, "1")
    assert window.shows("See the bracket") and not window.shows("Rematch")
    window.click("onward")
    assert window.result.reason == "points" and not window.app.screens


@pytest.mark.parametrize(("game", "sign"), [("well", "scissors"), ("morra", "1")])
def test_the_last_throw_left_up_starts_nothing(window, hand_source, game, sign):
    hand_source.signs = sign
    screen = begin(window, game, points=1, call=3 if game == "morra" else None)
    window.until("Rematch")
    window.wait(8, 0.2)
    assert match_in(window) is screen and window.shows("Rematch")


def test_endurance_ends_with_the_tempo_reached_beside_the_best(window, hand_source):
    profile = Profile("default", best_tempos={"morra": 65})
    setup = setup_for("morra", endurance=True, call=5)
    session = start(window, Plan(setup=setup, profiles=(profile,))).session
    hand_source.signs = "0"
    window.until(lambda: session.match.due and session.now > session.match.due - 0.1)
    hand_source.signs = "3"
    next_round(window)
    hand_source.signs = None
    window.until("Rematch")
    card = " ".join(window.words).partition("Out of step")[2]
    assert "60 Throws a minute 65 Previous best" in card and "No hand in view" in card
