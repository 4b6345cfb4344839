from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from handmorra.analysis.knockout import Knockout, Victory

NAMES = ("Ada", "Bea", "Cy", "Di")


@given(st.integers(3, 4), st.randoms(), st.lists(st.sampled_from([0, 1, None]), max_size=8))
def test_everyone_but_the_champion_loses_exactly_once(count, chance, sides):
    knockout, losers = Knockout.drawn(NAMES[:count], chance), []
    for side in [*sides, 0, 1, 0]:
        if knockout.champion:
            break
        pair = knockout.up
        assert len(set(pair) - set(losers)) == 2
        assert knockout.is_at_final == (len(losers) == count - 2)
        knockout = knockout.after(None if side is None else Victory(side, (1 - side, side)))
        if side is None:
            assert knockout.up == pair
        else:
            losers.append(pair[1 - side])
    assert knockout.up is None
    assert sorted([*losers, knockout.champion]) == list(NAMES[:count])


def test_of_three_people_any_may_draw_the_bye_and_waits_in_the_final():
    draws = [Knockout.drawn(NAMES[:3], Random(seed)) for seed in range(90)]
    assert all(it.pairings[2].sides == (None, it.entrants[2]) for it in draws)
    byes = Counter(it.pairings[1].winner for it in draws)
    assert min(byes[name] for name in NAMES[:3]) >= 20
