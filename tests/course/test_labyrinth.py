"""The reference, the generator and the validator."""

import subprocess
import sys
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.course.loading import load
from tests.support import ROOT

reference = load("reference/labyrinth/Oblig5.py")
generator = load("cases/labyrinth/generate.py")
validator = load("cases/labyrinth/validate.py")
mazes = load("cases/labyrinth/maze.py")

EXAMPLE = "5 5\n#.###\n#.#.#\n..###\n###..\n#####\n"
RING = "5 5\n#####\n#...#\n#.#..\n#...#\n#####\n"

grids = st.integers(1, 6).flatmap(
    lambda width: st.lists(
        st.lists(st.sampled_from("..#"), min_size=width, max_size=width).map("".join),
        min_size=1,
        max_size=5,
    )
)
options = st.fixed_dictionaries(
    {
        "rows": st.integers(3, 9),
        "columns": st.integers(3, 9),
        "openings": st.integers(0, 6),
        "areas": st.integers(1, 3),
        "loops": st.integers(0, 2),
        "queries": st.integers(1, 3),
        "on_openings": st.integers(0, 1),
        "repeats": st.integers(0, 1),
    }
)


def white_cells(rows):
    cells = product(range(1, len(rows[0]) + 1), range(1, len(rows) + 1))
    return [(x, y) for x, y in cells if rows[y - 1][x - 1] == "."]


def touch(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def ways_by_brute_force(rows, start):
    """Lengthen every path by every cell that fits, level by level: the shortest come first."""
    white, paths, ways = white_cells(rows), [[start]], []
    while paths:
        inside = [p for p in paths if 1 < p[-1][0] < len(rows[0]) and 1 < p[-1][1] < len(rows)]
        ways += [path for path in paths if path not in inside]
        paths = [[*p, cell] for p in inside for cell in white if touch(p[-1], cell)]
        paths = [path for path in paths if len(set(path)) == len(path)]
    return ways


def run_reference(tmp_path, maze, queries, *args):
    (tmp_path / "maze").write_text(maze)
    command = [sys.executable, ROOT / "reference/labyrinth/Oblig5.py", tmp_path / "maze", *args]
    return subprocess.run(command, input=queries, capture_output=True, text=True, check=True).stdout


@given(grids)
def test_the_reference_agrees_with_brute_force(rows):
    maze = reference.Maze(rows)
    for start in white_cells(rows):
        ways = ways_by_brute_force(rows, start)
        assert sorted(maze.ways_out(start)) == sorted(ways)
        if ways:
            count, shortest, *picture = reference.answer(maze, start, shortest_only=True)
            assert count == f"Antall utveier: {len(ways)}"
            assert shortest.count("(") == "".join(picture).count("*") == len(ways[0])


def test_the_program_answers_the_example(tmp_path):
    assert run_reference(tmp_path, EXAMPLE, "2 2\n4 2\n4 4\n") == (
        "(2, 2) --> (2, 3) --> (1, 3)\n(2, 2) --> (2, 1)\n\nIngen utveier.\n\n(4, 4) --> (5, 4)\n\n"
    )
    assert run_reference(tmp_path, EXAMPLE, "4 4\n", "korteste") == (
        "Antall utveier: 1\n(4, 4) --> (5, 4)\n#.###\n#.#.#\n..###\n###**\n#####\n\n"
    )


def test_the_program_follows_a_way_past_the_usual_recursion_limit(tmp_path):
    corridor = "\n".join(["3 2001", "#" * 2001, "#" + "." * 2000, "#" * 2001, ""])
    assert run_reference(tmp_path, corridor, "2 2\n").count("(") == 2000


@given(grids)
def test_a_maze_has_a_cycle_when_it_has_more_passages_than_a_forest(rows):
    white = white_cells(rows)
    passages = [(a, b) for a, b in product(white, white) if a < b and touch(a, b)]
    area = {cell: cell for cell in white}
    for a, b in passages:
        area = {cell: area[a] if name == area[b] else name for cell, name in area.items()}
    is_forest = len(passages) == len(white) - len(set(area.values()))
    assert mazes.Maze(len(rows[0]), len(rows), white).has_cycle() != is_forest


@given(options, st.integers())
def test_generated_mazes_are_valid_and_shrink_to_smaller_ones(chosen, seed):
    case = SimpleNamespace(**generator.generate(Random(seed), **chosen))
    validator.validate(case, cycles=chosen["loops"] > 0)
    for smaller in generator.shrink(case):
        before, after = case.input + case.stdin, smaller["input"] + smaller["stdin"]
        assert (len(after), after.count(".")) < (len(before), before.count("."))


def test_shrinking_moves_the_queries_with_their_cells():
    case = SimpleNamespace(input="3 5\n#####\n##...\n#####\n", stdin="3 2\n")
    assert {"input": "3 4\n####\n#...\n####\n", "stdin": "2 2\n"} in generator.shrink(case)


@pytest.mark.parametrize(
    ("maze", "queries", "reason"),
    [
        ("1 2\n.#", "1 1\n", "rows of . and #"),
        ("2 1\n.#\n", "1 1\n", "do not fit"),
        ("2 2\n.#\n#\n", "1 1\n", "do not fit"),
        ("1 2\n..\n", "1 1\n", "neighbours"),
        ("1 151\n." + "#" * 150 + "\n", "1 1\n", "more than 150"),
        (RING, "2 2\n", "cycle"),
        (EXAMPLE, "", "1 to 100 lines"),
        (EXAMPLE, "1 1\n", "not a white cell"),
        (EXAMPLE, "6 4\n", "not a white cell"),
    ],
    ids=lambda value: value[:12],
)
def test_the_validator_refuses_what_a_required_case_may_not_have(maze, queries, reason):
    with pytest.raises(ValueError, match=reason):
        validator.validate(SimpleNamespace(input=maze, stdin=queries))


def test_the_validator_allows_cycles_only_while_the_search_stays_small():
    validator.validate(SimpleNamespace(input=RING, stdin="2 2\n"), cycles=True)
    hall = "\n".join(["9 9", "#" * 9, *["#.......#"] * 7, "#.#######", ""])
    with pytest.raises(ValueError, match="too many ways"):
        validator.validate(SimpleNamespace(input=hall, stdin="5 5\n"), cycles=True)
