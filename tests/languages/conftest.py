import pytest

from grader.languages import Runner
from grader.sandbox import strongest


@pytest.fixture(scope="session")
def cold_runner():
    with Runner(strongest(), cold_start=True) as runner:
        yield runner
