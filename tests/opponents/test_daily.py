import re
from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import pytest

from handmorra import HandmorraError, load_game, make_opponent
from handmorra.games import GAME_NAMES
from handmorra.games.custom import custom_game
from handmorra.opponents.rivals import daily_rival, rival_named
from handmorra.opponents.tells import answer_to, shown_signs
from handmorra.referee.setup import Setup
from handmorra.referee.state import Table

YEAR = [date(2027, 1, 1) + timedelta(days) for days in range(365)]


def foreseen(told, rounds):
    """The next sign, from the habit as it is told. A round is the player's sign and their gain."""
    signs = re.findall(r"paper|scissors|stone|well|\d", told)
    shown, gains = [it[0] for it in rounds], [it[1] for it in rounds]
    if "order" in told:
        return signs[len(rounds) % len(signs)]
    if "behind" in told:
        return signs[1 - int(np.sign(sum(gains)))]
    if "winning" in told:
        return signs[{1: 0, -1: 1, 0: 2}[np.sign(sum(gains[-1:]))]]
    if "twice" in told:
        return signs[len(shown) < 2 or shown[-1] != shown[-2]]
    if "you have shown" in told:
        return signs[0 if shown[-1:] == signs[1:2] else 2]
    return signs[sum(gain > 0 for gain in gains) % 3]


@pytest.mark.parametrize("game", [*map(load_game, GAME_NAMES)], ids=GAME_NAMES)
def test_whoever_knows_the_habit_as_it_is_told_wins(game):
    chance, wins = np.random.default_rng(0), 0
    for seed, day in enumerate(YEAR[:60]):
        rival, rounds = make_opponent(daily_rival(day).id, game, seed), []
        told = daily_rival(day).lesson(game)
        table = Table.from_setup(Setup(game=game, points=game.default_points, tempo=60))
        while table.result is None:
            sign = foreseen(told, rounds)
            assert rival.mix() @ [game.split(it)[0] == sign for it in game.moves] > 0.85
            if game.calling:
                mine = game.move_from(chance.choice(shown_signs(game)), guess=int(sign))
            else:
                mine = answer_to(game, sign)
            theirs = rival.choose()
            rival.observe(theirs, mine)
            points = game.points(mine, theirs)
            table = table.after(points)
            rounds.append((game.split(mine)[0], points[0] - points[1]))
        wins += table.result.winner == 0
    assert wins >= 57


def test_no_day_is_like_the_one_before():
    game = load_game("well")
    assert all(a != b for a, b in pairwise(daily_rival(day).hint(game) for day in YEAR))
    assert len({daily_rival(day).lesson(game) for day in YEAR}) > 100


def test_a_date_has_the_same_habit_everywhere():
    told = (
        "Today Domino shows well after losing a round, stone after winning one, and else scissors."
    )
    assert daily_rival(YEAR[0]).lesson(load_game("well")) == told


def test_it_plays_a_users_game_of_two_signs():
    game = custom_game("Mine", [["ant", "bites", "elk"]])
    for day in YEAR[:20]:
        rival = make_opponent(daily_rival(day).id, game, 0)
        for _ in range(5):
            rival.observe(rival.choose(), "ant")
        assert "ant" in daily_rival(day).lesson(game) or "elk" in daily_rival(day).lesson(game)


def test_its_name_means_today_and_its_id_any_day():
    first, found, last = date.today(), rival_named(" Daily").day, date.today()
    assert first <= found <= last and rival_named("daily-2027-01-01") is daily_rival(YEAR[0])
    for wrong in ("daily-2027-02-30", "daily-20270101", "2027-01-01"):
        with pytest.raises(HandmorraError, match="no opponent"):
            rival_named(wrong)
