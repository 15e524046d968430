import pytest

from grader.sandbox import Level
from tests.sandbox.support import CONFINED, at_level


@pytest.fixture(params=Level, ids=lambda level: level.value)
def confinement(request):
    """Every level, the one with limits alone included."""
    return at_level(request.param)


@pytest.fixture(params=CONFINED, ids=lambda level: level.value)
def confined(request):
    return at_level(request.param)
