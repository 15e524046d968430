"""Runs the real `grader` command, and makes sure that it did the whole job."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.summing import ASSIGNMENT
from benchmarks.timing import WORKERS, Run, require, run

GRADER = Path(sys.executable).with_name("grader")


def grader(*arguments: object, course: Path) -> Run:
    return run(GRADER, *arguments, "--jobs", WORKERS, cwd=course)


def grade_afresh(course: Path, count: int) -> Run:
    """The summing class, with no result kept from before."""
    shutil.rmtree(course / "reports", ignore_errors=True)
    return _grade(course, count)


def regrade(course: Path, count: int) -> Run:
    graded = _grade(course, count)
    require(": 0 cases run anew" in graded.output, "the regrade ran cases")
    return graded


def results(course: Path, assignment: str) -> Iterator[dict[str, Any]]:
    """A student at a time, since a child's peak memory starts from that of its parent."""
    with (course / "reports" / assignment / "results.json").open() as lines:
        require("seccomp" in next(lines), "the programs ran unconfined")
        yield from (json.loads(line.rstrip(",\n")) for line in lines if line.startswith("{"))


def verdicts(student: dict[str, Any]) -> list[str]:
    return [case["verdict"] for exercise in student["exercises"] for case in exercise["cases"]]


def _grade(course: Path, count: int) -> Run:
    graded = grader("grade", ASSIGNMENT, course=course)
    right = sum(verdicts(each) == ["accepted"] * count for each in results(course, ASSIGNMENT))
    students = len(list((course / "submissions" / ASSIGNMENT).iterdir()))
    require(right == students, f"{right} of {students} right hand-ins passed")
    return graded
