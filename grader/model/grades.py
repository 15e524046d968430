"""Points and status, exact."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction

from grader.model.findings import Finding


class Status(Enum):
    PASSED = "passed"
    FAILED = "failed"
    AWAITING_MARKS = "awaiting_marks"
    NEEDS_REVIEW = "needs_review"
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class GroupScore:
    points: Fraction
    max_points: Fraction
    passed: int
    cases: int
    bonus: bool = False
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class ExerciseScore:
    groups: Mapping[str, GroupScore]

    @property
    def points(self) -> Fraction:
        return sum((group.points for group in self.groups.values()), Fraction(0))

    @property
    def max_points(self) -> Fraction:
        return sum((g.max_points for g in self.groups.values() if not g.bonus), Fraction(0))


@dataclass(frozen=True, slots=True)
class QuestionScore:
    title: str
    points: Fraction | None
    """None until it is marked."""
    max_points: Fraction
    comments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Grade:
    status: Status
    points: Fraction | None
    max_points: Fraction
    exercises: Mapping[str, ExerciseScore] = field(default_factory=dict)
    questions: Mapping[str, QuestionScore] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    """What decided it: a required part, lateness, an override, a conflict between markers."""
    borderline: bool = False


def format_points(points: Fraction) -> str:
    return f"{float(round(points, 2)):.2f}".rstrip("0").rstrip(".")
