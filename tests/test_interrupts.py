import signal

import pytest

from handmorra.interrupts import stop_requests


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_only_sets_the_flag_and_its_handler_is_put_back(number):
    before = signal.getsignal(number)
    with stop_requests(may_hang=False) as stop:
        signal.raise_signal(number)
        signal.raise_signal(number)
    assert stop.is_set()
    assert signal.getsignal(number) is before


def test_a_second_ctrl_c_interrupts_a_loop_that_may_hang():
    with stop_requests():
        signal.raise_signal(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
