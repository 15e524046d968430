"""What the handout promises about the input."""

import re
from typing import Protocol

KEY = re.compile(r"0|-?[1-9][0-9]{0,9}")
KEY_RANGE = range(-(2**31), 2**31)
MOST_KEYS = 5_000
MOST_KEYS_WHEN_LARGE = 100_000
TOO_DEEP = 800


class Case(Protocol):
    input: str


def validate(case: Case, equal_keys: bool = False, large: bool = False) -> None:
    *lines, rest = case.input.split("\n")
    if len(lines) != 2 or rest:
        raise ValueError("the input must be two lines, each ending in a line feed")
    first, second = map(read_keys, lines)
    keys = first + second
    most = MOST_KEYS_WHEN_LARGE if large else MOST_KEYS
    if len(keys) > most:
        raise ValueError(f"there are more than {most} keys")
    if not equal_keys and len(set(keys)) < len(keys):
        raise ValueError("a key occurs twice")
    if not large and depth(merge(build(first), build(second))) >= TOO_DEEP:
        raise ValueError(f"the merged tree is not under {TOO_DEEP} nodes deep")


def read_keys(line: str) -> list[int]:
    words = line.split(" ") if line else []
    if not all(KEY.fullmatch(word) and int(word) in KEY_RANGE for word in words):
        raise ValueError("a line must be 32-bit integers with one blank between them")
    return [int(word) for word in words]


class Shape:
    """A heap that knows its depth, which cannot be told from the keys without building it."""

    def __init__(self, key: int, left: "Shape | None" = None, right: "Shape | None" = None) -> None:
        self.key, self.left, self.right = key, left, right
        self.npl: int = 1 + min(npl(left), npl(right))
        self.depth: int = 1 + max(depth(left), depth(right))


def npl(heap: Shape | None) -> int:
    return heap.npl if heap else -1


def depth(heap: Shape | None) -> int:
    return heap.depth if heap else 0


def merge(a: Shape | None, b: Shape | None) -> Shape | None:
    if a is None or b is None:
        return a or b
    root, other = (a, b) if a.key < b.key else (b, a)
    if npl(root.left) <= npl(root.right):
        return Shape(root.key, merge(root.left, other), root.right)
    return Shape(root.key, root.left, merge(root.right, other))


def build(keys: list[int]) -> Shape | None:
    heap = None
    for key in keys:
        heap = merge(Shape(key), heap)
    return heap
