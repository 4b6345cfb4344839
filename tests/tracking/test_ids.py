from handmorra.tracking.ids import IdAssigner
from tests.support.hands import posed


def ids_at(assigner, t, *places):
    return [hand.id for hand in assigner.assign(t, [posed("paper", at=at) for at in places])]


def test_ids_follow_the_hands_whatever_their_order():
    assigner = IdAssigner()
    left, right = ids_at(assigner, 0.0, (0.2, 0.5), (0.8, 0.5))
    assert left != right
    assert ids_at(assigner, 0.05, (0.78, 0.5), (0.22, 0.5)) == [right, left]


def test_a_hand_that_returns_to_its_place_keeps_its_id_and_one_elsewhere_gets_a_new_one():
    assigner = IdAssigner()
    (known,) = {ids_at(assigner, frame / 20, (0.2, 0.5))[0] for frame in range(10)}
    assert ids_at(assigner, 3.0, (0.8, 0.5)) != [known]
    assert ids_at(assigner, 4.0, (0.2, 0.5)) == [known]


def test_a_hand_reported_twice_comes_once():
    assert len(ids_at(IdAssigner(), 0.0, (0.5, 0.5), (0.51, 0.5))) == 1
