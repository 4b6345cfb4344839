"""The order of a hand calibration: each sign is shown while the hand turns, then thrown afresh.

Its clock is the frames'. For a camera it runs only while a hand is in view. A video cannot wait
for its prompts, so there it always runs.
"""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass

from handmorra.hands.advice import advise
from handmorra.hands.calibrate.steps import Step
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.live.hand_source import TrackedFrame
from handmorra.reasons import Advice

# Seconds to read which pose is asked for and get into it, and more to think of one's own.
POSE_READY, THINKING = 2.0, 2.5
# Seconds of a test throw: the count to it, the time for a late hand to settle, and the capture.
THROW_COUNT, THROW_SETTLING, THROW_HELD = 1.5, 0.6, 0.5
# One for each hand. Their order is fixed, so that a video can follow it.
TEST_THROWS = 2
# Seconds that one frame may count for: a hand that was away has not been posing.
LONGEST_FRAME = 0.25
# Seconds that a sum of frames' lengths may be out by.
ROUNDING = 1e-6
# The share of the frames that must have had a fault for it to be worth a warning.
FAULTY_SHARE = 0.5
_WARNINGS = {
    Advice.MORE_LIGHT: "The picture was dark. More light would help.",
    Advice.COME_CLOSER: "Your hand was far away. Closer would help.",
    Advice.MOVE_BACK: "Your hand was too near to fit in the picture.",
}


@dataclass(frozen=True)
class Task:
    step: Step
    # 0 for the pose that teaches the sign, and from 1 for the throws that test it.
    throw: int = 0

    @property
    def ready(self) -> float:
        return THROW_COUNT + THROW_SETTLING if self.throw else POSE_READY

    @property
    def seconds(self) -> float:
        return THROW_HELD if self.throw else self.step.seconds


class HandLesson:
    def __init__(self, steps: Sequence[Step], waits: bool = True) -> None:
        """`waits` is whether the clock stops while no hand is in view."""
        self.steps, self.waits = steps, waits
        # The signs for which the player has asked to teach a pose of their own.
        self.own_poses: set[str] = set()
        # The playing hand of the newest frame, and what would help it to be read.
        self.hand: Hand | None = None
        self.advice: Advice | None = None
        # Seconds into the task. Capture begins at its `ready`.
        self.elapsed = 0.0
        self._waiting: deque[Task] = deque()
        self._done: dict[Task, list[Hand]] = {}
        self._taught_own: set[str] = set()
        self._captured: list[Hand] = []
        self._advised: Counter[Advice | None] = Counter()
        self._playing = PlayingHands(1)
        self._before: float | None = None

    @property
    def task(self) -> Task | None:
        return self._waiting[0] if self._waiting else None

    @property
    def samples(self) -> dict[str, list[Hand]]:
        return {task.step.sign: hands for task, hands in self._done.items() if not task.throw}

    @property
    def tests(self) -> dict[str, list[Hand]]:
        tests: dict[str, list[Hand]] = {}
        for task, hands in self._done.items():
            if task.throw and Task(task.step) in self._done:
                tests.setdefault(task.step.sign, []).extend(hands)
        return tests

    @property
    def throws(self) -> tuple[int, int]:
        """The test throws that are done, and those still to come."""
        return sum(bool(it.throw) for it in self._done), sum(bool(it.throw) for it in self._waiting)

    @property
    def warnings(self) -> list[str]:
        least = FAULTY_SHARE * self._advised.total()
        return [words for advice, words in _WARNINGS.items() if self._advised[advice] > least]

    def start(self) -> None:
        self._queue(self.steps)

    def redo(self, sign: str) -> None:
        """Teach and test one sign again, before all else. What it had stands until then."""
        self._queue([step for step in self.steps if step.sign == sign])

    def redo_last(self) -> None:
        """Teach the current pose again or, if its capture has not begun, the one before."""
        task = self.task
        taught = [it.step.sign for it in self._done if not it.throw and it not in self._waiting]
        if task and (task.throw or self._captured or not taught):
            self.redo(task.step.sign)
        elif taught:
            self.redo(taught[-1])

    def skip(self) -> None:
        """Leave out the current throw, or the current pose together with its throws."""
        if task := self.task:
            self._waiting.popleft()
            if not task.throw:
                self._keep_old_pose(task)
            self._begin()

    def stop(self) -> None:
        """The source has ended. What is complete stands, or lacks only its closing frame."""
        task = self.task
        if task and self.elapsed >= task.ready + task.seconds - LONGEST_FRAME:
            self._complete()
        self._waiting.clear()
        self._begin()

    def see(self, seen: TrackedFrame) -> None:
        task = self.task
        is_capturing = task is not None and self.elapsed >= task.ready
        (self.hand,) = self._playing.follow(seen.t, seen.hands, locked=is_capturing)
        self.advice = advise(self.hand, seen.light)
        seconds = 0.0 if self._before is None else max(seen.t - self._before, 0)
        self._before = seen.t
        # Landmarks outside the picture are guesses, and a pump may leave it altogether.
        usable = None if self.advice == Advice.MOVE_IN else self.hand
        is_pumping = task is not None and task.throw > 0 and not is_capturing
        if task is None or (self.waits and not (usable or is_pumping)):
            return
        self.elapsed += min(seconds, LONGEST_FRAME) if self.waits else seconds
        over = self.elapsed - task.ready - task.seconds
        if over > -ROUNDING:
            # This frame is the next task's, and so is the time left over, or a video would drift.
            self._complete()
            self.elapsed += over
        elif usable and self.elapsed >= task.ready:
            self._captured.append(usable)
            self._advised[self.advice] += 1

    def _complete(self) -> None:
        task = self._waiting.popleft()
        if self._captured:
            if not task.throw:
                # The old pose goes only now, and with it the throws that tested it.
                self._done = {it: hands for it, hands in self._done.items() if it.step != task.step}
                self._taught_own -= {task.step.sign}
                self._taught_own |= self.own_poses & {task.step.sign}
            self._done[task] = self._captured
        self._begin()

    def _keep_old_pose(self, pose: Task) -> None:
        """Of a skipped pose's throws, only those stay that an earlier capture still lacks."""
        self._waiting = deque(
            task
            for task in self._waiting
            if task.step != pose.step or (pose in self._done and task not in self._done)
        )
        sign = {pose.step.sign}
        self.own_poses = (self.own_poses - sign) | (self._taught_own & sign)

    def _queue(self, steps: Sequence[Step]) -> None:
        others = [task for task in self._waiting if task.step not in steps]
        throws = [Task(step, throw) for throw in range(1, TEST_THROWS + 1) for step in steps]
        tasks = [*map(Task, steps), *others, *throws]
        self._waiting = deque(sorted(tasks, key=lambda task: task.throw))
        self._begin()

    def _begin(self) -> None:
        task = self.task
        is_own = task is not None and not task.throw and self._is_own(task.step)
        self.elapsed, self._captured = -THINKING if is_own else 0.0, []

    def _is_own(self, step: Step) -> bool:
        """Whether the player needs time to think of a pose. In a video, nobody does."""
        return step.sign in self.own_poses or (self.waits and not step.is_built_in)
