import math
import random

import pytest

from handmorra.hands.identity import PlayingHands
from handmorra.tracking.ids import IdAssigner
from tests.support.arm import State, hand_in, pumped, shown, spliced

FPS = 20


def follow(scripts, until, people=1, locked=lambda t: False, lifeless=()):
    """For each frame's time, which script each person's hand came from."""
    playing, chance, chosen = PlayingHands(people), random.Random(0), {}
    ids, pictures = IdAssigner(), set()
    for frame in range(round(until * FPS)):
        t = frame / FPS
        names = {hand_in(state): name for name, script in scripts.items() if (state := script(t))}
        hands = ids.assign(t, chance.sample(list(names), len(names)))
        names = {hand.image.tobytes(): name for hand, name in names.items()}
        pictures |= {hand.id for hand in hands if names[hand.image.tobytes()] in lifeless}
        picks = tuple(
            hand and names[hand.image.tobytes()]
            for hand in playing.follow(t, hands, locked(t), pictures)
        )
        chosen[t] = picks if people == 2 else picks[0]
    return chosen


def between(chosen, start, end):
    return {name for t, name in chosen.items() if start <= t < end}


def still(x, start=0.0, end=math.inf, sign="paper", palm=0.15):
    return shown((start, sign), (end, None), at=(x, 0.7), palm=palm)


def waving(x, start=0.0, palm=0.15):
    return lambda t: State("paper", math.sin(9 * t), at=(x, 0.5), palm=palm) if t >= start else None


def gliding(start, end, since=1.0, seconds=1.0, y=0.6):
    return lambda t: State(
        "stone", at=(start + (end - start) * min(max((t - since) / seconds, 0), 1), y)
    )


def losing(script, start, end):
    return spliced((0, script), (start, shown()), (end, script))


def test_of_two_still_hands_the_larger_plays():
    assert between(follow({"far": still(0.2), "near": still(0.8, palm=0.2)}, 2), 0, 2) == {"near"}


def test_the_larger_plays_even_if_it_is_found_a_moment_later():
    chosen = follow({"far": still(0.2), "near": still(0.8, 0.3, palm=0.2)}, 2)
    assert between(chosen, 0.5, 2) == {"near"}


def test_a_smaller_hand_that_is_found_a_moment_later_has_not_risen():
    chosen = follow({"far": still(0.2, 0.7), "near": still(0.8, palm=0.2)}, 2)
    assert between(chosen, 0, 2) == {"near"}


def test_a_hand_that_rises_takes_over_from_a_resting_one():
    chosen = follow({"resting": still(0.2, palm=0.18), "risen": still(0.8, 1.0)}, 3)
    assert between(chosen, 0, 1) == {"resting"}
    assert between(chosen, 1.2, 3) == {"risen"}


def test_a_hand_that_only_changes_its_fingers_takes_over():
    other = shown((0, "stone"), (1, "paper"), at=(0.8, 0.7))
    assert between(follow({"resting": still(0.2, palm=0.2), "b": other}, 2), 1.1, 2) == {"b"}


def test_no_hand_takes_over_within_a_throw():
    scripts = {"first": losing(still(0.2), 1.3, 1.7), "second": waving(0.8, 1.1)}
    chosen = follow(scripts, 3, locked=lambda t: 1 <= t < 2)
    assert between(chosen, 0, 2) == {"first", None}
    assert between(chosen, 2, 3) == {"second"}


@pytest.mark.parametrize("every", [1, 6, 20])
def test_a_resting_hand_is_not_played_while_the_pumping_one_is_lost(every):
    def resting(t):
        return still(0.2)(t) if round(t * FPS) % every == 0 or 2.2 <= t < 2.6 else None

    scripts = {"resting": resting, "pumping": losing(pumped("paper", 3.0), 2.2, 2.6)}
    chosen = follow(scripts, 6)
    assert between(chosen, 1.6, 2.2) == between(chosen, 2.6, 3.7) == {"pumping"}
    assert between(chosen, 2.2, 2.6) == between(chosen, 3.75, 6) == {None}


def test_a_hand_that_is_left_alone_plays_only_once_it_pumps_a_fist():
    far = spliced((0, still(0.2, palm=0.15)), (8, gliding(0.2, 0.4, since=8, seconds=0.4)))
    chosen = follow({"far": far, "gone": still(0.8, 1.0, 2.0, palm=0.4)}, 9)
    assert between(chosen, 2, 8) == {None}
    assert between(chosen, 8.5, 9) == {"far"}


def test_a_picture_that_is_found_once_the_player_is_away_never_plays():
    scripts = {"hand": losing(still(0.7), 1, 7), "poster": still(0.2, 2, palm=0.2)}
    assert between(follow(scripts, 8, lifeless={"poster"}), 0, 8) == {"hand", None}


def test_a_hand_takes_over_from_a_picture_even_on_the_beat():
    scripts = {"hand": still(0.7, 2), "poster": still(0.2, palm=0.2)}
    chosen = follow(scripts, 3, locked=lambda t: t > 1.8, lifeless={"poster"})
    assert between(chosen, 2.2, 3) == {"hand"}


def test_a_pumping_fist_takes_over_from_a_larger_hand_that_waves():
    scripts = {"hand": spliced((2, pumped("paper", 3.6))), "bystander": waving(0.15, palm=0.25)}
    assert between(follow(scripts, 9, locked=lambda t: 1.5 < t < 3.7), 2.5, 9) == {"hand", None}


def test_someone_who_waved_through_a_throw_does_not_play_when_the_player_is_away():
    scripts = {"hand": pumped("paper", 2.0), "bystander": waving(0.15, 1.0)}
    assert between(follow(scripts, 9, locked=lambda t: 0.9 < t < 2.1), 0, 9) == {"hand", None}


def test_the_playing_hand_comes_back_on_the_beat_beside_a_resting_one():
    hand = spliced((1, still(0.8, end=2)), (4.1, still(0.6)))
    chosen = follow({"resting": still(0.2), "playing": hand}, 5, locked=lambda t: t >= 3.9)
    assert between(chosen, 4.1, 5) == {"playing"}


def test_a_phantom_of_two_frames_takes_nothing():
    chosen = follow({"hand": still(0.2), "phantom": still(0.8, 1.0, 1.1, palm=0.3)}, 2)
    assert between(chosen, 0, 2) == {"hand"}


def test_a_stranger_first_seen_in_a_gap_gives_the_seat_back():
    scripts = {"hand": losing(still(0.2), 1.0, 1.3), "stranger": still(0.8, 1.1)}
    assert between(follow(scripts, 2, locked=lambda t: t > 0.9), 1.3, 2) == {"hand"}


def test_someone_waving_in_the_background_takes_nothing():
    scripts = {"hand": still(0.2), "bystander": waving(0.8, 1.0, palm=0.07)}
    assert between(follow(scripts, 3), 0, 3) == {"hand"}


def test_a_near_hand_takes_over_from_one_waving_in_the_background():
    scripts = {"hand": still(0.2, 1.0), "bystander": waving(0.8, palm=0.07)}
    assert between(follow(scripts, 3), 1.3, 3) == {"hand"}


def test_a_hand_reported_twice_is_one_hand():
    scripts = {"hand": still(0.5), "echo": still(0.52, 1.0, sign="scissors")}
    assert between(follow(scripts, 2), 0, 2) == {"hand"}
    assert all(None in pair for pair in follow(scripts, 2, people=2).values())


def test_a_lone_hand_is_followed_through_hard_cuts():
    chance = random.Random(1)
    cuts = [(k / 4, still(chance.random(), palm=chance.uniform(0.05, 0.4))) for k in range(20)]
    assert between(follow({"hand": spliced(*cuts)}, 5, locked=lambda t: True), 0, 5) == {"hand"}


def test_the_left_seat_is_at_the_right_of_the_raw_frame():
    chosen = follow({"left": still(0.8, end=2), "right": still(0.2, 1.0)}, 3, people=2)
    assert between(chosen, 0, 1) == {("left", None)}
    assert between(chosen, 1, 2) == {("left", "right")}
    assert between(chosen, 2, 3) == {(None, "right")}


@pytest.mark.parametrize("gap", [(0.0, 0.0), (1.3, 1.7), (1.5, 1.9)])
@pytest.mark.parametrize("y", [0.6, 0.75])
def test_two_people_keep_their_hands_through_a_crossing(gap, y):
    scripts = {"left": losing(gliding(0.75, 0.3), *gap), "right": gliding(0.25, 0.7, y=y)}
    chosen = follow(scripts, 4, people=2)
    assert between(chosen, 0, 4) <= {("left", "right"), (None, "right"), ("left", None)}
    assert between(chosen, 2, 4) == {("left", "right")}


def test_a_lone_hand_keeps_its_seat_on_the_other_side():
    scripts = {"left": losing(gliding(0.75, 0.3), 2.5, 2.9), "right": still(0.1, end=0.5)}
    assert between(follow(scripts, 4, people=2), 0.5, 4) == {("left", None), (None, None)}


def test_two_people_on_one_half_of_the_picture_are_told_apart():
    scripts = {"left": losing(still(0.42), 4, 8), "right": losing(still(0.1), 4, 9)}
    chosen = follow(scripts, 10, people=2)
    assert between(chosen, 0, 4) == between(chosen, 9, 10) == {("left", "right")}
    assert between(chosen, 8, 9) == {("left", None)}


def test_hands_that_start_on_the_wrong_sides_are_put_right():
    chosen = follow({"right": gliding(0.55, 0.25), "left": still(0.8, 3.0)}, 4, people=2)
    assert between(chosen, 3, 4) == {("left", "right")}


def test_two_halves_with_hard_cuts_keep_their_sides():
    chance = random.Random(2)

    def cuts(low, high):
        def cut():
            at = chance.uniform(low, high), chance.uniform(0.2, 0.8)
            sign = chance.choice(["paper", "stone", "well", None])
            return shown((0, sign), at=at, palm=chance.uniform(0.08, 0.25))

        return spliced(*[(k / 2, cut()) for k in range(60)])

    chosen = follow({"left": cuts(0.58, 0.92), "right": cuts(0.08, 0.42)}, 30, people=2)
    assert all(
        left in ("left", None) and right in ("right", None) for left, right in chosen.values()
    )


def test_of_two_people_each_plays_with_the_hand_that_rose_last():
    scripts = {
        "resting": still(0.9),
        "left": still(0.65, 1.0),
        "right": losing(still(0.25), 2.0, 4.0),
    }
    chosen = follow(scripts, 5, people=2)
    assert between(chosen, 1.2, 2) == between(chosen, 4, 5) == {("left", "right")}
    assert between(chosen, 2, 4) == {("left", None)}


def test_a_second_hand_of_one_person_does_not_take_the_seat_of_the_other():
    scripts = {"left": still(0.65), "right": still(0.25, end=1.0), "second": still(0.9, 2.0)}
    assert {right for _, right in between(follow(scripts, 3, people=2), 1, 3)} == {None}


def test_a_hand_that_came_in_on_the_wrong_side_goes_to_its_own():
    scripts = {"left": still(0.9), "right": spliced((2, gliding(0.65, 0.3, since=2.0)))}
    scripts["before"] = still(0.2, end=0.5)
    assert between(follow(scripts, 4, people=2), 3, 4) == {("left", "right")}
