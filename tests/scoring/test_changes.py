from dataclasses import replace

from grader.model.errors import Location
from grader.model.marks import Marks
from grader.scoring import moves, with_marks
from tests.scoring.builders import assignment, graded, group, mark, marked, override, work

RULES = assignment(group("a", 6), questions={"q": 4}, threshold="1/2")
BEFORE = graded(RULES, [work(a="+-"), work("same", a="++")])


def reasons(student, marks=None, rules=RULES):
    after = graded(rules, [student, work("same", a="++")], marks)
    return {move.student: move.reasons for move in moves(BEFORE, after)}


def test_nobody_moves_without_a_change():
    assert reasons(work(a="+-")) == {}


def test_a_corrected_case_is_told_from_a_new_verdict_and_a_new_hand_in():
    fixed = work(a="++")
    code = fixed.exercises[0]
    cases = (code.cases[0], replace(code.cases[1], digest="corrected"))
    corrected = replace(fixed, exercises=(replace(code, cases=cases),))
    assert reasons(corrected) == {"student1": ("code/a/1: the case changed, now passed",)}
    assert reasons(fixed) == {"student1": ("code/a/1: now passed",)}
    assert reasons(work(a="++", hand_in={"digest": "new"})) == {"student1": ("a new hand-in",)}


def test_marks_overrides_and_rules():
    same = work(a="+-")
    assert reasons(same, marked(mark("q", 3))) == {"student1": ("q: unmarked to 3",)}
    assert "Oral test." in reasons(same, Marks(overrides={"student1": override(9)}))["student1"][0]
    heavier = assignment(group("a", 8), questions={"q": 4}, threshold="1/2")
    assert reasons(same, rules=heavier)["same"] == (
        "the points or the rules in the catalogue changed",
    )


def test_students_come_and_go():
    assert reasons(work("other", a="++")) == {
        "other": ("new in the class",),
        "student1": ("no longer among the hand-ins",),
    }


def test_a_misspelt_student_is_reported_once_and_until_mended():
    marks = Marks(mentions={"Studnet1": Location("marker1.yaml", 7)})
    results = with_marks(RULES, with_marks(RULES, BEFORE, marks), marks)
    assert [finding.message for finding in results.findings] == [
        "marker1.yaml:7: the class has no student Studnet1, so this counts for nobody. "
        "Did you mean student1?"
    ]
    assert with_marks(RULES, results, Marks()) == BEFORE
