"""What a hand-in's failures have in common."""

from collections import Counter
from collections.abc import Sequence

from grader.model.cases import Signature
from grader.model.findings import Finding
from grader.model.results import CaseResult


def explain(cases: Sequence[CaseResult], signatures: Sequence[Signature]) -> tuple[Finding, ...]:
    kinds = Counter((c.verdict, c.outcome.summary) for c in cases if c.outcome.summary)
    return tuple(
        Finding(verdict.value.replace("_", "-"), f"On {count} cases your program {summary}.")
        for (verdict, summary), count in kinds.most_common()
    )
