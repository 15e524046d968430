import pytest

from grader.languages import Runner
from grader.sandbox import strongest


@pytest.fixture(scope="module")
def runner():
    with Runner(strongest()) as runner:
        yield runner
