"""A leftist heap that never swaps children, and the ordinary one to compare it with.

Usage: python3 Oppgave1.py INPUT OUTPUT

A heap is its root node, or None when it is empty. Merging uses up both heaps.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator


class Node:
    __slots__ = ("key", "left", "npl", "right")

    def __init__(self, key: int) -> None:
        self.key = key
        self.left: Heap = None
        self.right: Heap = None
        self.npl = 0  # null path length: the steps down to the nearest node that lacks a child


Heap = Node | None


def npl(heap: Heap) -> int:
    return -1 if heap is None else heap.npl


def left_is_short(node: Node) -> bool:
    return npl(node.left) <= npl(node.right)


def merge(a: Heap, b: Heap) -> Heap:
    """Merge along the short paths. Each has O(log n) nodes, so the recursion is shallow."""
    if a is None:
        return b
    if b is None:
        return a
    root, other = (a, b) if a.key < b.key else (b, a)
    if left_is_short(root):
        root.left = merge(root.left, other)
    else:
        root.right = merge(root.right, other)
    root.npl = 1 + min(npl(root.left), npl(root.right))
    return root


def insert(heap: Heap, key: int) -> Heap:
    return merge(Node(key), heap)


def delete_min(root: Node) -> tuple[int, Heap]:
    """The lowest key, and the heap of the others."""
    return root.key, merge(root.left, root.right)


def build(keys: Iterable[int]) -> Heap:
    heap = None
    for key in keys:
        heap = insert(heap, key)
    return heap


def infix(heap: Heap) -> Iterator[Node]:
    """Left subtree, node, right subtree. A loop, since only the short path is sure to be short."""
    waiting: list[Node] = []
    while heap or waiting:
        if heap:
            waiting.append(heap)
            heap = heap.left
        else:
            node = waiting.pop()
            yield node
            heap = node.right


def short_path(heap: Heap) -> Iterator[Node]:
    while heap:
        yield heap
        heap = heap.left if left_is_short(heap) else heap.right


def describe(heap: Heap) -> str:
    tree = [str(node.key) for node in infix(heap)]
    path = [str(node.key) for node in short_path(heap)]
    return " ".join([*tree, "-", *path])


def merge_swapping(a: Heap, b: Heap) -> Heap:
    """The ordinary merge of questions 1a to 1c, which keeps the short child on the right."""
    if a is None or b is None:
        return a or b
    top, rest = (a, b) if a.key < b.key else (b, a)
    top.right = merge_swapping(top.right, rest)
    if npl(top.left) < npl(top.right):
        top.left, top.right = top.right, top.left
    top.npl = 1 + npl(top.right)
    return top


def draw(heap: Heap) -> str:
    """A small tree as text, with the root on top and the keys in infix order from the left."""
    spacing = 2 * max((len(str(node.key)) for node in infix(heap)), default=0)
    column = {node: spacing * place for place, node in enumerate(infix(heap))}
    lines: list[str] = []
    level = [heap] if heap else []
    while level:
        keys = edges = ""
        for node in level:
            if node.left:
                edges = edges.ljust(column[node.left] + 1) + "/"
                keys = keys.ljust(len(edges)).ljust(column[node], "_")
            keys = keys.ljust(column[node]) + str(node.key)
            if node.right:
                keys = keys.ljust(column[node.right] - 1, "_")
                edges = edges.ljust(len(keys)) + "\\"
        lines += [keys, edges]
        level = [child for node in level for child in (node.left, node.right) if child]
    return "\n".join(lines).rstrip()


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as input_file:
        first_line, second_line = input_file.readline(), input_file.readline()
    first = build(map(int, first_line.split()))
    second = build(map(int, second_line.split()))
    with open(sys.argv[2], "w", encoding="utf-8", newline="\n") as output_file:
        print(describe(merge(first, second)), file=output_file)


if __name__ == "__main__":
    main()
