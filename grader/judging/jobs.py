"""The unit of work, and what it takes to do one somewhere."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.model.cases import Suite
from grader.model.outcomes import Outcome, Verdict
from grader.model.programs import Language, Program

PATIENCE = 3
GIVEN_UP = Outcome(
    Verdict.SKIPPED,
    f"Not run: the program was given up after {PATIENCE} timeouts without finishing any case.",
)


@dataclass(frozen=True, slots=True)
class Job:
    key: str
    program: Program
    exercise: str
    cases: tuple[str, ...]
    """Ids, in running order."""
    patience: int | None = PATIENCE
    """How many more timeouts the program gets. None once it has finished a case."""


Judged = tuple[str, str, Outcome]
"""A job's key, a case's id, and what became of it."""


class Pool(Protocol):
    """Somewhere to run jobs: this machine, or a cluster."""

    @property
    def confinement(self) -> str:
        """What protects the machine from the programs, in words."""

    def toolchain(self, language: Language) -> str:
        """Its version. Raises MissingToolchain."""

    def run(
        self, jobs: Sequence[Job], suites: Mapping[str, Suite]
    ) -> Generator[list[Judged], None, None]:
        """Start the jobs in order, and yield every case of every job once, as they finish."""


def patience_after(patience: int | None, outcome: Outcome) -> int | None:
    if patience is None or outcome.verdict is not Verdict.TIME_LIMIT:
        return None
    return max(patience - 1, 0)
