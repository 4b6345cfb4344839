from hypothesis import given
from hypothesis import strategies as st

from handmorra import load_game
from handmorra.analysis.record import Count, Entry, Finish, Record
from handmorra.opponents.rivals import LADDER
from handmorra.schema import from_json, to_json

FINISHES = {"W": Finish.WON, "L": Finish.LOST, "D": Finish.DRAWN}


def record_of(letters, **entry):
    entry = {"game": "well", "rival": "rocco"} | entry
    return Record(
        tuple(Entry(id=str(n), finish=FINISHES[it], **entry) for n, it in enumerate(letters))
    )


@given(st.text("WLD"))
def test_counts_and_streaks_follow_from_the_matches_and_survive_json(letters):
    record = from_json(Record, to_json(record_of(letters)))
    assert record.count == Count(*map(letters.count, "WLD"))
    assert record.streak == len(letters) - len(letters.rstrip("W"))
    assert record.best_streak == max(map(len, letters.replace("D", "L").split("L")))


@given(st.text("WLD"))
def test_the_hint_comes_after_two_losses_with_no_win_since(letters):
    has_hint = record_of(letters).hint(load_game("well"), LADDER[0]) is not None
    assert has_hint == (letters.split("W")[-1].count("L") >= 2)
    assert record_of(letters).hint(load_game("rps"), LADDER[0]) is None
