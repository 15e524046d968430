"""Two lines of keys."""

from collections.abc import Callable
from random import Random


def zigzag(keys: list[int]) -> list[int]:
    """Lowest, highest, second lowest, second highest, and so on."""
    ends = zip(sorted(keys), sorted(keys, reverse=True), strict=True)
    return [key for pair in ends for key in pair][: len(keys)]


ORDERS: dict[str, Callable[[list[int]], list[int]]] = {
    "random": list,
    "ascending": sorted,
    "descending": lambda keys: sorted(keys, reverse=True),
    "zigzag": zigzag,
}


def generate(
    rng: Random,
    first: int,
    second: int,
    order: str = "random",
    lowest: int = 1,
    highest: int = 9,
    equal_keys: bool = False,
) -> str:
    """`first` and `second` say how many keys each line has."""
    pick = rng.choices if equal_keys else rng.sample
    keys = pick(range(lowest, highest + 1), k=first + second)
    lines = (ORDERS[order](keys[:first]), ORDERS[order](keys[first:]))
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)
