"""One student's grade."""

from dataclasses import replace

from grader.model.course import Assignment
from grader.model.findings import Finding
from grader.model.grades import ExerciseScore, Grade, Status, format_points
from grader.model.marks import Marks, Override, stamp
from grader.model.results import Work
from grader.scoring.attempts import keep_approved, recorded_grade, stands
from grader.scoring.lateness import Lateness, lateness
from grader.scoring.parts import Parts, score_parts
from grader.scoring.rules import decides, least_passing_total, requirements, short_of


def grade(assignment: Assignment, work: Work, marks: Marks) -> Grade:
    """Grade one student alone. `grade_class` also shares marks within groups."""
    student = work.student.id
    record, override = marks.records.get(student), marks.overrides.get(student)
    parts = score_parts(assignment, work, marks.marks.get(student, ()))
    if record:
        parts = keep_approved(assignment, parts, record)

    if record and stands(record, work):
        by_rules = recorded_grade(assignment, work, record)
    else:
        late = lateness(assignment, work, marks)
        by_rules = _by_rules(assignment, work, parts, late, marks.attempt)
    if override is None or override.points is None:
        return by_rules
    return replace(_overridden(assignment, work, parts, by_rules, override), attempt=marks.attempt)


def grade_check(assignment: Assignment, work: Work) -> Grade:
    """Grade only the cases that ran, without questions or deadline.

    It passes if no case that can decide the real grade lost anything.
    """
    whole = score_parts(assignment, work, ())
    ran = {id: [tally for tally in tallies if tally.cases] for id, tallies in whole.tallies.items()}
    exercises = {id: ExerciseScore({t.group.id: t.score for t in ran[id]}) for id in ran}
    parts = Parts(exercises, {}, ran)
    if work.hand_in is None or _in_doubt(work, parts):
        status = Status.NEEDS_REVIEW if _in_doubt(work, parts) else Status.MISSING
        return Grade(status, None, parts.max_points, exercises)
    failed = any(
        tally.credit < tally.cases and decides(assignment, exercise, tally.group)
        for exercise in assignment.exercises
        for tally in ran[exercise.id]
    )
    status = Status.FAILED if failed else Status.PASSED
    return Grade(
        status, parts.earned + parts.bonus, parts.max_points, exercises, {}, whole.findings
    )


def _by_rules(
    assignment: Assignment, work: Work, parts: Parts, late: Lateness, attempt: int
) -> Grade:
    most, findings = parts.max_points, parts.findings + late.findings
    status, points, borderline = Status.NEEDS_REVIEW, None, False
    if _in_doubt(work, parts) or any(finding.needs_review for finding in late.findings):
        pass
    elif work.hand_in is None:
        status = Status.MISSING
    elif not_run := _not_run(parts):
        findings += not_run
    else:
        rule = assignment.pass_rule
        earned, bonus, unmarked = parts.earned, parts.bonus, parts.unmarked
        if late.days:
            earned, bonus, unmarked = earned * late.kept, bonus * late.kept, unmarked * late.kept
        needed = rule.threshold * most
        required = requirements(rule, parts)
        failures = [requirement.finding for requirement in required if requirement.met is False]
        if earned + unmarked < needed:
            opening = "Even with full marks for the rest, the" if unmarked else "The"
            aside = ", bonus aside," if bonus else ""
            message = f"{opening} total{aside} is {short_of(earned + unmarked, needed, most)}."
            failures.append(Finding("below-threshold", message))

        if failures or late.too_late:
            status = Status.FAILED
        elif earned >= needed and all(requirement.met for requirement in required):
            status = Status.PASSED
        else:
            status = Status.AWAITING_MARKS
        points, findings = earned + bonus, (*failures, *findings)
        borderline = (
            bool(needed) and not unmarked and abs(earned - needed) <= rule.borderline * most
        )
    return Grade(
        status,
        points,
        most,
        parts.exercises,
        parts.questions,
        findings,
        borderline,
        days_late=late.days,
        attempt=attempt,
    )


def _in_doubt(work: Work, parts: Parts) -> bool:
    findings = [*work.findings, *(f for exercise in work.exercises for f in exercise.findings)]
    return any(finding.needs_review for finding in findings) or any(
        tally.broken for tallies in parts.tallies.values() for tally in tallies
    )


def _not_run(parts: Parts) -> tuple[Finding, ...]:
    """Stored results can be older than the catalogue. A case that never ran has not failed."""
    groups = [
        f"{exercise}/{tally.group.id}"
        for exercise, tallies in parts.tallies.items()
        for tally in tallies
        if tally.cases < len(tally.group.cases)
    ]
    message = f"Some cases of {', '.join(groups)} have not been run. `grader grade` runs them."
    return (Finding("not-run", message, needs_review=True),) if groups else ()


def _overridden(
    assignment: Assignment, work: Work, parts: Parts, by_rules: Grade, override: Override
) -> Grade:
    """The override is the whole total: no mark is waited for and no penalty is taken from it."""
    assert override.points is not None
    rule, most = assignment.pass_rule, by_rules.max_points
    required = requirements(rule, parts)
    judged = by_rules.points is not None and work.hand_in is not None
    failures = [r.finding for r in required if judged and r.met is False]
    needed = rule.threshold * most
    if not judged or any(requirement.met is None for requirement in required):
        needed = max(needed, least_passing_total(required))
    if override.points < needed:
        message = f"The total is {short_of(override.points, needed, most)}."
        failures.append(Finding("below-threshold", message))

    when = f"{override.at.astimezone(assignment.time_zone):%Y-%m-%d %H:%M}"
    decision = f" and the result to {override.status.value}" if override.status else ""
    message = f"{override.author} set the total to {format_points(override.points)}{decision}"
    findings = [Finding("override", f"{message} on {when}: {override.reason}")]
    if override.hand_in not in (None, stamp(work.hand_in)):
        message = "The hand-in has changed since the override, which still stands."
        findings.append(Finding("outdated-override", message))
    findings += [] if override.status else failures
    findings += [f for f in by_rules.findings if f.code in ("comment", "earlier-attempt")]
    return replace(
        by_rules,
        status=override.status or (Status.FAILED if failures else Status.PASSED),
        points=override.points,
        findings=tuple(findings),
        borderline=False,
        overridden=True,
    )
