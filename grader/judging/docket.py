"""Everything that is to be judged, with each distinct program and case run at most once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import reduce
from typing import Protocol

from grader.judging.jobs import GIVEN_UP, Job, Patience, Pool
from grader.languages import program_digest
from grader.model.cases import Suite
from grader.model.digest import digest
from grader.model.outcomes import Outcome, Verdict
from grader.model.programs import Program

Progress = Callable[[int, int], None]
"""Told how many cases are done, and of how many."""


class Memory(Protocol):
    """Outcomes from earlier runs, by the digests of a program and a case."""

    def recall(self, program: str) -> Mapping[str, Outcome]: ...

    def remember(self, outcomes: Iterable[tuple[str, str, Outcome]]) -> None: ...


@dataclass(slots=True)
class _Entry:
    program: Program
    program_key: str
    exercise: str
    cases: Sequence[str]
    patience: Patience
    outcomes: dict[str, Outcome]

    def job(self, key: str) -> Job:
        patience = reduce(Patience.after, self.outcomes.values(), self.patience)
        pending = tuple(case for case in self.cases if case not in self.outcomes)
        return Job(key, self.program, self.exercise, pending, patience)


class Docket:
    def __init__(self, suites: Iterable[Suite], pool: Pool, memory: Memory) -> None:
        self._suites = {suite.exercise: suite for suite in suites}
        self._pool = pool
        self._memory = memory
        self._entries: dict[str, _Entry] = {}
        self.case_digests = {
            name: {case.id: case.digest for case in suite.cases}
            for name, suite in self._suites.items()
        }
        self._explainers = {name: digest(repr(s.explainer)) for name, s in self._suites.items()}
        self.toolchains: dict[str, str] = {}

    def add(
        self, program: Program, exercise: str, cases: Sequence[str], patience: Patience
    ) -> Mapping[str, Outcome]:
        """The outcomes by case id, complete after `run`. Raises MissingToolchain."""
        language = program.language
        if language.id not in self.toolchains:
            self.toolchains[language.id] = self._pool.toolchain(language)
        setting = self.toolchains[language.id], self._pool.confinement, self._explainers[exercise]
        # Outcomes quote the student's own paths, which must not reach another student.
        paths = repr(sorted(program.origins.items()))
        program_key = digest(program_digest(program), paths, *setting)
        key = digest(program_key, exercise, "\n".join(cases), repr(patience))
        if key not in self._entries:
            known, digests = self._memory.recall(program_key), self.case_digests[exercise]
            outcomes = {case: known[digests[case]] for case in cases if digests[case] in known}
            self._entries[key] = _Entry(program, program_key, exercise, cases, patience, outcomes)
        return self._entries[key].outcomes

    def run(self, progress: Progress = lambda done, total: None) -> int:
        """Judge what memory does not hold, and say how many cases that was."""
        jobs = sorted(self._jobs(), key=self._expected_cost, reverse=True)
        done, total = 0, sum(len(job.cases) for job in jobs)
        if not jobs:
            return 0
        suites = {job.exercise: self._suites[job.exercise] for job in jobs}
        with closing(self._pool.run(jobs, suites)) as batches:
            for batch in batches:
                lasting = []
                for key, case, outcome in batch:
                    entry = self._entries[key]
                    entry.outcomes[case] = outcome
                    if outcome.verdict not in (Verdict.GRADER_ERROR, Verdict.SKIPPED):
                        case_digest = self.case_digests[entry.exercise][case]
                        lasting.append((entry.program_key, case_digest, outcome))
                self._memory.remember(lasting)
                done += len(batch)
                progress(done, total)
        return total

    def _jobs(self) -> Iterable[Job]:
        for key, entry in self._entries.items():
            if len(entry.outcomes) == len(entry.cases):
                continue
            job = entry.job(key)
            if job.patience.exhausted:
                entry.outcomes.update(dict.fromkeys(job.cases, GIVEN_UP))
            else:
                yield job

    @staticmethod
    def _expected_cost(job: Job) -> float:
        """Slow jobs go first, so that no core is left with one at the end."""
        language = job.program.language
        starts_a_machine = bool(language.build) and language.time_factor > 1
        return len(job.cases) * language.time_factor * (10 if starts_a_machine else 1)
