"""Accepts any shortest solution, by replaying it."""

import re

from boards import STEPS, UNSOLVABLE, Board, Case, is_solved, read, slide


def check(case: Case, expected: str, actual: str) -> bool | str:
    *lines, unfinished = actual.split("\n")
    if len(lines) + bool(unfinished) != 5:
        return f"The output must have 5 lines, but it has {len(lines) + bool(unfinished)}."
    if unfinished:
        return "The last line does not end in a line feed."
    stated, moves, *counters = lines
    if stated == "-1" or expected == UNSOLVABLE:
        return check_unsolvable(expected, actual)
    least = int(expected.split()[0])
    return (
        fault_in_moves(read(case.input), moves)
        or fault_in_length(stated, moves, least)
        or fault_in_counters(counters)
        or True
    )


def check_unsolvable(expected: str, actual: str) -> bool | str:
    if expected != UNSOLVABLE:
        return "Line 1 says that the board cannot be solved, but it can."
    return actual == expected or (
        "The board cannot be solved, so the lines must be -1, an empty one, 0, 0 and 0."
    )


def fault_in_moves(board: Board, moves: str) -> str | None:
    if stray := re.search("[^VHON]", moves):
        return f"Line 2 may hold only V, H, O and N, but character {stray.end()} is {stray[0]!a}."
    for number, move in enumerate(moves, start=1):
        moved = slide(board, STEPS[move])
        if moved is None:
            return f"Move {number} ({move}) takes the blank off the board."
        board = moved
    return None if is_solved(board) else "The moves do not end at the goal."


def fault_in_length(stated: str, moves: str, least: int) -> str | None:
    if len(moves) < least:
        raise AssertionError(f"{moves} solves the board in fewer moves than the reference")
    if stated != str(len(moves)):
        return f"Line 1 must be the number of moves on line 2, {len(moves)}, and nothing else."
    return "The moves reach the goal, but there is a shorter way." if len(moves) > least else None


def fault_in_counters(counters: list[str]) -> str | None:
    for number, counter in enumerate(counters, start=3):
        if not re.fullmatch("[0-9]+", counter):
            return f"Line {number} must be a whole number, 0 or more, and nothing else."
    return None
