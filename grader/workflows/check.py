"""`grader check`: one hand-in on the visible cases, with nothing stored."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.documents.schemas import suggest
from grader.intake import take_one
from grader.judging.docket import Memory
from grader.model.course import Assignment
from grader.model.errors import StaffError
from grader.model.exercises import Exercise, Group
from grader.model.results import ClassResults, StudentResult
from grader.scoring import grade_check
from grader.workflows.examination import examine, gather_materials
from grader.workflows.workbench import Workbench


def check(
    bench: Workbench,
    assignment: Assignment,
    path: Path,
    memory: Memory,
    *,
    case: str | None = None,
    hidden: bool = False,
) -> ClassResults:
    """`case` picks one case, group or exercise. `hidden` lets staff run the hidden ones too."""
    chosen = assignment if hidden else visible(assignment)
    if case:
        chosen = _only(chosen, case)
    materials = gather_materials(bench, assignment)
    with TemporaryDirectory(prefix="grader-") as scratch:
        delivery = take_one(assignment, path, Path(scratch))
        examined = examine(
            bench, chosen, materials, [delivery], folder=Path(scratch), memory=memory
        )
    work = examined.works[0]
    return ClassResults(
        assignment.id,
        assignment.title,
        graded_at=datetime.now(timezone.utc),
        students=(StudentResult(work, grade_check(chosen, work)),),
        confinement=bench.pool.confinement,
        toolchains=examined.toolchains,
    )


def visible(assignment: Assignment) -> Assignment:
    shown = _narrowed(assignment, lambda _, group: not group.hidden)
    if not any(exercise.groups for exercise in shown.exercises):
        raise StaffError(f"{assignment.id} has no visible cases, so students can check nothing.")
    return shown


def _narrowed(assignment: Assignment, keep: Callable[[str, Group], bool]) -> Assignment:
    """With only the cases that `keep` wants, told their full name. Each keeps its worth."""

    def narrowed_group(exercise: Exercise, group: Group) -> Group:
        cases = tuple(spec for spec in group.cases if keep(f"{exercise.id}/{spec.id}", group))
        return replace(group, cases=cases, points=group.points * len(cases) / len(group.cases))

    def narrowed_exercise(exercise: Exercise) -> Exercise:
        groups = (narrowed_group(exercise, group) for group in exercise.groups)
        return replace(exercise, groups=tuple(group for group in groups if group.cases))

    return replace(assignment, exercises=tuple(map(narrowed_exercise, assignment.exercises)))


def _only(assignment: Assignment, wanted: str) -> Assignment:
    names = [f"{e.id}/{spec.id}" for e in assignment.exercises for _, spec in e.specs()]
    chosen = {name for name in names if f"/{wanted.strip('/')}/" in f"/{name}/"}
    if not chosen:
        raise StaffError(f"there is no visible case '{wanted}'. {suggest(wanted, names)}")
    return _narrowed(assignment, lambda name, _: name in chosen)
