"""`grader import`: add an ICPC problem package to a course."""

import math
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.catalogue import assignment_ids, load_course
from grader.catalogue.editing import with_assignment
from grader.documents import write_atomically
from grader.documents.yaml_files import yaml_bytes
from grader.icpc import Package, read_package
from grader.icpc.conversion import convert
from grader.judging.docket import Docket
from grader.model.course import Course
from grader.model.errors import StaffError
from grader.model.outcomes import Verdict
from grader.store.cache import OutcomeCache
from grader.suites.locks import CaseLock, write_lock
from grader.workflows.mistakes import open_staff_trial
from grader.workflows.workbench import Setup, workbench

SECONDS_WHILE_MEASURING = 60
MARGIN = 1.5
"""An accepted submission must fit into its limit this many times."""


@dataclass(frozen=True, slots=True)
class Imported:
    name: str
    cases: int
    solutions: int
    time_limit: float
    notes: list[str]


def import_package(root: Path, folder: Path, setup: Setup) -> Imported:
    """All or nothing: if it fails, the course is as it was."""
    package, known = read_package(folder), assignment_ids(root)
    name = package.name
    cases, reference = root / "cases" / name, root / "reference" / name
    if name in known or cases.exists() or reference.exists():
        raise StaffError(f"the course already has '{name}'. Remove it, or rename the package.")
    languages = load_course(root, known[:1]).languages
    conversion = convert(package, languages.values())
    course_file = root / "cases" / "course.yaml"

    def write_exercise(seconds: float, factors: Mapping[str, float]) -> None:
        limits = {"cpu": f"{seconds:g}s", **conversion.exercise["limits"]}
        data: dict[str, Any] = conversion.exercise | {"limits": limits, "time_factors": factors}
        data["groups"] = data.pop("groups")
        write_atomically(cases / "exercise.yaml", yaml_bytes(data))

    with ExitStack() as undo:
        undo.callback(write_atomically, course_file, course_file.read_bytes())
        for target, copies in ((cases, conversion.cases), (reference, conversion.reference)):
            undo.callback(shutil.rmtree, target, ignore_errors=True)
            _copy(copies, target)
        equal = dict.fromkeys(languages, 1.0)  # A contest gives every language the same time.
        write_exercise(SECONDS_WHILE_MEASURING, equal)
        entry = {"title": package.title, "exercises": [name]}
        write_atomically(course_file, with_assignment(course_file, name, entry))

        slowest, notes = _measure_and_lock(load_course(root, [name]), setup)
        limit = package.time_limit or _derived_limit(package, slowest)
        extra = {
            language: math.ceil(MARGIN * seconds / limit)
            for language, seconds in slowest.items()
            if MARGIN * seconds > limit
        }
        notes += [
            f"{languages[language].name} gets {factor} times the time limit, since an accepted "
            f"submission takes {slowest[language]:.1f} s here."
            for language, factor in extra.items()
        ]
        write_exercise(limit, equal | extra)
        undo.pop_all()
    (root / "submissions" / name).mkdir(parents=True, exist_ok=True)
    count = sum(len(group.cases) for group in package.groups)
    return Imported(name, count, len(conversion.reference), limit, conversion.notes + notes)


def _copy(sources: Mapping[str, Path], folder: Path) -> None:
    for name, source in sources.items():
        files = [source] if source.is_file() else filter(Path.is_file, source.rglob("*"))
        for file in files:
            write_atomically(folder / name / file.relative_to(source), file.read_bytes())


def _measure_and_lock(course: Course, setup: Setup) -> tuple[dict[str, float], list[str]]:
    """By language, the most that an accepted submission takes on one case."""
    (exercise,) = course.exercises
    accepted = [each for each in exercise.solutions if each.permitted == {Verdict.ACCEPTED}]
    with workbench(course, setup) as bench, OutcomeCache(None) as nothing_yet:
        (suite,) = bench.suites([exercise])
        docket = Docket([suite], bench.pool, nothing_yet)
        trials = {
            each.path: open_staff_trial(bench, docket, exercise, each.files) for each in accepted
        }
        with setup.stage("Timing the accepted submissions") as progress:
            docket.run(progress)
    write_lock(course.root, exercise.id, CaseLock.of(suite))
    slowest: dict[str, float] = {}
    notes = []
    for path, trial in trials.items():
        cases = trial.cases()
        if failed := next((case for case in cases if not case.passed), None):
            notes.append(f"{path} gets {failed.verdict.value} on {failed.id} here.")
        elif trial.program:
            language = trial.program.language.id
            seconds = max(case.outcome.cpu_seconds for case in cases)
            slowest[language] = max(seconds, slowest.get(language, 0))
    return slowest, notes


def _derived_limit(package: Package, slowest: Mapping[str, float]) -> float:
    """Contests run Python on PyPy, so CPython's times would let slow C++ through."""
    compiled = [seconds for language, seconds in slowest.items() if language != "python"]
    return max(1, math.ceil(package.time_multiplier * max(compiled or slowest.values(), default=0)))
