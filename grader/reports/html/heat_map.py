"""The cells of the students-by-groups table."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from markupsafe import Markup

from grader.model.grades import GroupScore
from grader.model.results import StudentResult

Columns = Mapping[str, Mapping[str, GroupScore]]
"""By exercise and group, one student's score, which tells if the group is a bonus or hidden."""

ROWS_AT_ONCE = 500
"""A browser takes seconds to lay out thousands. Sorting and searching take in all."""
_SHADES = 4
_ABSENT = '<td data-v="-1">'


def columns(students: Iterable[StudentResult]) -> Columns:
    """The groups that any student has; some are for one language only."""
    found: dict[str, dict[str, GroupScore]] = {}
    for student in students:
        for exercise, score in student.grade.exercises.items():
            found.setdefault(exercise, {}).update(score.groups)
    return {exercise: groups for exercise, groups in found.items() if groups}


def cells(result: StudentResult, shown: Columns) -> Markup:
    """Made here because a template is slow over the 50,000 cells of a large class."""
    row = []
    for exercise, groups in shown.items():
        score = result.grade.exercises.get(exercise) if result.grade.points is not None else None
        for name in groups:
            group = score.groups.get(name) if score else None
            row.append(_cell(group.passed, group.cases) if group and group.cases else _ABSENT)
    return Markup("".join(row))


@lru_cache(maxsize=4096)
def _cell(passed: int, cases: int) -> str:
    """The more that fail, the stronger the shade. The text says the same without colour."""
    shade = -(-_SHADES * (cases - passed) // cases)
    text = "✓" if passed == cases else f"{passed}/{cases}"
    return f'<td class="h{shade}" data-v="{passed / cases:.3g}">{text}'
