"""Assignments, work and marks in a line each."""

from datetime import datetime, timezone
from fractions import Fraction

from grader.model.cases import Input
from grader.model.course import Assignment, PassRule, Question
from grader.model.exercises import CaseSpec, Exercise, Group
from grader.model.handins import HandIn, Student
from grader.model.marks import Mark, Marks, Override
from grader.model.outcomes import Cause, Form, Outcome, Verdict
from grader.model.results import CaseResult, ClassResults, ExerciseResult, Work
from grader.scoring import grade_class

NOON = datetime(2026, 10, 5, 12, tzinfo=timezone.utc)
OUTCOMES = {
    "+": Outcome(Verdict.ACCEPTED),
    "-": Outcome(Verdict.WRONG_ANSWER),
    "!": Outcome(Verdict.GRADER_ERROR),
    "s": Outcome(Verdict.WRONG_ANSWER, causes=(Cause(Form.SPACING),)),
    "c": Outcome(Verdict.WRONG_ANSWER, causes=(Cause(Form.SPACING), Cause(Form.LETTER_CASE))),
}


def group(id, points, cases=2, **options):
    specs = tuple(CaseSpec(f"{id}/{n}", Input()) for n in range(cases))
    return Group(id, specs, Fraction(points), **options)


def assignment(*groups, questions=None, required=None, threshold=0, **options):
    """One exercise, `code`."""
    shares = {part: Fraction(share) for part, share in (required or {}).items()}
    return Assignment(
        "week1",
        "Week 1",
        (Exercise("code", "Code", groups),),
        tuple(Question(id, id, Fraction(points)) for id, points in (questions or {}).items()),
        pass_rule=PassRule(shares, Fraction(threshold)),
        **options,
    )


def work(id="student1", *, language="python", hand_in=None, name="", findings=(), **groups):
    """Each group is a row of signs from OUTCOMES. `hand_in` holds fields of a HandIn."""
    cases = tuple(
        CaseResult(f"{name}/{n}", OUTCOMES[sign])
        for name, signs in groups.items()
        for n, sign in enumerate(signs)
    )
    handed_in = HandIn(**{"origin": id, "folder": id, "digest": "first", **(hand_in or {})})
    result = ExerciseResult("code", cases, language=language)
    return Work(Student(id, name), handed_in, findings, (result,))


def absent(id="student1"):
    return Work(Student(id), None)


def mark(part, points=None, marker="marker1", **options):
    return Mark(marker, part, None if points is None else Fraction(points), **options)


def marked(*marks, **options):
    return Marks({"student1": marks}, **options)


def override(points, **options):
    return Override("marker1", NOON, "Oral test.", points and Fraction(points), **options)


def graded(assignment, works, marks=None):
    return ClassResults("week1", "Week 1", NOON, grade_class(assignment, works, marks or Marks()))


def said(grade, code):
    return [finding.message for finding in grade.findings if finding.code == code]
