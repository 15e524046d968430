import json
import subprocess

from tests.support import GRADER, RIGHT, ROOT, WRONG_ON_NEGATIVES, needs, verdicts


def test_check_runs_the_visible_cases_and_stores_nothing(course):
    done = course.run("check", "week1", course.hand_in("a", RIGHT) / "add.py", "--json")
    (student,) = json.loads(done.stdout)["students"]
    assert (verdicts(student), student["max_points"]) == (["accepted"] * 2, 4)
    assert not (course.root / "reports").exists()


def test_a_failed_bonus_case_does_not_fail_the_check(course):
    hand_in = course.hand_in("a", WRONG_ON_NEGATIVES)
    course.run("check", "week1", hand_in, code=1)
    course.edit("cases/add/exercise.yaml", "points: 4", "bonus: true")
    course.run("check", "week1", hand_in)


def test_the_command_in_a_report_repeats_the_failure(course):
    course.hand_in("a", "print(3 if input() == '1 2' else -2)")
    course.grade()
    shown = course.run("show", "week1", "a").stdout
    command = next(line for line in shown.splitlines() if "--case" in line).split()[2:]
    assert "0 of 1 case" in course.run(*command, code=1).stdout
    command.remove("--hidden")
    assert "no visible case" in course.run(*command, code=2).stderr


def test_watch_checks_again_on_save(course):
    command = [*GRADER, "check", "week1", course.hand_in("a", WRONG_ON_NEGATIVES), "--watch"]
    with subprocess.Popen(command, cwd=course.root, stdout=subprocess.PIPE, text=True) as watcher:

        def next_report():
            lines = []
            while (line := watcher.stdout.readline()) and "Waiting" not in line:
                lines.append(line)
            return "".join(lines)

        try:
            assert "Failed" in next_report()
            course.hand_in("a", RIGHT)
            assert "Passed" in next_report()
        finally:
            watcher.terminate()


@needs("make")
def test_make_passes_a_students_file_name_as_text(tmp_path):
    name = "it's $(shell touch made) `touch ran`.zip"
    command = ["make", "-n", "-f", ROOT / "Makefile", "-o", ".venv/.grader", "check"]
    made = subprocess.run(
        [*command, "ASSIGNMENT=a", f"SUBMISSION={name}", "BIN=printf '%s\\n' "],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env={"PATH": "/usr/bin:/bin"},
    )
    words = subprocess.run(made.stdout, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert words.stdout.splitlines()[-1] == name
    assert not list(tmp_path.iterdir())
