import pytest

from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


@pytest.fixture
def hand_source(window):
    return window.hand_source
