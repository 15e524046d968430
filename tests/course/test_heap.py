import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.course.loading import load
from tests.support import ROOT

heaps = load("reference/heap/Oppgave1.py")
generator = load("cases/heap/generate.py")
validator = load("cases/heap/validate.py")

keys = st.lists(st.integers(-9, 9), max_size=25)


def frozen(node):
    return node and (frozen(node.left), node.key, frozen(node.right))


def steps_to_a_gap(tree):
    """The null path length by its definition: the first level at which a child is missing."""
    level, steps = [tree], -1
    while all(level):
        level, steps = [child for left, _, right in level for child in (left, right)], steps + 1
    return steps


def merged(a, b):
    """The handout's rule on immutable trees, with no stored lengths."""
    if not a or not b:
        return a or b
    if not a[1] < b[1]:
        a, b = b, a
    left, key, right = a
    if steps_to_a_gap(right) < steps_to_a_gap(left):
        return left, key, merged(right, b)
    return merged(left, b), key, right


def built(line):
    tree = None
    for key in line:
        tree = merged((None, key, None), tree)
    return tree


def height(node):
    return 1 + max(height(node.left), height(node.right)) if node else 0


def ordinary(line):
    heap = None
    for key in line:
        heap = heaps.merge_swapping(heaps.Node(key), heap)
    return heap


def assert_is_heap_of(heap, held):
    nodes = list(heaps.infix(heap))
    assert sorted(node.key for node in nodes) == sorted(held)
    for node in nodes:
        assert node.npl == steps_to_a_gap(frozen(node))
        assert all(node.key <= child.key for child in (node.left, node.right) if child)
    assert 2 ** len(list(heaps.short_path(heap))) <= len(held) + 1


@given(keys, keys)
def test_the_shape_is_the_one_that_the_handout_defines(first, second):
    heap = heaps.merge(heaps.build(first), heaps.build(second))
    assert frozen(heap) == merged(built(first), built(second))


@given(st.lists(st.integers(-9, 9) | keys | st.none(), max_size=12))
def test_insert_merge_and_delete_min_keep_the_invariants(operations):
    heap, held = None, []
    for operation in operations:
        if isinstance(operation, int):
            heap, held = heaps.insert(heap, operation), [*held, operation]
        elif isinstance(operation, list):
            heap, held = heaps.merge(heap, heaps.build(operation)), held + operation
        elif held:
            lowest, heap = heaps.delete_min(heap)
            assert lowest == min(held)
            held.remove(lowest)
        assert_is_heap_of(heap, held)


@given(keys, keys)
def test_the_ordinary_heap_is_leftist(first, second):
    heap = heaps.merge_swapping(ordinary(first), ordinary(second))
    assert_is_heap_of(heap, first + second)
    assert all(heaps.npl(node.left) >= heaps.npl(node.right) for node in heaps.infix(heap))


DESCENDING = " ".join(map(str, range(5000, 0, -1)))


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("1 3 5\n2 4 6\n", "4 3 2 6 1 5 - 1 5\n"),
        ("2 2 7\n2 -1 2\n", "2 2 2 7 -1 2 - -1 2\n"),
        ("\n\n", "-\n"),
        (f"\n{DESCENDING}\n", f"{DESCENDING} - 1\n"),
    ],
    ids=["merge", "equal-keys", "empty", "deeper-than-recursion-goes"],
)
def test_the_program_writes_its_answer_to_the_file(tmp_path, text, answer):
    (tmp_path / "in").write_text(text)
    program = ROOT / "reference/heap/Oppgave1.py"
    subprocess.run([sys.executable, program, "in", "out"], cwd=tmp_path, check=True)
    assert (tmp_path / "out").read_bytes() == answer.encode()


def test_the_answer_to_1a_is_what_the_reference_draws():
    order = [5, 3, 4, 1, 2]
    steps = [
        f"After {key}:\n\n```\n{heaps.draw(ordinary(order[:count]))}\n```\n"
        for count, key in enumerate(order, start=1)
    ]
    assert (ROOT / "reference/heap/answers/1a.md").read_text() == "\n".join(steps)
    assert frozen(ordinary(order)) == (((None, 5, None), 3, (None, 4, None)), 1, (None, 2, None))


def test_ascending_keys_fill_the_tree_and_only_then_lengthen_its_null_path():
    heap = None
    for count in range(1, 128):
        heap = heaps.merge_swapping(heaps.Node(count), heap)
        assert height(heap) == count.bit_length()
        assert heap.npl == (count + 1).bit_length() - 2


def test_descending_keys_give_a_left_path_that_delete_min_keeps():
    heap = ordinary(range(50, 0, -1))
    for remaining in range(50, 0, -1):
        assert height(heap) == remaining
        assert not any(node.right for node in heaps.infix(heap))
        heap = heaps.merge_swapping(heap.left, heap.right)


@given(st.sampled_from(list(generator.ORDERS)), st.integers(0, 9), st.integers(0, 9), st.integers())
def test_generated_inputs_are_valid(order, first, second, seed):
    text = generator.generate(Random(seed), first, second, order, lowest=-9, highest=9)
    validator.validate(SimpleNamespace(input=text))
    assert [len(line.split()) for line in text.splitlines()] == [first, second]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 2\n", "two lines"),
        ("1\n2", "two lines"),
        ("1  2\n\n", "one blank"),
        ("01\n\n", "integers"),
        ("2147483648\n\n", "32-bit"),
        ("1 2\n2\n", "twice"),
        (" ".join(map(str, range(800, 0, -1))) + "\n\n", "deep"),
        (" ".join(map(str, range(5001))) + "\n\n", "more than 5000"),
    ],
    ids=lambda value: value[:12],
)
def test_the_validator_refuses_what_a_required_case_may_not_have(text, reason):
    with pytest.raises(ValueError, match=reason):
        validator.validate(SimpleNamespace(input=text))
