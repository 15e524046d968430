"""The rows that use the summing exercise. Each gets an empty folder and says what it measured."""

import statistics
import sys
from pathlib import Path

from benchmarks import ours
from benchmarks.peers import Peers
from benchmarks.summing import ASSIGNMENT, JAVA, PYTHON, C, Solution, write_course
from benchmarks.timing import interleaved, run

CASES = 100
DEADLINE_NIGHT, OPEN_COURSE = 400, 4000


def throughput(solution: Solution, students: int, folder: Path) -> str:
    """The peers start afresh for each student, so one hand-in a round gives their cost."""
    course = write_course(folder / "course", solution, students=students, count=CASES)
    peers = Peers(folder / "peers", solution, CASES)
    _warm_up(folder, solution)
    seconds = interleaved(
        3,
        {
            "grader": lambda: ours.grade_afresh(course, CASES).seconds / students,
            "oj": peers.oj,
            "check50": peers.check50,
            "spawn loop": peers.spawn_loop,
        },
    )
    costs = ", ".join(f"{name} {1000 * each / CASES:.2f}" for name, each in seconds.items())
    return f"{seconds['oj'] / seconds['grader']:.2f} x oj. Milliseconds a case: {costs}"


def regrade(folder: Path) -> str:
    course = write_course(folder / "course", C, students=DEADLINE_NIGHT, count=CASES)
    _warm_up(folder, C)
    first = ours.grade_afresh(course, CASES)
    again = statistics.median(ours.regrade(course, CASES).seconds for _ in range(3))
    return f"{again / first.seconds:.1%} of the first run: {again:.2f} s after {first}"


def check(folder: Path) -> str:
    return "\n".join(_check(each, folder) for each in (C, PYTHON, JAVA))


def scale(folder: Path) -> str:
    """The small class runs before and after the large one, since a machine's pace drifts."""
    _warm_up(folder, C)
    small, large = (
        write_course(folder / str(students), C, students=students, count=CASES)
        for students in (DEADLINE_NIGHT, OPEN_COURSE)
    )
    before, open_course, after = (ours.grade_afresh(each, CASES) for each in (small, large, small))
    ratio = open_course.seconds / statistics.mean([before.seconds, after.seconds])
    return (
        f"{ratio:.1f} times the time: {open_course} for {OPEN_COURSE}; "
        f"{before}, then {after} for {DEADLINE_NIGHT}"
    )


def memory(folder: Path) -> str:
    lines = []
    for students in (DEADLINE_NIGHT, OPEN_COURSE):
        course = write_course(folder / str(students), PYTHON, students=students, count=CASES)
        first, again = (run(sys.executable, "-m", "benchmarks.replay", course) for _ in range(2))
        lines.append(f"{students} students, {CASES} cases replayed: {first}; regraded: {again}")
    return "\n".join(lines)


def _check(solution: Solution, folder: Path) -> str:
    course = write_course(folder / solution.filename, solution, students=1, count=1)
    hand_in = course / "submissions" / ASSIGNMENT / "student0"
    peers = Peers(folder / "peers", solution, count=1)
    contestants = {
        "grader": lambda: ours.grader("check", ASSIGNMENT, hand_in, course=course).seconds,
        "oj": peers.oj,
        "BAPCtools": peers.bapctools,
    }
    interleaved(1, contestants)  # Whatever a tool keeps between runs, it has from here on.
    seconds = interleaved(5, contestants)
    return f"{solution.filename}: " + ", ".join(f"{n} {s:.3f} s" for n, s in seconds.items())


def _warm_up(folder: Path, solution: Solution) -> None:
    """Bytecode, a toolchain's self-test and Java's archive are made once for a machine."""
    ours.grade_afresh(write_course(folder / "warm-up", solution, students=1, count=1), count=1)
