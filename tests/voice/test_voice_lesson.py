from handmorra.ui.screens.voice_teaching import MOST_MISSES, VoiceLesson
from tests.support.speaker import Speaker


class Sitting:
    """A lesson with no window. `silent` holds the beats, counted from 0, that go unanswered."""

    def __init__(self, numbers, silent=()):
        self.t, self.asked, self.lesson = 0.0, [], VoiceLesson(numbers)
        self._silent = silent
        self._speaker = Speaker(lambda: self.t, lambda: self.lesson.due, self._saying)
        self.lesson.start(numbers, 0.0)

    def _saying(self):
        self.asked.append(self.lesson.number)
        return None if len(self.asked) - 1 in self._silent else self.lesson.number

    def go_on(self, until=lambda: False):
        while self.lesson.due is not None and not until():
            self.t += 0.125
            self.lesson.hear(self._speaker.read(), self.t)


def test_a_missed_take_is_asked_for_again():
    sitting = Sitting((1, 2), silent={1})
    sitting.go_on()
    assert sitting.asked == [1, 2, 2]
    assert [len(takes) for takes in sitting.lesson.takes.values()] == [1, 1]


def test_silence_makes_it_wait_and_keeps_what_was_heard():
    sitting = Sitting((1, 2), silent=range(1, 1 + MOST_MISSES))
    sitting.go_on()
    assert (sitting.lesson.number, list(sitting.lesson.takes)) == (2, [1])
    sitting.lesson.resume(sitting.t)
    sitting.go_on()
    assert len(sitting.asked) == 2 + MOST_MISSES and sitting.lesson.number is None


def test_redo_goes_back_a_number_and_skip_leaves_one_out():
    sitting = Sitting((1, 2, 3))
    lesson = sitting.lesson
    sitting.go_on(until=lambda: lesson.number == 2)
    lesson.redo(sitting.t)
    sitting.go_on(until=lambda: lesson.number == 2)
    lesson.skip(sitting.t)
    sitting.go_on()
    assert sitting.asked == [1, 1, 3] and list(lesson.takes) == [1, 3]
