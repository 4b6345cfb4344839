import pytest

from handmorra.analysis.record import Count
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.storage.profiles import list_profiles, load_profile
from handmorra.storage.recordings import list_recordings
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.scenes.friends.scene import BracketScene, FriendsScene
from handmorra.ui.scenes.menu.home import MenuScene
from handmorra.ui.scenes.recordings import summarize
from tests.support.match_scene import redraw, until
from tests.support.waiting import wait_for_words
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def gather(window, *names, game="rps", input="mouse", points=1):
    window.app.remember(game=game, input=input, points={game: points})
    window.show(MenuScene(window.app))
    window.click("friend")
    for place, name in enumerate(names):
        if place > 1:
            window.click("add")
        window.click(f"person-{place}")
        window.type(name)
        window.press("return")
    return window.scene


def throw(window, *keys):
    until(window, lambda: window.scene.session.match.attempt)
    window.press(*keys)


def finish(window):
    until(window, lambda: "leave" in window.scene.ui.places)


def win(window, side):
    """Paper against stone, each by their own keys."""
    throw(window, *(("q", "o"), ("e", "u"))[side])
    finish(window)


def count_of(name):
    return load_profile(name, print).record.count


def test_two_friends_play_by_name_and_their_score_lasts(window):
    gather(window, "Zoë", "山田　太郎")
    settings = window.app.settings
    window.click("play")
    redraw(window)
    assert window.shows("Zoë") and window.shows("山田") and not window.shows("Player")
    win(window, 1)
    assert window.shows("山田　太郎 wins!")
    assert window.shows("Zoë: You") and window.shows("太郎: You") and window.shows("Try this")
    window.click("rematch")
    win(window, 1)
    window.click("leave")
    assert window.shows("0 – 2") and window.app.settings == settings
    assert (count_of("Zoë"), count_of("山田　太郎")) == (Count(lost=2), Count(won=2))
    path = list_recordings()[0].path
    assert summarize(path).outcome == "山田　太郎 won 1–0" and check(read_recording(path)) == []
    assert summarize(path).about == "Classic · Zoë against 山田　太郎"
    window.app.remember(profiles=("Zoë",))
    assert window.show(FriendsScene(window.app)).party.people == ["Zoë", "山田　太郎"]
    assert window.shows("0 – 2")


def test_the_coach_has_a_page_for_each_friend(window):
    gather(window, "Ada", "Bea", points=6)
    window.click("play")
    for _ in range(6):
        throw(window, "q", "o")
    finish(window)
    assert window.shows("Ada: You showed paper 6 times in 6")
    window.click("coach")
    wait_for_words(window, "You showed paper 6 times in 6")
    window.click("pupil", across=0.9)
    wait_for_words(window, "You showed stone 6 times in 6")


def test_a_match_needs_only_hands(window):
    gather(window, input="camera")
    window.point("play")
    assert isinstance(window.scene, MatchScene)
    window.hand_source.signs = ("paper", "scissors")
    finish(window)
    assert window.shows("Player 2 wins!")
    window.hand_source.signs = None
    window.point("leave")
    assert window.shows("0 – 1") and count_of("default") == Count(lost=1)


def test_friends_call_by_keys_whatever_the_solo_player_has_chosen(window):
    window.app.remember(calls="hand", players=1, computers=3, teams=True)
    gather(window, "Ada", "Bea", game="morra", input="camera")
    window.click("play")
    window.hand_source.signs = ("2", "4")
    window.press("s", "u")
    finish(window)
    assert window.shows("Ada wins!") and window.app.settings.calls == "hand"


def test_nobody_sits_twice_and_no_profile_is_made_before_play(window):
    party = gather(window, "Ada", "Bea").party
    window.click("person-0")
    window.type("a/b")
    window.press("return")
    assert window.shows("will not do")
    window.press("backspace", "backspace", "backspace")
    window.type(" BEA ")
    window.click("use-name")
    assert party.people == ["Bea", "Ada"] and list_profiles() == []


def test_any_of_four_can_drop_out_down_to_two(window):
    party = gather(window, "Ada", "Bea", "Cy", "Di").party
    assert "add" not in window.scene.ui.places
    window.click("remove-0")
    window.click("remove-2")
    assert party.people == ["Bea", "Cy"] and "remove-0" not in window.scene.ui.places
    window.press("return")
    assert window.scene.session.match.setup.names == ("Bea", "Cy")


@pytest.mark.parametrize("names", [("Ada", "Bea", "Cy"), ("Ada", "Bea", "Cy", "Di")])
def test_a_knockout_ends_with_a_champion(window, names):
    gather(window, *names)
    window.click("play")
    bracket = window.scene
    for _ in names[1:]:
        pair = bracket.knockout.up
        window.click("play")
        assert window.scene.session.match.setup.names == pair
        win(window, 1)
        assert "rematch" not in window.scene.ui.places
        window.click("onward")
    assert window.shows(f"{pair[1]} is the champion!")
    assert [count_of(name).lost for name in names] == [name != pair[1] for name in names]


def test_leaving_a_knockout_loses_nothing(window):
    gather(window, "Ada", "Bea", "Cy", "Di")
    window.click("play")
    window.click("play")
    win(window, 0)
    window.press("escape")
    knockout = window.scene.knockout
    assert len(knockout.wins) == 1
    window.click("play")
    window.press("escape")
    window.click("leave")
    window.click("back")
    assert window.shows("Resume")
    window.click("play")
    assert isinstance(window.scene, BracketScene) and window.scene.knockout == knockout
    assert [count_of(name).played for name in knockout.up] == [0, 0]


def test_a_drawn_match_is_played_again(window):
    gather(window, "Ada", "Bea", "Cy", game="morra3", points=5)
    window.click("play")
    pair = window.scene.knockout.up
    window.click("play")
    window.press("e", "o")
    for _ in range(window.scene.session.match.setup.stalemate_rounds):
        throw(window, "1", "1")
    finish(window)
    assert window.shows("A draw") and window.shows("Play it again")
    window.click("onward")
    assert (window.scene.session.match.setup.names, window.scene.session.match.end) == (pair, None)
