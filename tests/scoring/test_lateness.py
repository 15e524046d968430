from dataclasses import replace
from datetime import datetime, timezone
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from grader.model.course import LatePolicy
from grader.model.grades import Status
from grader.model.handins import Student
from grader.model.marks import Marks
from grader.scoring import grade
from grader.scoring.lateness import days_late
from tests.scoring.builders import assignment, graded, group, said, work

NEW_YORK = ZoneInfo("America/New_York")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=NEW_YORK)


DUE, SUNDAY = at("2017-11-04 20:00"), at("2017-11-05 19:30")
RULES = assignment(
    group("a", 10),
    threshold="1/2",
    time_zone=NEW_YORK,
    deadline=DUE,
    late=LatePolicy(10, Fraction(1, 10), last_day=2),
)


@pytest.mark.parametrize(
    ("due", "handed_in", "grace", "days"),
    [
        ("2017-11-04 20:00", "2017-11-05 19:30", 0, 1),  # 24.5 hours: the clocks went back.
        ("2017-03-11 20:00", "2017-03-12 20:30", 0, 2),  # 23.5 hours: they went forward.
        ("2017-11-04 20:00", "2017-11-05 20:00", 0, 1),
        ("2017-11-04 23:59", "2017-11-04 23:59:59", 0, 0),
        ("2017-11-04 23:59", "2017-11-05 00:00", 0, 1),
        ("2017-11-04 20:00", "2017-11-04 20:10", 10, 0),
        ("2017-11-04 20:00", "2017-11-04 20:11", 10, 1),
    ],
)
@pytest.mark.parametrize("reported_in", [NEW_YORK, timezone.utc])
def test_a_day_ends_at_the_deadlines_time_on_the_clock(due, handed_in, grace, days, reported_in):
    assert days_late(at(due), at(handed_in).astimezone(reported_in), NEW_YORK, grace) == days


def test_the_hour_that_comes_twice():
    second_time = at("2017-11-05 01:15").replace(fold=1)
    assert days_late(at("2017-11-05 01:30"), second_time, NEW_YORK, 0) == 1


def test_penalty_and_last_day():
    late = grade(RULES, work(a="++", hand_in={"handed_in_at": SUNDAY}), Marks())
    assert (late.points, late.status, late.days_late) == (9, Status.PASSED, 1)
    assert "1 day late. That costs 10% of the points." in said(late, "late")[0]
    too_late = work(a="++", hand_in={"handed_in_at": at("2017-11-07 08:00")})
    assert grade(RULES, too_late, Marks()).status is Status.FAILED


def test_extensions_and_personal_deadlines():
    late = work(a="++", hand_in={"handed_in_at": SUNDAY})
    assert grade(RULES, late, Marks(extensions={"student1": SUNDAY})).points == 10
    assert grade(RULES, replace(late, student=Student("x", deadline=SUNDAY)), Marks()).points == 10


def test_a_group_shares_its_latest_deadline():
    shared = {"origin": "pair", "folder": "pair", "handed_in_at": SUNDAY}
    pair = [work(id, a="++", hand_in=shared) for id in ("student1", "student2")]
    results = graded(RULES, pair, Marks(extensions={"student2": SUNDAY}))
    assert [student.grade.points for student in results.students] == [10, 10]


def test_a_late_mark_without_a_time():
    flagged = work(a="++", hand_in={"marked_late": True})
    assert grade(RULES, flagged, Marks()).points == 9
    assert grade(RULES, flagged, Marks(handed_in={"student1": at("2017-11-06 12:00")})).points == 8
    assert grade(RULES, flagged, Marks(extensions={"student1": SUNDAY})).points == 10
    strict = replace(RULES, late=LatePolicy(grace_minutes=10, last_day=0))
    assert grade(strict, flagged, Marks()).status is Status.NEEDS_REVIEW


def test_without_a_time_nobody_is_late():
    assert grade(RULES, work(a="++"), Marks()).days_late == 0
