"""The unit of work, and what it takes to do one somewhere."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace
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
class Patience:
    """When to give a program up. One that has finished any case is never given up."""

    timeouts: int | None = PATIENCE
    """How many more it gets; None for any number."""
    meant_to_time_out: bool = False
    """Then finishing a case earns nothing: a few timeouts have proved the point."""

    @property
    def exhausted(self) -> bool:
        return self.timeouts is not None and self.timeouts <= 0

    def after(self, outcome: Outcome) -> "Patience":
        if self.timeouts is None:
            return self
        if outcome.verdict is Verdict.TIME_LIMIT:
            return replace(self, timeouts=self.timeouts - 1)
        return self if self.meant_to_time_out else Patience(None)


@dataclass(frozen=True, slots=True)
class Job:
    key: str
    program: Program
    exercise: str
    cases: tuple[str, ...]
    """Ids, in running order."""
    patience: Patience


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
