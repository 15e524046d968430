"""An input as values, for the generator and the validator."""

from typing import NamedTuple, Protocol

CASTLES_NAMED = {
    "EDGES": 0,
    "CUT": 2,
    "OWNER": 1,
    "CONNECTED": 0,
    "PATH ANY": 2,
    "PATH MOVE": 2,
    "PATH ATTACK": 2,
    "ALLPAIRS": 0,
    "MISSION CONQUER": 0,
    "MISSION FLAGS": 0,
    "MISSION ROUNDS": 0,
}
"""Every kind of command, and how many of its first numbers are castles."""


class Case(Protocol):
    input: str


class Castle(NamedTuple):
    x: int
    y: int
    owner: int
    flag: int


class Command(NamedTuple):
    kind: str
    numbers: tuple[int, ...]


class Scenario(NamedTuple):
    players: int
    radius: int
    castles: list[Castle]
    commands: list[Command]


def read(text: str) -> Scenario:
    """Raises ValueError for a line with the wrong number or kind of words."""
    header, *lines = [line.split() for line in text.splitlines()]
    count, players, radius = map(int, header)
    castles = [Castle(int(x), int(y), int(owner), int(flag)) for x, y, owner, flag in lines[:count]]
    return Scenario(players, radius, castles, [read_command(words) for words in lines[count:]])


def read_command(words: list[str]) -> Command:
    kind = [word for word in words if word.isalpha()]
    return Command(" ".join(kind), tuple(map(int, words[len(kind) :])))


def write(scenario: Scenario) -> str:
    lines = [
        (len(scenario.castles), scenario.players, scenario.radius),
        *scenario.castles,
        *((kind, *numbers) for kind, numbers in scenario.commands),
    ]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)
