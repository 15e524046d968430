import pytest

from grader.catalogue import load_course
from grader.icpc import read_package
from grader.model.cases import Tokens
from grader.model.outcomes import Verdict
from tests.support import needs, verdicts, write_files

HALVE = "print(int(input()) / 2)"
LEGACY = {
    "problem.yaml": "name: Halve\nvalidator_flags: float_tolerance 1e-4\nlimits: {memory: 512}",
    ".timelimit": "0.2",
    "problem_statement/problem.en.tex": "Halve it.",
    "data/sample/1.in": "3\n",
    "data/sample/1.ans": "1.50000\n",
    "data/secret/01.in": "3\n",
    "data/secret/01.ans": "1.50000\n",
    "data/secret/big/01.in": "1001\r\n",
    "data/secret/big/01.ans": "500.50001\r\n",
    "submissions/accepted/short.py": HALVE,
    "submissions/accepted/old.py": "print int(raw_input()) / 2.0",
    "submissions/accepted/Other.kt": "fun main() {}",
    "submissions/wrong_answer/floor.py": "print(int(input()) // 2)",
    "submissions/time_limit_exceeded/spin.py": f"{HALVE}\nwhile True: pass",
    "submissions/run_time_error/zero.py": "1 / 0",
}
ANY_DIVISOR = """
    #include <stdio.h>
    #include <string.h>
    int main(int argc, char **argv) {
        int n, d;
        char path[999];
        fscanf(fopen(argv[1], "r"), "%d", &n);
        if (argc != 5 || strcmp(argv[4], "proper")) return 1;
        if (scanf("%d", &d) == 1 && d > 1 && d < n && n % d == 0) return 42;
        sprintf(path, "%steammessage.txt", argv[3]);
        fputs("That is no proper divisor.", fopen(path, "w"));
        return 43;
    }
"""
MODERN = {
    "problem.yaml": """
        problem_format_version: 2025-09
        type: [scoring]
        name: {en: Divisor, nb: Faktor}
    """,
    "output_validator/validate.c": ANY_DIVISOR,
    "data/test_group.yaml": "output_validator_args: [proper]",
    "data/sample/1.in": "6\n",
    "data/sample/1.ans": "3\n",
    "data/secret/even/test_group.yaml": "max_score: 30",
    "data/secret/even/1.in": "8\n",
    "data/secret/even/1.ans": "4\n",
    "data/secret/any/test_group.yaml": "max_score: 70",
    "data/secret/any/1.in": "10\n",
    "data/secret/any/1.ans": "5\n",
    "data/secret/any/2.in": "15\n",
    "data/secret/any/2.ans": "5\n",
    "submissions/accepted/low.py": "n = int(input()); print(min(d for d in (2, 3) if n % d == 0))",
    "submissions/mixed/two.py": "print(2)",
    "submissions/submissions.yaml": "mixed/{two,three}.*: {permitted: [AC, WA], required: [WA]}",
}


def test_a_legacy_package_is_imported_verified_and_graded(course, tmp_path):
    said = course.run("import", write_files(tmp_path / "halve", LEGACY)).stdout
    assert "Left out submissions/accepted/old.py: it is not Python 3" in said
    assert "Left out submissions/accepted/Other.kt" in said
    (exercise,) = load_course(course.root, ["halve"]).exercises
    assert [(g.id, g.hidden, g.points) for g in exercise.groups] == [
        ("sample", False, 0),
        ("secret", True, 50),
        ("secret-big", True, 50),
    ]
    assert exercise.groups[0].comparison == Tokens(True, False, 1e-4, 1e-4)
    assert exercise.groups[0].limits.cpu_seconds == 0.2
    course.run("verify", "halve")

    course.write({"submissions/halve/student1/anything.py": HALVE})
    course.run("grade", "halve")
    assert course.results("halve")["student1"]["points"] == 100

    course.write({"cases/halve/data/secret/01.ans": "1\n"})
    assert "accepted/short.py gets wrong_answer" in course.run("verify", "halve", code=1).stdout


@needs("gcc")
def test_a_modern_package_brings_its_validator_and_subtasks(course, tmp_path):
    course.run("import", write_files(tmp_path / "divisor", MODERN))
    course.run("verify", "divisor")
    course.write({"submissions/divisor/two/a.py": "print(2)", "one.py": "print(1)"})
    course.run("grade", "divisor")
    student = course.results("divisor")["two"]
    assert (student["points"], verdicts(student).count("wrong_answer")) == (30, 1)
    said = course.run("check", "divisor", "one.py", code=1).stdout
    assert "no proper divisor" in " ".join(said.split())


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"problem.yaml": "validation: custom interactive"}, "is interactive"),
        ({"problem.yaml": "problem_format_version: 2025-09\ntype: interactive"}, "is interactive"),
        ({"problem.yaml": "validation: custom"}, "has no program"),
        ({"problem.yaml": "limits: {memory: lots}"}, "must be a number"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "validator flags"),
        ({"problem.yaml": "["}, "not valid YAML"),
        ({"data/secret/02.in": "1"}, "has no 02.ans"),
        ({"data/secret/01.in": "3".encode("utf-16")}, "UTF-8"),
    ],
)
def test_a_refused_package_leaves_the_course_as_it_was(course, tmp_path, files, words):
    def snapshot():
        return {p: p.read_bytes() for p in course.root.rglob("*") if p.is_file()}

    before = snapshot()
    package = write_files(tmp_path / "halve", LEGACY | files)
    assert words in course.run("import", package, code=2).stderr
    assert snapshot() == before


def test_a_tag_in_the_source_overrules_the_folder(tmp_path):
    tagged = {"submissions/wrong_answer/floor.py": "# @EXPECTED_RESULTS@: TIMELIMIT, RUN-ERROR"}
    package = read_package(write_files(tmp_path, LEGACY | tagged))
    required = next(s.required for s in package.submissions if s.path.name == "floor.py")
    assert Verdict.TIME_LIMIT in required and Verdict.WRONG_ANSWER not in required
