import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.tracking.regions import Detection, Region
from handmorra.tracking.search import levelled
from tests.support.networks import ScriptedNetworks, picture, place_of

PIXELS = picture((300, 200, 150))


@given(
    st.floats(270, 330), st.floats(170, 230), st.floats(260, 560), st.floats(-4, 4), st.booleans()
)
def test_what_is_seen_in_any_square_is_placed_where_it_is(x, y, side, turn, mirrored):
    region = Region(x, y, side, turn, mirrored)
    seen = ScriptedNetworks().landmarks(region.cut(PIXELS, 112))
    placed = region.place(seen)
    assert place_of(placed.to_hand(PIXELS)) == pytest.approx((300.5, 200.5), abs=1.5)
    assert region.locate(placed.points) == pytest.approx(seen.points[:, :2])


def test_a_mirror_swaps_the_side_and_the_world():
    seen = Detection(np.zeros((21, 3)), np.tile([1.0, 2.0, 3.0], (21, 1)), 0.9, 1)
    placed = Region(0, 0, 1, mirrored=True).place(seen)
    assert (placed.right, *placed.world[0]) == pytest.approx((0.1, -1, 2, 3))


def test_a_square_beyond_the_picture_repeats_its_edge():
    assert (Region(-5000, 9000, 2000).cut(PIXELS, 32) == 200).all()


@pytest.mark.parametrize(("dark", "bright"), [(5, 50), (90, 140), (0, 255)])
def test_levelling_spreads_a_dim_or_hazy_square_over_the_whole_range(dark, bright):
    square = np.linspace(dark, bright, 160).astype(np.uint8)[:, None, None].repeat(160, 1)
    assert np.ptp(levelled(square.repeat(3, 2))) > 150


@pytest.mark.parametrize("level", [0, 20, 255])
def test_a_blank_square_stays_blank(level):
    assert np.ptp(levelled(np.full((160, 160, 3), level, np.uint8))) == 0


@given(st.floats(-4, 4), st.booleans(), st.floats(-3, 3))
def test_a_square_within_a_square_is_placed_as_its_hand_is(turn, mirrored, leaning):
    outer = Region(300, 200, 400, turn, mirrored)
    seen = Region(4, 6, 20, leaning).place(ScriptedNetworks().landmarks(PIXELS[:400, 100:500]))
    placed, own = outer.place_square(seen.region), outer.place(seen).region
    assert (placed.x, placed.y, placed.side) == pytest.approx((own.x, own.y, own.side))
    assert placed.axes == pytest.approx(own.axes)
