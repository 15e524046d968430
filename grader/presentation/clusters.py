"""Students whose programs fail for the same cause, or with the same wrong outputs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from grader.model.outcomes import Form, Verdict
from grader.model.results import CaseResult, ExerciseResult, StudentResult
from grader.presentation.text import some
from grader.presentation.wording import words

KNOWN_MISTAKE = "known-mistake"
_FORMS = frozenset(form.value for form in Form)
_WRONG = words(Verdict.WRONG_ANSWER)


@dataclass(frozen=True, slots=True)
class Trouble:
    """What most of one program's failures come from. Equal for programs that fail alike."""

    exercise: str
    label: str
    bonus: bool
    """No failed case decides pass or fail."""
    outputs: tuple[tuple[str, str], ...] = ()
    """For wrong answers that nothing explains, each case with its fingerprint."""
    description: str = field(default="", compare=False)
    weight: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Cluster:
    exercise: str
    label: str
    description: str
    """In the words that its first student got. For staff: it may quote a hidden case."""
    students: tuple[str, ...]
    bonus: bool = False

    @property
    def alike(self) -> bool:
        """False for the remainder: wrong answers that have nothing in common."""
        return self.label != _WRONG


def troubles(result: StudentResult) -> list[Trouble]:
    """One for each exercise with a failure, the gravest first."""
    found = filter(None, map(_trouble, result.work.exercises))
    return sorted(found, key=lambda trouble: (trouble.bonus, -trouble.weight))


def clusters(students: Iterable[StudentResult]) -> list[Cluster]:
    """The largest first; then those about bonus cases, and last the remainders."""
    members: defaultdict[Trouble, list[str]] = defaultdict(list)
    for student in students:
        for trouble in troubles(student):
            members[trouble].append(student.id)
    for trouble in [t for t, ids in members.items() if t.outputs and len(ids) == 1]:
        alone = replace(trouble, label=_WRONG, outputs=(), description="No two are alike.")
        members[alone] += members.pop(trouble)
    found = [
        Cluster(
            t.exercise,
            "same wrong output" if t.outputs else t.label,
            t.description,
            tuple(ids),
            t.bonus,
        )
        for t, ids in members.items()
    ]
    return sorted(
        found, key=lambda c: (not c.alike, c.bonus, -len(c.students), c.exercise, c.label)
    )


def _trouble(exercise: ExerciseResult) -> Trouble | None:
    failed = [case for case in exercise.cases if not case.passed]
    if not failed:
        return None
    deciding = [case for case in failed if not case.bonus]
    verdict = _commonest_verdict(deciding or failed)
    trouble = Trouble(exercise.id, words(verdict), not deciding, weight=len(deciding or failed))
    first = exercise.findings[0] if exercise.findings else None
    if first and (first.code == KNOWN_MISTAKE or first.code in _FORMS):
        return replace(trouble, label=first.topic or first.code, description=first.text)
    if verdict is not Verdict.WRONG_ANSWER:
        return trouble
    outputs = tuple((case.id, case.outcome.fingerprint) for case in failed)
    description = f"They fail alike on {some((case.id for case in failed), 1)}."
    return replace(trouble, outputs=outputs, description=description)


def _commonest_verdict(cases: Sequence[CaseResult]) -> Verdict:
    """Cases are skipped because of other failures, which say more."""
    counts = Counter(case.verdict for case in cases)
    return max(counts, key=lambda verdict: (verdict is not Verdict.SKIPPED, counts[verdict]))
