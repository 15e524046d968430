"""From what a program did on a case to its verdict, and the reasons for it."""

from dataclasses import replace
from functools import cached_property

from grader.diagnose.builds import build_failure
from grader.diagnose.crashes import crash_outcome
from grader.diagnose.limits import limit_outcome
from grader.diagnose.mismatch import describe, find_mismatch
from grader.diagnose.quoting import clip
from grader.diagnose.traces import short_log
from grader.judging.assess_checkers import Checkers
from grader.judging.assess_explainer import Explainer
from grader.languages import Runner
from grader.model.cases import Case, Suite
from grader.model.digest import digest
from grader.model.errors import GraderError
from grader.model.execution import Execution
from grader.model.outcomes import Evidence, Outcome, Verdict
from grader.model.programs import Program

__all__ = ["Assessor", "build_failure"]


class Assessor:
    """Thread-safe."""

    def __init__(self, suite: Suite, runner: Runner) -> None:
        self._suite = suite
        self._checkers = Checkers(suite, runner)

    def __enter__(self) -> "Assessor":
        return self

    def __exit__(self, *_: object) -> None:
        self._checkers.close()

    def accepts(self, case: Case, output: bytes) -> bool:
        """Raises GraderError when the checker is at fault."""
        return self._checkers.rule(case, output).accepted

    def assess(self, case: Case, execution: Execution, program: Program) -> Outcome:
        output = (execution.output_file or b"") if case.call.writes else execution.stdout
        try:
            if execution.exceeded:
                outcome = limit_outcome(execution.exceeded, execution)
            elif execution.exit_code:
                outcome = crash_outcome(execution, program)
            elif self.accepts(case, output):
                outcome = Outcome(Verdict.ACCEPTED)
            else:
                mismatch = find_mismatch(
                    case.comparison, self._explainer.nearest(case, output), output
                )
                evidence = Evidence(
                    describe(mismatch) if mismatch else "",
                    " ".join(case.call.args),
                    case.input.whole[:2000],
                    mismatch,
                    short_log(execution.stderr),
                )
                outcome = Outcome(
                    Verdict.WRONG_ANSWER,
                    "The answer is wrong.",
                    evidence=evidence,
                    fingerprint=digest(output),
                    summary="gives a wrong answer",
                )
        except GraderError as error:
            outcome = Outcome(
                Verdict.GRADER_ERROR,
                "The exercise's checker failed.",
                evidence=Evidence(clip(str(error), 1000)),
            )
        return replace(outcome, cpu_seconds=execution.usage.cpu_seconds)

    @cached_property
    def _explainer(self) -> Explainer:
        script = self._suite.explainer
        return Explainer(self._checkers.host(script) if script else None)
