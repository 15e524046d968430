import pytest

from grader.model.grades import Status
from grader.model.marks import Marks
from grader.scoring import grade
from tests.scoring.builders import absent, assignment, graded, group, mark, override, said, work

RULES = assignment(
    group("a", 6), group("b", 2), questions={"q": 2}, required={"code/a": 1}, threshold="1/2"
)


def overridden(student, points, **options):
    return grade(RULES, student, Marks(overrides={"student1": override(points, **options)}))


@pytest.mark.parametrize(
    ("student", "points", "told", "status"),
    [
        (work(a="++", b="++"), 5, None, Status.PASSED),
        (work(a="++", b="++"), 4, None, Status.FAILED),
        (work(a="++", b="++"), 0, None, Status.FAILED),
        (work(a="+-", b="++"), 9, None, Status.FAILED),
        (work(a="+-", b="++"), 1, Status.PASSED, Status.PASSED),
        (work(a="++", b="++"), 10, Status.FAILED, Status.FAILED),
        (work(a="!!", b="!!"), 6, None, Status.PASSED),
        (absent(), 6, None, Status.PASSED),
        (absent(), 5, None, Status.FAILED),
    ],
)
def test_an_override_is_final(student, points, told, status):
    result = overridden(student, points, status=told)
    assert (result.final_points, result.status) == (points, status)


def test_it_names_author_time_and_reason():
    assert said(overridden(absent(), 6), "override") == [
        "marker1 set the total to 6 on 2026-10-05 12:00: Oral test."
    ]


@pytest.mark.parametrize(
    ("given_for", "flagged"), [("first", False), ("older", True), ("none", True)]
)
def test_it_stands_but_is_flagged_when_the_hand_in_changes(given_for, flagged):
    result = overridden(work(a="++", b="++"), 7, hand_in=given_for)
    assert (result.points, bool(said(result, "outdated-override"))) == (7, flagged)


def test_it_can_be_taken_back():
    assert overridden(absent(), None).status is Status.MISSING


def test_a_group_shares_marks_but_not_overrides_and_a_copy_shares_neither():
    shared = {"origin": "pair", "folder": "pair"}
    works = [work(id, a="++", b="++", hand_in=shared) for id in ("one", "two", "three")]
    marks = Marks({"two": (mark("q", 1),)}, overrides={"three": override(5)})
    results = graded(RULES, [*works, work("copy", a="++", b="++")], marks)
    assert [student.grade.final_points for student in results.students] == [9, 9, 5, None]
