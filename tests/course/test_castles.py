"""The reference, against a slow reading of the handout that shares no algorithm with it."""

import subprocess
import sys
from itertools import combinations, pairwise, permutations, product
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.course.loading import load
from tests.support import ROOT

castles = load("reference/castles/Castles.py")

near = st.integers(-3, 3)
far = st.integers(-(10**8), 10**8)
small_maps = st.lists(st.tuples(near, near), min_size=1, max_size=7, unique=True)


def play(points, radius, commands, owners=None, flags=None):
    rows = zip(points, owners or [1] * len(points), flags or [0] * len(points), strict=True)
    lines = [f"{len(points)} 2 {radius}", *(f"{x} {y} {o} {f}" for (x, y), o, f in rows)]
    return list(castles.play(iter([*lines, *commands])))


def square(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def weights_of(points, radius, cuts=()):
    """Both directions of every edge. The chain is the least of all orders, step by step."""

    def steps(order):
        return [(square(points[a], points[b]), b) for a, b in pairwise((0, *order))]

    chain = (0, *min(permutations(range(1, len(points))), key=steps))
    pairs = combinations(range(len(points)), 2)
    close = [(a, b) for a, b in pairs if square(points[a], points[b]) <= radius**2]
    return {
        (a, b): next(k for k in range(10) if k * k >= square(points[a], points[b]))
        for edge in (*pairwise(chain), *close)
        for a, b in permutations(edge)
        if (a, b) not in cuts and (b, a) not in cuts
    }


def floyd_warshall(count, weights):
    table = [
        [weights.get((a, b), inf) if a != b else 0 for b in range(count)] for a in range(count)
    ]
    for via, a, b in product(range(count), repeat=3):
        table[a][b] = min(table[a][b], table[a][via] + table[via][b])
    return table


def way(kind, start, target, owners, weights):
    """The tie rule picks the predecessor that is least by (distance, number)."""
    player = owners[start]
    if kind != "ANY":
        targets = {"MOVE": (0, player), "ATTACK": (1, 2)}[kind]
        weights = {
            (a, b): weight
            for (a, b), weight in weights.items()
            if owners[a] == player != 0 and owners[target] in targets
        }
    distance = floyd_warshall(len(owners), weights)[start]
    if distance[target] == inf:
        return "NONE"
    steps = [target]
    while (here := steps[0]) != start:
        tight = [a for a, b in weights if b == here and distance[a] + weights[a, b] == distance[b]]
        steps.insert(0, min(tight, key=lambda a: (distance[a], a)))
    return f"{distance[target]}: {' '.join(map(str, steps))}"


@st.composite
def games(draw):
    points = draw(small_maps)
    castle = st.integers(0, len(points) - 1)
    owners = [draw(st.sampled_from([1, 1, 1, 2, 0])) for _ in points]
    return points, draw(st.integers(0, 5)), owners, draw(st.lists(st.tuples(castle, castle)))


@given(games())
def test_edges_and_distances_agree_with_brute_force_and_floyd_warshall(game):
    points, radius, owners, cuts = game
    weights = weights_of(points, radius, cuts)
    table = floyd_warshall(len(points), weights)
    commands = [*(f"CUT {a} {b}" for a, b in cuts), "EDGES", "CONNECTED", "ALLPAIRS"]

    assert play(points, radius, commands, owners) == [
        str(len(weights) // 2),
        *(f"{a} {b} {weights[a, b]}" for a, b in sorted(weights) if a < b),
        "NO" if inf in table[0] else "YES",
        *(" ".join(map(str, row)).replace("inf", "-1") for row in table),
    ]


@given(games())
def test_every_way_follows_the_owners_and_the_tie_rule(game):
    points, radius, owners, cuts = game
    weights = weights_of(points, radius, cuts[:2])
    questions = list(product(["ANY", "MOVE", "ATTACK"], *[range(len(points))] * 2))
    commands = [f"CUT {a} {b}" for a, b in cuts[:2]]
    commands += [f"OWNER {castle} {owner}" for castle, owner in enumerate(owners)]
    commands += [f"PATH {kind} {start} {target}" for kind, start, target in questions]

    assert play(points, radius, commands) == [way(*each, owners, weights) for each in questions]


@given(st.tuples(far, far), st.tuples(far, far))
def test_a_weight_is_the_least_integer_that_is_long_enough(a, b):
    if a != b:
        weight = castles.weight(a, b)
        assert (weight - 1) ** 2 < square(a, b) <= weight**2


def test_a_weight_is_exact_where_floating_point_is_not():
    assert castles.weight((0, 0), (10**8, 1)) == 10**8 + 1


def test_the_chain_is_not_a_minimum_spanning_tree():
    assert play([(0, 0), (2, 0), (-3, 0)], 0, ["EDGES"]) == ["2", "0 1 2", "1 2 5"]


@pytest.mark.parametrize(
    ("owners", "flags", "mission", "result"),
    [
        ([2, 2], [0, 0], "CONQUER", "WINNER 2"),
        ([2, 0], [1, 0], "CONQUER", "OPEN"),
        ([0, 0], [0, 0], "CONQUER", "OPEN"),
        ([1, 2], [0, 1], "FLAGS", "WINNER 2"),
        ([1, 2], [1, 1], "FLAGS", "OPEN"),
        ([1, 1], [0, 0], "FLAGS", "OPEN"),
        ([1, 0], [0, 1], "FLAGS", "OPEN"),
        ([1, 2], [0, 0], "ROUNDS 5 5 1 2", "OPEN"),
        ([1, 2], [1, 0], "ROUNDS 6 5 -2 -1", "WINNER 2"),
        ([0, 0], [0, 0], "ROUNDS 6 5 3 3", "DRAW"),
        ([1, 1], [0, 0], "ROUNDS 1 5 0 9", "WINNER 1"),
        ([1, 1], [0, 0], "ROUNDS 6 5 0 9", "WINNER 1"),
    ],
)
def test_missions(owners, flags, mission, result):
    assert play([(0, 0), (1, 0)], 0, [f"MISSION {mission}"], owners, flags) == [result]


def test_the_program_prints_the_handouts_example():
    blocks = (ROOT / "cases/castles/handout.md").read_text(encoding="utf-8").split("```\n")
    done = subprocess.run(
        [sys.executable, ROOT / "reference/castles/Castles.py"],
        input=blocks[3].encode(),
        capture_output=True,
        check=True,
    )
    assert done.stdout == blocks[5].encode()
