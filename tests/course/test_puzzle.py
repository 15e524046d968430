"""The reference, against a breadth-first search that shares no code with it."""

import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import permutations
from math import inf
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.course.loading import load
from tests.support import ROOT

reference = load("reference/puzzle/Oppgave2.py")
boards = load("cases/puzzle/boards.py")
check = load("cases/puzzle/check.py").check
generate = load("cases/puzzle/generate.py").generate


@cache
def distances(size, deepest=inf):
    """The true distance of every board that can be solved in at most `deepest` moves."""
    cells = range(size * size)
    beside = [
        [b for b in cells if abs(a // size - b // size) + abs(a % size - b % size) == 1]
        for a in cells
    ]
    swap_with_blank = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in cells]
    queue = [bytes([*cells[1:], 0])]
    found = {queue[0]: 0}
    for board in queue:
        for cell in beside[board.index(0)]:
            moved = board.translate(swap_with_blank[board[cell]])
            if moved not in found and found[board] < deepest:
                found[moved] = found[board] + 1
                queue.append(moved)
    return found


def assert_solved_in(board, least):
    text = boards.write(tuple(board))
    expected = boards.UNSOLVABLE if least is None else f"{least}\n"
    assert check(SimpleNamespace(input=text), expected, reference.answer(text)) is True


def test_the_known_facts_of_the_three_by_three_board():
    assert len(distances(3)) == 181_440
    assert {tuple(board) for board, depth in distances(3).items() if depth >= 31} == {
        (6, 4, 7, 8, 5, 0, 3, 2, 1),
        (8, 6, 7, 2, 5, 4, 3, 0, 1),
    }


def test_the_heuristic_overestimates_on_no_three_by_three_board():
    puzzle = reference.Puzzle(3)
    assert all(puzzle.estimate(board) <= depth for board, depth in distances(3).items())


def test_boards_at_every_depth_are_solved_in_the_fewest_moves():
    shuffled = list(distances(3).items())
    Random(1).shuffle(shuffled)
    tried = Counter()
    for board, depth in shuffled:
        if tried[depth] < 2:
            tried[depth] += 1
            assert_solved_in(board, depth)
    assert sorted(tried) == list(range(32))


def test_every_two_by_two_board():
    for board in map(bytes, permutations(range(4))):
        assert_solved_in(board, distances(2).get(board))


@given(st.permutations(range(9)))
def test_parity_tells_which_boards_can_be_solved(tiles):
    puzzle = reference.Puzzle(3)
    board = bytes(tiles)
    assert (puzzle.parity(board) == puzzle.parity(puzzle.goal)) == (board in distances(3))


@pytest.mark.parametrize("size", range(4, 11))
def test_large_boards_are_solved_and_refused_with_two_tiles_swapped(size):
    for board, depth in Random(size).sample(list(distances(size, 8).items()), 5):
        assert_solved_in(board, depth)
        assert_solved_in(boards.swap(board, board.index(1), board.index(2)), None)


@given(st.integers(), st.integers(0, 14))
def test_the_generator_makes_boards_of_the_depth_asked_for(seed, depth):
    assert distances(3)[bytes(boards.read(generate(Random(seed), 3, depth)))] == depth


def test_the_program_reads_one_file_and_writes_another(tmp_path):
    (tmp_path / "in").write_text("3\n 1  2  3\n 0  4  5\n 7  8  6\n")
    program = ROOT / "reference/puzzle/Oppgave2.py"
    subprocess.run([sys.executable, program, "in", "out"], cwd=tmp_path, check=True)
    assert (tmp_path / "out").read_bytes() == b"3\nHHN\n4\n9\n0\n"
