import pytest

from handmorra import HandmorraError
from handmorra.ui.screen import Job
from tests.support.waiting import wait_until


def test_a_job_hands_over_a_message_and_raises_a_bug():
    def refuse(_):
        raise HandmorraError("No.")

    refused, crashed = Job(refuse), Job(lambda _: 1 / 0)
    wait_until(lambda: refused.is_done)
    assert (refused.result, refused.failure) == (None, "No.")
    with pytest.raises(ZeroDivisionError):
        wait_until(lambda: crashed.is_done)
