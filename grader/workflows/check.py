"""`grader check`: one hand-in on the visible cases, with nothing stored."""

from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.intake import take_one
from grader.judging.docket import Memory
from grader.model.course import Assignment
from grader.model.errors import StaffError
from grader.model.exercises import Exercise
from grader.model.results import ClassResults, StudentResult
from grader.model.wording import suggest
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
    exercises = tuple(e.narrowed(lambda group, _: not group.hidden) for e in assignment.exercises)
    if not any(exercise.groups for exercise in exercises):
        raise StaffError(f"{assignment.id} has no visible cases, so students can check nothing.")
    return replace(assignment, exercises=exercises)


def _only(assignment: Assignment, wanted: str) -> Assignment:
    def narrowed(exercise: Exercise) -> Exercise:
        part = f"/{wanted.strip('/')}/"
        return exercise.narrowed(lambda _, spec: part in f"/{exercise.id}/{spec.id}/")

    exercises = tuple(map(narrowed, assignment.exercises))
    if not any(exercise.groups for exercise in exercises):
        names = [f"{e.id}/{spec.id}" for e in assignment.exercises for _, spec in e.specs()]
        raise StaffError(f"there is no visible case '{wanted}'. {suggest(wanted, names)}")
    return replace(assignment, exercises=exercises)
