import pytest

from handmorra.analysis.record import Count
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.storage.profiles import list_profiles, load_profile
from handmorra.storage.recordings import coached_seats, list_recordings
from handmorra.ui.flows import main_menu, play_friends
from handmorra.ui.match.flow import MatchScreen
from handmorra.ui.screens.friends import Bracket
from handmorra.ui.screens.practice import Practice
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def gather(window, *names, game="rps", input="mouse", points=1):
    window.app.remember(game=game, input=input, points={game: points})
    window.app.remember(practised=(f"{game} friends", f"{game} rules"))
    window.show(main_menu(window.app))
    window.click("friend")
    for place, name in enumerate(names):
        if place > 1:
            window.click("add")
        window.click(f"person-{place}")
        window.type(name)
        window.press("return")
    return window.screen


def throw(window, *keys):
    window.until(lambda: window.screen.session.match.attempt)
    window.press(*keys)


def finish(window):
    window.until(lambda: "leave" in window.screen.ui.places)


def win(window, side):
    """Paper against stone, each by their own keys."""
    throw(window, *(("q", "o"), ("e", "u"))[side])
    finish(window)


def count_of(name):
    return load_profile(name, print).record.count


def test_two_friends_play_by_name_and_their_score_lasts(window):
    gather(window, "Zoë", "山田　太郎")
    window.click("play")
    assert window.shows("Zoë") and window.shows("山田") and not window.shows("Player")
    win(window, 1)
    assert window.shows("山田　太郎 wins!")
    window.click("onward")
    win(window, 1)
    window.click("leave")
    assert window.shows("0 – 2")
    assert (count_of("Zoë"), count_of("山田　太郎")) == (Count(lost=2), Count(won=2))
    assert check(read_recording(list_recordings()[0].path)) == []
    window.app.quit()
    window.app.remember(profiles=("Zoë",))
    window.show(play_friends(window.app))
    assert window.screen.party.people == ["Zoë", "山田　太郎"]
    assert window.shows("0 – 2")


def test_unnamed_guests_rounds_enter_nobodys_coach(window):
    gather(window)
    window.click("play")
    win(window, 0)
    window.click("leave")
    assert coached_seats(read_recording(list_recordings()[0].path)) == {}


def test_friends_get_a_practice_of_their_own(window):
    gather(window, input="camera")
    window.app.remember(practised=("rps",))
    window.click("play")
    assert isinstance(window.screen, Practice)


def test_a_table_of_people_and_computers_plays_in_pairs_and_is_remembered(window):
    gather(window, "Ada", "Bea")
    window.click("add-computer")
    window.click("add-computer")
    window.click("form", 0.9)
    window.click("play")
    plan = window.screen.session.plan
    assert (plan.setup.names, plan.setup.computers, plan.setup.teams) == (("Ada", "Bea"), 2, True)
    assert not plan.is_ladder
    window.app.quit()
    window.show(play_friends(window.app))
    assert (window.screen.party.setup().teams, window.screen.party.computers) == (True, 2)


def test_computers_alone_can_be_watched(window):
    gather(window)
    for name in ("add-computer", "add-computer", "remove-0", "remove-0", "play"):
        window.click(name)
    assert (window.screen.view.setup.players, window.screen.view.setup.computers) == (0, 2)


def test_a_match_needs_only_hands(window):
    gather(window, input="camera")
    window.point("play")
    assert isinstance(window.screen, MatchScreen)
    window.hand_source.signs = ("paper", "scissors")
    finish(window)
    assert window.shows("Player 2 wins!")
    window.hand_source.signs = None
    window.point("leave")
    assert window.shows("0 – 1") and count_of("default") == Count(lost=1)


def test_friends_call_by_keys_whatever_the_solo_player_has_chosen(window):
    window.app.remember(calls="hand")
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
    assert "use-name" not in window.screen.ui.places
    window.press("backspace", "backspace", "backspace")
    window.type(" BEA ")
    window.click("use-name")
    assert party.people == ["Bea", "Ada"] and list_profiles() == []


def test_any_of_four_can_drop_out_down_to_two(window):
    party = gather(window, "Ada", "Bea", "Cy", "Di").party
    assert "add" not in window.screen.ui.places
    window.click("remove-0")
    window.click("remove-2")
    assert party.people == ["Bea", "Cy"] and "remove-0" not in window.screen.ui.places
    window.press("return")
    assert window.screen.view.setup.names == ("Bea", "Cy")


@pytest.mark.parametrize("names", [("Ada", "Bea", "Cy"), ("Ada", "Bea", "Cy", "Di")])
def test_a_knockout_ends_with_a_champion(window, names):
    gather(window, *names)
    window.click("play")
    for _ in names[1:]:
        pair = window.screen.knockout.up
        window.click("play")
        assert window.screen.view.setup.names == pair
        win(window, 1)
        window.click("onward")
    assert window.shows(f"{pair[1]} wins the knockout!")
    assert [count_of(name).lost for name in names] == [name != pair[1] for name in names]


def test_leaving_a_knockout_loses_nothing(window):
    gather(window, "Ada", "Bea", "Cy", "Di")
    window.click("play")
    window.click("play")
    win(window, 0)
    window.press("escape")
    knockout = window.screen.knockout
    assert len(knockout.wins) == 1
    window.click("play")
    window.press("escape")
    window.click("leave")
    window.click("back")
    assert window.shows("Resume")
    window.click("play")
    assert isinstance(window.screen, Bracket) and window.screen.knockout == knockout
    assert [count_of(name).played for name in knockout.up] == [0, 0]


def test_a_drawn_match_is_played_again(window):
    gather(window, "Ada", "Bea", "Cy", game="morra3", points=5)
    window.click("play")
    pair = window.screen.knockout.up
    window.click("play")
    window.press("e", "o")
    for _ in range(window.screen.view.setup.stalemate_rounds):
        throw(window, "1", "1")
    finish(window)
    assert window.shows("A draw")
    window.click("onward")
    window.click("play")
    assert (window.screen.view.setup.names, window.screen.session.match.end) == (pair, None)
