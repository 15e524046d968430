"""Reads an answer whatever its form, and says what kind of answer it is."""

import re
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from boards import STEPS, UNSOLVABLE, Board, Case, Steps, is_solved, read, slide, swap

MIRRORED: Steps = {letter: (-down, -right) for letter, (down, right) in STEPS.items()}
ENGLISH: Steps = dict(zip("LRUD", STEPS.values(), strict=True))
MOVES_WORD = re.compile("[VHON]+|[LRUD]+|[vhon]+|[lrud]+")
LONGEST_REPLAY = 10_000


class Answer(NamedTuple):
    numbers: list[str]
    moves: str


def skim(output: str) -> Answer:
    """The numbers and the moves of an output, without labels, separators and letter case."""
    moves = []
    for line in output.splitlines():
        words = re.findall(r"\w+", re.split("[:=]", line)[-1])
        first = len(words)
        while first and MOVES_WORD.fullmatch(words[first - 1]):
            first -= 1
        moves += words[first:]
    return Answer(re.findall("-?[0-9]+", output), "".join(moves).upper())


def replay(board: Board, moves: str, steps: Steps = STEPS) -> Board | None:
    """Where the moves end, or None if one of them cannot be made."""
    for move in moves:
        moved = slide(board, steps[move]) if move in steps else None
        if moved is None:
            return None
        board = moved
    return board


def solves(board: Board, moves: str, steps: Steps = STEPS) -> bool:
    end = replay(board, moves, steps)
    return end is not None and is_solved(end)


def solves_by_wrapping(board: Board, moves: str) -> bool:
    """Whether the moves work on one long row of tiles, whose two ends meet."""
    size = isqrt(len(board))
    for move in moves:
        if move not in STEPS:
            return False
        down, right = STEPS[move]
        blank = board.index(0)
        board = swap(board, blank, (blank + down * size + right) % len(board))
    return is_solved(board)


def readings(board: Board, least: int, moves: str) -> Iterator[str]:
    """The ways in which the moves are right, the most literal first."""
    if solves(board, moves):
        yield "a shortest way" if len(moves) == least else "a longer way"
    if solves(board, moves, MIRRORED):
        yield "a way, in the tiles' moves"
    if solves(board, moves, ENGLISH):
        yield "a way, in English letters"
    if replay(board, moves) == tuple(range(len(board))):
        yield "a way to a goal with the blank first"
    if solves_by_wrapping(board, moves):
        yield "a way round the edge"
    if solves(board, moves[::-1]):
        yield "a way, backwards"


def essence(case: Case, expected: str, output: str) -> str:
    """Two programs with one mistake rarely agree on moves or counters, so neither is in it."""
    numbers, moves = skim(output)
    if numbers[:1] == ["-1"]:
        return "no way"
    if not numbers or len(moves) > LONGEST_REPLAY:
        return output
    kinds = readings(read(case.input), int(expected.split()[0]), moves)
    kind = next(kinds, f"no way to the goal: {moves}")
    return kind if numbers[0] == str(len(moves)) else f"{kind}, said to take {numbers[0]} moves"


def nearest(case: Case, expected: str, actual: str) -> str:
    """The expected output, with the student's own moves and counters where those are right."""
    if expected == UNSOLVABLE:
        return expected
    least, moves, *counters = expected.splitlines()
    answer = skim(actual)
    if len(answer.moves) == len(moves) and solves(read(case.input), answer.moves):
        moves = answer.moves
    for index, counter in enumerate(answer.numbers[1:4]):
        if counter.isdigit():
            counters[index] = counter
    return "".join(f"{line}\n" for line in (least, moves, *counters))


def remark(case: Case, expected: str, actual: str) -> str | None:
    """Doubts only counters that no A* can have, however it counts the start and the goal."""
    if expected == UNSOLVABLE:
        return None
    # Unlike int, float takes any number of digits.
    length, visited, discovered, lowered = map(float, skim(actual).numbers)
    if visited < length:
        return "Line 3 says that fewer states were visited than the solution passes through."
    if discovered < length:
        return "Line 4 says that fewer states were discovered than the solution passes through."
    if max(discovered, lowered) > 4 * visited + 1:
        return "Line 4 or 5 is too high for line 3: a visited state has at most four neighbours."
    return None
