import pytest

from grader.catalogue import load_course
from tests.support import ROOT


@pytest.mark.parametrize("exercise", load_course(ROOT).exercises, ids=lambda exercise: exercise.id)
def test_no_fixed_file_name_passes_a_student_s_own_check(exercise):
    calls = [group.call for group in exercise.groups if not group.hidden and not group.bonus]
    for names in ({call.reads for call in calls}, {call.writes for call in calls}):
        assert names == {None} or len(names) > 1
