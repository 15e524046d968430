import pytest

from grader.catalogue import load_course
from grader.model.errors import StaffError

EXERCISE, COURSE = "cases/add/exercise.yaml", "cases/course.yaml"
TWO = 'two: {input: "1 2\\n", expect: "3\\n"}'
CLASH = "run: {reads: a}\n    cases:\n      two: {files: {a: x}, "
WEEK = "exercises: [add]"


@pytest.mark.parametrize(
    ("file", "old", "new", "place", "mend"),
    [
        (EXERCISE, "points: 4", "pionts: 4", "9:5", "Did you mean 'points'?"),
        (EXERCISE, "title: Add", "Title: Add", "2:1", "Did you mean 'title'?"),
        (EXERCISE, "negative:", "two:", "12:7", "already given on line 11"),
        (EXERCISE, "points: 4", "points: many", "9:5", "must be a number"),
        (EXERCISE, "points: 4", "points: -4", "9:5", "at least 0"),
        (EXERCISE, "points: 4", "points: 1,000", "9:5", "must be a number"),
        (EXERCISE, "cpu: 0.5s", "cpu: 2", "4:10", "like 2s"),
        (EXERCISE, "cpu: 0.5s", "cpu: 0s", "4:10", "like 2s"),
        (EXERCISE, "cpu: 0.5s", "memory: 256", "4:10", "like 256MiB"),
        (EXERCISE, "format: 1", "format: 2\nnew: key", "1:1", "Upgrade the grader"),
        (EXERCISE, "format: 1\n", "", "1:1", "Add `format: 1`"),
        (EXERCISE, "title: Add", "compare: token", "2:1", "Did you mean 'tokens'?"),
        (EXERCISE, "title: Add", "languages: [pyton]", "2:13", "Did you mean 'python'?"),
        (EXERCISE, "generate.py", "generat.py", "5:1", "Did you mean 'generate.py'?"),
        (EXERCISE, "generator: generate.py\n", "", "16:15", "has no generator"),
        (EXERCISE, "    points: 4", "\tpoints: 4", "9:1", "not tabs"),
        (EXERCISE, TWO, "two: {input: [1, 2]}", "11:13", "put it in quotes"),
        (EXERCISE, TWO, "two: {input: a, generate: {}}", "11:23", "not both"),
        (EXERCISE, TWO, "two: {input: a, count: 2}", "11:23", "Add `generate`"),
        (EXERCISE, TWO, "two: {input: a, stdin: b}", "11:7", "already the case's `input`"),
        (EXERCISE, TWO, "two:\n        input: 3 #..#", "12:16", "drop '#..#' as a comment"),
        (EXERCISE, TWO, "two:\n        input: 1\n          2", "12:16", "join these lines"),
        (EXERCISE, TWO, "../two: {input: a}", "11:7", "cannot be a name"),
        (EXERCISE, TWO, '"two\\0": {input: a}', "11:7", "cannot be a name"),
        (EXERCISE, TWO, '"two\\n": {input: a}', "11:7", "cannot be a name"),
        (EXERCISE, TWO, "題" * 90 + ": {input: a}", "11:7", "up to 80 characters"),
        (EXERCISE, "title: Add", "title:\xa0Add", "2", "no-break space"),
        (EXERCISE, "cases:\n      two: {", CLASH, "12:21", "by this name"),
        (EXERCISE, "large:", "large-2: {}\n      large:", "18:7", "Rename one"),
        (COURSE, WEEK, "exercises: [ad]", "7:17", "Did you mean 'add'?"),
        (COURSE, WEEK, WEEK + "\n    pass: {required: [add/exampels]}", "8:23", "'add/examples'"),
        (COURSE, WEEK, WEEK + "\n    pass: {threshold: 0.6}", "8:12", "percentage"),
        (COURSE, WEEK, WEEK + "\n    forgive: {spaceing: 5%}", "8:15", "Did you mean 'spacing'?"),
        (COURSE, WEEK, WEEK + "\n    deadline: 2026-10-02", "1:1", "need a time zone"),
        (COURSE, WEEK, WEEK + "\n    deadline: 02/10/2026\ntime_zone: UTC", "8:5", "two ways"),
        (COURSE, "salt: pepper", "time_zone: Europe/Olso", "3:1", "'Europe/Oslo'"),
    ],
)
def test_an_error_names_file_line_column_and_mend(course, file, old, new, place, mend):
    course.edit(file, old, new)
    with pytest.raises(StaffError) as raised:
        load_course(course.root)
    assert f"{file}:{place}: " in str(raised.value)
    assert mend in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "latin-1"])
def test_another_encoding_is_refused_by_name(course, encoding):
    path = course.root / EXERCISE
    path.write_bytes(f"{path.read_text()}# på\n".encode(encoding))
    with pytest.raises(StaffError, match=r"exercise\.yaml.*Save it as UTF-8"):
        load_course(course.root)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("a: " + "[" * 50 + "]" * 50, "levels deep"),
        ("a: " + "[" * 200_000, "levels deep|nesting depth"),
        ("a: &a [*a]", "aliases"),
        ("", "is empty"),
        ("a: \x07", "U\\+0007"),
    ],
    ids=["deep", "bottomless", "endless", "empty", "control"],
)
def test_what_is_no_catalogue_is_refused(course, text, refusal):
    course.write({EXERCISE: text})
    with pytest.raises(StaffError, match=refusal):
        load_course(course.root)


def test_the_command_exits_with_2(course, tmp_path):
    assert "Did you mean 'week1'?" in course.run("grade", "week2", code=2).stderr
    assert "is not a course" in course.run("verify", "--course", tmp_path, code=2).stderr


def test_too_little_memory_for_java_stops_before_grading(course):
    course.edit(EXERCISE, "cpu: 0.5s", "memory: 4MiB")
    course.hand_in("right", "print(3)")
    assert "too low" in course.run("grade", code=2).stderr
    assert not (course.root / "reports/week1/results.json").exists()
