import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.referee.events import Correction, Round
from handmorra.ui.kit.portraits import Expression
from handmorra.ui.match.table import Announcer
from handmorra.ui.match.view import MatchView, expression_of
from tests.support.matches import setup_for

# A round as the first seat sees it. In "r" it is read, and loses.
MOVES = {"w": "stone", "t": "paper", "l": "scissors", "r": "scissors"}


class Ear(list):
    def play(self, name, listening=False):
        self.append(name)


def after(story, points=5):
    """The view after these rounds of paper, and the sounds that they made."""
    view, ear = MatchView(setup_for("rps", points=points)), Ear()
    announcer = Announcer(ear, view)
    for number, letter in enumerate(story, 1):
        moves = "paper", MOVES[letter]
        gained, habit = view.setup.game.points(*moves), "Paper." if letter == "r" else None
        played = Round(number, number, (0, 1), moves, gained, (None, None), habit=habit)
        view.apply(played)
        announcer.announce(played)
    return view, ear


@given(st.text("wlt", max_size=12))
def test_a_streak_is_the_run_of_points_to_one_side_whatever_ties_lie_between(story):
    stakes, points = after(story, points=20)[0].stakes, story.replace("t", "")
    run = len(points) - len(points.rstrip(points[-1:]))
    assert stakes.streak == run
    assert stakes.streaker == ("wl".index(points[-1]) if run >= 3 else None)


@pytest.mark.parametrize(
    ("story", "teams", "expression"),
    [
        ("", (), Expression.CALM),
        ("ll", (), Expression.SMUG),
        ("ww", (), Expression.WORRIED),
        ("llll", (1,), Expression.KEEN),
        ("lllwwww", (0,), Expression.WORRIED),
        ("llllwwww", (0, 1), Expression.KEEN),
        ("llllwwwww", (), Expression.CALM),
    ],
)
def test_match_point_and_the_rivals_face_follow_the_score(story, teams, expression):
    view, _ = after(story)
    assert view.stakes.at_match_point == teams
    assert expression_of(view, 1, None) is expression


def test_match_point_comes_early_where_a_round_can_bring_six():
    view = MatchView(setup_for("morra3", points=12))
    view.apply(Round(1, 1, (0, 1), ("3:3", "3:1"), (6, 0), (None, None)))
    assert view.stakes.at_match_point == (0,)


def test_a_struck_round_takes_its_streak_and_its_match_point_with_it():
    view, _ = after("lrr", points=4)
    assert (view.stakes.streaker, view.stakes.at_match_point) == (1, (1,))
    view.apply(Correction(3, 3, 0, None))
    assert (view.stakes.streaker, view.stakes.at_match_point) == (None, ())


def test_each_round_sounds_its_weightiest_news():
    assert after("wtwwwlrll")[1] == [
        *("win", "tie", "win", "streak", "match point"),
        *("lose", "read", "streak against", "match point against"),
    ]
